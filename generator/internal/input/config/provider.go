package config

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/annals-archive/annals/generator/internal/model/ecosystem"
	"github.com/annals-archive/annals/generator/internal/model/version"
	"github.com/annals-archive/annals/generator/internal/text/redact"
)

const maxNameLength = 64

// The site's own folders, which stand at its root beside those of the providers.
const (
	SearchFolder = "search"
	AssetsFolder = "assets"
	PagesFolder  = "pages"
	// RecordsFolder is there only with publish_records.
	RecordsFolder = "records"
)

var (
	providerKeys = []string{
		"name", "npm", "pypi", "terraform", "dir", "registry", "token_env", "versions", "prereleases", "file_diffs", "last", "optional",
		"repo", "upstream",
	}
	sourceKeys = []string{"npm", "pypi", "terraform", "dir"}
	// reservedNames are taken at the site's root. The last is CNAME, on a disk that ignores case.
	reservedNames = []string{SearchFolder, AssetsFolder, PagesFolder, "cname"}

	namePattern     = regexp.MustCompile(`^[a-z0-9][a-z0-9-]*$`)
	variablePattern = regexp.MustCompile(`^[A-Za-z_][A-Za-z0-9_]*$`)
	separators      = regexp.MustCompile(`[^a-z0-9]+`)

	fileDiffWords = map[string]int{"all": AllFileDiffs, "true": AllFileDiffs, "yes": AllFileDiffs, "none": 0, "false": 0, "no": 0}
)

func (r *reader) providers(root, node *yaml.Node) []Provider {
	if node == nil || node.Kind == yaml.SequenceNode && len(node.Content) == 0 {
		r.fail(cmp.Or(node, root), `there are no providers; list some under "providers", each with a name and npm, pypi, terraform or dir`)
	}
	var providers []Provider
	lines := map[string]int{}
	for _, item := range r.list(node, "providers", "name: gcp") {
		fields, ok := r.mapping(item, "a provider", providerKeys)
		if !ok {
			continue
		}
		p := r.provider(item, fields)
		if first, taken := lines[p.Name]; taken {
			at := fields["name"]
			if at.Line < item.Line { // inherited through an alias
				at = item
			}
			r.fail(at, "the name %q is already used on line %d; give each provider its own", p.Name, first)
		} else if p.Name != "" {
			lines[p.Name] = fields["name"].Line
		}
		providers = append(providers, p)
	}
	return providers
}

func (r *reader) provider(node *yaml.Node, fields map[string]*yaml.Node) Provider {
	r.checkKeys(node, fields)
	p := Provider{
		Name:      r.parsed(fields["name"], parseName),
		Package:   r.published(fields),
		Dir:       r.path(fields["dir"]),
		Registry:  r.parsed(fields["registry"], ParseRegistry),
		TokenEnv:  r.parsed(fields["token_env"], parseVariable),
		FileDiffs: AllFileDiffs,
		Last:      r.count(fields["last"], 1, nil, "write a number from 1 up, or leave the key out for all"),
		Optional:  r.boolean(fields["optional"]),
		Repo:      r.repository(fields["repo"]),
		Upstream:  r.repository(fields["upstream"]),
	}
	parseRange := version.ParseRange
	if registry, err := p.Package.Ecosystem.Registry(); err == nil {
		parseRange = registry.ParseRange
	}
	p.Versions = version.Selection{Ranges: r.ranges(fields["versions"], parseRange), Prereleases: r.boolean(fields["prereleases"])}
	if value := fields["file_diffs"]; value != nil {
		p.FileDiffs = r.count(value, 0, fileDiffWords, "write all, none or a number")
	}
	at := cmp.Or(fields["versions"], node)
	p.versionsAt = place{r.file, at.Line, at.Column}
	return p
}

