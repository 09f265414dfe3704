package repo

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/annals-archive/annals/generator/internal/model/record"
	"github.com/annals-archive/annals/generator/internal/text/plaintext"
)

// maxBytes bounds one file. The lock files of the largest monorepos have a few tens of megabytes.
const maxBytes = 128 << 20

var errTooLarge = fmt.Errorf("the file is larger than the limit of %d MiB", maxBytes>>20)

// Tree is the files of a repository at one time. Every name starts at the repository's top, or at the disk's where there is
// no repository, and has forward slashes. It is safe for concurrent use.
type Tree struct {
	// Under is the folder that is checked.
	Under string
	// Checked lists the files in that folder and behind its links, sorted. It leaves out what git ignores or a tool installs.
	Checked []string
	// Paths lists those and the rest of the repository's, sorted.
	Paths []string
	// Unlisted are the folders of Under that could not be listed.
	Unlisted []record.Unread
	// Absent are the submodules whose files are not there.
	Absent []string

	files    files
	texts    sync.Map // a name → its fileText
	indexed  sync.Once
	byFolder map[string][]string
}

// files is where a Tree's bytes are. Errors do not name the file.
type files interface {
	// real returns the name of a regular file with the links in it followed, or else fs.ErrNotExist or another error.
	real(name string) (string, error)
	// read takes a name that real gave.
	read(name string) ([]byte, error)
}

type fileText struct {
	text string
	err  error
}

// Real returns a file's name with the links in it followed. If there is no such file, the error is fs.ErrNotExist.
func (t *Tree) Real(name string) (string, error) {
	if !filepath.IsLocal(name) {
		return "", fs.ErrNotExist
	}
	return t.files.real(name)
}

// Has reports whether there is a file of this name, even one that cannot be read.
func (t *Tree) Has(name string) bool {
	_, err := t.Real(name)
	return !errors.Is(err, fs.ErrNotExist)
}

// Data returns a file's bytes. Its errors do not name the file.
func (t *Tree) Data(name string) ([]byte, error) {
	name, err := t.Real(name)
	if err != nil {
		return nil, err
	}
	return t.files.read(name)
}

// Text returns a file's text, which it keeps. Its errors neither name nor quote the file.
func (t *Tree) Text(name string) (string, error) {
	if known, ok := t.texts.Load(name); ok {
		return known.(fileText).text, known.(fileText).err
	}
	var file fileText
	var data []byte
	if data, file.err = t.Data(name); file.err == nil {
		file.text, file.err = plaintext.Decode(data)
	}
	t.texts.Store(name, file)
	return file.text, file.err
}

// Below returns the Paths in a folder, at any depth.
func (t *Tree) Below(dir string) []string {
	if dir == "." {
		return t.Paths
	}
	start, _ := slices.BinarySearch(t.Paths, dir+"/")
	end, _ := slices.BinarySearch(t.Paths, dir+"0") // the character after the slash
	return t.Paths[start:end]
}

// In returns the Paths that are directly in a folder.
func (t *Tree) In(dir string) []string {
	t.indexed.Do(func() {
		t.byFolder = map[string][]string{}
		for _, name := range t.Paths {
			t.byFolder[path.Dir(name)] = append(t.byFolder[path.Dir(name)], name)
		}
	})
	return t.byFolder[dir]
}

// Shown returns a name as reports give it: from the folder that is checked.
func (t *Tree) Shown(name string) string { return PathFrom(t.Under, name) }

// PathFrom returns the path that leads from a folder of a tree to a name.
func PathFrom(dir, name string) string {
	relative, _ := filepath.Rel(dir, name) // both start at the top
	return filepath.ToSlash(relative)
}

// Upwards returns a folder and those above it, the top last.
func Upwards(dir string) []string {
	folders := []string{dir}
	for dir != "." {
		dir = path.Dir(dir)
		folders = append(folders, dir)
	}
	return folders
}

// Holds reports whether a name is a folder's own, or that of something in it.
func Holds(dir, name string) bool {
	return dir == "." || name == dir || strings.HasPrefix(name, dir+"/")
}

func sortedOnce(names []string) []string {
	slices.Sort(names)
	return slices.Compact(names)
}

// List is In, but of the working tree it also lists a folder that git ignores, as it does those that tools install.
func (t *Tree) List(dir string) []string {
	top, onDisk := t.files.(disk)
	if listed := t.In(dir); len(listed) > 0 || !onDisk || !filepath.IsLocal(dir) {
		return slices.Clone(listed)
	}
	var names []string
	entries, _ := os.ReadDir(filepath.Join(string(top), dir)) // what cannot be listed has no file
	for _, entry := range entries {
		if name := path.Join(dir, entry.Name()); t.Has(name) {
			names = append(names, name)
		}
	}
	return names
}
