package phrase

import (
	"slices"

	"github.com/annals-archive/annals/generator/internal/model/record"
)

// Topic is a sort of change or of note. A page counts each, and can show it alone.
type Topic struct {
	ID    string          `json:"id"`   // its anchor on a release's page
	Tone  record.Severity `json:"tone"` // whose colour it has
	Label string          `json:"label"`
	// One and Many are the nouns with which it is counted.
	One  string `json:"one"`
	Many string `json:"many"`
	// Means explains it to a newcomer.
	Means string `json:"means"`
	// Urgent topics make a verdict's sentence. Open ones are shown in a card, and the rest are in its folded line.
	Urgent  bool `json:"urgent,omitempty"`
	Open    bool `json:"open,omitempty"`
	OfNotes bool `json:"ofNotes,omitempty"`
}

// The IDs of the topics that code names.
const (
	Silent     = "defaults"
	GuideNotes = "guide-notes"
	OtherNotes = "other-notes"
)

// Topics are all of them, gravest first. Those from "breaks" to "values", and "unaffected", are for a stack.
var Topics = []Topic{
	{
		ID: "breaking", Tone: record.Breaking, Urgent: true, Open: true,
		Label: "breaking", One: "breaking change", Many: "breaking changes", Means: "Code that uses it is now rejected.",
	},
	{
		ID: "breaks", Tone: record.Breaking, Urgent: true, Open: true,
		Label: "breaks", One: "break", Many: "breaks", Means: "Your stack uses what changed.",
	},
	{
		ID: "breaking-notes", Tone: record.Breaking, Urgent: true, Open: true, OfNotes: true,
		Label: "breaking note", One: "breaking note", Many: "breaking notes", Means: "The changelog calls it breaking.",
	},
	{
		ID: "security-notes", Tone: record.Notice, Urgent: true, Open: true, OfNotes: true,
		Label: "security note", One: "security note", Many: "security notes", Means: "The changelog tells of a weakness.",
	},
	{
		ID: Silent, Tone: record.Notice, Urgent: true, Open: true,
		Label: "silent", One: "silent change", Many: "silent changes", Means: "A default, replacement or secret, which no compiler finds.",
	},
	{
		ID: "changes", Tone: record.Notice, Urgent: true, Open: true,
		Label: "changes", One: "change with no compile error", Many: "changes with no compile error", Means: "Your stack relies on it.",
	},
	{
		ID: "unsure", Tone: record.Notice, Urgent: true, Open: true,
		Label: "may apply", One: "change that may apply", Many: "changes that may apply", Means: "Your stack does not tell.",
	},
	{
		ID: "values", Tone: record.Docs, Open: true,
		Label: "values", One: "docs change on your values", Many: "docs changes on your values", Means: "Valid values or a default changed.",
	},
	{
		ID: GuideNotes, Tone: record.Notice, Urgent: true, Open: true, OfNotes: true,
		Label: "guide", One: "upgrade guide section", Many: "upgrade guide sections", Means: "From the guide to this major version.",
	},
	{
		ID: "notice", Tone: record.Notice, Open: true,
		Label: "notice", One: "notice", Many: "notices", Means: "Still accepted, but deprecated or less certain.",
	},
	{
		ID: "deprecation-notes", Tone: record.Notice, Open: true, OfNotes: true,
		Label: "deprecation", One: "deprecation note", Many: "deprecation notes", Means: "The changelog deprecates it.",
	},
	{
		ID: "fix-notes", Tone: record.Docs, Open: true, OfNotes: true,
		Label: "fix", One: "fix", Many: "fixes", Means: "The changelog tells of a fixed bug.",
	},
	{
		ID: "remark-notes", Tone: record.Docs, Open: true, OfNotes: true,
		Label: "remark", One: "remark", Many: "remarks", Means: "A notice or a known issue in the changelog.",
	},
	{
		ID: "unaffected", Tone: record.Docs,
		Label: "not yours", One: "change that does not affect your stack", Many: "changes that do not affect your stack", Means: "Your stack does not use it.",
	},
	{
		ID: "addition", Tone: record.Addition,
		Label: "addition", One: "addition", Many: "additions", Means: "Something new in the API.",
	},
	{
		ID: "feature-notes", Tone: record.Addition, OfNotes: true,
		Label: "feature", One: "feature note", Many: "feature notes", Means: "The changelog tells of something new.",
	},
	{
		ID: "docs", Tone: record.Docs,
		Label: "docs", One: "docs change", Many: "docs changes", Means: "Only the words changed.",
	},
	{
		ID: OtherNotes, Tone: record.Docs, OfNotes: true,
		Label: "other", One: "other note", Many: "other notes", Means: "Chores, and notes that were reverted.",
	},
}

// TopicNamed returns the topic with an ID.
func TopicNamed(id string) *Topic { return &Topics[rankOf(id)] }

func rankOf(id string) int { return slices.IndexFunc(Topics, func(t Topic) bool { return t.ID == id }) }

// Rank returns the topic's place in Topics.
func (t *Topic) Rank() int { return rankOf(t.ID) }

// TopicOf returns that of a change, where there is no stack.
func TopicOf(c record.Change) *Topic { return TopicNamed(SectionID(c)) }

// TopicOfNote returns that of a note.
func TopicOfNote(note record.Note) *Topic {
	switch {
	case note.RevertedIn != "":
		return TopicNamed(OtherNotes)
	case note.Class == record.OtherNote && note.CallsForAttention():
		return TopicNamed("remark-notes")
	}
	return TopicNamed(string(note.Class) + "-notes")
}

// Counts holds how many there are of each topic, by its ID.
type Counts map[string]int

// Tally is the count of one topic.
type Tally struct {
	*Topic
	Count int
}

// Noun returns the one that follows the count.
func (t Tally) Noun() string {
	if t.Count == 1 {
		return t.One
	}
	return t.Many
}

// Text returns the count in words.
func (t Tally) Text() string { return Number(t.Count) + " " + t.Noun() }

// Tallies returns the counts that are not zero, gravest first.
func (c Counts) Tallies() (tallies []Tally) {
	for i, topic := range Topics {
		if c[topic.ID] > 0 {
			tallies = append(tallies, Tally{&Topics[i], c[topic.ID]})
		}
	}
	return tallies
}

// Text lists the counts in words.
func (c Counts) Text() string {
	var texts []string
	for _, tally := range c.Tallies() {
		texts = append(texts, tally.Text())
	}
	return List(texts)
}
