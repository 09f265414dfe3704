package inspect

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/annals-archive/annals/generator/internal/ingest/archive"
	"github.com/annals-archive/annals/generator/internal/model/record"
)

// Lines finds, in each file of a comparison, the first added line with a character that reorders text. It reads the
// lines from the trees, since those in the hunks may be clipped.
func Lines(before, after *archive.Tree, files []record.FileDiff) []record.Finding {
	var findings []record.Finding
	for _, diff := range files {
		file := after.File(diff.Path)
		// Nothing runs a source map, and real binaries hold these bytes by chance. A script with a NUL in it is neither.
		if file == nil || diff.Omitted == record.SourceMap || firstControl(file.Data) == 0 ||
			diff.Omitted == record.Binary && !utf8.ValidString(file.Data) {
			continue
		}
		added, number := addedLines(before, diff), 0
		for line := range strings.Lines(file.Data) {
			number++
			if control := firstControl(line); control != 0 && added(number, line) {
				findings = append(findings, record.Finding{Rule: record.RuleHiddenCharacters, File: diff.Path, Line: number, Character: control})
				break
			}
		}
	}
	return findings
}

// Reorders reports whether any file has such a character. If none has, Lines finds nothing.
func Reorders(tree *archive.Tree) bool {
	return slices.ContainsFunc(tree.Files, func(file archive.File) bool { return firstControl(file.Data) != 0 })
}

// addedLines returns a test of whether a line of the new file was added.
func addedLines(before *archive.Tree, diff record.FileDiff) func(number int, line string) bool {
	if diff.Omitted != "" {
		known := map[string]bool{}
		if old := before.File(cmp.Or(diff.From, diff.Path)); old != nil {
			for line := range strings.Lines(old.Data) {
				known[line] = true
			}
		}
		return func(_ int, line string) bool { return !known[line] }
	}
	inserted := map[int]bool{}
	for _, hunk := range diff.Hunks {
		number := hunk.NewStart
		for _, line := range hunk.Lines {
			if line.Op != record.Delete {
				inserted[number] = line.Op == record.Insert
				number++
			}
		}
	}
	return func(number int, _ string) bool { return inserted[number] }
}

// firstControl returns the first bidirectional embedding, override or isolate in text, or 0. The plain direction
// marks are left out: they come along with pasted docs, and cannot reverse a run of letters.
func firstControl(text string) rune {
	const leadByte = 0xe2
	for {
		i := strings.IndexByte(text, leadByte)
		if i < 0 {
			return 0
		}
		r, size := utf8.DecodeRuneInString(text[i:])
		if 0x202a <= r && r <= 0x202e || 0x2066 <= r && r <= 0x2069 {
			return r
		}
		text = text[i+size:]
	}
}
