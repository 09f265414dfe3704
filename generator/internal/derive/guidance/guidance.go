// Package guidance says what the notes of an upgrade mean for the lines of a program.
//
// Notes and a usage go in. What comes out is the one sentence that explains a finding, and the lines that a note touches though
// no change of the API does. A note is mostly written for Terraform, so its names are matched without spelling or number.
package guidance

import (
	"cmp"
	"slices"

	"github.com/annals-archive/annals/generator/internal/derive/apidiff"
	"github.com/annals-archive/annals/generator/internal/model/api"
	"github.com/annals-archive/annals/generator/internal/model/record"
	"github.com/annals-archive/annals/generator/internal/model/usage"
)

// Guide holds the notes between two releases.
type Guide struct {
	old, cur   *api.Package
	notes      []record.Note
	byToken    map[string][]int
	onServices []*record.Note
	read       map[string][]reading // by token
}

// New returns the guide for some notes.
func New(old, cur *api.Package, notes []record.Note) *Guide {
	g := &Guide{old: old, cur: cur, notes: notes, byToken: map[string][]int{}, read: map[string][]reading{}}
	for i, note := range notes {
		if note.RevertedIn != "" {
			continue
		}
		if note.Service != "" && note.CallsForAttention() {
			g.onServices = append(g.onServices, &notes[i])
		}
		for _, token := range note.Tokens {
			g.byToken[token] = append(g.byToken[token], i)
		}
	}
	return g
}

// tellsOfChange reports whether a note is of a class that says what to do. A fix that names a property does not.
func tellsOfChange(note *record.Note) bool {
	return note.Class == record.BreakingNote || note.Class == record.GuideNote || note.Class == record.DeprecationNote
}

func quote(note *record.Note, s statement) *record.NoteSentence {
	return &record.NoteSentence{Text: s.text, Source: note.Source, Version: note.Version}
}

// Explain gives a finding the sentence that speaks of its change, and its change the replacement that the sentence names.
func (g *Guide) Explain(f *record.ProgramFinding) {
	c, best := *f.Change, 0
	for _, r := range g.readings(c.Token) {
		for _, s := range r.statements {
			if fit := s.explains(c); fit > best && tellsOfChange(r.note) {
				best, f.Quote = fit, quote(r.note, s)
				f.Change = g.withReplacement(c, s)
			}
		}
	}
}

// withReplacement returns a change with the input that a sentence such as "`secret` is now `tunnel_secret`" puts in its place.
func (g *Guide) withReplacement(c record.Change, s statement) *record.Change {
	known := c.Replacement != "" && c.ReplacementFrom != record.FromGuess
	if c.Kind != record.Removed || known || len(s.names) < 2 || !s.names[0].means(c.Path) || !renames.MatchString(s.text) {
		return &c
	}
	subject := []apidiff.Subject{{Package: g.cur, Entity: g.cur.Entities[c.Token]}}
	isOnly := len(slices.Compact(slices.Sorted(slices.Values(s.names[1].paths)))) == 1
	for _, path := range s.names[1].paths {
		if found := apidiff.Find(subject, c.Side, path); len(found) > 0 && (parent(path) == parent(c.Path) || isOnly) {
			c.Replacement, c.Local.Replacement, c.ReplacementFrom = path, found[0].LocalPath(), record.FromNote
			c.ReplacementReplaces = c.Side == api.Input && found[0].Latest().Property.Replace == api.Yes
		}
	}
	return &c
}

// Meet returns the lines of a use that notes touch, and the other notes that may concern it. One that names only properties
// which the use neither sets nor reads is in neither.
func (g *Guide) Meet(use usage.Use) (findings []record.ProgramFinding, others []*record.Note) {
	e := cmp.Or(g.old.Entities[use.Token], g.cur.Entities[use.Token])
	if e == nil || use.Inputs == nil && len(use.Code.Reads) == 0 || use.Code.Again {
		return nil, nil
	}
	used := usedBy(use)
	for _, r := range g.readings(use.Token) {
		touched := r.touches(use, used)
		for _, t := range touched {
			findings = append(findings, record.ProgramFinding{
				Verdict: record.Changes, File: t.File, Line: t.Line, Note: r.note, Name: e.Spelling(), Path: g.spelling(use.Token, t.path), Quote: t.quote,
			})
		}
		mayConcern := used.open || !r.namesProperties() || slices.ContainsFunc(r.statements, used.meets)
		if len(touched) == 0 && mayConcern && r.note.Class != record.BreakingNote {
			others = append(others, r.note)
		}
	}
	for _, note := range g.onServices {
		if note.IsOnServiceOf(e) {
			others = append(others, note)
		}
	}
	return findings, others
}

// spelling returns a property's path in the package's language.
func (g *Guide) spelling(token, path string) string {
	for _, side := range api.Sides {
		if found := apidiff.Find(g.subjects(token), side, path); len(found) > 0 && path != "" {
			return found[0].LocalPath()
		}
	}
	return path
}

func (g *Guide) subjects(token string) []apidiff.Subject {
	return []apidiff.Subject{{Package: g.old, Entity: g.old.Entities[token]}, {Package: g.cur, Entity: g.cur.Entities[token]}}
}
