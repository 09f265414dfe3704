package generator_test

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/annals-archive/annals/generator"
)

func TestInitMakesASiteThatLoads(t *testing.T) {
	t.Chdir(t.TempDir())
	if _, err := generator.Init(generator.InitOptions{}); err != nil {
		t.Fatal(err)
	}
	if _, err := generator.Build(t.Context(), generator.Options{Offline: true}); err != nil {
		t.Fatal(err)
	}
	if home, _ := os.ReadFile("dist/index.html"); !strings.Contains(string(home), "To change this text") {
		t.Errorf("the home page lacks content/index.md:\n%s", home)
	}
}

func TestInitOverwritesNothing(t *testing.T) {
	opts := generator.InitOptions{Dir: filepath.Join(t.TempDir(), "new", "site")}
	files, err := generator.Init(opts)
	if err != nil {
		t.Fatal(err)
	}
	missing := files[0].Path
	for _, file := range files {
		if err := os.WriteFile(file.Path, []byte("mine"), 0o644); err != nil || !file.Created {
			t.Fatal(file, err)
		}
	}
	if err := os.Remove(missing); err != nil {
		t.Fatal(err)
	}
	again, err := generator.Init(opts)
	if err != nil || len(again) != len(files) {
		t.Fatal(again, err)
	}
	for _, file := range again {
		text, _ := os.ReadFile(file.Path)
		if file.Created != (file.Path == missing) || file.Created == (string(text) == "mine") {
			t.Errorf("%+v holds %q", file, text)
		}
		if filepath.Base(file.Path) == ".gitignore" && !strings.Contains(file.Advice, "!/.annals/records/") {
			t.Errorf("the advice on .gitignore is %q", file.Advice)
		}
	}
}

func TestInitRefusesBadInput(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "site")
	_, err := generator.Init(generator.InitOptions{Dir: dir, From: "https://me:password@example.org/annals.git"})
	if _, absent := os.Stat(dir); !errors.Is(err, generator.ErrUsage) || absent == nil {
		t.Errorf("a URL with a password: got %v, want a usage error and nothing written", err)
	}
	if err := os.WriteFile(dir, nil, 0o644); err != nil {
		t.Fatal(err)
	}
	if _, err := generator.Init(generator.InitOptions{Dir: dir}); err == nil || !strings.Contains(err.Error(), dir) {
		t.Errorf("a file for a folder: got %v, want an error that names it", err)
	}
}
