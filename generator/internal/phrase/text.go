package phrase

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/annals-archive/annals/generator/internal/filediff"
)

// Printable spells out the characters that would act rather than show: terminal escapes, other controls, and those
// that reorder text. Tabs and line feeds stay.
func Printable(text string) string {
	if utf8.ValidString(text) && !strings.ContainsFunc(text, hidden) {
		return text
	}
	var out strings.Builder
	for _, r := range text {
		if hidden(r) {
			fmt.Fprintf(&out, "‹U+%04X›", r)
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}

func hidden(r rune) bool {
	if r < 0xa0 {
		return r >= 0x7f || r < ' ' && r != '\t' && r != '\n'
	}
	return unicode.Is(unicode.Bidi_Control, r)
}

// OneLine is Printable for a place that holds one line.
func OneLine(text string) string { return Printable(strings.Join(strings.Fields(text), " ")) }

// Clip cuts text to about limit bytes, at a space if there is one near.
func Clip(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	if space := strings.LastIndexAny(text[:limit], " \n"); space > limit/2 {
		limit = space
	}
	return strings.ToValidUTF8(text[:limit], "") + " …"
}

// Piece is a stretch of one side of a word diff.
type Piece struct {
	Text    string
	Changed bool
}

// WordDiff returns two texts in pieces, with their long unchanged stretches shortened. Where they have too little in
// common, neither has a changed piece.
func WordDiff(before, after string) (old, cur []Piece) {
	removed, added := filediff.Words(before, after)
	shorten := len(removed)+len(added) > 0
	return pieces(before, removed, shorten), pieces(after, added, shorten)
}

// context is how much unchanged text is kept beside a changed word, in bytes.
const context = 90

func pieces(text string, changed []filediff.Span, shorten bool) []Piece {
	var out []Piece
	at := 0
	for _, span := range append(changed, filediff.Span{Start: len(text), End: len(text)}) {
		same := text[at:span.Start]
		if shorten && len(same) > 3*context {
			tail := same[len(same)-context:]
			same = Clip(same, context) + " " + strings.ToValidUTF8(tail[strings.IndexAny(tail, " \n")+1:], "")
		}
		if same != "" {
			out = append(out, Piece{Text: Printable(same)})
		}
		if span.End > span.Start {
			out = append(out, Piece{Printable(text[span.Start:span.End]), true})
		}
		at = span.End
	}
	return out
}
