package site

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/annals-archive/annals/generator/internal/derive/history"
	"github.com/annals-archive/annals/generator/internal/input/config"
	"github.com/annals-archive/annals/generator/internal/model/api"
	"github.com/annals-archive/annals/generator/internal/model/record"
	"github.com/annals-archive/annals/generator/internal/model/version"
	"github.com/annals-archive/annals/generator/internal/site/output"
	"github.com/annals-archive/annals/generator/internal/site/userpages"
	"github.com/annals-archive/annals/generator/internal/store"
	"github.com/annals-archive/annals/generator/internal/testkit/reach"
)

func TestAProviderCannotReachTheWholeSite(t *testing.T) {
	reach.Never[providerInput](t, reach.WholeSite...)
}

// rebuilder builds one site again and again.
type rebuilder struct {
	t       *testing.T
	dir     string
	records *store.Records
}

func (b *rebuilder) must(err error) {
	b.t.Helper()
	if err != nil {
		b.t.Fatal(err)
	}
}

// publish stores a release whose resources are each "NAME:INPUT".
func (b *rebuilder) publish(number string, resources ...string) {
	pkg := &api.Package{Name: "acme", Language: api.Schema, Entities: map[string]*api.Entity{}}
	for _, resource := range resources {
		name, input, _ := strings.Cut(resource, ":")
		token := "acme:index:" + name
		pkg.Entities[token] = &api.Entity{Token: token, Kind: api.Resource, Inputs: &api.Object{Properties: []api.Property{{Name: input}}}}
	}
	date := time.Date(2024, 1, 1+len(b.records.Entries), 0, 0, 0, 0, time.UTC)
	b.must(b.records.NewSaver().Put(&record.Release{Version: number, Digest: number, Date: date, API: pkg}, ""))
}

// build returns the folders of the releases and timelines that were rendered. It tells them by marking every page
// first, in a way that leaves its size and time alone: only rendering takes the mark away.
func (b *rebuilder) build() string {
	dist := filepath.Join(b.dir, "dist")
	pages := func() []string {
		releases, _ := filepath.Glob(filepath.Join(dist, "acme", "?.?.?", "index.html"))
		timelines, _ := filepath.Glob(filepath.Join(dist, "acme", "resources", "*", "*", "index.html"))
		return append(releases, timelines...)
	}
	for _, page := range pages() {
		info, err := os.Stat(page)
		b.must(err)
		b.must(os.WriteFile(page, []byte(strings.Repeat("#", int(info.Size()))), 0o644))
		b.must(os.Chtimes(page, info.ModTime(), info.ModTime()))
	}
	out, err := output.Open(dist, filepath.Join(b.dir, "pages"))
	b.must(err)
	defer out.Close()
	failures, err := Render(b.t.Context(), Input{
		Config: &config.Config{Providers: []config.Provider{{Name: "acme", FileDiffs: config.AllFileDiffs}}}, Content: &userpages.Set{},
		Outline: func(config.Provider) *history.Outline {
			return history.NewOutline(b.records, version.Selection{}, false)
		},
	}, out)
	b.must(errors.Join(append(failures, err)...))
	b.must(out.Finish())
	var rendered []string
	for _, page := range pages() {
		data, err := os.ReadFile(page)
		b.must(err)
		if data[0] != '#' {
			rendered = append(rendered, filepath.Base(filepath.Dir(page)))
		}
	}
	return fmt.Sprint(rendered)
}

func TestARebuildRendersOnlyWhatIsTouched(t *testing.T) {
	b := &rebuilder{t: t, dir: t.TempDir()}
	s, err := store.Open(t.Context(), filepath.Join(b.dir, "store"), nil)
	b.must(err)
	defer s.Close()
	b.records, err = s.Records("acme")
	b.must(err)
	b.publish("1.0.0", "Can:a", "Crate:a", "Tray:a")
	b.publish("2.0.0", "Can:a", "Crate:a", "Tray:a")
	b.publish("2.1.0", "Can:a", "Crate:a", "Tray:b")
	b.build()
	if got := b.build(); got != "[]" {
		t.Errorf("with nothing new, these were rendered: %s", got)
	}
	for _, test := range []struct{ version, resources, want string }{
		{"2.2.0", "Can:a Crate:a Tray:b", "[2.1.0 2.2.0]"},
		{"2.3.0", "Can:a Crate:b Tray:b", "[2.2.0 2.3.0 crate]"},
		{"2.4.0", "Crate:b Tray:b", "[2.3.0 2.4.0 can]"},
		{"2.5.0", "Crate:b Tray:b", "[2.4.0 2.5.0]"},
		{"1.0.1", "Can:a Crate:a Tray:a", "[1.0.0 1.0.1 2.0.0]"}, // a backport, which moves every later release along
	} {
		b.publish(test.version, strings.Fields(test.resources)...)
		if got := b.build(); got != test.want {
			t.Errorf("%s rendered %s, want %s", test.version, got, test.want)
		}
	}
}
