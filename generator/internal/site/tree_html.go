package site

import (
	"html/template"
	"strconv"
)

// propertyRows are written here rather than by a template: gcp has 55,000, and through html/template they took a
// fifth of the time to render its site.
type propertyRows []*propertyRow

// HTML returns the rows as list items.
func (rows propertyRows) HTML() template.HTML {
	return writeRows(func(w *rowWriter) { writeProperties(w, rows) })
}

func writeProperties(w *rowWriter, rows propertyRows) {
	for _, row := range rows {
		w.raw("<li")
		w.id(row.ID)
		if row.Gone {
			w.raw(` class="gone"`)
		} else if row.Deprecated {
			w.raw(` class="deprecated"`)
		}
		w.raw(">")
		writeHeading(w, row)
		w.raw(string(row.Docs))
		if row.SameAs.Text != "" {
			if row.Partly {
				w.raw("<p>Shares a type with ")
			} else {
				w.raw("<p>Has the properties of ")
			}
			w.link(row.SameAs)
			w.raw(".</p>")
		}
		if len(row.Children) > 0 {
			w.raw("<details><summary>", strconv.Itoa(len(row.Children)), " inside</summary>", string(marks.Folded()), "<ul>")
			writeProperties(w, row.Children)
			w.raw("</ul>", string(marks.End()), "</details>")
		}
		w.raw("</li>")
	}
}

func writeHeading(w *rowWriter, row *propertyRow) {
	w.raw("<p")
	w.id(row.OtherID)
	w.raw(">")
	w.wrap("<b>", row.Name, "</b>")
	w.wrap(` <code class="wire">`, row.Wire, "</code>")
	w.wrap(" <code>", row.Type, "</code>")
	w.wrap(" <i>", row.Traits, "</i>")
	w.wrap(" <i>", row.Since, "</i>")
	for _, date := range row.Dates {
		w.raw(" ")
		w.link(date)
	}
	w.raw("</p>")
}
