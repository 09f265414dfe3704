package phrase

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/annals-archive/annals/generator/internal/derive/naming"
	"github.com/annals-archive/annals/generator/internal/derive/prose"
	"github.com/annals-archive/annals/generator/internal/model/record"
	"github.com/annals-archive/annals/generator/internal/text/plaintext"
)

// GravestFirst returns notes in the order of their topics.
func GravestFirst(notes []record.Note) []record.Note {
	return slices.SortedStableFunc(slices.Values(notes), func(a, b record.Note) int { return TopicOfNote(a).Rank() - TopicOfNote(b).Rank() })
}

// CountNotes returns the counts of the notes that call for attention, gravest first.
func CountNotes(notes []record.Note) []Tally {
	counts := Counts{}
	for _, note := range notes {
		if note.CallsForAttention() {
			counts[TopicOfNote(note).ID]++
		}
	}
	return counts.Tallies()
}

// WithNotes adds notes to a verdict on the API. Urgent ones come first, so that the line cannot open as an all-clear.
func WithNotes(verdict string, notes []record.Note) string {
	var urgent, others []string
	for _, count := range CountNotes(notes) {
		if count.Urgent {
			urgent = append(urgent, count.Text())
		} else {
			others = append(others, count.Text())
		}
	}
	if len(urgent) > 0 {
		verdict = List(urgent) + " to read. " + verdict
	}
	if len(others) > 0 {
		verdict += " The notes tell of " + List(others) + "."
	}
	return verdict
}

// Upstream names the versions of the Terraform provider on each side of a step. It is empty for nil.
func Upstream(r *record.UpstreamRange) string {
	switch {
	case r == nil:
		return ""
	case r.From == r.To:
		return plaintext.OneLine(noteWords.Upstream + r.To + noteWords.SamePin)
	}
	return plaintext.OneLine(noteWords.Upstream + r.From + " → " + r.To)
}

// NoteAuthor says whose note this is, and of which version.
func NoteAuthor(note record.Note) string {
	if note.Source == record.FromUpstream {
		return plaintext.OneLine(noteWords.Upstream + note.Version)
	}
	return plaintext.OneLine("Provider " + note.Version)
}

var gapEffects = map[record.NotePart]string{
	record.TagPart:       "Notes are missing",
	record.PinPart:       "The Terraform provider’s versions and notes are unknown",
	record.ChangelogPart: "Notes may be missing",
	record.GuidePart:     "The upgrade guide may be missing",
	record.NamesPart:     "Some notes may not be under their resources",
	record.SchemaPart:    "What forces a replacement is unknown",
}

// NoteGap says what a release's notes lack, and why.
func NoteGap(gap record.NoteGap) string {
	return plaintext.OneLine(gapEffects[gap.Part] + " (" + gap.Version + ": " + strings.TrimSuffix(gap.Reason, ".") + ").")
}

// LeftOut says what was read of a release's repositories and is not quoted. It is empty if nothing was.
func LeftOut(l record.LeftOut) string {
	var parts []string
	count := func(n int, noun string) {
		if n > 0 {
			parts = append(parts, Count(n, noun))
		}
	}
	count(l.Bumps, "dependency bump")
	count(l.Repeats, "repeated note")
	count(l.Empty, "empty note")
	if len(parts) == 0 {
		return ""
	}
	return "Not quoted: " + strings.Join(parts, ", ") + "."
}

// LacksNotes reports whether any of the gaps may have cost a note.
func LacksNotes(gaps []record.NoteGap) bool {
	return slices.ContainsFunc(gaps, func(gap record.NoteGap) bool { return gap.Part != record.NamesPart && gap.Part != record.SchemaPart })
}

// NoteWording is the part of Wording that is for notes.
type NoteWording struct {
	Upstream   string `json:"upstream"`
	SamePin    string `json:"samePin"`
	Incomplete string `json:"incomplete"`
	Undone     string `json:"undone"`
	Reverted   string `json:"reverted"`
}

// The words around notes that pages share.
const (
	IncompleteNotes = "Notes may be missing for "
	RevertedIn      = "reverted in "
	DocsNotCompared = "Only one of the two releases has its docs pages, so descriptions and the defaults in them were not compared."
)

var noteWords = NoteWording{
	Upstream: "Terraform provider ", SamePin: ", unchanged", Incomplete: IncompleteNotes, Reverted: RevertedIn,
	Undone: "The notes describe the way up; going back undoes what they tell of.",
}

// gistBytes is about two lines of a page.
const gistBytes = 230

var (
	// namesOnly matches the title of a guide's section that says no more than its card does, as "Resource: acme_disk".
	namesOnly = regexp.MustCompile(`(?i)^(\S*|(resources?|data ?sources?|breaking changes?)\b.*)$`)
	// headingLine and captionLine match what is no part of a sentence.
	headingLine = regexp.MustCompile(`(?m)^#+ +(.*?)[.:]? *$`)
	captionLine = regexp.MustCompile(`(?m)^ *(Before|After)\b.{0,8}$`)
)

// HasTitle reports whether a note's heading is worth showing. That of any but a guide's section only repeats its class.
func HasTitle(note record.Note) bool {
	return note.Class == record.GuideNote && (len(note.Tokens) == 0 || !namesOnly.MatchString(note.Section))
}

// Gist returns what stands for a long note until it is unfolded: its opening, or the part of a guide that first names one of its properties.
// It is empty for a note that is short enough to be shown whole.
func Gist(note record.Note) Sentence {
	sentences := prose.Sentences(headingLine.ReplaceAllString(captionLine.ReplaceAllString(note.Text, ""), "$1.\n"))
	text := strings.Join(sentences, " ")
	if len(text) <= gistBytes && !strings.Contains(note.Text, "\n\n") && !strings.Contains(note.Text, "\n-") {
		return nil
	}
	first := slices.IndexFunc(sentences, func(s string) bool { return len(naming.PropertiesIn(s, note.Properties)) > 0 })
	if note.Class == record.GuideNote && first > 0 && len(strings.Join(sentences[:first+1], " ")) > gistBytes {
		text = "… " + strings.Join(sentences[first:], " ")
	}
	if HasTitle(note) {
		text = strings.TrimSuffix(note.Section+": "+text, ": ")
	}
	return strings.Split(plaintext.Clip(plaintext.OneLine(cmp.Or(text, "An example")), gistBytes), "`")
}
