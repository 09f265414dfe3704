package release

import (
	"html/template"
	"strings"

	"github.com/annals-archive/annals/generator/internal/report/phrase"
	"github.com/annals-archive/annals/generator/internal/site/address"
	"github.com/annals-archive/annals/generator/internal/site/frame"
	"github.com/annals-archive/annals/generator/internal/site/parts"
	"github.com/annals-archive/annals/generator/internal/text/plaintext"
)

// entities lists those that a row stands for. Each has the anchors and links that its own row would have had, and what
// the filters of assets/src/release/ read from a card.
func (m *cardMaker) entities(row *phrase.Row) template.HTML {
	var w frame.RowWriter
	w.Wrap(`<details class="fold entities"><summary>On `, row.Reach(), "</summary>")
	w.Raw(string(frame.Marks.LastResort()), "<ul>")
	m.entity(&w, row)
	for i := range row.OtherEntities {
		m.entity(&w, &row.OtherEntities[i])
	}
	w.Raw("</ul>", string(frame.Marks.End()), "</details>")
	return template.HTML(w.String())
}

func (m *cardMaker) entity(w *frame.RowWriter, row *phrase.Row) {
	id, otherID := m.claim(row)
	w.Raw("<li")
	w.ID(id)
	w.Attribute("data-token", row.Token)
	w.Attribute("data-module", parts.ModuleOf(m.r.Entity(row.Token)))
	w.Attribute("data-formerly", strings.Join(m.formerly[row.Token], " "))
	w.Raw("><span")
	w.ID(m.taken.Claim(address.ChangeAnchor(row.Token, "", "")))
	w.Raw("><a")
	w.ID(otherID)
	w.Attribute("href", string(m.onTimeline(row)))
	w.Wrap(">", plaintext.Printable(row.Name()), "</a></span>")
	for _, lines := range m.lines(row) {
		w.Raw(" ")
		w.Link(lines)
	}
	w.Raw("</li>")
}
