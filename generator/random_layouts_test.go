package generator_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/annals-archive/annals/generator"
	"github.com/annals-archive/annals/generator/internal/testkit/gittest"
	"github.com/annals-archive/annals/generator/internal/testkit/sdktest"
	"github.com/annals-archive/annals/generator/internal/testkit/sitetest"
)

// A layout is one way to keep a program: where its version stands, and how its main file reaches the code that uses the provider.
// Paths are from the top of the repository, and DIR is the project's folder. In a text, VERSION and NEXT stand for the provider's
// version and the major one after it, and CODE for the program's use of it.
type layoutPart struct {
	name  string
	known bool // Annals should understand it, and so pass a mended program
	files map[string]string
}

const (
	npmRange    = `{"dependencies": {"@acme/pulumi-acme": ">=1"}}`
	pythonRange = "[project]\nname = 'shop'\ndependencies = ['pulumi-acme>=1']"
)

var nodeVersions = []layoutPart{
	{"pin", true, map[string]string{"DIR/package.json": `{"dependencies": {"@acme/pulumi-acme": "VERSION"}}`}},
	{"widened", true, map[string]string{"DIR/package.json": `{"devDependencies": {"@acme/pulumi-acme": ">=1.0.0 <NEXT"}}`}},
	{"above", true, map[string]string{"package.json": `{"dependencies": {"@acme/pulumi-acme": "^VERSION"}}`}},
	{"npm", true, map[string]string{
		"DIR/package.json": npmRange, "DIR/package-lock.json": `{"lockfileVersion": 3, "packages": {"node_modules/@acme/pulumi-acme": {"version": "VERSION"}}}`,
	}},
	{"pnpm override", true, map[string]string{
		"DIR/package.json": `{"dependencies": {"@acme/pulumi-acme": "1.1.0"}}`, "pnpm-workspace.yaml": "overrides: {'@acme/pulumi-acme@<3': VERSION}",
		"pnpm-lock.yaml": "lockfileVersion: '9.0'\noverrides: {'@acme/pulumi-acme@<3': VERSION}\nimporters:\n  DIR:\n    dependencies: {'@acme/pulumi-acme': {version: VERSION}}",
	}},
	{"yarn", true, map[string]string{"DIR/package.json": npmRange, "DIR/yarn.lock": "\"@acme/pulumi-acme@>=1\":\n  version \"VERSION\"\n"}},
	{"bun", true, map[string]string{"DIR/package.json": npmRange, "DIR/bun.lock": `{"packages": {"@acme/pulumi-acme": ["@acme/pulumi-acme@VERSION"],}}`}},
	{"newer lock", false, map[string]string{"DIR/package.json": npmRange, "DIR/pnpm-lock.yaml": "lockfileVersion: '13.0'\nprojects: {.: {'@acme/pulumi-acme': VERSION}}"}},
	{"unknown lock", false, map[string]string{"DIR/package.json": npmRange, "tools/frozen.bin": "\x00@acme/pulumi-acme\x00\xffVERSION"}},
	{"resolution", false, map[string]string{"DIR/package.json": `{"dependencies": {"@acme/pulumi-acme": "1.1.0"}, "resolutions": {"@acme/pulumi-acme": "VERSION"}}`}},
	{"catalogue", false, map[string]string{
		"DIR/package.json": `{"dependencies": {"@acme/pulumi-acme": "catalog:"}}`, "pnpm-workspace.yaml": "catalog: {'@acme/pulumi-acme': VERSION}",
	}},
	{"generator", false, map[string]string{"DIR/.projenrc.js": `project.addDeps("@acme/pulumi-acme@VERSION");`}},
	{"git", false, map[string]string{"DIR/package.json": `{"dependencies": {"@acme/pulumi-acme": "github:acme/sdk#vVERSION"}}`}},
	{"brought along", false, map[string]string{"DIR/package.json": `{"dependencies": {"platform": "VERSION"}}`}},
}

