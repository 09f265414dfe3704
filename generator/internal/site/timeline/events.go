package timeline

import (
	"slices"

	"github.com/annals-archive/annals/generator/internal/derive/apidiff"
	"github.com/annals-archive/annals/generator/internal/derive/history"
	"github.com/annals-archive/annals/generator/internal/model/record"
	"github.com/annals-archive/annals/generator/internal/model/version"
	"github.com/annals-archive/annals/generator/internal/report/phrase"
	"github.com/annals-archive/annals/generator/internal/site/address"
	"github.com/annals-archive/annals/generator/internal/site/frame"
	"github.com/annals-archive/annals/generator/internal/site/markup"
	"github.com/annals-archive/annals/generator/internal/site/parts"
)

// eventView is what one release did, for the "events" template.
type eventView struct {
	ID, Day string
	Release frame.Link
	Base    string
	Skips   bool
	Opening string // said in place of changes, where the event has none
	// Rows are the breaks and notices, and Lesser the other rows that are not in the fold of Docs.
	Rows, Lesser, Docs []parts.ChangeRow
	// UrgentNotes come before the rows, Notes after them, and Chores in a fold.
	UrgentNotes, Notes, Chores []parts.NoteRow
}

// events returns what each release did to some timelines that share an address, newest first.
func (in *timelineInput) events(pg *frame.Page, timelines []*history.LoadedTimeline, taken parts.Anchors) []eventView {
	own := in.addresses[timelines[0].Token]
	var views []eventView
	for _, e := range mergeEvents(timelines) {
		r := e.Release
		view := eventView{
			ID: taken.Claim(own.VersionAnchor(r.Version)), Day: frame.Day(r.Date), Base: history.VersionOf(r.From), Skips: r.Skipped > 0,
			Release: frame.Link{Text: r.Version, Href: pg.To(in.At.Release(r.Version).Index(), address.ChangeAnchor(e.ListedAs(), "", ""))},
		}
		in.addNotes(pg, &view, r, e.notes)
		if len(e.Changes) == 0 && !e.onlyNotes {
			view.Opening = "Present in " + phrase.FirstSeen(r.Version, view.Base) + "."
		}
		listed := parts.NewChangeAnchors(e.Changes)
		renamed := slices.ContainsFunc(e.Changes, func(c record.Change) bool { return c.Kind == record.Renamed })
		for _, section := range phrase.Sections(e.Changes) {
			for _, group := range section.Groups {
				for _, row := range group.Rows {
					view.add(in.eventRow(pg, own, e.Event, row, listed.Of(&row.Change, row.Side), renamed))
				}
			}
		}
		views = append(views, view)
	}
	return views
}

// notedEvent is an event with the notes of its release.
type notedEvent struct {
	history.Event
	notes     []record.Note
	onlyNotes bool // the release left the API as it was
}

// mergeEvents returns one event for each release that any of the timelines has an event or notes for, newest first.
func mergeEvents(timelines []*history.LoadedTimeline) []notedEvent {
	var all, merged []notedEvent
	for _, t := range timelines {
		for _, e := range t.Events {
			all = append(all, notedEvent{Event: e})
		}
	}
	// Notes come last, so that they join an event where their release has one.
	for _, t := range timelines {
		for _, group := range t.Notes {
			e := notedEvent{notes: group.Notes, onlyNotes: true}
			e.Release = group.Release
			all = append(all, e)
		}
	}
	slices.SortStableFunc(all, func(a, b notedEvent) int { return version.Order(b.Release.Number, a.Release.Number) })
	for _, e := range all {
		if last := len(merged) - 1; last >= 0 && merged[last].Release.Version == e.Release.Version {
			// A rename is an event of both its tokens; Sorted keeps it once.
			merged[last].Changes = apidiff.Sorted(slices.Concat(merged[last].Changes, e.Changes))
			merged[last].notes = slices.Concat(merged[last].notes, e.notes)
		} else {
			merged = append(merged, e)
		}
	}
	return merged
}

func (v *eventView) add(row parts.ChangeRow) {
	switch {
	case row.Severity == record.Breaking || row.Severity == record.Notice:
		v.Rows = append(v.Rows, row)
	case row.Tagged:
		v.Lesser = append(v.Lesser, row)
	default:
		v.Docs = append(v.Docs, row)
	}
}

// eventRow returns the view of a row whose anchor on its release's page is listed. renamed says that the event has a rename.
func (in *timelineInput) eventRow(pg *frame.Page, own parts.Address, e history.Event, row phrase.Row, listed string, renamed bool) parts.ChangeRow {
	r := e.Release
	view := parts.NewChangeRow(row, in.addresses.ReplacementLink(pg, row.Change, renamed))
	view.Tagged = row.Severity != record.Docs || len(row.Callouts) > 0
	view.Detail += parts.OtherPaths(row, func(*phrase.Row) (id, otherID string) { return "", "" })
	if e.With != nil {
		view.Sentence, listed = markup.Sentence(phrase.WithHolder(row.Sentence(), *e.With)), address.ChangeAnchor(e.With.Token, "", "")
	}
	if row.Kind == record.Added && e.Returned[history.PlaceOf(row.Change)] {
		view.Sentence += " (it is back)"
	}
	if row.Kind == record.Renamed {
		if former := in.addresses[row.Before]; former != own {
			view.Links = append(view.Links, frame.Link{Text: "former name", Href: former.VersionLink(pg, r.Version)})
		}
		if next := in.addresses[row.Token]; next != own {
			view.Links = append(view.Links, frame.Link{Text: "new name", Href: next.VersionLink(pg, r.Version)})
		}
	}
	view.Links = append(view.Links, frame.Link{Text: "release", Href: pg.To(in.At.Release(r.Version).Index(), listed)})
	return view
}

// addNotes puts on an event the notes of its release. Timelines that share a page may each have the same note.
func (in *timelineInput) addNotes(pg *frame.Page, view *eventView, r *history.Point, notes []record.Note) {
	quoted := parts.Anchors{}
	for _, note := range phrase.GravestFirst(notes) {
		anchor := quoted.Claim(parts.NoteAnchor(note))
		if anchor == "" {
			continue
		}
		row := parts.NewNoteRow(r.Stored, note)
		row.Tagged, row.Links = true, []frame.Link{{Text: "release", Href: pg.To(in.At.Release(r.Version).Index(), anchor)}}
		switch {
		case row.Heading.Folded:
			view.Chores = append(view.Chores, row)
		case row.Heading.Urgent:
			view.UrgentNotes = append(view.UrgentNotes, row)
		default:
			view.Notes = append(view.Notes, row)
		}
	}
}
