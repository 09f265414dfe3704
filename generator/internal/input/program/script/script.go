// Package script reads Pulumi programs in TypeScript, JavaScript and Python.
//
// Package syntax parses each file, and package trace follows a provider's names through the files. This package finds the
// file that an import means, and says what those names mean in the provider's API.
package script

import (
	"slices"
	"strings"
	"sync"

	"github.com/annals-archive/annals/generator/internal/input/program/script/syntax"
	"github.com/annals-archive/annals/generator/internal/input/program/script/trace"
	"github.com/annals-archive/annals/generator/internal/model/api"
	"github.com/annals-archive/annals/generator/internal/model/ecosystem"
	"github.com/annals-archive/annals/generator/internal/model/record"
	"github.com/annals-archive/annals/generator/internal/model/usage"
	"github.com/annals-archive/annals/generator/internal/parallel"
)

// dialect is all that differs between the languages once a file is parsed, and how to parse it.
type dialect interface {
	parse(name, text string) (*syntax.File, error)
	// Split, Resolve and Submodule are those of trace.Files.
	Split(module string) (pkg string, inside []string)
	Resolve(file, module string) string
	Submodule(file, name string) string
}

// Programs is the source files of one language. It implements program.Reader.
type Programs struct {
	dialect
	language *ecosystem.Language
	all      []*file
	files    map[string]*file // by path
	unread   []record.Unread
	imports  *importGraph

	mu     sync.Mutex
	traces map[string]*trace.Trace // by the name under which the package is imported
}

type file struct {
	usage.File
	// A tree is many times the size of its text, and most files of a repository lead to no provider. So the text is
	// kept, and parsed again where it is needed.
	text    string
	modules []string // all that it imports, as written
}

// read reads the files of a language among the paths. newDialect is given the map in which they will be.
func read(language *ecosystem.Language, paths []string, text func(string) (string, error), newDialect func(map[string]*file) dialect) *Programs {
	p := &Programs{language: language, files: map[string]*file{}, traces: map[string]*trace.Trace{}}
	p.dialect = newDialect(p.files)
	paths = slices.DeleteFunc(slices.Clone(paths), func(name string) bool { return ecosystem.LanguageOfFile(name) != language })
	files, errs := make([]*file, len(paths)), make([]error, len(paths))
	parallel.For(len(paths), func(i int) { files[i], errs[i] = p.readFile(paths[i], text) })
	for i, name := range paths {
		if errs[i] != nil {
			p.unread = append(p.unread, record.Unread{File: name, Reason: errs[i].Error()})
		} else {
			p.all, p.files[name] = append(p.all, files[i]), files[i]
		}
	}
	p.imports = newImportGraph(p.all, p.Resolve)
	return p
}

func (p *Programs) readFile(name string, textOf func(string) (string, error)) (*file, error) {
	text, err := textOf(name)
	if err != nil {
		return nil, err
	}
	parsed, err := p.parse(name, text)
	if err != nil {
		return nil, err
	}
	f := &file{File: usage.File{Path: name, Language: p.language, Ignored: map[int]bool{}}, text: text, modules: parsed.Imports}
	for _, module := range parsed.Imports {
		if pkg, _ := p.Split(module); pkg != "" {
			f.Imports = append(f.Imports, pkg)
		}
	}
	slices.Sort(f.Imports)
	f.Imports = slices.Compact(f.Imports)
	for _, comment := range parsed.Comments {
		if before, _, found := strings.Cut(comment.Text, usage.IgnoreMark); found {
			f.Ignored[comment.Line+strings.Count(before, "\n")] = true
		}
	}
	return f, nil
}

// Files returns the files that were read, and those that could not be.
func (p *Programs) Files() ([]*usage.File, []record.Unread) {
	files := make([]*usage.File, len(p.all))
	for i, f := range p.all {
		files[i] = &f.File
	}
	return files, p.unread
}

// Uses returns what the files do with the package that they import under a name.
func (p *Programs) Uses(imported string, pkg *api.Package) []usage.Use {
	followed := p.follow(imported)
	if len(followed.Steps) == 0 {
		return nil
	}
	var uses []usage.Use
	for _, use := range interpret(followed, newNames(imported, pkg), p.language, p.imports.group) {
		uses = append(uses, *use)
	}
	return uses
}

func (p *Programs) follow(imported string) *trace.Trace {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.traces[imported] == nil {
		p.traces[imported] = trace.Follow(imported, p.imports.leadingTo(imported), p)
	}
	return p.traces[imported]
}

// Parse implements trace.Files.
func (p *Programs) Parse(name string) *syntax.File {
	f := p.files[name]
	if f == nil {
		return nil
	}
	parsed, _ := p.parse(name, f.text) // it was parsed before, with no error
	return parsed
}
