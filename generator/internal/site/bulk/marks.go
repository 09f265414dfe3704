package bulk

import (
	"bytes"
	"errors"
	"html"
	"html/template"
)

// A mark is a comment, which no text of a package or a user can become: a "<" of theirs is always escaped. It holds a
// rank and a label, or a slash for the end.
const (
	markOpen  = "<!--bulk "
	markClose = "-->"
)

// rank is how readily a stretch leaves its page.
type rank byte

const (
	lines rank = '0' + iota
	nested
	folded
	shown
	lastResort
)

// Marks writes the marks around a stretch of bulk. Stretches may nest. Each must hold whole elements, and stand where a
// paragraph could. Templates have this as "bulk": {{bulk.Folded}}…{{bulk.End}}.
type Marks struct{}

// Lines begins line diffs, which leave every page of a site that has pack set. They must not be inside other bulk.
func (Marks) Lines() template.HTML { return mark(lines, "") }

// Nested begins the folded properties inside a property. With pack, they leave a page that has many.
func (Marks) Nested() template.HTML { return mark(nested, "") }

// Folded begins the inside of a closed fold. Of a page that is over budget, these leave next.
func (Marks) Folded() template.HTML { return mark(folded, "") }

// Shown begins what a reader sees at once. If it has to leave, a fold with this label takes its place.
func (Marks) Shown(label string) template.HTML { return mark(shown, label) }

// LastResort begins the inside of a closed fold that may belong to a break or a notice.
func (Marks) LastResort() template.HTML { return mark(lastResort, "") }

// End ends the stretch that began last.
func (Marks) End() template.HTML { return markOpen + "/" + markClose }

func mark(r rank, label string) template.HTML {
	return template.HTML(markOpen + string(rune(r)) + html.EscapeString(label) + markClose)
}

// stretch is the bytes between two marks, as offsets in the page without its marks.
type stretch struct {
	start, end int
	rank       rank
	label      string // HTML
}

func (s stretch) size() int { return s.end - s.start }

var errUnpaired = errors.New("its marks of bulk are not in pairs")

// unmark removes a page's marks, in place, and returns its stretches in the order in which they begin.
func unmark(page []byte) (plain []byte, stretches []stretch, err error) {
	var open []int
	plain = page[:0]
	for rest := page; ; {
		text, after, found := bytes.Cut(rest, []byte(markOpen))
		plain = append(plain, text...)
		if !found {
			break
		}
		mark, after, _ := bytes.Cut(after, []byte(markClose))
		switch last := len(open) - 1; {
		case len(mark) > 0 && mark[0] != '/':
			open = append(open, len(stretches))
			stretches = append(stretches, stretch{start: len(plain), rank: rank(mark[0]), label: string(mark[1:])})
		case last < 0:
			return nil, nil, errUnpaired
		default:
			stretches[open[last]].end = len(plain)
			open = open[:last]
		}
		rest = after
	}
	if len(open) > 0 {
		return nil, nil, errUnpaired
	}
	return plain, stretches, nil
}