// checkKeys reports the keys that are missing, and those that do not go together.
func (r *reader) checkKeys(node *yaml.Node, fields map[string]*yaml.Node) {
	if fields["name"] == nil {
		r.fail(node, `the provider has no name; add one, as in "name: gcp"`)
	}
	sources := slices.DeleteFunc(slices.Clone(sourceKeys), func(key string) bool { return fields[key] == nil })
	switch {
	case len(sources) == 0:
		r.fail(node, "the provider has no source; add npm, pypi, terraform or dir")
	case len(sources) > 1:
		r.fail(fields[sources[1]], "the provider has both %s and %s; keep one, and make a second provider for the other",
			sources[0], sources[1])
	case sources[0] == "dir" && fields["registry"] != nil:
		r.fail(fields["registry"], "a folder has no registry; remove registry, or use npm or pypi in place of dir")
	}
	if fields["upstream"] != nil && fields["terraform"] != nil {
		r.fail(fields["upstream"], "a Terraform provider has no upstream; name its repository with repo")
	} else if fields["upstream"] != nil && fields["repo"] == nil {
		r.fail(fields["upstream"], "upstream needs repo, which says what each release pins; add the provider's own repository")
	}
	if fields["token_env"] != nil && fields["registry"] == nil && fields["terraform"] == nil {
		r.fail(fields["token_env"], "token_env has no effect without registry; add the registry's URL, "+
			"or remove token_env and npm or pip will use its own login")
	}
}

func (r *reader) ranges(node *yaml.Node, parseRange func(string) (version.Range, error)) []version.Range {
	if node == nil {
		return nil
	}
	items := []*yaml.Node{node}
	if node.Kind == yaml.SequenceNode {
		items = node.Content
		if len(items) == 0 {
			r.fail(node, "the list of versions is empty; add some, or leave the key out for all")
		}
	}
	var ranges []version.Range
	for _, item := range items {
		r.parsed(item, func(text string) (string, error) {
			switch strings.ToLower(text) {
			case "":
				return "", errors.New(`the range is empty; write one, or "*" for all versions`)
			case "latest":
				return "", errors.New(`"latest" is not a version range; for the newest releases, write "last: 10" instead`)
			case "all":
				text = "*"
			}
			parsed, err := parseRange(redact.Value(text))
			ranges = append(ranges, parsed)
			return text, err
		})
	}
	return ranges
}

// slug makes any text into a name to suggest.
func slug(text string) string {
	return strings.Trim(separators.ReplaceAllString(strings.ToLower(text), "-"), "-")
}

func parseName(text string) (string, error) {
	switch {
	case len(text) > maxNameLength:
		return "", fmt.Errorf("the name is longer than %d characters; shorten it", maxNameLength)
	case slices.Contains(reservedNames, text):
		return "", fmt.Errorf("the site itself uses the address %q; choose another name, such as %q", text, text+"-provider")
	case !namePattern.MatchString(text):
		return "", fmt.Errorf("the name %s cannot be an address; use lower-case letters, digits and hyphens, as in %q",
			quote(text), cmp.Or(slug(redact.Value(text)), "gcp"))
	}
	return text, nil
}

// published returns the package that a provider names in a registry, if it does.
func (r *reader) published(fields map[string]*yaml.Node) (p ecosystem.Package) {
	for _, registry := range ecosystem.Registries {
		name := r.parsed(fields[string(registry.ID)], func(text string) (string, error) { return parsePackage(registry, text) })
		if name != "" {
			p = ecosystem.Package{Ecosystem: registry.ID, Name: name}
		}
	}
	return p
}

func parsePackage(registry *ecosystem.Registry, text string) (string, error) {
	if strings.ContainsAny(strings.TrimPrefix(text, "@"), registry.VersionMarks) && !strings.Contains(text, ":") {
		return "", fmt.Errorf(`%s holds a version; give the name alone, and the version under "versions"`, quote(text))
	}
	if err := registry.CheckName(text); err != nil {
		return "", fmt.Errorf("%s %w", quote(text), err)
	}
	return registry.Normalise(text), nil
}

// parseVariable does not repeat what it refuses, which may be the token itself.
func parseVariable(text string) (string, error) {
	if !variablePattern.MatchString(text) {
		return "", errors.New("token_env must be the name of an environment variable; " +
			"write it like ACME_TOKEN, with no $, and keep the token itself out of this file")
	}
	return text, nil
}

// IsReserved reports whether the site itself may use a name, so that no new provider should have it.
func IsReserved(name string) bool {
	return slices.Contains(reservedNames, name) || name == RecordsFolder
}
