package timeline

import (
	"cmp"
	"html/template"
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
	ID, Day  string
	Release  frame.Link
	Self     template.URL
	Base     string
	Skips    bool
	Opening  string // said in place of changes, where the event has none
	Tone     record.Severity
	Summary  string // what it holds, for when it is folded
	Unfolded bool
	// Open, More and Lesser are as in a card of a release's page.
	Open, More, Lesser   []parts.Item
	MoreText, LesserText string
	MoreIsGrave          bool
}

// The newest events of a timeline are unfolded, and each shows so many of its open items.
const (
	eventsShown = 5
	itemsShown  = 8
)

// events returns what each release did to some timelines that share an address, newest first.
func (in *timelineInput) events(pg *frame.Page, timelines []*history.LoadedTimeline, taken parts.Anchors) []eventView {
	own := in.addresses[timelines[0].Token]
	var views []eventView
	for _, e := range mergeEvents(timelines) {
		r := e.Release
		view := eventView{
			ID: taken.Claim(own.VersionAnchor(r.Version)), Day: frame.Day(r.Date), Base: history.VersionOf(r.From), Skips: r.Skipped > 0,
			Release: frame.Link{Text: r.Version, Href: pg.To(in.At.Release(r.Version).Index(), address.ChangeAnchor(e.ListedAs(), "", ""))},
			Self:    pg.To(pg.Address, own.VersionAnchor(r.Version)),
		}
		if len(e.Changes) == 0 && !e.onlyNotes {
			view.Opening = "Present in " + phrase.FirstSeen(r.Version, view.Base) + "."
		}
		card := phrase.OneCard(e.Changes, distinct(e.notes))
		if e.onlyNotes && e.notes[0].Service != "" {
			view.Release.Href = pg.To(in.At.Release(r.Version).Index(), parts.NoteAnchor(e.notes[0]))
		}
		in.fill(pg, &view, own, e.Event, card)
		view.Unfolded = len(views) < eventsShown || view.Tone == record.Breaking || view.Opening != ""
		views = append(views, view)
	}
	return views
}

// distinct returns notes without the repeats that timelines which share a page may have.
func distinct(notes []record.Note) []record.Note {
	quoted := parts.Anchors{}
	return slices.DeleteFunc(slices.Clone(notes), func(note record.Note) bool { return quoted.Claim(parts.NoteAnchor(note)) == "" })
}

func hasRename(e history.Event) bool {
	return slices.ContainsFunc(e.Changes, func(c record.Change) bool { return c.Kind == record.Renamed })
}

// fill gives an event the items of its card.
func (in *timelineInput) fill(pg *frame.Page, view *eventView, own parts.Address, e history.Event, card *phrase.Card) {
	listed := parts.NewChangeAnchors(e.Changes)
	renamed := hasRename(e)
	items := func(items []phrase.Item) []parts.Item {
		return parts.Items(items, func(row *phrase.Row) parts.ChangeRow {
			return in.eventRow(pg, own, e, *row, listed.Of(&row.Change, row.Side), renamed)
		}, func(note *record.Note) parts.NoteRow { return in.noteRow(pg, e.Release, *note) })
	}
	// What a release added is much of a timeline's story.
	for len(card.Lesser) > 0 && card.Lesser[0].Topic.Tone == record.Addition {
		card.Open, card.Lesser = append(card.Open, card.Lesser[0]), card.Lesser[1:]
	}
	shown, counts := phrase.Shown(len(card.Open), itemsShown), phrase.CountItems(card.Open, card.Lesser)
	view.Open, view.More, view.Lesser = items(card.Open[:shown]), items(card.Open[shown:]), items(card.Lesser)
	view.Summary, view.MoreText, view.LesserText = counts.Text(), phrase.CountItems(card.Open[shown:]).Text(), phrase.LesserText(card.Lesser)
	view.MoreIsGrave = shown < len(card.Open) && card.Open[shown].Topic.Open
	if len(counts) > 0 {
		view.Tone = counts.Tallies()[0].Tone
	}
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

// eventRow returns the view of a row whose anchor on its release's page is listed. renamed says that the event has a rename.
func (in *timelineInput) eventRow(pg *frame.Page, own parts.Address, e history.Event, row phrase.Row, listed string, renamed bool) parts.ChangeRow {
	r := e.Release
	view := parts.NewChangeRow(row, in.addresses.ReplacementLink(pg, row.Change, renamed))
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

func (in *timelineInput) noteRow(pg *frame.Page, r *history.Point, note record.Note) parts.NoteRow {
	row := parts.NewNoteRow(r.Stored, note)
	row.Links = []frame.Link{{Text: "release", Href: pg.To(in.At.Release(r.Version).Index(), parts.NoteAnchor(note))}}
	if note.Service != "" {
		row.Remark = cmp.Or(row.Remark, phrase.PageTitles.Service)
	}
	return row
}
