package upstream

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"github.com/annals-archive/annals/generator/internal/text/redact"
)

// Location is where a repository is. At most one field is set.
type Location struct {
	URL    string
	Folder string
}

// String returns the location without a login.
func (l Location) String() string { return l.Folder + redact.Text(l.URL) }

// scrub makes what git printed fit for a message. Git names a URL's user, which may be a token, and the user's own
// settings can turn the URL into another that holds a login.
func (l Location) scrub(text string) string {
	secrets := redact.EnvironmentSecrets()
	if u, err := url.Parse(l.URL); err == nil {
		password, _ := u.User.Password()
		secrets = append(secrets, password)
	}
	return redact.Text(text, secrets...)
}

// Fingerprint returns a text that changes with the location, and with the tags and branches of a folder. It runs no
// git command.
func (l Location) Fingerprint() string {
	sum := sha256.New()
	fmt.Fprintln(sum, l)
	if l.Folder != "" {
		for _, name := range []string{"HEAD", "shallow", "packed-refs", "refs", "reftable", filepath.Join("objects", "pack")} {
			// What cannot be walked is left out here, and reported when the repository is read.
			_ = filepath.Walk(filepath.Join(gitDir(l.Folder), name), func(path string, info fs.FileInfo, err error) error {
				if err == nil {
					fmt.Fprintln(sum, path, info.Size(), info.ModTime().UnixNano())
				}
				return err
			})
		}
	}
	return fmt.Sprintf("%x", sum.Sum(nil))
}

// gitDir returns the folder that holds a clone's refs. In a submodule, .git is a file that names it.
func gitDir(folder string) string {
	dotGit := filepath.Join(folder, ".git")
	if text, err := os.ReadFile(dotGit); err == nil {
		named := strings.TrimSpace(strings.TrimPrefix(string(text), "gitdir:"))
		if filepath.IsAbs(named) {
			return named
		}
		return filepath.Join(folder, named)
	}
	if _, err := os.Stat(dotGit); err == nil {
		return dotGit
	}
	return folder
}

// checkFolder keeps git from climbing out of a folder that is no clone, and reading the repository around it.
func checkFolder(folder string) error {
	if _, err := os.Stat(folder); errors.Is(err, fs.ErrNotExist) {
		return errors.New("there is no such folder; clone the repository there, or give its URL")
	}
	if _, err := os.Stat(filepath.Join(gitDir(folder), "HEAD")); err != nil {
		return errors.New("that folder is not the top of a git clone; give the one that holds .git, or a bare clone")
	}
	return nil
}
