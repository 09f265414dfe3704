package overview

import (
	"time"

	"github.com/annals-archive/annals/generator/internal/model/api"
	"github.com/annals-archive/annals/generator/internal/model/record"
	"github.com/annals-archive/annals/generator/internal/site/address"
)

// releaseList is releases.json; docs/linking.md describes it.
type releaseList struct {
	Format   int             `json:"format"`
	Provider string          `json:"provider"`
	Package  string          `json:"package"`
	Latest   *string         `json:"latest"`
	Releases []listedRelease `json:"releases"`
}

type listedRelease struct {
	Version    string                   `json:"version"`
	From       *string                  `json:"from"`
	Date       *time.Time               `json:"date"`
	Prerelease bool                     `json:"prerelease"`
	Digest     string                   `json:"digest"`
	Coverage   api.Coverage             `json:"coverage"`
	Counts     record.Counts            `json:"counts"`
	Notes      map[record.NoteClass]int `json:"notes,omitempty"`
	Warnings   []string                 `json:"warnings"`
	Page       string                   `json:"page"`
	Changes    string                   `json:"changes"`
}

func (p *Pages) releaseList(s *Summary) releaseList {
	list := releaseList{Format: 1, Provider: p.Name, Package: s.Package, Releases: []listedRelease{}}
	for _, r := range s.Releases {
		listed := listedRelease{
			Version: r.Version, Prerelease: r.Prerelease, Digest: r.Digest, Coverage: r.Coverage, Counts: r.Changes, Warnings: r.Warnings,
			Notes:   r.Notes.ByClass,
			Page:    address.Link(p.At.Releases(), r.Address().Index(), ""),
			Changes: address.Link(p.At.Releases(), r.Address().Changes(), ""),
		}
		if r.From != "" {
			listed.From = &r.From
		}
		if !r.Date.IsZero() {
			listed.Date = &r.Date
		}
		if r.Latest {
			list.Latest = &r.Version
		}
		list.Releases = append(list.Releases, listed)
	}
	return list
}
