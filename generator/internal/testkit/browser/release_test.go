package browser

import (
	"fmt"
	"testing"

	"github.com/chromedp/chromedp"
)

func TestReleaseFilters(t *testing.T) {
	t.Parallel()
	b := newTab(t, invented(t).file)
	b.open("acme/2.0.0/index.html")
	b.sees(".path", "legacySeed", "port", "location", "website")
	b.pick("[name=module]", "storage")
	b.sees(".path", "location", "website")
	b.reads(".filter-status", "Showing 2 of 5 changes")
	b.pick("[name=module]", "")
	b.fill("[name=q]", "legacy_seed")
	b.sees(".path", "legacySeed")
	b.sees(".card h3", "Password")
	b.click(".links a", "timeline")
	b.inView(`[id="input.legacySeed"]`)
	b.do(chromedp.NavigateBack())
	b.sees(".path", "legacySeed")
	b.at("acme/2.0.0/index.html?q=legacy_seed")

	b.open("acme/1.1.0/index.html")
	b.sees(".path", "flicker")
	b.click("#addition")
	b.sees(".path", "minLower")
	b.refresh()
	b.sees(".path", "minLower")
	b.click("button", "Show every sort")
	b.sees(".path", "flicker")
}

func TestAFilterReadsNames(t *testing.T) {
	t.Parallel()
	b := newTab(t, invented(t).file)
	b.open("acme/2.0.0/index.html")
	for text, want := range map[string][]string{
		"acme_storage_bucket": {"storage.Bucket"}, `"storage.Bucket"`: {"storage.Bucket"}, "net.Gate": {"net.Gateway"},
		"acme.Password, storage.Bucket": {"Password", "storage.Bucket"}, "urn:pulumi:dev::shop::" + bucket + "::logs": {"storage.Bucket"},
	} {
		b.fill("[name=q]", text)
		b.sees(".card h3", want...)
	}
	for text, want := range map[string]string{
		"sql.User":                    "This release lists nothing for sql.User.",
		"storage.Buket":               "No resource or function is named “storage.Buket”, and no row has that text.",
		"acme_storage_bucket nothing": "No row of storage.Bucket has that text.",
	} {
		b.fill("[name=q]", text)
		b.sees(".filter-status", want)
	}
	b.open("acme/2.0.0/index.html?only=storage.Bucket,Nonesuch")
	b.sees(".card h3", "storage.Bucket")
	b.reads(".filter-status", "No archived release has anything named Nonesuch.")
	b.open(comparePage + "?only=acme_storage_bucket#1.0.0...2.0.0")
	b.sees(".card h3", "storage.Bucket")
}

func TestAReloadAndBackKeepThePlace(t *testing.T) {
	t.Parallel()
	const name = "m7.Thing70"
	top := `shown(".entities a").find((a) => text(a) === "` + name + `")?.getBoundingClientRect().top`
	invented(t).bothWays(t, func(b *tab) {
		b.open("vast/1.1.0/index.html")
		b.click(".card > summary")
		b.click(`[id="many/input.new30@added"] summary`)
		eval[bool](b, `(shown(".entities a").find((a) => text(a) === "`+name+`").scrollIntoView({block: "center"}), true)`)
		same := fmt.Sprintf("Math.abs(%s - %f) < 2", top, eval[float64](b, top))
		b.refresh()
		b.holds(same)
		b.click(".entities a", name)
		b.sees("h1", name)
		b.do(chromedp.NavigateBack())
		b.holds(same)
	})
}

func TestMyResourcesFilterARelease(t *testing.T) {
	t.Parallel()
	b := newTab(t, invented(t).file)
	b.open("acme/2.0.0/index.html?only=acme:net/gate:Gate") // the name before this release
	b.sees(".card h3", "net.Gateway")
	b.click("button", "Show all resources")
	b.at("acme/2.0.0/index.html")
	b.sees(".card h3", "Password", "net.Gateway", "storage.Bucket")

	b.open("acme/2.0.0/index.html?only=" + password + "#" + bucket + "/output.website")
	b.inView(":target") // though the filter would hide it
}

func TestCopyingFromARelease(t *testing.T) {
	t.Parallel()
	invented(t).bothWays(t, func(b *tab) {
		b.open("acme/2.0.0/index.html")
		b.copies("a.self", b.base+"acme/2.0.0/index.html#"+password+"/input.legacySeed")
		b.copies("aside button.copy", eval[string](b, `one("aside .copyable").textContent`))
	})
}

func TestAnchorsOfAVastRelease(t *testing.T) {
	t.Parallel()
	const page, thing = "vast/1.1.0/index.html#", "vast:m9/thing97:Thing97"
	b := newTab(t, invented(t).file)
	b.open(page + thing + "/input.old7")
	b.holds(`all(".entities li, .change:not(:has(.entities))").length === 5000`)
	b.inView(".fold :target")
	b.open(page + thing + "/input.new39")
	b.inView(":target")
	for _, anchor := range []string{"vast:m0/thing00:Thing00", "vast:m5/thing50:Thing50/input.old0", thing} {
		eval[string](b, "location.hash = "+toJSON(anchor))
		b.inView("[id=" + toJSON(anchor) + "]")
	}
	eval[string](b, "location.hash = "+toJSON("vast:m2/thing20:Thing20/input.never"))
	b.reads(".toast", "does not list that change")
	b.inView(`[id="vast:m2/thing20:Thing20"]`)
	b.fill("[name=q]", "thing97 new39")
	b.sees(".path", "new39")
}

func TestLineDiffs(t *testing.T) {
	t.Parallel()
	const (
		page   = "acme/1.1.0/files/index.html"
		file   = `[id="password.d.ts"]`
		edited = `all('` + file + ` tr').filter((row) => /How (long|many)/.test(text(row)))`
	)
	journey := func(b *tab) {
		b.open(page)
		b.fill(".file-filter", "PASSWORD.d")
		b.sees(".file > summary code", "password.d.ts")
		b.sees(".file-tree li a", "password.d.ts")
		b.sees("output", "1 shown")
		b.click("button", "Fold all")
		b.sees("td")
		b.click("button", "Unfold all")

		number := file + " tr.a td:nth-child(2)"
		line := page + "#password.d.ts:R" + eval[string](b, "one("+toJSON(number)+").textContent")
		b.copies(number, b.base+line)
		b.inView("tr.a.marked")
		b.holds(edited + `.length === 2`)
		b.click("button", "Side by side")
		b.holds(edited + `.map((row) => /How long/.test(text(row.cells[1])) && /How many/.test(text(row.cells[3]))).join() === "true"`)
		b.inView(".marked")

		b.open(line)
		b.holds(`one(".split").ariaPressed === "true" && one(".marked").cells.length === 4`)
		b.inView(".marked")
		b.press("s")
		b.holds(edited + `.length === 2`)
	}
	invented(t).bothWays(t, journey)
	t.Run("packed", func(t *testing.T) { packed(t).bothWays(t, journey) })
}

func TestAFileOnALaterPage(t *testing.T) {
	t.Parallel()
	invented(t).bothWays(t, func(b *tab) {
		b.open("vast/1.1.0/files/index.html#m9/thing99.js")
		b.inView(".file:target")
		b.reads(":target > summary", "m9/thing99.js")
		b.holds(`!location.pathname.endsWith("/index.html")`)
		line := eval[string](b, `one(":target tr.a").cells[1].textContent`)
		b.open("vast/1.1.0/files/index.html#m9/thing99.js:R" + line)
		b.inView(`[id="m9/thing99.js"] .marked`)
	})
}
