package source

import (
	"strings"

	"github.com/annals-archive/annals/generator/internal/model/ecosystem"
)

// fileForm is the sort of a Python release's file, the preferred first.
type fileForm int

const (
	pureWheel fileForm = iota
	otherWheel
	tarSdist
	zipSdist
	unreadable // an egg, an installer, a signature, another project's file
)

// parseFileName returns the version and form of one of a project's files.
func parseFileName(project, name string) (string, fileForm) {
	project = ecosystem.NormalisePyPI(project)
	// Old sdists keep the hyphens of the project's name, so any hyphen may be the one before the version.
	for i, r := range name {
		if r == '-' && ecosystem.NormalisePyPI(name[:i]) == project {
			if v, form := parseFileEnding(name[i+1:]); keyOf(v).valid {
				return v, form
			}
		}
	}
	return "", unreadable
}

func parseFileEnding(rest string) (string, fileForm) {
	if strings.HasSuffix(rest, ".whl") {
		v, _, _ := strings.Cut(rest, "-")
		if strings.HasSuffix(rest, "py3-none-any.whl") {
			return v, pureWheel
		}
		return v, otherWheel
	}
	if v, found := strings.CutSuffix(rest, ".tar.gz"); found {
		return v, tarSdist
	}
	if v, found := strings.CutSuffix(rest, ".zip"); found {
		return v, zipSdist
	}
	return "", unreadable
}
