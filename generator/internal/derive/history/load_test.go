package history_test

import (
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"testing"

	"github.com/annals-archive/annals/generator/internal/model/api"
	"github.com/annals-archive/annals/generator/internal/store"
)

var eventful = []string{
	"1.0.0 a: string, lid: LID", "1.1.0 a: {type: string, description: New.}, b: number, lid: LID", "1.2.0 b: string", "1.3.0 unread",
	"1.4.0 b: string, lid: LID", "2.0.0 none", "2.1.0 z: string, lid: LID", "1.0.1 a: string, c: string",
}

func TestEditsGiveEachReleasesOwnEntity(t *testing.T) {
	records := archived(t, eventful...)
	timeline := load(t, records).Timeline(crate)
	loaded, err := timeline.Excerpt().Load()
	if err != nil || len(timeline.Runs) != len(eventful) {
		t.Fatalf("%d runs (%v)", len(timeline.Runs), err)
	}
	for i, run := range timeline.Runs {
		whole, err := records.Load(t.Context(), []*store.Entry{run.Entry})
		if err != nil {
			t.Fatal(err)
		}
		got, want := loaded.Subjects[i], whole[0].API
		if !reflect.DeepEqual(got.Entity, want.Entities[crate]) {
			t.Errorf("%s: got %+v\nwant %+v", run.Version, got.Entity, want.Entities[crate])
		}
		if got.Entity == nil {
			continue
		}
		for _, side := range api.Sides {
			for _, id := range got.Entity.Side(side).AppendRefs(nil) {
				if !got.Package.Objects[id].Equal(want.Objects[id]) {
					t.Errorf("%s: the type %s differs", run.Version, id)
				}
			}
		}
	}
}

func TestOnlyReleasesThatTheCacheLacksAreCompared(t *testing.T) {
	records := archived(t, eventful...)
	want := dates(t, load(t, records).Timeline(crate))
	keys := records.Cache().Keys()

	files, _ := filepath.Glob(filepath.Join(string(records.Cache()), "*"))
	if err := os.Truncate(files[0], 20); err != nil {
		t.Fatal(err)
	}
	if got := dates(t, load(t, records).Timeline(crate)); !slices.Equal(got, want) || !slices.Equal(records.Cache().Keys(), keys) {
		t.Errorf("after damage to the cache: got %q, want %q", got, want)
	}

	if err := os.RemoveAll(filepath.Join(records.Dir(), "packs")); err != nil {
		t.Fatal(err)
	}
	if got := dates(t, load(t, records).Timeline(crate)); !slices.Equal(got, want) {
		t.Errorf("with no API to read: got %q, want %q", got, want)
	}
}
