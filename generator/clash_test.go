package generator_test

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	"github.com/annals-archive/annals/generator"
	"github.com/annals-archive/annals/generator/internal/sitetest"
)

// buildRefused requires a build that is refused as wrong usage, with each of the given texts.
func (p *project) buildRefused(texts ...string) {
	p.t.Helper()
	_, err := p.tryBuild()
	if !errors.Is(err, generator.ErrUsage) {
		p.t.Fatalf("got %v, want an error of usage", err)
	}
	wantTexts(p.t, "the error", err.Error(), texts...)
}

func TestOneNameOnTwoRegistriesIsTwoPackages(t *testing.T) {
	t.Parallel()
	p := newProject(t).release(0)
	sitetest.Write(t, p.opts.Config, "providers: [{name: acme, npm: pulumi-acme, registry: '"+p.URL+"'}]")
	p.build()
	sitetest.Write(t, p.opts.Config, "providers: [{name: acme, pypi: pulumi-acme, registry: '"+p.URL+"'}]")
	p.opts.Offline = true
	p.buildRefused("the store holds pulumi-acme (npm)", "now gives pulumi-acme (pypi)")
}

func TestTwoImagesDoNotShareAnAddress(t *testing.T) {
	t.Parallel()
	p := newProject(t).release(0)
	content := filepath.Dir(p.opts.Config)
	sitetest.Write(t, filepath.Join(content, "index.md"), "![one](map.png) ![two](Map.png)")
	sitetest.Write(t, filepath.Join(content, "map.png"), "one")
	if _, err := os.Stat(filepath.Join(content, "Map.png")); err == nil {
		p.build() // this disk ignores case, so they are one image
		return
	}
	sitetest.Write(t, filepath.Join(content, "Map.png"), "two")
	p.buildRefused("would both be pages/map.png")
}
