// Package ecosystem says how a package is identified, and holds all that differs from one ecosystem or one programming
// language to the next, in a table of each. Other packages look a difference up here, and do not branch on a name.
package ecosystem

import (
	"fmt"
	"path"
	"strings"

	"github.com/annals-archive/annals/generator/internal/model/version"
)

// ID names an ecosystem, as stores and JSON have it. That of a Registry is also its key in providers.yaml, and the
// prefix of its operands.
type ID string

// The ecosystems. The last two are only ever local files, so they have no Registry.
const (
	NPM       ID = "npm"
	PyPI      ID = "pypi"
	Terraform ID = "terraform"
	Schema    ID = "schema"
	Other     ID = "other" // files with no package metadata
)

// The ecosystems of UnreadLanguages, from which nothing is fetched.
const (
	Go    ID = "go"
	NuGet ID = "nuget"
	Maven ID = "maven"
)

// Package identifies a package. Two ecosystems may each have one of the same name.
type Package struct {
	Ecosystem ID
	Name      string
}

// Registry is an ecosystem in which packages are published by name.
type Registry struct {
	ID    ID
	Title string

	// CheckName refuses any text that the ecosystem's installer would not take for a package's name.
	CheckName func(name string) error
	// Normalise returns the one spelling of a name that Annals keeps.
	Normalise func(name string) string
	// ImportName returns what a program calls the package with a normalised name.
	ImportName func(name string) string
	// VersionMarks are the characters that start a version when it is written after a name.
	VersionMarks string

	// ParseRange reads a range of versions as the ecosystem's users write it.
	ParseRange func(text string) (version.Range, error)

	// SDK is the package of the Pulumi SDK, which every provider depends on. It and the next two are empty for Terraform.
	SDK string
	// ProviderPrefix comes before a provider's name in that of the package which Pulumi publishes for it.
	ProviderPrefix string
	// GeneratorDependencies are what Pulumi's generator writes into every provider's package. Each has reached every
	// provider in some routine release, so its arrival says nothing about that release.
	GeneratorDependencies []string

	// Install is what installs one release, given its name, its version and the last part of its name.
	Install string
	// Yanked says what it means that a publisher has advised against a release.
	Yanked string
	// SiteSuffix tells this package of a provider from the same provider's others, in a name on the site.
	SiteSuffix string
}

// Registries is the table of ecosystems.
var Registries = []*Registry{npm, pypi, terraform}

var (
	npm = &Registry{
		ID: NPM, Title: "npm",
		CheckName: checkNPM, Normalise: unchanged, ImportName: unchanged, VersionMarks: "@", ParseRange: version.ParseRange,
		SDK: "@pulumi/pulumi", ProviderPrefix: "@pulumi/",
		Install: "npm install --save-exact %[1]s@%[2]s",
		Yanked:  "is deprecated; prefer another version",
	}
	pypi = &Registry{
		ID: PyPI, Title: "PyPI",
		CheckName: checkPyPI, Normalise: NormalisePyPI, ImportName: pythonModule, VersionMarks: "<>=", ParseRange: version.ParseRange,
		SDK: "pulumi", ProviderPrefix: "pulumi-",
		GeneratorDependencies: []string{"importlib-metadata", "packaging", "parver", "semver", "typing-extensions"},
		Install:               "pip install %[1]s==%[2]s",
		Yanked:                "is yanked: installers skip it unless it is pinned exactly",
		SiteSuffix:            "-python",
	}
	terraform = &Registry{
		ID: Terraform, Title: "Terraform",
		CheckName: checkAddress, Normalise: strings.ToLower, ImportName: path.Base, VersionMarks: "@<>=~", ParseRange: version.ParseConstraints,
		Install:    "terraform {\n  required_providers {\n    %[3]s = {\n      source  = %[1]q\n      version = %[2]q\n    }\n  }\n}",
		SiteSuffix: "-terraform",
	}
)

func unchanged(name string) string { return name }

// pythonModule relies on a generated SDK's module having the name of its project.
func pythonModule(project string) string { return strings.ReplaceAll(project, "-", "_") }

// Registry returns the ecosystem's row of the table, or an error if it has none.
func (id ID) Registry() (*Registry, error) {
	for _, r := range Registries {
		if r.ID == id {
			return r, nil
		}
	}
	return nil, fmt.Errorf("there is no registry of the kind %q", id)
}

// Title returns what pages call the ecosystem; nothing for Other.
func (id ID) Title() string {
	if r, err := id.Registry(); err == nil {
		return r.Title
	}
	if id == Other {
		return ""
	}
	return string(id)
}

// Normalised returns the package with the one spelling of its name that Annals keeps.
func (p Package) Normalised() Package {
	if r, err := p.Ecosystem.Registry(); err == nil {
		p.Name = r.Normalise(p.Name)
	}
	return p
}

// CheckName returns an error unless the package's name could be published in its ecosystem.
func (p Package) CheckName() error {
	r, err := p.Ecosystem.Registry()
	if err != nil {
		return err
	}
	return r.CheckName(p.Name)
}

// IsSDK reports whether a name is that of the Pulumi SDK itself, in any ecosystem.
func IsSDK(name string) bool {
	for _, r := range Registries {
		if name == r.SDK && name != "" {
			return true
		}
	}
	return false
}
