// Package bulk keeps pages small. A renderer marks the stretches of a page that it could do without, and Split moves
// some of them from the finished HTML into parcels: scripts that hold them gzipped. assets/src/bulk.ts puts each back
// when it is needed, so a page has the same anchors and words wherever it was cut.
package bulk

import (
	"cmp"
	"fmt"
	"path"
	"slices"

	"github.com/annals-archive/annals/generator/internal/site/address"
)

const (
	// Budget is the size of the largest page, unless what it did not mark as bulk is larger.
	Budget = 2_000_000
	// parcelBytes is how much HTML a parcel takes, but for one stretch that is longer.
	parcelBytes = 2_000_000
	// nestedBytes is how much HTML of nested properties stays on a page under pack. More is worth a file of its own.
	nestedBytes = 6000
	// standInBytes is the most that is left in a stretch's place, besides its label.
	standInBytes = 200
)

// File is a page or one of its parcels.
type File struct {
	Address string
	Data    []byte
}

// Split takes a marked page, whose bytes it overwrites, and returns its parcels and then the page itself. With pack,
// line diffs and nested properties go into parcels though the page would fit.
func Split(page File, compress bool) ([]File, error) {
	plain, stretches, err := unmark(page.Data)
	if err != nil {
		return nil, err
	}
	leaving := choose(stretches, len(plain), compress)
	if len(leaving) == 0 {
		return []File{{page.Address, plain}}, nil
	}
	var files []File
	var kept []byte
	done := 0
	for len(leaving) > 0 {
		batch := leaving[:fitting(leaving)]
		leaving = leaving[len(batch):]
		parts := make([][]byte, len(batch))
		for i, s := range batch {
			parts[i] = plain[s.start:s.end]
		}
		script := parcel(parts...)
		name := address.Parcel(page.Address, len(files)+1, script)
		files = append(files, File{name, script})
		for i, s := range batch {
			kept = appendStandIn(append(kept, plain[done:s.start]...), s, path.Base(name), i)
			done = s.end
		}
	}
	return append(files, File{page.Address, append(kept, plain[done:]...)}), nil
}

// Parcel returns the script that holds some marked HTML whole, for pages to share. It overwrites the HTML.
func Parcel(html []byte) ([]byte, error) {
	plain, _, err := unmark(html)
	return parcel(plain), err
}

// Essential returns the size of some marked HTML once all has left it but what may be a break.
func Essential(html string) int {
	plain, stretches, _ := unmark([]byte(html)) // Split reports marks that are not in pairs
	size := len(plain)
	for _, s := range outermost(stretches, shown) {
		size -= max(s.size()-standInBytes-len(s.label), 0)
	}
	return size
}

// choose returns the stretches that leave a page of some size, in its order. It takes the largest first and stops once
// the page fits, and turns to a higher rank only if the lower ones are not enough.
func choose(stretches []stretch, size int, compress bool) []stretch {
	packed, packable := lines, 0
	for _, s := range outermost(stretches, nested) {
		packable += s.size()
	}
	if compress && packable > nestedBytes {
		packed = nested
	}
	var leaving []stretch
	for highest := packed; highest <= lastResort; highest++ {
		candidates := outermost(stretches, highest)
		slices.SortStableFunc(candidates, func(a, b stretch) int { return cmp.Compare(b.size(), a.size()) })
		left := size
		leaving = nil
		for _, s := range candidates {
			saving := s.size() - standInBytes - len(s.label)
			if saving > 0 && (left > Budget || compress && s.rank <= packed) {
				leaving = append(leaving, s)
				left -= saving
			}
		}
		if left <= Budget {
			break
		}
	}
	slices.SortFunc(leaving, func(a, b stretch) int { return cmp.Compare(a.start, b.start) })
	return leaving
}

// outermost returns the stretches up to a rank that are not inside another such.
func outermost(stretches []stretch, highest rank) []stretch {
	var found []stretch
	end := 0
	for _, s := range stretches {
		if s.rank <= highest && s.start >= end {
			found = append(found, s)
			end = s.end
		}
	}
	return found
}

// fitting returns how many of the first stretches go into one parcel.
func fitting(stretches []stretch) int {
	size := 0
	for i, s := range stretches {
		if size += s.size(); size > parcelBytes && i > 0 {
			return i
		}
	}
	return len(stretches)
}

func appendStandIn(page []byte, s stretch, parcel string, part int) []byte {
	standIn := fmt.Appendf(nil, `<p class="bulk" data-src="%s#%d">This part needs JavaScript.</p>`, parcel, part)
	if s.label == "" {
		return append(page, standIn...)
	}
	return fmt.Appendf(page, `<details class="fold"><summary>%s</summary>%s</details>`, s.label, standIn)
}
