package guidance_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/annals-archive/annals/generator/internal/derive/guidance"
	"github.com/annals-archive/annals/generator/internal/ingest/archive"
	"github.com/annals-archive/annals/generator/internal/ingest/extract"
	"github.com/annals-archive/annals/generator/internal/model/api"
	"github.com/annals-archive/annals/generator/internal/model/ecosystem"
	"github.com/annals-archive/annals/generator/internal/model/record"
	"github.com/annals-archive/annals/generator/internal/model/usage"
	"github.com/annals-archive/annals/generator/internal/testkit/sdktest"
)

const crate = "acme:box/crate:Crate"

func read(t *testing.T, inputs string) *api.Package {
	t.Helper()
	spec := "resources: {" + crate + ": {inputProperties: {label: string, wallColours: string, shelfState: string, " + inputs + "}}}"
	return extract.NewReader().Read(archive.NewTree(ecosystem.Schema, map[string]string{archive.SchemaPath: sdktest.Schema(t, spec, "1.0.0")}))
}

func guide(t *testing.T, class record.NoteClass, text string) *guidance.Guide {
	t.Helper()
	old, cur := read(t, "secret: string"), read(t, "lockSecret: {type: string, willReplaceOnChanges: true}")
	return guidance.New(old, cur, []record.Note{{Class: class, Text: text, Tokens: []string{crate}}})
}

func TestASentenceExplainsAFinding(t *testing.T) {
	const text = "- `label` is now a single nested attribute instead of a block.\n- Mind that `label` once held the `secret`.\n" +
		"- `secret` is now `lock_secret`. Rename it.\n\n```hcl\nsecret = 1\n```"
	removed := record.Change{Token: crate, Side: api.Input, Path: "secret", Kind: record.Removed}
	f := record.ProgramFinding{Change: &removed}
	guide(t, record.GuideNote, text).Explain(&f)
	if f.Quote == nil || f.Quote.Text != "`secret` is now `lock_secret`." || f.Change.Replacement != "lockSecret" || !f.Change.ReplacementReplaces {
		t.Errorf("got %+v for %+v", f.Quote, f.Change)
	}
	f = record.ProgramFinding{Change: &removed}
	if guide(t, record.FixNote, text).Explain(&f); f.Quote != nil || removed.Replacement != "" {
		t.Errorf("a fix explains it with %+v, or the upgrade's own change was altered: %+v", f.Quote, removed)
	}
}

func TestANoteTouchesOnlyWhatIsInUse(t *testing.T) {
	use := usage.Use{Place: usage.Place{File: "a.ts", Line: 1}, Token: crate, Code: &usage.Code{}, Inputs: &usage.Value{
		Shape: usage.Object, Fields: map[string]*usage.Value{"wall_colours": {Place: usage.Place{File: "a.ts", Line: 2}}},
	}}
	for _, test := range []struct {
		class      record.NoteClass
		text, want string
	}{
		{record.BreakingNote, "It is emptied on update.", "1"},
		{record.BreakingNote, "It no longer ignores the case of `wall_colour`.", "2 wallColours"},
		{record.BreakingNote, "It no longer ignores the case of `label`.", ""},
		{record.BreakingNote, "`label` is now required.", "1 label"},
		{record.GuideNote, "Crates with no `shelf_state` may show a diff. The default changed from `on` to `off`.", "1 shelfState"},
		{record.GuideNote, "`wall_colours` now defaults to none.", "listed"},
		{record.GuideNote, "`wall_colours` must be in lower case.", "2 wallColours"},
		{record.GuideNote, "For example, look at `wall_colours`.", "listed"},
		{record.FixNote, "fixed a crash", "listed"},
		{record.FixNote, "fixed a permadiff in wall_colours", "listed"},
		{record.FeatureNote, "added `shelf_state`", ""},
	} {
		findings, others := guide(t, test.class, test.text).Meet(use)
		var got []string
		for _, f := range findings {
			got = append(got, strings.TrimSpace(fmt.Sprint(f.Line, " ", f.Path)))
		}
		if len(others) > 0 {
			got = append(got, "listed")
		}
		if strings.Join(got, "; ") != test.want {
			t.Errorf("%s %q: got %q, want %q", test.class, test.text, got, test.want)
		}
	}
}
