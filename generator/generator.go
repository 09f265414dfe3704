// Package generator is the API of Annals: it builds a static changelog archive of Pulumi and Terraform providers, and compares
// their releases. It never prints and never exits; progress and warnings go to Options.Progress.
package generator

import (
	"cmp"
	"context"
	"errors"
	"os"
	"slices"
	"strings"

	"github.com/annals-archive/annals/generator/internal/input/config"
	"github.com/annals-archive/annals/generator/internal/tell"
	"github.com/annals-archive/annals/generator/internal/text/plaintext"
	"github.com/annals-archive/annals/generator/internal/workspace"
)

// Where Annals looks and writes, unless Options say otherwise.
const (
	DefaultConfig = "content/providers.yaml"
	DefaultOutput = "dist"
	DefaultStore  = ".annals"
)

// Options say which site to work on. The zero value is that of the current folder.
type Options struct {
	Config string // the path of providers.yaml
	Output string // the folder of the site
	Store  string // the folder of what is kept between builds
	// Offline fetches nothing. Providers that are local folders are still read.
	Offline bool
	// Providers limits what is fetched, never what is rendered; all if empty.
	Providers []string
	BaseURL   string // overrides the configuration's
	Zip       string // if set, Build also writes the site to this archive
	// Restore is the address of the published site. The records that it has and the store lacks are fetched first.
	Restore string
	// NoRecords overrides the configuration's publish_records.
	NoRecords bool
	// Progress, if set, is told what happens. It is called by one goroutine at a time.
	Progress func(Event)
}

// Event is a step of progress, or a message.
type Event = tell.Event

// ErrUsage is matched by every error that comes of wrong options or a wrong configuration.
var ErrUsage = tell.ErrUsage

// Printable returns text with terminal escapes and other hidden characters spelt out. Errors and events may quote
// a package, so they should pass through it on their way to a terminal.
func Printable(text string) string { return plaintext.Printable(text) }

// load fills in the options' defaults and reads the configuration.
func (o *Options) load() (*config.Config, error) {
	o.Config, o.Output, o.Store = cmp.Or(o.Config, DefaultConfig), cmp.Or(o.Output, DefaultOutput), cmp.Or(o.Store, DefaultStore)
	cfg, err := config.Load(o.Config)
	if err != nil {
		return nil, tell.Usage(err)
	}
	if o.BaseURL != "" {
		if cfg.BaseURL, err = config.ParseBaseURL(o.BaseURL); err != nil {
			return nil, tell.Usagef("--base-url: %w", err)
		}
	}
	if o.Restore != "" && o.Offline {
		return nil, tell.Usagef("--restore fetches, and --offline forbids that; leave one out")
	}
	cfg.PublishRecords = cfg.PublishRecords && !o.NoRecords
	for _, name := range o.Providers {
		if _, err := providerNamed(cfg, name); err != nil {
			return nil, err
		}
	}
	return cfg, nil
}

// hasStore reports whether the store exists. A command that only reads asks first, since opening a store creates it.
func (o *Options) hasStore() bool {
	_, err := os.Stat(o.Store)
	return !errors.Is(err, os.ErrNotExist)
}

func (o *Options) open(ctx context.Context, cfg *config.Config) (*workspace.Workspace, error) {
	return workspace.Open(ctx, cfg, o.Store, tell.To(o.Progress))
}

func providerNamed(cfg *config.Config, name string) (config.Provider, error) {
	if i := slices.IndexFunc(cfg.Providers, func(p config.Provider) bool { return p.Name == name }); i >= 0 {
		return cfg.Providers[i], nil
	}
	names := make([]string, len(cfg.Providers))
	for i, p := range cfg.Providers {
		names[i] = p.Name
	}
	return config.Provider{}, tell.Usagef("%s has no provider named %q; it has %s", cfg.Path, name, strings.Join(names, ", "))
}
