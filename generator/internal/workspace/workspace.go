// Package workspace joins a configuration to its store: it brings the providers' records up to date, and gives their
// histories.
package workspace

import (
	"context"
	"sync"

	"github.com/annals-archive/annals/generator/internal/derive/history"
	"github.com/annals-archive/annals/generator/internal/input/config"
	"github.com/annals-archive/annals/generator/internal/model/version"
	"github.com/annals-archive/annals/generator/internal/store"
	"github.com/annals-archive/annals/generator/internal/tell"
)

// Workspace is a configuration and its open store, which the caller closes.
type Workspace struct {
	Config   *config.Config
	Store    *store.Store
	Progress tell.Progress

	// Archived counts the releases that Sync has added.
	Archived int
	// Failures are what went wrong with single providers or releases, while the work went on.
	Failures []error

	storeDir string
	mu       sync.Mutex                // held by TryOutline
	records  map[string]*store.Records // of the providers that have been opened
}

// Open opens the store in a folder, which it creates if need be.
func Open(ctx context.Context, cfg *config.Config, storeDir string, progress tell.Progress) (*Workspace, error) {
	opened, err := store.Open(ctx, storeDir, func() {
		progress.Note("waiting for another Annals to finish with the store " + storeDir)
	})
	if err != nil {
		return nil, err
	}
	return &Workspace{Config: cfg, Store: opened, Progress: progress, storeDir: storeDir, records: map[string]*store.Records{}}, nil
}

// open reads and checks the records of some providers. That takes time, so a command opens only those that it needs.
func (w *Workspace) open(providers ...config.Provider) error {
	for _, p := range providers {
		records, err := w.Store.Records(p.Name)
		if err != nil {
			return err
		}
		w.records[p.Name] = records
	}
	return nil
}

// Records returns those of a provider that Sync has opened.
func (w *Workspace) Records(p config.Provider) *store.Records { return w.records[p.Name] }

// Outline lists the archived releases of a provider that Sync has opened.
func (w *Workspace) Outline(p config.Provider) *history.Outline {
	return history.NewOutline(w.records[p.Name], p.Versions, p.Repo != config.Repository{})
}

// TryOutline opens a provider and returns its Outline. If it cannot, that is one of Failures, and the outline is empty.
// It is safe for concurrent use.
func (w *Workspace) TryOutline(p config.Provider) *history.Outline {
	w.mu.Lock()
	defer w.mu.Unlock()
	if err := w.open(p); err != nil {
		w.Failures = append(w.Failures, err)
		return &history.Outline{}
	}
	return w.Outline(p)
}

// CountReleases returns how many releases the archive has, without opening the providers that are not open yet.
func (w *Workspace) CountReleases() (count int) {
	for _, p := range w.Config.Providers {
		if w.records[p.Name] != nil {
			count += len(w.Outline(p).Releases)
			continue
		}
		versions, _ := w.Store.Versions(p.Name) // what is wrong with a provider is told by the commands that open it
		for _, v := range version.ParseAll(versions) {
			if p.Versions.Contains(v) {
				count++
			}
		}
	}
	return count
}
