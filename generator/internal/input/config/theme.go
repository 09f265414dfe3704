package config

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"
)

var (
	themeKeys = []string{"logo", "accent", "stylesheet", "links"}
	linkKeys  = []string{"title", "url"}

	imageEndings  = []string{".svg", ".png", ".jpg", ".jpeg", ".gif", ".webp", ".avif", ".ico"}
	accentPattern = regexp.MustCompile(`^#(?:[0-9a-fA-F]{3}|[0-9a-fA-F]{6})$`)
)

func (r *reader) theme(node *yaml.Node) Theme {
	if node == nil {
		return Theme{}
	}
	fields, _ := r.mapping(node, "the theme", themeKeys)
	theme := Theme{
		Logo:       r.asset(fields["logo"], imageEndings),
		Stylesheet: r.asset(fields["stylesheet"], []string{".css"}),
		Accent:     r.parsed(fields["accent"], parseAccent),
	}
	for _, item := range r.list(fields["links"], "links", "title: Docs") {
		link, ok := r.mapping(item, "a link", linkKeys)
		if ok && (link["title"] == nil || link["title"].Value == "" || link["url"] == nil) {
			r.fail(item, "the link is incomplete; give it both a title and a url")
		}
		theme.Links = append(theme.Links, Link{Title: r.prose(link["title"]), URL: r.parsed(link["url"], parseLink)})
	}
	return theme
}

// asset returns the path of a file that the site will publish.
func (r *reader) asset(node *yaml.Node, endings []string) string {
	path := r.path(node)
	if path == "" {
		return ""
	}
	if !slices.Contains(endings, strings.ToLower(filepath.Ext(path))) {
		r.fail(node, "%s is the wrong kind of file; name one that ends in %s", quote(node.Value), strings.Join(endings, ", "))
	} else if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		r.fail(node, "there is no file at %q; give its path relative to this file", path)
	}
	return path
}

func parseAccent(text string) (string, error) {
	if !accentPattern.MatchString(text) {
		return "", fmt.Errorf(`%s is not a colour; write it like "#0a7" or "#00aa77", in quotes`, quote(text))
	}
	if len(text) == len("#rgb") {
		text = string([]byte{'#', text[1], text[1], text[2], text[2], text[3], text[3]})
	}
	return strings.ToLower(text), nil
}
