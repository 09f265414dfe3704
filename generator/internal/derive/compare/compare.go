// Package compare says what differs between two releases: their API changes, the warnings about the newer one, and the
// report of both. The site, diff and check all compare releases here, so they cannot disagree.
package compare

import (
	"cmp"

	"github.com/annals-archive/annals/generator/internal/derive/apidiff"
	"github.com/annals-archive/annals/generator/internal/derive/warning"
	"github.com/annals-archive/annals/generator/internal/model/api"
	"github.com/annals-archive/annals/generator/internal/model/record"
)

// Input is two releases with their APIs, and what is known of them besides.
type Input struct {
	Base, Release *record.Release // Base is nil for the earliest release of an archive
	Status        record.Status
	OutOfOrder    bool
	LineFindings  []record.Finding // in the lines added since Base
	// Changes are those of apidiff, if the caller has them already.
	Changes []record.Change
}

// Result is what a release does to its base's API, and the reasons to look twice at it.
type Result struct {
	Changes  []record.Change
	Coverage api.Coverage
	Warnings []record.Warning
}

// Releases compares a release with its base.
func Releases(in Input) Result {
	result := Result{Coverage: in.Release.API.Coverage()}
	if in.Base != nil {
		old, cur := in.Base.API, in.Release.API
		if in.Changes == nil {
			in.Changes = apidiff.Compare(old, cur)
		}
		result.Changes, result.Coverage = in.Changes, apidiff.Coverage(old, cur)
	}
	result.Warnings = warning.Check(warning.Input{
		Base: in.Base, Release: in.Release, Status: in.Status, OutOfOrder: in.OutOfOrder, Changes: result.Changes, LineFindings: in.LineFindings,
	})
	return result
}

// Report returns the result as diff and a release's changes.json give it. The releases need not have their APIs.
func (r Result) Report(base, release *record.Release, files []record.FileDiff) *record.Report {
	report := record.NewReport(release.Package, release.Version, r.Coverage, r.Changes, r.Warnings, files)
	if base != nil {
		report.Package, report.From = cmp.Or(release.Package, base.Package), &base.Version
		report.Requirements, report.OlderReader = record.ChangedRequirements(base, release), OlderReader(base, release)
	}
	return report
}

// OlderReader returns the versions of those releases whose stored API was read by an older Annals.
func OlderReader(releases ...*record.Release) []string {
	var versions []string
	for _, release := range releases {
		if release.Reader < api.ExportsReader {
			versions = append(versions, release.Version)
		}
	}
	return versions
}
