package phrase

import (
	"strings"
	"testing"

	"github.com/annals-archive/annals/generator/internal/model/api"
	"github.com/annals-archive/annals/generator/internal/model/record"
)

func TestDescribe(t *testing.T) {
	for want, c := range map[string]record.Change{
		"new function":                               {Kind: record.Added, Entity: api.Function, Token: "a:b:getC"},
		"method removed":                             {Kind: record.Removed, Entity: api.Function, Token: "a:b:C/open"},
		"added: <string>":                            {Kind: record.Added, Path: "p", After: "string"},
		"added and required: <string>":               {Kind: record.Added, Path: "p", After: "string", Severity: record.Breaking},
		"removed; perhaps replaced by <q> (a guess)": {Kind: record.Removed, Path: "p", Replacement: "q"},
		"moved from <a> to <b> (comes with a newer SDK generator)": {Kind: record.Moved, Before: "a", After: "b", Generator: true},
		"type changed from <a> to <b>":                             {Kind: record.TypeChanged, Before: "a", After: "b"},
		"now required":                                             {Kind: record.NowRequired, Side: api.Input},
		"now always set":                                           {Kind: record.NowRequired, Side: api.Output},
		"may now be unset":                                         {Kind: record.NowOptional, Side: api.Output},
		"value <oak> removed":                                      {Kind: record.EnumRemoved, Before: "oak"},
		"value <oak> added":                                        {Kind: record.EnumAdded, After: "oak"},
		"the SDK now sets the default <1>":                         {Kind: record.DefaultChanged, After: "1"},
		"the SDK no longer sets the default <1>":                   {Kind: record.DefaultChanged, Before: "1"},
		"default changed from <1> to <2>":                          {Kind: record.DefaultChanged, Before: "1", After: "2"},
		"default API version changed from <1> to <2> (read from the docs)":      {Kind: record.DefaultChanged, Before: "1", After: "2", Evidence: record.FromDocs},
		"default changed from <1> to <2>; the upgrade may replace the resource": {Kind: record.DefaultChanged, Path: "p", Before: "1", After: "2", MayReplace: true},
		"enum removed": {Kind: record.Removed, Entity: api.Export, Form: api.Enum},
		"no longer takes an Output, only a plain value":          {Kind: record.PlainChanged, Side: api.Input, After: "true"},
		"removed; also at <a>, <b>, <c> and others":              {Kind: record.Removed, Path: "p", Local: record.Spelling{AlsoAt: []string{"a", "b", "c", "d"}}},
		"removed, coming from <a> and <b>":                       {Kind: record.Removed, Path: "p", Local: record.Spelling{OnlyFrom: []string{"a", "b"}}},
		"deprecated; use <B> instead, which has an alias for it": {Kind: record.Deprecated, Entity: api.Resource, Replacement: "B", ReplacementFrom: record.FromAlias},
		"function removed; use <get_b> instead":                  {Kind: record.Removed, Entity: api.Function, Replacement: "getB", ReplacementFrom: record.FromDeprecation, Local: record.Spelling{Replacement: "get_b"}},
		"resource removed; perhaps replaced by <B> (a guess), which has no alias for it, so switching replaces the resource": {Kind: record.Removed, Entity: api.Resource, Replacement: "B"},
		"no longer secret":                      {Kind: record.SecretChanged, Before: "true", After: "false"},
		"changing it now replaces the resource": {Kind: record.ReplaceChanged, Before: "false", After: "true"},
		"docs and examples changed":             {Kind: record.DocsChanged, Part: "both"},
	} {
		if got := Describe(c).Join(func(s string) string { return s }, func(s string) string { return "<" + s + ">" }); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestWording(t *testing.T) {
	for _, test := range [][2]string{
		{Number(999), "999"}, {Number(1_002_003), "1,002,003"},
		{Count(0, "file"), "0 files"}, {Count(1, "file"), "1 file"},
		{Bytes(400), "400 B"}, {Bytes(999_499), "999 kB"}, {Bytes(999_500), "1.0 MB"}, {Bytes(999_960_000), "1.00 GB"},
		{List(nil), ""}, {List([]string{"a"}), "a"}, {List([]string{"a", "b", "c"}), "a, b and c"},
		{Verdict(record.Counts{}, api.Full), "No API or docs changes found."},
		{Verdict(record.Counts{Docs: 2}, api.Full), "No API changes found; 2 docs changes."},
		{Verdict(record.Counts{Notice: 1, Addition: 2}, api.Full), "No breaking API changes found; 1 notice and 2 additions."},
		{Verdict(record.Counts{Breaking: 1}, api.Partial), "1 breaking change. Part of the API could not be read, so there may be more."},
		{Verdict(record.Counts{}, api.None), "No provider API was found to compare; only the files were."},
		{QuietFiles(2, api.Full), "2 files changed with no effect on the API or docs."},
		{QuietFiles(2, api.Partial), ""},
	} {
		if test[0] != test[1] {
			t.Errorf("got %q, want %q", test[0], test[1])
		}
	}
}

func TestWordDiffShortensWhatIsTheSame(t *testing.T) {
	same := "First" + strings.Repeat(" and again", 100) + " last "
	old, cur := WordDiff(same+"oak", same+"elm")
	if len(old) != 2 || len(cur) != 2 || old[1] != (Piece{"oak", true}) || cur[1] != (Piece{"elm", true}) {
		t.Fatalf("got %v and %v", old, cur)
	}
	if text := old[0].Text; len(text) > 3*context || !strings.HasPrefix(text, "First") || !strings.Contains(text, " … ") || !strings.HasSuffix(text, "last ") {
		t.Errorf("got %q", text)
	}
}
