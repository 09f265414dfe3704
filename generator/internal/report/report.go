// Package report writes a comparison, or a history, for people: as text for a terminal, or as Markdown for a pull
// request. Whatever came from a package stays text in both.
package report

import (
	"slices"
	"strings"

	"github.com/annals-archive/annals/generator/internal/model/api"
	"github.com/annals-archive/annals/generator/internal/model/record"
	"github.com/annals-archive/annals/generator/internal/report/phrase"
	"github.com/annals-archive/annals/generator/internal/text/plaintext"
)

// Comparison is a report and what it takes to word it.
type Comparison struct {
	*record.Report
	Quiet int      // files that changed with no effect on API or docs
	Scope []string // sentences on what it was narrowed to; empty if it was not
	Stack bool     // its changes have verdicts
}

// summary returns the sentences that open a comparison.
func (c Comparison) summary() []string {
	sentences := []string{phrase.Verdict(record.Tally(c.Changes), c.Coverage)}
	if c.Stack {
		sentences = []string{phrase.StackVerdict(c.Changes, c.Coverage), phrase.StackRest(c.Changes)}
	}
	sentences[0] += phrase.InMinor(c.warnings()) + phrase.NewRequirements(c.Requirements)
	sentences = append(append(sentences, c.Scope...), phrase.QuietFiles(c.Quiet, c.Coverage))
	return slices.DeleteFunc(sentences, func(sentence string) bool { return sentence == "" })
}

func (c Comparison) sections() []phrase.Section {
	if c.Stack {
		return phrase.StackSections(c.Changes)
	}
	return phrase.Sections(c.Changes)
}

// warnings returns those to tell of. Breaks that lie outside the report's scope are none of its reader's concern.
func (c Comparison) warnings() []record.Warning {
	if slices.ContainsFunc(c.Changes, record.Change.MayBreak) {
		return c.Warnings
	}
	return slices.DeleteFunc(slices.Clone(c.Warnings), func(w record.Warning) bool { return w.Rule == record.RuleBreakingInMinor })
}

func (c Comparison) title() string {
	return strings.TrimSpace(plaintext.OneLine(c.Package + " " + *c.From + " → " + c.To))
}

func (c Comparison) files() string {
	added, removed := 0, 0
	for _, f := range c.Files {
		added, removed = added+f.Added, removed+f.Removed
	}
	return phrase.Count(len(c.Files), "file") + " changed, +" + phrase.Number(added) + " −" + phrase.Number(removed) + " lines."
}

// maxMessage bounds a deprecation message, in bytes.
const maxMessage = 400

// message returns the package's own words on a row, on one line; or nothing.
func message(row phrase.Row) string {
	lead, words := phrase.Quote(row.Change)
	words = plaintext.Clip(plaintext.OneLine(words), maxMessage)
	if lead == "" {
		return words
	}
	return lead + "“" + words + "”"
}

// sentence says what a row's change did, on how many entities, and why a stack does not tell whether it applies.
func sentence(row phrase.Row, code func(string) string) string {
	text := row.Sentence().Join(verbatim, code)
	if len(row.OtherEntities) > 0 {
		text += "; on " + row.Reach()
	}
	if row.Doubt != "" {
		text += " (" + phrase.Doubts[row.Doubt] + ")"
	}
	return text
}

func verbatim(words string) string { return words }

// resourceType returns the token of a group that is a resource's, since previews and stacks call it by that.
func resourceType(group phrase.Group) string {
	if group.Rows[0].Entity != api.Resource || api.TerraformGroupOf(group.Token) != nil {
		return ""
	}
	return group.Token
}

// wordDiffs returns what a docs change has to show: its callouts if it has any, else its changed words.
func wordDiffs(row phrase.Row) []record.Callout {
	if row.Kind != record.DocsChanged || len(row.Callouts) > 0 {
		return row.Callouts
	}
	return []record.Callout{{Before: row.Before, After: row.After}}
}

// maxWords bounds one side of a word diff, in bytes, so that one rewritten page of docs cannot crowd out the rest.
const maxWords = 1200

func wordDiff(diff record.Callout) (before, after []phrase.Piece) {
	before, after = phrase.WordDiff(plaintext.OneLine(diff.Before), plaintext.OneLine(diff.After))
	return clipPieces(before), clipPieces(after)
}

func clipPieces(pieces []phrase.Piece) []phrase.Piece {
	room := maxWords
	for i, piece := range pieces {
		if len(piece.Text) > room {
			pieces[i].Text = plaintext.Clip(piece.Text, room)
			return pieces[:i+1]
		}
		room -= len(piece.Text)
	}
	return pieces
}
