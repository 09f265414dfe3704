package overview

import (
	"cmp"
	"html/template"
	"slices"

	"github.com/annals-archive/annals/generator/internal/model/api"
	"github.com/annals-archive/annals/generator/internal/model/record"
	"github.com/annals-archive/annals/generator/internal/report/phrase"
	"github.com/annals-archive/annals/generator/internal/site/address"
	"github.com/annals-archive/annals/generator/internal/site/frame"
)

// mostColumns keeps a column of the chart wide enough to see on a phone, and to point at on a desk.
const mostColumns = 100

// period is the releases that one column of the chart stands for, lowest first.
type period []*ReleaseSummary

// periodsOf divides releases, which come highest first, into the chart's columns, and says how.
func periodsOf(all []*ReleaseSummary) (periods []period, caption string) {
	// A stable release is compared with the stable one before, so its prereleases would show its changes twice.
	releases := slices.DeleteFunc(slices.Clone(all), func(r *ReleaseSummary) bool { return r.Prerelease })
	if len(releases) < 2 {
		releases = slices.Clone(all)
	}
	slices.Reverse(releases)
	size := (len(releases)-1)/mostColumns + 1
	for i, r := range releases {
		if last := len(periods) - 1; i > 0 && len(periods[last]) < size && r.Major == releases[i-1].Major {
			periods[last] = append(periods[last], r)
		} else {
			periods = append(periods, period{r})
		}
	}
	caption = "One column per release."
	if size > 1 {
		caption = "Each column adds up as many as " + phrase.Count(size, "release") + "."
	}
	if len(releases) < len(all) {
		caption += " Prereleases are left out."
	}
	return periods, caption
}

func (p period) last() *ReleaseSummary { return p[len(p)-1] }

func (p period) count(severity record.Severity) int {
	total := 0
	for _, r := range p {
		total += *r.Rows.Of(severity)
	}
	return total
}

// href leads to the period's release, or to the comparison that spans its several.
func (p period) href(from *frame.Page) template.URL {
	first := p[0]
	if len(p) == 1 {
		return from.To(first.Address().Index(), "")
	}
	return from.To(first.Provider.Compare(), address.RangeAnchor(cmp.Or(first.From, first.Version), p.last().Version))
}

func (p period) label() string {
	last := p.last()
	label := last.Version + ": " + last.Verdict
	if len(p) > 1 {
		label = p[0].Version + " to " + last.Version + ": " + p.totals()
	}
	if last.Counted && last.From != "" {
		label += " " + phrase.Count(last.Resources, "resource") + "."
	}
	return label
}

// totals says no more than was counted: a release of the period may have been read only in part.
func (p period) totals() string {
	totals := phrase.List([]string{
		phrase.Count(p.count(record.Breaking), "breaking change"),
		phrase.Count(p.count(record.Notice), "notice"),
		phrase.Count(p.count(record.Addition), "addition"),
	})
	if slices.ContainsFunc(p, func(r *ReleaseSummary) bool { return r.Coverage != api.Full }) {
		return totals + " in what could be read."
	}
	return totals + "."
}
