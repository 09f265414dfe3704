package releases

import (
	"io"
	"slices"
	"strings"
	"sync"

	"github.com/annals-archive/annals/generator/internal/derive/apidiff"
	"github.com/annals-archive/annals/generator/internal/derive/compare"
	"github.com/annals-archive/annals/generator/internal/ingest"
	"github.com/annals-archive/annals/generator/internal/ingest/archive"
	"github.com/annals-archive/annals/generator/internal/ingest/extract"
	"github.com/annals-archive/annals/generator/internal/ingest/filediff"
	"github.com/annals-archive/annals/generator/internal/ingest/inspect"
	"github.com/annals-archive/annals/generator/internal/model/api"
	"github.com/annals-archive/annals/generator/internal/model/record"
	"github.com/annals-archive/annals/generator/internal/model/version"
)

// Pair is two releases and what differs between them.
type Pair struct {
	Old, New *Opened
	compare.Result
	Files []record.FileDiff // only from CompareLines
}

// CompareLines compares two releases that have their files, line by line too.
func CompareLines(old, cur *Opened) *Pair {
	var files []record.FileDiff
	var lineFindings []record.Finding
	var comparing sync.WaitGroup
	comparing.Go(func() { files, lineFindings = ingest.CompareFiles(old.Tree, cur.Tree) })
	reader := extract.NewReader()
	old.describe(reader)
	cur.describe(reader)
	comparing.Wait()
	return newPair(old, cur, files, lineFindings)
}

// Compare is CompareLines without Files, for releases that may be from the store. To save memory, it lets go of the
// older release's files.
func Compare(old, cur *Opened) *Pair {
	lineFindings, reader := suspectLines(old.Tree, cur.Tree), extract.NewReader()
	old.describe(reader)
	old.Tree = nil
	cur.describe(reader)
	return newPair(old, cur, nil, lineFindings)
}

func newPair(old, cur *Opened, files []record.FileDiff, lineFindings []record.Finding) *Pair {
	return &Pair{Old: old, New: cur, Files: files, Result: compare.Releases(compare.Input{
		Base: old.Release, Release: cur.Release, Status: cur.Status, OutOfOrder: outOfOrder(old.Release, cur.Release), LineFindings: lineFindings,
	})}
}

// AsSDKs returns a pair of schemas as it would be for their SDKs in one language, which have the given name.
func (p *Pair) AsSDKs(language api.Language, name string) *Pair {
	old, cur := *p.Old.Release, *p.New.Release
	old.API, cur.API, cur.Package = old.API.AsSDK(language), cur.API.AsSDK(language), name
	sdks := newPair(&Opened{Release: &old}, &Opened{Release: &cur}, nil, nil)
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
func (p *Pair) WritePatch(w io.Writer) error { return filediff.WritePatch(w, p.Old.Tree, p.New.Tree) }

// suspectLines compares the files line by line only if a look at each by itself finds anything, which is very rare.
// A release from the store has no files.
func suspectLines(old, cur *archive.Tree) []record.Finding {
	if old == nil || cur == nil {
		return nil
	}
	files := make([]record.FileDiff, len(cur.Files))
	for i, file := range cur.Files {
		files[i] = record.FileDiff{Path: file.Path, Omitted: record.Unavailable}
	}
	if len(inspect.Lines(old, cur, files)) == 0 {
		return nil
	}
	_, findings := ingest.CompareFiles(old, cur)
	return findings
}

func outOfOrder(old, cur *record.Release) bool {
	from, fromErr := version.Parse(old.Version)
	to, toErr := version.Parse(cur.Version)
	return fromErr == nil && toErr == nil &&
		version.OutOfOrder(version.Dated{Version: from, Date: old.Date}, version.Dated{Version: to, Date: cur.Date})
}
