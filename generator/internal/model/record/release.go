// Package record holds what Annals knows about releases and their differences. It is plain data.
package record

import (
	"time"

	"github.com/annals-archive/annals/generator/internal/model/api"
	"github.com/annals-archive/annals/generator/internal/model/ecosystem"
)

// Release is one published version, as it was first seen.
type Release struct {
	Ecosystem ecosystem.ID `json:"ecosystem"`
	Package   string       `json:"package"`
	Version   string       `json:"version"`       // normalised
	Date      time.Time    `json:"date,omitzero"` // zero where unknown
	Digest    string       `json:"digest"`        // "sha256:" and the hex hash of the downloaded bytes
	Facts     Facts        `json:"facts"`
	Reader    int          `json:"reader"` // the version of the readers that made API
	// Pages is the commit whose docs pages are among the files of a Terraform provider's release, if any are.
	Pages string `json:"pages,omitempty"`

	Manifest []ManifestEntry `json:"-"` // sorted by path
	API      *api.Package    `json:"-"`
}

// Identity returns the package of which this is a release.
func (r *Release) Identity() ecosystem.Package {
	return ecosystem.Package{Ecosystem: r.Ecosystem, Name: r.Package}
}

// ManifestEntry describes one file of a release.
type ManifestEntry struct {
	Path       string
	Hash       [32]byte
	Executable bool
}

// Facts is what the warning rules need from a release once its bytes are gone.
type Facts struct {
	License      string   `json:"license,omitempty"`
	MetadataFile string   `json:"metadata_file,omitempty"` // where the licence and dependencies are declared
	Dependencies []string `json:"dependencies,omitempty"`  // names, sorted
	Scripts      []Script `json:"scripts,omitempty"`       // sorted by name
	Commands     []string `json:"commands,omitempty"`      // that installing puts on the PATH, sorted
	Binaries     []string `json:"binaries,omitempty"`      // the paths of native programs and libraries, sorted
	Shebangs     []string `json:"shebangs,omitempty"`      // the paths of files that start with "#!", sorted
	// LicenseFile is the package's licence text, and LicenseText the well-known licence that it is, if any.
	LicenseFile string `json:"license_file,omitempty"`
	LicenseText string `json:"license_text,omitempty"`
	// Requires gives the range of each runtime and dependency, by name. It is nil where unknown, and so is PluginSources.
	Requires map[string]string `json:"requires,omitzero"`
	// PluginSources are the addresses that the package gives for its provider's binary, sorted and with its own version
	// blanked out. With none, the binary comes from Pulumi's own servers.
	PluginSources []string `json:"plugin_sources,omitempty"`
	// Repository is the https page of the repository that the package names. It is for links, and is never fetched.
	Repository string `json:"repository,omitempty"`
	// Findings need no other release to judge.
	Findings []Finding `json:"warnings,omitempty"`
}

// Script is code that runs when a package is installed, or with every interpreter start.
type Script struct {
	Name    string `json:"name"` // "postinstall", or a file's path
	File    string `json:"file"`
	Command string `json:"text"` // of one of InstallScripts
	Hash    string `json:"hash"` // of the code, with the package's own version blanked out
}

// InstallScripts are those that npm runs when it installs a package from a registry.
var InstallScripts = []string{"preinstall", "install", "postinstall"}

// SetupScript is what pip runs when it installs an sdist.
const SetupScript = "setup.py"

// Status is what a source has said about a release since it was archived.
type Status struct {
	Yanked     bool      `json:"yanked,omitempty"` // or deprecated, on npm
	YankReason string    `json:"yank_reason,omitempty"`
	Withdrawn  time.Time `json:"withdrawn,omitzero"` // the day on which a listing first lacked it
	NewDigest  string    `json:"new_digest,omitempty"`
	// LostDigest is that of the bytes that were first archived, where those were lost and the source's others stand in.
	LostDigest string `json:"lost_digest,omitempty"`
}
