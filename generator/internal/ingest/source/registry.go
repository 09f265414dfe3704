package source

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"os"
	"strings"
	"sync"

	"github.com/annals-archive/annals/generator/internal/model/ecosystem"
	"github.com/annals-archive/annals/generator/internal/store/cache"
	"github.com/annals-archive/annals/generator/internal/text/weburl"
)

// registry speaks the npm or simple-index protocol itself.
type registry struct {
	name   string
	host   string
	page   string // the URL of the package's listing, without credentials
	accept string
	parse  func(name string, doc document) (Listing, error)
	cache  cache.Folder
	group  *Group
	client func() (*client, error)
}

func newRegistry(spec Spec) (*registry, error) {
	base, err := weburl.ParseFolder(spec.Registry)
	if err != nil {
		return nil, fmt.Errorf("registry %w", err)
	}
	user := base.User
	base.User = nil
	root := base.String()
	r := &registry{name: spec.Package.Name, host: base.Host, cache: cache.Folder(spec.CacheDir), group: spec.Group}
	switch spec.Package.Ecosystem {
	case ecosystem.NPM:
		// The abbreviated packument is smaller, but has no dates.
		r.page, r.accept, r.parse = root+strings.Replace(r.name, "/", "%2f", 1), "application/json", parsePackument
	case ecosystem.PyPI:
		r.page, r.accept, r.parse = root+ecosystem.NormalisePyPI(r.name)+"/", simpleAccept, parseIndexPage
	default:
		return nil, fmt.Errorf("no protocol is known for a registry of %q", spec.Package.Ecosystem)
	}
	r.client = sync.OnceValues(func() (*client, error) {
		login, err := findLogin(spec, base, user)
		if err != nil {
			return nil, err
		}
		return newClient(login, spec.UserAgent), nil
	})
	return r, nil
}

// resolve returns where a link on the page at base leads, or "" if it is malformed.
func resolve(base, link string) string {
	target, err := url.Parse(base)
	if err == nil {
		target, err = target.Parse(link)
	}
	if err != nil {
		return ""
	}
	target.Fragment = ""
	return target.String()
}

// savedListing is a listing as it was when its page had ETag. It is far smaller than the page.
type savedListing struct {
	ETag      string
	Latest    string
	Releases  []Offer
	Locations []string
}

func (r *registry) List(ctx context.Context) (Listing, error) {
	client, err := r.client()
	if err != nil {
		return Listing{}, fmt.Errorf("listing %s: %w", r.name, err)
	}
	defer r.group.await("%s to list %s", r.host, r.name)()
	listing, err := r.list(ctx, client)
	if err != nil {
		return Listing{}, client.login.conceal(fmt.Errorf("listing %s at %s: %w", r.name, r.page, err))
	}
	return listing, nil
}

func (r *registry) list(ctx context.Context, client *client) (Listing, error) {
	key := r.page + " " + r.accept
	var saved savedListing
	r.cache.Recall(key, &saved)
	doc, err := client.document(ctx, r.page, r.accept, saved.ETag)
	if err != nil {
		return Listing{}, err
	}
	if doc.unchanged {
		for i, location := range saved.Locations {
			saved.Releases[i].location = location
		}
		return Listing{Releases: saved.Releases, Latest: saved.Latest}, nil
	}
	listing, err := r.parse(r.name, doc)
	if err != nil {
		return Listing{}, err
	}
	saved = savedListing{ETag: doc.etag, Latest: listing.Latest, Releases: listing.Releases}
	for i, release := range listing.Releases {
		listing.Releases[i].YankReason = client.login.hide(release.YankReason)
		saved.Locations = append(saved.Locations, release.location)
	}
	if saved.worthKeeping(client.login) {
		r.cache.Keep(key, saved)
	}
	return listing, nil
}

// worthKeeping is false where links are signed or hold a login: those are credentials too, and they expire.
func (s savedListing) worthKeeping(login login) bool {
	for _, location := range s.Locations {
		if u, err := url.Parse(location); err != nil || u.User != nil || u.RawQuery != "" {
			return false
		}
	}
	text := fmt.Sprint(s)
	return s.ETag != "" && login.hide(text) == text
}

func (r *registry) Fetch(ctx context.Context, release Offer, dir string) (string, error) {
	if release.unlisted != nil {
		return "", fmt.Errorf("downloading %s %s: %w", r.name, release.Version, release.unlisted)
	}
	client, err := r.client()
	if err != nil {
		return "", fmt.Errorf("downloading %s: %w", r.name, err)
	}
	defer r.group.await("%s to send %s %s", r.host, r.name, release.Version)()
	file, err := os.CreateTemp(dir, "download-")
	if err != nil {
		return "", err
	}
	if err := errors.Join(client.download(ctx, release, file), file.Close()); err != nil {
		_ = os.Remove(file.Name())
		return "", client.login.conceal(fmt.Errorf("downloading %s %s from %s: %w", r.name, release.Version, release.location, err))
	}
	return file.Name(), nil
}
