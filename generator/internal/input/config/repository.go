package config

import (
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"gopkg.in/yaml.v3"
)

// Repository is where a git repository is. At most one field is set.
type Repository struct {
	URL    string // it may hold credentials
	Folder string // joined to Config.Dir unless absolute; it need not exist
}

var (
	// remoteAddress is what git takes for another machine: a colon before any slash, but not a Windows drive's.
	remoteAddress = regexp.MustCompile(`^[^/\\:]{2,}:`)
	scpAddress    = regexp.MustCompile(`^(?:\w[\w.-]*@)?\w[\w.-]*:[\w~/][\w./~+-]*$`)
	otherSchemes  = []string{"ssh", "git", "file"}
)

func (r *reader) repository(node *yaml.Node) Repository {
	if node != nil && remoteAddress.MatchString(strings.TrimSpace(node.Value)) {
		return Repository{URL: r.parsed(node, parseGitURL)}
	}
	return Repository{Folder: r.path(node)}
}

// parseGitURL leaves out the forms with which git runs a program of the address's choosing.
func parseGitURL(text string) (string, error) {
	text = strings.TrimPrefix(text, "git+") // as package.json and pip write it
	scheme, _, isURL := strings.Cut(text, "://")
	switch {
	case strings.ContainsFunc(text, unicode.IsControl):
	case !isURL && scpAddress.MatchString(text):
		return text, nil
	case strings.EqualFold(scheme, "https"), strings.EqualFold(scheme, "http"):
		folder, err := parseFolderURL(text)
		return strings.TrimSuffix(folder, "/"), err
	case slices.Contains(otherSchemes, scheme):
		if u, err := url.Parse(text); err == nil && u.Path != "" && !strings.HasPrefix(u.Host, "-") {
			return text, nil
		}
	}
	return "", fmt.Errorf("%s is not the address of a git repository; "+
		"write it like https://example.org/pulumi-gcp.git or git@example.org:pulumi-gcp.git, or name a folder with a clone", quote(text))
}

// Clones returns the folders that the providers' repositories are read from. Their files are no part of the site.
func (c *Config) Clones() []string {
	var folders []string
	for _, p := range c.Providers {
		folders = append(folders, p.Repo.Folder, p.Upstream.Folder)
	}
	return slices.DeleteFunc(folders, func(folder string) bool { return folder == "" })
}
