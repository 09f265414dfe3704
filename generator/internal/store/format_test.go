package store

import (
	"bytes"
	"os"
	"reflect"
	"slices"
	"testing"

	"google.golang.org/protobuf/encoding/protowire"

	"github.com/annals-archive/annals/generator/internal/model/api"
	"github.com/annals-archive/annals/generator/internal/model/record"
)

func encoded[T any](value T, fields func(*message, *T)) []byte {
	m := &message{writing: true}
	fields(m, &value)
	return m.data
}

func TestUnknownFieldsArePassedOver(t *testing.T) {
	later := func(m *message, p *api.Property) {
		text(m, 1, &p.Name)
		m.data = protowire.AppendFixed64(protowire.AppendTag(m.data, 2, protowire.Fixed64Type), 1)
		nested(m, 3, &api.Type{Kind: api.ForeignName + 1}, typeFields)
		text(m, 11, &p.Docs)
		number(m, 900, new(7))
		text(m, 901, new("a later fact"))
	}
	want := api.Property{Name: "size", Docs: "In millimetres."}
	data := encoded([]api.Property{want, want}, func(m *message, all *[]api.Property) { list(m, 3, all, later) })
	m, got := &message{cursor: cursor{data: data}}, api.Object{}
	objectFields(m, &got)
	if m.broken || !reflect.DeepEqual(got.Properties, []api.Property{want, want}) {
		t.Errorf("got %+v", got)
	}
}

func TestMessageCutShortIsBroken(t *testing.T) {
	data := encoded(chunk{entities: []*api.Entity{{Token: "acme:box:Crate", Inputs: &api.Object{Name: "CrateArgs"}}}}, chunkFields)
	for end := 1; end < len(data); end++ {
		m := &message{cursor: cursor{data: data[:end]}}
		chunkFields(m, &chunk{})
		if !m.broken {
			t.Errorf("%d of %d bytes pass for whole", end, len(data))
		}
	}
}

func TestRunsOfLinesComeBack(t *testing.T) {
	want := []record.Line{{Text: "a"}, {}, {Text: "b\r"}, {}, {Op: record.Insert}, {Op: record.Insert, NoNewline: true, Text: "c"}}
	if runs := joinRuns(want); len(runs) != 3 || !slices.Equal(splitRuns(runs), want) {
		t.Errorf("got the runs %+v", runs)
	}
}

func format1Store(t *testing.T) string {
	t.Helper()
	dir := t.TempDir()
	must(t, os.CopyFS(dir, os.DirFS("../../testdata/store-1")))
	return dir
}

func TestOneReleaseMayHavePacksOfBothFormats(t *testing.T) {
	dir := format1Store(t)
	records := openRecords(t, dir)
	old := records.Entries["1.1.0"]
	want, err := records.Load(t.Context(), []*Entry{old})
	must(t, err)
	oldBody, err := old.contents()
	must(t, err)
	saver := records.NewSaver()
	must(t, saver.Put(want[0], ""))
	mixed := *records.Entries["1.1.0"]
	newBody, err := mixed.contents()
	must(t, err)
	if len(mixed.Packs) != 1 || slices.Contains(old.Packs, mixed.Packs[0]) {
		t.Fatalf("the chunks of format 2 were taken for those in %v", mixed.Packs)
	}

	var ids []chunkID
	for i := range newBody.chunks {
		ids = append(ids, []contents{oldBody, newBody}[i%2].chunks[i].id)
	}
	mixed.Packs = nil
	must(t, saver.putEntry(&mixed, newBody.api, ids))
	records = openRecords(t, dir)
	got, err := records.Load(t.Context(), []*Entry{records.Entries["1.1.0"]})
	if err != nil || len(mixed.Packs) < 2 || !reflect.DeepEqual(got, want) {
		t.Errorf("from the packs %v, the release came back otherwise (%v)", mixed.Packs, err)
	}
}

func TestChangedFormatDigitIsDamage(t *testing.T) {
	dir := format1Store(t)
	records := openRecords(t, dir)
	must(t, records.NewSaver().Put(release("3.0.0", 1), ""))
	for version, format := range map[string]string{"1.0.0": "2", "1.1.0": "0", "3.0.0": "1"} {
		data, err := os.ReadFile(records.ReleasePath(version))
		must(t, err)
		copy(data[bytes.IndexByte(data, ' ')+1:], format)
		must(t, writeFile(records.ReleasePath(version), data))
		if !openRecords(t, dir).ReleaseDamaged(version) {
			t.Errorf("%s was read as format %s", version, format)
		}
	}
}
