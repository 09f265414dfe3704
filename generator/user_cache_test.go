package generator_test

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/annals-archive/annals/generator"
	"github.com/annals-archive/annals/generator/internal/testkit/sdktest"
	"github.com/annals-archive/annals/generator/internal/testkit/sitetest"
)

// upgradeRuns runs diff and check on one upgrade, with and without a cache.
type upgradeRuns struct {
	*project
	program, cache string
}

func newUpgradeRuns(t *testing.T) upgradeRuns {
	r := upgradeRuns{newProject(t).release(0, 1), t.TempDir(), t.TempDir()}
	sitetest.Write(t, filepath.Join(r.program, "Pulumi.yaml"), "name: infra\nruntime: nodejs\n")
	sitetest.Write(t, filepath.Join(r.program, "package.json"), `{"dependencies": {"@acme/pulumi-acme": "1.0.0"}}`)
	sitetest.Write(t, filepath.Join(r.program, "index.ts"), "import * as acme from '@acme/pulumi-acme';\nnew acme.box.Crate('crate');\n")
	return r
}

// print returns the JSON of the check, and the diff in some formats.
func (r upgradeRuns) print(cache string, formats ...generator.Format) string {
	r.t.Helper()
	var out strings.Builder
	checked, err := generator.Check(r.t.Context(), generator.CheckOptions{Dir: r.program, Registry: r.URL, Cache: cache})
	if err != nil || checked.Write(&out, generator.JSON, false) != nil {
		r.t.Fatal(err)
	}
	opts := generator.DiffOptions{Old: "npm:@acme/pulumi-acme@1.0.0", New: "npm:@acme/pulumi-acme@1.1.0", Registry: r.URL, Cache: cache}
	comparison, err := generator.Diff(r.t.Context(), opts)
	for _, format := range formats {
		if err == nil {
			err = comparison.Write(&out, format, false)
		}
	}
	if err != nil {
		r.t.Fatal(err)
	}
	return out.String()
}

// wantUnaffected returns what is printed, which must be the same without the cache.
func (r upgradeRuns) wantUnaffected(when string) string {
	r.t.Helper()
	formats := []generator.Format{generator.JSON, generator.Text, generator.Patch}
	got, want := r.print(r.cache, formats...), r.print("", formats...)
	if got != want {
		r.t.Errorf("%s, the cache gives\n%s\nwant\n%s", when, got, want)
	}
	return got
}

func TestASecondRunDownloadsNothing(t *testing.T) {
	t.Parallel()
	r := newUpgradeRuns(t)
	r.print(r.cache)
	before := r.Downloads()
	sitetest.Write(t, filepath.Join(r.program, "index.ts"), "import * as acme from '@acme/pulumi-acme';\nnew acme.box.Crate('crate', {typo: 1});\n")
	wantTexts(t, "the second run", r.print(r.cache, generator.JSON), `"typo"`)
	if r.Downloads() != before {
		t.Errorf("it made %d downloads", r.Downloads()-before)
	}
	r.wantUnaffected("after an edit")
}

func TestTheCacheChangesNoResult(t *testing.T) {
	t.Parallel()
	r := newUpgradeRuns(t)
	r.wantUnaffected("at first")
	r.Deprecate("1.1.0", "Published by mistake.")
	wantTexts(t, "a later status", r.wantUnaffected("after a deprecation"), "Published by mistake.")
	r.releaseWith(1, map[string]string{"hidden.js": "// \u202e\n"})
	wantTexts(t, "other bytes", r.wantUnaffected("after a release was replaced"), "hidden-characters")
	r.wantUnaffected("again")

	files := sitetest.Read(t, r.cache)
	for name, data := range files {
		sitetest.Write(t, filepath.Join(r.cache, name), data[:len(data)/2])
	}
	r.wantUnaffected("with files that were cut short")
	for name := range files {
		if err := os.Remove(filepath.Join(r.cache, name)); err != nil {
			t.Fatal(err)
		}
		r.wantUnaffected("without one file")
	}
	r.cache = filepath.Join(r.program, "index.ts", "cache")
	r.wantUnaffected("where it cannot be written")
}

func TestAFileThatChangesDuringARunIsNotTakenForItsFormerSelf(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	opts := generator.DiffOptions{Old: filepath.Join(dir, "old.tgz"), New: filepath.Join(dir, "new.tgz"), Cache: t.TempDir()}
	write := func(path string, n int) { sdktest.WriteTarball(t, path, sdktest.TypeScript(t, grownSpec(n), "1.0.0")) }
	write(opts.Old, 0)
	write(opts.New, 1)
	var comparison *generator.Comparison
	for range 2 { // the second has both from the cache, and reads the files only for its patch
		var err error
		comparison, err = generator.Diff(t.Context(), opts)
		succeed(t, err)
	}
	write(opts.New, 2)
	wantTexts(t, "the error", fmt.Sprint(comparison.Write(io.Discard, generator.Patch, false)), "new.tgz: it changed while it was being read")
}
