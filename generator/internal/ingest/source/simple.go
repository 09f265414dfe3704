package source

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"path"
	"slices"
	"strings"

	"golang.org/x/net/html"
)

const (
	simpleJSON   = "application/vnd.pypi.simple.v1+json"
	simpleAccept = simpleJSON + ", application/vnd.pypi.simple.v1+html; q=0.1, text/html; q=0.01"
)

// indexPage is a project's page in a simple index. It has the JSON form's shape; the HTML form is read into it.
type indexPage struct {
	Meta struct {
		APIVersion string `json:"api-version"`
	}
	Files []indexFile

	base string // an HTML page's <base href>
}

type indexFile struct {
	Filename   string
	URL        string
	Hashes     map[string]string
	Yanked     any         // a boolean, or a reason
	UploadTime looseString `json:"upload-time"`
}

func parseIndexPage(project string, doc document) (Listing, error) {
	var (
		page indexPage
		err  error
	)
	switch {
	case strings.HasSuffix(doc.mediaType, "json"):
		err = json.Unmarshal(doc.body, &page)
	case strings.Contains(doc.mediaType, "html"):
		page, err = parseIndexHTML(doc.body)
	default:
		err = fmt.Errorf("its type is %.80q", doc.mediaType)
	}
	if err != nil {
		return Listing{}, fmt.Errorf("the answer is not a simple index's page (%w); check the registry's URL, which usually ends in /simple/", err)
	}
	if major, _, _ := strings.Cut(page.Meta.APIVersion, "."); major != "" && major != "1" {
		return Listing{}, fmt.Errorf("the index speaks version %.20q of the simple API, and Annals knows 1.x; upgrade Annals", page.Meta.APIVersion)
	}
	return page.listing(project, resolve(doc.url, page.base))
}

func parseIndexHTML(body []byte) (indexPage, error) {
	var (
		page     indexPage
		unclosed bool
	)
	tokens := html.NewTokenizer(bytes.NewReader(body))
	for tokens.Next() != html.ErrorToken {
		token := tokens.Token()
		opens := token.Type == html.StartTagToken || token.Type == html.SelfClosingTagToken
		attributes := map[string]string{}
		for _, attribute := range token.Attr {
			attributes[attribute.Key] = attribute.Val
		}
		switch tag := token.Data; {
		case token.Type == html.TextToken:
		case tag == "html" || tag == "body":
			unclosed = opens
		case opens && tag == "base" && page.base == "":
			page.base = attributes["href"]
		case opens && tag == "meta" && attributes["name"] == "pypi:repository-version":
			page.Meta.APIVersion = attributes["content"]
		case opens && tag == "a":
			page.Files = append(page.Files, linkedFile(attributes))
		}
	}
	if unclosed {
		return indexPage{}, errors.New("it is cut short")
	}
	return page, nil
}

// linkedFile takes a file's name from its URL, as pip does: folder listings shorten the link's text.
func linkedFile(attributes map[string]string) indexFile {
	file := indexFile{URL: strings.TrimSpace(attributes["href"]), UploadTime: looseString(attributes["data-upload-time"])}
	if link, err := url.Parse(file.URL); err == nil {
		algorithm, sum, _ := strings.Cut(link.Fragment, "=")
		file.Filename, file.Hashes = path.Base(link.Path), map[string]string{algorithm: sum}
	}
	if reason, yanked := attributes["data-yanked"]; yanked {
		file.Yanked = reason
		if reason == "" {
			file.Yanked = true
		}
	}
	return file
}

// candidate is one file that could stand for a release.
type candidate struct {
	Offer
	name string
	form fileForm
}

func (p indexPage) listing(project, base string) (Listing, error) {
	var candidates []candidate
	for _, file := range p.Files {
		v, form := parseFileName(project, file.Filename)
		if form == unreadable {
			continue
		}
		r := Offer{
			Version:   v,
			Date:      parseDate(string(file.UploadTime)),
			Integrity: chooseIntegrity(file.Hashes),
			location:  resolve(base, file.URL),
		}
		r.Yanked, r.YankReason = flagOrReason(file.Yanked)
		candidates = append(candidates, candidate{r, file.Filename, form})
	}
	if len(candidates) == 0 {
		return Listing{}, errNoReleases // or this is a login page
	}
	var listing Listing
	for _, group := range groupByVersion(candidates, func(o candidate) string { return o.Version }) {
		listing.Releases = append(listing.Releases, chooseFile(group))
	}
	return listing, nil
}

// chooseFile picks a version's file, the same one on every machine. So the version counts as yanked only if all
// its files are. Its date is that of its first upload.
func chooseFile(candidates []candidate) Offer {
	best := slices.MinFunc(candidates, func(a, b candidate) int {
		if a.Yanked != b.Yanked {
			if a.Yanked {
				return 1
			}
			return -1
		}
		return cmp.Or(cmp.Compare(a.form, b.form), strings.Compare(a.name, b.name))
	}).Offer
	for _, o := range candidates {
		if !o.Date.IsZero() && (best.Date.IsZero() || o.Date.Before(best.Date)) {
			best.Date = o.Date
		}
	}
	return best
}
