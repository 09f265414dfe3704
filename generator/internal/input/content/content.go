// Package content finds and reads the Markdown beside providers.yaml. Where each file goes on the site is up to the site.
package content

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/annals-archive/annals/generator/internal/input/config"
	"github.com/annals-archive/annals/generator/internal/text/plaintext"
)

// maxMarkdown bounds one file, in bytes.
const maxMarkdown = 1 << 20

// File is one Markdown file.
type File struct {
	Source   string // slash-separated, below the configuration's folder
	Title    string // from its front matter, if it has any
	Markdown string // without the front matter
}

// Attachable reports whether a link to a file publishes it. One to providers.yaml, for example, does not.
func Attachable(name string) bool {
	return slices.Contains([]string{".png", ".jpg", ".jpeg", ".gif", ".webp", ".avif", ".svg", ".pdf"}, strings.ToLower(path.Ext(name)))
}

// findSources returns the Markdown files of a site, sorted. It passes over hidden folders, node_modules, the folders of
// dir: providers, their clones, and those in skip.
func findSources(cfg *config.Config, skip ...string) ([]string, error) {
	skip = slices.Concat(skip, cfg.Clones())
	for _, p := range cfg.Providers {
		skip = append(skip, p.Dir)
	}
	var skipped []fs.FileInfo
	for _, dir := range skip {
		if info, err := os.Stat(dir); err == nil {
			skipped = append(skipped, info)
		}
	}
	var sources []string
	err := fs.WalkDir(os.DirFS(cfg.Dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || name == "." {
			return err
		}
		hidden := strings.HasPrefix(entry.Name(), ".")
		if entry.IsDir() {
			info, err := entry.Info()
			if hidden || entry.Name() == "node_modules" || slices.ContainsFunc(skipped, func(s fs.FileInfo) bool { return os.SameFile(s, info) }) {
				return fs.SkipDir
			}
			return err
		}
		if !hidden && strings.EqualFold(path.Ext(name), ".md") {
			sources = append(sources, name)
		}
		return nil
	})
	if err != nil {
		return nil, fmt.Errorf("cannot read the Markdown in %s: %w", cfg.Dir, err)
	}
	return sources, nil
}

// Load reads the Markdown files that findSources finds. One that cannot be read is returned empty, beside the error, so
// that the site can report its own problems with the files in the same run.
func Load(cfg *config.Config, skip ...string) ([]File, error) {
	sources, err := findSources(cfg, skip...)
	problems := []error{err}
	var files []File
	for _, source := range sources {
		text, err := plaintext.Read(filepath.Join(cfg.Dir, filepath.FromSlash(source)), maxMarkdown)
		problems = append(problems, err)
		title, markdown := frontMatter(text)
		files = append(files, File{source, title, markdown})
	}
	return files, errors.Join(problems...)
}

// fenced matches a block between two lines of three hyphens, and the text after it.
var fenced = regexp.MustCompile(`(?s)^---[ \t]*\n(.*?)\n---[ \t]*\n(.*)`)

// frontMatter takes off the block of YAML with which other site generators' pages open, and returns its title.
func frontMatter(text string) (title, rest string) {
	parts := fenced.FindStringSubmatch(text + "\n")
	// A heading between two rules is YAML too, a comment, but has no fields.
	var fields map[string]yaml.Node
	if parts == nil || yaml.Unmarshal([]byte(parts[1]), &fields) != nil || len(fields) == 0 {
		return "", text
	}
	return plaintext.OneLine(fields["title"].Value), parts[2]
}
