package lex

// Span is a range of bytes in the source, counted from after any byte order mark.
type Span struct{ Start, End int }

// Span returns where token i is. The token must exist.
func (f *File) Span(i int) Span { return Span{int(f.tokens[i].start), int(f.tokens[i].end)} }

// Between returns the source from token first to token last, with both and with the comments among them.
func (f *File) Between(first, last int) string {
	if last = min(last, len(f.tokens)-1); first > last {
		return ""
	}
	return f.src[f.tokens[first].start:f.tokens[last].end]
}

// Comments returns where the comments are, in order. The slice is valid until Release.
func (f *File) Comments() []Span { return f.comments }

func (f *File) comment(start, end int) int {
	f.comments = append(f.comments, Span{start, end})
	return end
}
