package filediff

import (
	"strings"

	"github.com/annals-archive/annals/generator/internal/model/record"
	"github.com/annals-archive/annals/generator/internal/text/textdiff"
)

const contextLines = 3

// side is one version of a file.
type side struct {
	textdiff.Lines
	outlines outlines
}

// makeHunks adds context and scopes to edits.
func makeHunks(p pair, a, b textdiff.Lines, edits []textdiff.Edit) []record.Hunk {
	var shownA, shownB []stretch
	for _, e := range edits {
		if e.A1 > e.A0 { // context is taken from the new file
			shownA = append(shownA, stretch{e.A0, e.A1})
		}
		shownB = append(shownB, stretch{max(e.B0-contextLines, 0), min(e.B1+contextLines, b.Count())})
	}
	before := side{a, readOutlines(p.before, a, shownA)}
	after := side{b, readOutlines(p.after, b, shownB)}

	var hunks []record.Hunk
	for len(edits) > 0 {
		n := 1
		for n < len(edits) && edits[n].A0-edits[n-1].A1 <= 2*contextLines {
			n++
		}
		hunks = append(hunks, makeHunk(before, after, edits[:n]))
		edits = edits[n:]
	}
	return hunks
}

func makeHunk(before, after side, edits []textdiff.Edit) record.Hunk {
	first, last := edits[0], edits[len(edits)-1]
	lead := min(first.B0, contextLines)
	at, end := first.B0-lead, min(last.B1+contextLines, after.Count())
	size := end - at
	for _, e := range edits {
		size += e.A1 - e.A0
	}
	hunk := record.Hunk{OldStart: first.A0 - lead + 1, NewStart: at + 1, Lines: make([]record.Line, 0, size)}
	for _, e := range edits {
		after.addLines(&hunk, record.Keep, at, e.B0)
		before.addLines(&hunk, record.Delete, e.A0, e.A1)
		after.addLines(&hunk, record.Insert, e.B0, e.B1)
		at = e.B1
	}
	after.addLines(&hunk, record.Keep, at, end)
	return hunk
}

// addLines also gives the hunk its header: that of the first changed line that is in a declaration.
func (s side) addLines(hunk *record.Hunk, op record.Op, from, to int) {
	for i := from; i < to; i++ {
		text, ended := strings.CutSuffix(s.Line(i), "\n")
		outline := s.outlines.at(s.Offset(i))
		label := outline.around(s.Offset(i)).label()
		if hunk.Header == "" && op != record.Keep {
			hunk.Header = label.header
		}
		hunk.Lines = append(hunk.Lines, record.Line{
			Op: op, Text: text, NoNewline: !ended, Scope: label.scope, Comment: outline.isComment(s.Offset(i), text),
		})
	}
}
