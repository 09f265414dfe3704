package address

import (
	"slices"
	"strings"

	"github.com/annals-archive/annals/generator/internal/input/config"
	"github.com/annals-archive/annals/generator/internal/model/api"
)

// LineDiffs is the kind of the pages under a release's files/.
const LineDiffs = "line diffs"

// ProviderData returns the stem of an Asset that holds a provider's data of one kind: "search" or "compare".
func ProviderData(p Provider, kind, part string) string {
	return strings.TrimSuffix(string(p)+"."+kind+"-"+part, "-")
}

// Classify returns the folder name of the provider that a file would belong to, and the kind of file that it is.
func Classify(name string) (provider, kind string) {
	parts := strings.Split(name, "/")
	if pieces := strings.Split(parts[len(parts)-1], "."); parts[0] == config.AssetsFolder && len(pieces) == 3 {
		kind, _, _ = strings.Cut(pieces[1], "-")
		return pieces[0], kind + " data"
	}
	switch {
	case parts[0] == config.RecordsFolder && len(parts) > 2 && parts[1] == "providers":
		return parts[2], "records"
	case len(parts) < 3 || parts[0] == config.PagesFolder || parts[1] == "compare" || parts[1] == "latest":
		return parts[0], "other"
	case parts[1] == "exports" || slices.ContainsFunc(api.TerraformGroups, func(g *api.TerraformGroup) bool { return g.Folder == parts[1] }):
		return parts[0], "timelines"
	case parts[2] == "files":
		return parts[0], LineDiffs
	}
	return parts[0], "releases"
}
