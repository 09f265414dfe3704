package history

import (
	"github.com/annals-archive/annals/generator/internal/derive/naming"
	"github.com/annals-archive/annals/generator/internal/model/record"
)

// ReleaseNotes are the notes of one release that name one entity, or its service.
type ReleaseNotes struct {
	Release *Point
	Notes   []record.Note
}

// addNotes gives the timelines a release's notes and Terraform names. Releases must come lowest first.
func (h *History) addNotes(r *Release, terraformNames map[string]string) {
	for token, name := range terraformNames {
		if t := h.timelines[token]; t != nil && (r.Index <= t.Current.Index || t.TerraformName == "") {
			t.TerraformName = name
		}
	}
	for _, note := range r.Notes {
		for _, token := range note.Tokens {
			h.timelines[token].addNote(r.point, note)
		}
		if note.Service != "" && note.CallsForAttention() {
			for token, e := range r.Headings.Entities {
				if note.IsOnServiceOf(e) {
					h.timelines[token].addNote(r.point, note)
				}
			}
		}
	}
}

func (t *Timeline) addNote(r *Point, note record.Note) {
	if len(t.Notes) == 0 || t.Notes[len(t.Notes)-1].Release != r {
		t.Notes = append(t.Notes, ReleaseNotes{Release: r})
	}
	last := &t.Notes[len(t.Notes)-1]
	last.Notes = append(last.Notes, note)
}

// notesOn returns the entity's notes; for a path, only those that name its last property.
func (t *Timeline) notesOn(path string) []record.DatedNote {
	var notes []record.DatedNote
	for _, group := range t.Notes {
		r := group.Release
		for _, note := range group.Notes {
			if path != "" && !naming.NamesProperty(note, path) {
				continue
			}
			dated := record.DatedNote{Note: note, Release: r.Version, From: r.From.Version}
			if !r.Date.IsZero() {
				dated.Date = &r.Date
			}
			notes = append(notes, dated)
		}
	}
	return notes
}
