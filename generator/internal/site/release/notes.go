package release

import (
	"maps"
	"slices"
	"strings"

	"github.com/annals-archive/annals/generator/internal/model/record"
	"github.com/annals-archive/annals/generator/internal/report/phrase"
	"github.com/annals-archive/annals/generator/internal/site/address"
	"github.com/annals-archive/annals/generator/internal/site/frame"
	"github.com/annals-archive/annals/generator/internal/site/parts"
	"github.com/annals-archive/annals/generator/internal/text/plaintext"
)

// noteSection is the view of the "note-groups" template.
type noteSection struct {
	phrase.NoteHeading
	Unfold string
	Groups []noteGroup
}

// noteGroup is the notes that name the same entities. A note that names several is thus quoted once.
type noteGroup struct {
	ID       string
	Title    string // where they name none
	Entities []noteEntity
	// Tokens and Modules are for the page's filters, with spaces between. Tokens has those from before a rename too.
	Tokens, Modules string
	Rows            []parts.NoteRow
}

type noteEntity struct {
	Link   frame.Link
	Labels []string
}

// addNotes puts the release's notes among its sections of changes, which have had the first claim on anchors.
func (l *changeList) addNotes(view *releaseView) {
	view.Upstream = phrase.Upstream(l.r.Upstream)
	for _, gap := range l.r.NoteGaps {
		view.NoteGaps = append(view.NoteGaps, phrase.NoteGap(gap))
	}
	byHeading := map[phrase.NoteHeading][]record.Note{}
	for _, note := range l.r.Notes {
		heading := phrase.HeadingOf(note)
		byHeading[heading] = append(byHeading[heading], note)
		for _, token := range note.Tokens {
			view.Modules = append(view.Modules, parts.ModuleOf(l.r.Entity(token)))
		}
	}
	for _, heading := range phrase.NoteHeadings {
		notes := byHeading[heading]
		if len(notes) == 0 {
			continue
		}
		view.Sections = append(view.Sections, sectionView{
			Section: phrase.Section{ID: heading.ID, Severity: heading.Tone, Title: heading.Title, Count: len(notes)},
			Notes:   &noteSection{heading, phrase.UnfoldNotes, l.noteGroups(notes)},
		})
		view.HasNotes = true
		if heading.Urgent && view.Tone != record.Breaking {
			view.Tone = heading.Tone
		}
	}
	slices.SortStableFunc(view.Sections, func(a, b sectionView) int {
		return slices.Index(phrase.ReadingOrder, a.ID) - slices.Index(phrase.ReadingOrder, b.ID)
	})
}

// noteGroups sorts notes by the entities that they name. Those that name none come first.
func (l *changeList) noteGroups(notes []record.Note) []noteGroup {
	byTokens := map[string][]record.Note{}
	for _, note := range notes {
		key := strings.Join(note.Tokens, "\x00")
		byTokens[key] = append(byTokens[key], note)
	}
	var groups []noteGroup
	for _, key := range slices.Sorted(maps.Keys(byTokens)) {
		group := l.noteGroup(byTokens[key][0].Tokens)
		for _, note := range byTokens[key] {
			row, anchor := parts.NewNoteRow(l.r.Stored, note), parts.NoteAnchor(note)
			row.ID, row.Self = l.taken.Claim(anchor), l.pg.To(l.pg.Address, anchor)
			group.Rows = append(group.Rows, row)
		}
		groups = append(groups, group)
	}
	return groups
}

func (l *changeList) noteGroup(tokens []string) noteGroup {
	if len(tokens) == 0 {
		return noteGroup{Title: phrase.GeneralNotes}
	}
	group := noteGroup{ID: l.taken.Claim(address.ChangeAnchor(tokens[0], "", ""))}
	var known, modules []string
	for _, token := range tokens {
		e := l.r.Entity(token)
		timeline := frame.Link{Text: plaintext.Printable(e.Spelling()), Href: l.addresses[token].VersionLink(l.pg, l.r.Version)}
		group.Entities = append(group.Entities, noteEntity{timeline, parts.Labels(e)})
		known, modules = slices.Concat(known, []string{token}, l.formerly[token]), append(modules, parts.ModuleOf(e))
	}
	group.Tokens, group.Modules = strings.Join(known, " "), strings.Join(modules, " ")
	return group
}
