package tracks

import (
	"fmt"

	"github.com/annals-archive/annals/generator/internal/model/record"
	"github.com/annals-archive/annals/generator/internal/report/phrase"
)

// Requirements is how what a package needs differs between two releases.
type Requirements struct {
	Summary string            `json:"summary,omitempty"` // follows the verdict
	Changes []phrase.Sentence `json:"changes,omitempty"`
}

// RequirementsFrom has how one ListedRelease.Needs differs from each, by that number.
type RequirementsFrom []Requirements

// Requirements numbers what each release needs, and compares each ordered pair of those few numbers.
func (m *Maker) Requirements() (needs []int, pairs []RequirementsFrom) {
	var samples []*record.Release
	known := numbering{}
	for _, r := range m.history.Releases {
		number := known.of(fmt.Sprintf("%s %#v", r.Ecosystem, r.Facts.Requires))
		if number == len(samples) {
			samples = append(samples, &r.Release)
		}
		needs = append(needs, number)
	}
	pairs = make([]RequirementsFrom, len(samples))
	for from, old := range samples {
		for _, cur := range samples {
			changed := record.ChangedRequirements(old, cur)
			words := Requirements{Summary: phrase.NewRequirements(changed)}
			for _, r := range changed {
				words.Changes = append(words.Changes, phrase.Requirement(r))
			}
			pairs[from] = append(pairs[from], words)
		}
	}
	return needs, pairs
}
