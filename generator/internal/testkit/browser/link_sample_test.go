package browser

import (
	"flag"
	"io/fs"
	"maps"
	"math/rand/v2"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/net/html"

	"github.com/annals-archive/annals/generator/internal/site/address"
	"github.com/annals-archive/annals/generator/internal/testkit/sitetest"
)

// siteLink is a link into a site, and what its reader expects to see there.
type siteLink struct {
	kind         string
	page, anchor string
	says         string // a text that the target holds, where the link's own place tells
}

// linkKinds are those that every sampled site must have.
var linkKinds = []string{
	"copied from a row", "copied from a line", "row to timeline", "row to lines", "timeline to row", "date to row",
	"resource", "section", "folded entity", "file", "property", "version",
}

// sampleLinks draws n links from some providers' pages, as many of each kind as of any other.
func sampleLinks(t *testing.T, s *site, random *rand.Rand, n int, providers []string) []siteLink {
	dist := os.DirFS(filepath.Join(s.dir, "dist"))
	byKind := map[string][]siteLink{}
	must(t, fs.WalkDir(dist, ".", func(name string, _ fs.DirEntry, err error) error {
		provider, kind := address.Classify(name)
		if err != nil || path.Ext(name) != ".html" || kind == "other" || !slices.Contains(providers, provider) {
			return err
		}
		whole, err := sitetest.WholePage(dist, name)
		must(t, err)
		document, err := html.Parse(strings.NewReader(whole))
		must(t, err)
		for node := range document.Descendants() {
			if link := linkAt(name, kind, node); link.kind != "" && link.anchor != "" {
				byKind[link.kind] = append(byKind[link.kind], link)
			}
		}
		return nil
	}))
	for _, kind := range linkKinds {
		if len(byKind[kind]) == 0 {
			t.Fatalf("the site has no link of the kind %q", kind)
		}
	}
	kinds := slices.Sorted(maps.Keys(byKind))
	sample := make([]siteLink, n)
	for i := range sample {
		links := byKind[kinds[i*len(kinds)/n]]
		sample[i] = links[random.IntN(len(links))]
	}
	return sample
}

// linkAt returns the link that an element of a page is, or that leads to it. It has no kind if there is none.
func linkAt(page, pageKind string, node *html.Node) siteLink {
	id := attribute(node, "id")
	switch {
	case node.Type != html.ElementNode:
	case node.Data == "a" && hasClass(node.Parent, "topics"):
		return siteLink{"section", page, id, ""}
	case node.Data == "a":
		return writtenLink(page, node)
	case node.Data == "tr" && pageKind == address.LineDiffs:
		side, number := ":R", textOf(node.FirstChild.NextSibling)
		if number == "" {
			side, number = ":L", textOf(node.FirstChild)
		}
		file := attribute(around(node, "file"), "id")
		return siteLink{"copied from a line", path.Dir(page) + "/index.html", file + side + number, textOf(node.LastChild)}
	case id == "":
	case pageKind == address.LineDiffs && (node.Data == "li" || node.Data == "details"):
		return siteLink{"file", path.Dir(page) + "/index.html", id, path.Base(id)}
	case hasClass(node, "card"):
		return siteLink{"resource", page, id, textOf(node.FirstChild.FirstChild)}
	case node.Data == "li" && around(node, "entities") != nil:
		return siteLink{"folded entity", page, id, textOf(node.FirstChild)}
	case node.Data == "li" && around(node, "tree") != nil:
		return siteLink{"property", page, id, textOf(node.FirstChild.FirstChild)}
	case node.Data == "li" && hasClass(node.Parent, "events"):
		return siteLink{"version", page, id, textOf(node.FirstChild.FirstChild.FirstChild)}
	}
	return siteLink{}
}

