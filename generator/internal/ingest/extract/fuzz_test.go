package extract_test

import (
	"maps"
	"strings"
	"testing"

	"github.com/annals-archive/annals/generator/internal/ingest/archive"
	"github.com/annals-archive/annals/generator/internal/ingest/extract"
	"github.com/annals-archive/annals/generator/internal/model/api"
	"github.com/annals-archive/annals/generator/internal/model/ecosystem"
)

// seeds returns every set of source files that the tests have.
func seeds(f testing.TB, kind ecosystem.ID) []map[string]string {
	all := []map[string]string{acme(f, kind)}
	for _, fixture := range append(fixtures(f, "shapes"), fixtures(f, "styles")...) {
		all = append(all, fixture.under("files/"), fixture.under("old/"), fixture.under("new/"))
	}
	return all
}

// fuzz returns a function that reads a sound package with some files replaced, and checks the model's rules.
func fuzz(f *testing.F, kind ecosystem.ID) func(*testing.T, map[string]string) {
	sound, reader := acme(f, kind), extract.NewReader()
	return func(t *testing.T, replaced map[string]string) {
		files := maps.Clone(sound)
		maps.Copy(files, replaced)
		checkModel(t, reader.Read(archive.NewTree(kind, files)))
	}
}

func FuzzTypeScript(f *testing.F) {
	for _, files := range seeds(f, ecosystem.NPM) {
		for file, text := range files {
			if stem, ok := strings.CutSuffix(file, ".d.ts"); ok {
				f.Add(stem, text, files[stem+".js"])
			}
		}
	}
	check := fuzz(f, ecosystem.NPM)
	f.Fuzz(func(t *testing.T, stem, declarations, script string) {
		check(t, map[string]string{stem + ".d.ts": declarations, stem + ".js": script})
	})
}

func FuzzPython(f *testing.F) {
	for _, files := range seeds(f, ecosystem.PyPI) {
		for file, text := range files {
			if stem, ok := strings.CutSuffix(file, ".py"); ok {
				f.Add(stem, text)
			}
		}
	}
	check := fuzz(f, ecosystem.PyPI)
	f.Fuzz(func(t *testing.T, stem, code string) { check(t, map[string]string{stem + ".py": code}) })
}

// checkModel checks what package api promises: properties are sorted, and Objects holds just what is reached.
func checkModel(t *testing.T, pkg *api.Package) {
	t.Helper()
	var queue []*api.Object
	for _, e := range pkg.Entities {
		queue = append(queue, e.Inputs, e.Outputs)
	}
	reached := map[string]bool{}
	for ; len(queue) > 0; queue = queue[1:] {
		if queue[0] == nil {
			continue
		}
		for i, p := range queue[0].Properties {
			if i > 0 && queue[0].Properties[i-1].Name >= p.Name {
				t.Fatalf("%s: %q is out of order", queue[0].Name, p.Name)
			}
			for _, id := range p.Type.AppendRefs(nil) {
				if pkg.Objects[id] == nil {
					t.Fatalf("%s.%s refers to %q, which is not there", queue[0].Name, p.Name, id)
				}
				if !reached[id] {
					reached[id] = true
					queue = append(queue, pkg.Objects[id])
				}
			}
		}
	}
	if len(reached) != len(pkg.Objects) {
		t.Fatalf("%d of %d objects are reached", len(reached), len(pkg.Objects))
	}
}
