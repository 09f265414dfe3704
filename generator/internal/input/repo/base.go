package repo

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"
)

// CompareWith sets Base and Changed. The base is the merge base of a revision and HEAD, so that what the revision's branch has
// done since does not pass for this branch's doing. Where the history has none, as in a shallow clone, it is the revision.
func (c *Checkout) CompareWith(revision string) error {
	if !c.InGit {
		return errors.New("the folder is in no git repository; give the two releases with --from and --to")
	}
	untracked, err := c.git.names(".", "ls-files", "-z", "--others", "--exclude-standard")
	if err != nil {
		return fmt.Errorf("cannot read the git repository: %w", err)
	}
	commit, err := c.git.run(".", "rev-parse", "--verify", "--quiet", "--end-of-options", revision+"^{commit}")
	if err != nil {
		return fmt.Errorf("git knows no commit %q here; check its spelling, and in a shallow clone fetch it first", revision)
	}
	if common, err := c.git.run(".", "merge-base", commit, "HEAD"); err == nil {
		commit = common
	}
	outside := slices.DeleteFunc(untracked, func(name string) bool { return Holds(c.Now.Under, name) || isInstalled(name) })
	c.Now.Paths = sortedOnce(append(c.Now.Paths, outside...))

	then := committed{c.git, map[string]entry{}}
	c.Base, c.git.readers = &Tree{Under: c.Now.Under, files: then}, map[string]*blobReader{}
	if err := c.addCommit(then, ".", commit); err != nil {
		return err
	}
	c.Base.Paths = sortedOnce(c.Base.Paths)
	for _, name := range c.Base.Paths {
		if _, linkedTo := slices.BinarySearch(c.Now.Checked, name); linkedTo || Holds(c.Now.Under, name) {
			c.Base.Checked = append(c.Base.Checked, name)
		}
	}
	for _, name := range c.Now.Paths {
		if _, had := then.entries[name]; !had {
			c.Changed = append(c.Changed, name)
		}
	}
	c.Changed = sortedOnce(slices.DeleteFunc(c.Changed, isInstalled))
	return nil
}

// addCommit adds to the base the files that the repository in a folder had at a commit.
func (c *Checkout) addCommit(then committed, dir, commit string) error {
	// Asking for sizes here would make a partial clone download every file.
	entries, err := c.git.entries(dir, "ls-tree", "-r", "-z", commit)
	if err != nil {
		return err
	}
	changed, err := c.git.changedSince(dir, commit)
	c.Changed = append(c.Changed, changed...)
	for _, e := range entries {
		switch {
		case e.mode == submoduleMode:
			if !c.git.isCheckedOut(e.name) || c.addCommit(then, e.name, e.id) != nil {
				c.Base.Absent = append(c.Base.Absent, e.name)
			}
		case !isInstalled(e.name):
			then.entries[e.name], c.Base.Paths = e, append(c.Base.Paths, e.name)
		}
	}
	return err
}

// HasChanged reports whether a file, or anything in a folder, differs from the base.
func (c *Checkout) HasChanged(name string) bool {
	target, _ := c.Now.Real(name)
	return slices.ContainsFunc(c.Changed, func(changed string) bool { return Holds(name, changed) || changed == target })
}

// committed is the files of a commit.
type committed struct {
	git     *git
	entries map[string]entry
}

func (c committed) real(name string) (string, error) {
	const mostLinks = 8
	for range mostLinks {
		upwards := Upwards(name)
		i := slices.IndexFunc(upwards, func(part string) bool { return c.entries[part].mode == linkMode })
		if _, found := c.entries[name]; i < 0 && found {
			return name, nil
		} else if i < 0 {
			return "", fs.ErrNotExist
		}
		link := upwards[i]
		target, err := c.read(link)
		if err != nil {
			return "", err
		}
		if path.IsAbs(string(target)) {
			return "", errLeavesRepository
		}
		name = path.Join(path.Dir(link), string(target), strings.TrimPrefix(name, link))
	}
	return "", errors.New("too many levels of symbolic links")
}

func (c committed) read(name string) ([]byte, error) { return c.git.blob(c.entries[name]) }
