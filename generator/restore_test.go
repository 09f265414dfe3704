package generator_test

import (
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/annals-archive/annals/generator/internal/testkit/sdktest"
	"github.com/annals-archive/annals/generator/internal/testkit/sitetest"
)

const recordsIndex = "records/index.json"

// liveSite serves a site's files under /changelog/, and notes what was asked for.
type liveSite struct {
	url   string
	login string // the Authorization that it demands, if any

	mu    sync.Mutex
	asked []string
}

func publish(t *testing.T, files map[string]string) *liveSite {
	live := &liveSite{}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		name := strings.TrimPrefix(r.URL.Path, "/changelog/")
		live.mu.Lock()
		defer live.mu.Unlock()
		live.asked = append(live.asked, name)
		switch text, found := files[name]; {
		case r.Header.Get("Authorization") != live.login:
			w.WriteHeader(http.StatusUnauthorized)
		case text == "redirect":
			http.Redirect(w, r, "/sign-in", http.StatusFound)
		case !found:
			w.WriteHeader(http.StatusNotFound)
		default:
			fmt.Fprint(w, text)
		}
	}))
	t.Cleanup(server.Close)
	live.url = server.URL + "/changelog"
	return live
}

// publishing adds the site's keys to the configuration, with publish_records.
func (p *project) publishing(keys string) *project {
	text, _ := os.ReadFile(p.opts.Config)
	sitetest.Write(p.t, p.opts.Config, "publish_records: true\n"+keys+"\n"+string(text))
	return p
}

func TestASiteRestoresItsOwnStore(t *testing.T) {
	b := newBridged(t)
	b.tag(0, 1, 2)
	b.release(0, 1, 2).configure(b.folders()).publishing("")
	b.opts.Restore = publish(t, nil).url
	site := b.build()
	wantTexts(t, "the first deploy's notes", strings.Join(b.noted, "\n"), "has no records yet")
	for name, text := range site {
		if strings.Contains(text, b.URL) || strings.Contains(text, b.own.Dir) || strings.Contains(text, filepath.Dir(b.opts.Store)) {
			t.Errorf("%s holds the registry's address or a local path", name)
		}
	}

	t.Setenv("SITE_TOKEN", "s3cret")
	live := publish(t, site)
	live.login = "Bearer s3cret"
	b.remove(b.opts.Store, b.opts.Output)
	b.configure(b.folders() + "last: 1").publishing("token_env: SITE_TOKEN")
	b.opts.Restore = live.url
	b.wantSite(site)
	b.wantWarnings()

	live.asked = nil
	summary, err := b.tryBuild()
	if err != nil || !slices.Equal(live.asked, []string{recordsIndex}) || !strings.Contains(summary.String(), "records ") {
		t.Errorf("with a warm store it asked for %v, and said %v, %v", live.asked, summary, err)
	}

	sitetest.Write(t, b.records("packs/*")[0], "damaged")
	b.wantSite(site)
	b.wantWarnings()

	b.opts.Restore, b.opts.NoRecords = "", true
	for name := range b.build() {
		if strings.HasPrefix(name, "records/") {
			t.Errorf("without records, the site has %s", name)
		}
	}
}

func TestAFailedRestoreBuildsNothing(t *testing.T) {
	t.Parallel()
	p := newProject(t).release(0, 1).publishing("")
	site := p.build()
	const release = "records/providers/acme/releases/1.0.0.release"
	with := func(name, text string) map[string]string {
		files := maps.Clone(site)
		if files[name] = text; text == "" {
			delete(files, name)
		}
		return files
	}
	indexWith := func(old, replacement string) map[string]string {
		return with(recordsIndex, strings.ReplaceAll(site[recordsIndex], old, replacement))
	}
	for want, files := range map[string]map[string]string{
		"does not match the stated sha256": with(release, site[release][:40]),
		"404":                              with(release, ""),
		"is no index":                      with(recordsIndex, "<html>Sign in</html>"),
		"upgrade Annals":                   indexWith(`"format":2`, `"format":99`),
		"another package":                  indexWith("@acme/pulumi-acme", "@other/pulumi-acme"),
		`another site, "Provider`:          indexWith(`"name":"acme"`, `"name":"other"`),
		`another site, "Theirs`:            indexWith("Provider changelog", "Theirs"),
		"no record of acme":                indexWith("providers/acme/releases/1.0.0", "providers/acme/releases/../../../../1.0.0"),
		"after a redirect":                 with(recordsIndex, "redirect"),
		"401":                              site,
	} {
		t.Run(want, func(t *testing.T) {
			t.Parallel()
			q, live := p.afresh().publishing(""), publish(t, files)
			if want == "401" {
				live.login = "Bearer s3cret"
			}
			q.opts.Restore = live.url
			summary, err := q.tryBuild()
			if summary != nil || err == nil || !strings.Contains(err.Error(), want) {
				t.Fatalf("got %v and %v", summary, err)
			}
			for _, path := range []string{q.opts.Output, filepath.Join(q.opts.Store, "records", "providers")} {
				if _, err := os.Stat(path); err == nil {
					t.Errorf("%s was written", path)
				}
			}
		})
	}
}

func TestAFolderTakesNoRecordsOfAnotherPackage(t *testing.T) {
	t.Parallel()
	p := newProject(t).release(0).publishing("")
	q := p.afresh()
	q.opts.Restore = publish(t, p.build()).url
	other := strings.ReplaceAll(sdktest.Schema(t, grownSpec(0), "2.0.0"), "acme", "other")
	sitetest.Write(t, filepath.Join(filepath.Dir(q.opts.Config), "schemas", "other-2.0.0.json"), other)
	sitetest.Write(t, q.opts.Config, "providers: [{name: acme, dir: schemas}]")
	if _, err := q.tryBuild(); err == nil || !strings.Contains(err.Error(), "another package") {
		t.Errorf("got %v", err)
	}
}
