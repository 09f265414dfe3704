package build

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/annals-archive/annals/generator/internal/input/config"
	"github.com/annals-archive/annals/generator/internal/report/phrase"
	"github.com/annals-archive/annals/generator/internal/site/address"
	"github.com/annals-archive/annals/generator/internal/site/output"
	"github.com/annals-archive/annals/generator/internal/text/safename"
	"github.com/annals-archive/annals/generator/internal/workspace"
)

// Summary is what a Sync or a Build came to.
type Summary struct {
	Releases int // in the archive
	New      int // of those, archived just now

	// The rest is set by Build alone.
	Pages      int
	Written    int // files that had to be written
	Bytes      int64
	ByProvider []Size // largest first
	ByKind     []Size // likewise
}

// Size is that of one part of a site.
type Size struct {
	Name  string
	Bytes int64
}

// String words the summary, in one line for a Sync and a few for a Build.
func (s *Summary) String() string {
	text := fmt.Sprintf("%s (%s new)", phrase.Count(s.Releases, "release"), phrase.Number(s.New))
	if s.Pages == 0 {
		return text
	}
	return fmt.Sprintf("%s, %s, %s; %s written\n  by provider: %s\n  by kind: %s", text, phrase.Count(s.Pages, "page"),
		phrase.Bytes(s.Bytes), phrase.Count(s.Written, "file"), listSizes(s.ByProvider), listSizes(s.ByKind))
}

// listSizes names the largest parts, and adds up the rest, since a site may have hundreds of providers.
func listSizes(sizes []Size) string {
	const named = 10
	var parts []string
	var rest int64
	for i, size := range sizes {
		if i < named {
			parts = append(parts, size.Name+" "+phrase.Bytes(size.Bytes))
		} else {
			rest += size.Bytes
		}
	}
	if len(sizes) > named {
		parts = append(parts, fmt.Sprintf("and %s for %s more", phrase.Bytes(rest), phrase.Number(len(sizes)-named)))
	}
	return strings.Join(parts, ", ")
}

// Summarise returns the summary of a sync.
func Summarise(w *workspace.Workspace) *Summary {
	return &Summary{Releases: w.CountReleases(), New: w.Archived}
}

func (s *Summary) measure(cfg *config.Config, files []output.File) {
	names := map[string]string{}
	for _, p := range cfg.Providers {
		names[safename.Of(p.Name)] = p.Name
	}
	byProvider, byKind := map[string]int64{}, map[string]int64{}
	for _, file := range files {
		provider, kind := address.Classify(file.Path)
		if names[provider] != "" {
			byProvider[names[provider]] += file.Size
		}
		byKind[kind] += file.Size
		s.Bytes += file.Size
		if path.Ext(file.Path) == ".html" {
			s.Pages++
		}
	}
	s.ByProvider, s.ByKind = largestFirst(byProvider), largestFirst(byKind)
}

func largestFirst(byName map[string]int64) []Size {
	var sizes []Size
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		sizes = append(sizes, Size{name, byName[name]})
	}
	slices.SortStableFunc(sizes, func(a, b Size) int { return cmp.Compare(b.Bytes, a.Bytes) })
	return sizes
}
