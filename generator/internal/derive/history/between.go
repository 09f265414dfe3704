package history

import (
	"context"
	"slices"

	"github.com/annals-archive/annals/generator/internal/model/record"
	"github.com/annals-archive/annals/generator/internal/model/version"
)

// These read only as much of an outline as one upgrade needs, and need no cache.

// LoadRelease returns one release whole, with the inputs marked that replace their resource.
func (o *Outline) LoadRelease(ctx context.Context, r *Step) (*record.Release, error) {
	wholes, err := o.newLoader(r.Tag != nil).load(ctx, r.Stored)
	if err != nil {
		return nil, err
	}
	return wholes[0].Release, nil
}

// NotesBetween returns the notes after one version, up to and including another, oldest first. complete is false where
// the archive's releases do not span the two, or their notes have gaps. A provider with no repository has no notes, and
// none are missing.
func (o *Outline) NotesBetween(ctx context.Context, from, to version.Version) (notes []record.Note, complete bool, err error) {
	if len(o.Releases) == 0 || !o.Releases[0].HasNotes {
		return nil, true, nil
	}
	line := o.lineBetween(from, to)
	if len(line) == 0 {
		return nil, false, nil
	}
	complete = line[0].Number.Compare(from) <= 0 && line[len(line)-1].Number.Compare(to) == 0
	loader := o.newLoader(false)
	for _, r := range line[1:] {
		wholes, err := loader.load(ctx, r.Stored, r.From)
		if err != nil {
			return nil, false, err
		}
		own, _, err := r.placeNotes(wholes[0], wholes[1])
		if err != nil {
			return nil, false, err
		}
		notes, complete = append(notes, own...), complete && len(r.NoteGaps) == 0
	}
	return notes, complete, nil
}

// lineBetween returns the chain of bases that leads from one version to another, lowest first. Where the archive lacks
// either version, the highest release below it stands in.
func (o *Outline) lineBetween(from, to version.Version) []*Step {
	var top *Step
	for _, r := range o.Releases {
		if r.Number.Compare(to) <= 0 {
			top = r
		}
	}
	var line []*Step
	for r := top; r != nil; r = o.Release(VersionOf(r.From)) {
		line = append(line, r)
		if r.Number.Compare(from) <= 0 {
			break
		}
	}
	slices.Reverse(line)
	return line
}
