package overview

import (
	"html/template"
	"strconv"

	"github.com/annals-archive/annals/generator/internal/report/phrase"
	"github.com/annals-archive/annals/generator/internal/site/frame"
	"github.com/annals-archive/annals/generator/internal/site/output"
)

const (
	// Older majors start folded once a page would show more rows than this.
	rowsOpen = 40
	// A provider with more releases than this gets a page that lists them all, and its own lists only the newest.
	releasesListed = 250
	releasesKept   = 100
)

// major is the releases of one major version, for the "majors" template.
type major struct {
	Name  string // also its anchor
	Count int
	Open  bool
	Rows  []ReleaseRow
	All   template.URL // set if some of its releases are left out here
}

// prereleases are those that are folded under a row: under their release, or the last of them until that is archived.
type prereleases []ReleaseRow

// Warned returns how many have a warning, which their fold must not hide.
func (rows prereleases) Warned() int {
	warned := 0
	for _, row := range rows {
		if row.Warnings.Text != "" {
			warned++
		}
	}
	return warned
}

// majorsOf arranges releases, which come highest first.
func majorsOf(from *frame.Page, releases []*ReleaseSummary) []*major {
	var majors []*major
	rows := 0
	for i, r := range releases {
		if i == 0 || r.Major != releases[i-1].Major {
			majors = append(majors, &major{Name: strconv.FormatUint(r.Major, 10) + ".x", Open: rows < rowsOpen})
		}
		m, row := majors[len(majors)-1], NewReleaseRow(from, r, r.Version)
		m.Count++
		m.Open = m.Open || r.Latest
		if r.Prerelease && !r.Latest && i > 0 && r.Core == releases[i-1].Core {
			lead := &m.Rows[len(m.Rows)-1]
			lead.Folded = append(lead.Folded, row)
		} else {
			m.Rows = append(m.Rows, row)
			rows++
		}
	}
	return majors
}

// shorten keeps the rows of the newest releases. A major that loses any leads to its anchor on the whole list.
func shorten(majors []*major, whole func(anchor string) template.URL) {
	room := releasesKept
	for _, m := range majors {
		for i, row := range m.Rows {
			if room <= 0 {
				m.Rows, m.All = m.Rows[:i], whole(m.Name)
				m.Open = m.Open || i == 0 // a link alone needs no fold
				break
			}
			room -= 1 + len(row.Folded)
		}
	}
}

type allReleasesView struct {
	Title  string
	Majors []*major
}

func (p *Pages) writeAllReleases(out *output.Section, s *Summary) error {
	title := "All releases of " + p.Name
	pg := p.NewPage(p.At.AllReleases(), "releases", title, "What changed in each of "+phrase.Count(len(s.Releases), "release")+" of "+p.Name+".")
	return p.WritePage(out, pg, allReleasesView{title, majorsOf(pg, s.Releases)})
}
