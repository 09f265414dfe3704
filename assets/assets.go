// Package assets holds the site's TypeScript and CSS, which Annals bundles as it builds. The other files in this
// folder are for checking them, and need Node.js; building does not.
package assets

import "embed"

// Sources are the files under src/.
//
//go:embed src
var Sources embed.FS

// Logo is the logo of a site that has none of its own.
//
//go:embed logo.svg
var Logo []byte
