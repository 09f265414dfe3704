//go:build real

package browser

import (
	"cmp"
	"io/fs"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/net/html"

	"github.com/annals-archive/annals/generator/internal/model/api"
	"github.com/annals-archive/annals/generator/internal/site/address"
	"github.com/annals-archive/annals/generator/internal/testkit/realpkg"
	"github.com/annals-archive/annals/generator/internal/testkit/sitetest"
)

// majors is a site of major releases, which have changes of every kind.
var majors = shared(func(t testing.TB, dir string) {
	configure(t, dir, "gcp", "cloudflare", "docker")
	download(t, dir, "gcp", "7.38.0", "8.0.0", "9.0.0", "10.0.0")
	download(t, dir, "cloudflare", "5.49.1", "6.1.2")
	download(t, dir, "docker", "5.2.0")
})

// elementsOf returns the elements of a page that have an id, those in its parcels too.
func elementsOf(t *testing.T, dist fs.FS, page string) map[string]*html.Node {
	t.Helper()
	whole, err := sitetest.WholePage(dist, page)
	must(t, err)
	document, err := html.Parse(strings.NewReader(whole))
	must(t, err)
	elements := map[string]*html.Node{}
	for node := range document.Descendants() {
		if id := attribute(node, "id"); id != "" {
			elements[id] = node
		}
	}
	return elements
}

func inside(node *html.Node, fits func(*html.Node) bool) *html.Node {
	for inner := range node.Descendants() {
		if fits(inner) {
			return inner
		}
	}
	return nil
}

// subjectOf returns the name of what an element is about: its path, its property, or its heading.
func subjectOf(node *html.Node) string {
	name := inside(node, func(n *html.Node) bool { return hasClass(n, "path") || n.Data == "b" || n.Data == "h3" })
	if name == nil || node.Data == "section" || node.Data == "main" {
		return ""
	}
	first, _, _ := strings.Cut(textOf(name), " ")
	return first
}

func TestTheAnchorsOfAReleasedSiteLeadToWhatTheyNamed(t *testing.T) {
	t.Parallel()
	s, out := majors(t), t.TempDir()
	realpkg.Run(t, s.dir, realpkg.BuildReleased(t, 2), "build", "-o", filepath.Join(out, "dist"), "--store", filepath.Join(out, "store"))
	was, is := os.DirFS(filepath.Join(out, "dist")), os.DirFS(filepath.Join(s.dir, "dist"))
	checked := 0
	must(t, fs.WalkDir(was, ".", func(page string, _ fs.DirEntry, err error) error {
		if err != nil || path.Base(page) != "index.html" {
			return err
		}
		_, kind := address.Classify(page)
		now := elementsOf(t, is, page)
		for id, old := range elementsOf(t, was, page) {
			// The anchors of hunks and of a section's heading are not promised.
			if checked++; old.Data == "tr" || old.Data == "h2" {
				continue
			}
			if now[id] == nil {
				t.Errorf("%s#%s is gone", page, id)
				continue
			}
			// The provider's card has a title of its own, and a namespace that never changed has no events.
			said := textOf(cmp.Or(around(now[id], "change"), now[id])) + "Provider"
			if name := subjectOf(old); kind != address.LineDiffs && around(now[id], "names") == nil && !strings.Contains(said, name) {
				t.Errorf("%s#%s named %s, and leads to %.200s", page, id, name, textOf(now[id]))
			}
		}
		return nil
	}))
	if t.Logf("%d anchors", checked); checked < 100_000 {
		t.Error("too few anchors were found")
	}
}

func TestEveryLinkToLinesLeadsToItsChange(t *testing.T) {
	t.Parallel()
	dist, pages, checked := os.DirFS(filepath.Join(majors(t).dir, "dist")), map[string]map[string]*html.Node{}, 0
	for _, release := range []string{"gcp/8.0.0/", "gcp/9.0.0/", "gcp/10.0.0/", "cloudflare/6.1.2/"} {
		for id, row := range elementsOf(t, dist, release+"index.html") {
			link := inside(row, func(n *html.Node) bool { return n.Data == "a" && textOf(n) == "lines" })
			if link == nil || row.Data != "li" || strings.HasPrefix(id, "many/") {
				continue
			}
			to, err := url.Parse(attribute(link, "href"))
			must(t, err)
			if pages[release+to.Path] == nil {
				pages[release+to.Path] = elementsOf(t, dist, release+to.Path)
			}
			target := pages[release+to.Path][to.Fragment]
			if checked++; target == nil || !holdsChange(target, id, row) {
				t.Errorf("%s#%s (%.100s) leads to %s, which lacks it", release, id, textOf(row), to)
			}
		}
	}
	if t.Logf("%d links", checked); checked < 3000 {
		t.Error("too few links were found")
	}
}

