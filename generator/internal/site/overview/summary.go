package overview

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/annals-archive/annals/generator/internal/derive/history"
	"github.com/annals-archive/annals/generator/internal/model/api"
	"github.com/annals-archive/annals/generator/internal/model/record"
	"github.com/annals-archive/annals/generator/internal/report/phrase"
	"github.com/annals-archive/annals/generator/internal/site/address"
	"github.com/annals-archive/annals/generator/internal/site/frame"
	"github.com/annals-archive/annals/generator/internal/site/release"
	"github.com/annals-archive/annals/generator/internal/site/search"
	"github.com/annals-archive/annals/generator/internal/text/plaintext"
)

// Summary is what the pages about the whole site need of a provider. It is kept between builds, so that a provider
// with no new release is not loaded at all.
type Summary struct {
	Name      address.Provider
	Package   string
	Ecosystem string
	Releases  []*ReleaseSummary // highest first
	Search    search.Listing
}

// ReleaseSummary is what lists of releases and feeds say of one.
type ReleaseSummary struct {
	Provider   address.Provider
	Version    string
	From       string
	Date       time.Time
	Digest     string
	Major      uint64
	Core       string // its version, less whatever follows the third number
	Latest     bool
	Prerelease bool
	Skips      bool // the source lists releases between From and this one
	Coverage   api.Coverage
	Verdict    string
	Rows       record.Counts // as pages count
	Changes    record.Counts // as changes.json does
	Warnings   []string      // the rules raised
	Rare       []string      // those of them that raise the banner
	Requires   bool          // what it requires has changed
	Notes      NotesSummary
	Touched    []string // the tokens of the resources and functions that it touches
	Broken     []string // the names of all that it breaks, resources first
	Resources  int
	Census     string // in words
	Counted    bool   // its API was wholly read, so those two are all that it has
}

// Address returns where the release's pages are.
func (r *ReleaseSummary) Address() address.ReleaseFolder { return r.Provider.Release(r.Version) }

// Latest returns the provider's latest release, or nil if it has none.
func (s *Summary) Latest() *ReleaseSummary {
	if i := slices.IndexFunc(s.Releases, func(r *ReleaseSummary) bool { return r.Latest }); i >= 0 {
		return s.Releases[i]
	}
	return nil
}

func (s *Summary) latestLabel() string {
	if latest := s.Latest(); latest != nil {
		return latest.Version
	}
	return "no releases"
}

func (p *Pages) summarise() *Summary {
	s := &Summary{Name: p.At, Package: p.Package}
	if latest := p.History.Latest; latest != nil {
		s.Package, s.Ecosystem = plaintext.OneLine(latest.Package), latest.Ecosystem.Title()
	}
	for _, r := range slices.Backward(p.History.Releases) {
		s.Releases = append(s.Releases, p.summariseRelease(r))
	}
	return s
}

func (p *Pages) summariseRelease(r *history.Release) *ReleaseSummary {
	s := &ReleaseSummary{
		Provider: p.At, Version: r.Version, Date: r.Date, Digest: r.Digest, Major: r.Number.Major(),
		Latest: r == p.History.Latest, Prerelease: r.Number.Prerelease(), Skips: r.Skipped > 0,
		Coverage: r.Coverage, Rows: r.Rows, Changes: r.Counts, Warnings: []string{},
	}
	s.Core = fmt.Sprintf("%d.%d.%d", r.Number.Major(), r.Number.Minor(), r.Number.Patch())
	s.Requires = len(r.Requirements()) > 0
	s.Notes = summariseNotes(r)
	s.Touched, s.Broken = touchedBy(r)
	s.Verdict = release.Verdict(r.Comparison)
	if r.From != nil {
		s.From = r.From.Version
	}
	for _, w := range r.Warnings {
		if !slices.Contains(s.Warnings, w.Rule) {
			s.Warnings = append(s.Warnings, w.Rule)
		}
		if !w.Routine && !slices.Contains(s.Rare, w.Rule) {
			s.Rare = append(s.Rare, w.Rule)
		}
	}
	s.Resources, s.Census = r.Census[api.Resource], phrase.Census(r.Census, r.Language)
	s.Counted = r.Headings.Coverage() == api.Full
	return s
}

func touchedBy(r *history.Release) (tokens, brokenNames []string) {
	tokens, broken := r.Touched()
	for _, kind := range []api.EntityKind{api.Provider, api.Resource, api.DataSource, api.Ephemeral, api.Function, api.Export} {
		for _, token := range broken {
			if e := r.Entity(token); e.Kind == kind {
				brokenNames = append(brokenNames, plaintext.OneLine(e.Spelling()))
			}
		}
	}
	return slices.DeleteFunc(tokens, func(token string) bool { return r.Entity(token).Kind == api.Export }), brokenNames
}

// Recent returns the newest releases of the given providers. Those with no date follow, highest first and taking
// turns among the providers.
func Recent(summaries []*Summary, limit int) []*ReleaseSummary {
	var releases []*ReleaseSummary
	rank := map[*ReleaseSummary]int{}
	for _, s := range summaries {
		for i, r := range s.Releases {
			releases = append(releases, r)
			rank[r] = i
		}
	}
	slices.SortStableFunc(releases, func(a, b *ReleaseSummary) int { return cmp.Or(b.Date.Compare(a.Date), rank[a]-rank[b]) })
	return releases[:min(len(releases), limit)]
}

// ReleaseRow is the view of the "release-row" template.
type ReleaseRow struct {
	*ReleaseSummary
	Link     frame.Link
	Day      string
	Warnings frame.Link // none if its Text is empty
	Folded   prereleases
}

// NewReleaseRow returns the row of a release, whose link has the given text.
func NewReleaseRow(from *frame.Page, r *ReleaseSummary, text string) ReleaseRow {
	row := ReleaseRow{ReleaseSummary: r, Link: frame.Link{Text: text, Href: from.To(r.Address().Index(), "")}, Day: frame.Day(r.Date)}
	if len(r.Rare) > 0 {
		row.Warnings = frame.Link{Text: phrase.Reasons(r.Rare), Href: from.To(r.Address().Index(), "warnings")}
	}
	return row
}
