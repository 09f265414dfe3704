package archive

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/annals-archive/annals/generator/internal/model/ecosystem"
)

// ErrEmpty is wrapped by the error for an archive or folder without files.
var ErrEmpty = errors.New("holds no files")

// npmFolder is the leading folder that npm itself writes.
const npmFolder = "package"

// arrange makes a Tree of a container's entries: it settles their paths and reads the metadata.
func (r reader) arrange(entries []entry, from container) (*Tree, error) {
	leading := stripLeading(entries, from)
	kind, metadata := findMetadata(entries, leading)
	tree := &Tree{Kind: kind}
	if metadata != nil {
		if err := r.readMetadata(tree, metadata); err != nil {
			return nil, err
		}
	}
	if kind == ecosystem.NPM {
		entries = slices.DeleteFunc(entries, func(e entry) bool { return e.link }) // npm installs none
	} else {
		tree.Built = buildTime(entries)
		dropVersions(entries)
	}
	if len(entries) == 0 {
		return nil, ErrEmpty
	}
	var err error
	tree.Files, err = uniqueFiles(entries)
	return tree, err
}

// stripLeading removes the folder that wraps a release, and returns its name.
func stripLeading(entries []entry, from container) string {
	if slices.ContainsFunc(entries, func(e entry) bool { return isMetadata(e.Path) }) {
		return ""
	}
	leading, sole := soleFolder(entries)
	switch {
	case sole && (from != inFolder || leading == npmFolder || holdsMetadata(entries, leading)):
		strip(entries, func(top string) bool { return top == leading })
		if from == inZip {
			stripLeading(entries, inFolder) // a zipped folder may hold package/ in turn
		}
	case from == inTar && wrappedPackageJSON(entries) != "":
		// npm drops every entry's first folder, so other/index.js is installed as index.js.
		leading = wrappedPackageJSON(entries)
		strip(entries, func(string) bool { return true })
	case holdsMetadata(entries, npmFolder):
		leading = npmFolder // unpacked beside something else, such as its own tarball
		strip(entries, func(top string) bool { return top == leading })
	default:
		return ""
	}
	return leading
}

// soleFolder returns the folder that holds every entry, but for those that macOS adds beside it.
func soleFolder(entries []entry) (name string, found bool) {
	for _, e := range entries {
		top, rest := splitTop(e.Path)
		if top == "__MACOSX" || top == "" && (rest == ".DS_Store" || strings.HasPrefix(rest, "._")) {
			continue
		}
		if top == "" || name != "" && top != name {
			return "", false
		}
		name = top
	}
	return name, name != ""
}

func holdsMetadata(entries []entry, folder string) bool {
	return slices.ContainsFunc(entries, func(e entry) bool {
		top, rest := splitTop(e.Path)
		return top == folder && isMetadata(rest)
	})
}

// wrappedPackageJSON returns the first top-level folder that holds a package.json, if there is one.
func wrappedPackageJSON(entries []entry) string {
	for _, e := range entries {
		if top, rest := splitTop(e.Path); rest == packageJSON {
			return top
		}
	}
	return ""
}

func strip(entries []entry, wanted func(top string) bool) {
	for i := range entries {
		if top, rest := splitTop(entries[i].Path); wanted(top) {
			entries[i].Path = rest
		}
	}
}

// dropVersions renames Python's top-level metadata folders, so that they pair up between releases. Where two would
// get the same name, both keep their own.
func dropVersions(entries []entry) {
	renamed := map[string]string{}
	claims := map[string]int{}
	for _, e := range entries {
		top, _ := splitTop(e.Path)
		if _, seen := renamed[top]; !seen {
			renamed[top] = unversioned(top)
			claims[renamed[top]]++
		}
	}
	for i := range entries {
		top, rest := splitTop(entries[i].Path)
		if name := renamed[top]; name != top && claims[name] == 1 {
			entries[i].Path = name + "/" + rest
		}
	}
}

// uniqueFiles sorts the entries. A repeated file is kept once. Two different files of one name are refused, because
// tools differ on which of them gets installed.
func uniqueFiles(entries []entry) ([]File, error) {
	files := make([]File, len(entries))
	for i, e := range entries {
		if e.Path == "." {
			return nil, errors.New("has a file without a name, so the release is refused")
		}
		files[i] = e.File
	}
	slices.SortFunc(files, func(a, b File) int { return strings.Compare(a.Path, b.Path) })
	unique := files[:0]
	for _, file := range files {
		last := len(unique) - 1
		switch {
		case last < 0 || unique[last].Path != file.Path:
			unique = append(unique, file)
		case unique[last].Hash != file.Hash:
			return nil, fmt.Errorf("%s is a duplicate name with different content, so the release is refused", describe(file.Path))
		case file.Executable:
			unique[last].Executable = true
		}
	}
	return unique, nil
}

// buildTime returns the time of a wheel's newest metadata file; the other files may keep their checkout's times.
// Zip times name no zone, and the zip reader gives them as UTC.
func buildTime(entries []entry) time.Time {
	var newest time.Time
	for _, e := range entries {
		if top, _ := splitTop(e.Path); strings.HasSuffix(top, distInfo) && e.modified.After(newest) {
			newest = e.modified.UTC()
		}
	}
	if isPlaceholder(newest) {
		return time.Time{}
	}
	return newest
}

// isPlaceholder recognises the fixed times of reproducible builds. Those are older than the wheel format (1980,
// 2010), absurdly late, or the stroke of midnight (2016-01-01 for flit and poetry, 2020-02-02 for hatch).
func isPlaceholder(t time.Time) bool {
	return t.Year() < 2012 || t.Year() > 2097 || t.Equal(t.Truncate(24*time.Hour))
}
