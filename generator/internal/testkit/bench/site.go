//go:build unix

package main

import (
	"context"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/annals-archive/annals/generator/internal/ingest/source"
)

// download returns the files of some versions of a package, lowest first.
func (b *bench) download(spec source.Spec, versions ...string) []string {
	files := b.downloadAll(spec, func(version string) bool { return slices.Contains(versions, version) })
	if len(files) < len(versions) {
		log.Fatalf("the registry serves only %d of these versions of %s: %v", len(files), spec.Package.Name, versions)
	}
	return files
}

// downloadAll is download for all the served versions that pass a test. Each file is in a folder named for its version.
func (b *bench) downloadAll(spec source.Spec, wanted func(version string) bool) []string {
	ctx, from := context.Background(), must(source.New(spec))
	releases := slices.DeleteFunc(must(from.List(ctx)).Releases, func(r source.Offer) bool { return !wanted(r.Version) })
	files := make([]string, len(releases))
	twoAtATime(len(releases), func(i int) {
		dir := filepath.Join(b.dir, "downloads", spec.Package.Name, releases[i].Version)
		if _, err := os.Stat(dir); err != nil {
			scratch := emptied(dir + ".partial")
			path := must(from.Fetch(ctx, releases[i], scratch))
			check(os.Rename(filepath.Dir(path), dir))
			check(os.RemoveAll(scratch))
		}
		files[i] = must(filepath.Glob(filepath.Join(dir, "pulumi*")))[0]
	})
	return files
}

func emptied(dir string) string {
	check(os.RemoveAll(dir))
	check(os.MkdirAll(dir, 0o755))
	return dir
}

// site is a folder with a configuration, a dir: source, and what Annals makes of them.
type site struct {
	*bench
	root     string
	provider string
	peak     int64 // the most memory that any of its builds held
}

// newSite returns a site of the given releases that has never been built. Each setting is a line of YAML.
func (b *bench) newSite(provider string, releases []string, settings ...string) *site {
	s := &site{bench: b, root: emptied(filepath.Join(b.dir, "site")), provider: provider}
	emptied(s.path("releases"))
	s.configure(settings...)
	for _, file := range releases {
		s.add(file)
	}
	return s
}

func (s *site) configure(settings ...string) {
	keys := "name: " + s.provider + ", dir: releases"
	for key, clone := range map[string]string{"repo": s.repo, "upstream": s.upstream} {
		if clone != "" {
			keys += fmt.Sprintf(", %s: %q", key, must(filepath.Abs(clone)))
		}
	}
	text := strings.Join(append(settings, "base_url: https://example.org/", "providers: [{"+keys+"}]"), "\n")
	check(os.WriteFile(s.path("providers.yaml"), []byte(text), 0o644))
}

func (s *site) path(name string) string { return filepath.Join(s.root, name) }

func (s *site) add(file string) { check(os.Link(file, s.path("releases/"+filepath.Base(file)))) }

// build returns how many seconds a build took.
func (s *site) build() float64 {
	return timed(func() {
		s.peak = max(s.peak, run(s.annals, "build", "-c", s.path("providers.yaml"), "-o", s.path("dist"), "--store", s.path("store")))
	})
}
