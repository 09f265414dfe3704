package ingest

import (
	"github.com/annals-archive/annals/generator/internal/ingest/archive"
	"github.com/annals-archive/annals/generator/internal/ingest/extract"
	"github.com/annals-archive/annals/generator/internal/ingest/filediff"
	"github.com/annals-archive/annals/generator/internal/ingest/inspect"
	"github.com/annals-archive/annals/generator/internal/ingest/source"
	"github.com/annals-archive/annals/generator/internal/model/api"
	"github.com/annals-archive/annals/generator/internal/model/record"
	"github.com/annals-archive/annals/generator/internal/model/version"
)

// These three functions are the whole path from a package's files to what is known of it, for a sync and a diff alike.

// NewRelease returns a release as its package and its source describe it; a lone file has the zero offer. Describe
// completes the release.
func NewRelease(own archive.Identity, offer source.Offer) (*record.Release, record.Status) {
	release := &record.Release{Ecosystem: own.Kind, Package: own.Name, Version: own.Version, Date: own.Built}
	if !offer.Date.IsZero() {
		release.Date = offer.Date
	}
	if v, err := version.Parse(own.Version); err == nil {
		release.Version = v.String()
	}
	release.Package = release.Identity().Normalised().Name
	return release, record.Status{Yanked: offer.Yanked, YankReason: offer.YankReason}
}

// Describe fills in what a release's files say: its API, its manifest, and the facts for its warnings.
func Describe(release *record.Release, tree *archive.Tree, reader *extract.Reader) {
	release.API, release.Reader, release.Facts = reader.Read(tree), api.ReaderVersion, inspect.Facts(tree)
	release.Manifest = tree.Manifest()
}

// CompareFiles returns the differences between two releases' files, and what is suspect in the added lines.
func CompareFiles(before, after *archive.Tree) ([]record.FileDiff, []record.Finding) {
	files := filediff.Compare(before, after)
	return files, inspect.Lines(before, after, files)
}
