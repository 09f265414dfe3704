package site

import (
	"encoding/xml"
	"strings"
	"time"

	"github.com/annals-archive/annals/generator/internal/model/api"
	"github.com/annals-archive/annals/generator/internal/report/phrase"
	"github.com/annals-archive/annals/generator/internal/site/address"
	"github.com/annals-archive/annals/generator/internal/site/markup"
	"github.com/annals-archive/annals/generator/internal/site/output"
	"github.com/annals-archive/annals/generator/internal/site/overview"
	"github.com/annals-archive/annals/generator/internal/text/plaintext"
)

// feedEntries is how many releases a feed holds.
const feedEntries = 50

type atomFeed struct {
	XMLName xml.Name    `xml:"http://www.w3.org/2005/Atom feed"`
	ID      string      `xml:"id"`
	Title   string      `xml:"title"`
	Updated time.Time   `xml:"updated"`
	Author  string      `xml:"author>name"`
	Links   []atomLink  `xml:"link"`
	Entries []atomEntry `xml:"entry"`
}

type atomEntry struct {
	ID         string         `xml:"id"`
	Title      string         `xml:"title"`
	Updated    time.Time      `xml:"updated"`
	Link       atomLink       `xml:"link"`
	Summary    string         `xml:"summary"`
	Content    *atomContent   `xml:"content"`
	Categories []atomCategory `xml:"category"`
}

type atomCategory struct {
	Term  string `xml:"term,attr"`
	Label string `xml:"label,attr"`
}

type atomContent struct {
	Type string `xml:"type,attr"`
	HTML string `xml:",chardata"`
}

type atomLink struct {
	Rel  string `xml:"rel,attr"`
	Href string `xml:"href,attr"`
}

// undated stands for a date that is unknown: Atom needs one, and a site holds no build time.
var undated = time.Unix(0, 0).UTC()

func (s *site) writeFeeds(out *output.Section, summaries []*overview.Summary) error {
	if s.BaseURL == "" {
		return nil
	}
	for i, summary := range summaries {
		feed := s.feed(string(summary.Name)+" · "+s.Title, summary.Name.Feed(), summary.Name.Index(), summaries[i:i+1])
		if err := writeXML(out, summary.Name.Feed(), feed); err != nil {
			return err
		}
	}
	return writeXML(out, address.Feed, s.feed(s.Title, address.Feed, address.Home, summaries))
}

func (s *site) feed(title, self, page string, summaries []*overview.Summary) atomFeed {
	feed := atomFeed{
		ID: s.Absolute(self), Title: title, Author: s.Title, Updated: undated,
		Links: []atomLink{{"self", s.Absolute(self)}, {"alternate", s.Absolute(page)}},
	}
	for _, r := range overview.Recent(summaries, feedEntries) {
		url := s.Absolute(r.Address().Index())
		entry := atomEntry{ID: url, Title: string(r.Provider) + " " + r.Version, Updated: undated, Link: atomLink{"alternate", url}, Summary: r.Verdict}
		if r.Skips {
			entry.Summary = "Changes between " + r.From + " and " + r.Version + ". " + entry.Summary
		} else if r.From != "" {
			entry.Summary = "Compared with " + r.From + ". " + entry.Summary
		}
		if len(r.Rare) > 0 {
			entry.Summary += " Potentially problematic: " + phrase.Reasons(r.Rare) + "."
		}
		entry.addEntities(r)
		entry.addNotes(r.Notes)
		if !r.Date.IsZero() {
			entry.Updated = r.Date.UTC().Truncate(time.Second)
		}
		if entry.Updated.After(feed.Updated) {
			feed.Updated = entry.Updated
		}
		feed.Entries = append(feed.Entries, entry)
	}
	return feed
}

// addEntities names what a release breaks, and gives the entry a category for each entity that it touches.
func (e *atomEntry) addEntities(r *overview.ReleaseSummary) {
	const named = 20
	if names := r.Broken[:phrase.Shown(len(r.Broken), named)]; len(names) < len(r.Broken) {
		e.Summary += " It breaks " + strings.Join(names, ", ") + " and " + phrase.Number(len(r.Broken)-named) + " more."
	} else if len(names) > 0 {
		e.Summary += " It breaks " + phrase.List(names) + "."
	}
	for _, token := range r.Touched {
		e.Categories = append(e.Categories, atomCategory{plaintext.OneLine(api.ShortName(token)), plaintext.OneLine(token)})
	}
}

// addNotes quotes a release's gravest notes. A feed reader shows content in place of the summary, so that is repeated.
func (e *atomEntry) addNotes(notes overview.NotesSummary) {
	if notes.Upstream != "" {
		e.Summary += " " + notes.Upstream + "."
	}
	if notes.Incomplete {
		e.Summary += " " + phrase.IncompleteNotes + "this release."
	}
	if len(notes.Gravest) == 0 {
		return
	}
	html := "<p>" + markup.Escape(e.Summary) + "</p><ul>"
	for _, text := range notes.Gravest {
		html += "<li>" + markup.Escape(text) + "</li>"
	}
	html += "</ul>"
	if notes.Others > 0 {
		html += "<p>The release’s page has " + phrase.Count(notes.Others, "more note") + ".</p>"
	}
	e.Content = &atomContent{"html", html}
}

func writeXML(out *output.Section, name string, value any) error {
	data, err := xml.MarshalIndent(value, "", " ")
	if err != nil {
		return err
	}
	return out.Write(name, []byte(xml.Header+string(data)+"\n"))
}
