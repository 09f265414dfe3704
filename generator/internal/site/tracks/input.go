package tracks

import (
	"errors"
	"slices"

	"github.com/annals-archive/annals/generator/internal/derive/apidiff"
	"github.com/annals-archive/annals/generator/internal/derive/history"
	"github.com/annals-archive/annals/generator/internal/model/api"
	"github.com/annals-archive/annals/generator/internal/store/cache"
)

// Maker gathers the inputs of one loaded history's pieces. It is safe for concurrent use.
type Maker struct {
	history  *history.History
	href     func(token string) string
	lives    map[string]*life   // by token
	byKey    map[string][]*life // by each key that the entity ever has
	releases []*api.Package     // the headings of each
	packages []string           // the names that the package has had; nearly always one
}

// NewMaker returns the Maker for a loaded history. href leads from the compare page to a token's timeline.
func NewMaker(h *history.History, href func(token string) string) *Maker {
	m := &Maker{history: h, href: href, lives: map[string]*life{}, byKey: map[string][]*life{}}
	for _, r := range h.Releases {
		m.releases = append(m.releases, r.Headings)
	}
	for _, t := range h.Timelines() {
		m.addLife(t)
	}
	return m
}

// Input is all that one Piece is made from. A highest release leaves it as it is, unless it touches the entity, or
// changes the heading of one that bears on it.
type Input struct {
	own      source
	former   *source // the entity that own takes the place of, in a rename
	href     string
	packages []string
	others   map[string][]*life // by key; see related.go
	// releases has the headings of each. They are read only to see whether an export is missed, which its neighbours decide.
	releases cache.Unhashed[[]*api.Package]
}

// source is the runs of one entity.
type source struct {
	heading  *api.Entity
	starts   []int // the index of each run's first release
	timeline *history.Excerpt
}

// Of returns the input of a timeline's piece, given its excerpt.
func (m *Maker) Of(t *history.Timeline, excerpt *history.Excerpt) *Input {
	in := &Input{own: newSource(t, excerpt), href: m.href(t.Token), packages: m.packages, others: map[string][]*life{}, releases: cache.NewUnhashed(m.releases)}
	m.addOthers(in, t)
	return in
}

func newSource(t *history.Timeline, excerpt *history.Excerpt) source {
	s := source{heading: t.Entity(), timeline: excerpt}
	for _, run := range t.Runs {
		s.starts = append(s.starts, run.Index)
	}
	return s
}

// Piece reads the entity's timeline, and makes its piece.
func (in *Input) Piece() (*Piece, error) {
	if in.former == nil {
		own, err := in.own.timeline.Load()
		if err != nil {
			return nil, err
		}
		return in.entityPiece(own), nil
	}
	former, formerErr := in.former.timeline.ReadSubjects()
	own, ownErr := in.own.timeline.ReadSubjects()
	if err := errors.Join(formerErr, ownErr); err != nil {
		return nil, err
	}
	return in.renamePiece(states{in.former.heading, in.former.starts, former}, states{in.own.heading, in.own.starts, own}), nil
}

// states is an entity in each of its runs.
type states struct {
	heading  *api.Entity
	starts   []int
	subjects []apidiff.Subject
}

// at returns the entity as a release has it. The package is that of the first release of its run.
func (s states) at(release int) apidiff.Subject {
	run, _ := runAt(s.starts, release)
	return s.subjects[run]
}

// runAt returns the index of the run that holds a release, and whether it begins there.
func runAt(starts []int, release int) (run int, begins bool) {
	if run, begins = slices.BinarySearch(starts, release); !begins {
		run--
	}
	return run, begins
}
