package program

import (
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/annals-archive/annals/generator/internal/input/program/syntax"
	"github.com/annals-archive/annals/generator/internal/model/ecosystem"
	"github.com/annals-archive/annals/generator/internal/text/plaintext"
)

const (
	maxFileBytes = 4 << 20
	ignoreMark   = "annals:ignore"
)

// File is one source file.
type File struct {
	Path     string
	Language *ecosystem.Language
	// Imports are the packages that it imports, sorted: npm names, or Python's top-level modules.
	Imports []string

	// A tree is many times the size of its text, and most files of a repository lead to no provider. So the text is
	// kept, and parsed again where it is needed.
	text    string
	modules []string     // all that it imports, as written
	ignored map[int]bool // by line
}

// parserOf returns the parser for a file, or nil if it is no source file.
func parserOf(name string) func(string) (*syntax.File, error) {
	switch path.Ext(name) {
	case ".ts", ".mts", ".cts":
		return syntax.TypeScript
	case ".tsx", ".js", ".jsx", ".mjs", ".cjs":
		return syntax.JSX
	case ".py":
		return syntax.Python
	}
	return nil
}

func isPython(name string) bool { return path.Ext(name) == ".py" }

func readFile(dir, name string) (*File, error) {
	text, err := readText(filepath.Join(dir, name))
	if err != nil {
		return nil, err
	}
	return newFile(name, text)
}

func readText(path string) (string, error) {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return "", err
	case !info.Mode().IsRegular():
		return "", errors.New("it is not a regular file")
	case info.Size() > maxFileBytes:
		return "", fmt.Errorf("it is larger than the limit of %d MiB; if it is generated, have git ignore it", maxFileBytes>>20)
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return "", err
	}
	return plaintext.Decode(data)
}

func newFile(name, text string) (*File, error) {
	parsed, err := parserOf(name)(text)
	if err != nil {
		return nil, err
	}
	file := &File{Path: name, Language: ecosystem.LanguageOfFile(name), text: text, modules: parsed.Imports, ignored: map[int]bool{}}
	for _, module := range parsed.Imports {
		if pkg, _ := splitModule(name, module); pkg != "" {
			file.Imports = append(file.Imports, pkg)
		}
	}
	slices.Sort(file.Imports)
	file.Imports = slices.Compact(file.Imports)
	for _, comment := range parsed.Comments {
		if before, _, found := strings.Cut(comment.Text, ignoreMark); found {
			file.ignored[comment.Line+strings.Count(before, "\n")] = true
		}
	}
	return file, nil
}

// splitModule returns the package of a module that a file imports, and the module's place in it. The package is
// empty for a relative import.
func splitModule(file, module string) (pkg, inside string) {
	switch {
	case strings.HasPrefix(module, "."):
		return "", module
	case isPython(file):
		pkg, inside, _ = strings.Cut(module, ".")
		return pkg, inside
	}
	pkg, inside, _ = strings.Cut(module, "/")
	if strings.HasPrefix(pkg, "@") {
		name, rest, _ := strings.Cut(inside, "/")
		return pkg + "/" + name, rest
	}
	return pkg, inside
}
