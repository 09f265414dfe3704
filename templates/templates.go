// Package templates holds the site's html/template files. frame.html surrounds every page, parts.html and cards.html
// have what several share, and each file in pages/ names the Go type of its view.
package templates

import (
	"embed"
	"regexp"
)

// Files are the templates.
//
//go:embed *.html pages/*.html
var Files embed.FS

var fixedID = regexp.MustCompile(` id="([^"{]+)"`)

// IDs returns the element IDs that are spelt out in the named files.
func IDs(names ...string) []string {
	var ids []string
	for _, name := range names {
		text, err := Files.ReadFile(name)
		if err != nil {
			panic(err) // the names are the program's own
		}
		for _, match := range fixedID.FindAllSubmatch(text, -1) {
			ids = append(ids, string(match[1]))
		}
	}
	return ids
}
