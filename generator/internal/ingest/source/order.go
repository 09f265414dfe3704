package source

import (
	"slices"
	"strings"

	"github.com/annals-archive/annals/generator/internal/model/version"
)

// versionKey orders versions as sources spell them. Text that is no version comes first.
type versionKey struct {
	text   string
	parsed version.Version
	valid  bool
}

func keyOf(text string) versionKey {
	parsed, err := version.Parse(text)
	return versionKey{text: text, parsed: parsed, valid: err == nil}
}

func (a versionKey) compare(b versionKey) int {
	switch {
	case a.valid && b.valid:
		return a.parsed.Compare(b.parsed)
	case a.valid:
		return 1
	case b.valid:
		return -1
	}
	return strings.Compare(a.text, b.text)
}

func sameVersion(a, b string) bool { return keyOf(a).compare(keyOf(b)) == 0 }

// findVersion looks for a version among releases that are in order.
func findVersion(releases []Offer, text string) (Offer, bool) {
	i, found := slices.BinarySearchFunc(releases, keyOf(text), func(r Offer, key versionKey) int { return keyOf(r.Version).compare(key) })
	if !found {
		return Offer{}, false
	}
	return releases[i], true
}

// groupByVersion returns the items of each version, lowest version first, in their given order.
func groupByVersion[T any](items []T, versionOf func(T) string) [][]T {
	type keyed struct {
		key  versionKey
		item T
	}
	sorted := make([]keyed, len(items))
	for i, item := range items {
		sorted[i] = keyed{keyOf(versionOf(item)), item}
	}
	slices.SortStableFunc(sorted, func(a, b keyed) int { return a.key.compare(b.key) })
	var groups [][]T
	for i, k := range sorted {
		if i == 0 || k.key.compare(sorted[i-1].key) != 0 {
			groups = append(groups, nil)
		}
		groups[len(groups)-1] = append(groups[len(groups)-1], k.item)
	}
	return groups
}

func inVersionOrder(releases []Offer) []Offer {
	return slices.Concat(groupByVersion(releases, func(r Offer) string { return r.Version })...)
}
