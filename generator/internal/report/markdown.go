package report

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/annals-archive/annals/generator/internal/model/record"
	"github.com/annals-archive/annals/generator/internal/report/phrase"
	"github.com/annals-archive/annals/generator/internal/text/plaintext"
)

const (
	// maxComment is the length of a GitHub comment, in characters. Counting bytes errs on the safe side.
	maxComment = 65_536
	// reserve is kept for the closing lines, which say what was left out.
	reserve = 1000
	// maxCode bounds one name or value, so that no single row can use up the comment.
	maxCode = 400
)

// comment gathers Markdown in order of importance, until the first part that does not fit.
type comment struct {
	strings.Builder
	full    bool
	leftOut []string
}

func (c *comment) add(text string) bool {
	if c.full = c.full || c.Len()+len(text) > maxComment-reserve; !c.full {
		c.WriteString(text)
	}
	return !c.full
}

// Markdown writes a comparison that fits a GitHub comment, and says what it left out to do so.
func Markdown(comparison Comparison) string {
	c := &comment{}
	c.add("## " + code(comparison.title()) + "\n\n" + prose(strings.Join(comparison.summary(), " ")) + "\n")
	c.banner(phrase.Banner(comparison.warnings()))
	c.requirements(comparison.Requirements)
	for _, section := range comparison.sections() {
		c.section(section)
	}
	if len(c.leftOut) > 0 {
		c.WriteString("\n**Left out to fit a comment:** " + phrase.List(c.leftOut) + ". `annals diff --format json` has everything.\n")
	}
	return c.String() + "\n" + comparison.files() + "\n"
}

// These leave room for the changes when a release has a warning for each of a thousand files, or very long ones.
const (
	warningsShown = 20
	warningsRoom  = maxComment / 4
)

func (c *comment) banner(warnings []record.Warning, reason string) {
	if len(warnings) == 0 {
		return
	}
	c.add("\n> [!WARNING]\n> **" + phrase.BannerTitle + ":** " + prose(reason) + "\n")
	for i, w := range warnings {
		if i == warningsShown || c.Len() > warningsRoom || !c.add("> - "+code(w.Rule)+" "+prose(w.Message)+"\n") {
			c.leftOut = append(c.leftOut, phrase.Count(len(warnings)-i, "warning"))
			return
		}
	}
}

// requirementsShown leaves room for the changes, whatever a package lists.
const requirementsShown = 10

func (c *comment) requirements(requirements []record.Requirement) {
	if len(requirements) > 0 {
		c.add("\n### " + phrase.RequirementsTitle + "\n\n")
	}
	for i, r := range requirements {
		if i == requirementsShown || !c.add("- "+phrase.Requirement(r).Join(verbatim, code)+"\n") {
			c.leftOut = append(c.leftOut, phrase.Count(len(requirements)-i, "requirement"))
			return
		}
	}
}

func (c *comment) section(section phrase.Section) {
	title := fmt.Sprintf("%s (%s)", section.Title, phrase.Number(section.Count))
	opening, closing := "\n### "+title+"\n\n", ""
	if section.Severity == record.Docs {
		opening, closing = "\n<details><summary>"+title+"</summary>\n\n", "\n</details>\n"
	}
	shown := 0
	for _, group := range section.Groups {
		heading := markdownHeading(group)
		for _, row := range group.Rows {
			if !c.full && c.add(opening+heading+markdownRow(row, section.Severity == "")) {
				opening, heading = "", ""
				shown += row.Count()
			}
		}
	}
	if shown > 0 {
		c.WriteString(closing)
	}
	if shown < section.Count {
		c.leftOut = append(c.leftOut, phrase.Number(section.Count-shown)+" of the "+strings.ToLower(section.Title))
	}
}

func markdownHeading(group phrase.Group) string {
	heading := "- " + code(group.Name)
	if group.Token == "" {
		heading = "- " + group.Name
	} else if token := resourceType(group); token != "" {
		heading += " (" + code(token) + ")"
	}
	if group.Divider != "" {
		heading = "\n**" + group.Divider + ":**\n\n" + heading
	}
	return heading + "\n"
}

func markdownRow(row phrase.Row, tagged bool) string {
	text := sentence(row, code)
	if row.Path != "" {
		text = strings.TrimSpace(row.Sides()+" "+code(row.LocalPath())) + ": " + text
	}
	if tagged {
		text = "**" + string(row.Severity) + "** " + text
	}
	if message := message(row); message != "" {
		text += " — " + prose(message)
	}
	text = "  - " + text + "\n"
	for _, diff := range wordDiffs(row) {
		before, after := wordDiff(diff)
		text += markdownWords("was: ", before, "del") + markdownWords("now: ", after, "ins")
	}
	if len(row.OtherEntities) > 0 {
		text += markdownEntities(row.Entities())
	}
	return text
}

// entitiesShown keeps a row on every resource of a large provider from using up the comment.
const entitiesShown = 60

func markdownEntities(names []string) string {
	var items []string
	for _, name := range names[:min(len(names), entitiesShown)] {
		items = append(items, code(name))
	}
	if len(names) > entitiesShown {
		items = append(items, phrase.Number(len(names)-entitiesShown)+" more")
	}
	return "    <details><summary>Which</summary>\n\n    " + phrase.List(items) + "\n\n    </details>\n"
}

func markdownWords(label string, pieces []phrase.Piece, element string) string {
	if len(pieces) == 0 {
		return ""
	}
	for _, piece := range pieces {
		if piece.Changed {
			label += "<" + element + ">" + escape(piece.Text) + "</" + element + ">"
		} else {
			label += escape(piece.Text)
		}
	}
	return "    - " + label + "\n"
}

// code returns text as a code span, fenced by more backticks than it holds in a row.
func code(text string) string {
	text = plaintext.Clip(plaintext.OneLine(text), maxCode)
	fence := "`"
	for strings.Contains(text, fence) {
		fence += "`"
	}
	if len(fence) > 1 || text == "" {
		text = " " + text + " "
	}
	return fence + text + fence
}

func prose(text string) string { return escape(plaintext.Clip(plaintext.OneLine(text), 2*maxCode)) }

var (
	active = regexp.MustCompile("[\\\\`*_\\[\\]<>&|~$!]")
	// GitHub finds mentions, issue numbers and bare links after it has read the Markdown, so no escape stops them.
	// A word joiner does, and is not seen.
	inert = strings.NewReplacer("@", "@&NoBreak;", "#", "#&NoBreak;", "://", ":&NoBreak;//", "www.", "www&NoBreak;.",
		"GH-", "GH-&NoBreak;", "gh-", "gh-&NoBreak;", "Gh-", "Gh-&NoBreak;", "gH-", "gH-&NoBreak;")
)

func escape(text string) string { return inert.Replace(active.ReplaceAllString(text, `\$0`)) }