// holdsChange reports whether a line, with the rest of its comment and what that is about, has a row's name, value or changed words. A whole file must have the
// name of the row's entity.
func holdsChange(target *html.Node, id string, row *html.Node) bool {
	place, _, _ := strings.Cut(id, "@")
	wanted := []string{place[strings.LastIndexAny(place, ":./")+1:]}
	for node := range row.Descendants() {
		if node.Data == "mark" || node.Data == "ins" || node.Data == "del" || node.Data == "code" {
			wanted = append(wanted, strings.Split(textOf(node), "\n")...)
			words := strings.Fields(textOf(node))
			for i := range words {
				wanted = append(wanted, strings.Join(words[i:min(i+3, len(words))], " "))
			}
		}
	}
	lines, last := textOf(target), target
	for ; last.Data == "tr" && last.NextSibling != nil && strings.Contains(textOf(last), "*"); last = last.NextSibling {
		lines += textOf(last.NextSibling)
	}
	// A row that calls out one sentence may lead to another change to the same long comment, whose end the hunk lacks.
	if hasClass(row, "docs") && hasClass(target, "a") && last.Data == "tr" && !strings.Contains(textOf(last), ":") {
		return true
	}
	return slices.ContainsFunc(wanted, func(text string) bool {
		text = strings.Trim(text, `" …`)
		return len(text) > 1 && strings.Contains(lines, text) || len(api.Fold(text)) > 1 && strings.Contains(api.Fold(lines), api.Fold(text))
	})
}

// The messages are as tsc 5.9 and Python 3.11 print them.
func TestNamesAreUnderstoodOnARealSite(t *testing.T) {
	t.Parallel()
	const tsc = "error TS2353: Object literal may only specify known properties, and "
	finds(t, majors(t), map[string][]string{
		"cloudflare_record": {"Record", "DnsRecord"}, "docker_container": {"Container"},
		"google_sql_database_instance deletion_protection":                           {"sql.DatabaseInstance › deletionProtection"},
		"index.ts(2,78): " + tsc + "'network' does not exist in type 'ClusterArgs'.": {"alloydb.Cluster › network removed"},
		"index.ts:2:78 - " + tsc + `'network' does not exist in type 'ClusterArgs'.  2 new gcp.alloydb.Cluster("main", { clusterId: "orders", ` +
			`location: "us-east1", network: "default" });   ~~~~~~~`: {"alloydb.Cluster › network removed"},
		"'certificateId' does not exist in type 'ManagedSslCertificateArgs'":               {"compute.ManagedSslCertificate › certificateId removed"},
		"TypeError: Cluster._internal_init() got an unexpected keyword argument 'network'": {"alloydb.Cluster › network removed"},
		"AttributeError: module 'pulumi_gcp.tpu' has no attribute 'Node'":                  {"tpu.Node removed"},
		"error: unrecognized resource type (Check): gcp:tpu/node:Node":                     {"tpu.Node removed"},
		"TypeError: gcp.notebooks.Instance is not a constructor":                           {"notebooks.Instance removed"},
	})
	b := newTab(t, majors(t).file)
	for page, want := range map[string][]string{
		"gcp/9.0.0/index.html?q=google_storage_bucket":      {"storage.Bucket"},
		"gcp/9.0.0/index.html?q='storage.Bucket', sql.User": {"storage.Bucket", "sql.User"},
		"cloudflare/6.1.2/index.html?q=cloudflare_record":   {"Record", "DnsRecord"},
		"cloudflare/6.1.2/index.html?q=cloudflare.Zone":     {"Zone"},
	} {
		b.open(page)
		b.sees(".card h3", want...)
	}
	b.open("gcp/compare/index.html?only=storage.Bucket#8.0.0...")
	b.sees(".card h3", "The whole provider", "storage.Bucket")
	b.add("google_container_cluster urn:pulumi:prod::web::gcp:sql/user:User::admin")
	b.sees(".chosen [aria-label^=Remove]", "container.Cluster ×", "sql.User ×", "storage.Bucket ×")
}

func TestMajorReleasesAreShort(t *testing.T) {
	t.Parallel()
	b := newTab(t, majors(t).file)
	for _, page := range []string{"gcp/9.0.0/index.html", "cloudflare/6.1.2/index.html", "gcp/compare/index.html#7.38.0...10.0.0"} {
		b.resize(1440)
		b.open(page)
		b.holds(`one(".card") !== null && document.documentElement.scrollHeight < 25_000`)
		b.resize(390)
		b.open(page)
		b.holds(`one("section:not(.general) > .card")?.getBoundingClientRect().top < 2 * 844`)
	}
}
