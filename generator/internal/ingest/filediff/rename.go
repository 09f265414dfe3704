package filediff

import (
	"cmp"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/zeebo/xxh3"

	"github.com/annals-archive/annals/generator/internal/ingest/archive"
	"github.com/annals-archive/annals/generator/internal/model/api"
	"github.com/annals-archive/annals/generator/internal/model/ecosystem"
	"github.com/annals-archive/annals/generator/internal/model/record"
	"github.com/annals-archive/annals/generator/internal/parallel"
	"github.com/annals-archive/annals/generator/internal/text/textdiff"
)

const (
	minSimilarity = 50 // percent, as in git

	// Git gives up on renames past a thousand files, because it scores every pair. Here each added file is scored
	// against a few candidates: those that share most of its sketch, which is its lowest piece hashes and its name.
	maxCandidates = 16
	sketchSize    = 48
	maxPostings   = 32 // files remembered for one hash; a piece that more share is boilerplate
)

// pairRenames returns a pair for every removed and added file, joining those that are alike enough to be one file.
func pairRenames(removed, added []*archive.File, mayBeOne func(pair) bool) []pair {
	var pairs []pair
	taken := map[*archive.File]bool{}
	for _, p := range similarFiles(removed, added) {
		if !taken[p.before] && !taken[p.after] && mayBeOne(p) {
			taken[p.before], taken[p.after] = true, true
			pairs = append(pairs, p)
		}
	}
	for _, f := range removed {
		if !taken[f] {
			pairs = append(pairs, pair{before: f, after: absent})
		}
	}
	for _, f := range added {
		if !taken[f] {
			pairs = append(pairs, pair{before: absent, after: f})
		}
	}
	return pairs
}

var token = regexp.MustCompile(`^[\w-]+:[\w./-]*:[A-Za-z][\w/]*$`)

// holdSame returns a test of whether two files hold the same entity, under one token or by an alias; or else hold none. Generated
// files are so alike that any removed resource resembles some new one.
func holdSame(before, after *archive.Tree) func(pair) bool {
	known := map[*archive.File][]string{}
	tokens := func(tree *archive.Tree, f *archive.File) []string {
		if _, read := known[f]; !read {
			known[f] = tokensIn(tree, f)
		}
		return known[f]
	}
	return func(p pair) bool {
		if after.Kind == ecosystem.Terraform { // whose files are named after their entities
			return stem(p.before.Path) == stem(p.after.Path)
		}
		old, cur := tokens(before, p.before), tokens(after, p.after)
		return len(old)+len(cur) == 0 || slices.ContainsFunc(old, func(token string) bool { return slices.Contains(cur, token) })
	}
}

func stem(file string) string {
	name, _, _ := strings.Cut(path.Base(file), ".")
	return name
}

// tokensIn returns those that a file's script quotes, in lower case.
func tokensIn(tree *archive.Tree, f *archive.File) (tokens []string) {
	if script := tree.File(api.Stem(f.Path) + ".js"); script != nil {
		f = script
	}
	isQuote := func(r rune) bool { return r == '"' || r == '\'' }
	for text := range strings.FieldsFuncSeq(f.Data, isQuote) {
		if strings.Count(text, ":") == 2 && token.MatchString(text) {
			tokens = append(tokens, strings.ToLower(text))
		}
	}
	return tokens
}

// similarFiles returns possible renames, the likeliest first. A file may be in several.
func similarFiles(removed, added []*archive.File) []pair {
	if len(removed) == 0 || len(added) == 0 {
		return nil
	}
	prints := make([]fingerprint, len(removed))
	parallel.For(len(removed), func(i int) { prints[i] = newFingerprint(removed[i]) })
	index := newSketchIndex(prints)
	found := make([][]pair, len(added))
	parallel.For(len(added), func(j int) {
		own := newFingerprint(added[j])
		for _, i := range index.candidates(own) {
			if score := prints[i].lines.Similarity(own.lines); score >= minSimilarity {
				found[j] = append(found[j], pair{removed[i], added[j], min(score, 99)})
			}
		}
	})
	pairs := slices.Concat(found...)
	slices.SortStableFunc(pairs, func(p, q pair) int { return q.likelihood() - p.likelihood() })
	return pairs
}

// likelihood favours a kept name, since a generated file is nearly as similar to its siblings as to its former self.
func (p pair) likelihood() int {
	if path.Base(p.before.Path) == path.Base(p.after.Path) {
		return p.similarity + 10
	}
	return p.similarity
}

// fingerprint is what a file is compared by.
type fingerprint struct {
	lines  textdiff.Bag
	sketch []uint32
}

func newFingerprint(f *archive.File) fingerprint {
	data := f.Data
	if i := strings.Index(data, "\n"+record.InlineMapPrefix); i >= 0 {
		data = data[:i+1] // one edit shifts all of its base64, which is often most of the file
	}
	lines := textdiff.LineBag(data)
	name := uint32(xxh3.HashString(path.Base(f.Path)))
	return fingerprint{lines, append(lines.Sample(sketchSize-1), name)}
}

// sketchIndex finds files by the hashes in their sketches.
type sketchIndex map[uint32][]int

func newSketchIndex(prints []fingerprint) sketchIndex {
	index := sketchIndex{}
	for i, f := range prints {
		for _, hash := range f.sketch {
			if len(index[hash]) < maxPostings {
				index[hash] = append(index[hash], i)
			}
		}
	}
	return index
}

func (index sketchIndex) candidates(f fingerprint) []int {
	votes := map[int]int{}
	for _, hash := range f.sketch {
		for _, i := range index[hash] {
			votes[i] += maxPostings / len(index[hash]) // a rare piece says more
		}
	}
	ranked := slices.SortedFunc(maps.Keys(votes), func(i, j int) int { return cmp.Or(votes[j]-votes[i], i-j) })
	return ranked[:min(len(ranked), maxCandidates)]
}
