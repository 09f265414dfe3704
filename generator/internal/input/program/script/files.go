package script

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/annals-archive/annals/generator/internal/input/program/script/syntax"
	"github.com/annals-archive/annals/generator/internal/input/program/script/trace"
	"github.com/annals-archive/annals/generator/internal/input/project"
	"github.com/annals-archive/annals/generator/internal/model/ecosystem"
	"github.com/annals-archive/annals/generator/internal/model/usage"
	"github.com/annals-archive/annals/generator/internal/parallel"
)

const maxFileBytes = 4 << 20

type file struct {
	usage.File
	// A tree is many times the size of its text, and most files of a repository lead to no provider. So the text is
	// kept, and parsed again where it is needed.
	text      string
	modules   []syntax.Module
	commented []syntax.Module // those whose types a JSDoc comment imports
	missing   []usage.Gap     // the imports that lead to no file
	// computed has, by package, where it uses one that it does not plainly import. loadsProviders says that it may so load any.
	computed       map[string][]usage.Gap
	loadsProviders bool
	// unparsed is set where its syntax is not understood. Its modules are then all that looks like an import.
	unparsed []usage.Gap
}

// read reads the files of a language in the folder that is checked, and all that those import from the repository.
func read(layout project.Layout, d dialect) *Programs {
	p := &Programs{dialect: d, layout: layout, files: map[string]*file{}, groups: map[string]string{}, traces: map[string]*trace.Trace{}}
	entries, seen := p.entries(), map[string]bool{}
	for next := slices.Concat(p.sourcesAmong(layout.Tree.Checked), entries); len(next) > 0; {
		next = p.readAll(slices.DeleteFunc(next, func(name string) (again bool) {
			again, seen[name] = seen[name], true
			return again
		}))
	}
	for _, name := range slices.Sorted(maps.Keys(p.files)) {
		p.sorted = append(p.sorted, &p.files[name].File)
	}
	p.graph = usage.NewGraph(p.sorted)
	for _, f := range p.sorted {
		if p.groups[f.Path] == "" {
			for name := range p.graph.JoinedWith(f.Path) {
				p.groups[name] = f.Path
			}
		}
	}
	// An application beside the programs may import what it likes.
	leading := slices.Collect(maps.Keys(p.graph.Importing(p.importers(ecosystem.NamesPulumi)...)))
	inProgram := p.graph.ImportedBy(append(leading, entries...)...)
	for _, f := range p.sorted {
		if f.InProgram = inProgram[f.Path] || p.files[f.Path].loadsProviders; f.InProgram {
			p.gaps = slices.Concat(p.gaps, p.files[f.Path].missing, p.files[f.Path].unparsed)
		}
	}
	return p
}

// sourcesAmong returns the language's source files, each under the name that imports find it by.
func (p *Programs) sourcesAmong(paths []string) (sources []string) {
	for _, name := range paths {
		if !p.isSource(name) || p.layout.SDKOf(name) != nil {
			continue
		}
		if target, err := p.layout.Tree.Real(name); err == nil && ecosystem.LanguageOfFile(target) == p.language {
			name = target
		}
		sources = append(sources, name)
	}
	return sources
}

// isSource reports whether a file holds the language, by its ending or else by its #! line.
func (p *Programs) isSource(name string) bool {
	if path.Ext(name) != "" {
		return ecosystem.LanguageOfFile(name) == p.language || path.Ext(name) == p.language.Notebook
	}
	text, _ := p.layout.Tree.Text(name)
	first, _, _ := strings.Cut(text, "\n")
	return strings.HasPrefix(first, "#!") && slices.ContainsFunc(p.language.Interpreters, func(i string) bool { return strings.Contains(first, i) })
}

// entries returns the files where the projects' programs start. Where that cannot be told, any file of the project may be it.
func (p *Programs) entries() (entries []string) {
	for _, pr := range p.layout.Projects {
		if pr.Language != p.language {
			continue
		}
		found := p.sourcesAmong(p.layout.Tree.Below(pr.Main))
		if entry := p.Entry(pr); entry != "" {
			found = []string{entry}
		} else if len(found) == 0 {
			p.gaps = append(p.gaps, p.gapAt(usage.Place{File: pr.File}, "its program was not found; check main, and that git does not ignore the source")...)
		}
		entries = append(entries, found...)
	}
	return entries
}

// readAll reads some files, and returns those that they import.
func (p *Programs) readAll(paths []string) (imported []string) {
	files, errs := make([]*file, len(paths)), make([]error, len(paths))
	parallel.For(len(paths), func(i int) { files[i], errs[i] = p.readFile(paths[i]) })
	for i, name := range paths {
		if errs[i] != nil {
			p.gaps = append(p.gaps, p.gapAt(usage.Place{File: name}, errs[i].Error())...)
			continue
		}
		p.files[name] = files[i]
		p.resolveImports(files[i])
		imported = append(imported, files[i].Own...)
	}
	return imported
}

