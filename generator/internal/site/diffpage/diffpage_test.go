package diffpage_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/annals-archive/annals/generator/internal/derive/apidiff"
	"github.com/annals-archive/annals/generator/internal/ingest/archive"
	"github.com/annals-archive/annals/generator/internal/ingest/extract"
	"github.com/annals-archive/annals/generator/internal/ingest/filediff"
	"github.com/annals-archive/annals/generator/internal/model/ecosystem"
	"github.com/annals-archive/annals/generator/internal/model/record"
	"github.com/annals-archive/annals/generator/internal/site/diffpage"
	"github.com/annals-archive/annals/generator/internal/testkit/sdktest"
)

func everyFile(string) bool { return true }

// render returns the HTML of each page, by its number.
func render(layout *diffpage.Layout) map[int]string {
	pages := map[int]string{}
	for page := range layout.Pages() {
		pages[page.Number] = ""
		for _, section := range page.Sections {
			pages[page.Number] += string(section.HTML)
		}
	}
	return pages
}

func TestAHugeHunkIsFoldedOverPagesAndLosesNoLine(t *testing.T) {
	const lines = 30_000
	hunk := record.Hunk{OldStart: 1, NewStart: 1}
	for i := range lines {
		hunk.Lines = append(hunk.Lines, record.Line{Op: record.Insert, Text: fmt.Sprint(strings.Repeat("<", 20), i)})
	}
	layout := diffpage.New([]record.FileDiff{{Path: "big.txt", Hunks: []record.Hunk{hunk}}}, everyFile)
	last := layout.Line("big.txt", lines)
	pages := render(layout)
	rows := 0
	for number, html := range pages {
		rows += strings.Count(html, "<tr")
		if len(html) > 1_500_000 || !strings.HasPrefix(html, `<details class="fold">`) {
			t.Errorf("page %d has %d bytes and opens %.40s", number, len(html), html)
		}
	}
	if rows != lines || len(pages) < 3 {
		t.Errorf("%d rows on %d pages", rows, len(pages))
	}
	if last.Page != len(pages) || !strings.Contains(pages[last.Page], `id="big.txt:R30000"`) {
		t.Errorf("the last line is at %+v", last)
	}
}

func TestAPIFilesComeFirst(t *testing.T) {
	layout := diffpage.New([]record.FileDiff{
		{Path: "a.js.map", Omitted: record.SourceMap}, {Path: "box/crate.d.ts"}, {Path: "box/crate.js"}, {Path: "box/quiet.d.ts"}, {Path: "index.d.ts"},
	}, func(path string) bool { return path != "box/quiet.d.ts" })
	var order []string
	for _, file := range layout.Files {
		order = append(order, file.Path)
	}
	if want := []string{"box/crate.d.ts", "index.d.ts", "box/crate.js", "box/quiet.d.ts", "a.js.map"}; !slices.Equal(order, want) {
		t.Errorf("got %v, want %v", order, want)
	}
}

const (
	before = `
resources:
  acme:box/crate:Crate:
    inputProperties: {gone: string, label: {type: string, description: Says oak.}, lid: "#/types/acme:box/Lid:Lid", size: {type: integer, default: 1}}
  acme:tin/can:Can:
    inputProperties: {lid: "#/types/acme:tin/Lid:Lid"}
types:
  acme:box/Lid:Lid: {properties: {a: string}}
  acme:tin/Lid:Lid: {properties: {a: string}}
`
	after = `
resources:
  acme:box/crate:Crate:
    inputProperties: {label: {type: string, description: Says elm.}, lid: "#/types/acme:box/Lid:Lid", size: {type: integer, default: 2}}
  acme:tin/can:Can:
    inputProperties: {lid: "#/types/acme:tin/Lid:Lid"}
types:
  acme:box/Lid:Lid: {properties: {a: string, pinSize: string}}
  acme:tin/Lid:Lid: {properties: {a: string, pinSize: boolean}}
`
)

func TestEachChangeLeadsToItsLine(t *testing.T) {
	tags := regexp.MustCompile(`<[^>]*>`)
	for _, language := range []struct {
		kind  ecosystem.ID
		files func(testing.TB, string, string) map[string]string
		want  []string // by change
	}{
		{ecosystem.NPM, sdktest.TypeScript, []string{`gone\?`, `Says elm`, `pinSize\?.*string`, `"size".*2`, `pinSize\?.*boolean`}},
		{ecosystem.PyPI, sdktest.Python, []string{`gone`, `Says elm`, `pin_size.*str`, `size = 2`, `pin_size.*bool`}},
	} {
		old, cur := archive.NewTree(language.kind, language.files(t, before, "1.0.0")), archive.NewTree(language.kind, language.files(t, after, "1.0.0"))
		changes := apidiff.Compare(extract.NewReader().Read(old), extract.NewReader().Read(cur))
		if len(changes) != len(language.want) {
			t.Fatalf("%s: %+v", language.kind, changes)
		}
		layout := diffpage.New(filediff.Compare(old, cur), everyFile)
		var targets []*diffpage.Target
		for _, change := range changes {
			targets = append(targets, layout.Change(change))
		}
		pages := render(layout)
		for i, target := range targets {
			_, row, _ := strings.Cut(pages[target.Page], `id="`+target.Anchor+`"`)
			row, _, _ = strings.Cut(row, "</tr>")
			if text := tags.ReplaceAllString(row, ""); !regexp.MustCompile(language.want[i]).MatchString(text) {
				t.Errorf("%s: %s %s leads to %s: %q", language.kind, changes[i].Path, changes[i].Kind, target.Anchor, text)
			}
		}
	}
}

func TestAChangeInAVersionedModuleLeadsToThatModulesLine(t *testing.T) {
	var lines []record.Line
	for _, scope := range []string{"box.Lid", "box.v1.Lid", "box.v2.Lid"} {
		lines = append(lines, record.Line{Op: record.Insert, Text: "pin?: string;", Scope: scope})
	}
	layout := diffpage.New([]record.FileDiff{{Path: "types/input.d.ts", Hunks: []record.Hunk{{NewStart: 1, Lines: lines}}}}, everyFile)
	origin := record.Origin{File: "types/input.d.ts", Object: "Lid", Member: "pin"}
	target := layout.Change(record.Change{Token: "acme:box/v2:Crate", Path: "lid.pin", Kind: record.Added, Origin: origin})
	if render(layout); target.Anchor != "types/input.d.ts:R3" {
		t.Errorf("it leads to %s", target.Anchor)
	}
}
