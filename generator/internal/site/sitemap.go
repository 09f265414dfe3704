package site

import (
	"encoding/xml"
	"path"
	"slices"
	"strings"

	"github.com/annals-archive/annals/generator/internal/input/config"
	"github.com/annals-archive/annals/generator/internal/site/address"
	"github.com/annals-archive/annals/generator/internal/site/output"
)

// sitemapAddresses is the most that one sitemap may hold.
const sitemapAddresses = 50_000

const sitemapNamespace = "http://www.sitemaps.org/schemas/sitemap/0.9"

type location struct {
	URL string `xml:"loc"`
}

type sitemap struct {
	XMLName  xml.Name
	Pages    []location `xml:"url"`
	Sitemaps []location `xml:"sitemap"`
}

// writeSitemap lists the pages whose addresses are promised, but not those that only lead elsewhere.
func (s *site) writeSitemap(out *output.Folder) error {
	if s.BaseURL == "" {
		return nil
	}
	var pages []location
	for _, file := range out.Files() {
		folder, _, _ := strings.Cut(file.Path, "/")
		leadsElsewhere := folder != config.PagesFolder && file.Path == folder+"/latest/"+address.Home
		if path.Base(file.Path) == address.Home && !leadsElsewhere {
			pages = append(pages, location{s.Absolute(file.Path)})
		}
	}
	for name, file := range s.sitemaps(pages) {
		if err := writeXML(out.Section, name, file); err != nil {
			return err
		}
	}
	return nil
}

// sitemaps returns one sitemap by its address, or as many as the pages need and their index.
func (s *site) sitemaps(pages []location) map[string]sitemap {
	set := xml.Name{Space: sitemapNamespace, Local: "urlset"}
	if len(pages) <= sitemapAddresses {
		return map[string]sitemap{address.Sitemap: {XMLName: set, Pages: pages}}
	}
	files := map[string]sitemap{}
	index := sitemap{XMLName: xml.Name{Space: sitemapNamespace, Local: "sitemapindex"}}
	for part := range slices.Chunk(pages, sitemapAddresses) {
		name := address.SitemapPart(len(files) + 1)
		files[name] = sitemap{XMLName: set, Pages: part}
		index.Sitemaps = append(index.Sitemaps, location{s.Absolute(name)})
	}
	files[address.Sitemap] = index
	return files
}
