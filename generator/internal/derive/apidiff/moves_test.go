package apidiff_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/annals-archive/annals/generator/internal/derive/apidiff"
	"github.com/annals-archive/annals/generator/internal/ingest/archive"
	"github.com/annals-archive/annals/generator/internal/ingest/extract"
	"github.com/annals-archive/annals/generator/internal/model/api"
	"github.com/annals-archive/annals/generator/internal/model/ecosystem"
	"github.com/annals-archive/annals/generator/internal/testkit/sdktest"
)

func TestWhatHasNoAliasGoesWhereItsResourcesWent(t *testing.T) {
	python := func(spec string) *api.Package {
		return extract.NewReader().Read(archive.NewTree(ecosystem.PyPI, sdktest.Python(t, spec, "1.0.0")))
	}
	const module = `
resources:
  acme:MODULE:Drum: {aliases: [{type: "acme:yard:Drum"}], inputProperties: {rim: "#/types/acme:MODULE:DrumRim", finish: "#/types/acme:MODULE:FINISH"}}
  acme:box:SPLIT: {}
functions:
  acme:MODULE:getDrum: {inputs: {properties: {KEYS}}}
  acme:box:getLid: {inputs: {properties: {KEYS}}}
types:
  acme:MODULE:DrumRim: {properties: {steel: boolean}}
  acme:MODULE:FINISH: {type: string, enum: [{value: matt}]}`
	old := python(strings.NewReplacer("MODULE", "yard", "FINISH", "UvFinish", "SPLIT", "Keg", "KEYS", "b: string").Replace(module))
	cur := python(strings.NewReplacer("MODULE", "band", "FINISH", "UVFinish", "SPLIT", "KegTap", "KEYS", "a: string, b: string, c: string").Replace(module))
	changes := apidiff.Compare(old, cur)
	moves := apidiff.NewMoves(old, cur, changes)
	for gone, want := range map[string]string{
		"yard": "band", "yard.get_drum": "band.get_drum", "yard.DrumRimArgs": "band.DrumRimArgs", "yard.UvFinish": "band.UVFinish",
		"box.Keg": "box.KegTap", "box.get_drum": "",
	} {
		if got := strings.Join(moves.Of(gone), " "); got != want {
			t.Errorf("%s is now %q, want %q", gone, got, want)
		}
	}
	var told []string
	for _, c := range changes {
		if c.Entity == api.Function && (c.Replacement != "" || c.Shifts) {
			told = append(told, c.Local.Entity+" "+c.Local.Replacement+c.Path)
		}
	}
	if want := []string{"box.get_lid a", "yard.get_drum band.get_drum"}; !slices.Equal(told, want) {
		t.Errorf("the changes with a replacement or a shift are %q, want %q", told, want)
	}
}
