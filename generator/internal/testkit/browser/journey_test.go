package browser

import (
	"net/url"
	"slices"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

const passwordPage = "acme/resources/index/password/index.html"

// toTheLines goes from minLower on its timeline to the release that added it, and on to its hunk.
func toTheLines(b *tab) {
	b.click(`[id="input.minLower"] a`, "1.1.0")
	b.sees("h1", "acme 1.1.0")
	b.inView(":target")
	b.reads(":target .path", "minLower")
	b.click(":target a", "lines")
	b.inView("tr.a:target")
	b.reads("tr:target", "minLower?:")
}

func TestFromSearchToTheLines(t *testing.T) {
	t.Parallel()
	invented(t).bothWays(t, func(b *tab) {
		for _, spelling := range []string{"min_lower", "minLower"} {
			b.open("index.html")
			b.press("/" + spelling + kb.Enter) // without waiting for the results
			b.at(passwordPage + "#input.minLower")
			b.inView(":target")
			toTheLines(b)
		}
	})
}

func TestToPackedLines(t *testing.T) {
	t.Parallel()
	packed(t).bothWays(t, func(b *tab) {
		b.open(passwordPage)
		toTheLines(b)
	})
}

func TestWithoutJavaScript(t *testing.T) {
	t.Parallel()
	invented(t).bothWays(t, func(b *tab) {
		call(b, emulation.SetScriptExecutionDisabled, emulation.SetScriptExecutionDisabledParams{Value: true})
		b.open("index.html")
		b.click(".cards h3 a", "acme")
		b.sees("h1", "acme")
		b.sees("button, input, .open-search")
		b.click(".module a", "Password")
		toTheLines(b)
		b.sees("button, input")
		b.open("acme/1.1.0/index.html#" + password + "/input.length")
		b.inView(".fold :target")
		b.open("acme/latest/index.html")
		b.at("acme/2.0.0/index.html")
		b.sees("button, input, select")
		for _, page := range []string{"acme/compare/index.html", "search/index.html"} {
			b.open(page)
			b.reads("main p", "needs JavaScript")
			b.sees("button, input, select")
		}
	})
}

func TestLatestKeepsTheChoiceAndTheAnchor(t *testing.T) {
	t.Parallel()
	invented(t).bothWays(t, func(b *tab) {
		rest := "/index.html?only=" + bucket + "#" + bucket
		b.open("acme/latest" + rest)
		b.at("acme/2.0.0" + rest)
		b.inView(":target")
	})
}

func TestTheme(t *testing.T) {
	t.Parallel()
	const dark = `getComputedStyle(document.body).backgroundColor.match(/\d+/g).every((part) => part < 64)`
	b := newTab(t, invented(t).served)
	b.prefer("dark")
	b.open("index.html")
	b.holds(dark)
	b.click("button.theme")
	b.holds("!" + dark)
	b.open(passwordPage)
	b.holds("!" + dark)
	b.click("button.theme") // back to the system's, which the site then follows
	b.holds(dark)
	b.prefer("light")
	b.holds("!" + dark)
}

func TestSkipLinkKeepsThePagesState(t *testing.T) {
	t.Parallel()
	b := newTab(t, invented(t).file)
	b.open("acme/compare/index.html#1.0.0...1.2.0")
	b.press(kb.Tab)
	b.sees(":focus", "Skip to content")
	b.press(kb.Enter + kb.Tab)
	b.holds(`document.activeElement.name === "from"`)
	b.at("acme/compare/index.html#1.0.0...1.2.0")
}

func TestHostileTextStaysText(t *testing.T) {
	t.Parallel()
	const harmless = `!one("#hostile, [onerror], main img, dialog img, body script")`
	b := newTab(t, invented(t).served)
	for page, quoting := range map[string]string{
		"evil/1.1.0/index.html": ".what", "evil/1.1.0/files/index.html": "td", "evil/compare/index.html": ".detail",
		"evil/resources/index/trap/index.html": ".what", "search/index.html#q=onerror": ".note",
		"evil/compare/index.html?only=" + url.QueryEscape(hostile): ".chosen", "evil/compare/index.html#" + url.PathEscape(hostile) + "...": ".verdict",
	} {
		b.open(page)
		b.holds(`all("details").every((fold) => fold.open = true) && shown(` + toJSON(quoting) + `).some((e) => text(e).includes("onerror"))`)
		b.reads(quoting, "<img src=x onerror=alert(1)>")
		b.holds(harmless)
	}
	b.open("evil/1.1.0/files/index.html")
	b.click(".file-tree a", hostileFile)
	b.reads(".file:target summary", hostileFile)
}

// view is a state of a page: its address, and what to do there.
type view struct {
	address string
	then    func(b *tab)
}

func (v view) show(b *tab) {
	b.t.Helper()
	b.open(v.address)
	if v.then != nil {
		v.then(b)
	}
}

func unfolded(b *tab) { b.holds(`all("details").every((fold) => fold.open = true)`) }

// viewsOf returns each kind of page that a provider has. query must find something.
func viewsOf(provider, from, to, timeline, token, query string) []view {
	files := provider + "/" + to + "/files/index.html"
	return []view{
		{"index.html", nil},
		{"index.html", func(b *tab) { b.press("/" + query); b.inView("[role=option]") }},
		{"search/index.html#q=" + query, func(b *tab) { b.inView("[role=option]") }},
		{provider + "/index.html", unfolded},
		{provider + "/" + to + "/index.html", unfolded},
		{provider + "/" + timeline, unfolded},
		{provider + "/compare/index.html?only=" + token + "#" + from + "..." + to, func(b *tab) { b.inView(".chosen"); b.unfold() }},
		{files, nil},
	}
}

func inventedViews() []view {
	return slices.Concat(
		viewsOf("acme", "1.0.0", "2.0.0", "resources/storage/bucket/index.html", bucket, "legacy"),
		viewsOf("evil", "1.0.0", "1.1.0", "resources/index/trap/index.html", "evil:index/trap:Trap", "aNameSoLong")[1:],
		[]view{{"pages/upgrading/index.html", nil}, {"404.html", nil}, {"acme/1.1.0/index.html", unfolded}, {"snake/0.2.0/index.html", nil}},
		[]view{{"evil/exports/index/index.html", unfolded}},
	)
}

func TestNothingOverflowsAPhone(t *testing.T) {
	t.Parallel()
	b := newTab(t, invented(t).served)
	b.resize(390)
	for _, v := range inventedViews() {
		v.show(b)
		b.holds(`all("html, dialog, [role=listbox]").every((e) => e.scrollWidth <= e.clientWidth)`)
	}
}

func TestProvidersListIsFiltered(t *testing.T) {
	t.Parallel()
	b := newTab(t, invented(t).file)
	b.open("acme/index.html")
	b.fill(".entity-filter", "storage.get_bucket")
	b.sees(".module li", "getBucket()")
	b.sees("output", "1 shown")
	b.click(".module a")
	b.reads("h1", "storage.getBucket")
	b.do(chromedp.NavigateBack())
	b.sees(".module li", "getBucket()")
}
