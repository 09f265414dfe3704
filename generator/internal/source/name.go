package source

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/annals-archive/annals/generator/internal/version"
)

const longestName = 214 // npm's limit

var (
	npmName      = regexp.MustCompile(`^(@[A-Za-z0-9][\w.-]*/[\w-]|[A-Za-z0-9])[\w.-]*$`)
	pypiName     = regexp.MustCompile(`^[A-Za-z0-9]([\w.-]*[A-Za-z0-9])?$`)
	plainVersion = regexp.MustCompile(`^[vV]?[0-9][\w.+!-]*$`)
	separators   = regexp.MustCompile(`[-_.]+`)
	// npm and pip take an argument with one of these endings for a local file.
	npmFile = regexp.MustCompile(`(?i)\.(tgz|tar|tar\.gz)$`)
	pipFile = regexp.MustCompile(`(?i)\.(whl|zip|tgz|tbz|txz|tlz|tar|tar\.(gz|bz2|xz|lz|lzma))$`)
)

// ValidNPMName accepts only what npm takes for the name of a package in a registry: no option, path, URL, git
// spec or version.
func ValidNPMName(name string) error {
	if len(name) > longestName || !npmName.MatchString(name) || npmFile.MatchString(name) {
		return fmt.Errorf(`%q is not an npm package's name; write the name alone, such as "@pulumi/gcp"`, scrub(name))
	}
	return nil
}

// ValidPyPIName is ValidNPMName for pip.
func ValidPyPIName(name string) error {
	if len(name) > longestName || !pypiName.MatchString(name) || pipFile.MatchString(name) {
		return fmt.Errorf(`%q is not a PyPI project's name; write the name alone, such as "pulumi-gcp"`, scrub(name))
	}
	return nil
}

// validVersion guards the tools' command lines, where a version could pass for a range, a tag or a file.
func validVersion(text string) error {
	if _, err := version.Parse(text); err != nil || !plainVersion.MatchString(text) ||
		npmFile.MatchString(text) || pipFile.MatchString(text) {
		return fmt.Errorf("%q is not a version; write an exact one, such as 1.2.3", scrub(text))
	}
	return nil
}

// NormalisePyPIName returns a Python project's name as an index spells it.
func NormalisePyPIName(name string) string {
	return separators.ReplaceAllString(strings.ToLower(name), "-")
}
