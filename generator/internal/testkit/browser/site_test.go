package browser

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/annals-archive/annals/generator"
	"github.com/annals-archive/annals/generator/internal/testkit/sdktest"
)

// site is a built site, in a folder and served from a sub-path on loopback.
type site struct {
	dir          string // holds content/, a folder of releases for each provider, and dist/
	file, served string // its two roots
}

// shared returns a function that builds a site when it is first needed, from what prepare writes into a folder.
// A test that changes the site's files for a while must not run in parallel.
func shared(prepare func(t testing.TB, dir string)) func(testing.TB) *site {
	var mu sync.Mutex
	var built *site
	return func(t testing.TB) *site {
		t.Helper()
		mu.Lock()
		defer mu.Unlock()
		if built == nil {
			built = build(t, prepare)
		}
		return built
	}
}

func build(t testing.TB, prepare func(t testing.TB, dir string)) *site {
	t.Helper()
	dir, err := os.MkdirTemp("", "annals-browser")
	must(t, err)
	dist := filepath.Join(dir, "dist")
	host := http.NewServeMux()
	host.Handle("/some/changelog/", http.StripPrefix("/some/changelog", files(dist)))
	host.HandleFunc("/favicon.ico", func(http.ResponseWriter, *http.Request) {})
	server := httptest.NewServer(host)
	atExit(func() { _ = os.RemoveAll(dir) }, server.Close)
	s := &site{dir, folderURL(dist), server.URL + "/some/changelog/"}
	prepare(t, dir)
	_, err = generator.Build(t.Context(), generator.Options{
		Config: filepath.Join(dir, "content", "providers.yaml"), Output: dist, Store: filepath.Join(dir, "store"), BaseURL: s.served,
	})
	must(t, err)
	return s
}

func folderURL(dir string) string {
	folder := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(dir), "/") + "/"}
	return folder.String()
}

// files serves a folder as a static host does. http.FileServer would redirect index.html.
func files(dir string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		file, err := http.Dir(dir).Open(r.URL.Path)
		if err != nil {
			http.NotFound(w, r)
			return
		}
		defer file.Close()
		http.ServeContent(w, r, r.URL.Path, time.Time{}, file)
	}
}

// bothWays runs a journey from the folder and over HTTP.
func (s *site) bothWays(t *testing.T, journey func(b *tab)) {
	t.Run("file", func(t *testing.T) { journey(newTab(t, s.file)) })
	t.Run("http", func(t *testing.T) { journey(newTab(t, s.served)) })
}

// release returns the path of a provider's release, a tarball or a schema.
func (s *site) release(t testing.TB, provider, version string) string {
	t.Helper()
	paths, err := filepath.Glob(filepath.Join(s.dir, provider, "*-"+version+"[.\\-]*"))
	if err != nil || len(paths) != 1 {
		t.Fatalf("%s %s should be one file, is %q (%v)", provider, version, paths, err)
	}
	return paths[0]
}

func write(t testing.TB, path, text string) string {
	t.Helper()
	must(t, os.MkdirAll(filepath.Dir(path), 0o755))
	must(t, os.WriteFile(path, []byte(text), 0o644))
	return path
}

// configure writes a providers.yaml in which each provider is the folder of its name.
func configure(t testing.TB, dir string, providers ...string) {
	t.Helper()
	text := "title: Test archive\nproviders:\n"
	for _, name := range providers {
		text += fmt.Sprintf("  - {name: %[1]s, dir: ../%[1]s}\n", name)
	}
	write(t, filepath.Join(dir, "content", "providers.yaml"), text)
}

// publish writes an npm release of an invented provider, after any edits to its files.
func publish(t testing.TB, dir, provider, version, spec string, edits ...func(files map[string]string)) {
	t.Helper()
	files := sdktest.TypeScript(t, spec, version)
	for _, edit := range edits {
		edit(files)
	}
	sdktest.WriteTarball(t, filepath.Join(dir, provider, provider+"-"+version+".tgz"), files)
}
