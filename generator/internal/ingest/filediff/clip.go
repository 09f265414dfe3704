package filediff

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/annals-archive/annals/generator/internal/model/record"
)

const (
	maxLine = 4096 // bytes shown of one line
	margin  = 200  // bytes shown of a long line's start, and before its first difference
)

// clip makes a hunk's lines fit to keep: short, and valid UTF-8.
func clip(lines []record.Line) {
	// Two long lines that differ late would look the same if only their starts were shown.
	focus := map[int]int{}
	record.EachReplacement(lines, func(start, middle, end int) {
		for i, j := start, middle; i < middle && j < end; i, j = i+1, j+1 {
			if a, b := lines[i].Text, lines[j].Text; max(len(a), len(b)) > maxLine && !isInlineMap(a) {
				focus[i] = commonPrefix(a, b)
				focus[j] = focus[i]
			}
		}
	})
	for i := range lines {
		lines[i].Text = strings.ToValidUTF8(clipLine(lines[i].Text, focus[i]), "\ufffd")
	}
}

func isInlineMap(line string) bool { return strings.HasPrefix(line, record.InlineMapPrefix) }

// clipLine shortens a line so that the byte at focus stays in view.
func clipLine(line string, focus int) string {
	if isInlineMap(line) && len(line) > margin {
		comma := strings.IndexByte(line[:margin], ',')
		return head(line, max(comma+1, len(record.InlineMapPrefix)))
	}
	if len(line) <= maxLine || focus < maxLine-margin {
		return head(line, maxLine)
	}
	resume := runeStart(line, focus-margin)
	return head(line[:resume], margin) + " " + head(line[resume:], maxLine-margin)
}

// head returns at most n bytes of text, and a marker for the rest.
func head(text string, n int) string {
	if len(text) <= n {
		return text
	}
	n = runeStart(text, n)
	return fmt.Sprintf("%s […%d bytes not shown]", text[:n], len(text)-n)
}

func runeStart(text string, i int) int {
	for back := 1; back < utf8.UTFMax && i > 0 && !utf8.RuneStart(text[i]); back++ {
		i--
	}
	return i
}

func commonPrefix(a, b string) int {
	n := 0
	for n < len(a) && n < len(b) && a[n] == b[n] {
		n++
	}
	return n
}
