// Package config reads providers.yaml.
//
// A path goes in. What comes out is a Config whose every value has been checked, or an *Error that lists all the
// problems in the file, each with its place and a remedy. No error repeats the credentials in a URL.
package config

import (
	"cmp"
	_ "embed"
	"errors"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/annals-archive/annals/generator/internal/model/ecosystem"
	"github.com/annals-archive/annals/generator/internal/model/version"
	"github.com/annals-archive/annals/generator/internal/text/plaintext"
)

// Schema is the JSON Schema of providers.yaml, for editors.
//
//go:embed providers.schema.json
var Schema []byte

const (
	maxBytes     = 1 << 20
	defaultTitle = "Provider changelog"
)

// Config is the configuration of one site.
type Config struct {
	Path      string // of the file, as it was given
	Dir       string // the folder that holds the file and the Markdown pages
	Title     string
	BaseURL   string // empty, or ends in "/"
	Theme     Theme
	Compress  bool       // the key pack: ship a site's bulk compressed
	Providers []Provider // in the file's order

	PublishRecords bool   // the site holds a copy of the store's records
	TokenEnv       string // names the variable with the login of the published site, for a restore
}

// Theme is a site's own look. Every part is optional.
type Theme struct {
	Logo       string // the path of an image that exists
	Stylesheet string // likewise, of a CSS file
	Accent     string // "#rrggbb", in lower case
	Links      []Link
}

// Link is an entry of the site's header.
type Link struct {
	Title string
	URL   string // http, https, mailto, or relative to the site's root with no leading "/"
}

// AllFileDiffs is the value of Provider.FileDiffs that asks for the line diffs of every release.
const AllFileDiffs = -1

// Provider is one package to archive. Exactly one of Package and Dir is set.
type Provider struct {
	Name      string
	Package   ecosystem.Package // with its name normalised
	Dir       string            // joined to Config.Dir unless absolute; it need not exist
	Registry  string            // empty, or ends in "/"; it may hold credentials
	TokenEnv  string
	Versions  version.Selection
	FileDiffs int // how many of the newest releases get line diffs, or AllFileDiffs
	Last      int // how many of the newest releases to download; 0 for no limit
	Optional  bool
	// Repo is the provider's git repository, and Upstream that of the Terraform provider that it bridges.
	Repo, Upstream Repository

	versionsAt place
}

var siteKeys = []string{"title", "base_url", "theme", "pack", "publish_records", "token_env", "providers"}

// Load reads the file at path. Every error that it returns is an *Error.
func Load(path string) (*Config, error) {
	text, err := plaintext.Read(path, maxBytes)
	if err == nil {
		return parse(path, text)
	}
	message := strings.TrimPrefix(err.Error(), path+": ")
	if errors.Is(err, fs.ErrNotExist) {
		message = "no such file; run `annals init` to start a site here, or name the file with -c"
	} else if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		message = "cannot read the file: " + pathErr.Err.Error()
	}
	return nil, newError([]problem{{place{file: path}, message}})
}

func parse(path, text string) (*Config, error) {
	r := &reader{file: path}
	var config *Config
	if root := r.document(text); root != nil {
		config = r.site(root)
	}
	if len(r.problems) > 0 {
		return nil, newError(r.problems)
	}
	return config, nil
}

func (r *reader) site(root *yaml.Node) *Config {
	fields, ok := r.mapping(root, "the file", siteKeys)
	if !ok {
		return nil
	}
	config := &Config{
		Path:      r.file,
		Dir:       filepath.Dir(r.file),
		Title:     cmp.Or(r.prose(fields["title"]), defaultTitle),
		BaseURL:   r.parsed(fields["base_url"], ParseBaseURL),
		Theme:     r.theme(fields["theme"]),
		Compress:  r.boolean(fields["pack"]),
		Providers: r.providers(root, fields["providers"]),

		PublishRecords: r.boolean(fields["publish_records"]),
		TokenEnv:       r.parsed(fields["token_env"], parseVariable),
	}
	if config.PublishRecords && slices.ContainsFunc(config.Providers, func(p Provider) bool { return p.Name == RecordsFolder }) {
		r.fail(fields["publish_records"], "the records would share their folder with the provider named %q; give that another name", RecordsFolder)
	}
	return config
}
