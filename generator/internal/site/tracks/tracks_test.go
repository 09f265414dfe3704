package tracks_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/annals-archive/annals/generator/internal/derive/history"
	"github.com/annals-archive/annals/generator/internal/ingest"
	"github.com/annals-archive/annals/generator/internal/ingest/archive"
	"github.com/annals-archive/annals/generator/internal/ingest/extract"
	"github.com/annals-archive/annals/generator/internal/model/ecosystem"
	"github.com/annals-archive/annals/generator/internal/model/record"
	"github.com/annals-archive/annals/generator/internal/model/version"
	"github.com/annals-archive/annals/generator/internal/site/tracks"
	"github.com/annals-archive/annals/generator/internal/store"
	"github.com/annals-archive/annals/generator/internal/store/cache"
	"github.com/annals-archive/annals/generator/internal/testkit/sdktest"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// historyOf returns the loaded history of an invented provider, with one release for each description.
func historyOf(t *testing.T, specs ...string) *history.History {
	t.Helper()
	s, err := store.Open(t.Context(), t.TempDir(), nil)
	must(t, err)
	t.Cleanup(func() { s.Close() })
	records, err := s.Records("acme")
	must(t, err)
	for n, spec := range specs {
		number := fmt.Sprintf("1.%d.0", n)
		release := &record.Release{Version: number, Digest: number}
		ingest.Describe(release, archive.NewTree(ecosystem.NPM, sdktest.TypeScript(t, spec, number)), extract.NewReader())
		must(t, records.NewSaver().Put(release, ""))
	}
	h, err := history.NewOutline(records, version.Selection{}, false).Load(t.Context())
	must(t, err)
	return h
}

// inputsOf returns the input of every piece of a history by its token, or by "FROM N" for the renames of one.
func inputsOf(h *history.History) map[string]*tracks.Input {
	maker := tracks.NewMaker(h, func(token string) string { return token })
	inputs := map[string]*tracks.Input{}
	for _, timeline := range h.Timelines() {
		inputs[timeline.Token] = maker.Of(timeline, timeline.Excerpt())
		for n, in := range maker.Renames(timeline, timeline.Excerpt()) {
			inputs[fmt.Sprint(timeline.Token, " ", n)] = in
		}
	}
	return inputs
}

func piecesOf(t *testing.T, h *history.History) map[string]*tracks.Piece {
	pieces := map[string]*tracks.Piece{}
	for name, in := range inputsOf(h) {
		piece, err := in.Piece()
		must(t, err)
		pieces[name] = piece
	}
	return pieces
}

// growingEnum describes releases in which an input's enum starts with some members, and gains one each time.
func growingEnum(members, releases int) (specs []string) {
	for n := range releases {
		var spec strings.Builder
		spec.WriteString("resources:\n  acme:box/crate:Crate: {inputProperties: {wood: '#/types/acme:box/Wood:Wood'}}\n")
		spec.WriteString("types:\n  acme:box/Wood:Wood:\n    type: string\n    enum:\n")
		for i := range members + n {
			fmt.Fprintf(&spec, "      - {name: Wood%04[1]d, value: wood%04[1]d}\n", i)
		}
		specs = append(specs, spec.String())
	}
	return specs
}

func TestAGrowingEnumCostsOnlyItsNewMembers(t *testing.T) {
	grown := func(members, releases int) map[string]*tracks.Piece {
		return piecesOf(t, historyOf(t, growingEnum(members, releases)...))
	}
	few, many, large := grown(5, 8), grown(5, 32), grown(1000, 8)
	for _, token := range []string{"acme:box/crate:Crate", "acme:exports:box.Wood"} {
		base, longer, larger := len(few[token].Data), len(many[token].Data), len(large[token].Data)
		if longer < base*3 || longer > base*5 {
			t.Errorf("%s: four times the releases take %d bytes, want about four times %d", token, longer, base)
		}
		if larger != base {
			t.Errorf("%s: a thousand members that never change take %d bytes, want the %d that five do", token, larger, base)
		}
	}
}

