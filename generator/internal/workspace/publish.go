package workspace

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"maps"
	"path"
	"slices"

	"github.com/annals-archive/annals/generator/internal/input/config"
	"github.com/annals-archive/annals/generator/internal/model/ecosystem"
	"github.com/annals-archive/annals/generator/internal/store"
)

const indexAddress = config.RecordsFolder + "/index.json"

// recordsIndex lists the records that a site holds; docs/store.md describes it.
type recordsIndex struct {
	Format    int               `json:"format"`
	Title     string            `json:"title"`
	BaseURL   string            `json:"base_url,omitempty"`
	Providers []indexedProvider `json:"providers"`
}

type indexedProvider struct {
	Name string `json:"name"`
	// These three are those of one of its releases. The last two are empty for one that states none.
	Ecosystem     ecosystem.ID    `json:"ecosystem"`
	Package       string          `json:"package"`
	PulumiPackage string          `json:"pulumi_package"`
	Files         []indexedRecord `json:"files"`
}

type indexedRecord struct {
	Path   string `json:"path"` // below records/
	Size   int64  `json:"size"`
	SHA256 string `json:"sha256"`
}

// PublishRecords gives write the records of the configured providers and their index, each with its address in a site.
// It comes after Sync.
func (w *Workspace) PublishRecords(write func(address string, data []byte) error) error {
	index := recordsIndex{Format: store.Format, Title: w.Config.Title, BaseURL: w.Config.BaseURL}
	for _, p := range w.Config.Providers {
		listed := indexedProvider{Name: p.Name, Files: []indexedRecord{}}
		entries := w.Records(p).Entries
		for _, v := range slices.Sorted(maps.Keys(entries)) {
			if e := entries[v]; listed.Ecosystem == "" || e.Ecosystem != ecosystem.Other {
				listed.Ecosystem, listed.Package, listed.PulumiPackage = e.Ecosystem, e.Package, e.Name
			}
		}
		err := w.Store.EachRecord(p.Name, func(name string, data []byte) error {
			listed.Files = append(listed.Files, indexedRecord{name, int64(len(data)), fmt.Sprintf("%x", sha256.Sum256(data))})
			return write(path.Join(config.RecordsFolder, name), data)
		})
		if err != nil {
			return err
		}
		index.Providers = append(index.Providers, listed)
	}
	data, err := json.Marshal(index)
	if err != nil {
		return err
	}
	return write(indexAddress, append(data, '\n'))
}
