package history

import (
	"github.com/annals-archive/annals/generator/internal/derive/apidiff"
	"github.com/annals-archive/annals/generator/internal/model/api"
	"github.com/annals-archive/annals/generator/internal/model/record"
)

// LoadedTimeline is an Excerpt with all that its entity ever had.
type LoadedTimeline struct {
	*Excerpt
	Entity *api.Entity // whole, as Timeline.Current has it
	// Subjects has the entity in each run. Their packages have its nested types, and the headings of all entities.
	Subjects []apidiff.Subject
	Events   []Event // lowest first
	Tree     *Tree
}

// Event is what one release did to an entity. It has no changes where the entity appears and the base cannot tell
// whether it is new: there is no base, or that part of it was not read.
type Event struct {
	Release *Point
	Changes []record.Change
	// With is the namespace with which an export came or went. The release lists that change, and not this one.
	With *record.Relative
	// Returned are the additions that bring back what was removed by a release that this one descends from.
	Returned map[Place]bool
}

// ListedAs returns the token under which the release lists the event, or "" if it does not.
func (e Event) ListedAs() string {
	switch {
	case e.With != nil:
		return e.With.Token
	case len(e.Changes) > 0:
		return e.Changes[0].Token
	}
	return ""
}

// Place is a side and a path, or the entity itself.
type Place string

// PlaceOf returns the place of a change.
func PlaceOf(c record.Change) Place { return Place(string(c.Side) + "." + c.Path) }

// Load reads the entity's states and changes from the cache, the first time that it is called.
func (e *Excerpt) Load() (*LoadedTimeline, error) { return e.load() }

func (e *Excerpt) readWhole() (*LoadedTimeline, error) {
	t, err := e.read()
	if err == nil {
		t.findReturns()
		t.Tree = t.newTree()
	}
	return t, err
}

// read is Load without Tree and Event.Returned.
func (e *Excerpt) read() (*LoadedTimeline, error) {
	subjects, err := e.ReadSubjects()
	if err != nil {
		return nil, err
	}
	t := &LoadedTimeline{Excerpt: e, Subjects: subjects, Entity: subjects[e.current].Entity}
	for _, r := range e.events {
		var piece eventPiece
		if p := r.part(e.Token); p.Changed {
			if err := r.file.Read(p.Event, &piece); err != nil {
				return nil, err
			}
		}
		t.Events = append(t.Events, Event{Release: r, Changes: piece.Changes, With: piece.With})
	}
	return t, nil
}

// ReadSubjects reads only that part of a LoadedTimeline.
func (e *Excerpt) ReadSubjects() (subjects []apidiff.Subject, err error) {
	var now state
	for _, r := range e.Runs {
		switch p := r.part(e.Token); {
		case p.Edit.Length > 0:
			var next edit
			if err := r.file.Read(p.Edit, &next); err != nil {
				return nil, err
			}
			now = next.apply(now)
		case p.Touched:
			now = state{}
		}
		pkg := *r.headings
		pkg.Objects = now.objects
		subjects = append(subjects, apidiff.Subject{Package: &pkg, Entity: now.entity})
	}
	return subjects, nil
}

func (t *LoadedTimeline) findReturns() {
	removedBy := map[Place]map[int]bool{} // the indexes of events
	for i := range t.Events {
		e := &t.Events[i]
		e.Returned = map[Place]bool{}
		for _, c := range e.Changes {
			switch place := PlaceOf(c); {
			case c.Kind == record.Removed, c.Kind == record.Renamed && c.Before == t.Token:
				if removedBy[place] == nil {
					removedBy[place] = map[int]bool{}
				}
				removedBy[place][i] = true
			case c.Kind == record.Added && removedBy[place] != nil:
				for before := t.follows[i]; before >= 0; before = t.follows[before] {
					e.Returned[place] = e.Returned[place] || removedBy[place][before]
				}
			}
		}
	}
}
