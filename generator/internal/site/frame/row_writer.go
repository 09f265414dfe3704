package frame

import (
	"bytes"
	"html"
	"html/template"
	"sync"

	"github.com/annals-archive/annals/generator/internal/site/markup"
)

// RowWriter writes the kinds of row that a site has too many of for html/template.
type RowWriter struct{ bytes.Buffer }

var rowWriters = sync.Pool{New: func() any { return new(RowWriter) }}

// WriteRows returns what write writes.
func WriteRows(write func(w *RowWriter)) template.HTML {
	w := rowWriters.Get().(*RowWriter)
	defer rowWriters.Put(w)
	w.Reset()
	write(w)
	return template.HTML(w.String())
}

// Raw writes markup as it is.
func (w *RowWriter) Raw(parts ...string) {
	for _, part := range parts {
		w.WriteString(part)
	}
}

// Wrap writes text between two pieces of markup; or, if there is no text, nothing.
func (w *RowWriter) Wrap(before, text, after string) {
	if text != "" {
		w.Raw(before, markup.Escape(text), after)
	}
}

// ID writes an id attribute, unless it is empty.
func (w *RowWriter) ID(id string) { w.Attribute("id", id) }

// Attribute writes one, unless its value is empty.
func (w *RowWriter) Attribute(name, value string) {
	if value != "" {
		w.Raw(" ", name, `="`, html.EscapeString(value), `"`)
	}
}

// Link writes a whole link.
func (w *RowWriter) Link(l Link) {
	w.Raw(`<a href="`, html.EscapeString(string(l.Href)), `">`, markup.Escape(l.Text), "</a>")
}
