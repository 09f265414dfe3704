package history_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/annals-archive/annals/generator/internal/derive/history"
	"github.com/annals-archive/annals/generator/internal/ingest"
	"github.com/annals-archive/annals/generator/internal/ingest/archive"
	"github.com/annals-archive/annals/generator/internal/ingest/extract"
	"github.com/annals-archive/annals/generator/internal/model/ecosystem"
	"github.com/annals-archive/annals/generator/internal/model/record"
	"github.com/annals-archive/annals/generator/internal/model/version"
	"github.com/annals-archive/annals/generator/internal/store"
	"github.com/annals-archive/annals/generator/internal/testkit/sdktest"
)

const crate = "acme:box/crate:Crate"

// archived stores releases, each "VERSION INPUTS", as if published a day apart in the order given. The inputs are
// Crate's; "none" leaves Crate out, and "unread" breaks its file.
func archived(t *testing.T, releases ...string) *store.Records {
	t.Helper()
	s, err := store.Open(t.Context(), t.TempDir(), nil)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { s.Close() })
	records, err := s.Records("acme")
	if err != nil {
		t.Fatal(err)
	}
	for day, text := range releases {
		number, inputs, _ := strings.Cut(text, " ")
		spec := "types: {'acme:box/Lid:Lid': {properties: {pin: string}}}\nresources:\n  acme:tin/can:Can: {}\n"
		if inputs != "none" {
			spec += fmt.Sprintf("  %s: {inputProperties: {%s}}\n", crate, strings.Replace(inputs, "unread", "", 1))
		}
		files := sdktest.TypeScript(t, strings.ReplaceAll(spec, "LID", `"#/types/acme:box/Lid:Lid"`), number)
		if inputs == "unread" {
			files["box/crate.d.ts"] = "export declare class Crate extends { /* "
		}
		release := &record.Release{Version: number, Digest: number, Date: time.Date(2024, 1, 1+day, 0, 0, 0, 0, time.UTC)}
		ingest.Describe(release, archive.NewTree(ecosystem.NPM, files), extract.NewReader())
		if err := records.NewSaver().Put(release, ""); err != nil {
			t.Fatal(err)
		}
	}
	return records
}

func load(t *testing.T, records *store.Records) *history.History {
	t.Helper()
	h, err := history.NewOutline(records, version.Selection{Prereleases: true}, false).Load(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return h
}

// dates words what a timeline's tree says of each property.
func dates(t *testing.T, timeline *history.Timeline) []string {
	loaded, err := timeline.Excerpt().Load()
	if err != nil {
		t.Fatal(err)
	}
	start := func(o history.Start) string {
		if o.OrEarlier {
			return o.Release.Version + " or earlier"
		}
		return o.Release.Version
	}
	var out []string
	for _, p := range loaded.Tree.Properties {
		switch {
		case p.Now == nil:
			if lastSeen, removedBy := p.End(); removedBy != nil {
				out = append(out, p.Path+" removed in "+removedBy.Version)
			} else {
				out = append(out, p.Path+" last seen in "+lastSeen)
			}
		case p.Now.Deprecation != "":
			out = append(out, p.Path+" deprecated in "+start(p.DeprecatedSince()))
		default:
			out = append(out, p.Path+" since "+start(p.Since()))
		}
	}
	return out
}

func TestPropertyDates(t *testing.T) {
	const deprecated = "a: {type: string, deprecationMessage: Old.}"
	for name, test := range map[string]struct{ releases, want []string }{
		"the archive's start is no beginning": {
			[]string{"1.0.0 a: string", "1.1.0 a: string, lid: LID", "1.2.0 a: string, lid: LID"},
			[]string{"a since 1.0.0 or earlier", "lid since 1.1.0", "lid.pin since 1.1.0"},
		},
		"a return starts anew": {
			[]string{"1.0.0 a: string", "2.0.0 none", "3.0.0 a: string"},
			[]string{"a since 3.0.0"},
		},
		"what goes with its parent": {
			[]string{"1.0.0 lid: LID", "2.0.0 a: string", "2.1.0 " + deprecated, "2.2.0 " + deprecated},
			[]string{"a deprecated in 2.1.0", "lid removed in 2.0.0", "lid.pin removed in 2.0.0"},
		},
		"a backport is not where a property began": {
			[]string{"1.0.0 a: string", "2.0.0 a: string, b: string", "1.0.1 a: string, b: string, c: string"},
			[]string{"a since 1.0.0 or earlier", "b since 2.0.0", "c last seen in 1.0.1"},
		},
		"nor is a prerelease": {
			[]string{"1.0.0 a: string", "1.1.0-alpha.1 b: string", "1.1.0 b: string", "1.2.0-alpha.1 c: string"},
			[]string{"a removed in 1.1.0", "b since 1.1.0", "c last seen in 1.2.0-alpha.1"},
		},
		"an unread file leaves the date open": {
			[]string{"1.0.0 a: string", "1.1.0 unread", "1.2.0 b: string"},
			[]string{"a last seen in 1.0.0", "b since 1.2.0 or earlier"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			if got := dates(t, load(t, archived(t, test.releases...)).Timeline(crate)); !slices.Equal(got, test.want) {
				t.Errorf("got %q\nwant %q", got, test.want)
			}
		})
	}
}

func TestFollowTellsOfComingBackWithAParent(t *testing.T) {
	life, err := load(t, archived(t, "1.0.0 lid: LID", "1.1.0 lid: LID", "2.0.0 a: string", "2.1.0 lid: LID")).Timeline(crate).Follow("lid.pin")
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, event := range life.Events {
		kinds := ""
		for _, change := range event.Changes {
			kinds += string(change.Kind)
		}
		got = append(got, fmt.Sprint(event.Version, " ", kinds, " ", event.Returned))
	}
	if want := []string{"1.0.0  false", "2.0.0 removed false", "2.1.0 added true"}; !slices.Equal(got, want) || !life.Present {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestLatestAndSkippedReleases(t *testing.T) {
	records := archived(t, "1.0.0 none", "1.3.0 none", "1.4.0 none", "2.0.0-rc.1 none")
	listed := []string{"1.0.0", "1.1.0", "1.2.0-rc.1", "1.2.0", "1.3.0", "1.4.0"}
	for _, test := range []struct {
		tag    string
		yanked bool
		want   string
	}{{"", false, "1.4.0"}, {"1.0.0", false, "1.0.0"}, {"9.0.0", false, "1.4.0"}, {"", true, "1.3.0"}} {
		if err := records.PutListing(store.Listing{Versions: listed, Latest: test.tag}); err != nil {
			t.Fatal(err)
		}
		if err := records.PutSourceStatus("1.4.0", store.SourceStatus{Status: record.Status{Yanked: test.yanked}}); err != nil {
			t.Fatal(err)
		}
		h := history.NewOutline(records, version.Selection{Prereleases: true}, false)
		if h.Latest.Version != test.want || h.Release("1.3.0").Skipped != 2 || h.Release("1.4.0").Skipped != 0 {
			t.Errorf("%+v: the latest is %s, and 1.3.0 skips %d", test, h.Latest.Version, h.Release("1.3.0").Skipped)
		}
	}
}
