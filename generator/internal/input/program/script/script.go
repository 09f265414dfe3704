// Package script reads Pulumi programs in TypeScript, JavaScript and Python.
//
// Package syntax parses each file, package resolve finds the file that an import means, and package trace follows a provider's
// names through the files. This package says what those names mean in the provider's API.
package script

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/annals-archive/annals/generator/internal/input/program/script/resolve"
	"github.com/annals-archive/annals/generator/internal/input/program/script/syntax"
	"github.com/annals-archive/annals/generator/internal/input/program/script/trace"
	"github.com/annals-archive/annals/generator/internal/input/project"
	"github.com/annals-archive/annals/generator/internal/model/api"
	"github.com/annals-archive/annals/generator/internal/model/ecosystem"
	"github.com/annals-archive/annals/generator/internal/model/usage"
)

// dialect is all that differs between the languages.
type dialect struct {
	resolve.Resolver
	language *ecosystem.Language
	parse    func(name, text string) (*syntax.File, error)
	// loader matches a call that imports a module whose name may be computed.
	loader *regexp.Regexp
	// roughImport matches an import without parsing: its module, and in Python the names after the word import.
	roughImport *regexp.Regexp
}

// TypeScript reads the TypeScript and JavaScript files of a tree.
func TypeScript(layout project.Layout) *Programs {
	parse := func(name, text string) (*syntax.File, error) {
		if strings.HasSuffix(name, "ts") {
			return syntax.TypeScript(text)
		}
		return syntax.JSX(text)
	}
	return read(layout, dialect{resolve.NewNode(layout), ecosystem.TypeScript, parse, nodeLoader, nodeImport})
}

// Python reads the Python files of a tree.
func Python(layout project.Layout) *Programs {
	parse := func(_, text string) (*syntax.File, error) { return syntax.Python(text) }
	return read(layout, dialect{resolve.NewPython(layout), ecosystem.Python, parse, pythonLoader, pythonImport})
}

var (
	nodeLoader   = regexp.MustCompile(`\b(require|import)\(\s*([^"'\s]|["'][^"']*["']\s*\+)|\bcreateRequire\(`)
	nodeImport   = regexp.MustCompile("\\b(?:from|import|require)[\\s(]*[\"'`]([^\"'`\\n]+)")
	pythonImport = regexp.MustCompile(`(?:\bfrom\s+([\w.]+)\s+)?\bimport\b\s*(\([\w\s,]*|[\w., ]*)`)
	pythonLoader = regexp.MustCompile(`\b(import_module|__import__)\(`)
)

// Programs is the source files of one language. It implements program.Reader.
type Programs struct {
	dialect
	layout project.Layout
	files  map[string]*file // by path
	sorted []*usage.File
	gaps   []usage.Gap
	graph  *usage.Graph
	groups map[string]string // a path → that of the first file that imports join it with

	mu     sync.Mutex
	traces map[string]*trace.Trace // by the name under which the package is imported
}

// Files implements program.Reader.
func (p *Programs) Files() ([]*usage.File, []usage.Gap) { return p.sorted, p.gaps }

// Uses implements program.Reader.
func (p *Programs) Uses(imported string, old, cur *api.Package) (uses []usage.Use, gaps []usage.Gap) {
	followed := p.follow(imported)
	for name := range p.leadingTo(imported) {
		f := p.files[name]
		if gaps = append(gaps, f.computed[imported]...); !f.InProgram { // the others are among Files' gaps
			gaps = slices.Concat(gaps, f.missing, f.unparsed)
		}
	}
	for _, escape := range followed.Escapes {
		reason := "makes " + imported + " a global, or hands it to code that cannot be followed; import it in each file that uses it"
		gaps = append(gaps, p.gapAt(escape.Place, reason)...)
	}
	if len(followed.Steps) == 0 {
		return nil, gaps
	}
	in := interpret(followed, releases{newNames(imported, old), newNames(imported, cur)}, p.language, p.groups)
	for _, use := range in.uses {
		uses = append(uses, *use)
	}
	for _, at := range in.computedCalls {
		gaps = append(gaps, p.gapAt(at, "calls something of "+imported+" by a computed name, which cannot be followed; name it")...)
	}
	return uses, gaps
}

func (p *Programs) follow(imported string) *trace.Trace {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.traces[imported] == nil {
		p.traces[imported] = trace.Follow(imported, slices.Sorted(maps.Keys(p.leadingTo(imported))), p)
	}
	return p.traces[imported]
}

// leadingTo returns the files that import a package, themselves or through others.
func (p *Programs) leadingTo(imported string) map[string]bool {
	return p.graph.Importing(p.importers(func(name string) bool { return name == imported })...)
}

// importers returns the files that import a package of some kind.
func (p *Programs) importers(wanted func(name string) bool) (paths []string) {
	for _, f := range p.sorted {
		if slices.ContainsFunc(f.Imports, wanted) {
			paths = append(paths, f.Path)
		}
	}
	return paths
}

// Parse implements trace.Files.
func (p *Programs) Parse(name string) *syntax.File {
	f := p.files[name]
	if f == nil || f.unparsed != nil {
		return nil
	}
	parsed, _ := p.parse(name, f.text) // it was parsed before, with no error
	return parsed
}