func (p *Programs) readFile(name string) (*file, error) {
	text, err := p.layout.Tree.Text(name)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, errors.New("it is no regular file, or is a link that leads nowhere; mend or remove it")
	case err != nil:
		return nil, err
	case len(text) > maxFileBytes:
		return nil, fmt.Errorf("it is larger than the limit of %d MiB; if it is generated, have git ignore it", maxFileBytes>>20)
	}
	f := &file{File: usage.File{Path: name, Language: p.language, Ignored: map[int]bool{}}, text: text, computed: map[string][]usage.Gap{}}
	parsed, err := p.parse(name, text)
	if path.Ext(name) != "" && path.Ext(name) == p.language.Notebook {
		text, err = strings.ReplaceAll(text, `\n`, "\n"), errors.New("notebooks are not read; move its code to a module")
	}
	if err != nil {
		f.unparsed = []usage.Gap{{Place: usage.Place{File: name}, Language: p.language, Reason: err.Error()}}
		f.modules = p.roughImports(text)
		return f, nil //nolint:nilerr // the gap has it
	}
	f.modules = parsed.Imports
	for _, comment := range parsed.Comments {
		if before, _, found := strings.Cut(comment.Text, usage.IgnoreMark); found {
			f.Ignored[comment.Line+strings.Count(before, "\n")] = true
		}
		for _, match := range typeInComment.FindAllStringSubmatch(comment.Text, -1) {
			f.commented = append(f.commented, syntax.Module{Name: match[1], Line: comment.Line})
		}
	}
	return f, nil
}

var typeInComment = regexp.MustCompile(`[{<|]\s*import\(["']([^"']+)["']\)`)

// roughImports returns all that looks like an import in a text that cannot be parsed, to tell whether a provider can reach it.
func (p *Programs) roughImports(text string) (modules []syntax.Module) {
	for _, match := range p.roughImport.FindAllStringSubmatch(text, -1) {
		from, names := match[1], []string{""}
		if len(match) > 2 {
			names = append(names, strings.FieldsFunc(match[2], func(r rune) bool { return strings.ContainsRune(" \t\n,()", r) })...)
		}
		for _, name := range names {
			if from != "" && name != "" && !strings.HasSuffix(from, ".") {
				name = "." + name
			}
			if from+name != "" {
				modules = append(modules, syntax.Module{Name: from + name, Perhaps: true})
			}
		}
	}
	return modules
}

func (p *Programs) resolveImports(f *file) {
	for _, module := range f.modules {
		found := p.Import(f.Path, module.Name)
		if found.Package != "" {
			f.Imports = append(f.Imports, found.Package)
		}
		if found.Package != "" && found.File != "" {
			f.Local = append(f.Local, found.Package)
		}
		if p.layout.Tree.Has(found.File) { // a Python package need not have its __init__.py
			f.Own = append(f.Own, found.File)
		}
		if found.Missing != "" && !module.Perhaps {
			f.missing = append(f.missing, p.gapAt(usage.Place{File: f.Path, Line: module.Line}, "imports "+module.Name+", "+found.Missing)...)
		}
	}
	for _, module := range f.commented {
		if pkg := p.Import(f.Path, module.Name).Package; ecosystem.NamesPulumi(pkg) && !ecosystem.IsSDK(pkg) && !slices.Contains(f.Imports, pkg) {
			f.Imports = append(f.Imports, pkg)
			f.computed[pkg] = p.gapAt(usage.Place{File: f.Path, Line: module.Line}, "has types of "+pkg+" only in JSDoc, which is not followed; review the file, and add annals:ignore")
		}
	}
	p.noteComputedImports(f)
	for _, names := range []*[]string{&f.Imports, &f.Local, &f.Own} {
		slices.Sort(*names)
		*names = slices.Compact(*names)
	}
}

// gapAt returns a gap, or none if a comment on its line accepts it.
func (p *Programs) gapAt(at usage.Place, reason string) []usage.Gap {
	if f := p.files[at.File]; f != nil && f.Ignored[at.Line] {
		return nil
	}
	return []usage.Gap{{Place: at, Language: p.language, Reason: reason}}
}

var quotedName = regexp.MustCompile("[\"'`]([@\\w./-]+)")

// noteComputedImports looks at a file that loads a module by a computed name. Any string in it that names a provider, or starts
// the name of every one, may be what it loads.
func (p *Programs) noteComputedImports(f *file) {
	loads := p.loader.FindStringIndex(f.text)
	if loads == nil {
		return
	}
	at, registry := usage.Place{File: f.Path, Line: lineOf(f.text, loads[0])}, p.language.Registry
	const remedy = " by a computed name, which cannot be followed; write a plain import"
	for _, span := range quotedName.FindAllStringSubmatchIndex(f.text, -1) {
		name := f.text[span[2]:span[3]]
		if !ecosystem.NamesPulumi(name) || slices.ContainsFunc(f.modules, func(m syntax.Module) bool { return m.Name == name }) {
			continue
		}
		if name == registry.ImportName(registry.ProviderPrefix) {
			f.missing, f.loadsProviders = append(f.missing, p.gapAt(at, "may load a provider"+remedy)...), true
		} else if pkg := p.Import(f.Path, name); providerLike.MatchString(pkg.Package) && pkg.File == "" && !ecosystem.IsSDK(pkg.Package) {
			f.Imports = append(f.Imports, pkg.Package)
			f.computed[pkg.Package] = p.gapAt(at, "may load "+pkg.Package+remedy)
		}
	}
}

// providerLike matches the names that programs import providers by, and not such a string as "pulumi-stack".
var providerLike = regexp.MustCompile(`^@|^pulumi\w*_`)

func lineOf(text string, offset int) int { return 1 + strings.Count(text[:offset], "\n") }
