package source

import (
	"context"
	"crypto/sha1"
	"crypto/sha256"
	"crypto/sha512"
	"encoding/base64"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"
)

const tarball = "the bytes of a release"

// server is a registry on loopback that remembers its requests.
type server struct {
	*httptest.Server
	mu       sync.Mutex
	requests []*http.Request
}

func serve(t *testing.T, handle http.HandlerFunc) *server {
	t.Helper()
	t.Setenv("NETRC", filepath.Join(t.TempDir(), "none"))
	s := &server{}
	s.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		s.mu.Lock()
		s.requests = append(s.requests, r.Clone(context.Background()))
		s.mu.Unlock()
		handle(w, r)
	}))
	t.Cleanup(s.Close)
	return s
}

// headers returns the value that each request so far had for a header.
func (s *server) headers(name string) []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	var values []string
	for _, r := range s.requests {
		values = append(values, r.Header.Get(name))
	}
	return values
}

func page(mediaType, body string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", mediaType)
		_, _ = io.WriteString(w, body)
	}
}

func routes(byURI map[string]http.HandlerFunc) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if handle := byURI[r.RequestURI]; handle != nil {
			handle(w, r)
			return
		}
		http.NotFound(w, r)
	}
}

func redirect(to string) http.HandlerFunc {
	return http.RedirectHandler(to, http.StatusFound).ServeHTTP
}

func sri(data string) string {
	sum := sha512.Sum512([]byte(data))
	return "sha512-" + base64.StdEncoding.EncodeToString(sum[:])
}

// onePackument offers 1.0.0 at the given address.
func onePackument(address string) http.HandlerFunc {
	return page("application/json", fmt.Sprintf(`{"versions": {"1.0.0": {"dist": {"tarball": %q, "integrity": %q}}}}`, address, sri(tarball)))
}

// direct returns a registry source and its client, which notes its waits rather than sleeping.
func direct(t *testing.T, spec Spec) (Source, *client, *[]time.Duration) {
	t.Helper()
	source := newSource(t, spec)
	client, err := source.(*registry).client()
	must(t, err)
	var waits []time.Duration
	client.timer = func(d time.Duration) <-chan time.Time {
		waits = append(waits, d)
		return time.After(0)
	}
	return source, client, &waits
}

func TestPackument(t *testing.T) {
	s := serve(t, routes(map[string]http.HandlerFunc{
		"/npm/@acme%2facme": page("application/json", fmt.Sprintf(`{
			"name": "@acme/acme", "dist-tags": {"latest": "1.9.0", "odd": 1},
			"time": {"created": "2020-01-01T00:00:00Z", "0.1.0": "2020-01-01T00:00:00Z", "1.9.0": "2024-05-06T09:08:09.123+02:00", "1.10.0": 5},
			"versions": {
				"1.10.0": {"deprecated": "use 1.9", "license": {}, "dist": {"tarball": "files/a.tgz", "shasum": "%x", "integrity": null}},
				"1.9.0": {"deprecated": false, "dist": {"tarball": "/npm/files/a.tgz", "integrity": %q, "shasum": "ignored"}},
				"1.10.0-alpha.1": {"deprecated": true}
			}}`, sha1.Sum([]byte(tarball)), sri(tarball))),
		"/npm/files/a.tgz": func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Encoding", "gzip")
			_, _ = io.WriteString(w, tarball)
		},
	}))
	source := newSource(t, Spec{Package: onNPM("@acme/acme"), Registry: s.URL + "/npm", UserAgent: "annals/1"})
	listing := list(t, source)
	wantReleases(t, listing, "1.9.0 2024-05-06T07:08:09Z", "1.10.0-alpha.1 yanked()", "1.10.0 yanked(use 1.9)")
	if want := fmt.Sprintf("sha512:%x", sha512.Sum512([]byte(tarball))); listing.Latest != "1.9.0" || listing.Releases[0].Integrity != want {
		t.Errorf("got %+v", listing)
	}
	for _, i := range []int{0, 2} {
		if got := fetch(t, source, listing.Releases[i]); got != tarball {
			t.Errorf("got %q", got)
		}
	}
	_, err := source.Fetch(t.Context(), listing.Releases[1], t.TempDir())
	wantError(t, err, "no http or https address")
	_, err = source.Fetch(t.Context(), Pin("1.9.0"), t.TempDir())
	wantError(t, err, "lists no such version")
	if got := slices.Compact(s.headers("User-Agent")); !slices.Equal(got, []string{"annals/1"}) {
		t.Errorf("user agents: %q", got)
	}
}

func TestSimpleIndexAsJSON(t *testing.T) {
	s := serve(t, routes(map[string]http.HandlerFunc{
		"/simple/pulumi-acme/": redirect("/moved/acme/"),
		"/moved/acme/": page(simpleJSON, fmt.Sprintf(`{"meta": {"api-version": "1.4"}, "files": [
			{"filename": "pulumi_acme-1.0.0.tar.gz", "url": "no", "upload-time": "2024-01-01T00:00:00.5Z"},
			{"filename": "pulumi_acme-1.0.0-cp39-abi3-win32.whl", "url": "no"},
			{"filename": "Pulumi.Acme-1.0.0-py3-none-any.whl", "url": "../a", "hashes": {"md5": "0", "sha256": %[1]q}, "upload-time": "2024-02-02T00:00:00Z"},
			{"filename": "pulumi-acme-0.9.zip", "url": "../a", "yanked": "broken", "hashes": {}},
			{"filename": "pulumi_acme-1.1.0a7-py3-none-any.whl", "url": "no", "yanked": true},
			{"filename": "pulumi_acme-1.1.0a7.tar.gz", "url": "../a", "yanked": false},
			{"filename": "pulumi_acme-2.0-py2.7.egg", "url": "no"},
			{"filename": "pulumi-acme-extra-3.0.tar.gz", "url": "no"}]}`, checksum([]byte(tarball)))),
		"/moved/a": page("application/zip", tarball),
	}))
	source := newSource(t, Spec{Package: onPyPI("Pulumi_ACME"), Registry: s.URL + "/simple/"})
	listing := list(t, source)
	wantReleases(t, listing, "0.9 yanked(broken)", "1.0.0 2024-01-01T00:00:00Z", "1.1.0a7")
	for _, r := range listing.Releases {
		if got := fetch(t, source, r); got != tarball {
			t.Errorf("%s: got %q", r.Version, got)
		}
	}
}

