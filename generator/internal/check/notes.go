package check

import (
	"cmp"
	"context"
	"slices"

	"github.com/annals-archive/annals/generator/internal/derive/guidance"
	"github.com/annals-archive/annals/generator/internal/model/record"
	"github.com/annals-archive/annals/generator/internal/model/usage"
	"github.com/annals-archive/annals/generator/internal/model/version"
	"github.com/annals-archive/annals/generator/internal/releases"
	"github.com/annals-archive/annals/generator/internal/report/phrase"
)

// addNotes returns the findings with what the archive's notes say of them, and those that only a note gives. The other notes on
// what the programs use go to the upgrade.
func (c *checker) addNotes(ctx context.Context, pair *releases.Pair, upgrade *record.Upgrade, uses []usage.Use, findings []record.ProgramFinding) ([]record.ProgramFinding, error) {
	notes, err := c.notesOn(ctx, pair, upgrade)
	if err != nil || len(notes) == 0 {
		return findings, err
	}
	type spot struct {
		usage.Place
		path string
	}
	guide, links, told := guidance.New(pair.Old.API, pair.New.API, notes), c.links(pair), map[spot]bool{}
	for i, f := range findings {
		guide.Explain(&findings[i])
		told[spot{usage.Place{File: f.File, Line: f.Line}, f.Path}] = f.Path != ""
	}
	names, said := map[*record.Note][]string{}, map[spot]bool{}
	for _, use := range uses {
		touched, others := guide.Meet(use)
		e := cmp.Or(pair.Old.API.Entities[use.Token], pair.New.API.Entities[use.Token])
		for _, f := range touched {
			at := usage.Place{File: f.File, Line: f.Line}
			if sentence := (spot{at, f.Quote.Text}); !told[spot{at, f.Path}] && !said[sentence] {
				f.URL = links.history(record.Change{Token: e.Token, Entity: e.Kind})
				findings, said[sentence], told[spot{at, f.Path}] = append(findings, f), true, f.Path != ""
			}
		}
		for _, note := range others {
			if !slices.Contains(names[note], e.Spelling()) {
				names[note] = append(names[note], e.Spelling())
			}
		}
	}
	for i := range notes {
		if about := names[&notes[i]]; len(about) > 0 {
			upgrade.Notes = append(upgrade.Notes, record.NoteInUse{Note: notes[i], Names: slices.Sorted(slices.Values(about))})
		}
	}
	return findings, nil
}

// notesOn returns the archive's notes between two releases.
func (c *checker) notesOn(ctx context.Context, pair *releases.Pair, upgrade *record.Upgrade) ([]record.Note, error) {
	archived := c.releases.ArchiveOf(pair.New.Release)
	from, fromErr := version.Parse(pair.Old.Version)
	to, toErr := version.Parse(pair.New.Version)
	if archived == nil || fromErr != nil || toErr != nil || from.Compare(to) >= 0 {
		return nil, nil //nolint:nilerr // a folder need have no version, and then has no notes
	}
	notes, complete, err := archived.Outline().NotesBetween(ctx, from, to)
	if err == nil && !complete {
		name := phrase.Upgrade(upgrade.Package, upgrade.From, upgrade.To)
		c.report.Remarks = append(c.report.Remarks, "The archive lacks some of the notes on "+name+".")
	}
	return notes, err
}
