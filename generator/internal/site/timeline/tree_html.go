package timeline

import (
	"html/template"
	"strconv"

	"github.com/annals-archive/annals/generator/internal/site/frame"
)

// propertyRows are written here rather than by a template: gcp has 55,000, and through html/template they took a
// fifth of the time to render its site.
type propertyRows []*propertyRow

// HTML returns the rows as list items.
func (rows propertyRows) HTML() template.HTML {
	return frame.WriteRows(func(w *frame.RowWriter) { writeProperties(w, rows) })
}

func writeProperties(w *frame.RowWriter, rows propertyRows) {
	for _, row := range rows {
		w.Raw("<li")
		w.ID(row.ID)
		if row.Gone {
			w.Raw(` class="gone"`)
		} else if row.Deprecated {
			w.Raw(` class="deprecated"`)
		}
		w.Raw(">")
		writeHeading(w, row)
		w.Raw(string(row.Docs))
		if row.SameAs.Text != "" {
			if row.Partly {
				w.Raw("<p>Shares a type with ")
			} else {
				w.Raw("<p>Has the properties of ")
			}
			w.Link(row.SameAs)
			w.Raw(".</p>")
		}
		if len(row.Children) > 0 {
			w.Raw("<details><summary>", strconv.Itoa(len(row.Children)), " inside</summary>", string(frame.Marks.Nested()), "<ul>")
			writeProperties(w, row.Children)
			w.Raw("</ul>", string(frame.Marks.End()), "</details>")
		}
		w.Raw("</li>")
	}
}

func writeHeading(w *frame.RowWriter, row *propertyRow) {
	w.Raw("<p")
	w.ID(row.OtherID)
	w.Raw(">")
	w.Wrap("<b>", row.Name, "</b>")
	w.Wrap(` <code class="wire">`, row.Wire, "</code>")
	w.Wrap(" <code>", row.Type, "</code>")
	w.Wrap(" <i>", row.Traits, "</i>")
	w.Wrap(" <i>", row.Since, "</i>")
	for _, date := range row.Dates {
		w.Raw(" ")
		w.Link(date)
	}
	w.Raw("</p>")
}
