package workspace

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/annals-archive/annals/generator/internal/ingest/source"
	"github.com/annals-archive/annals/generator/internal/input/config"
	"github.com/annals-archive/annals/generator/internal/model/ecosystem"
	"github.com/annals-archive/annals/generator/internal/report/phrase"
	"github.com/annals-archive/annals/generator/internal/store"
	"github.com/annals-archive/annals/generator/internal/tell"
)

const downloadsAtOnce = 8

// restore fetches the records of some providers that the site at an address has and the store lacks. Unless all of them
// arrive whole, the store gets none.
func (w *Workspace) restore(ctx context.Context, address string, providers []config.Provider) error {
	site, err := source.NewSite(address, w.Config.TokenEnv)
	if err != nil {
		return tell.Usagef("--restore: %w", err)
	}
	if !w.Config.PublishRecords {
		w.Progress.Warn("this site will have no records to restore from; add `publish_records: true` to " + w.Config.Path)
	}
	lacking, err := w.lackingRecords(ctx, site, providers)
	if err == nil {
		err = w.fetchRecords(ctx, site, lacking)
	}
	if err != nil && ctx.Err() == nil {
		return fmt.Errorf("cannot restore from %s: %w\nNothing was built, since the site could lose releases. "+
			"Try again, or leave out --restore if the store has all that you need", site, err)
	}
	return err
}

func (w *Workspace) lackingRecords(ctx context.Context, site *source.Site, providers []config.Provider) ([]indexedRecord, error) {
	data, err := site.Read(ctx, indexAddress)
	if errors.Is(err, source.ErrNotFound) {
		return nil, w.acceptFirstDeploy(site)
	} else if err != nil {
		return nil, err
	}
	var index recordsIndex
	if json.Unmarshal(data, &index) != nil || index.Format == 0 {
		return nil, errors.New(indexAddress + " is no index of records; check the address, and the login if the site has one")
	}
	if index.Format > store.Format {
		return nil, errors.New("a newer Annals wrote its records; upgrade Annals")
	}
	if w.isOtherSite(index, site) {
		return nil, fmt.Errorf("it has the records of another site, %q; check the address", index.Title)
	}
	for _, listed := range index.Providers {
		if !slices.ContainsFunc(w.Config.Providers, func(p config.Provider) bool { return p.Name == listed.Name }) {
			w.Progress.Warn(fmt.Sprintf("the records of %.64q are not restored, and will leave the site, since no provider has that name now", listed.Name))
		}
	}
	var lacking []indexedRecord
	for _, p := range providers {
		own, err := w.lackingOf(ctx, p, index.provider(p.Name))
		if err != nil {
			return nil, err
		}
		lacking = append(lacking, own...)
	}
	return lacking, nil
}

// acceptFirstDeploy refuses an address within the site itself, which has no index whatever the site holds.
func (w *Workspace) acceptFirstDeploy(site *source.Site) error {
	if own := w.Config.BaseURL; own != "" && site.String() != own && strings.HasPrefix(site.String(), own) {
		return errors.New("that is a page of the site; give " + own)
	}
	w.Progress.Note(site.String() + " has no records yet, as before a first deploy")
	return nil
}

func (index recordsIndex) provider(name string) (found indexedProvider) {
	if i := slices.IndexFunc(index.Providers, func(p indexedProvider) bool { return p.Name == name }); i >= 0 {
		return index.Providers[i]
	}
	return found
}

// isOtherSite reports whether an index is plainly not that of an earlier build. A site may move, or change its title and
// providers, but hardly both at once.
func (w *Workspace) isOtherSite(index recordsIndex, site *source.Site) bool {
	shares := slices.ContainsFunc(w.Config.Providers, func(p config.Provider) bool { return index.provider(p.Name).Name != "" })
	return index.BaseURL != site.String() && (!shares || index.Title != w.Config.Title)
}

func (w *Workspace) lackingOf(ctx context.Context, p config.Provider, listed indexedProvider) ([]indexedRecord, error) {
	var lacking []indexedRecord
	for _, file := range listed.Files {
		if !store.IsRecordOf(p.Name, file.Path) {
			return nil, fmt.Errorf("%s lists %.200q, which is no record of %s", indexAddress, file.Path, p.Name)
		}
		if !w.Store.Has(file.Path) {
			lacking = append(lacking, file)
		}
	}
	if len(lacking) > 0 && !w.isSamePackage(ctx, p, listed) {
		return nil, fmt.Errorf("its provider %s is another package, %.200q; check the address, or give the new package a name of its own", p.Name, listed.Package)
	}
	return lacking, nil
}

// isSamePackage is false only where both sides name their package.
func (w *Workspace) isSamePackage(ctx context.Context, p config.Provider, listed indexedProvider) bool {
	if listed.Package == "" || listed.Ecosystem == ecosystem.Other {
		return true
	}
	if p.Dir == "" {
		registry, _ := listed.Ecosystem.Registry() // a folder's schemas may go on as a package of their name
		return listed.Package == p.Package.Name && (listed.Ecosystem == p.Package.Ecosystem || registry == nil)
	}
	folder, err := w.source(p, &source.Group{Note: w.Progress.Note})
	if err != nil {
		return true // the sync tells
	}
	held, _ := folder.List(ctx)                                        // likewise
	if listed.Ecosystem == ecosystem.Terraform && held.Package != "" { // whose namespace counts
		return ecosystem.ShortAddress(listed.Package) == held.Package
	}
	return held.Package == "" || source.SamePackage(listed.Package, held.Package) || source.SamePackage(listed.PulumiPackage, held.Package)
}

func (w *Workspace) fetchRecords(ctx context.Context, site *source.Site, records []indexedRecord) error {
	if len(records) == 0 {
		return nil
	}
	scratch, err := w.Store.Scratch()
	if err != nil {
		return err
	}
	download := func(i int) string { return filepath.Join(scratch, strconv.Itoa(i)) }
	var size int64
	downloads, ctx := errgroup.WithContext(ctx)
	downloads.SetLimit(downloadsAtOnce)
	for i, file := range records {
		size += file.Size
		downloads.Go(func() error {
			if err := site.Download(ctx, path.Join(config.RecordsFolder, file.Path), file.SHA256, download(i)); err != nil {
				return err
			}
			return store.CheckRecord(file.Path, download(i))
		})
	}
	if err := downloads.Wait(); err != nil {
		return err
	}
	for i, file := range records {
		if err := w.Store.Adopt(file.Path, download(i)); err != nil {
			return err
		}
	}
	w.Progress.Note(fmt.Sprintf("restored %s (%s) from %s", phrase.Count(len(records), "record"), phrase.Bytes(size), site))
	return nil
}
