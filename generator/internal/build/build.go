// Package build writes the site of a workspace to a folder, and sums up what it came to.
package build

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/annals-archive/annals/generator/internal/input/config"
	"github.com/annals-archive/annals/generator/internal/input/content"
	"github.com/annals-archive/annals/generator/internal/model/version"
	"github.com/annals-archive/annals/generator/internal/site"
	"github.com/annals-archive/annals/generator/internal/site/address"
	"github.com/annals-archive/annals/generator/internal/site/output"
	"github.com/annals-archive/annals/generator/internal/site/theme"
	"github.com/annals-archive/annals/generator/internal/site/userpages"
	"github.com/annals-archive/annals/generator/internal/tell"
	"github.com/annals-archive/annals/generator/internal/workspace"
)

// Target is where a site goes.
type Target struct {
	Folder string
	Zip    string // if set, the site is also written to this archive
}

// Prepare renders the user's own pages, and checks that the site can be written. It comes before the sync, so that a
// mistake is told before anything is fetched.
func Prepare(cfg *config.Config, to Target, storeDir string) (*userpages.Set, error) {
	theme.Prepare()
	markdown, unread := content.Load(cfg, to.Folder, storeDir)
	own, clashes := userpages.Render(cfg, markdown)
	if err := errors.Join(clashes, unread, checkFolders(to.Folder, storeDir), output.Check(to.Folder)); err != nil {
		return nil, tell.Usage(err)
	}
	return own, nil
}

// checkFolders keeps the store from being published with the site.
func checkFolders(siteDir, storeDir string) error {
	out, _ := filepath.Abs(siteDir) // a path that cannot be resolved fails later, with a better message
	store, _ := filepath.Abs(storeDir)
	if rel, err := filepath.Rel(out, store); err == nil && filepath.IsLocal(rel) {
		return fmt.Errorf("the store %s is inside the output folder %s; name another folder with -o or --store", storeDir, siteDir)
	}
	return nil
}

// Site writes the site of a synced workspace. A provider that fails keeps its last pages, and is added to w.Failures.
func Site(ctx context.Context, w *workspace.Workspace, own *userpages.Set, to Target) (*Summary, error) {
	folder, err := output.Open(to.Folder, w.Store.CachePath("pages"))
	if err != nil {
		return nil, err
	}
	defer folder.Close()
	failures, err := site.Render(ctx, site.Input{Config: w.Config, Content: own, Outline: w.Outline}, folder)
	w.Failures = append(w.Failures, failures...)
	if err != nil {
		return nil, err
	}
	if w.Config.PublishRecords {
		if err := w.PublishRecords(folder.Write); err != nil {
			return nil, err
		}
	}
	if err := folder.Finish(); err != nil {
		return nil, err
	}
	warnOfForgottenReleases(w, folder.Removed())
	if to.Zip != "" {
		if err := folder.Zip(to.Zip); err != nil {
			return nil, err
		}
	}
	files := folder.Files()
	for _, page := range own.Pages {
		if !slices.ContainsFunc(files, func(f output.File) bool { return f.Path == page.Address }) {
			w.Progress.Warn(filepath.Join(w.Config.Dir, page.Source) + " is not published: the archive has no such release")
		}
	}
	summary := Summarise(w)
	summary.measure(w.Config, files)
	summary.Written = folder.Written()
	for _, warning := range hostWarnings(summary, files, w.Config.Compress) {
		w.Progress.Warn(warning)
	}
	return summary, nil
}

// warnOfForgottenReleases tells of releases that the last site had and the store knows nothing of, as when a provider's
// whole folder was deleted. former are the files of that site which this build has removed.
func warnOfForgottenReleases(w *workspace.Workspace, former []string) {
	for _, p := range w.Config.Providers {
		at, forgotten := address.Provider(p.Name), map[string]bool{}
		for _, path := range former {
			folder, _, _ := strings.Cut(strings.TrimPrefix(path, at.Dir()), "/")
			if path == at.Release(folder).Changes() {
				forgotten[folder] = true
			}
		}
		for _, release := range w.Records(p).Roll() {
			delete(forgotten, strings.ToLower(release.Version))
		}
		versions := version.ParseAll(slices.Collect(maps.Keys(forgotten)))
		if versions = slices.DeleteFunc(versions, func(v version.Version) bool { return !p.Versions.Contains(v) }); len(versions) > 0 {
			w.Progress.Warn(fmt.Sprintf("%s: the site no longer has %s, of which the store has no record; to have them back, restore %s from a copy",
				p.Name, version.Name(versions, nil), w.Records(p).Dir()))
		}
	}
}
