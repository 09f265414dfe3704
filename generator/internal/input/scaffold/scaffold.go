// Package scaffold makes the files of a new site: its content, and what Netlify and GitHub Pages need to build it.
//
// The git URL of Annals goes in, and stays text in every file that holds it. No existing file is ever changed.
package scaffold

import (
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/annals-archive/annals/generator/internal/input/config"
	"github.com/annals-archive/annals/generator/internal/text/weburl"
)

// goVersion is the Go with which the hosts build Annals.
const goVersion = "1.26.8"

const configPath = "content/providers.yaml"

//go:embed files
var sources embed.FS

// File is one file of a new site.
type File struct {
	Path string // from the site's folder, with slashes
	Data []byte
	// IfKept says what to do by hand if the site already has a file of this name.
	IfKept string
}

// Files returns the files of a new site whose hosts install Annals from a git URL, which may be left empty.
// dir is the folder that they are for. It need not exist.
func Files(from, dir string) ([]File, error) {
	if err := checkFrom(from); err != nil {
		return nil, fmt.Errorf("--from: %w", err)
	}
	site := placeInRepository(dir)
	if !isPrintable(site) || strings.Contains(site, "${{") || strings.ContainsAny(site, "*?[#!") {
		return nil, fmt.Errorf("GitHub's workflow cannot name the folder %q; give it a plainer name", site)
	}
	top, _ := filepath.Rel(site, ".") // both are relative
	// For printable text, Go's quoting is also TOML's and YAML's. The shell only ever sees a variable.
	settings := strings.NewReplacer(`"@FROM@"`, strconv.Quote(from), `"@SITE@"`, strconv.Quote(site), "@GO@", goVersion)
	fill := func(name string) []byte {
		text, _ := sources.ReadFile("files/" + name) // embedded
		return []byte(settings.Replace(string(text)))
	}
	return []File{
		{Path: configPath, Data: fill("providers.yaml")},
		{Path: "content/providers.schema.json", Data: config.Schema},
		{Path: "content/index.md", Data: fill("index.md")},
		{Path: ".gitignore", Data: fill("gitignore"), IfKept: "it should have the lines /dist/, /.annals/* and !/.annals/records/"},
		{Path: "netlify.toml", Data: fill("netlify.toml")},
		{Path: path.Join(filepath.ToSlash(top), ".github/workflows/pages.yml"), Data: fill("pages.yml")},
		{Path: ".ci/install-annals", Data: fill("install-annals")},
		{Path: ".ci/install-tofu", Data: fill("install-tofu")},
	}, nil
}

// placeInRepository returns the way to a folder from the top of the git repository that it is in, or "." if it is in none.
// GitHub reads workflows only at the top.
func placeInRepository(dir string) string {
	dir, _ = filepath.Abs(dir) // where that fails, so does writing the files
	for top := dir; top != filepath.Dir(top); top = filepath.Dir(top) {
		if _, err := os.Lstat(filepath.Join(top, ".git")); err == nil {
			place, _ := filepath.Rel(top, dir)
			return filepath.ToSlash(place)
		}
	}
	return "."
}

func isPrintable(text string) bool {
	return utf8.ValidString(text) && !strings.ContainsFunc(text, func(r rune) bool { return !strconv.IsPrint(r) })
}

// checkFrom does not repeat the URL, which may hold a password.
func checkFrom(from string) error {
	switch {
	case !isPrintable(from):
		return errors.New("the URL holds a line break or another hidden character; type it again")
	case strings.Contains(from, "${{"):
		return errors.New("the URL holds ${{, which GitHub would run as an expression; percent-encode it")
	case strings.HasPrefix(from, "-"):
		return errors.New("that is not a git URL; write it like https://example.org/annals.git")
	case weburl.HasLogin(from):
		return errors.New("the URL holds a login, which would be committed; leave it out, and give the host's git a credential")
	}
	return nil
}

// Create writes the file below dir, unless something has its name there.
func (f File) Create(dir string) (created bool, err error) {
	path := filepath.Join(dir, filepath.FromSlash(f.Path))
	if _, err := os.Lstat(path); err == nil {
		return false, nil
	}
	if err := create(path, f.Data); err != nil {
		if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
			err = fmt.Errorf("%s: %w", pathErr.Path, pathErr.Err)
		}
		return false, fmt.Errorf("cannot create %s (%w); put that right and run annals init again, or name another folder", f.Path, err)
	}
	return true, nil
}

func create(path string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
	if err != nil {
		return err
	}
	_, err = file.Write(data)
	err = errors.Join(err, file.Close())
	if err != nil {
		_ = os.Remove(path) // or the next run would keep half a file
	}
	return err
}
