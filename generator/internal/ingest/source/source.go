// Package source lists a package's releases and downloads them: through the npm or pip on PATH, straight from a
// registry, or from a folder. A Terraform provider's release is its schema, which the tofu or terraform on PATH prints.
//
// A Spec goes in; listings and the paths of release files come out. No code of a package is run, but for that. A listing
// that may be incomplete is an error, because callers conclude from it that releases were withdrawn. Credentials go
// to their registry's origin and nowhere else: not into errors, cache files or results.
package source

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/annals-archive/annals/generator/internal/input/config"
	"github.com/annals-archive/annals/generator/internal/model/ecosystem"
	"github.com/annals-archive/annals/generator/internal/store/cache"
)

// Spec says where releases come from. Exactly one of Package and Dir is set.
type Spec struct {
	Package   ecosystem.Package
	Dir       string
	Registry  string // a URL or config.AutoRegistry; without it, npm or pip is asked
	TokenEnv  string // the environment variable that holds Registry's token
	CacheDir  string // for ETags and memos; may be empty, or deleted at any time
	UserAgent string
	Group     *Group // nil for a source on its own
}

// Source is a place that has releases of one package.
type Source interface {
	// List returns the releases, lowest first. It fails unless the listing is known to be whole.
	List(ctx context.Context) (Listing, error)
	// Fetch downloads a release to somewhere under the scratch folder dir, and checks it against r.Integrity. A
	// folder source returns the release's own path, which the caller must leave in place. Calls may be concurrent.
	Fetch(ctx context.Context, r Offer, dir string) (path string, err error)
}

// Listing is what a source has now.
type Listing struct {
	Releases []Offer
	Latest   string // npm's latest tag
	Package  string // that a folder's releases name, if they do
	// Problems are entries that could not be listed. With any, a release's absence proves nothing.
	Problems []error
	// Partial says that the source may have more than it showed, so that absence proves nothing either.
	Partial bool
}

// Offer is one version that a source offers.
type Offer struct {
	Version    string    // as the source spells it
	Date       time.Time // in UTC; zero where unknown
	Yanked     bool      // or deprecated, on npm
	YankReason string
	Integrity  string // the source's own fingerprint of the bytes, "algorithm:hex"; empty if it gives none
	// Hashes stands in for Integrity with pip, which chooses among a release's files and checks the one it takes. It has a hash of
	// each, or is empty.
	Hashes string
	// HeldBy names the user's setting that keeps the release away until it is older, if one does.
	HeldBy string
	// NoWheel says that pip cannot download it.
	NoWheel bool

	location string // a URL or a path, for the sources that need one
	unfit    string // why a Terraform provider's release cannot be run here, if its registry tells
	unlisted error  // set by Pin: why a source that needs a location has none
}

// ErrNoWheel is wrapped by Fetch when pip has only an sdist of a version.
var ErrNoWheel = errors.New("pip finds no wheel")

var errNotListed = errors.New("the source lists no such version")

// orNameRegistry ends the advice for a tool that is missing.
const orNameRegistry = "or give a registry's URL (`registry:` for a provider, --registry for diff and check)"

// Pin returns a Offer that the npm and pip sources fetch without a listing.
func Pin(version string) Offer {
	return Offer{Version: version, unlisted: errNotListed}
}

// New checks spec and returns its source. Tools, credentials and folders are not looked for until they are needed,
// so an offline build does without them.
func New(spec Spec) (Source, error) {
	if err := spec.validate(); err != nil {
		return nil, err
	}
	if spec.Group == nil {
		spec.Group = &Group{}
	}
	if spec.Dir != "" {
		return &folder{path: spec.Dir, cache: cache.Folder(spec.CacheDir), now: time.Now}, nil
	}
	var installer configuredTool
	switch spec.Package.Ecosystem {
	case ecosystem.NPM:
		installer = npmTool{name: spec.Package.Name, group: spec.Group}
	case ecosystem.PyPI:
		installer = pipTool{name: spec.Package.Name, group: spec.Group}
	case ecosystem.Terraform:
		return newProvider(spec)
	default:
		return nil, fmt.Errorf("releases cannot be fetched from %q", spec.Package.Ecosystem)
	}
	switch spec.Registry {
	case "":
		return installer, nil
	case config.AutoRegistry:
		return &auto{spec: spec, tool: installer}, nil
	}
	return newRegistry(spec)
}

func (s Spec) validate() error {
	switch {
	case s.TokenEnv != "" && s.Registry == "" && s.Package.Ecosystem != ecosystem.Terraform:
		return errors.New("token_env needs registry; without it, npm and pip use their own logins")
	case (s.Package.Name == "") == (s.Dir == ""):
		return errors.New("give exactly one of npm, pypi, terraform and dir")
	case s.Dir == "":
		return validName(s.Package)
	case s.Registry != "":
		return errors.New("registry goes with npm or pypi, not with dir")
	}
	return nil
}
