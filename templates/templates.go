// Package templates holds the site's html/template files. frame.html surrounds every page, parts.html has what
// several share, and each file in pages/ names the Go type of its view.
package templates

import "embed"

// Files are the templates.
//
//go:embed *.html pages/*.html
var Files embed.FS
