package history

import (
	"slices"
	"strings"
	"sync"

	"github.com/annals-archive/annals/generator/internal/model/api"
	"github.com/annals-archive/annals/generator/internal/store/cache"
)

// Point is a release as timelines have it. It leaves out what they do not show, such as the release's status and line diffs,
// so that a change to those renders no timeline again.
type Point struct {
	key cache.Key

	*Stored
	From    *Stored // see Step
	Skipped int

	headings *api.Package
	file     cache.File
	parts    []part
}

// part returns what the release adds to a token's timeline, which may be nothing.
func (p *Point) part(token string) part {
	if i, found := slices.BinarySearchFunc(p.parts, token, func(p part, token string) int { return strings.Compare(p.Token, token) }); found {
		return p.parts[i]
	}
	return part{}
}

// Excerpt is what a history says of one entity. It stays the same while new releases leave the entity alone.
type Excerpt struct {
	key cache.Key // the hash of its extent

	*extent
	load func() (*LoadedTimeline, error)
}

// extent is where in the history an entity's states and changes are.
type extent struct {
	*about
	LastSeen    string // the highest version that has the entity; empty if the latest does
	Unread      bool   // see Timeline.Unread
	NameLivesOn bool   // see Timeline.NameLivesOn
	Runs        []*Point

	current int // the run of Timeline.Current
	events  []*Point
	follows []int // for each event, the index of the last one before it that its release descends from, or -1
	// ends has the highest version of each run that has the entity, but not of the current one, which each release extends.
	ends []string
	// turns are where the chain of bases, followed back from Timeline.Current, passes from one run to another. That chain
	// leaves out the backports and prereleases that Current does not descend from. It ends at earliest.
	turns    []turn
	earliest *Point
}

// turn is a release whose base is in another run.
type turn struct {
	release      *Point
	run, baseRun int
}

// Excerpt returns the timeline as a plain value.
func (t *Timeline) Excerpt() *Excerpt {
	e := &extent{
		about: &t.about, Unread: t.Unread(), NameLivesOn: t.NameLivesOn(), Runs: points(t.Runs),
		current: t.run(t.Current), events: points(t.events), follows: t.follows(), ends: make([]string, len(t.Runs)),
	}
	if !t.Live() {
		e.LastSeen = t.Current.Version
	}
	end := len(t.history.Releases)
	for run, first := range slices.Backward(t.Runs) {
		if run != e.current && first.Headings.Entities[t.Token] != nil {
			e.ends[run] = t.history.Releases[end-1].Version
		}
		end = first.Index
	}
	r, run := t.Current, e.current
	for ; r.Base != nil; r = r.Base {
		if r.Base.Index < t.Runs[run].Index {
			baseRun := t.run(r.Base)
			e.turns, run = append(e.turns, turn{r.point, run, baseRun}), baseRun
		}
	}
	e.earliest = r.point
	excerpt := &Excerpt{key: cache.Hash(e), extent: e}
	excerpt.load = sync.OnceValues(excerpt.readWhole)
	return excerpt
}

func points(releases []*Release) []*Point {
	points := make([]*Point, len(releases))
	for i, r := range releases {
		points[i] = r.point
	}
	return points
}

func (t *Timeline) follows() []int {
	follows := make([]int, len(t.events))
	for i, r := range t.events {
		before := i - 1
		for base := r.Base; before >= 0 && t.events[before] != base; {
			if base != nil && base.Index > t.events[before].Index {
				base = base.Base
			} else {
				before--
			}
		}
		follows[i] = before
	}
	return follows
}
