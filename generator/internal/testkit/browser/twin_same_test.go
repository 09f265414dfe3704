package browser

import (
	"fmt"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/annals-archive/annals/generator"
	"github.com/annals-archive/annals/generator/internal/model/api"
	"github.com/annals-archive/annals/generator/internal/model/record"
	"github.com/annals-archive/annals/generator/internal/report/phrase"
)

// question is a comparison to put to both sides.
type question struct {
	Provider string `json:"-"`
	Index    string `json:"index"` // answers fills it in
	From     string `json:"from"`
	To       string `json:"to"`
	Stack    string `json:"stack"` // the path of an export, or empty
}

func (q question) String() string {
	return fmt.Sprintf("%s %s...%s %s", q.Provider, q.From, q.To, filepath.Base(q.Stack))
}

// everyPair includes the downgrades.
func everyPair(provider string, versions []string, stack string) (questions []question) {
	for _, from := range versions {
		for _, to := range versions {
			if from != to {
				questions = append(questions, question{Provider: provider, From: from, To: to, Stack: stack})
			}
		}
	}
	return questions
}

// answer is what the compare page shows and copies.
type answer struct {
	Verdict      string
	Changes      []generator.Change // one for each side of each row, folded ones included
	OnValues     []generator.Change // those on the values that a stack sets
	Outline      []string           // as outline gives it
	Requirements []string
	Markdown     string
}

var indexAddress = regexp.MustCompile(`class="comparison[^>]* data-index="([^"]+)"`)

// answers has the compare page's script answer some questions from a site's data.
func answers(t *testing.T, s *site, questions []question) []answer {
	t.Helper()
	dist := filepath.Join(s.dir, "dist")
	for i, q := range questions {
		page, err := os.ReadFile(filepath.Join(dist, q.Provider, "compare", "index.html"))
		must(t, err)
		questions[i].Index = path.Join(q.Provider, "compare", string(indexAddress.FindSubmatch(page)[1]))
	}
	return inNode[answer](t, dist, "compare", questions)
}

// sameAsDiff checks that the compare page's script and generator.Diff answer alike. It returns the changes that they found.
func sameAsDiff(t *testing.T, s *site, questions []question) (found []generator.Change) {
	t.Helper()
	undecided := 0
	for i, page := range answers(t, s, questions) {
		q := questions[i]
		opts := generator.DiffOptions{Old: s.release(t, q.Provider, q.From), New: s.release(t, q.Provider, q.To)}
		topicOf := phrase.TopicOf
		if q.Stack != "" {
			opts.Stacks = []string{q.Stack}
			topicOf = func(c record.Change) *phrase.Topic { return phrase.TopicNamed(phrase.StackSectionID(c)) }
		}
		diff, err := generator.Diff(t.Context(), opts)
		must(t, err)
		changes := diff.Report.Changes
		dropGuesses(changes)
		undecided += allowDoubts(changes, page.Changes)
		found = append(found, changes...)

		sameTexts(t, q.String()+", changes", lines(page.Changes), lines(changes))
		sameTexts(t, q.String()+", outline", page.Outline, outline(phrase.Arrange(changes, topicOf, nil, nil)))
		var requirements []string
		for _, r := range diff.Report.Requirements {
			requirements = append(requirements, strings.Join(phrase.Requirement(r), ""))
		}
		sameTexts(t, q.String()+", requirements", page.Requirements, requirements)
		var markdown strings.Builder
		must(t, diff.Write(&markdown, generator.Markdown, false))
		sameLines(t, q.String()+", Markdown", rowsOfMarkdown(page.Markdown), rowsOfMarkdown(markdown.String()))

		if warned := strings.Contains(page.Verdict, "could not be read"); warned == diff.Complete() {
			t.Errorf("%s: coverage is %s, but the page says: %s", q, diff.Report.Coverage, page.Verdict)
		}
		for _, c := range changes {
			isIt := func(shown generator.Change) bool { return shown.Token == c.Token && shown.Path == c.Path }
			if c.InStack && len(c.Callouts) > 0 && !slices.ContainsFunc(page.OnValues, isIt) {
				t.Errorf("%s: the docs on the values of %s are not called out", q, c.Path)
			}
		}
	}
	if undecided > len(found)/50 {
		t.Errorf("the page leaves %d of %d changes undecided", undecided, len(found))
	}
	return found
}

// dropGuesses takes out the guessed replacements, which the page does not make.
func dropGuesses(changes []generator.Change) {
	for i, c := range changes {
		if c.ReplacementFrom == record.FromGuess {
			changes[i].Replacement = ""
		}
	}
}

