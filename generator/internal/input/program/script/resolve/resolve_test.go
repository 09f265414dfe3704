package resolve_test

import (
	"errors"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/annals-archive/annals/generator/internal/input/program/script/resolve"
	"github.com/annals-archive/annals/generator/internal/input/project"
	"github.com/annals-archive/annals/generator/internal/input/repo"
)

var importLine = regexp.MustCompile(`(?m)^import "?([^";\s]+).*?(?://|#) ?(\S*(?: \S+)?)$`)

func TestImports(t *testing.T) {
	fixture, err := txtar.ParseFile("testdata/imports.txtar")
	if err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	if err := errors.Join(txtar.Write(fixture, dir), os.Mkdir(filepath.Join(dir, ".git"), 0o755)); err != nil {
		t.Fatal(err)
	}
	checkout, err := repo.Open(t.Context(), dir)
	if err != nil {
		t.Fatal(err)
	}
	layout, asked := project.Survey(checkout.Now), 0
	resolvers := map[string]resolve.Resolver{".ts": resolve.NewNode(layout), ".py": resolve.NewPython(layout)}
	for _, file := range fixture.Files {
		for _, line := range importLine.FindAllStringSubmatch(string(file.Data), -1) {
			target := resolvers[path.Ext(file.Name)].Import(file.Name, line[1])
			got := target.File
			if target.Missing != "" {
				got = "missing"
			} else if got == "" && target.Package != "" {
				got = "package " + target.Package
			}
			if asked++; got != line[2] {
				t.Errorf("%s: got %q for %s", file.Name, got, line[0])
			}
		}
	}
	if asked == 0 {
		t.Error("the fixture has no imports")
	}
}
