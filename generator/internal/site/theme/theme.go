// Package theme makes the files that every page shares: the script and stylesheet, bundled from assets/ by esbuild,
// and the logo and styles that give a site its own look. Their names hold a hash of their content.
package theme

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	esbuild "github.com/evanw/esbuild/pkg/api"

	"github.com/annals-archive/annals/assets"
	"github.com/annals-archive/annals/generator/internal/input/config"
	"github.com/annals-archive/annals/generator/internal/site/address"
)

// oldest are the oldest browsers that a site works in. esbuild rewrites syntax for them, but not functions or APIs.
var oldest = []esbuild.Engine{
	{Name: esbuild.EngineChrome, Version: "111"},
	{Name: esbuild.EngineFirefox, Version: "121"},
	{Name: esbuild.EngineSafari, Version: "16.4"},
}

// Theme gives the addresses of the shared files, and their content by address.
type Theme struct {
	Script      string
	Stylesheets []string
	Logo        string
	Files       map[string][]byte
}

// The assets are part of the binary, so each bundle is made once, however many builds a process runs.
var (
	siteScript = sync.OnceValues(func() ([]byte, error) { return bundle("main.ts") })
	siteStyles = sync.OnceValues(func() ([]byte, error) { return bundle("main.css") })

	// PreviewScript returns the script that `annals serve` adds to the pages it sends. It is no part of a site.
	PreviewScript = sync.OnceValues(func() ([]byte, error) { return bundle("preview/main.ts") })
)

// Prepare starts the bundling, which Load would otherwise wait for.
func Prepare() {
	go func() {
		// Load gives the errors.
		_, _ = siteScript()
		_, _ = siteStyles()
	}()
}

// Load bundles the assets and reads the site's own.
func Load(own config.Theme) (*Theme, error) {
	script, err := siteScript()
	if err != nil {
		return nil, err
	}
	styles, err := siteStyles()
	if err != nil {
		return nil, err
	}
	t := &Theme{Files: map[string][]byte{}}
	t.Script = t.add("site", ".js", script)
	t.Stylesheets = []string{t.add("site", ".css", slices.Concat(styles, []byte(accentStyles(own.Accent))))}
	if own.Stylesheet != "" {
		data, err := os.ReadFile(own.Stylesheet)
		if err != nil {
			return nil, err
		}
		t.Stylesheets = append(t.Stylesheets, t.add("theme", ".css", data))
	}
	logo, extension := assets.Logo, ".svg"
	if own.Logo != "" {
		if logo, err = os.ReadFile(own.Logo); err != nil {
			return nil, err
		}
		extension = strings.ToLower(filepath.Ext(own.Logo))
	}
	t.Logo = t.add("logo", extension, logo)
	return t, nil
}

func (t *Theme) add(stem, extension string, data []byte) string {
	name := address.Asset(stem, extension, data)
	t.Files[name] = data
	return name
}

// bundle makes a classic script or a stylesheet: modules do not load from file://.
func bundle(entry string) ([]byte, error) {
	result := esbuild.Build(esbuild.BuildOptions{
		EntryPoints: []string{"./" + entry}, Bundle: true, Format: esbuild.FormatIIFE, Outdir: "out",
		MinifyWhitespace: true, MinifyIdentifiers: true, MinifySyntax: true, LogLevel: esbuild.LogLevelSilent,
		Engines: oldest,
		Plugins: []esbuild.Plugin{{Name: "embedded", Setup: loadEmbedded}},
	})
	if len(result.Errors) > 0 {
		messages := esbuild.FormatMessages(result.Errors, esbuild.FormatMessagesOptions{Kind: esbuild.ErrorMessage})
		return nil, fmt.Errorf("cannot bundle %s: %s", entry, strings.Join(messages, ""))
	}
	return result.OutputFiles[0].Contents, nil
}

// loadEmbedded has esbuild read the assets inside the binary rather than the disk.
func loadEmbedded(build esbuild.PluginBuild) {
	build.OnResolve(esbuild.OnResolveOptions{Filter: ".*"}, func(args esbuild.OnResolveArgs) (esbuild.OnResolveResult, error) {
		name := path.Join(path.Dir(args.Importer), args.Path)
		if path.Ext(name) == "" {
			name += ".ts"
		}
		return esbuild.OnResolveResult{Path: name, Namespace: "assets"}, nil
	})
	build.OnLoad(esbuild.OnLoadOptions{Filter: ".*", Namespace: "assets"}, func(args esbuild.OnLoadArgs) (esbuild.OnLoadResult, error) {
		data, err := fs.ReadFile(assets.Sources, path.Join("src", args.Path))
		text, loader := string(data), esbuild.LoaderTS
		if path.Ext(args.Path) == ".css" {
			loader = esbuild.LoaderCSS
		}
		return esbuild.OnLoadResult{Contents: &text, Loader: loader}, err
	})
}
