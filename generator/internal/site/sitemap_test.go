package site

import (
	"encoding/xml"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/annals-archive/annals/generator/internal/site/frame"
)

func TestSitemapsAreIndexedPastTheLimit(t *testing.T) {
	const base = "https://example.org/a&b/"
	s := &site{Site: frame.Site{BaseURL: base}}
	for count, wantFiles := range map[int]int{50_000: 1, 50_001: 3} {
		pages := make([]location, count)
		for i := range pages {
			pages[i].URL = fmt.Sprint(base, i)
		}
		files := s.sitemaps(pages)
		var crawl func(name, root string) []location
		crawl = func(name, root string) []location {
			var read sitemap
			if data, err := xml.Marshal(files[name]); err != nil || xml.Unmarshal(data, &read) != nil {
				t.Fatalf("%s cannot be read back: %v", name, err)
			}
			if read.XMLName != (xml.Name{Space: sitemapNamespace, Local: root}) || len(read.Pages) > 50_000 {
				t.Errorf("%s is a %v of %d pages", name, read.XMLName, len(read.Pages))
			}
			for _, part := range read.Sitemaps {
				read.Pages = append(read.Pages, crawl(strings.TrimPrefix(part.URL, base), "urlset")...)
			}
			return read.Pages
		}
		root := map[bool]string{false: "urlset", true: "sitemapindex"}[wantFiles > 1]
		if got := crawl("sitemap.xml", root); len(files) != wantFiles || !slices.Equal(got, pages) {
			t.Errorf("%d pages gave %d files that list %d", count, len(files), len(got))
		}
	}
}
