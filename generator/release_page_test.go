package generator_test

import (
	"fmt"
	"path"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/annals-archive/annals/generator/internal/site/bulk"
	"github.com/annals-archive/annals/generator/internal/testkit/sdktest"
	"github.com/annals-archive/annals/generator/internal/testkit/sitetest"
)

// buildSpecs publishes 1.0.0, 1.1.0 and so on from descriptions, builds the site and checks its links.
func (p *project) buildSpecs(specs ...string) map[string]string {
	p.t.Helper()
	for i, spec := range specs {
		version := fmt.Sprintf("1.%d.0", i)
		p.Publish(p.t, version, i+1, sdktest.TypeScript(p.t, spec, version))
	}
	site := p.build()
	sitetest.CheckLinks(p.t, p.opts.Output)
	return site
}

// buildWheels is buildSpecs for a Python package.
func (p *project) buildWheels(specs ...string) map[string]string {
	p.t.Helper()
	sitetest.Write(p.t, p.opts.Config, "providers: [{name: acme, dir: .}]")
	for i, spec := range specs {
		version := fmt.Sprintf("1.%d.0", i)
		wheel := filepath.Join(filepath.Dir(p.opts.Config), "pulumi_acme-"+version+"-py3-none-any.whl")
		sdktest.WriteWheel(p.t, wheel, sdktest.Python(p.t, spec, version))
	}
	return p.buildSpecs()
}

func crateWith(body string) string { return "resources:\n  acme:box/crate:Crate: {" + body + "}\n" }

// wantInOrder requires each text to come after the one before it.
func wantInOrder(t *testing.T, what, got string, texts ...string) {
	t.Helper()
	for _, text := range texts {
		_, rest, found := strings.Cut(got, text)
		if !found {
			t.Errorf("%s lacks %q at its place, in:\n%.3000s", what, text, got)
			return
		}
		got = rest
	}
}

func wantNoTexts(t *testing.T, what, got string, texts ...string) {
	t.Helper()
	for _, text := range texts {
		if strings.Contains(got, text) {
			t.Errorf("%s has %q", what, text)
		}
	}
}

func TestPagesPutDefaultsRightAfterBreaks(t *testing.T) {
	t.Parallel()
	site := newProject(t).buildSpecs(
		crateWith("inputProperties: {age: string, size: string, wood: {type: string, default: elm}}, properties: {label: string}"),
		crateWith("inputProperties: {age: {type: string, deprecationMessage: Old.}, wood: {type: string, default: oak}}"),
	)
	wantInOrder(t, "the release", site["acme/1.1.0/index.html"],
		"2 breaking changes and 1 silent change.", `id="breaking"`, `id="defaults"`, `id="notice"`, ">box.Crate.wood</a> default changed",
		"<h3>box.Crate</h3>", ">size<", ">label<", ">wood<", ">age<")
	wantInOrder(t, "the timeline", site[cratePage], `id="v1.1.0"`, "removed", "default changed", "deprecated", `id="v1.0.0"`)
}

func TestAReleaseKeepsTheAnchorsOfSectionsThatItLacks(t *testing.T) {
	t.Parallel()
	site := newProject(t).buildSpecs(
		crateWith("inputProperties: {wood: {type: string, default: elm}}"),
		crateWith("inputProperties: {wood: {type: string, default: oak}}"),
	)
	wantInOrder(t, "the release", site["acme/1.1.0/index.html"], `id="warnings"`, `id="breaking"`, `id="notice"`, `id="defaults"`)
}

func TestOneChangeOnManyResourcesKeepsEveryAnchor(t *testing.T) {
	t.Parallel()
	trays := func(properties string) string {
		spec := "resources:\n"
		for i := range 9 {
			spec += fmt.Sprintf("  acme:bin/tray%d:Tray%[1]d: {inputProperties: {%s}, properties: {%[2]s}}\n", i, properties)
		}
		return spec
	}
	page := newProject(t).buildSpecs(trays("depth: string"), trays("depth: string, region: string"))["acme/1.1.0/index.html"]
	if rows := strings.Count(page, `class="change `); rows != 1 {
		t.Errorf("the addition has %d rows", rows)
	}
	wantTexts(t, "the release", page, "On 9 resources", `href="#many/input.region@added"`, `id="many/input.region@added"`)
	for i := range 9 {
		id := fmt.Sprintf(`id="acme:bin/tray%d:Tray%[1]d`, i)
		wantTexts(t, "the release", page, id+`"`, id+`/input.region"`, id+`/output.region"`,
			fmt.Sprintf(`href="../resources/bin/tray%d/index.html#input.region"`, i))
	}
}

