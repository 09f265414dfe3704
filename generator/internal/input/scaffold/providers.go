package scaffold

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/annals-archive/annals/generator/internal/input/config"
	"github.com/annals-archive/annals/generator/internal/model/ecosystem"
	"github.com/annals-archive/annals/generator/internal/model/version"
)

// Provider is a package that a new site is to archive.
type Provider struct {
	Name      string // that of its Pulumi package, "aws"; empty if unknown
	Ecosystem ecosystem.ID
	Package   string
	Since     string // a version
	// Repository is the https address that the package names, if any.
	Repository string
}

// ListProviders puts providers in the place of the examples in a new site's configuration.
func ListProviders(files []File, providers []Provider) {
	var entries strings.Builder
	var taken []string
	for _, p := range providers {
		name := p.address(taken)
		taken = append(taken, name)
		versions := strconv.Quote(">=" + p.Since)
		if v, err := version.Parse(p.Since); err == nil && v.Prerelease() { // a range alone takes none
			versions = "[" + strconv.Quote(p.Since) + ", " + versions + "]"
		}
		fmt.Fprintf(&entries, "  - name: %q\n    %s: %q\n    versions: %s\n", name, p.Ecosystem, p.Package, versions)
		if p.Repository != "" && isPrintable(p.Repository) {
			fmt.Fprintf(&entries, "    # repo: %q\n", p.Repository+".git")
		}
	}
	file := &files[slices.IndexFunc(files, func(f File) bool { return f.Path == configPath })]
	settings, _, _ := strings.Cut(string(file.Data), "\nproviders:\n")
	const hint = "# A large provider has hundreds of releases. \"last: 10\" downloads only its newest ten.\n" +
		"# Uncomment a provider's \"repo\" to have its fixes and upgrade guides quoted. Annals then keeps a small clone of it.\n"
	file.Data = []byte(settings + "\n" + hint + "providers:\n" + entries.String())
	file.IfKept = "it should list these providers:\n" + strings.TrimSuffix(entries.String(), "\n")
}

var (
	pulumiPrefix = regexp.MustCompile(`^(@[^/]*/)?(pulumi-)?`)
	notInName    = regexp.MustCompile(`[^a-z0-9]+`)
)

// address returns a name for a provider that the configuration accepts, and no other has taken.
func (p Provider) address(taken []string) string {
	const longest = 50 // which leaves room for an ending
	stem := p.Name
	if stem == "" {
		stem = pulumiPrefix.ReplaceAllString(p.Package, "")
	}
	stem = strings.Trim(notInName.ReplaceAllString(strings.ToLower(stem), "-"), "-")
	if stem = stem[:min(len(stem), longest)]; stem == "" || config.IsReserved(stem) {
		stem = strings.TrimPrefix(stem+"-provider", "-")
	}
	if registry, err := p.Ecosystem.Registry(); err == nil && slices.Contains(taken, stem) {
		stem += registry.SiteSuffix
	}
	name := stem
	for n := 2; slices.Contains(taken, name); n++ {
		name = stem + "-" + strconv.Itoa(n)
	}
	return name
}
