package address

import (
	"github.com/annals-archive/annals/generator/internal/model/api"
	"github.com/annals-archive/annals/generator/internal/text/safename"
)

// Timeline is where the history of one entity is.
type Timeline struct {
	Page   string
	Export string // the name of an export, which shares its module's page; empty for any other entity
}

// Timeline returns where the history of an entity is.
func (p Provider) Timeline(token string, kind api.EntityKind) Timeline {
	_, module, name := api.SplitToken(token)
	if group := api.TerraformGroupOf(token); group != nil && kind != api.Provider {
		return Timeline{Page: p.Dir() + group.Folder + "/" + safename.Of(name) + "/index.html"}
	}
	switch kind {
	case api.Provider:
		return Timeline{Page: p.Settings()}
	case api.Function:
		return Timeline{Page: p.Function(module, name)}
	case api.Export:
		module, name = api.SplitExport(name)
		return Timeline{Page: p.Exports(module), Export: name}
	}
	return Timeline{Page: p.Resource(module, name)}
}

// Anchor returns that of a property or member; with no path, that of the entity, which only an export needs.
func (t Timeline) Anchor(side api.Side, path string) string {
	if t.Export != "" || path == "" {
		return ExportAnchor(t.Export, path)
	}
	return PropertyAnchor(string(side), path)
}

// VersionAnchor returns that of what one release did to the entity.
func (t Timeline) VersionAnchor(version string) string {
	if t.Export != "" {
		return ExportVersionAnchor(t.Export, version)
	}
	return VersionAnchor(version)
}