func TestOnlyARareWarningRaisesABadge(t *testing.T) {
	t.Parallel()
	p := newProject(t)
	site := p.buildSpecs(crateWith("inputProperties: {age: string, size: string}"), crateWith("inputProperties: {age: string}"))
	wantTexts(t, "the release", site["acme/1.1.0/index.html"], "This is a minor release", `id="warnings"`)
	wantTexts(t, "releases.json", site["acme/releases.json"], "breaking-in-minor")
	badged := []string{"index.html", "acme/index.html", "feed.xml"}
	for _, name := range append(badged, "acme/1.1.0/index.html") {
		wantNoTexts(t, name, site[name], "breaking-in-minor", "Potentially problematic")
	}

	p.Publish(t, "1.1.1", 3, sdktest.TypeScript(t, crateWith(""), "1.1.1"))
	site = p.build()
	wantTexts(t, "the patch", site["acme/1.1.1/index.html"], "Potentially problematic release: <span>breaking changes in a patch release</span></summary>")
	for _, name := range badged {
		wantTexts(t, name, site[name], "breaking changes in a patch release")
	}
}

func TestPagesSpellNamesAsThePackageDoes(t *testing.T) {
	t.Parallel()
	site := newProject(t).buildWheels(
		"functions: {'acme:box/getOldLid:getOldLid': {deprecationMessage: Use getNewLid instead., outputs: {properties: {size: string}}}}\n"+crateWith(""),
		"functions: {'acme:box/getNewLid:getNewLid': {outputs: {properties: {size: string}}}}\n"+crateWith(""),
	)
	const replacement = `getnewlid/index.html"><code>box.get_new_lid</code></a>`
	wantTexts(t, "the release", site["acme/1.1.0/index.html"], "<h3>box.get_old_lid", replacement)
	wantTexts(t, "the timeline", site["acme/functions/box/getoldlid/index.html"], "<h1>box.get_old_lid", replacement)
	wantTexts(t, "the overview", site["acme/index.html"], ">get_new_lid()</a>")
}

func TestATimelineDatesEachTrait(t *testing.T) {
	t.Parallel()
	page := newProject(t).buildSpecs(
		crateWith("inputProperties: {age: string, wood: string, size: {type: string, deprecationMessage: Use wood instead.}}, properties: {size: string}, requiredInputs: [wood]"),
		crateWith("inputProperties: {age: string, wood: string}, properties: {size: string}, requiredInputs: [wood, age]"),
	)[cratePage]
	wantInOrder(t, "the timeline", page, `id="input.age"`, "<i>input</i> <i>since 1.0.0 or earlier</i>", ">required since 1.1.0</a>",
		`id="output.size"`, ">input removed in 1.1.0</a>", "Use <a", `id="input.wood"`, "<i>input, required</i> <i>since 1.0.0 or earlier</i>")
}

func TestAFileIsRenamedOnlyWithItsEntity(t *testing.T) {
	t.Parallel()
	const inputs = "inputProperties: {age: string, size: string, wood: string, lid: string, nails: string}"
	p := newProject(t)
	site := p.buildSpecs("resources: {'acme:box/crate:Crate': {"+inputs+"}, 'acme:box/tub:Tub': {"+inputs+"}}",
		"resources: {'acme:bin/tray:Tray': {"+inputs+"}, 'acme:box/vat:Vat': {"+inputs+", aliases: [{type: 'acme:box/tub:Tub'}]}}")
	for _, f := range p.report("1.1.0").Files {
		if (f.From != "") != strings.HasPrefix(f.Path, "box/vat.") || f.From != "" && !strings.HasPrefix(f.From, "box/tub.") {
			t.Errorf("%s is renamed from %q", f.Path, f.From)
		}
	}
	wantTexts(t, "the files", site["acme/1.1.0/files/index.html"], `id="box/crate.d.ts"`, `id="box/tub.d.ts">renamed from`)
	wantTexts(t, "the feed", site["feed.xml"], "It breaks box.Crate", `<category term="bin.Tray" label="acme:bin/tray:Tray">`)
}

func TestAReleaseWithTooManyBreaksLeadsToPagesByModule(t *testing.T) {
	t.Parallel()
	spec := func(properties int) (text string) {
		for r := range 60 {
			text += fmt.Sprintf("  acme:m%d/box%d:Box%[2]d:\n    inputProperties:\n      kept: string\n", r%2, r)
			for p := range properties {
				text += fmt.Sprintf("      gone%dOf%d%s: string\n", p, r, strings.Repeat("x", 200))
			}
		}
		return "resources:\n" + text
	}
	p := newProject(t)
	site := p.buildSpecs(spec(50), spec(0))
	sitetest.CheckLinks(t, p.opts.Output)
	plain := ""
	for name, page := range site {
		if len(page) > bulk.Budget && strings.HasSuffix(name, ".html") {
			t.Errorf("%s has %d bytes", name, len(page))
		}
		if path.Dir(name) == "acme/1.1.0" && strings.HasSuffix(name, ".html") {
			plain += page
		}
	}
	wantTexts(t, "the release", site["acme/1.1.0/index.html"], "3,000 breaking changes.", `href="module-1-m1.html"`)
	if ids := regexp.MustCompile(`id="acme:[^"]*/input.gone`).FindAllStringIndex(plain, -1); len(ids) < 3000 {
		t.Errorf("%d breaks can be read without JavaScript", len(ids))
	}
}
