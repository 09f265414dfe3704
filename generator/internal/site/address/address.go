// Package address makes every path and anchor of the site. Other people's docs link to these, so an address depends
// on its own name alone and never changes. Paths are slash-separated and relative to the site's root.
package address

import (
	"crypto/sha256"
	"fmt"
	"net/url"
	"strconv"
	"strings"

	"github.com/annals-archive/annals/generator/internal/input/config"
	"github.com/annals-archive/annals/generator/internal/text/safename"
)

// The addresses that every site has.
const (
	Home        = "index.html"
	Search      = config.SearchFolder + "/index.html"
	SearchIndex = config.SearchFolder + "/index.js"
	Feed        = "feed.xml"
	Sitemap     = "sitemap.xml"
	NotFound    = "404.html"
)

func segments(path string) string {
	parts := strings.Split(path, "/")
	for i, part := range parts {
		parts[i] = safename.Of(part)
	}
	return strings.Join(parts, "/")
}

// Page returns the address of the user's Markdown page with this slash-separated name.
func Page(name string) string { return config.PagesFolder + "/" + segments(name) + "/index.html" }

// Attachment returns the address of a file that the user's Markdown refers to.
func Attachment(name string) string { return config.PagesFolder + "/" + segments(name) }

// Asset returns the address of a file whose name holds a hash of its content, so that it may be cached for ever.
func Asset(stem, extension string, content []byte) string {
	sum := sha256.Sum256(content)
	return fmt.Sprintf("%s/%s-%x%s", config.AssetsFolder, safename.Of(stem), sum[:6], extension)
}

// Parcel returns the address of the nth script that holds part of a page. It lies beside the page, since a host may
// limit the files in one folder, and has a hash of its content, so that a cached page never meets another build's.
func Parcel(page string, n int, content []byte) string {
	sum := sha256.Sum256(content)
	return fmt.Sprintf("%s-%d-%x.js", strings.TrimSuffix(page, ".html"), n, sum[:4])
}

// SitemapPart returns the address of one sitemap of a site that needs several; n counts from 1.
func SitemapPart(n int) string { return "sitemap-" + strconv.Itoa(n) + ".xml" }

// Provider is the name of a provider, from which its addresses follow.
type Provider string

// Dir returns the provider's folder, with a final slash.
func (p Provider) Dir() string { return safename.Of(string(p)) + "/" }

// Index returns the address of the provider's own page.
func (p Provider) Index() string { return p.Dir() + "index.html" }

// Latest returns the address that leads to the latest release.
func (p Provider) Latest() string { return p.Dir() + "latest/index.html" }

// Feed returns the address of the provider's Atom feed.
func (p Provider) Feed() string { return p.Dir() + Feed }

// Badge returns the address of the provider's badge.
func (p Provider) Badge() string { return p.Dir() + "badge.svg" }

// Releases returns the address of the provider's list of releases, for scripts.
func (p Provider) Releases() string { return p.Dir() + "releases.json" }

// AllReleases returns the address of the page that lists every release, where the provider's own page has too many to.
func (p Provider) AllReleases() string { return p.Dir() + "releases/index.html" }

// Compare returns the address of the page that compares any two versions.
func (p Provider) Compare() string { return p.Dir() + "compare/index.html" }

// CompareIndex returns the address of the script that tells the compare page where its data is.
func (p Provider) CompareIndex() string { return p.Dir() + "compare/index.js" }

// Settings returns the address of the timeline of the provider's own settings.
func (p Provider) Settings() string { return p.Dir() + "provider/index.html" }

// Resource returns the address of a resource's timeline.
func (p Provider) Resource(module, name string) string { return p.timeline("resources/", module, name) }

// Function returns the address of a function's timeline.
func (p Provider) Function(module, name string) string { return p.timeline("functions/", module, name) }

// Exports returns the address of the history of a module's exports. The root is the module "index".
func (p Provider) Exports(module string) string {
	return p.Dir() + "exports/" + segments(module) + "/index.html"
}

func (p Provider) timeline(kind, module, name string) string {
	return p.Dir() + kind + segments(module) + "/" + safename.Of(name) + "/index.html"
}

// Release returns the addresses of one release, whose version must be normalised.
func (p Provider) Release(version string) ReleaseFolder {
	return ReleaseFolder(p.Dir() + safename.Of(version) + "/")
}

// ReleaseFolder is the folder of one release, with a final slash.
type ReleaseFolder string

// Index returns the address of the release's page.
func (r ReleaseFolder) Index() string { return string(r) + "index.html" }

// Module returns the address of the nth page with the cards of one module, which only a very large release has; n counts from 1.
// It lies beside the release's page, so that a card's links hold on both. These may change between builds.
func (r ReleaseFolder) Module(name string, n int) string {
	return string(r) + "module-" + strconv.Itoa(n) + "-" + safename.Of(name) + ".html"
}

// Changes returns the address of the release's report, for scripts.
func (r ReleaseFolder) Changes() string { return string(r) + "changes.json" }

// Files returns the address of the release's list of changed files.
func (r ReleaseFolder) Files() string { return string(r) + "files/index.html" }

// FileList returns the address of the script that gives the later pages of line diffs the whole list of files.
func (r ReleaseFolder) FileList() string { return string(r) + "files/list.js" }

// Lines returns the address of one page of line diffs; n counts from 2, as Files is the first.
// These may change between builds.
func (r ReleaseFolder) Lines(n int) string { return string(r) + "files/" + strconv.Itoa(n) + ".html" }

// Link returns the relative URL that leads from the page at one address to another, and to an anchor there if one
// is given.
func Link(from, to, anchor string) string {
	if anchor != "" {
		anchor = "#" + (&url.URL{Fragment: anchor}).EscapedFragment()
		if from == to {
			return anchor
		}
	}
	shared := 0
	for i := 0; i < min(len(from), len(to)) && from[i] == to[i]; i++ {
		if from[i] == '/' {
			shared = i + 1
		}
	}
	return Root(from[shared:]) + to[shared:] + anchor
}

// Root returns the relative URL of the site's root folder as seen from a page: "" or "../" repeated.
func Root(from string) string { return strings.Repeat("../", strings.Count(from, "/")) }
