package source

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/annals-archive/annals/generator/internal/version"
)

const longestName = 214 // npm's limit

var (
	npmName      = regexp.MustCompile(`^(@[A-Za-z0-9][\w.-]*/[\w-]|[A-Za-z0-9])[\w.-]*$`)
	pypiName     = regexp.MustCompile(`^[A-Za-z0-9]([\w.-]*[A-Za-z0-9])?$`)
	plainVersion = regexp.MustCompile(`^[vV]?[0-9][\w.+!-]*$`)
	separators   = regexp.MustCompile(`[-_.]+`)
	// npm and pip take an argument with one of these endings for a local file.
	npmFile = regexp.MustCompile(`(?i)\.(tgz|tar|tar.gz)$`)
	pipFile = regexp.MustCompile(`(?i)\.(whl|zip|tgz|tbz|txz|tlz|tar|tar\.(gz|bz2|xz|lz|lzma))$`)
)

// ValidNPMName accepts only what npm takes for the name of a package in a registry: no option, path, URL, git
// spec or version.
func ValidNPMName(name string) error {
	if len(name) > longestName || !npmName.MatchString(name) || npmFile.MatchString(name) {
		return fmt.Errorf(`%q is not an npm package's name; write the name alone, such as "@pulumi/gcp"`, scrub(name))
	}
	return nil
}

// ValidPyPIName is ValidNPMName for pip.
func ValidPyPIName(name string) error {
	if len(name) > longestName || !pypiName.MatchString(name) || pipFile.MatchString(name) {
		return fmt.Errorf(`%q is not a PyPI project's name; write the name alone, such as "pulumi-gcp"`, scrub(name))
	}
	return nil
}

// validVersion guards the tools' command lines, where a version could pass for a range, a tag or a file.
func validVersion(text string) error {
	if _, err := version.Parse(text); err != nil || !plainVersion.MatchString(text) ||
		npmFile.MatchString(text) || pipFile.MatchString(text) {
		return fmt.Errorf("%q is not a version; write an exact one, such as 1.2.3", scrub(text))
	}
	return nil
}

// NormalisePyPIName returns a Python project's name as an index spells it.
func NormalisePyPIName(name string) string {
	return separators.ReplaceAllString(strings.ToLower(name), "-")
}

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

func inVersionOrder(releases []Release) []Release {
	return slices.Concat(groupByVersion(releases, func(r Release) string { return r.Version })...)
}
