package check

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/annals-archive/annals/generator/internal/input/project"
	"github.com/annals-archive/annals/generator/internal/model/api"
	"github.com/annals-archive/annals/generator/internal/model/usage"
	"github.com/annals-archive/annals/generator/internal/releases"
)

// settings returns what the stacks and the code of the projects that have an upgrade set for its provider.
func (c *checker) settings(imports []imported, pair *releases.Pair) (uses []usage.Use) {
	if pair.New.API.Name == "" {
		return nil
	}
	for _, p := range c.sources.Projects {
		if slices.ContainsFunc(imports, func(i imported) bool { return i.language == p.Language && i.covers(path.Join(p.Main, "main")) }) {
			uses = append(uses, c.settingsOf(p, pair)...)
		}
	}
	for _, file := range c.sources.Files {
		text, _ := c.sources.Tree.Text(file.Path) // one that cannot be read is a gap
		mayHaveKeys := strings.Contains(text, pair.New.API.Name+":") && setsConfig.MatchString(text)
		if mayHaveKeys && slices.ContainsFunc(imports, func(i imported) bool { return i.language == file.Language && i.covers(file.Path) }) {
			uses = append(uses, settingsInCode(file.Path, text, pair)...)
		}
	}
	return uses
}

func (c *checker) settingsOf(p *project.Project, pair *releases.Pair) (uses []usage.Use) {
	name := pair.New.API.Name
	// A project of the provider's name has its own keys among those.
	isOfProvider := func(key string) bool { return p.Name != name || isSetting(pair.Old.API, key) }
	for _, file := range p.SettingsFiles {
		if use, err := p.ReadSettings(c.sources.Tree, file, name, isOfProvider); err != nil {
			c.ledger.enter(file, err.Error())
		} else if use != nil {
			uses = append(uses, *use)
		}
	}
	return uses
}

func isSetting(pkg *api.Package, key string) bool {
	provider := pkg.Entities[api.ProviderPrefix+pkg.Name]
	return provider != nil && provider.Inputs != nil && provider.Inputs.Property(key) != nil
}

var (
	setsConfig  = regexp.MustCompile(`\bset(All)?Config\b|\bset(_all)?_config\b`)
	quotedKey   = regexp.MustCompile("[\"'`]([\\w-]+):(\\w+)[\"'`]")
	commentLine = regexp.MustCompile(`^\s*(//|#|/?\*)`)
)

// settingsInCode returns the settings that a file names, which gives stacks their configuration through the Automation API.
func settingsInCode(file, text string, pair *releases.Pair) (uses []usage.Use) {
	for i, line := range strings.Split(text, "\n") {
		at := usage.Place{File: file, Line: i + 1}
		for _, match := range quotedKey.FindAllStringSubmatch(line, -1) {
			if provider, key := match[1], match[2]; provider == pair.New.API.Name && isSetting(pair.Old.API, key) && !commentLine.MatchString(line) {
				uses = append(uses, *project.UseOfSettings(provider, at, map[string]*usage.Value{key: {Place: at, Made: at, Written: true}}))
			}
		}
	}
	return uses
}
