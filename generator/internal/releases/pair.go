package releases

import (
	"context"
	"io"
	"slices"
	"strings"
	"sync"

	"github.com/annals-archive/annals/generator/internal/derive/apidiff"
	"github.com/annals-archive/annals/generator/internal/derive/compare"
	"github.com/annals-archive/annals/generator/internal/ingest"
	"github.com/annals-archive/annals/generator/internal/ingest/extract"
	"github.com/annals-archive/annals/generator/internal/ingest/filediff"
	"github.com/annals-archive/annals/generator/internal/model/api"
	"github.com/annals-archive/annals/generator/internal/model/record"
	"github.com/annals-archive/annals/generator/internal/model/version"
	"github.com/annals-archive/annals/generator/internal/store/cache"
)

// Pair is two releases and what differs between them.
type Pair struct {
	Old, New *Opened
	compare.Result
	Files []record.FileDiff // only from CompareLines
}

// difference is what it takes the files or the whole APIs of two releases to find.
type difference struct {
	Changes      []record.Change
	Files        []record.FileDiff
	LineFindings []record.Finding
}

// CompareLines compares two releases that are not from the store, line by line too.
func CompareLines(ctx context.Context, old, cur *Opened) (*Pair, error) {
	return compareOnce("lines", old, cur, func() (d difference, err error) {
		if err := unpackAll(ctx, old, cur); err != nil {
			return d, err
		}
		var comparing sync.WaitGroup
		var files []record.FileDiff
		var findings []record.Finding
		comparing.Go(func() { files, findings = ingest.CompareFiles(old.tree, cur.tree) })
		reader := extract.NewReader()
		old.describe(reader)
		cur.describe(reader)
		changes := apidiff.Compare(old.API, cur.API)
		comparing.Wait()
		return difference{changes, files, findings}, nil
	})
}

// Compare is CompareLines without Files, for releases that may be from the store. It compares lines only if the newer release
// has a character that could be a finding, which is very rare. To save memory, it lets go of the older release's files.
func Compare(ctx context.Context, old, cur *Opened) (*Pair, error) {
	return compareOnce("API", old, cur, func() (d difference, err error) {
		if cur.reorders && old.unpack != nil {
			if err := unpackAll(ctx, old, cur); err != nil {
				return d, err
			}
			_, d.LineFindings = ingest.CompareFiles(old.tree, cur.tree)
		}
		reader := extract.NewReader()
		old.describe(reader)
		old.tree = nil
		cur.describe(reader)
		d.Changes = apidiff.Compare(old.API, cur.API)
		return d, nil
	})
}

// compareOnce takes the difference of two releases from the cache, or else finds and keeps it.
func compareOnce(extent string, old, cur *Opened, find func() (difference, error)) (_ *Pair, err error) {
	var at slot
	if old.slot.folder != "" && cur.slot.folder != "" {
		at = newSlot(cur.slot.folder, extent, old.slot.key, cur.slot.key)
	}
	var d difference
	if _, found := at.open(&d); !found || old.API == nil || cur.API == nil {
		if d, err = find(); err != nil {
			return nil, err
		}
		at.write(func(*cache.Writer) any { return d })
	}
	return newPair(old, cur, d), nil
}

func newPair(old, cur *Opened, d difference) *Pair {
	return &Pair{Old: old, New: cur, Files: d.Files, Result: compare.Releases(compare.Input{
		Base: old.Release, Release: cur.Release, Status: cur.Status, OutOfOrder: outOfOrder(old.Release, cur.Release),
		LineFindings: d.LineFindings, Changes: d.Changes,
	})}
}

// AsSDKs returns a pair of schemas as it would be for their SDKs in one language, which have the given name.
func (p *Pair) AsSDKs(language api.Language, name string) *Pair {
	old, cur := *p.Old.Release, *p.New.Release
	old.API, cur.API, cur.Package = old.API.AsSDK(language), cur.API.AsSDK(language), name
	sdks := newPair(&Opened{Release: &old}, &Opened{Release: &cur}, difference{})
	sdks.Warnings = p.Warnings
	return sdks
}

// Report returns the pair's report, with only the given ones of its changes.
func (p *Pair) Report(changes []record.Change) *record.Report {
	result := p.Result
	result.Changes = changes
	return result.Report(p.Old.Release, p.New.Release, p.Files)
}

// Quiet counts the files that hold API, and changed in no way that a change tells.
func (p *Pair) Quiet() int {
	return apidiff.FindChangedAPIFiles(p.Old.API, p.New.API, p.Changes).Quiet(p.Old.API, p.New.API, p.Files)
}

// Mismatches returns the reasons to doubt that the user meant to compare these two.
func (p *Pair) Mismatches() []string {
	var reasons []string
	old, cur := p.Old.API, p.New.API
	if p.Coverage != api.None && old.Language != cur.Language {
		reasons = append(reasons, "one release was read from "+string(old.Language)+" and the other from "+string(cur.Language)+
			"; the two do not state quite the same facts, so compare within one where you can")
	}
	if old.Name != cur.Name && old.Name != "" && cur.Name != "" {
		reasons = append(reasons, "these are releases of two providers, "+old.Name+" and "+cur.Name)
	}
	for _, o := range []*Opened{p.Old, p.New} {
		if o.isUncompiled() {
			return append(reasons, "these are TypeScript sources, and the API is read from what they compile to; run tsc and compare the "+
				"folders that it writes, or compare the two schema.json files")
		}
	}
	return reasons
}

// isUncompiled reports whether a release gave no API, and has TypeScript sources.
func (o *Opened) isUncompiled() bool {
	return o.API.Coverage() == api.None && slices.ContainsFunc(o.Manifest, func(f record.ManifestEntry) bool {
		return strings.HasSuffix(f.Path, ".ts") && !strings.HasSuffix(f.Path, ".d.ts")
	})
}

// WritePatch writes the difference of the two releases' files, as git does.
func (p *Pair) WritePatch(ctx context.Context, w io.Writer) error {
	if err := unpackAll(ctx, p.Old, p.New); err != nil {
		return err
	}
	return filediff.WritePatch(w, p.Old.tree, p.New.tree)
}

func outOfOrder(old, cur *record.Release) bool {
	from, fromErr := version.Parse(old.Version)
	to, toErr := version.Parse(cur.Version)
	return fromErr == nil && toErr == nil &&
		version.OutOfOrder(version.Dated{Version: from, Date: old.Date}, version.Dated{Version: to, Date: cur.Date})
}
