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

const (
	requiresAcme = `terraform {
  required_providers {
    acme = { source = "acme/acme", version = "%s" }
  }
}`
	lockedAcme = "provider \"registry.opentofu.org/acme/acme\" {\n  version = \"%s\"\n}"
)

var terraformVersions = []layoutPart{
	{"lock", true, map[string]string{"DIR/versions.tf": fmt.Sprintf(requiresAcme, ">= 1"), "DIR/.terraform.lock.hcl": fmt.Sprintf(lockedAcme, "VERSION")}},
	{"pin", true, map[string]string{"DIR/versions.tofu": fmt.Sprintf(requiresAcme, "VERSION"), "DIR/versions.tf": fmt.Sprintf(requiresAcme, "1.1.0")}},
	{"widened", true, map[string]string{"DIR/versions.tf": fmt.Sprintf(requiresAcme, ">= 1.0, < NEXT")}},
	{"outgrown lock", true, map[string]string{"DIR/versions.tf": fmt.Sprintf(requiresAcme, "~> VERSION"), "DIR/.terraform.lock.hcl": fmt.Sprintf(lockedAcme, "1.1.0")}},
	{"override", true, map[string]string{"DIR/versions.tf": fmt.Sprintf(requiresAcme, "1.1.0"), "DIR/ci_override.tf": fmt.Sprintf(requiresAcme, "VERSION")}},
	{"json", true, map[string]string{"DIR/versions.tf.json": `{"terraform": [{"required_providers": {"acme": {"source": "Acme/acme", "version": "VERSION"}}}]}`}},
	{"in a child", true, map[string]string{
		"DIR/versions.tf": fmt.Sprintf(requiresAcme, ">= 1") + "\nmodule \"pins\" {\n source = \"TOP/pins\"\n}", "pins/main.tf": fmt.Sprintf(requiresAcme, "VERSION"),
	}},
	{"broken lock", false, map[string]string{"DIR/versions.tf": fmt.Sprintf(requiresAcme, ">= 1"), "DIR/.terraform.lock.hcl": "<<<<<<< VERSION"}},
	{"in a remote module", false, map[string]string{
		"DIR/versions.tf": fmt.Sprintf(requiresAcme, ">= 1") + "\nmodule \"pins\" {\n source = \"acme/pins/acme\"\n version = \"VERSION\"\n}",
	}},
	{"terragrunt", false, map[string]string{"DIR/versions.tf": fmt.Sprintf(requiresAcme, ">= 1"), "DIR/live/.terraform.lock.hcl": fmt.Sprintf(lockedAcme, "VERSION")}},
}

const crateBlock = "resource \"acme_crate\" \"c\" {\n  CODE = 1\n}\n"

var terraformModules = []layoutPart{
	{"inline", true, map[string]string{"DIR/main.tf": crateBlock}},
	{"json", true, map[string]string{"DIR/main.tf.json": `{"resource": {"acme_crate": {"c": {"CODE": 1}}}}`}},
	{"child", true, map[string]string{"DIR/main.tf": "module \"m\" {\n source = \"TOP/shared\"\n}", "shared/main.tf": "IMPORT\n" + crateBlock}},
	{"read of a child", true, map[string]string{
		"DIR/main.tf":    "module \"m\" {\n source = \"TOP/shared\"\n}\noutput \"o\" {\n value = module.m.crate.CODE\n}",
		"shared/main.tf": "IMPORT\nresource \"acme_crate\" \"c\" {}\noutput \"crate\" {\n value = acme_crate.c\n}",
	}},
	{"installed", true, map[string]string{
		"DIR/main.tf": "module \"m\" {\n source = \"acme/crates/acme\"\n}", "DIR/.terraform/modules/m/main.tf": "IMPORT\n" + crateBlock,
		"DIR/.terraform/modules/modules.json": `{"Modules": [{"Key": "m", "Dir": ".terraform/modules/m"}]}`, ".gitignore": ".terraform/",
	}},
	{"not installed", false, map[string]string{"DIR/main.tf": "module \"m\" {\n source = \"acme/crates/acme\"\n}"}},
	{"absent", false, map[string]string{"DIR/main.tf": "module \"m\" {\n source = \"./submodule\"\n}"}},
	{"unparsable", false, map[string]string{"DIR/main.tf": "<% if x %>\n" + crateBlock}},
}

