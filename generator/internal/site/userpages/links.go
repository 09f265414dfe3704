package userpages

import (
	"net/url"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/annals-archive/annals/generator/internal/input/content"
	"github.com/annals-archive/annals/generator/internal/model/version"
	"github.com/annals-archive/annals/generator/internal/site/address"
)

// resolve returns the URL for a relative link. Links are read as they are in an editor, from the Markdown file's own
// folder; what is not a file there is taken as an address, with the configuration's folder as the site's root.
func (s *Set) resolve(page *Page, destination string) string {
	link, err := url.Parse(destination)
	if err != nil {
		return ""
	}
	if link.Path == "" {
		return destination
	}
	target := link.Path
	if !path.IsAbs(target) {
		target = path.Join("/", path.Dir(page.Source), target)
	}
	target = s.addressOf(strings.TrimPrefix(path.Clean(target), "/"), strings.HasSuffix(link.Path, "/"))
	link.Path, link.RawPath = address.Link(page.Address, target, ""), ""
	return link.String()
}

func (s *Set) addressOf(target string, folder bool) string {
	for _, source := range []string{target, target + ".md", path.Join(target, "index.md")} {
		if i := slices.IndexFunc(s.Pages, func(page *Page) bool { return page.Source == source }); i >= 0 {
			return s.Pages[i].Address
		}
	}
	extension := strings.ToLower(path.Ext(target))
	if info, err := os.Lstat(s.path(target)); err == nil && info.Mode().IsRegular() && content.Attachable(target) {
		return s.attach(target, info)
	}
	// A version, as in gcp/9.37.0, only looks as if it had an extension.
	if provider, last, _ := strings.Cut(target, "/"); extension != ".md" {
		if v, err := version.Parse(last); err == nil {
			return address.Provider(provider).Release(v.String()).Index()
		}
	}
	if folder || extension == "" {
		return path.Join(target, "index.html")
	}
	return target
}

// attach publishes a file, and returns its address.
func (s *Set) attach(source string, info os.FileInfo) string {
	name := address.Attachment(source)
	if rival := s.Attachments[name]; rival != "" {
		// Where the disk ignores case, two spellings are one file.
		if other, err := os.Lstat(rival); err == nil && !os.SameFile(info, other) {
			s.clash(rival, s.path(source), name)
		}
	}
	s.Attachments[name] = s.path(source)
	return name
}
