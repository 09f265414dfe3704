// Package parts has the rows, anchors and links that more than one kind of page shows, so that they are the same on each.
package parts

import (
	"cmp"
	"html/template"
	"strings"

	"github.com/annals-archive/annals/generator/internal/model/record"
	"github.com/annals-archive/annals/generator/internal/report/phrase"
	"github.com/annals-archive/annals/generator/internal/site/frame"
	"github.com/annals-archive/annals/generator/internal/site/markup"
	"github.com/annals-archive/annals/generator/internal/text/plaintext"
)

// ChangeRow is the view of the "change" template, which releases and timelines share.
type ChangeRow struct {
	ID, OtherID string // its anchors, unless an earlier row has them
	Topic       *phrase.Topic
	Sides       string
	Path        string // in the package's language
	Wire        string // if that differs
	Sentence    template.HTML
	Detail      template.HTML
	Links       []frame.Link
	Self        template.URL
	Notes       []NoteRow // those that stand under it
}

// NewChangeRow returns the view of a row, whose replacement, if it names one, leads to the given link.
func NewChangeRow(row phrase.Row, replacement template.URL) ChangeRow {
	view := ChangeRow{
		Topic: phrase.TopicOf(row.Change), Sides: row.Sides(), Path: plaintext.Printable(row.LocalPath()), Detail: Quote(row.Change),
		Sentence: markup.LinkedSentence(row.Sentence(), cmp.Or(row.Local.Replacement, row.Replacement), replacement),
	}
	if row.LocalPath() != row.Path {
		view.Wire = plaintext.Printable(row.Path)
	}
	for _, callout := range row.Callouts {
		view.Detail += markup.WordDiff(callout.Before, callout.After)
	}
	return view
}

// Quote renders the package's own words on a change. They stay a text of their own, since Markdown may open with a block.
func Quote(c record.Change) template.HTML {
	lead, words := phrase.Quote(c)
	switch {
	case words == "":
		return ""
	case lead == "":
		return markup.Docs(words)
	}
	return `<div class="quote"><span>` + template.HTML(markup.Escape(lead)) + "</span>" + markup.Docs(words) + "</div>"
}

// ReplacementLink leads to the history of what replaces the subject of a change; it is empty if nothing does.
func (a Addresses) ReplacementLink(from *frame.Page, c record.Change, renamed bool) template.URL {
	switch {
	case c.Replacement == "":
		return ""
	case c.ReplacedByEntity():
		return a[c.Replacement].Link(from)
	}
	// A timeline lists a shared type under one path only. It is sure to list the properties beside the changed one and
	// beside its parents; or, where the change comes from comparing with a former self, those at the top.
	steps := strings.Split(c.Replacement, ".")
	listed := 1
	for !renamed && listed < len(steps) && strings.HasPrefix(c.Path, strings.Join(steps[:listed], ".")+".") {
		listed++
	}
	return a[c.Token].PropertyLink(from, c.Side, strings.Join(steps[:listed], "."))
}

// Anchors hands out each anchor of a page once.
type Anchors map[string]bool

// Claim returns the anchor the first time, and "" after that.
func (a Anchors) Claim(anchor string) string {
	if a[anchor] {
		return ""
	}
	a[anchor] = true
	return anchor
}

// OtherPaths lists the other paths that a row stands for, unless its sentence names them all. claim gives their anchors.
func OtherPaths(row phrase.Row, claim func(*phrase.Row) (id, otherID string)) template.HTML {
	if len(row.OtherPaths) == 0 && len(row.Local.AlsoAt) <= phrase.NamesListed {
		return ""
	}
	var w frame.RowWriter
	w.Raw(`<details class="fold paths"><summary>The other paths</summary>`, string(frame.Marks.LastResort()), "<ul>")
	for _, other := range row.OtherPaths {
		id, otherID := claim(&other)
		w.Raw("<li")
		w.ID(id)
		w.Raw("><code")
		w.ID(otherID)
		w.Wrap(">", other.LocalPath(), "</code></li>")
	}
	for _, path := range row.Local.AlsoAt {
		w.Wrap("<li><code>", path, "</code></li>")
	}
	w.Raw("</ul>", string(frame.Marks.End()), "</details>")
	return template.HTML(w.String())
}

// Item is a row or a note, for the "items" template.
type Item struct {
	Row  *ChangeRow
	Note NoteRow
}

// Items returns the views of a card's items.
func Items(items []phrase.Item, row func(*phrase.Row) ChangeRow, note func(*record.Note) NoteRow) []Item {
	views := make([]Item, len(items))
	for i, item := range items {
		if item.Row == nil {
			views[i].Note = note(item.Notes[0])
			continue
		}
		views[i].Row = new(row(item.Row))
		for _, under := range item.Notes {
			views[i].Row.Notes = append(views[i].Row.Notes, note(under))
		}
	}
	return views
}