func TestANewReleaseChangesOnlyThePiecesThatItTouchesOrThatReadThose(t *testing.T) {
	const (
		crate = "  acme:box/crate:Crate: {inputProperties: {lid: string}}\n"
		later = "  acme:box/crate:Crate: {inputProperties: {lid: {type: string, deprecationMessage: Use acme.box.Lid instead.}}}\n"
		tin   = "  acme:box/tin:Tin: {inputProperties: {size: string}}\n"
		can   = "  acme:box/can:Can: {inputProperties: {size: number}, aliases: [{type: 'acme:box/tin:Tin'}]}\n"
		lid   = "  acme:box/lid:Lid: {inputProperties: {size: string}}\n"
	)
	specs := []string{"resources:\n" + crate + tin, "resources:\n" + later + can, "resources:\n" + later + can + lid}
	first, grown := historyOf(t, specs[:2]...), historyOf(t, specs...)
	before, after := piecesOf(t, first), piecesOf(t, grown)
	if rename := before["acme:box/tin:Tin 0"]; rename == nil || rename.Token != "acme:box/can:Can" {
		t.Errorf("the rename's piece is %+v", rename)
	}
	key := func(h *history.History, name string) cache.Key {
		key, err := cache.KeyOf(inputsOf(h)[name])
		must(t, err)
		return key
	}
	var changed, remade []string
	for _, name := range slices.Sorted(maps.Keys(before)) {
		if !reflect.DeepEqual(before[name], after[name]) {
			changed = append(changed, name)
		}
		if key(first, name) != key(grown, name) {
			remade = append(remade, name)
		}
	}
	if want := []string{"acme:box/crate:Crate"}; !slices.Equal(changed, want) || !slices.Equal(remade, want) {
		t.Errorf("%q changed and %q have another input, want %q for both", changed, remade, want)
	}
}

// pack returns where pieces go, and the text of each script by its address.
func shard(t *testing.T, pieces []*tracks.Piece) (tracks.Layout, map[string]string) {
	t.Helper()
	texts := map[string]string{}
	layout, err := tracks.WriteShards(pieces, func(name string, value any) (string, error) {
		data, err := json.Marshal(value)
		texts[name] = string(data)
		return name, err
	})
	must(t, err)
	return layout, texts
}

func TestShardingKeepsScriptsSmallAndSteady(t *testing.T) {
	piece := func(token string, size int, moves ...int) *tracks.Piece {
		data := fmt.Appendf(nil, "%q", token+strings.Repeat(" ", size))
		return &tracks.Piece{Entity: tracks.Entity{Token: token}, Moves: moves, Data: data}
	}
	pieces := []*tracks.Piece{piece("acme:m/huge:Huge", 400_000, 1, 70)}
	for i := range 500 {
		pieces = append(pieces, piece(fmt.Sprintf("acme:m/thing%d:Thing%[1]d", i), 4000))
	}
	layout, before := shard(t, pieces)
	for name, text := range before {
		if strings.Contains(text, "Huge ") {
			if strings.Contains(text, "Thing") || layout.Scripts[name].Moves != "400000000000000002" {
				t.Errorf("the large piece is not alone in %s, or that moves in %s", name, layout.Scripts[name].Moves)
			}
		} else if len(text) > 130_000 {
			t.Errorf("%s has %d bytes", name, len(text))
		}
	}
	pieces[7] = piece(pieces[7].Token, 9000, 71)
	_, after := shard(t, append(pieces, piece("acme:m/new:New", 4000, 71)))
	maps.DeleteFunc(after, func(name, text string) bool { return before[name] == text })
	if len(after) != 3 {
		t.Errorf("one changed and one new piece rewrite %q, want their shards and the list", slices.Sorted(maps.Keys(after)))
	}
}