func TestSimpleIndexAsHTML(t *testing.T) {
	s := serve(t, routes(map[string]http.HandlerFunc{
		"/acme/": page("text/html; charset=utf-8", `<!DOCTYPE html><html><head><base href="/files/"></head><body><a href="../">up</a>
			<A HREF="acme-1.0%2Blocal-py3-none-any.whl?a=1&amp;b=2#sha256=`+checksum([]byte(tarball))+`">acme-1.0+lo..&gt;</A>
			<a href="acme-1.1.tar.gz" data-yanked>x</a> <a href="acme-1.2.tar.gz" data-yanked="a &lt; b">x</a></body></html>`),
		"/files/acme-1.0%2Blocal-py3-none-any.whl?a=1&b=2": page("application/zip", tarball),
	}))
	source := newSource(t, Spec{Package: onPyPI("acme"), Registry: s.URL})
	listing := list(t, source)
	wantReleases(t, listing, "1.0+local", "1.1 yanked()", "1.2 yanked(a < b)")
	if r := listing.Releases[0]; fetch(t, source, r) != tarball || r.Integrity != "sha256:"+checksum([]byte(tarball)) {
		t.Errorf("got %+v", r)
	}
}

func TestDoubtfulListingsAreErrors(t *testing.T) {
	npm, pypi := Spec{Package: onNPM("acme")}, Spec{Package: onPyPI("acme")}
	for _, test := range []struct {
		spec   Spec
		answer http.HandlerFunc
		want   string
	}{
		{npm, http.NotFound, "404"},
		{npm, page("text/html", "<html>Log in</html>"), "not an npm package document"},
		{npm, page("application/json", `{"versions": {"1.0.0": {}`), "not an npm package document"},
		{npm, page("application/json", `{"error": "no"}`), "names no release"},
		{npm, page("application/json", `{"time": {"unpublished": {"time": "2024-01-01T00:00:00Z"}}}`), "unpublished"},
		{npm, page("application/json", `{"name": "other", "versions": {"1.0.0": {}}}`), "another package"},
		{npm, status(http.StatusNotModified), "304"},
		{npm, redirect("/acme"), "more than 10 redirects"},
		{npm, redirect("file:///acme"), "other than http"},
		{pypi, page("text/html", `<html><a href="/login">Log in</a></html>`), "names no release"},
		{pypi, page("text/html", `<html><body><a href="acme-1.0.tar.gz">a</a>`), "cut short"},
		{pypi, page("text/plain", "acme-1.0.tar.gz"), `"text/plain"`},
		{pypi, page(simpleJSON, `{"files": []}`), "names no release"},
		{pypi, page(simpleJSON, `{"meta": {"api-version": "2.0"}}`), `"2.0"`},
		{pypi, page("text/html", `<meta name="pypi:repository-version" content="2.0">`), `"2.0"`},
	} {
		test.spec.Registry = serve(t, test.answer).URL
		source, _, waits := direct(t, test.spec)
		_, err := source.List(t.Context())
		wantError(t, err, "acme", test.want)
		if len(*waits) > 0 {
			t.Errorf("%s was retried", test.want)
		}
	}
}

func TestETags(t *testing.T) {
	s := serve(t, routes(map[string]http.HandlerFunc{
		"/a.tgz": page("application/gzip", tarball),
		"/acme": func(w http.ResponseWriter, r *http.Request) {
			if w.Header().Set("ETag", `"one"`); r.Header.Get("If-None-Match") == `"one"` {
				w.WriteHeader(http.StatusNotModified)
				return
			}
			onePackument("a.tgz")(w, r)
		},
	}))
	spec := Spec{Package: onNPM("acme"), Registry: s.URL, CacheDir: filepath.Join(t.TempDir(), "cache")}
	first, second := list(t, newSource(t, spec)), list(t, newSource(t, spec))
	if !slices.Equal(first.Releases, second.Releases) || fetch(t, newSource(t, spec), second.Releases[0]) != tarball {
		t.Errorf("got %+v, then %+v", first, second)
	}
	damageCache(t, spec.CacheDir, "1.0.0", "6.6.6")
	wantReleases(t, list(t, newSource(t, spec)), "1.0.0")
	must(t, os.RemoveAll(spec.CacheDir))
	wantReleases(t, list(t, newSource(t, spec)), "1.0.0")
	if got, want := s.headers("If-None-Match"), []string{"", `"one"`, "", "", ""}; !slices.Equal(got, want) {
		t.Errorf("sent %q, want %q", got, want)
	}
}

func cacheFiles(t *testing.T, dir string) []string {
	t.Helper()
	files, err := filepath.Glob(filepath.Join(dir, "*"))
	must(t, err)
	return files
}

func damageCache(t *testing.T, dir, good, bad string) {
	t.Helper()
	for _, path := range cacheFiles(t, dir) {
		must(t, os.WriteFile(path, []byte(strings.ReplaceAll(readFile(t, path), good, bad)), 0o644))
	}
}

func checksum(data []byte) string { return fmt.Sprintf("%x", sha256.Sum256(data)) }
