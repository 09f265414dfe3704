package extract_test

import (
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/annals-archive/annals/generator/internal/ingest/archive"
	"github.com/annals-archive/annals/generator/internal/model/api"
	"github.com/annals-archive/annals/generator/internal/model/ecosystem"
)

// TestKinds runs each change through every reader, both ways. A reader that cannot state it must report nothing.
func TestKinds(t *testing.T) {
	for _, f := range fixtures(t, "kinds") {
		parts := f.under("")
		for _, kind := range append(sdks, ecosystem.Schema) {
			t.Run(f.name()+"/"+string(kind), func(t *testing.T) {
				files := generate(t, kind, parts["new"])
				if from, to, ok := strings.Cut(strings.TrimSpace(parts["rename folder"]), " "); ok {
					files = renameFolder(files, from, to)
				}
				old, cur := read(kind, generate(t, kind, parts["old"])), read(kind, files)
				if old.Coverage() != api.Full || cur.Coverage() != api.Full {
					t.Errorf("gaps: %v, %v", old.Gaps, cur.Gaps)
				}
				states := slices.Contains(strings.Fields(parts["readers"]), string(kind))
				same(t, changes(old, cur), when(states, linesFor(kind, parts["forwards"])))
				same(t, changes(cur, old), when(states, linesFor(kind, parts["backwards"])))
			})
		}
	}
}

// linesFor returns the lines that a reader must give. One that opens with "[npm pypi] " is for those readers alone.
func linesFor(kind ecosystem.ID, lines string) (want string) {
	for line := range strings.Lines(strings.TrimLeft(lines, "\n")) {
		if readers, rest, _ := strings.Cut(line, "] "); !strings.HasPrefix(line, "[") {
			want += line
		} else if slices.Contains(strings.Fields(readers[1:]), string(kind)) {
			want += rest
		}
	}
	return want
}

func renameFolder(files map[string]string, from, to string) map[string]string {
	renamed := map[string]string{}
	for path, text := range files {
		if strings.HasSuffix(path, "index.d.ts") || strings.HasSuffix(path, "__init__.py") {
			text = strings.ReplaceAll(text, from, to)
		}
		renamed[strings.Replace(path, from+"/", to+"/", 1)] = text
	}
	return renamed
}

// readBare reads files that have no package metadata.
func readBare(files map[string]string) *api.Package {
	if _, ok := files[archive.SchemaPath]; ok {
		return read(ecosystem.Schema, files)
	}
	return read(ecosystem.Other, files)
}

// TestStyles checks that what two generators write for one API compares as the same.
func TestStyles(t *testing.T) {
	for _, f := range fixtures(t, "styles") {
		t.Run(f.name(), func(t *testing.T) {
			var packages []*api.Package
			for _, side := range []string{"old/", "new/"} {
				files := f.under("both/")
				maps.Copy(files, f.under(side))
				pkg := readBare(files)
				if pkg.Coverage() != api.Full {
					t.Fatalf("%s is not read in full:\n%s", side, describe(pkg))
				}
				for _, e := range pkg.Entities {
					if e.Kind == api.Export {
						continue
					}
					if e.Inputs == nil || e.Outputs == nil && e.Kind != api.Provider {
						t.Errorf("%s has an unknown side, which would hide any change:\n%s", side, describe(pkg))
					}
				}
				packages = append(packages, pkg)
			}
			same(t, changes(packages[0], packages[1]), "")
			same(t, changes(packages[1], packages[0]), "")
		})
	}
}

// TestPairs checks changes to forms that sdktest does not write.
func TestPairs(t *testing.T) {
	for _, f := range fixtures(t, "pairs") {
		t.Run(f.name(), func(t *testing.T) {
			old, cur := f.under("both/"), f.under("both/")
			maps.Copy(old, f.under("old/"))
			maps.Copy(cur, f.under("new/"))
			same(t, changes(readBare(old), readBare(cur)), f.under("want")[""])
		})
	}
}

// TestShapes checks everything that is read from forms that sdktest does not write.
func TestShapes(t *testing.T) {
	for _, f := range fixtures(t, "shapes") {
		t.Run(f.name(), func(t *testing.T) {
			got := describe(readBare(f.under("files/")))
			if !*update {
				same(t, got, f.under("want")[""])
				return
			}
			f.Files[len(f.Files)-1].Data = []byte(got)
			if err := os.WriteFile(f.path, txtar.Format(f.Archive), 0o644); err != nil {
				t.Fatal(err)
			}
		})
	}
}

// TestReadersAgree compares each SDK with the schema that it was made from.
func TestReadersAgree(t *testing.T) {
	schema := read(ecosystem.Schema, acme(t, ecosystem.Schema))
	for _, kind := range sdks {
		sdk := read(kind, acme(t, kind))
		same(t, changes(schema, sdk), "")
		if sdk.Name != "acme" || len(sdk.Objects) != 3 {
			t.Errorf("%s: package %q reaches %d types, want acme and 3", kind, sdk.Name, len(sdk.Objects))
		}
		for token, want := range schema.Entities {
			got := sdk.Entities[token]
			if got.Docs != want.Docs || got.Deprecation != want.Deprecation || got.Component != want.Component ||
				got.HandWritten || !slices.Equal(got.Aliases, want.Aliases) {
				t.Errorf("%s: got %+v, want %+v", kind, got, want)
			}
		}
	}
}
