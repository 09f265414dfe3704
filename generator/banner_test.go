package generator_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/annals-archive/annals/generator/internal/testkit/sdktest"
	"github.com/annals-archive/annals/generator/internal/testkit/sitetest"
)

func TestEachWarningReachesTheBanner(t *testing.T) {
	t.Parallel()
	manifest := func(old, replacement string) func(*project) {
		return func(p *project) {
			text := sdktest.TypeScript(p.t, grownSpec(1), "1.1.0")["package.json"]
			p.releaseWith(1, map[string]string{"package.json": strings.Replace(text, old, replacement, 1)})
		}
	}
	file := func(name, text string) func(*project) {
		return func(p *project) { p.releaseWith(1, map[string]string{name: text}) }
	}
	for rule, cause := range map[string]func(*project){
		"": func(p *project) { p.release(1) },
		"breaking-in-minor": func(p *project) {
			p.release(1).Publish(p.t, "1.0.0", 1, sdktest.TypeScript(p.t, grownSpec(2), "1.0.0"))
		},
		"out-of-order": func(p *project) {
			p.release(1).Publish(p.t, "1.0.0", 9, sdktest.TypeScript(p.t, grownSpec(0), "1.0.0"))
		},
		"yanked":                func(p *project) { p.release(1).Deprecate("1.1.0", "Published by mistake.") },
		"withdrawn":             func(p *project) { p.release(1).build(); p.Withdraw("1.1.0") },
		"digest-changed":        func(p *project) { p.release(1).build(); file("README.md", "Again.\n")(p) },
		"install-script":        manifest(`"license"`, `"scripts": {"postinstall": "node setup.js"}, "license"`),
		"new-dependency":        manifest(`"@pulumi/pulumi"`, `"pad": "1", "@pulumi/pulumi"`),
		"plugin-source-changed": manifest(`"resource": true`, `"resource": true, "server": "https://elsewhere.example"`),
		"license-changed":       manifest("Apache-2.0", "BUSL-1.1"),
		"new-executable":        file("bin/helper", "\x7fELF\x02\x01\x01"+strings.Repeat("\x00", 100)),
		"hidden-characters":     file("check.js", "if (admin /* \u202e */) {}\n"),
		"unread-file":           file("bin/tray0.d.ts", "export declare class Tray0 extends pulumi.CustomResource {\n"),
		"record-mismatch": func(p *project) {
			sitetest.Write(p.t, p.opts.Config, "providers: [{name: acme, dir: .}]")
			files := sdktest.Python(p.t, grownSpec(0), "1.1.0")
			files["pulumi_acme/box/crate.py"] += "# added after the wheel was built\n"
			sdktest.WriteWheel(p.t, filepath.Join(filepath.Dir(p.opts.Config), "pulumi_acme-1.1.0-py3-none-any.whl"), files)
		},
	} {
		t.Run(rule, func(t *testing.T) {
			t.Parallel()
			p := newProject(t).release(0)
			cause(p)
			p.build()
			p.wantRules("1.1.0", strings.Fields(rule)...)
			sitetest.CheckLinks(t, p.opts.Output)
		})
	}
}

func TestANewRequirementIsNoQuietRelease(t *testing.T) {
	t.Parallel()
	p := newProject(t).release(0)
	files := sdktest.TypeScript(t, grownSpec(0), "1.0.1")
	files["package.json"] = strings.Replace(files["package.json"], `"license"`, `"engines": {"node": ">=20"}, "license"`, 1)
	p.Publish(t, "1.0.1", 9, files)
	site := p.build()
	wantTexts(t, "the release", site["acme/1.0.1/index.html"], "What it requires of Node.js has changed.", "Node.js <code>&gt;=20</code> is now required")
	wantTexts(t, "its report", site["acme/1.0.1/changes.json"], `"requirements":[{"name":"node"`)
	wantTexts(t, "the provider's page", site["acme/index.html"], ">new requirements<")
}

func TestOwnHeadingsKeepIDsUnique(t *testing.T) {
	t.Parallel()
	p := newProject(t).release(0, 1)
	p.Deprecate("1.1.0", "Published by mistake.")
	site := p.build()
	for source, page := range map[string]string{"index.md": "index.html", "acme/index.md": "acme/index.html", "acme/1.1.0.md": "acme/1.1.0/index.html"} {
		headings := ""
		for _, rest := range strings.Split(site[page], ` id="`)[1:] {
			id, _, _ := strings.Cut(rest, `"`)
			headings += "## " + id + "\n"
		}
		sitetest.Write(t, filepath.Join(filepath.Dir(p.opts.Config), source), headings)
	}
	p.build()
	sitetest.CheckLinks(t, p.opts.Output)
}
