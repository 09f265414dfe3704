package history

import (
	"maps"
	"slices"
	"sort"

	"github.com/annals-archive/annals/generator/internal/model/api"
	"github.com/annals-archive/annals/generator/internal/model/record"
)

// Timeline is the life of one token in a History, as far as headings tell it. Its Excerpt leads to the rest.
type Timeline struct {
	about
	// Runs has the first release of each run, lowest first. A run is a stretch of releases in which the entity is the same,
	// or is absent.
	Runs []*Release
	// Current is the latest release if it has the entity, else the highest that does.
	Current *Release
	// Named are the other tokens that its events name, some of them twice.
	Named []string
	// Advised are the names that its own deprecation messages, or its properties', have ever given to use instead.
	Advised []string
	// Size is how many bytes of the cache it is read from.
	Size int64

	events  []*Release // those that changed the entity, or in which it appears; lowest first
	history *History
}

// about is what a Timeline and its Excerpt both say of their entity.
type about struct {
	Token         string
	TerraformName string              // empty where the entity has none, or it is unknown
	Notes         []ReleaseNotes      // lowest first; a release can have notes on the entity and no event
	Deprecation   *record.Deprecation // as Timeline.Current has it
	Successor     *record.Relative    // of an entity that is deprecated or gone
	Predecessors  []record.Relative   // those whose Successor this is, sorted by token
}

// Timelines returns the timeline of every token that any release has, sorted by token.
func (h *History) Timelines() []*Timeline { return slices.Clone(h.sorted) }

// Timeline returns a token's timeline, or nil.
func (h *History) Timeline(token string) *Timeline { return h.timelines[token] }

func (h *History) buildTimelines(jobs []*loadJob) {
	h.timelines, h.sorted = map[string]*Timeline{}, nil
	for i, r := range h.Releases {
		for token := range jobs[i].head.Package.Entities {
			if h.timelines[token] == nil {
				h.timelines[token] = &Timeline{about: about{Token: token}, history: h}
			}
			// An entity that goes was last in the release before.
			if r.Headings.Entities[token] == nil {
				h.timelines[token].Current = h.Releases[i-1]
			}
		}
	}
	for _, token := range slices.Sorted(maps.Keys(h.timelines)) {
		t := h.timelines[token]
		h.sorted = append(h.sorted, t)
		for _, r := range []*Release{h.Releases[len(h.Releases)-1], h.Latest} {
			if r.Headings.Entities[token] != nil {
				t.Current = r
			}
		}
	}
	for i, r := range h.Releases {
		if i == 0 || !alike(h.Releases[i-1].Headings, r.Headings) {
			for _, t := range h.sorted {
				t.startRun(r)
			}
		}
		for _, p := range r.point.parts {
			h.timelines[p.Token].addPart(r, p)
		}
		h.addNotes(r, jobs[i].head.TerraformNames)
	}
	h.linkSuccessors()
}

// alike reports whether two packages were read in the same way, and wholly. If not, even an entity that looks the same in
// both starts a new run, since what is unknown of it may differ.
func alike(a, b *api.Package) bool {
	return a.ReadLike(b) && a.Coverage() == api.Full && b.Coverage() == api.Full &&
		a.HasExports == b.HasExports && slices.Equal(a.PartlyRead, b.PartlyRead)
}

// startRun starts a run at a release, unless one starts there already. Releases must come lowest first.
func (t *Timeline) startRun(r *Release) {
	if len(t.Runs) == 0 || t.Runs[len(t.Runs)-1] != r {
		t.Runs = append(t.Runs, r)
	}
}

func (t *Timeline) addPart(r *Release, p part) {
	if p.Touched {
		t.startRun(r)
		t.Size += p.Edit.Length + p.Event.Length
	}
	for _, name := range p.Advised {
		if !slices.Contains(t.Advised, name) {
			t.Advised = append(t.Advised, name)
		}
	}
	if p.Changed || p.New && t.presence().appearsIn(r) {
		t.events = append(t.events, r)
	}
	t.Named = append(t.Named, p.Named...)
}

// Entity returns the entity's heading, as Current has it.
func (t *Timeline) Entity() *api.Entity { return t.Current.Headings.Entities[t.Token] }

// Live reports whether the latest release has the entity.
func (t *Timeline) Live() bool { return t.Current == t.history.Latest }

// Unread reports whether the entity could be in a part of the latest release that was not read. Such an entity is
// not Live, and yet must not be called gone.
func (t *Timeline) Unread() bool { return t.presence()(t.history.Latest) == api.Unknown }

// run returns the index of the run that holds a release.
func (t *Timeline) run(r *Release) int {
	return sort.Search(len(t.Runs), func(i int) bool { return t.Runs[i].Index > r.Index }) - 1
}
