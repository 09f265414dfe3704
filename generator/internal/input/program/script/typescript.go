package script

import (
	"encoding/json"
	"path"
	"strings"

	"github.com/annals-archive/annals/generator/internal/input/program/script/syntax"
	"github.com/annals-archive/annals/generator/internal/model/ecosystem"
)

// TypeScript reads the TypeScript and JavaScript files among the paths.
func TypeScript(paths []string, text func(string) (string, error)) *Programs {
	return read(ecosystem.TypeScript, paths, text, func(files map[string]*file) dialect {
		return &typeScript{files: files, workspaces: workspaces(paths, text)}
	})
}

type typeScript struct {
	files      map[string]*file
	workspaces map[string]string // the name in a package.json → its folder
}

// workspaces returns the folder of each npm package among the paths, by its name.
func workspaces(paths []string, textOf func(string) (string, error)) map[string]string {
	folders := map[string]string{}
	for _, name := range paths {
		if path.Base(name) != "package.json" {
			continue
		}
		var manifest struct{ Name string }
		if text, err := textOf(name); err == nil && json.Unmarshal([]byte(text), &manifest) == nil {
			folders[manifest.Name] = path.Dir(name)
		}
	}
	delete(folders, "")
	return folders
}

func (*typeScript) parse(name, text string) (*syntax.File, error) {
	if strings.HasSuffix(name, "ts") {
		return syntax.TypeScript(text)
	}
	return syntax.JSX(text)
}

func (*typeScript) Split(module string) (pkg string, inside []string) {
	if strings.HasPrefix(module, ".") {
		return "", nil
	}
	parts := strings.Split(module, "/")
	named := 1
	if strings.HasPrefix(module, "@") {
		named = min(2, len(parts))
	}
	for _, name := range parts[named:] {
		if name = strings.TrimSuffix(name, ".js"); name != "" && name != "index" {
			inside = append(inside, name)
		}
	}
	return strings.Join(parts[:named], "/"), inside
}

func (*typeScript) Submodule(_, _ string) string { return "" }

// Resolve reads no compiler's settings, and tries the places that those usually name.
func (t *typeScript) Resolve(file, module string) string {
	pkg, _ := t.Split(module)
	dir, inside := path.Dir(file), strings.TrimPrefix(module[len(pkg):], "/")
	switch {
	case strings.HasPrefix(pkg, "@pulumi/"):
		return ""
	case pkg == "":
		return t.find(path.Join(dir, module))
	case t.workspaces[pkg] != "":
		return inOrBesideSource(t.workspaces[pkg], inside, t.find)
	case inside == "" && !strings.ContainsAny(module, "@~#"):
		return "" // "config" is far more often a package than the file beside the importer
	}
	return fromAncestors(dir, strings.TrimLeft(module, "@~#/"), t.find)
}

// find returns the file that a path without an ending, or with that of the compiled file, stands for.
func (t *typeScript) find(name string) string {
	stem := name
	if ecosystem.LanguageOfFile(name) == ecosystem.TypeScript {
		stem = strings.TrimSuffix(name, path.Ext(name))
	}
	for _, stem := range []string{stem, path.Join(name, "index")} {
		for _, ending := range []string{".ts", ".tsx", ".mts", ".cts", ".js", ".jsx", ".mjs", ".cjs", ".d.ts"} {
			if t.files[stem+ending] != nil {
				return stem + ending
			}
		}
	}
	return ""
}