// allowDoubts gives the page's doubt to each retyped input that it may be unable to decide, and counts them. It lacks
// the insides of nested types and the values of enums.
func allowDoubts(changes, shown []generator.Change) (undecided int) {
	for i, c := range changes {
		plain := slices.Contains([]string{"integer", "boolean", "list<string>"}, c.After)
		if c.Kind != record.TypeChanged || c.Side != api.Input || !c.InStack || plain {
			continue
		}
		if c.Doubt == "" && slices.ContainsFunc(shown, func(s generator.Change) bool {
			return s.Token == c.Token && s.Path == c.Path && s.Kind == c.Kind && s.After == c.After && s.Doubt == record.UnseenValue
		}) {
			changes[i].Verdict, changes[i].Doubt = record.Review, record.UnseenValue
			undecided++
		}
	}
	return undecided
}

func lines(changes []generator.Change) []string {
	var lines []string
	for _, c := range changes {
		if c.Kind == record.DocsChanged {
			c.Before, c.After = "", "" // the page has only their places
		}
		lines = append(lines, fmt.Sprintf("%s %s %s %s %s %q %q", c.Token, c.Side, c.Path, c.Kind, c.Severity, c.Before, c.After))
	}
	slices.Sort(lines)
	return slices.Compact(lines) // a row on many entities is also in its own list
}

// outline returns the texts of the cards in the order of reading, without docs changes.
func outline(a *phrase.Arrangement) (texts []string) {
	module := func(card *phrase.Card) string {
		if card.Kind == api.Export {
			return "exports"
		}
		_, module, _ := api.SplitToken(card.Token)
		return map[bool]string{true: module}[card.Token != ""]
	}
	slices.SortStableFunc(a.Quiet, func(a, b *phrase.Card) int { return strings.Compare(module(a), module(b)) })
	for _, card := range slices.Concat([]*phrase.Card{a.Provider}, a.Cards, a.Quiet) {
		name := []string{card.Name}
		for _, item := range slices.Concat(card.Open, card.Lesser) {
			if item.Row.Severity != record.Docs {
				texts, name = slices.Concat(texts, name, rowTexts(item.Topic.Label, *item.Row)), nil
			}
		}
	}
	return texts
}

func rowTexts(label string, row phrase.Row) []string {
	what := label + " " + row.LocalPath() + " " + row.Sides() + " " + strings.Join(row.Sentence(), "")
	if len(row.OtherEntities) > 0 {
		what += "; on " + row.Reach()
	}
	if row.Doubt != "" {
		what += " (" + phrase.Doubts[row.Doubt] + ")"
	}
	lead, words := phrase.Quote(row.Change)
	texts := []string{what, lead + words}
	for _, other := range row.OtherPaths {
		texts = append(texts, other.LocalPath())
	}
	if len(row.OtherEntities) > 0 {
		texts = append(texts, row.Entities()...)
	}
	return texts
}

var (
	markdownRow = regexp.MustCompile(`(?m)^(?:- \*\*([a-z ]+)\*\* |  - (?:\*\*(\w+)\*\* )?)(.*?)(?:; on \d+ (?:resource|function).*| \(\d+\.\d+\.\d+(?:, [\d.]+)*\))?$`)
	docsSection = regexp.MustCompile(`(?s)\n<details><summary>Docs.*`)
)

// rowsOfMarkdown returns the distinct rows that both sides write. The command arranges them by topic, and has docs changes too.
// The page arranges them by resource, and names the releases behind each.
func rowsOfMarkdown(markdown string) (rows []string) {
	for _, match := range markdownRow.FindAllStringSubmatch(docsSection.ReplaceAllString(markdown, ""), -1) {
		if !strings.Contains(match[3], "docs changed") {
			rows = append(rows, match[3])
		}
	}
	slices.Sort(rows)
	return slices.Compact(rows)
}

// sameTexts checks that two lists say the same in the same order, spacing, backticks and empty texts apart.
func sameTexts(t *testing.T, what string, got, want []string) {
	t.Helper()
	tidy := func(texts []string) (tidied []string) {
		for _, text := range texts {
			if words := strings.Fields(strings.ReplaceAll(text, "`", "")); len(words) > 0 {
				tidied = append(tidied, strings.Join(words, " "))
			}
		}
		return tidied
	}
	sameLines(t, what, tidy(got), tidy(want))
}

func sameLines(t *testing.T, what string, got, want []string) {
	t.Helper()
	same := 0
	for same < min(len(got), len(want)) && got[same] == want[same] {
		same++
	}
	if same < max(len(got), len(want)) {
		around := func(texts []string) string { return strings.Join(texts[max(same-2, 0):min(same+4, len(texts))], "\n") }
		t.Errorf("%s: from text %d the page has\n%s\n\nwant\n%s", what, same, around(got), around(want))
	}
}
