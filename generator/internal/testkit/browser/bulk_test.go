package browser

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/emulation"

	"github.com/annals-archive/annals/generator/internal/site/bulk"
	"github.com/annals-archive/annals/generator/internal/testkit/sitetest"
)

// packed is a site with pack set:
//
//	acme   as on the invented site
//	bare   the same, with no line diffs
//	light  several changes to one property, and one change to many resources
//	heavy  those, and in 2.0.0 a release's page and a timeline over budget, and a file that takes several pages;
//	       in 2.1.0, a list of files over budget
var packed = shared(func(t testing.TB, dir string) {
	write(t, filepath.Join(dir, "content", "providers.yaml"), `
title: The changelog of Acme's infrastructure providers
pack: true
providers:
  - {name: acme, dir: ../acme}
  - {name: bare, dir: ../acme, file_diffs: none}
  - {name: light, dir: ../light}
  - {name: heavy, dir: ../heavy}
`)
	for i, version := range acme.versions {
		publish(t, dir, "acme", version, acme.spec(i))
	}
	publish(t, dir, "light", "1.0.0", tins(0, 0))
	publish(t, dir, "light", "2.0.0", tins(1, 0))
	publish(t, dir, "heavy", "1.0.0", tins(0, 0))
	addLongFile := func(files map[string]string) {
		var text strings.Builder
		for line := range longFileLines {
			fmt.Fprintf(&text, "line %d %s\n", line+1, strings.Repeat("&", 250))
		}
		files["long.txt"] = text.String()
	}
	publish(t, dir, "heavy", "2.0.0", tins(1, 300), addLongFile)
	publish(t, dir, "heavy", "2.1.0", tins(1, 300), addLongFile, func(files map[string]string) {
		for i := range 1000 {
			files[fmt.Sprintf("%s%04d.bin", strings.Repeat(strings.Repeat("&", 150)+"/", 3), i)] = "\x00" + fmt.Sprint(i)
		}
		files["last.txt"] = "the end\n"
	})
})

const (
	longFileLines = 2000
	tinCrate      = "tins:box/crate:Crate"
	crateTimeline = "resources/box/crate/index.html"
)

// wide returns the name of one of the properties that make heavy's pages large with few rows.
func wide(n int) string { return fmt.Sprintf("wide%03d%s", n, strings.Repeat("é", 450)) }

// tins describes light and heavy. The second release makes three changes to one property, and adds a property to eight
// resources and some wide ones to a type.
func tins(release, wides int) string {
	spec := `
name: tins
resources:
  tins:box/crate:Crate:
    inputProperties:
      lid: "#/types/tins:box/Lid:Lid"
      size: {type: string, description: Old words.} #0
      size: {type: boolean, description: New words., deprecationMessage: Measure it.} #1
  tins:box/aNameTooLongForAnyTelephone:ANameTooLongForAnyTelephone: {}
`
	for i := range 8 {
		spec += fmt.Sprintf("  tins:tin/can%[1]d:Can%[1]d:\n    inputProperties:\n      size: string\n      region: string #1\n", i)
	}
	spec += "types:\n  tins:box/Lid:Lid:\n    properties:\n      hinge: string\n"
	for i := range wides {
		spec += "      ? " + wide(i) + " #1\n      : string #1\n"
	}
	return asOf(spec, release)
}

func TestNoPageIsOverBudgetOrLosesAnAnchor(t *testing.T) {
	t.Parallel()
	dist := filepath.Join(packed(t).dir, "dist")
	sitetest.CheckLinks(t, dist)
	for _, name := range []string{"heavy/2.0.0/index.html", "heavy/" + crateTimeline, "heavy/2.1.0/files/index.html"} {
		page, err := fs.ReadFile(os.DirFS(dist), name)
		must(t, err)
		whole, err := sitetest.WholePage(os.DirFS(dist), name)
		must(t, err)
		if len(page) > bulk.Budget || len(whole) <= bulk.Budget {
			t.Errorf("%s has %d bytes, and %d with its bulk", name, len(page), len(whole))
		}
	}
}

