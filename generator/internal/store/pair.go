package store

import (
	"fmt"
	"path/filepath"
	"slices"

	"github.com/annals-archive/annals/generator/internal/model/record"
	"github.com/annals-archive/annals/generator/internal/text/safename"
)

// Detail is how much a stored pair says about each file.
type Detail int

// The degrees of detail, least first. Stores hold these numbers.
const (
	Counts Detail = iota + 1 // of added and removed lines
	Lines
)

// PairEntry is a stored pair without its files, which Files supplies.
type PairEntry struct {
	From     string           `json:"from"`
	To       string           `json:"to"`
	Detail   Detail           `json:"detail"`
	Findings []record.Finding `json:"warnings,omitempty"`
	Pages    string           `json:"pages,omitempty"` // see PagesOfPair

	// ID changes whenever the record does.
	ID string `json:"-"`

	path string
}

// PagesOfPair names the docs pages that the difference between two releases covers. It covers none unless both have some.
func PagesOfPair(from, to *record.Release) string {
	if from.Pages == "" || to.Pages == "" {
		return ""
	}
	return from.Pages + " " + to.Pages
}

// pairName holds the digests, so that merged stores cannot match a pair with other bytes than it was made from.
func pairName(from, to *record.Release, detail Detail) string {
	return fmt.Sprintf("%.100s-%.12s-%d.pair", safename.Of(to.Version), checksum([]byte(from.Digest+to.Digest)), detail)
}

func (s *Records) takePair(file recordFile) error {
	entry := &PairEntry{ID: file.id, path: file.path}
	err := file.decodeHead(entry)
	if err == nil {
		s.pairs[filepath.Base(file.path)] = entry
	}
	return err
}

// Pair returns the most detailed stored difference between two releases, or nil.
func (s *Records) Pair(from, to *record.Release) *PairEntry {
	if entry := s.pairs[pairName(from, to, Lines)]; entry != nil {
		return entry
	}
	return s.pairs[pairName(from, to, Counts)]
}

// PutPair stores the difference between two archived releases, in no more detail than is asked for.
func (s *Records) PutPair(from, to *record.Release, files []record.FileDiff, findings []record.Finding, detail Detail) error {
	if detail < Lines {
		files = slices.Clone(files)
		for i := range files {
			files[i].Hunks = nil
		}
	}
	entry := &PairEntry{From: from.Version, To: to.Version, Detail: detail, Findings: findings, Pages: PagesOfPair(from, to)}
	return writeRecord(filepath.Join(s.dir, "pairs", pairName(from, to, detail)), entry, encodeEach(files, fileDiffFields), s.takePair)
}

// Files reads the pair's files, sorted by path.
func (p *PairEntry) Files() ([]record.FileDiff, error) {
	var files []record.FileDiff
	err := decodeEach(p.path, fileDiffFields, fileDiffV1, func(f *record.FileDiff) { files = append(files, *f) })
	return files, err
}
