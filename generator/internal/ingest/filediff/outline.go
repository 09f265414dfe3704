package filediff

import (
	"slices"
	"sort"
	"strings"

	"github.com/annals-archive/annals/generator/internal/text/lex"
)

const (
	// maxName bounds the header and the scope that are repeated on every line of a declaration.
	maxName = 500
	// maxNesting bounds the declarations that lie within each other, and so the cost of looking one up.
	maxNesting = 64
)

// outline is where the declarations and comments are in a part of a source file, for labels and colours only:
// the API is read elsewhere.
type outline struct {
	text         string
	start        int            // of text in its file
	declarations []*declaration // by start
	comments     []lex.Span
	docstrings   []lex.Span
}

// declaration is a class, interface, enum, namespace or top-level function.
type declaration struct {
	lex.Span      // from the line of its leading comment or decorator
	parent        *declaration
	nesting       int
	keyword, name string
	made          *label // on demand, since few of a file's thousands of declarations have a changed line
}

// label is what is shown for the lines of a declaration.
type label struct {
	header    string
	scope     string // empty for what is in no class, interface or function
	namespace string // that holds what is declared inside, with a final dot
}

// wholeFile stands for what is in no declaration.
var wholeFile = &declaration{made: &label{}}

func (d *declaration) isNamespace() bool { return d.keyword == "namespace" || d.keyword == "module" }

func (d *declaration) label() label {
	if d.made != nil {
		return *d.made
	}
	l := d.parent.label()
	name := strings.Clone(strings.ToValidUTF8(d.name[:min(len(d.name), max(maxName-len(l.namespace), 0))], ""))
	l.header = d.keyword + " " + name
	if d.isNamespace() {
		l.namespace += name + "."
	} else if d.keyword != "enum" {
		l.scope = l.namespace + name
	}
	d.made = &l
	return l
}

// readOutline reads the part of a file from one offset to another, and reports whether that is well formed.
func readOutline(s *syntax, text string, from, to int) (*outline, bool) {
	o := &outline{text: strings.TrimPrefix(text[from:to], "\ufeff")}
	o.start = to - len(o.text)
	f, err := s.scan(o.text)
	if err != nil {
		return o, false
	}
	defer f.Release()
	o.comments = slices.Clone(f.Comments())
	s.walk(o, f, 0, f.Len(), wholeFile)
	return o, true
}

// declare adds the declaration that spans the tokens from first to last.
func (o *outline) declare(f *lex.File, first, last int, keyword, name string, parent *declaration) *declaration {
	span := lex.Span{Start: o.leadStart(f.Span(first).Start), End: f.Span(last).End}
	d := &declaration{Span: span, parent: parent, nesting: parent.nesting + 1, keyword: keyword, name: name}
	o.declarations = append(o.declarations, d)
	return d
}

// leadStart returns the start of the line at an offset, or of the lines of comment that stand directly above it.
func (o *outline) leadStart(offset int) int {
	start := o.lineStart(offset)
	for i := firstEndingAfter(o.comments, offset) - 1; i >= 0; i-- {
		comment := o.comments[i]
		line := o.lineStart(comment.Start)
		between := o.text[min(comment.End, start):start]
		if !isBlank(between) || strings.Count(between, "\n") > 1 || !isBlank(o.text[line:comment.Start]) {
			break
		}
		start = line
	}
	return start
}

// lineStart looks back no further than a line can be shown, for a minified file is one line of many declarations.
func (o *outline) lineStart(offset int) int {
	from := max(offset-maxLine, 0)
	return from + strings.LastIndexByte(o.text[from:offset], '\n') + 1
}

func isBlank(text string) bool { return strings.TrimSpace(text) == "" }

// around returns the innermost declaration that holds the line at an offset.
func (o *outline) around(offset int) *declaration {
	offset = max(offset-o.start, 0)
	i := sort.Search(len(o.declarations), func(i int) bool { return o.declarations[i].Start > offset })
	if i == 0 {
		return wholeFile
	}
	d := o.declarations[i-1]
	for d != wholeFile && offset >= d.End {
		d = d.parent
	}
	return d
}

// isComment reports whether one comment or docstring covers all that is not blank in the line at an offset.
func (o *outline) isComment(offset int, line string) bool {
	content := strings.TrimLeft(line, " \t\ufeff")
	start := offset - o.start + len(line) - len(content)
	end := start + len(strings.TrimRight(content, " \t\r"))
	covers := func(spans []lex.Span) bool {
		i := firstEndingAfter(spans, start)
		return i < len(spans) && spans[i].Start <= start && end <= spans[i].End
	}
	return covers(o.comments) || covers(o.docstrings)
}

func firstEndingAfter(spans []lex.Span, offset int) int {
	return sort.Search(len(spans), func(i int) bool { return spans[i].End > offset })
}
