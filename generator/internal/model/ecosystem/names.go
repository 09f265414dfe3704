package ecosystem

import (
	"errors"
	"regexp"
	"strings"

	tfaddr "github.com/hashicorp/terraform-registry-address"
)

// The errors here do not quote the name, which may be a URL with a password in it.

const longestName = 214 // npm's limit

var (
	npmName    = regexp.MustCompile(`^(@[A-Za-z0-9][\w.-]*/[\w-]|[A-Za-z0-9])[\w.-]*$`)
	pypiName   = regexp.MustCompile(`^[A-Za-z0-9]([\w.-]*[A-Za-z0-9])?$`)
	separators = regexp.MustCompile(`[-_.]+`)
	// npm and pip take an argument with one of these endings for a local file.
	npmFile = regexp.MustCompile(`(?i)\.(tgz|tar|tar\.gz)$`)
	pipFile = regexp.MustCompile(`(?i)\.(whl|zip|tgz|tbz|txz|tlz|tar|tar\.(gz|bz2|xz|lz|lzma))$`)
)

// checkNPM accepts only what npm takes for the name of a package in a registry: no option, path, URL, git spec or
// version.
func checkNPM(name string) error {
	if len(name) > longestName || !npmName.MatchString(name) || npmFile.MatchString(name) {
		return errors.New(`is not an npm package's name; write the name alone, such as "@pulumi/gcp"`)
	}
	return nil
}

// checkPyPI is checkNPM for pip.
func checkPyPI(name string) error {
	if len(name) > longestName || !pypiName.MatchString(name) || pipFile.MatchString(name) {
		return errors.New(`is not a PyPI project's name; write the name alone, such as "pulumi-gcp"`)
	}
	return nil
}

// checkAddress accepts a provider's source address. The library would also take a type alone, in an unknown namespace.
func checkAddress(name string) error {
	if _, err := tfaddr.ParseProviderSource(name); err != nil || !strings.Contains(name, "/") || strings.Contains(name, "-/") {
		return errors.New(`is not a provider's source address; write it as required_providers does, such as "hashicorp/google"`)
	}
	return nil
}

// The registries that a short address stands for, in each of the two tools.
const (
	TerraformHost = "registry.terraform.io"
	OpenTofuHost  = "registry.opentofu.org"
)

// ShortAddress takes either tool's own registry off a source address, so that both give a provider one name.
func ShortAddress(address string) string {
	return strings.TrimPrefix(strings.TrimPrefix(address, TerraformHost+"/"), OpenTofuHost+"/")
}

// LooksLikeFile reports whether npm or pip would take an argument that ends in text for a local file.
func LooksLikeFile(text string) bool { return pipFile.MatchString(text) }

// NormalisePyPI returns a Python project's name as an index spells it.
func NormalisePyPI(name string) string {
	return separators.ReplaceAllString(strings.ToLower(name), "-")
}

// NamesPulumi reports whether a package's name, or any other text, has "pulumi" in it. Most providers' names do.
func NamesPulumi(text string) bool { return strings.Contains(strings.ToLower(text), "pulumi") }
