package site

import (
	"html/template"
	"strings"

	"github.com/annals-archive/annals/generator/internal/report/phrase"
	"github.com/annals-archive/annals/generator/internal/site/address"
	"github.com/annals-archive/annals/generator/internal/text/plaintext"
)

// entities lists those that a row stands for. Each has the anchors and links that its own row would have had, and what
// the filters of assets/src/release.ts read from a group.
func (l *changeList) entities(row *phrase.Row) template.HTML {
	var w rowWriter
	w.wrap(`<details class="fold entities"><summary>On `, row.Reach(), "</summary>")
	w.raw(string(marks.LastResort()), "<ul>")
	l.entity(&w, row)
	for i := range row.OtherEntities {
		l.entity(&w, &row.OtherEntities[i])
	}
	w.raw("</ul>", string(marks.End()), "</details>")
	return template.HTML(w.String())
}

func (l *changeList) entity(w *rowWriter, row *phrase.Row) {
	id, otherID := l.claim(row)
	w.raw("<li")
	w.id(id)
	w.attribute("data-token", row.Token)
	w.attribute("data-module", moduleOf(l.r.Entity(row.Token)))
	w.attribute("data-formerly", strings.Join(l.formerly[row.Token], " "))
	w.raw("><span")
	w.id(l.taken.claim(address.ChangeAnchor(row.Token, "", "")))
	w.raw("><a")
	w.id(otherID)
	w.attribute("href", string(l.onTimeline(row)))
	w.wrap(">", plaintext.Printable(row.Name()), "</a></span>")
	for _, lines := range l.lines(row) {
		w.raw(" ")
		w.link(lines)
	}
	w.raw("</li>")
}
