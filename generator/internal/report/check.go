package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/annals-archive/annals/generator/internal/model/record"
	"github.com/annals-archive/annals/generator/internal/model/usage"
	"github.com/annals-archive/annals/generator/internal/report/phrase"
	"github.com/annals-archive/annals/generator/internal/text/plaintext"
)

// Check is the result of a check and what it takes to word it.
type Check struct {
	*record.Check
	Base string // the git revision that the upgrades were made since; empty if there is none
}

func (c Check) verdict() string { return phrase.CheckVerdict(c.Check, c.Base) }

// warnings returns those of an upgrade that go in its banner. Breaks in a patch release that touch no line are none of
// the reader's concern.
func (c Check) warnings(upgrade int) ([]record.Warning, string) {
	touched := slices.ContainsFunc(c.Findings, func(f record.ProgramFinding) bool {
		return f.Upgrade == upgrade && f.Verdict.Graver(record.Changes)
	})
	return phrase.Banner(slices.DeleteFunc(slices.Clone(c.Upgrades[upgrade].Warnings), func(w record.Warning) bool {
		return w.Rule == record.RuleBreakingInMinor && !touched
	}))
}

// upgradeTitle names an upgrade, and the files that call for it.
func upgradeTitle(u record.Upgrade) phrase.Sentence {
	const filesShown = 2
	title := phrase.Sentence{"", phrase.Upgrade(u.Package, u.From, u.To)}
	for i, file := range u.Files {
		switch i {
		case 0:
			title = append(title, " in ", file)
		case filesShown:
			return append(title, " and "+phrase.Count(len(u.Files)-i, "more file"))
		default:
			title = append(title, ", ", file)
		}
	}
	return title
}

// alike is the findings that read the same, as one message with all their places.
type alike struct {
	verdict       record.Verdict
	sentence      phrase.Sentence
	quote, source string
	url           string
	places        []usage.Place
	deprecation   bool
}

// messages returns the findings in the order of a report: by verdict, with deprecations last, and then by their first places.
func (c Check) messages() []*alike {
	var all []*alike
	byText := map[string]*alike{}
	for _, f := range c.Findings {
		m := &alike{verdict: f.Verdict, sentence: phrase.Finding(f), url: f.URL, deprecation: f.Change != nil && f.Change.Kind == record.Deprecated}
		m.quote, m.source = phrase.FindingQuote(f)
		key := fmt.Sprintf("%s %q %q", m.verdict, m.sentence, m.quote)
		if byText[key] == nil {
			byText[key], all = m, append(all, m)
		}
		if at := (usage.Place{File: f.File, Line: f.Line}); !slices.Contains(byText[key].places, at) {
			byText[key].places = append(byText[key].places, at)
		}
	}
	slices.SortStableFunc(all, func(a, b *alike) int { return cmp.Compare(a.rank(), b.rank()) })
	return all
}

func (m *alike) rank() int {
	if m.deprecation {
		return len(record.Verdicts)
	}
	return slices.Index(record.Verdicts, m.verdict)
}

// quotation words a quoted text, in which backticks mark code. words is given the package's own as well as Annals'.
func quotation(text, source string, words, code func(string) string) string {
	parts := phrase.Sentence(strings.Split(plaintext.Clip(plaintext.OneLine(text), maxMessage), "`"))
	quoted := "“" + parts.Join(words, code) + "”"
	if source != "" {
		quoted += words(" (" + plaintext.OneLine(source) + ")")
	}
	return quoted
}

const notesTitle = "Notes on what you use"

// notes returns the lines for the notes of every upgrade, gravest first. A guide's sections are too long to quote, so it has one
// line that names what they are about.
func (c Check) notes(words, name, code func(string) string) []string {
	var lines []string
	for _, class := range record.NoteClasses {
		for _, u := range c.Upgrades {
			var guided []string
			for _, note := range u.Notes {
				if note.Class == class && class == record.GuideNote {
					guided = append(guided, note.Names...)
				} else if note.Class == class {
					about := name(plaintext.Clip(strings.Join(note.Names, ", "), maxCode))
					lines = append(lines, about+": "+quotation(phrase.NoteText(note.Note), string(class)+", "+phrase.NoteSource(note.Note), words, code))
				}
			}
			if slices.Sort(guided); len(guided) > 0 {
				lines = append(lines, name(plaintext.Clip(strings.Join(slices.Compact(guided), ", "), maxCode))+words(": an upgrade guide says more."))
			}
		}
	}
	return lines
}