var nodeModules = []layoutPart{
	{"inline", true, map[string]string{"DIR/index.ts": "IMPORT CODE"}},
	{"outside", true, map[string]string{"DIR/index.ts": `import "TOP/common/crates.js";`, "common/crates.ts": "IMPORT CODE"}},
	{"alias", true, map[string]string{
		"DIR/index.ts": `import { acme } from "@cloud"; CODE`, "DIR/tsconfig.json": `{"extends": "TOP/config/base.json"}`,
		"config/base.json": `{"compilerOptions": {"paths": {"@cloud": ["../libs/cloud"]}}}`, "libs/cloud/index.ts": `export * as acme from "@acme/pulumi-acme";`,
	}},
	{"member", true, map[string]string{
		"DIR/index.ts": `import "@shop/crates";`, "packages/crates/package.json": `{"name": "@shop/crates", "main": "dist/all.js"}`,
		"packages/crates/src/all.ts": "IMPORT CODE",
	}},
	{"absent", false, map[string]string{"DIR/index.ts": `import "./submodule/crates";`}},
	{"computed", false, map[string]string{"DIR/index.ts": `const name = "@acme/pulumi-acme";` + "\nconst acme = require(name); CODE"}},
	{"global", false, map[string]string{"DIR/index.ts": `import "./setup"; CODE`, "DIR/setup.ts": "IMPORT globalThis.acme = acme;"}},
	{"unparsable", false, map[string]string{"DIR/index.ts": "IMPORT CODE <% end %>"}},
}

var pythonVersions = []layoutPart{
	{"pin", true, map[string]string{"DIR/requirements.txt": "pulumi_acme==VERSION"}},
	{"widened", true, map[string]string{"DIR/requirements.txt": "pulumi-acme>=1,<NEXT"}},
	{"folder", true, map[string]string{"DIR/requirements/base.txt": "pulumi-acme", "DIR/requirements/prod.txt": "-r base.txt\npulumi-acme==VERSION"}},
	{"constraint", true, map[string]string{"DIR/requirements.txt": "-c TOP/pins.in\npulumi-acme", "pins.in": "pulumi-acme==VERSION"}},
	{"uv", true, map[string]string{"pyproject.toml": pythonRange, "uv.lock": "version = 1\n[[package]]\nname = 'pulumi-acme'\nversion = 'VERSION'"}},
	{"standard", true, map[string]string{"DIR/pyproject.toml": pythonRange, "DIR/pylock.ci.toml": "[[packages]]\nname = 'pulumi-acme'\nversion = 'VERSION'"}},
	{"pipenv", true, map[string]string{"DIR/Pipfile.lock": `{"default": {"pulumi-acme": {"version": "==VERSION"}}}`}},
	{"setup", false, map[string]string{"DIR/setup.py": "setup(install_requires=['pulumi-acme==VERSION'])"}},
	{"image", false, map[string]string{"DIR/requirements.txt": "pulumi-acme==1.1.0", "Dockerfile": "RUN pip install Pulumi.Acme==VERSION"}},
	{"unknown lock", false, map[string]string{"DIR/pyproject.toml": pythonRange, "DIR/pixi.lock": "- name: pulumi_acme\n  build: 0\n  version: VERSION"}},
}

var pythonModules = []layoutPart{
	{"inline", true, map[string]string{"DIR/__main__.py": "IMPORT\nCODE"}},
	{"search path", true, map[string]string{"DIR/__main__.py": "import sys\nsys.path.append('TOP/tools/lib')\nimport crates", "tools/lib/crates.py": "IMPORT\nCODE"}},
	{"library", true, map[string]string{
		"DIR/__main__.py": "from yard import crates", "yard/pyproject.toml": pythonRange, "yard/src/yard/__init__.py": "", "yard/src/yard/crates.py": "IMPORT\nCODE",
	}},
	{"absent", false, map[string]string{"DIR/__main__.py": "from parts.generated import crates", "DIR/parts/__init__.py": ""}},
	{"computed", false, map[string]string{"DIR/__main__.py": "import importlib\nacme = importlib.import_module('pulumi_' + 'acme')\nCODE"}},
}

var layoutLanguages = []struct {
	runtime, imports, broken, mended string
	versions, modules                []layoutPart
}{
	{"nodejs", `import * as acme from "@acme/pulumi-acme";`, `new acme.Crate("c", {nails: 1});`, `new acme.Crate("c", {glue: 1});`, nodeVersions, nodeModules},
	{"python", "import pulumi_acme as acme", "acme.Crate('c', nails=1)", "acme.Crate('c', glue=1)", pythonVersions, pythonModules},
}

