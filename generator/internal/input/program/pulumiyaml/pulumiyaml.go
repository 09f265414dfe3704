// Package pulumiyaml reads Pulumi YAML programs: which providers they have at which versions, and what they do with them.
//
// Nothing is run. A program's values may be secret, so no error quotes a file.
package pulumiyaml

import (
	"cmp"
	"errors"
	"path"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/annals-archive/annals/generator/internal/input/project"
	"github.com/annals-archive/annals/generator/internal/input/repo"
	"github.com/annals-archive/annals/generator/internal/model/api"
	"github.com/annals-archive/annals/generator/internal/model/usage"
)

// Program is that of one project.
type Program struct {
	*project.Project
	// Source is the file of the program, which may be the project's own.
	Source string
	// Versions has, for each provider by its name, all that the program states, sorted. A provider may have none. One that
	// does not come from a registry, or whose version is computed, has a text that is no version, for comparing.
	Versions map[string][]string

	uses []*usage.Use // whose Code.Name is the token as it is written
}

// Read returns a project's program. Its error is about the file that the program has as its Source.
func Read(tree *repo.Tree, p *project.Project) (*Program, error) {
	program := &Program{Project: p, Source: cmp.Or(p.Entry, p.File), Versions: map[string][]string{}}
	for _, name := range []string{"Main.yaml", "Main.json"} {
		if file := path.Join(p.Main, name); p.Entry == "" && tree.Has(file) {
			program.Source = file
		}
	}
	if file := project.FileIn(tree, p.Main); program.Source == p.File && p.Main != path.Dir(p.File) {
		if file == "" {
			return program, errors.New("its main has no Main.yaml; correct main")
		}
		program.Source = file
	}
	var own, source yaml.Node
	if err := project.Decode(tree, p.File, &own); err != nil {
		return program, err
	}
	if err := project.Decode(tree, program.Source, &source); err != nil {
		return program, err
	}
	if at(&own, "runtime", "options", "compiler") != nil {
		return program, errors.New("a compiler makes its program, and is not run; give its stack to annals diff --stack")
	}
	r := reader{Program: program, budget: maxParts}
	r.template(&source)
	for _, component := range project.Entries(at(&source, "components")) {
		r.template(component.Value)
	}
	program.addPackages(&own)
	for name, versions := range program.Versions {
		slices.Sort(versions)
		program.Versions[name] = slices.Compact(versions)
	}
	if r.budget < 0 {
		return program, errors.New("its aliases and variables make it too large to read; simplify it")
	}
	return program, nil
}

// at returns the node to which some keys lead, or nil.
func at(n *yaml.Node, keys ...string) *yaml.Node {
	for _, key := range keys {
		entries := project.Entries(n)
		// Pulumi takes its own keys in any case.
		i := slices.IndexFunc(entries, func(e project.Entry) bool { return strings.EqualFold(e.Key.Value, key) })
		if i < 0 {
			return nil
		}
		n = cmp.Or(entries[i].Value.Alias, entries[i].Value)
	}
	return n
}

func textAt(n *yaml.Node, keys ...string) string { return cmp.Or(at(n, keys...), &yaml.Node{}).Value }

func (p *Program) state(provider, version string) {
	if provider == "pulumi" || provider == "" {
		return
	}
	if _, known := p.Versions[provider]; !known {
		p.Versions[provider] = nil
	}
	if version != "" {
		p.Versions[provider] = append(p.Versions[provider], strings.TrimPrefix(version, "v"))
	}
}

// addPackages takes the versions in the project's own file.
func (p *Program) addPackages(own *yaml.Node) {
	for _, entry := range project.Entries(at(own, "packages")) {
		name := entry.Key.Value
		source, version, _ := strings.Cut(cmp.Or(textAt(entry.Value, "source"), entry.Value.Value), "@")
		if version = cmp.Or(textAt(entry.Value, "version"), version); source != name && source != "pulumi/pulumi/"+name || at(entry.Value, "parameters") != nil {
			version = "from " + p.Packages[name]
		}
		p.state(name, version)
	}
	for _, plugin := range cmp.Or(at(own, "plugins", "providers"), &yaml.Node{}).Content {
		p.state(textAt(plugin, "name"), "from "+textAt(plugin, "path")+" "+textAt(plugin, "version"))
	}
}

// providerOf returns the name of the provider that has a token.
func providerOf(token string) string {
	if name, isProvider := strings.CutPrefix(token, api.ProviderPrefix); isProvider {
		return name
	}
	name, _, _ := strings.Cut(token, ":")
	return name
}

// Uses returns what the program does with a provider. A token means what it does in the newer release, or else what it did in the older.
func (p *Program) Uses(old, cur *api.Package) (uses []usage.Use) {
	before, after := shortTokens(old), shortTokens(cur)
	for _, written := range p.uses {
		if providerOf(written.Code.Name) != cur.Name {
			continue
		}
		use, code, key := *written, *written.Code, shortToken(written.Code.Name)
		use.Token, use.Code, code.NowToken = cmp.Or(before[key], after[key]), &code, after[key]
		uses = append(uses, use)
	}
	return uses
}

// shortToken is the same for the ways in which a program may write a token: aws:s3/bucket:Bucket and aws:s3:Bucket.
func shortToken(token string) string {
	pkg, module, name := api.SplitToken(token)
	return pkg + ":" + strings.ToLower(module) + ":" + name
}

func shortTokens(pkg *api.Package) map[string]string {
	tokens := make(map[string]string, len(pkg.Entities))
	for token, e := range pkg.Entities {
		if key := shortToken(token); e.Kind != api.Export && (tokens[key] == "" || token < tokens[key]) {
			tokens[key] = token
		}
	}
	return tokens
}
