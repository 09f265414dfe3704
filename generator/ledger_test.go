package generator_test

import (
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/annals-archive/annals/generator/internal/testkit/gittest"
	"github.com/annals-archive/annals/generator/internal/testkit/sdktest"
	"github.com/annals-archive/annals/generator/internal/testkit/sitetest"
)

func TestWhatAChangeLeavesInTheLedger(t *testing.T) {
	gittest.Isolate(t)
	archive := archiveOfBoth(t)
	const (
		program = `import * as acme from "@acme/pulumi-acme"; new acme.Crate("c", {});`
		broken  = `import * as acme from "@acme/pulumi-acme"; new acme.Crate("c", {nails: 1});`
		gone    = "(gone)"
		module  = "module shop\nrequire github.com/pulumi/pulumi-tls/sdk/v5 v5.0.1\nrequire example.org/other v1.1.0\n"
		entry   = "runtime: nodejs\npackages: {acme: {source: terraform-provider, parameters: [acme/acme, 1.1.0]}}"
	)
	sdk := func(input string) map[string]string {
		files := map[string]string{"sdks/acme/utilities.js": ""}
		for name, text := range sdktest.TypeScript(t, "resources: {acme:index:Crate: {inputProperties: {"+input+": number}}}", "1.1.0") {
			files["sdks/acme/"+name] = text
		}
		return files
	}
	with := func(files, more map[string]string) map[string]string {
		maps.Copy(files, more)
		return files
	}
	for name, test := range map[string]struct {
		before, changed map[string]string
		passes          bool
		want            string
	}{
		"another Go module": {
			map[string]string{"Pulumi.yaml": "runtime: go", "go.mod": module, "vendor/modules.txt": module},
			map[string]string{"go.mod": strings.Replace(module, "v1.1.0", "v1.2.0", 1), "vendor/modules.txt": strings.Replace(module, "v1.1.0", "v1.2.0", 1)},
			true, "No provider's version has changed",
		},
		"a Go provider": {
			map[string]string{"go.mod": module}, map[string]string{"go.mod": strings.Replace(module, "v5 v5.0.1", "v6 v6.1.0", 1)},
			false, "run annals diff npm:@pulumi/tls@5.0.1 npm:@pulumi/tls@6.1.0",
		},
		"a .NET provider in an unknown file": {
			map[string]string{"Pulumi.yaml": "runtime: dotnet", "paket.lock": "Pulumi.Tls (4.0.0)"}, map[string]string{"paket.lock": "Pulumi.Tls (5.0.0)"},
			false, "paket.lock: it changed and names a provider",
		},
		"a YAML program's version": {
			map[string]string{"Pulumi.yaml": "runtime: yaml\nresources:\n  a:\n    type: acme:Crate\n    options: {version: '${old}'}"},
			map[string]string{"Pulumi.yaml": "runtime: yaml\nresources:\n  a:\n    type: acme:Crate\n    options: {version: '${new}'}"}, false,
			"is not one of a registry's releases",
		},
		"a YAML program's other lines": {
			map[string]string{"Pulumi.yaml": "runtime: yaml"}, map[string]string{"Pulumi.yaml": "runtime: yaml\nresources: {}"}, true, "No provider's",
		},
		"docs and imports, where no version is known": {
			map[string]string{"index.ts": program}, map[string]string{"index.ts": program + "\n", "README.md": "@acme/pulumi-acme@2.0.0"}, true, "No provider's",
		},
		"a stack's settings": {
			map[string]string{"Pulumi.yaml": "runtime: nodejs", "index.ts": program, "package.json": pinning("1.1.0"),
				"Pulumi.prod.yaml": "config:\n  shop:nails: 1\n  acme:nails: '2'\n", "Pulumi.dev.yaml": "config:\n  acme:glue: '2'\n  acme:nails: 2 # annals:ignore\n"},
			map[string]string{"package.json": pinning("2.0.0")}, false, "Provider.nails was removed\n         Pulumi.prod.yaml:3\n\n1 break,",
		},
		"the settings of a project with the provider's name": {
			map[string]string{"Pulumi.yaml": "name: acme\nruntime: nodejs", "index.ts": program, "package.json": pinning("1.1.0"),
				"Pulumi.prod.yaml": "config:\n  acme:ownKey: 1\n  acme:nails: 2\n"},
			map[string]string{"package.json": pinning("2.0.0")}, false, "Provider.nails was removed\n         Pulumi.prod.yaml:3\n\n1 break,",
		},
		"settings that code gives a stack": {
			map[string]string{"package.json": pinning("1.1.0"), "index.ts": program, "policy.ts": `export const tag = "acme:nails";`,
				"deploy.ts": "// 'acme:nails' was here\nstack.setAllConfig({'acme:Role': {value: 'a'},\n'acme:nails': {value: '2'}});"},
			map[string]string{"package.json": pinning("2.0.0")}, false, "Provider.nails was removed\n         deploy.ts:3\n\n1 break,",
		},
		"a variable in an install line": {
			map[string]string{"index.ts": program, "Dockerfile": "ARG V\nRUN npm install @acme/pulumi-acme@${V}", "versions.env": "V=1.1.0"},
			map[string]string{"versions.env": "V=2.0.0"}, false, "versions.env: it changed and names V",
		},
		"another variable than that of an install line": {
			map[string]string{"index.ts": program, "Dockerfile": "ARG V\nRUN npm install @acme/pulumi-acme@${V}", "other.env": "VOLUME=1"},
			map[string]string{"other.env": "VOLUME=2"}, true, "No provider's",
		},
		"a project that gives up its own version": {
			map[string]string{"package.json": pinning("2.0.0"), "a/package.json": pinning("1.1.0"), "a/index.ts": broken},
			map[string]string{"a/package.json": "{}"}, false, "1.1.0 → 2.0.0 in package.json",
		},
		"code that moves to a project with a later version": {
			map[string]string{"a/package.json": pinning("2.0.0"), "b/package.json": pinning("1.1.0"), "b/index.ts": broken},
			map[string]string{"b/package.json": gone, "b/index.ts": gone, "a/index.ts": broken}, false, "a/index.ts:1",
		},
		"a version in a script's own header": {
			map[string]string{"requirements.txt": "pulumi-acme==2.0.0", "run.py": "# dependencies = ['pulumi-acme==1.1.0']\nimport pulumi_acme"},
			map[string]string{"run.py": "# dependencies = ['pulumi-acme==2.0.0']\nimport pulumi_acme"}, false, "run.py: it changed and names pulumi-acme",
		},
		"the manifest of an unknown tool": {
			map[string]string{"deno.json": `{"tls": "npm:@pulumi/tls@4.0.0"}`}, map[string]string{"deno.json": `{"tls": "npm:@pulumi/tls@5.0.0"}`},
			false, "deno.json: it changed and names @pulumi/tls",
		},
		"an SST provider": {
			map[string]string{"sst.config.ts": `f({tls: "4.0.0"})`}, map[string]string{"sst.config.ts": `f({tls: "5.0.0"})`}, false, "SST's providers",
		},
		"a version in a variable": {
			map[string]string{"requirements.txt": "pulumi-acme==${ACME}", ".env": "ACME=1"}, map[string]string{".env": "ACME=2"}, false, "names ACME",
		},
		"a constraint that is not read, on a range": {
			map[string]string{"pyproject.toml": "[project]\ndependencies = ['pulumi-acme']\n[tool.other]\nonly = ['pulumi-acme<2']"},
			map[string]string{"pyproject.toml": "[project]\ndependencies = ['pulumi-acme']\n[tool.other]\nonly = ['pulumi-acme<3']"}, false, "pyproject.toml: it changed",
		},
		"a file that only names a provider with a range": {
			map[string]string{"package.json": pinning("^1.0.0"), "build.js": `f({external: ["@acme/pulumi-acme"], target: "node18"})`},
			map[string]string{"build.js": `f({external: ["@acme/pulumi-acme"], target: "node20"})`}, true, "No provider's",
		},
		"a script with no ending": {
			map[string]string{"package.json": pinning("1.1.0"), "deploy": "#!/usr/bin/env node\n" + broken},
			map[string]string{"package.json": pinning("2.0.0")}, false, "deploy:2",
		},
		"a package that is handed to unknown code": {
			map[string]string{"package.json": pinning("1.1.0"), "index.js": `require("./" + process.argv[2])(require("@acme/pulumi-acme"))`},
			map[string]string{"package.json": pinning("2.0.0")}, false, "hands it to code that cannot be followed",
		},
		"a call by a computed name": {
			map[string]string{"package.json": pinning("1.1.0"), "index.ts": strings.Replace(broken, ".Crate", "[process.argv[2]]", 1)},
			map[string]string{"package.json": pinning("2.0.0")}, false, "by a computed name",
		},
		"settings in a stack's own environment": {
			map[string]string{"Pulumi.yaml": "runtime: nodejs", "index.ts": program, "package.json": pinning("1.1.0"),
				"Pulumi.prod.yaml": "environment:\n  values:\n    pulumiConfig:\n      acme:nails: 2\n"},
			map[string]string{"package.json": pinning("2.0.0")}, false, "Pulumi.prod.yaml:4",
		},
		"a provider that is new": {
			map[string]string{"package.json": "{}"}, map[string]string{"package.json": pinning("2.0.0"), "index.ts": program}, true, "no earlier version",
		},
		"an application's missing import": {
			map[string]string{"package.json": pinning("1.1.0"), "index.ts": program, "web/app.ts": `import "./generated";`, "web/odd.ts": "<% x %>"},
			map[string]string{"package.json": pinning("2.0.0")}, true, "No line was found",
		},
		"a package whose SDK is not committed": {
			map[string]string{"Pulumi.yaml": entry, "index.ts": program}, map[string]string{"Pulumi.yaml": strings.Replace(entry, "1.1.0", "2.0.0", 1)},
			false, "Pulumi.yaml: @pulumi/acme is under packages",
		},
		"a package whose SDK was not generated again": {
			with(sdk("nails"), map[string]string{"Pulumi.yaml": entry, "index.ts": program}), map[string]string{"Pulumi.yaml": strings.Replace(entry, "1.1.0", "2.0.0", 1)},
			false, "its entry under packages changed, and this SDK did not",
		},
		"a committed SDK": {
			with(sdk("nails"), map[string]string{"Pulumi.yaml": entry, "index.ts": broken}), sdk("glue"),
			false, "in sdks/acme\n",
		},
	} {
		opts := archive
		opts.Dir = t.TempDir()
		for file, text := range test.before {
			sitetest.Write(t, filepath.Join(opts.Dir, file), text)
		}
		commitAll(t, opts.Dir)
		for file, text := range test.changed {
			if text != gone {
				sitetest.Write(t, filepath.Join(opts.Dir, file), text)
			} else if err := os.Remove(filepath.Join(opts.Dir, file)); err != nil {
				t.Fatal(err)
			}
		}
		if passed, text := passes(t, opts); passed != test.passes || !strings.Contains(text, test.want) {
			t.Errorf("%s: passed is %t, and it should have %q:\n%s", name, passed, test.want, text)
		}
	}
}

func TestWithNoBaseARangeIsItsHighestReleaseUnlessThatIsTheLatest(t *testing.T) {
	opts := archiveOfBoth(t)
	opts.Dir, opts.Base = t.TempDir(), ""
	for wanted, want := range map[string]string{
		"^1.0.0": "1.1.0 is the highest release in the range ^1.0.0", ">=1": "1.1.0 is the lowest release in the range >=1",
		"^2.0.0": "2.0.0 is up to date", "*": "has no lower bound",
	} {
		sitetest.Write(t, filepath.Join(opts.Dir, "package.json"), pinning(wanted))
		if _, text := passes(t, opts); !strings.Contains(text, want) {
			t.Errorf("%s: want %q in:\n%s", wanted, want, text)
		}
	}
}
