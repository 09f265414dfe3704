// Package repo gives the files around a folder that is checked: as they are now, and as they were at a git revision.
//
// A workspace's lock file and a program's shared code may lie above that folder, so a Tree reaches as far as the top of the
// repository. Nothing of the repository is run.
package repo

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
)

// Checkout is a working tree, and what it is compared with.
type Checkout struct {
	Now *Tree
	// Base is nil unless a revision was given.
	Base *Tree
	// Changed lists the files that differ from the base's, or that only one of the two has, sorted.
	Changed []string
	// InGit says that the top of the trees is that of a repository, and not of the disk.
	InGit bool

	git *git
}

// Open returns the checkout around a folder. Close it after use.
func Open(ctx context.Context, dir string) (*Checkout, error) {
	c := &Checkout{}
	if err := c.open(ctx, dir); err != nil {
		return nil, fmt.Errorf("%s: %w; give the folder that holds the programs", dir, withoutPath(err))
	}
	return c, nil
}

func (c *Checkout) open(ctx context.Context, dir string) (err error) {
	if dir, err = filepath.Abs(dir); err != nil {
		return err
	}
	if dir, err = filepath.EvalSymlinks(dir); err != nil {
		return err
	}
	top := dir
	for !isRepository(top) && top != filepath.Dir(top) {
		top = filepath.Dir(top)
	}
	c.InGit, c.git = isRepository(top), &git{ctx: ctx, top: top}
	c.Now = &Tree{Under: PathFrom(top, dir), files: disk(top)}
	walk := walker{Checkout: c, ignored: map[string]bool{}, entered: map[string]bool{}}
	if err := walk.folder(c.Now.Under); err != nil {
		return err
	}
	c.Now.Checked = sortedOnce(c.Now.Checked)
	c.Now.Paths = slices.Clone(c.Now.Checked)
	if c.InGit {
		c.addTracked(".")
	}
	c.Now.Paths = sortedOnce(c.Now.Paths)
	return nil
}

func isRepository(dir string) bool {
	_, err := os.Lstat(filepath.Join(dir, ".git"))
	return err == nil
}

// addTracked adds the files that the repository in a folder tracks outside the checked one. Without git there are none.
func (c *Checkout) addTracked(dir string) {
	entries, _ := c.git.entries(dir, "ls-files", "-z", "--stage")
	for _, e := range entries {
		switch {
		case e.mode == submoduleMode && c.git.isCheckedOut(e.name):
			c.addTracked(e.name)
		case e.mode == submoduleMode:
			c.Now.Absent = append(c.Now.Absent, e.name)
		case !Holds(c.Now.Under, e.name) && !isInstalled(e.name):
			c.Now.Paths = append(c.Now.Paths, e.name)
		}
	}
}

// Committable returns the working tree without what git ignores. Beside a base, an ignored lock file would pass for an upgrade.
func (c *Checkout) Committable() *Tree {
	return &Tree{Under: c.Now.Under, Checked: c.Now.Checked, Paths: c.Now.Paths, Absent: c.Now.Absent, files: onlyListed{c.Now.files, c.Now.Paths}}
}

type onlyListed struct {
	files
	paths []string
}

func (o onlyListed) real(name string) (string, error) {
	target, err := o.files.real(name)
	_, listed := slices.BinarySearch(o.paths, name)
	if _, targetListed := slices.BinarySearch(o.paths, target); !listed && !targetListed {
		return "", fs.ErrNotExist
	}
	return target, err
}

// Close ends the processes that read the base.
func (c *Checkout) Close() { c.git.close() }