// archiveOfBoth returns the options for a store with 1.1.0 and 2.0.0 in each language. The second has glue in place of nails.
func archiveOfBoth(t *testing.T) generator.CheckOptions {
	t.Helper()
	dir := t.TempDir()
	opts := generator.Options{Config: filepath.Join(dir, "providers.yaml"), Store: filepath.Join(dir, "store")}
	sitetest.Write(t, opts.Config, "providers: [{name: acme, dir: npm}, {name: acme-python, dir: pypi}]")
	for _, folder := range []string{"npm", "pypi"} {
		if err := os.Mkdir(filepath.Join(dir, folder), 0o755); err != nil {
			t.Fatal(err)
		}
	}
	for version, input := range map[string]string{"1.1.0": "nails", "2.0.0": "glue"} {
		spec := "{resources: {acme:index:Crate: {inputProperties: {" + input + ": number}}}, provider: {inputProperties: {" + input + ": number}}}"
		sdktest.WriteTarball(t, filepath.Join(dir, "npm", "acme-"+version+".tgz"), sdktest.TypeScript(t, spec, version))
		sdktest.WriteWheel(t, filepath.Join(dir, "pypi", "pulumi_acme-"+version+"-py3-none-any.whl"), sdktest.Python(t, spec, version))
	}
	if _, err := generator.Sync(t.Context(), opts); err != nil {
		t.Fatal(err)
	}
	return generator.CheckOptions{Config: opts.Config, Store: opts.Store, Base: "HEAD"}
}

func commitAll(t *testing.T, dir string) {
	t.Helper()
	for _, args := range []string{"init --quiet", "add .", "-c user.name=test -c user.email=test@example.org commit --quiet --message Files"} {
		if output, err := exec.Command("git", append([]string{"-C", dir}, strings.Fields(args)...)...).CombinedOutput(); err != nil {
			t.Fatalf("git %s: %v\n%s", args, err, output)
		}
	}
}

// passes reports whether --fail-on breaking would exit 0, and returns the report as text.
func passes(t *testing.T, opts generator.CheckOptions) (bool, string) {
	t.Helper()
	checked, err := generator.Check(t.Context(), opts)
	if checked == nil {
		t.Fatal(err)
	}
	var text strings.Builder
	if err := checked.Write(&text, generator.Text, false); err != nil {
		t.Fatal(err)
	}
	return err == nil && checked.Report.Complete() && checked.Report.Count(generator.Breaks) == 0, text.String()
}

var layoutSeeds = flag.Int("layouts", 120, "how many random layouts of a program to check")

func TestNoLayoutHidesABreakAndNoKnownOneFailsAMendedProgram(t *testing.T) {
	gittest.Isolate(t)
	archive := archiveOfBoth(t)
	for seed := range uint64(*layoutSeeds) {
		random := rand.New(rand.NewPCG(seed, 0))
		language := layoutLanguages[random.IntN(len(layoutLanguages))]
		versions, modules := language.versions[random.IntN(len(language.versions))], language.modules[random.IntN(len(language.modules))]
		dir := []string{".", "infra", "stacks/shop"}[random.IntN(3)]
		top, opts := t.TempDir(), archive
		opts.Dir = filepath.Join(top, []string{".", dir}[random.IntN(2)])
		write := func(version, next, code string) {
			toTop, _ := filepath.Rel(dir, ".")
			fill := strings.NewReplacer("DIR", dir, "TOP", filepath.ToSlash(toTop), "VERSION", version, "NEXT", next, "IMPORT", language.imports, "CODE", code)
			sitetest.Write(t, filepath.Join(top, dir, "Pulumi.yaml"), "runtime: "+language.runtime)
			for _, part := range []layoutPart{versions, modules} {
				for name, text := range part.files {
					sitetest.Write(t, filepath.Join(top, fill.Replace(name)), fill.Replace(text))
				}
			}
		}
		name := fmt.Sprintf("seed %d: %s in %s, with %s and %s", seed, language.runtime, dir, versions.name, modules.name)
		write("1.1.0", "2", language.broken)
		commitAll(t, top)
		if passed, text := passes(t, opts); !passed {
			t.Errorf("%s: with no change, it fails:\n%s", name, text)
		}
		write("2.0.0", "3", language.broken)
		if passed, text := passes(t, opts); passed {
			t.Errorf("%s: the broken program passes:\n%s", name, text)
		}
		write("2.0.0", "3", language.mended)
		if passed, text := passes(t, opts); !passed && versions.known && modules.known {
			t.Errorf("%s: the mended program fails:\n%s", name, text)
		}
	}
}
