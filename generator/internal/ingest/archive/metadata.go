package archive

import (
	"encoding/json"
	"fmt"
	"net/textproto"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/BurntSushi/toml"

	"github.com/annals-archive/annals/generator/internal/model/ecosystem"
	"github.com/annals-archive/annals/generator/internal/text/plaintext"
)

const (
	packageJSON = "package.json"
	pkgInfo     = "PKG-INFO"
	distInfo    = ".dist-info"
	pyproject   = "pyproject.toml" // all that an SDK has before it is built
)

// isMetadata says whether a file names its package, given its path from the package's root.
func isMetadata(path string) bool {
	return path == packageJSON || path == pkgInfo || isWheelMetadata(path)
}

func isWheelMetadata(path string) bool {
	top, rest := splitTop(path)
	return rest == "METADATA" && strings.HasSuffix(top, distInfo)
}

// mayBeMetadata is isMetadata for a path that may still have its leading folders.
func mayBeMetadata(entryPath string) bool {
	name := path.Base(entryPath)
	return slices.Contains([]string{packageJSON, pkgInfo, "METADATA", pyproject}, name) && strings.Count(entryPath, "/") <= 3
}

// settlesIdentity says whether a tar entry is the metadata of an ordinary npm tarball or sdist.
func settlesIdentity(path string) bool {
	top, rest := splitTop(path)
	if top == npmFolder {
		return rest == packageJSON
	}
	return rest == pkgInfo && !strings.HasSuffix(top, ".egg-info")
}

// findMetadata returns the file that names the package. Python packages sometimes ship a package.json, so that
// comes last, unless the leading folder is npm's.
func findMetadata(entries []entry, leading string) (ecosystem.ID, *File) {
	find := func(matches func(path string) bool) *File {
		if i := slices.IndexFunc(entries, func(e entry) bool { return !e.link && matches(e.Path) }); i >= 0 {
			return &entries[i].File
		}
		return nil
	}
	npm := find(func(path string) bool { return path == packageJSON })
	python := find(func(path string) bool { return path == pkgInfo })
	if python == nil {
		python = find(isWheelMetadata)
	}
	if python == nil && npm == nil {
		python = find(func(path string) bool { return path == pyproject })
	}
	switch {
	case npm != nil && (python == nil || leading == npmFolder):
		return ecosystem.NPM, npm
	case python != nil:
		return ecosystem.PyPI, python
	}
	return ecosystem.Other, nil
}

func (r reader) readMetadata(tree *Tree, file *File) error {
	if int64(len(file.Data)) > r.limits.metadata {
		return overLimit(describe(file.Path), "metadata size", r.limits.metadata)
	}
	if file.Path == pyproject {
		var stated struct {
			Project struct{ Name, Version string }
		}
		if toml.Unmarshal([]byte(plaintext.Salvage(file.Data)), &stated) != nil || stated.Project.Name == "" {
			tree.Kind = ecosystem.Other // it holds only the settings of tools
		}
		tree.Name, tree.Version = stated.Project.Name, stated.Project.Version
		return nil
	}
	if tree.Kind == ecosystem.PyPI {
		headers := PythonHeaders(file)
		tree.Name, tree.Version = headers.Get("Name"), headers.Get("Version")
		return nil
	}
	// A map, because a struct would also take "Version" for "version", which npm does not.
	var fields map[string]json.RawMessage
	if err := json.Unmarshal([]byte(plaintext.Salvage(file.Data)), &fields); err != nil {
		return fmt.Errorf("its package.json is not a JSON object: %w", err)
	}
	tree.Name, tree.Version = jsonString(fields["name"]), jsonString(fields["version"])
	return nil
}

// jsonString returns a JSON string's text, and "" for any other value.
func jsonString(value json.RawMessage) string {
	var text string
	_ = json.Unmarshal(value, &text)
	return text
}

// PythonHeaders returns the first line of each field of a METADATA or PKG-INFO file.
//
// It passes over a line that is no field, as a summary with a line break in it leaves. There net/mail returns nothing
// and net/textproto stops, which would hide the dependencies that follow.
func PythonHeaders(file *File) textproto.MIMEHeader {
	headers := textproto.MIMEHeader{}
	for line := range strings.Lines(plaintext.Salvage(file.Data)) {
		if line == "\n" {
			break // the description follows
		}
		key, value, _ := strings.Cut(line, ":") // a continuation line starts with a blank, and so matches no field's name
		headers.Add(key, strings.Clone(strings.TrimSpace(value)))
	}
	return headers
}

var (
	fileEnding     = regexp.MustCompile(`(?i)\.(tgz|tar|tar\.gz|zip|(json|ya?ml)(\.gz)?)$`)
	wheelTags      = regexp.MustCompile(`(?i)^([^-]+-[^-]+)-.*\.whl$`)
	nameAndVersion = regexp.MustCompile(`^(?:(.+?)[-_@])??[vV]?([0-9]+(?:![0-9]+)?\.[0-9][0-9A-Za-z.+-]*)$`)
	versionStart   = regexp.MustCompile(`^[vV]?([0-9])`)
)

// SplitFileName reads NAME-VERSION, or VERSION alone, from the name of an archive, schema or folder. Both results
// are empty if it holds no version.
func SplitFileName(fileName string) (name, version string) {
	stem := wheelTags.ReplaceAllString(fileEnding.ReplaceAllString(fileName, ""), "$1")
	if match := nameAndVersion.FindStringSubmatch(stem); match != nil {
		return match[1], match[2]
	}
	return "", ""
}

// completeIdentity takes from the file name what the metadata lacks. An SDK that was generated but not yet stamped
// has "${VERSION}" for its version.
func completeIdentity(tree *Tree, fileName string) {
	name, version := SplitFileName(fileName)
	if tree.Name == "" {
		tree.Name = name
	}
	if version != "" && !versionStart.MatchString(tree.Version) {
		tree.Version = version
	}
	tree.Version = versionStart.ReplaceAllString(tree.Version, "$1")
}