func writtenLink(page string, a *html.Node) siteLink {
	href, err := url.Parse(attribute(a, "href"))
	if err != nil || href.IsAbs() {
		return siteLink{}
	}
	link := siteLink{page: page, anchor: href.Fragment}
	if href.Path != "" {
		link.page = path.Join(path.Dir(page), href.Path)
	}
	switch row, text := around(a, "change"), textOf(a); {
	case row != nil && hasClass(a, "self"):
		link.kind, link.says = "copied from a row", textOf(row.FirstChild)
	case row != nil && text == "timeline":
		link.kind = "row to timeline"
	case row != nil && text == "lines":
		link.kind = "row to lines"
	case row != nil && text == "release":
		link.kind = "timeline to row"
	case around(a, "tree") != nil && href.Path != "":
		link.kind = "date to row"
	}
	return link
}

func attribute(node *html.Node, name string) string {
	for _, a := range node.Attr {
		if a.Key == name {
			return a.Val
		}
	}
	return ""
}

func hasClass(node *html.Node, class string) bool {
	return slices.Contains(strings.Fields(attribute(node, "class")), class)
}

func around(node *html.Node, class string) *html.Node {
	for outer := range node.Ancestors() {
		if hasClass(outer, class) {
			return outer
		}
	}
	return nil
}

func textOf(node *html.Node) string {
	var text strings.Builder
	for inner := range node.Descendants() {
		if inner.Type == html.TextNode {
			text.WriteString(inner.Data)
		}
	}
	return text.String()
}

// landed waits until the link's own target starts within the window, with nothing over it.
func (b *tab) landed(link siteLink) {
	b.t.Helper()
	until(b, `((anchor, says) => {
		const [, file, side, number] = /^(.*):([LR])(\d+)$/.exec(anchor) ?? [];
		const target = file ? one(".marked") : one(":target");
		if (!target?.checkVisibility()) return "no target is shown";
		const own = file ? target.closest(".file").id === file && text(target.cells[side === "L" ? 0 : 1]) === number : target.id === anchor;
		if (!own || !(target.closest("li") ?? target).textContent.includes(says)) return "another target: " + text(target).slice(0, 200);
		const box = target.getClientRects()[0];
		return target.contains(document.elementFromPoint(box.left + box.width / 2, box.top + 8)) ? "" : "the target is at " + box.top;
	})(`+toJSON(link.anchor)+", "+toJSON(link.says)+")", link, func(fault string) bool { return fault == "" })
}

var ways = flag.Int("ways", 1, "in how many of the four ways to open each sampled link")

// followsLinks opens each of a seeded sample of a site's links. The links of a kind take turns at the four ways: from the
// folder and over HTTP, with filters and without.
func followsLinks(t *testing.T, s *site, seed uint64, n int, only string, providers ...string) {
	for i, link := range sampleLinks(t, s, rand.New(rand.NewPCG(seed, 0)), n, providers) {
		for way := range *ways {
			turn := i + i/4 + way // so that kinds with fewer than four links do not all miss the same way
			b := newTab(t, []string{s.file, s.served}[turn%2])
			b.follow(link, []string{"", only}[turn%4/2])
			b.close()
		}
	}
}

// follow opens a link and reloads it. Given a resource, it chooses that one, and also hides everything by the page's filter.
func (b *tab) follow(link siteLink, only string) {
	b.t.Helper()
	to := url.URL{Path: link.page, Fragment: link.anchor}
	if only != "" {
		to.RawQuery = "only=" + only
	}
	b.open(to.String())
	b.landed(link)
	b.refresh()
	b.landed(link)
	if only != "" && eval[bool](b, `shown("main input[type=search]").length > 0`) {
		b.fill("main input[type=search]", "zzzz")
		b.holds(`!one(".bulk") && /^(Showing )?\d|^No/.test(shown(".filter-status, main output").map(text).join(""))`)
		eval[string](b, `(location.hash = "", location.hash = `+toJSON(to.EscapedFragment())+")")
		b.landed(link)
	}
}

// refresh reloads the page, and waits until the former one is gone.
func (b *tab) refresh() {
	b.t.Helper()
	eval[bool](b, "(window.former = true, setTimeout(() => location.reload()), true)")
	b.holds("!window.former")
}
