package build

import (
	"fmt"
	"path"

	"github.com/annals-archive/annals/generator/internal/report/phrase"
	"github.com/annals-archive/annals/generator/internal/site/address"
	"github.com/annals-archive/annals/generator/internal/site/output"
)

// The hosts' limits.
const (
	pagesBytes         = 1_000_000_000
	netlifyFolderFiles = 54_000
)

func hostWarnings(s *Summary, files []output.File, compressed bool) []string {
	var warnings []string
	if s.Bytes > pagesBytes {
		remedy := "archive fewer releases, with a narrower `versions`"
		if s.ByKind[0].Name == address.LineDiffs {
			remedy = "keep line diffs for the newest releases only, with `file_diffs: 20`"
		}
		remedy = "for " + s.ByProvider[0].Name + ", " + remedy
		if !compressed {
			remedy = "ship its line diffs compressed, with `pack: true`; or, " + remedy
		}
		warnings = append(warnings, fmt.Sprintf("the site is %s, and GitHub Pages takes at most 1 GB; %s", phrase.Bytes(s.Bytes), remedy))
	}
	perFolder := map[string]int{}
	for _, file := range files {
		if perFolder[path.Dir(file.Path)]++; perFolder[path.Dir(file.Path)] == netlifyFolderFiles+1 {
			warnings = append(warnings, fmt.Sprintf("the folder %s has more than the 54,000 files that Netlify takes in one; "+
				"lower `file_diffs`, or narrow `versions`", path.Dir(file.Path)))
		}
	}
	return warnings
}
