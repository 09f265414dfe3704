package parts

import (
	"cmp"
	"strings"

	"github.com/annals-archive/annals/generator/internal/derive/apidiff"
	"github.com/annals-archive/annals/generator/internal/model/api"
	"github.com/annals-archive/annals/generator/internal/text/plaintext"
)

// Labels says what sort of entity this is, unless it is a plain generated resource.
func Labels(e *api.Entity) []string {
	if e.Kind == api.Export {
		return []string{"export"}
	}
	var labels []string
	if e.Kind != api.Resource && e.Kind != api.Provider {
		labels = append(labels, e.Kind.Noun())
	}
	if e.Component {
		labels = append(labels, "component")
	}
	if e.HandWritten {
		labels = append(labels, "hand-written")
	}
	return labels
}

// ModuleOf returns the module under which pages list an entity.
func ModuleOf(e *api.Entity) string {
	pkg, module, _ := api.SplitToken(e.Token)
	switch {
	case e.Kind == api.Export:
		module, _ = api.SplitExport(e.Name)
	case pkg == "pulumi" && module == "providers":
		return "provider"
	case e.Kind != api.Provider && api.TerraformGroupOf(e.Token) != nil:
		module = cmp.Or(e.Category, e.Kind.Noun()+"s")
	}
	return plaintext.Printable(module)
}

// Opening returns the first paragraph of an entity's docs.
func Opening(docs string) string {
	prose, _ := apidiff.SplitDocs(docs)
	first, _, _ := strings.Cut(strings.TrimSpace(prose), "\n\n")
	if strings.HasPrefix(first, "#") {
		return ""
	}
	return plaintext.Clip(first, 300)
}
