package report

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/annals-archive/annals/generator/internal/model/record"
	"github.com/annals-archive/annals/generator/internal/report/phrase"
	"github.com/annals-archive/annals/generator/internal/text/plaintext"
)

var verdictColours = map[record.Verdict]string{record.Breaks: red, record.Review: yellow, record.Changes: yellow}

// CheckText writes a check for a terminal. Each place is FILE:LINE, which editors and terminals can follow.
// The verdict is last, where it stays on the screen.
func CheckText(c Check, colour bool) string {
	t := &terminal{colour: colour}
	for i, u := range c.Upgrades {
		t.line(0, upgradeTitle(u).Join(verbatim, t.code))
		for _, fact := range phrase.UpgradeFacts(u) {
			t.line(1, fact.Join(verbatim, plaintext.OneLine))
		}
		warnings, reason := c.warnings(i)
		if len(warnings) > 0 {
			t.line(1, t.paint(phrase.BannerTitle+": "+reason, bold, yellow))
		}
		for _, w := range warnings {
			t.line(2, t.paint(w.Rule, yellow)+": "+plaintext.OneLine(w.Message))
		}
		if u.URL != "" {
			t.line(1, t.paint(u.URL, faint))
		}
	}
	for _, remark := range c.Remarks {
		t.line(0, t.paint(plaintext.OneLine(remark), faint))
	}
	for i, m := range c.messages() {
		if i == 0 {
			t.gap()
		}
		t.message(m)
	}
	t.checkNotes(c.notes(verbatim, t.code, ticked))
	if len(c.Unread) > 0 {
		t.gap()
		t.line(0, t.paint("Not checked ("+phrase.Number(len(c.Unread))+")", bold, yellow))
	}
	for _, file := range c.Unread {
		t.line(1, fileName(file.File)+": "+plaintext.OneLine(file.Reason))
	}
	t.gap()
	t.line(0, t.paint(plaintext.OneLine(c.verdict()), bold))
	return runnerCommand.ReplaceAllStringFunc(t.String(), spellOutMark)
}

// runnerCommand matches what CI runners take for a command in their log. A pull request chooses its own file names.
var runnerCommand = regexp.MustCompile(`(?m)^[\pZ\t]*::|##(vso)?\[`)

func spellOutMark(command string) string {
	return strings.NewReplacer("::", ":‹U+003A›", "##", "#‹U+0023›").Replace(command)
}

// ticked keeps a quotation's own marks around its code.
func ticked(code string) string { return "`" + code + "`" }

func (t *terminal) gap() {
	if t.Len() > 0 {
		t.line(0, "")
	}
}

func (t *terminal) checkNotes(notes []string) {
	const notesShown = 20
	if len(notes) > 0 {
		t.gap()
		t.line(0, t.paint(notesTitle+" ("+phrase.Number(len(notes))+")", bold))
	}
	for _, note := range notes[:min(len(notes), notesShown)] {
		t.line(1, note)
	}
	if len(notes) > notesShown {
		t.line(1, t.paint(phrase.Count(len(notes)-notesShown, "more note")+" left out; see --format json.", faint))
	}
}

// message writes one, and under it its quote and its places.
func (t *terminal) message(m *alike) {
	const indent, width = "         ", 110
	t.line(0, t.paint(fmt.Sprintf("%-7s", m.verdict), verdictColours[m.verdict])+"  "+m.sentence.Join(verbatim, t.code))
	if m.quote != "" {
		t.line(0, indent+quotation(m.quote, m.source, verbatim, ticked))
	}
	row := ""
	for _, at := range m.places {
		place := fmt.Sprintf("%s:%d", fileName(at.File), at.Line)
		if row != "" && len(row)+len(place) > width {
			t.line(0, indent+row[2:])
			row = ""
		}
		row += "  " + place
	}
	t.line(0, indent+row[2:])
	if m.url != "" {
		t.line(0, indent+t.paint(m.url, faint))
	}
}

// fileName returns a path on one line. Unlike plaintext.OneLine it keeps every space, so that the path still leads to the file.
func fileName(name string) string {
	return strings.NewReplacer("\n", "‹U+000A›", "\t", "‹U+0009›").Replace(plaintext.Printable(name))
}