func TestBulkComesWhenItIsNeeded(t *testing.T) {
	t.Parallel()
	const release = "heavy/2.0.0/index.html"
	b := newTab(t, packed(t).file)
	b.open(release + "#" + tinCrate + "/input.size")
	b.inView(".breaking:target")
	if requests := strings.Join(b.take(&b.requests), " "); strings.Contains(requests, "/index-") {
		t.Errorf("a break needed a parcel: %s", requests)
	}
	b.click("summary", "300 additions")
	b.reads(".addition .path", wide(299))

	b.open(release)
	b.fill("[name=q]", "wide007")
	b.sees(".path", "lid."+wide(7))
	b.open(release + "?only=tins:tin/can3:Can3")
	b.sees(".entities li span", "tin.Can3")

	b.open("heavy/" + crateTimeline + "#input.lid." + wide(150))
	b.inView(":target")
	b.open("heavy/2.1.0/files/index.html#last.txt:R1")
	b.reads(".marked", "the end")
}

func TestAPackedSiteWithoutJavaScript(t *testing.T) {
	t.Parallel()
	b := newTab(t, packed(t).file)
	call(b, emulation.SetScriptExecutionDisabled, emulation.SetScriptExecutionDisabledParams{Value: true})
	b.open("heavy/2.0.0/index.html")
	b.sees(".path", "size", "size")
	b.open("acme/1.1.0/files/index.html#password.d.ts")
	b.inView(".file:target")
	b.reads(":target", "needs JavaScript")
}

// A filter that went on without the parcel would say that nothing matches.
func TestAMissingParcelIsNoAllClear(t *testing.T) {
	s := packed(t)
	parcels, err := filepath.Glob(filepath.Join(s.dir, "dist", "heavy", "2.0.0", "index-*.js"))
	if len(parcels) == 0 {
		t.Fatalf("the page has no parcel (%v)", err)
	}
	must(t, os.Rename(parcels[0], parcels[0]+".gone"))
	b := newTab(t, s.file)
	b.open("heavy/2.0.0/index.html?only=tins:tin/can3:Can3")
	said := until(b, `text(one(".toast"))`, "a complaint", func(got string) bool { return got != "" })
	must(t, os.Rename(parcels[0]+".gone", parcels[0]))
	if !strings.Contains(said, "Could not load") || eval[string](b, `text(one(".filter-status"))`) != "" {
		t.Errorf("the page says %q, or has filtered", said)
	}
	b.fill("[name=q]", "region") // which tries again
	b.sees(".entities li span", "tin.Can3")
	b.take(&b.faults)
}

func TestAProvidersNamesComeWhenTheyAreFiltered(t *testing.T) {
	t.Parallel()
	s := build(t, func(t testing.TB, dir string) {
		resources := map[string]struct{}{}
		for i := range 1500 {
			resources[fmt.Sprintf("many:%s:Box%04d%s", strings.Repeat(strings.Repeat("m", 90)+"/", 4)+"box", i, strings.Repeat("&", 200))] = struct{}{}
		}
		write(t, filepath.Join(dir, "many", "many-1.0.0.json"), toJSON(map[string]any{"name": "many", "resources": resources}))
		configure(t, dir, "many")
	})
	b := newTab(t, s.file)
	b.open("many/index.html")
	b.holds(`one(".bulk") !== null && !one(".module")`)
	b.fill(".entity-filter", "box0042")
	b.sees(".module li", "Box0042"+strings.Repeat("&", 200))
}

func TestSearchReadsCompressedShards(t *testing.T) {
	t.Parallel()
	site := packed(t)
	first, err := filepath.Glob(filepath.Join(site.dir, "dist", "assets", "heavy.search-0-*.js"))
	must(t, err)
	if shard, err := os.ReadFile(first[0]); err != nil || !strings.HasPrefix(string(shard), `annalsData("`) {
		t.Fatalf("the first shard is not compressed (%v)", err)
	}
	finds(t, site, map[string][]string{"heavy hinge": {"box.Crate › lid.hinge"}})
}
