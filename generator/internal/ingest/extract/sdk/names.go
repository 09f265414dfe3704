package sdk

import (
	"cmp"
	"path"
	"strings"

	"github.com/annals-archive/annals/generator/internal/model/api"
)

// findRoot returns the folder that a program imports: that of the outermost provider class. Without one it is the
// outermost that an index or a token points to, so that neither bin/ nor a missing index gets into names.
func (l *linker) findRoot(modules []*Module) string {
	var ofProvider, ofOthers, fallback string
	for _, m := range modules {
		for _, d := range m.Entities {
			dir := path.Dir(d.File)
			if d.Kind == api.Provider {
				ofProvider = outer(ofProvider, dir)
			}
			if ofProvider == "" {
				ofOthers = outer(ofOthers, outer(l.outermostIndex(dir), rootByToken(d.Token, dir)))
				fallback = cmp.Or(fallback, dir)
			}
		}
	}
	if fallback, _, _ = strings.Cut(fallback, "/"); l.Language != api.Python {
		fallback = "."
	}
	return cmp.Or(ofProvider, ofOthers, fallback)
}

// outer returns the folder that is nearer the top, or else a. An empty name is no folder.
func outer(a, b string) string {
	if a == "" || b == "." || b != "" && a != "." && strings.Count(b, "/") < strings.Count(a, "/") {
		return b
	}
	return a
}

func (l *linker) outermostIndex(dir string) (root string) {
	for ; ; dir = path.Dir(dir) {
		if l.modules[dir] != nil {
			root = dir
		}
		if dir == path.Dir(dir) {
			return root
		}
	}
}

// rootByToken returns dir without the token's module, or "" if it does not end in that.
func rootByToken(token, dir string) string {
	_, module, _ := api.SplitToken(token)
	if module == "index" {
		return dir
	}
	if !strings.HasSuffix("/"+api.Fold(dir), "/"+api.Fold(module)) {
		return ""
	}
	return path.Join(dir, strings.Repeat("../", 1+strings.Count(module, "/")))
}

// qualify returns the dotted name, from the root, of something that a module's folder exports.
func (l *linker) qualify(module, name string) string {
	dir := path.Dir(module)
	if dir == l.root || module == l.root {
		return name
	}
	return importable(strings.ReplaceAll(strings.TrimPrefix(dir, l.root+"/"), "/", ".")) + "." + name
}

// handWrittenName returns the name by which the root leads to a hand-written class or method, or "".
func (l *linker) handWrittenName(module string, d Draft) string {
	dot := strings.LastIndexByte(d.Name, '.')
	if d.Kind != api.Function || dot < 0 {
		return l.exportedName(module, d.Name)
	}
	if class := l.exportedName(module, d.Name[:dot]); class != "" {
		return class + d.Name[dot:]
	}
	return ""
}

// exportedName returns the name by which the root leads to a hand-written class, or "". Unlike generated code,
// hand-written code may be exported from a folder above its own, or not at all.
func (l *linker) exportedName(module, class string) string {
	l.user.handWritten = true // a name that is not found is no gap
	parts := strings.Split(l.qualify(module, class), ".")
	for n := len(parts) - 1; n >= 0 && l.modules[l.root] != nil; n-- {
		name := strings.Join(append(parts[:n:n], class), ".")
		if found, ok := l.lookup(l.root + "#" + name); ok && found.id == module+"#"+class {
			return name
		}
	}
	return ""
}
