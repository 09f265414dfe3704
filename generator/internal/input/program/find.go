package program

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/annals-archive/annals/generator/internal/model/record"
	"github.com/annals-archive/annals/generator/internal/text/plaintext"
)

const maxFileBytes = 4 << 20

// skippedFolders hold what tools install or record, and never a program's own source.
var skippedFolders = []string{".git", ".yarn", "node_modules", "site-packages", "__pycache__"}

// finder lists the files under a folder.
type finder struct {
	root    string
	ignored map[string]bool // by git
	paths   []string
	unread  []record.Unread
}

// folder lists the folder at a path from the root. A link to a folder is not followed.
func (f *finder) folder(dir string) error {
	entries, err := os.ReadDir(filepath.Join(f.root, dir))
	if err != nil {
		return err
	}
	holds := func(name string) bool {
		return slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return e.Name() == name })
	}
	if dir != "." && (holds("pyvenv.cfg") || holds("conda-meta")) {
		return nil // a virtual environment, whatever it is called
	}
	if dir == "." || holds(".git") {
		f.askGit(dir)
	}
	for _, entry := range entries {
		name := path.Join(dir, entry.Name())
		switch {
		case f.ignored[name] || slices.Contains(skippedFolders, entry.Name()):
		case !entry.IsDir():
			f.paths = append(f.paths, name)
		default:
			if err := f.folder(name); err != nil {
				f.unread = append(f.unread, record.Unread{File: name, Reason: withoutPath(err).Error()})
			}
		}
	}
	return nil
}

// askGit notes what git ignores under a folder. Outside a repository, or without git, that is nothing.
func (f *finder) askGit(dir string) {
	// A repository's own settings can name a file system monitor, which git would run.
	git := exec.Command("git", "-c", "core.fsmonitor=false", "ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory")
	git.Dir = filepath.Join(f.root, dir)
	listed, err := git.Output()
	if err != nil {
		return
	}
	for name := range strings.SplitSeq(string(listed), "\x00") {
		f.ignored[path.Join(dir, name)] = true
	}
}

// withoutPath returns an error for a place where the path is already given.
func withoutPath(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}

func readText(path string) (string, error) {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return "", err
	case !info.Mode().IsRegular():
		return "", errors.New("it is not a regular file")
	case info.Size() > maxFileBytes:
		return "", fmt.Errorf("it is larger than the limit of %d MiB; if it is generated, have git ignore it", maxFileBytes>>20)
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return "", err
	}
	return plaintext.Decode(data)
}