const yamlCrate = "resources:\n  c:\n    type: acme:Crate\n    properties: {CODE: 1}\n"

// A YAML program's versions stand among its own lines, so each of these is a whole layout.
var yamlPrograms = []layoutPart{
	{"option", true, map[string]string{"DIR/Pulumi.yaml": "runtime: yaml\n" + yamlCrate + "    options: {version: VERSION}"}},
	{"package", true, map[string]string{"DIR/Pulumi.yaml": "runtime: yaml\npackages: {acme: acme@VERSION}\n" + yamlCrate}},
	{"main", true, map[string]string{"DIR/Pulumi.yaml": "runtime: yaml\nmain: src\npackages: {acme: {source: acme, version: VERSION}}", "DIR/src/Main.yaml": yamlCrate}},
	{"settings", true, map[string]string{
		"DIR/Pulumi.yaml": "runtime: yaml\npackages: {acme: acme@VERSION}\nresources: {c: {type: 'acme:index:Crate'}}", "DIR/Pulumi.dev.yaml": "config: {acme:CODE: 1}",
	}},
	{"variable", false, map[string]string{"DIR/Pulumi.yaml": "runtime: yaml\nvariables: {v: VERSION}\n" + yamlCrate + "    options: {version: '${v}'}"}},
	{"stack's version", false, map[string]string{"DIR/Pulumi.yaml": "runtime: yaml\n" + yamlCrate, "DIR/Pulumi.dev.yaml": "config: {acme:version: VERSION}"}},
	{"from git", false, map[string]string{"DIR/Pulumi.yaml": "runtime: yaml\npackages: {acme: example.org/acme@vVERSION}\n" + yamlCrate}},
	{"compiled", false, map[string]string{"DIR/Pulumi.yaml": "runtime: {name: yaml, options: {compiler: cue export}}", "DIR/main.cue": `version: "VERSION"`}},
}

var layoutLanguages = []struct {
	runtime, imports, broken, mended string
	versions, modules                []layoutPart
}{
	{"nodejs", `import * as acme from "@acme/pulumi-acme";`, `new acme.Crate("c", {nails: 1});`, `new acme.Crate("c", {glue: 1});`, nodeVersions, nodeModules},
	{"python", "import pulumi_acme as acme", "acme.Crate('c', nails=1)", "acme.Crate('c', glue=1)", pythonVersions, pythonModules},
	{"", fmt.Sprintf(requiresAcme, ">= 1"), "nails", "glue", terraformVersions, terraformModules},
	{"yaml", "", "nails", "glue", yamlPrograms, []layoutPart{{known: true}}},
}

// archiveOfBoth returns the options for a store with 1.1.0 and 2.0.0 in each language. The second has glue in place of nails.
func archiveOfBoth(t *testing.T) generator.CheckOptions {
	t.Helper()
	dir := t.TempDir()
	opts := generator.Options{Config: filepath.Join(dir, "providers.yaml"), Store: filepath.Join(dir, "store")}
	sitetest.Write(t, opts.Config, "providers: [{name: acme, dir: npm}, {name: acme-python, dir: pypi}, {name: acme-terraform, dir: terraform}]")
	for _, folder := range []string{"npm", "pypi"} {
		if err := os.Mkdir(filepath.Join(dir, folder), 0o755); err != nil {
			t.Fatal(err)
		}
	}
	for version, input := range map[string]string{"1.1.0": "nails", "2.0.0": "glue"} {
		spec := "{resources: {acme:index:Crate: {inputProperties: {" + input + ": number}}}, provider: {inputProperties: {" + input + ": number}}}"
		sitetest.Write(t, filepath.Join(dir, "terraform", "acme-"+version+".json"), sdktest.Terraform(t, "resource_schemas: {acme_crate: {"+input+": number optional}}"))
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

var layoutSeeds = flag.Int("layouts", 200, "how many random layouts of a program to check")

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
			if language.runtime != "" {
				sitetest.Write(t, filepath.Join(top, dir, "Pulumi.yaml"), "runtime: "+language.runtime)
			}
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
