package archive

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

var driveRoot = regexp.MustCompile(`^[A-Za-z]:[/\\]`)

// cleanPath turns an entry's name into a File.Path. It refuses names that reach outside the package, which no
// packing tool writes, and escapes those that are merely odd. The archive's own root is ".".
func cleanPath(name string, limits limits) (string, error) {
	if len(name) > limits.pathLength {
		return "", overLimit(describe(name), "path length", int64(limits.pathLength))
	}
	if strings.HasPrefix(name, "/") || strings.HasPrefix(name, `\`) || driveRoot.MatchString(name) {
		return "", fmt.Errorf("%s has an absolute path, so the release is refused", describe(name))
	}
	if strings.Contains(name, "..") && slices.Contains(strings.FieldsFunc(name, isSeparator), "..") {
		return "", fmt.Errorf(`%s has ".." in its path, so the release is refused`, describe(name))
	}
	clean := path.Clean(name)
	if strings.Count(clean, "/") >= limits.depth {
		return "", fmt.Errorf("%s is %w on path nesting (%d)", describe(name), errLimit, limits.depth)
	}
	return escape(clean), nil
}

func isSeparator(r rune) bool { return r == '/' || r == '\\' }

// escape writes backslashes, control characters and invalid UTF-8 as %XX. It always copies: a tar name can be a
// slice of a far larger header.
func escape(name string) string {
	if !strings.ContainsFunc(name, func(r rune) bool { return r < ' ' || r > '~' || r == '\\' }) {
		return strings.Clone(name)
	}
	var out strings.Builder
	out.Grow(len(name))
	for name != "" {
		r, size := utf8.DecodeRuneInString(name)
		if r == '\\' || unicode.IsControl(r) || r == utf8.RuneError && size == 1 {
			for i := range size {
				fmt.Fprintf(&out, "%%%02X", name[i])
			}
		} else {
			out.WriteString(name[:size])
		}
		name = name[size:]
	}
	return out.String()
}

// describe names an entry in an error, briefly and harmlessly.
func describe(name string) string {
	const longest = 120
	if len(name) > longest {
		return fmt.Sprintf("entry %q…", name[:longest])
	}
	return fmt.Sprintf("entry %q", name)
}

var versionedFolder = regexp.MustCompile(`^(.+?)-v?[0-9][^-]*(?:-py[0-9].*)?(\.dist-info|\.data|\.egg-info)$`)

// unversioned returns a Python metadata folder's name without its version, and any other name as it is.
func unversioned(folder string) string {
	if !strings.HasSuffix(folder, "-info") && !strings.HasSuffix(folder, ".data") {
		return folder
	}
	return versionedFolder.ReplaceAllString(folder, "$1$2")
}

// splitTop splits off a path's first folder. That is empty for a file at the root.
func splitTop(path string) (top, rest string) {
	if top, rest, nested := strings.Cut(path, "/"); nested {
		return top, rest
	}
	return "", path
}
