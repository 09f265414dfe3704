package history

import (
	"maps"
	"slices"

	"github.com/annals-archive/annals/generator/internal/derive/apidiff"
	"github.com/annals-archive/annals/generator/internal/derive/compare"
	"github.com/annals-archive/annals/generator/internal/model/api"
	"github.com/annals-archive/annals/generator/internal/model/record"
	"github.com/annals-archive/annals/generator/internal/parallel"
	"github.com/annals-archive/annals/generator/internal/store/cache"
)

// A release is compared once, and the result is a file in the cache. Its head is small, and every build reads it. Its
// pieces are read only for a page that has to be rendered: one for the release's own, and one for each timeline.

// sources is all that a release's file is derived from.
type sources struct {
	release  *Step
	previous *Stored // the next lower, which need not be its base; nil for the lowest
	marked   bool    // see hasReplacements
}

// derived is the head of a release's file.
type derived struct {
	Summary
	// Package has only the headings that the previous release lacks, and nil for each entity that has gone since.
	Package api.Package
	Parts   []part // sorted by token
	// TerraformNames holds, by token, those that the previous release did not give.
	TerraformNames map[string]string
	Details        cache.Piece
}

// details is the piece for a release's own pages.
type details struct {
	Changes  []record.Change
	APIFiles *apidiff.ChangedAPIFiles
	Docs     map[string]string // of the entities that it adds
	// Files are those whose hashes differ from the base's, where the store has no pair.
	Files []record.FileDiff
}

// part is what a release adds to one timeline.
type part struct {
	Token   string
	Touched bool          // the entity is not as the previous release has it
	New     bool          // the base lacks it
	Changed bool          // it has changes
	Counts  record.Counts // of those
	Named   []string      // the other tokens that those name
	Advised []string      // see Timeline
	// Went is set where the release removes or renames the entity. It has no Token if nothing takes its place.
	Went *record.Relative
	// Edit leads from the previous release, where the entity is touched and not gone. Event is there where the part is Changed.
	// Both are read only to render a timeline.
	Edit, Event cache.Piece
}

// eventPiece is a part's Event.
type eventPiece struct {
	Changes []record.Change
	With    *record.Relative // see Event
}

// derive writes the release's file. For the lowest release, base and previous are empty.
func (c sources) derive(file *cache.Writer, release, base, previous whole) error {
	r, cur := c.release, release.API
	touch := api.Touched(previous.API, cur)
	touched := touch.Tokens
	head := derived{Package: headingsSince(previous.API, cur, touched)}
	head.Secrets = apidiff.HasSecrets(cur)
	head.Census = census(cur)

	input := compare.Input{Release: release.Release, Status: r.Status, OutOfOrder: r.outOfOrder}
	if r.From != nil {
		input.Base = base.Release
		if r.From.ID == c.previous.ID {
			input.Changes = apidiff.CompareTouched(base.API, cur, touch)
		}
	}
	if r.pair != nil {
		input.LineFindings = r.pair.Findings
	}
	result := compare.Releases(input)
	own := details{APIFiles: &apidiff.ChangedAPIFiles{}}
	if r.From != nil {
		own = newDetails(base.API, cur, result.Changes)
	}
	if r.pair == nil && r.From != nil && !r.FilesLost() {
		own.Files = record.CompareManifests(base.Manifest, release.Manifest)
	}
	head.Coverage, head.Warnings, head.Rows = result.Coverage, result.Warnings, record.Tally(own.Changes)
	for _, change := range own.Changes {
		*head.Counts.Of(change.Severity)++
	}
	notes, used, err := r.placeNotes(release, base)
	if err != nil {
		return err
	}
	if cur.Language.IsTerraform() {
		replaceFromGuides(own.Changes, notes, base.API, cur)
	}
	findProperties(notes, own.Changes, cur)
	head.Notes, head.TerraformNames = notes, newTerraformNames(previous.tag, release.tag, used)
	head.Details = file.Add(own)
	head.Parts = writeParts(file, cur, base.API, previous.API, touched, own.Changes)
	return file.Finish(head)
}

func census(pkg *api.Package) map[api.EntityKind]int {
	counts := map[api.EntityKind]int{}
	for _, e := range pkg.Entities {
		counts[e.Kind]++
	}
	return counts
}

func newDetails(base, cur *api.Package, changes []record.Change) details {
	d := details{Changes: changes, APIFiles: apidiff.FindChangedAPIFiles(base, cur, changes), Docs: map[string]string{}}
	for _, c := range changes {
		if c.Kind == record.Added && c.Path == "" {
			d.Docs[c.Token] = cur.Entities[c.Token].Docs
		}
	}
	return d
}

// writeParts adds the pieces of each timeline that a release has a part in.
func writeParts(file *cache.Writer, cur, base, previous *api.Package, touched []string, changes []record.Change) []part {
	pieces := map[string]eventPiece{}
	add := func(token string, changes ...record.Change) {
		pieces[token] = eventPiece{Changes: append(pieces[token].Changes, changes...)}
	}
	for _, c := range changes {
		add(c.Token, c)
		if c.Kind == record.Renamed {
			add(c.Before, c)
		}
	}
	for _, token := range touched {
		add(token)
	}
	for token := range cur.Entities {
		if base.Entities[token] == nil {
			add(token)
		}
	}
	maps.Copy(pieces, heldExports(base, cur, changes))

	tokens := slices.Sorted(maps.Keys(pieces))
	parts := make([]part, len(tokens))
	parallel.For(len(tokens), func(i int) {
		token := tokens[i]
		piece, has := pieces[token], cur.Entities[token] != nil
		p := part{Token: token, New: has && base.Entities[token] == nil, Changed: len(piece.Changes) > 0}
		p.Counts = record.Tally(piece.Changes)
		p.Named, p.Went = othersNamed(token, piece.Changes), went(token, piece.Changes)
		if _, p.Touched = slices.BinarySearch(touched, token); p.Touched && has {
			edit := newEdit(previous, cur, token)
			p.Advised, p.Edit = edit.advised(), file.Add(edit)
		}
		if p.Changed {
			p.Event = file.Add(piece)
		}
		parts[i] = p
	})
	return parts
}

func othersNamed(token string, changes []record.Change) (named []string) {
	add := func(other string) {
		if other != token && !slices.Contains(named, other) {
			named = append(named, other)
		}
	}
	for _, c := range changes {
		add(c.Token)
		if c.Kind == record.Renamed {
			add(c.Before)
		}
		if c.ReplacedByEntity() {
			add(c.Replacement)
		}
	}
	return named
}

func went(token string, changes []record.Change) *record.Relative {
	for _, c := range changes {
		switch {
		case c.Kind == record.Renamed && c.Before == token:
			return &record.Relative{Token: c.Token, From: record.FromAlias}
		case c.Kind == record.Removed && c.Path == "":
			return &record.Relative{Token: c.Replacement, From: c.ReplacementFrom}
		}
	}
	return nil
}
