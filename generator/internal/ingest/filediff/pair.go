package filediff

import (
	"cmp"
	"slices"
	"strings"

	"github.com/annals-archive/annals/generator/internal/ingest/archive"
	"github.com/annals-archive/annals/generator/internal/model/record"
)

// pair is one file in both releases. The side that lacks it is absent.
type pair struct {
	before, after *archive.File
	similarity    int // of a renamed file, in percent
}

var absent = &archive.File{}

// pairFiles returns the files whose content or path differs, sorted by path.
func pairFiles(before, after *archive.Tree) []pair {
	var pairs []pair
	var removed, added []*archive.File
	for _, diff := range record.CompareManifests(before.Manifest(), after.Manifest()) {
		switch diff.Status {
		case record.FileRemoved:
			removed = append(removed, before.File(diff.Path))
		case record.FileAdded:
			added = append(added, after.File(diff.Path))
		case record.FileRenamed:
			pairs = append(pairs, pair{before.File(diff.From), after.File(diff.Path), 100})
		case record.FileChanged:
			pairs = append(pairs, pair{before: before.File(diff.Path), after: after.File(diff.Path)})
		}
	}
	pairs = append(pairs, pairRenames(removed, added, holdSame(before, after))...)
	slices.SortFunc(pairs, byPath)
	return pairs
}

// modeChanges returns the files that differ in nothing but their mode.
func modeChanges(before, after *archive.Tree) []pair {
	var pairs []pair
	for i, f := range after.Files {
		if old := before.File(f.Path); old != nil && old.Hash == f.Hash && old.Executable != f.Executable {
			pairs = append(pairs, pair{before: old, after: &after.Files[i]})
		}
	}
	return pairs
}

func byPath(p, q pair) int { return strings.Compare(p.path(), q.path()) }

func (p pair) path() string { return cmp.Or(p.after.Path, p.before.Path) }

func (p pair) binary() bool {
	return strings.IndexByte(p.before.Data, 0) >= 0 || strings.IndexByte(p.after.Data, 0) >= 0
}

func (p pair) summary() record.FileDiff {
	diff := record.FileDiff{Path: p.path(), Status: record.FileChanged}
	switch {
	case p.before == absent:
		diff.Status = record.FileAdded
	case p.after == absent:
		diff.Status = record.FileRemoved
	case p.before.Path != p.after.Path:
		diff.Status, diff.From = record.FileRenamed, p.before.Path
	}
	return diff
}
