package browser

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"
)

func TestASampleOfLinksLand(t *testing.T) {
	t.Parallel()
	followsLinks(t, packed(t), 1, len(linkKinds), password, "acme", "light")
}

func TestEachRowHasItsOwnAnchor(t *testing.T) {
	t.Parallel()
	const size = "light/2.0.0/index.html#" + tinCrate + "/input.size"
	b := newTab(t, packed(t).file)
	b.open(size)
	b.inView(".breaking:target")
	b.copies(".change.notice a.self", b.base+size+"@deprecated")
	b.inView(".notice:target")
	for _, link := range [][2]string{{`[id="input.size"] a`, "deprecated in"}, {".change.notice a", "release"}} {
		b.open("light/" + crateTimeline)
		b.click(link[0], link[1])
		b.at(size + "@deprecated")
	}
	b.open(size + "@docs-changed")
	b.inView(".docs:target")
}

func TestALineLinkOutlivesReloadsAndPages(t *testing.T) {
	t.Parallel()
	const files = "heavy/2.0.0/files/"
	last := siteLink{anchor: fmt.Sprint("long.txt:R", longFileLines), says: fmt.Sprint("line ", longFileLines)}
	packed(t).bothWays(t, func(b *tab) {
		b.open(files + "index.html#" + last.anchor)
		b.landed(last)
		page := eval[string](b, "location.pathname")
		b.copies("tr:has(+ .marked) td:nth-child(2)", fmt.Sprint(b.base, files, "index.html#long.txt:R", longFileLines-1))
		b.refresh()
		b.landed(siteLink{anchor: fmt.Sprint("long.txt:R", longFileLines-1)})

		// So a link to a numbered page still works when a later build has moved its line.
		eval[string](b, `location.hash = "long.txt:R1"`)
		b.landed(siteLink{anchor: "long.txt:R1", says: "line 1 "})
		b.holds("location.pathname !== " + toJSON(page))
		eval[string](b, `location.hash = "never.txt"`)
		b.reads(".toast", "did not change that file")
	})
}

func TestSideBySideKeepsThePlace(t *testing.T) {
	t.Parallel()
	const top = `one(".marked").getBoundingClientRect().top`
	b := newTab(t, invented(t).file)
	b.open("vast/1.1.0/files/index.html#m3/thing35.d.ts")
	b.inView(".file:target")
	b.click(":target tr.a td:nth-child(2)")
	before := eval[float64](b, top)
	for _, cells := range []int{4, 3} {
		b.inView(".split")
		eval[bool](b, `(one(".split").click(), true)`) // b.click would scroll
		b.holds(fmt.Sprintf(`one(".marked").cells.length === %d && Math.abs(%s - %f) < 2`, cells, top, before))
	}
	b.refresh()
	b.inView(".marked")
}

func TestTheKeyboardLinksALine(t *testing.T) {
	t.Parallel()
	b := newTab(t, packed(t).file)
	b.open("acme/1.1.0/files/index.html")
	b.holds(`one(".file td > a") && (one(".file > summary").focus(), true)`)
	b.press(kb.Tab)
	b.reads(".toast", "choose a line")
	b.press(kb.ArrowDown + kb.ArrowDown + kb.ArrowUp + kb.Enter)
	b.holds(`one(".marked") === all(".file tr")[1] && location.hash === "#" + one(".file").id + ":R" + text(one(".marked").cells[1])`)
}

func TestTheFileFilterSearchesEveryPage(t *testing.T) {
	t.Parallel()
	b := newTab(t, invented(t).file)
	b.open("vast/1.1.0/files/2.html")
	for _, file := range []string{"thing00.d.ts", "thing99.js"} { // on the first page, and on the last
		b.fill(".file-filter", file)
		b.sees(".file-tree li a", file)
		b.holds(`shown(".file-group .tag").some((tag) => text(tag).startsWith("1 of "))`)
		b.click(".file-tree li a")
		b.reads(".file:target > summary", file)
	}
}

func TestALinkToLinesThatAreNotKeptSaysWhy(t *testing.T) {
	t.Parallel()
	b := newTab(t, packed(t).file)
	b.open("bare/2.0.0/index.html")
	b.holds(`!all(".links a").map(text).includes("lines")`)
	b.click(".links a", "file")
	b.inView("li:target")
	eval[bool](b, `(document.querySelector(".file-tree").style.height = "300vh", scrollTo(0, 1000), true)`)
	b.inView(".verdict")
	b.reads(".verdict", "keeps no line diffs")
}

func TestALinkShowsWhatAFilterOrFoldHides(t *testing.T) {
	t.Parallel()
	b := newTab(t, invented(t).file)
	b.open("acme/1.1.0/index.html?only=" + bucket)
	b.sees(".path")
	b.sees(".topics b", "0 of 1", "0 of 1", "0 of 1")
	eval[string](b, "location.hash = "+toJSON(password+"/input.flicker"))
	b.sees(".path", "flicker")
	b.reads(".filter-status", "What the link leads to is shown too.")
	b.refresh()
	b.sees(".path", "flicker")

	b.open("acme/1.1.0/index.html#docs")
	b.sees(".path", "length")

	b.open("vast/1.1.0/index.html")
	b.fill("[name=q]", "thing97 old3")
	b.sees(".topics b", "0 of 4,000", "1 of 1,000")
	b.sees(".entities li span", "m9.Thing97")
}

func TestALinkedRowIsSeenWithItsResourceOnAPhone(t *testing.T) {
	t.Parallel()
	b := newTab(t, packed(t).file)
	b.resize(390)
	b.open("heavy/2.0.0/index.html#" + tinCrate + "/input.lid." + wide(150))
	b.inView(":target .path")
	b.inView(`[id="` + tinCrate + `"] h3`)
}

// With Netlify's pretty_urls off, /acme is answered with acme/index.html, and is not redirected.
func TestAddressesWithoutTheFinalSlash(t *testing.T) {
	t.Parallel()
	dist := filepath.Join(invented(t).dir, "dist")
	host := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if info, err := os.Stat(filepath.Join(dist, r.URL.Path)); err == nil && info.IsDir() {
			r.URL.Path = strings.TrimSuffix(r.URL.Path, "/") + "/index.html"
		}
		files(dist)(w, r)
	}))
	defer host.Close()
	b := newTab(t, host.URL+"/")
	b.open("acme")
	b.at("acme/")
	b.click(".module a", "Password")
	b.at(passwordPage)
	b.open("acme/compare?only=" + bucket + "#1.0.0...2.0.0")
	b.at("acme/compare/?only=" + bucket + "#1.0.0...2.0.0")
	b.reads(".path", "website")
	b.open("acme/latest#" + bucket)
	b.at("acme/2.0.0/index.html#" + bucket)
	b.open("vast/1.1.0/files#m9/thing99.js")
	b.inView(".file:target")
}

func TestAPhoneShowsTheInstallCommandAndWholeWords(t *testing.T) {
	t.Parallel()
	b := newTab(t, packed(t).file)
	b.resize(390)
	b.open("light/2.0.0/index.html")
	b.holds(`shown(".copyable").filter((e) => text(e).startsWith("npm install")).map((e) => e.getBoundingClientRect().top < 500).join() === "true"`)
	b.open("index.html")
	b.holds(`all(".brand, .brand span").every((e) => e.scrollWidth <= e.clientWidth)`)
	b.open("light/resources/box/anametoolongforanytelephone/index.html")
	b.holds(`one("h1").clientHeight > 50 && [...one("h1").childNodes].every((word) => {
		const range = new Range();
		range.selectNode(word);
		return range.getClientRects().length <= 1;
	})`)
}
