// Package archive reads a tarball, wheel, sdist, folder or schema file into a Tree, in memory and within limits.
// No entry is ever written to disk, and an archive is either read whole or refused; docs/limits.md has the rules.
package archive

import (
	"crypto/sha256"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/annals-archive/annals/generator/internal/model/ecosystem"
	"github.com/annals-archive/annals/generator/internal/model/record"
)

// SchemaPath is the path of a schema in its Tree, whatever its file was called.
const SchemaPath = "schema.json"

// Tree is the content of one release. It is never changed once made, so trees may share file data.
type Tree struct {
	Kind    ecosystem.ID
	Name    string    // the package's name, as its metadata gives it; may be empty
	Version string    // likewise
	Built   time.Time // a wheel's build time in UTC; otherwise zero
	Files   []File    // sorted by path

	// inflated holds what each entry of a zip came to, so that the next release need not inflate the same bytes.
	inflated map[packing]content
	// printed holds what each entity of a Terraform schema came to, likewise.
	printed map[entityName]printedEntity
}

// File is one regular file of a Tree.
type File struct {
	// Path is clean, relative, slash-separated, valid UTF-8 and unique. The archive's leading folder is gone, and so
	// is the version in the name of a *.dist-info folder.
	Path       string
	Data       string
	Hash       [32]byte // SHA-256 of Data
	Executable bool
}

// File returns the file at path, or nil.
func (t *Tree) File(path string) *File {
	i, found := slices.BinarySearchFunc(t.Files, path, func(f File, path string) int {
		return strings.Compare(f.Path, path)
	})
	if !found {
		return nil
	}
	return &t.Files[i]
}

// NewTree returns a Tree of the given files, by path. It is for trees that are made rather than read.
func NewTree(kind ecosystem.ID, files map[string]string) *Tree {
	tree := &Tree{Kind: kind}
	for _, path := range slices.Sorted(maps.Keys(files)) {
		tree.Files = append(tree.Files, File{Path: path, Data: files[path], Hash: sha256.Sum256([]byte(files[path]))})
	}
	return tree
}

// Manifest lists the files without their bytes.
func (t *Tree) Manifest() []record.ManifestEntry {
	manifest := make([]record.ManifestEntry, len(t.Files))
	for i, f := range t.Files {
		manifest[i] = record.ManifestEntry{Path: f.Path, Hash: f.Hash, Executable: f.Executable}
	}
	return manifest
}

// With returns the tree with more files, by path. They must be in other folders than its own.
func (t *Tree) With(files map[string]string) *Tree {
	more := *t
	more.Files = slices.Concat(t.Files, NewTree(t.Kind, files).Files)
	slices.SortFunc(more.Files, func(a, b File) int { return strings.Compare(a.Path, b.Path) })
	return &more
}

// Under returns the tree with only the files in a folder, whose name ends in a slash.
func (t *Tree) Under(folder string) *Tree {
	fewer := *t
	fewer.Files = slices.DeleteFunc(slices.Clone(t.Files), func(f File) bool { return !strings.HasPrefix(f.Path, folder) })
	return &fewer
}
