package generator

import (
	"cmp"
	"context"
	"path/filepath"
	"strings"

	"github.com/annals-archive/annals/generator/internal/check"
	"github.com/annals-archive/annals/generator/internal/input/scaffold"
	"github.com/annals-archive/annals/generator/internal/releases"
	"github.com/annals-archive/annals/generator/internal/tell"
)

// InitOptions say where to start a site.
type InitOptions struct {
	Dir string // the current folder if empty; made if need be
	// From is the git URL from which Netlify and GitHub Pages install Annals. If it is empty, the user has to fill it
	// in before a host can build the site.
	From string
	// Providers, as from ProvidersOf, take the place of the configuration's example.
	Providers []InitProvider
}

// InitFile is one file of a new site.
type InitFile struct {
	Path    string
	Created bool   // otherwise one was there, and was left as it is
	Advice  string // about one that was left, if there is any
}

// Init writes a site that builds as it is, with its files for Netlify and GitHub Pages. It overwrites nothing.
// With an error, it returns the files that it had dealt with by then.
func Init(opts InitOptions) ([]InitFile, error) {
	files, err := scaffold.Files(strings.TrimSpace(opts.From), opts.Dir)
	if err != nil {
		return nil, tell.Usage(err)
	}
	if len(opts.Providers) > 0 {
		scaffold.ListProviders(files, opts.Providers)
	}
	var done []InitFile
	for _, file := range files {
		result := InitFile{Path: filepath.Join(opts.Dir, filepath.FromSlash(file.Path))}
		if result.Created, err = file.Create(opts.Dir); err != nil {
			return done, err
		}
		if !result.Created {
			result.Advice = file.IfKept
		}
		done = append(done, result)
	}
	return done, nil
}

// InitProvider is a package that a new site is to archive, from one version on.
type InitProvider = scaffold.Provider

// ProvidersOf returns the providers that the programs under dir use, each with the lowest version that any of them has.
// It downloads that release, which alone shows whether a package is a provider. listener may be nil.
func ProvidersOf(ctx context.Context, dir string, listener func(Event)) ([]InitProvider, error) {
	progress := tell.To(listener)
	finder, err := releases.NewFinder("", progress)
	if err != nil {
		return nil, err
	}
	return check.Providers(ctx, cmp.Or(dir, "."), finder, progress)
}
