// Package filediff compares the files of two releases, line by line.
//
// Two archive.Trees go in. Out come the changed files with their hunks, for reading (Compare), or a patch that turns
// one tree into the other exactly (WritePatch). Results depend on the input alone, never on timing, and
// time stays near linear in the size of the changed files.
package filediff

import (
	"path"
	"slices"
	"strings"

	"github.com/annals-archive/annals/generator/internal/ingest/archive"
	"github.com/annals-archive/annals/generator/internal/model/record"
	"github.com/annals-archive/annals/generator/internal/parallel"
	"github.com/annals-archive/annals/generator/internal/text/textdiff"
)

// Compare returns the files whose content or path differs, sorted by path. A change of mode alone is left out: it
// has no lines to show. Very long lines are clipped. The others are part of the trees' data.
func Compare(before, after *archive.Tree) []record.FileDiff {
	pairs := pairFiles(before, after)
	diffs := make([]record.FileDiff, len(pairs))
	// The largest go first, or one worker ends up alone with types/output.d.ts.
	order := make([]int, len(pairs))
	for i := range order {
		order[i] = i
	}
	slices.SortFunc(order, func(i, j int) int { return len(pairs[j].after.Data) - len(pairs[i].after.Data) })
	parallel.For(len(order), func(i int) { diffs[order[i]] = comparePair(pairs[order[i]]) })
	return diffs
}

func comparePair(p pair) record.FileDiff {
	diff := p.summary()
	diff.Omitted = omission(p)
	if diff.Omitted == record.Binary || p.before.Hash == p.after.Hash {
		return diff
	}
	a, b := textdiff.SplitLines(p.before.Data), textdiff.SplitLines(p.after.Data)
	edits := textdiff.DiffLines(a, b)
	for _, e := range edits {
		diff.Removed += e.A1 - e.A0
		diff.Added += e.B1 - e.B0
	}
	if diff.Omitted == "" {
		diff.Hunks = makeHunks(p, a, b, edits)
		for _, hunk := range diff.Hunks {
			clip(hunk.Lines)
		}
	}
	return diff
}

var sourceMapEndings = []string{".js.map", ".mjs.map", ".cjs.map", ".ts.map", ".mts.map", ".cts.map", ".css.map"}

func omission(p pair) record.Omission {
	name := p.path()
	switch {
	case p.binary():
		return record.Binary
	case slices.ContainsFunc(sourceMapEndings, func(ending string) bool { return strings.HasSuffix(name, ending) }):
		return record.SourceMap
	case strings.HasSuffix(name, ".dist-info/RECORD"), path.Ext(name) == ".tsbuildinfo":
		return record.Generated
	}
	return ""
}
