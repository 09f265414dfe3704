package history

import (
	"slices"
	"strings"

	"github.com/annals-archive/annals/generator/internal/derive/naming"
	"github.com/annals-archive/annals/generator/internal/model/api"
	"github.com/annals-archive/annals/generator/internal/model/record"
)

// ReleaseNotes are the notes of one release that name one entity.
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
	}
}

func (t *Timeline) addNote(r *Point, note record.Note) {
	if len(t.Notes) == 0 || t.Notes[len(t.Notes)-1].Release != r {
		t.Notes = append(t.Notes, ReleaseNotes{Release: r})
	}
	last := &t.Notes[len(t.Notes)-1]
	last.Notes = append(last.Notes, note)
}

// findTerraform returns the timelines of a Terraform name. As in Terraform, it is a resource's unless it starts with
// "data."; but a name that only a data source has needs no such start.
func (h *History) findTerraform(name string) []*Timeline {
	name, isData := strings.CutPrefix(name, "data.")
	found := slices.DeleteFunc(h.Timelines(), func(t *Timeline) bool {
		return name == "" || t.TerraformName != name || isData && t.Entity().Kind != api.Function
	})
	found = prefer(found, func(t *Timeline) bool { return t.Entity().Kind == api.Resource })
	found = prefer(found, (*Timeline).Live)
	// A package keeps deprecated copies of an entity under its former tokens.
	return prefer(found, func(t *Timeline) bool { return t.Entity().Deprecated != api.Yes })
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
