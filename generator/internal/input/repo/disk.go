package repo

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/annals-archive/annals/generator/internal/model/record"
)

// disk is the files below a folder, whose path has no link in it.
type disk string

var errLeavesRepository = errors.New("a link leads it out of the repository; move the file inside")

// resolve returns a name with the links in it followed, and what is there.
func (d disk) resolve(name string) (string, fs.FileInfo, error) {
	full := filepath.Join(string(d), name)
	info, err := os.Stat(full)
	if errors.Is(err, fs.ErrPermission) {
		return "", nil, fs.ErrPermission
	} else if err != nil {
		return "", nil, fs.ErrNotExist
	}
	if full, err = filepath.EvalSymlinks(full); err != nil {
		return "", nil, withoutPath(err)
	}
	if name = PathFrom(string(d), full); !filepath.IsLocal(name) {
		return "", info, errLeavesRepository
	}
	return name, info, nil
}

func (d disk) real(name string) (string, error) {
	name, info, err := d.resolve(name)
	if info != nil && !info.Mode().IsRegular() {
		return "", fs.ErrNotExist
	}
	return name, err
}

func (d disk) read(name string) ([]byte, error) {
	name = filepath.Join(string(d), name)
	if info, err := os.Stat(name); err == nil && info.Size() > maxBytes {
		return nil, errTooLarge
	}
	data, err := os.ReadFile(name)
	return data, withoutPath(err)
}

// withoutPath returns an error for a place where the path is already given.
func withoutPath(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}

// installedFolders hold what tools install or record, and never a program's own source.
var installedFolders = []string{".git", ".yarn", "node_modules", "site-packages", "__pycache__"}

func isInstalled(name string) bool {
	return slices.ContainsFunc(strings.Split(name, "/"), func(part string) bool { return slices.Contains(installedFolders, part) })
}

// walker lists the folder that is checked.
type walker struct {
	*Checkout
	ignored map[string]bool // by git
	entered map[string]bool
}

func (w *walker) folder(dir string) error {
	w.entered[dir] = true
	entries, err := os.ReadDir(filepath.Join(w.git.top, dir))
	if err != nil {
		return err
	}
	holds := func(name string) bool {
		return slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return e.Name() == name })
	}
	if dir != w.Now.Under && (holds("pyvenv.cfg") || holds("conda-meta")) {
		return nil // a virtual environment, whatever it is called
	}
	if holds(".git") || w.InGit && (dir == w.Now.Under || !w.entered[path.Dir(dir)]) {
		w.askGit(dir)
	}
	for _, entry := range entries {
		name := path.Join(dir, entry.Name())
		switch {
		case w.ignored[name] || slices.Contains(installedFolders, entry.Name()):
		case entry.IsDir():
			w.inner(name)
		case entry.Type()&fs.ModeSymlink != 0:
			w.link(name)
		default:
			w.Now.Checked = append(w.Now.Checked, name)
		}
	}
	return nil
}

func (w *walker) inner(dir string) {
	if w.entered[dir] {
		return
	}
	if err := w.folder(dir); err != nil {
		w.Now.Unlisted = append(w.Now.Unlisted, record.Unread{File: dir, Reason: withoutPath(err).Error()})
	}
}

// link lists a link to a file, or the files of the repository's folder that it leads to. With no repository to end the walk,
// such a folder is reached only by imports.
func (w *walker) link(name string) {
	target, info, err := disk(w.git.top).resolve(name)
	switch {
	case info == nil || !info.IsDir():
		w.Now.Checked = append(w.Now.Checked, name)
	case err == nil && w.InGit && !isInstalled(target) && !Holds(target, w.Now.Under) && !Holds(w.Now.Under, target):
		w.inner(target)
	}
}

// askGit notes what git ignores under a folder. Without git, that is nothing.
func (w *walker) askGit(dir string) {
	ignored, _ := w.git.names(dir, "ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory")
	for _, name := range ignored {
		w.ignored[name] = true
	}
}
