package tracks

import (
	"github.com/annals-archive/annals/generator/internal/model/api"
	"github.com/annals-archive/annals/generator/internal/report/phrase"
)

// Index is what the compare page loads first. The addresses of scripts are from the site's root.
type Index struct {
	Provider  string          `json:"provider"`
	Package   string          `json:"package"` // the name that its tokens start with
	Terraform bool            `json:"terraform,omitempty"`
	Latest    int             `json:"latest"`   // an index of Releases
	Releases  []ListedRelease `json:"releases"` // lowest first
	Layout
	// Requirements has the script of a RequirementsFrom for each ListedRelease.Needs.
	Requirements []string `json:"requirements"`
	// Notes has scripts of Notes, each with those on the tokens of one shard; see WriteNotes.
	Notes      []string       `json:"notes"`
	Wording    phrase.Wording `json:"wording"`
	OtherPaths PathLimits     `json:"otherPaths"`
}

// PathLimits bound the search for a change's other paths, as in apidiff.
type PathLimits struct {
	Paths int `json:"paths"`
	Steps int `json:"steps"`
}

// ListedRelease is a release that the page offers to compare.
type ListedRelease struct {
	Version     string       `json:"version"`
	Href        string       `json:"href"`
	Day         string       `json:"day"`
	Base        int          `json:"base"`            // an index, or -1
	Skips       bool         `json:"skips,omitempty"` // the archive lacks releases between its base and it
	Language    api.Language `json:"language"`
	Coverage    api.Coverage `json:"coverage"`
	Secrets     bool         `json:"secrets"`               // it marks something as secret
	OlderReader bool         `json:"olderReader,omitempty"` // its stored API is not that of today's readers
	Needs       int          `json:"needs"`                 // numbers its requirements
	// Warnings are about installing it, and Brings about what it added to its base, which later releases may have too.
	Warnings   []string `json:"warnings,omitempty"`
	Brings     []string `json:"brings,omitempty"`
	Pin        string   `json:"pin,omitempty"`   // the version of its Terraform provider
	Notes      string   `json:"notes,omitempty"` // the script that has its Notes
	LacksNotes bool     `json:"lacksNotes,omitempty"`
}
