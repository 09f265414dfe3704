// Package project reads Pulumi's own files: a project's Pulumi.yaml, the settings of its stacks, and the SDKs that
// `pulumi package add` generates. Settings may be secret, so no error quotes a file.
package project

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/annals-archive/annals/generator/internal/input/repo"
	"github.com/annals-archive/annals/generator/internal/model/ecosystem"
	"github.com/annals-archive/annals/generator/internal/text/yamlerror"
)

// Project is a Pulumi project. Its paths start at the top of the tree.
type Project struct {
	File    string
	Name    string
	Runtime string
	// Language is nil where the runtime's programs are not read.
	Language *ecosystem.Language
	// Main is the folder of the program and its manifest, and Entry the file where it starts, if the project names one.
	Main, Entry string
	// Packages has each entry under packages, by its key. The text is for comparing, and is never shown.
	Packages map[string]string
	// SettingsFiles are File and those of the stacks.
	SettingsFiles []string
	// Err says why File could not be read. Only Main is then set besides.
	Err error
}

// IsFile reports whether a path is that of a project's file.
func IsFile(name string) bool { return slices.Contains(fileNames, path.Base(name)) }

// FileIn returns the project file in a folder, or nothing.
func FileIn(tree *repo.Tree, dir string) string {
	for _, name := range fileNames {
		if tree.Has(path.Join(dir, name)) {
			return path.Join(dir, name)
		}
	}
	return ""
}

var fileNames = []string{"Pulumi.yaml", "Pulumi.yml", "Pulumi.json"}

// Layout is what Pulumi's files say of a tree.
type Layout struct {
	Tree     *repo.Tree
	Projects []*Project
	SDKs     []SDK
}

// Survey returns a tree's layout.
func Survey(tree *repo.Tree) Layout { return Layout{tree, find(tree), findSDKs(tree)} }

// ProjectOf returns a project whose program holds a file, or nil.
func (l Layout) ProjectOf(file string) *Project {
	if i := slices.IndexFunc(l.Projects, func(p *Project) bool { return repo.Holds(p.Main, file) || p.File == file }); i >= 0 {
		return l.Projects[i]
	}
	return nil
}

// SDKOf returns the SDK that a file or folder is in, or nil.
func (l Layout) SDKOf(name string) *SDK {
	if i := slices.IndexFunc(l.SDKs, func(sdk SDK) bool { return repo.Holds(sdk.Folder, name) }); i >= 0 {
		return &l.SDKs[i]
	}
	return nil
}

// find returns the projects in the folder that is checked, and those above it that keep their program there.
func find(tree *repo.Tree) []*Project {
	var projects []*Project
	for _, dir := range repo.Upwards(tree.Under)[1:] {
		if file := FileIn(tree, dir); file != "" {
			if p := read(tree, file); repo.Holds(tree.Under, p.Main) {
				projects = append(projects, p)
			}
		}
	}
	for _, name := range tree.Checked {
		if IsFile(name) {
			projects = append(projects, read(tree, name))
		}
	}
	return projects
}

func read(tree *repo.Tree, file string) *Project {
	dir := path.Dir(file)
	p := &Project{File: file, Main: dir}
	var stated struct {
		Name, Main     string
		Runtime        any // a name, or a mapping with one
		Packages       map[string]any
		StackConfigDir string `yaml:"stackConfigDir"`
	}
	if p.Err = Decode(tree, file, &stated); p.Err != nil {
		return p
	}
	if options, ok := stated.Runtime.(map[string]any); ok {
		stated.Runtime = options["name"]
	}
	p.Name, p.Packages = stated.Name, map[string]string{}
	p.Runtime, _ = stated.Runtime.(string)
	p.Language = ecosystem.LanguageOfRuntime(p.Runtime)
	for key, entry := range stated.Packages {
		p.Packages[key] = fmt.Sprint(entry) // which sorts the keys of a map
	}
	p.Main = path.Join(dir, strings.ReplaceAll(stated.Main, `\`, "/"))
	if stated.Main != "" && (tree.Has(p.Main) || ecosystem.LanguageOfFile(p.Main) != nil) {
		p.Entry, p.Main = p.Main, path.Dir(p.Main)
	}
	p.SettingsFiles = []string{file}
	for _, name := range tree.In(path.Join(dir, stated.StackConfigDir)) {
		stack, ours := strings.CutPrefix(strings.TrimSuffix(path.Base(name), path.Ext(name)), "Pulumi.")
		if ours && stack != "" && slices.Contains(fileNames, "Pulumi"+path.Ext(name)) {
			p.SettingsFiles = append(p.SettingsFiles, name)
		}
	}
	return p
}

// Decode reads one of Pulumi's YAML files. Its error does not quote the file.
func Decode(tree *repo.Tree, file string, into any) error {
	text, err := tree.Text(file)
	if err != nil {
		return err
	}
	if err := yaml.Unmarshal([]byte(text), into); err != nil {
		fault := yamlerror.Parse(err)
		fault.Message = "the YAML is not as Pulumi takes it; mend it"
		return fmt.Errorf("%s", fault)
	}
	return nil
}
