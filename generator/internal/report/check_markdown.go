package report

import (
	"strconv"
	"strings"

	"github.com/annals-archive/annals/generator/internal/model/record"
	"github.com/annals-archive/annals/generator/internal/report/phrase"
)

// These leave most of a comment to the findings, however many projects a monorepo has.
const (
	upgradesRoom = maxComment / 8
	unreadRoom   = maxComment / 8
	placesShown  = 20
)

// CheckMarkdown writes a check that fits a GitHub comment, breaks first. To fit, it leaves out the least grave findings, and says so.
func CheckMarkdown(check Check) string {
	c := &comment{}
	c.add("## Provider upgrades\n\n**" + prose(check.verdict()) + "**\n")
	var upgrades, remarks, unread []string
	for i := range check.Upgrades {
		upgrades = append(upgrades, markdownUpgrade(check, i))
	}
	for _, remark := range check.Remarks {
		remarks = append(remarks, "- "+prose(remark)+"\n")
	}
	for _, file := range check.Unread {
		unread = append(unread, "- "+code(file.File)+": "+prose(file.Reason)+"\n")
	}
	messages := check.messages()
	c.findings(messages, record.Breaks, unreadRoom+upgradesRoom)
	c.list("\n### Not checked\n\n", unread, unreadRoom, "unread file")
	c.findings(messages, record.Review, upgradesRoom)
	c.findings(messages, record.Changes, upgradesRoom)
	c.list("\n### Versions\n\n", append(upgrades, remarks...), upgradesRoom, "version")
	c.notes(check.notes(escape, code, code))
	if len(c.leftOut) > 0 {
		c.WriteString("\n**Left out to fit a comment:** " + phrase.List(c.leftOut) + ". `annals check --format json` has everything.\n")
	}
	return c.String()
}

// list adds a heading and as many items as fit into room.
func (c *comment) list(heading string, items []string, room int, noun string) {
	for i, item := range items {
		if room -= len(item); room < 0 || !c.add(heading+item) {
			c.leftOut = append(c.leftOut, phrase.Count(len(items)-i, noun))
			return
		}
		heading = ""
	}
}

// notes adds as many as fit, folded away.
func (c *comment) notes(notes []string) {
	for i := range notes {
		notes[i] = "- " + notes[i] + "\n"
	}
	before := c.Len()
	c.list("\n<details><summary>"+notesTitle+" ("+phrase.Number(len(notes))+")</summary>\n\n", notes, maxComment, "note")
	if c.Len() > before {
		c.WriteString("\n</details>\n")
	}
}

func markdownUpgrade(check Check, index int) string {
	const warningsEach = 5
	u := check.Upgrades[index]
	text := "- " + upgradeTitle(u).Join(verbatim, code) + markdownLink("all changes", u.URL) + "\n"
	warnings, reason := check.warnings(index)
	if len(warnings) > 0 {
		text += "  - ⚠️ **" + phrase.BannerTitle + ":** " + prose(reason) + "\n"
	}
	for i, w := range warnings {
		if i == warningsEach {
			text += "    - and " + phrase.Count(len(warnings)-i, "more warning") + "\n"
			break
		}
		text += "    - " + code(w.Rule) + " " + prose(w.Message) + "\n"
	}
	for _, fact := range phrase.UpgradeFacts(u) {
		text += "  - " + fact.Join(verbatim, code) + "\n"
	}
	return text
}

var linkEnds = strings.NewReplacer("(", "%28", ")", "%29", "<", "%3C", ">", "%3E", " ", "%20", `\`, "%5C", "&", "&amp;")

func markdownLink(label, url string) string {
	if url == "" {
		return ""
	}
	return " ([" + label + "](" + linkEnds.Replace(url) + "))"
}

var verdictHeadings = map[record.Verdict]string{record.Breaks: "Breaks", record.Review: "To review", record.Changes: "Changes with no compile error"}

func (m *alike) markdown() string {
	var places []string
	for _, at := range m.places[:min(len(m.places), placesShown)] {
		places = append(places, code(at.File+":"+strconv.Itoa(at.Line)))
	}
	if len(m.places) > placesShown {
		places = append(places, phrase.Number(len(m.places)-placesShown)+" more")
	}
	text := "- " + m.sentence.Join(escape, code) + markdownLink("history", m.url) + " — " + phrase.List(places) + "\n"
	if m.quote != "" {
		text += "  > " + quotation(m.quote, m.source, escape, code) + "\n"
	}
	return text
}

// findings adds those of one verdict, as many as leave some room for the rest.
func (c *comment) findings(messages []*alike, verdict record.Verdict, spare int) {
	heading, leftOut := "\n### "+verdictHeadings[verdict]+"\n\n", 0
	for _, m := range messages {
		if m.verdict != verdict {
			continue
		}
		if text := heading + m.markdown(); leftOut == 0 && c.Len()+len(text)+spare < maxComment-reserve && c.add(text) {
			heading = ""
		} else {
			leftOut += len(m.places)
		}
	}
	if leftOut > 0 {
		c.leftOut = append(c.leftOut, phrase.Count(leftOut, "finding")+" marked “"+string(verdict)+"”")
	}
}
