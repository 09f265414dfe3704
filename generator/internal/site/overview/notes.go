package overview

import (
	"github.com/annals-archive/annals/generator/internal/derive/history"
	"github.com/annals-archive/annals/generator/internal/model/record"
	"github.com/annals-archive/annals/generator/internal/report/phrase"
	"github.com/annals-archive/annals/generator/internal/site/parts"
	"github.com/annals-archive/annals/generator/internal/text/plaintext"
)

// NotesSummary is what lists of releases and feeds say of a release's notes.
type NotesSummary struct {
	Upstream   string
	Counts     []phrase.Tally
	ByClass    map[record.NoteClass]int
	Incomplete bool
	Gravest    []string // as text, each with its label and source
	Others     int      // how many Gravest leaves out
}

// A feed's entry quotes this many notes, and this many bytes of each.
const (
	notesInFeed    = 10
	noteTextInFeed = 400
)

func summariseNotes(r *history.Release) NotesSummary {
	s := NotesSummary{
		Upstream: phrase.Upstream(r.Upstream), Counts: phrase.CountNotes(r.Notes),
		ByClass: map[record.NoteClass]int{}, Incomplete: phrase.LacksNotes(r.NoteGaps),
	}
	for _, note := range phrase.GravestFirst(r.Notes) {
		s.ByClass[note.Class]++
		if topic := phrase.TopicOfNote(note); len(s.Gravest) < notesInFeed && topic.ID != phrase.OtherNotes {
			s.Gravest = append(s.Gravest, topic.Label+": “"+plaintext.Clip(parts.NoteText(note), noteTextInFeed)+"” ("+phrase.NoteAuthor(note)+")")
		} else {
			s.Others++
		}
	}
	return s
}
