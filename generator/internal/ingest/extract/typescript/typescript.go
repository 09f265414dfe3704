// Package typescript reads the API of a provider's npm package.
//
// Each module has two halves. Its declarations (.d.ts) give types and docs; its script (.js) gives tokens, defaults,
// secrets and aliases. Both are tokenised, and neither is run. In an SDK that was generated and never built, as
// `pulumi package add` leaves one, the source (.ts) is both halves.
package typescript

import (
	"path"
	"strings"

	"github.com/annals-archive/annals/generator/internal/ingest/archive"
	"github.com/annals-archive/annals/generator/internal/ingest/extract/sdk"
	"github.com/annals-archive/annals/generator/internal/model/api"
	"github.com/annals-archive/annals/generator/internal/reuse"
)

var layout = sdk.Layout{Language: api.TypeScript, Ending: ".d.ts", Index: "index.d.ts", Traits: sdk.Integers, Internal: isInternal}

// allDeprecations is what TypeScript has had since mid-2020. For half a year before, only top-level inputs were marked.
const allDeprecations = sdk.Deprecations | sdk.OutputDeprecations

// Reader reads successive releases, and of each only what differs from the last. The zero Reader is ready for use.
type Reader struct {
	modules sdk.Cache
	nested  reuse.Table[string, *nestedTypes] // by the path of their file
}

// Read returns the API in tree.
func (r *Reader) Read(tree *archive.Tree) *api.Package {
	var sources []sdk.Source
	var bundled []string
	unbuilt := tree.File("index.ts") != nil && tree.File("utilities.ts") != nil && tree.File("index.d.ts") == nil
	for i := range tree.Files {
		file := &tree.Files[i]
		if strings.Contains(file.Path, "node_modules/") {
			if strings.HasSuffix(file.Path, ".js") || strings.HasSuffix(file.Path, ".d.ts") {
				bundled = append(bundled, file.Path)
			}
			continue
		}
		if unbuilt {
			if isSource(file.Path) {
				sources = append(sources, sdk.Source{Declarations: file, Code: file})
			}
		} else if stem, ok := strings.CutSuffix(file.Path, ".d.ts"); ok {
			sources = append(sources, sdk.Source{Declarations: file, Code: tree.File(stem + ".js")})
		} else if stem, ok := strings.CutSuffix(file.Path, ".js"); ok && tree.File(stem+".d.ts") == nil {
			sources = append(sources, sdk.Source{Code: file})
		}
	}
	nested := map[*archive.File]*nestedTypes{}
	for _, source := range sources {
		if file := source.Declarations; file != nil && holdsNestedTypes(file.Path) {
			nested[file] = r.nested.Get(file.Path, func() *nestedTypes { return &nestedTypes{} })
		}
	}
	r.nested.Done()
	parse := func(source sdk.Source) *sdk.Module { return parseModule(source, nested[source.Declarations]) }
	return sdk.Link(layout, r.modules.Modules(sources, parse), bundled)
}

func isSource(file string) bool {
	return strings.HasSuffix(file, ".ts") && !strings.HasSuffix(file, ".d.ts")
}

// parseModule takes over the nested types that are known, which may be nil.
func parseModule(source sdk.Source, known *nestedTypes) *sdk.Module {
	if source.Declarations == nil {
		return parseLoneScript(source.Code)
	}
	file := source.Declarations.Path
	code, codeErr := &script{}, error(nil)
	if source.Code != nil {
		code, codeErr = parseScript(source.Code.Data)
	}
	d, declErr := parseDeclarations(file, source.Declarations.Data, code.generated, known)
	m := d.module
	switch {
	case declErr != nil:
		m = sdk.NewModule(m.Name, file)
		m.Unread(file, declErr.Error(), code.tokens()...)
	case codeErr != nil:
		m.Unread(source.Code.Path, codeErr.Error())
	default:
		m.Traits |= code.traits
		if m.Generated = code.generated; source.Code == nil {
			m.Generated, _ = sdk.Header(source.Declarations.Data)
		}
		m.Blank = strings.TrimSpace(source.Declarations.Data) == ""
		d.join(code)
		if m.Gap == nil { // or else an entity's own names could pass for exports
			m.SetExports(d.exports)
		}
	}
	if m.Gap != nil && known != nil { // the types that it took over say what a sound script said of their defaults
		return parseModule(source, nil)
	}
	return m
}

// parseLoneScript reads a script that has no declarations. It matters only if it holds API.
func parseLoneScript(file *archive.File) *sdk.Module {
	m := sdk.NewModule(moduleName(file.Path), api.Stem(file.Path)+".d.ts")
	if generated, _ := sdk.Header(file.Data); generated || strings.Contains(file.Data, "pulumi") {
		code, err := parseScript(file.Data)
		m.Traits = code.traits
		settings := len(code.settings) > 0 && strings.HasSuffix(m.Name, "config/vars")
		if tokens := code.tokens(); len(tokens) > 0 || settings || err != nil {
			m.Unread(m.File, "its script is there, but it is missing", tokens...)
		}
	}
	return m
}

func moduleName(file string) string {
	stem := api.Stem(file)
	if path.Base(stem) == "index" {
		return path.Dir(stem)
	}
	return stem
}
