package check

import (
	"context"
	"slices"

	"github.com/annals-archive/annals/generator/internal/model/api"
	"github.com/annals-archive/annals/generator/internal/model/record"
	"github.com/annals-archive/annals/generator/internal/model/usage"
	"github.com/annals-archive/annals/generator/internal/model/version"
	"github.com/annals-archive/annals/generator/internal/releases"
	"github.com/annals-archive/annals/generator/internal/report/phrase"
)

// addNotes gives an upgrade the archive's notes on what the programs use. A breaking one is a finding at each use.
func (c *checker) addNotes(ctx context.Context, pair *releases.Pair, upgrade *record.Upgrade, uses []usage.Use) error {
	archived := c.releases.ArchiveOf(pair.New.Release)
	from, fromErr := version.Parse(pair.Old.Version)
	to, toErr := version.Parse(pair.New.Version)
	if archived == nil || fromErr != nil || toErr != nil || from.Compare(to) >= 0 {
		return nil //nolint:nilerr // a folder need have no version, and then has no notes
	}
	notes, complete, err := archived.Outline().NotesBetween(ctx, from, to)
	if err != nil {
		return err
	}
	if !complete {
		name := phrase.Upgrade(upgrade.Package, upgrade.From, upgrade.To)
		c.report.Remarks = append(c.report.Remarks, "The archive lacks some of the notes on "+name+".")
	}
	places, links := placesOfUse(uses), c.links(pair)
	for _, note := range notes {
		inUse := slices.DeleteFunc(slices.Clone(note.Tokens), func(token string) bool { return len(places[token]) == 0 })
		if len(inUse) > 0 && note.Class != record.BreakingNote {
			upgrade.Notes = append(upgrade.Notes, record.NoteInUse{Note: note, Names: spellings(pair.Old.API, inUse)})
			continue
		}
		for _, token := range inUse {
			entity := pair.Old.API.Entities[token]
			for _, at := range places[token] {
				c.add(upgrade, record.ProgramFinding{
					Verdict: record.Changes, File: at.File, Line: at.Line, Note: &note, Name: entity.Spelling(),
					URL: links.history(record.Change{Token: token, Entity: entity.Kind}),
				})
			}
		}
	}
	return nil
}

// placesOfUse returns, by token, the lines that make a resource or call a function.
func placesOfUse(uses []usage.Use) map[string][]usage.Place {
	places := map[string][]usage.Place{}
	for _, use := range uses {
		if use.Inputs != nil && !slices.Contains(places[use.Token], use.Place) {
			places[use.Token] = append(places[use.Token], use.Place)
		}
	}
	return places
}

func spellings(pkg *api.Package, tokens []string) []string {
	names := make([]string, len(tokens))
	for i, token := range tokens {
		names[i] = pkg.Entities[token].Spelling()
	}
	return names
}
