package report

import (
	"cmp"
	"strings"
	"time"

	"github.com/annals-archive/annals/generator/internal/model/record"
	"github.com/annals-archive/annals/generator/internal/model/version"
	"github.com/annals-archive/annals/generator/internal/report/phrase"
	"github.com/annals-archive/annals/generator/internal/text/plaintext"
)

// HistoryText writes the life of an entity or a property for a terminal.
func HistoryText(h *record.History, colour bool) string {
	t := &terminal{colour: colour}
	t.line(0, t.paint(strings.TrimSpace(plaintext.OneLine(h.Token+" "+h.Path)), bold))
	if h.TerraformName != "" {
		t.line(0, t.paint("in Terraform: "+plaintext.OneLine(h.TerraformName), faint))
	}
	t.standing(h)
	// A release can have an event, notes, or both.
	notes := h.Notes
	for _, event := range h.Events {
		for len(notes) > 0 && precedes(notes[0].Release, event.Version) {
			notes = t.notesAlone(notes)
		}
		t.event(event, h.Path != "")
		notes = t.notesOf(event.Version, notes)
	}
	for len(notes) > 0 {
		notes = t.notesAlone(notes)
	}
	switch {
	case h.Unread:
		t.line(0, "\nWhether the latest release, "+h.Latest+", has it could not be read.")
	case h.NameLivesOn:
		t.line(0, "\n"+phrase.NameLivesOn)
	case !h.Present:
		t.line(0, "\nThe latest release, "+h.Latest+", does not have it.")
	}
	return t.String()
}

// standing writes what holds whatever the events are, since the archive may start after it came about.
func (t *terminal) standing(h *record.History) {
	if d := h.Deprecation; d != nil {
		t.line(0, strings.TrimSpace(phrase.Deprecated(*d)+" "+plaintext.OneLine(d.Message)))
	}
	if h.Successor != nil {
		t.line(0, t.say(phrase.Successor(h.Token, h.Entity, *h.Successor)))
	}
	for _, former := range h.Predecessors {
		t.line(0, t.say(phrase.Predecessor(former)))
	}
}

func (t *terminal) say(s phrase.Sentence) string {
	return s.Join(func(words string) string { return words }, func(code string) string { return t.paint(plaintext.OneLine(code), bold) })
}

func precedes(a, b string) bool {
	first, firstErr := version.Parse(a)
	second, secondErr := version.Parse(b)
	return firstErr == nil && secondErr == nil && version.Order(first, second) < 0
}

// notesAlone writes the first note's release, which has no event, and returns the notes of later ones.
func (t *terminal) notesAlone(notes []record.DatedNote) []record.DatedNote {
	first := notes[0]
	t.heading(record.Event{Version: first.Release, From: &first.From, Date: first.Date})
	return t.notesOf(first.Release, notes)
}

// notesOf writes the leading notes that are a release's, and returns the rest.
func (t *terminal) notesOf(release string, notes []record.DatedNote) []record.DatedNote {
	for ; len(notes) > 0 && notes[0].Release == release; notes = notes[1:] {
		note := notes[0]
		source := plaintext.OneLine(strings.TrimSpace(string(note.Source) + " " + note.Version + " " + note.File))
		t.line(1, t.paint("["+plaintext.OneLine(string(note.Class))+" note]", bold)+" "+t.paint(source, faint))
		for line := range strings.Lines(plaintext.Printable(note.Text)) {
			t.line(2, strings.TrimRight("> "+line, " \n"))
		}
	}
	return notes
}

func (t *terminal) heading(event record.Event) {
	from, heading := *cmp.Or(event.From, new(string)), event.Version
	if event.Date != nil {
		heading += "  " + event.Date.Format(time.DateOnly)
	}
	since := ""
	if event.Skipped > 0 {
		since = "  between " + from + " and " + event.Version
	} else if from != "" {
		since = "  from " + from
	}
	t.line(0, "\n"+t.paint(heading, bold)+t.paint(since, faint))
}

func (t *terminal) event(event record.Event, withDocs bool) {
	t.heading(event)
	if len(event.Changes) == 0 {
		t.line(1, "present in "+phrase.FirstSeen(event.Version, *cmp.Or(event.From, new(string))))
	}
	if event.Returned {
		t.line(1, "came back")
	}
	if event.With != nil {
		c := event.Changes[0]
		t.line(1, t.paint("["+string(c.Severity)+"]", severityColours[c.Severity])+" "+t.say(phrase.WithHolder(phrase.Describe(c), *event.With)))
		return
	}
	docs := 0
	for _, section := range phrase.Sections(event.Changes) {
		for _, group := range section.Groups {
			for _, row := range group.Rows {
				if row.Severity == record.Docs && len(row.Callouts) == 0 && !withDocs {
					docs++
				} else {
					t.row(1, row, true)
				}
			}
		}
	}
	if docs > 0 {
		t.line(1, t.paint(phrase.Count(docs, "docs change"), faint))
	}
}
