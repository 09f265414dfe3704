package site

import (
	"fmt"
	"html/template"
	"math"
	"slices"

	"github.com/annals-archive/annals/generator/internal/phrase"
)

// chart is a strip for each severity and one for the number of resources, with a column for each release.
// Horizontal measures are percentages, so that it fills any width while its text keeps its size.
type chart struct {
	Height      int
	Strips      []strip
	Columns     []column
	First, Last string
}

type strip struct {
	Title, Range  string
	Top, Baseline int
}

type column struct {
	Href     template.URL
	Label    string
	X, Width string
	Bars     []bar
}

type bar struct {
	Class     string
	X, Width  string
	Y, Height int
}

// In pixels.
const (
	stripPitch = 66
	barHeight  = 38
	titleSpace = 22
)

var measures = []struct {
	title, class string
	of           func(*releaseSummary) int
}{
	{"Breaking changes", "breaking", func(r *releaseSummary) int { return r.Rows.Breaking }},
	{"Notices", "notice", func(r *releaseSummary) int { return r.Rows.Notice }},
	{"Additions", "addition", func(r *releaseSummary) int { return r.Rows.Addition }},
	{"Resources", "resources", func(r *releaseSummary) int { return r.Resources }},
}

// newChart returns the chart of releases, which come highest first; nil if there is too little to draw.
func newChart(from *page, releases []*releaseSummary) *chart {
	if len(releases) < 2 || !slices.ContainsFunc(releases, func(r *releaseSummary) bool { return r.Resources > 0 }) {
		return nil
	}
	releases = slices.Clone(releases)
	slices.Reverse(releases)
	c := &chart{Height: len(measures)*stripPitch + 16, First: releases[0].Version, Last: releases[len(releases)-1].Version}
	width := 100 / float64(len(releases))
	for i, r := range releases {
		c.Columns = append(c.Columns, column{
			Href: from.to(r.address().Index(), ""), X: percent(float64(i) * width), Width: percent(width),
			Label: r.Version + ": " + r.Verdict + " " + phrase.Count(r.Resources, "resource") + ".",
		})
	}
	for row := range measures {
		c.addStrip(row, releases, width)
	}
	return c
}

func (c *chart) addStrip(row int, releases []*releaseSummary, width float64) {
	measure := measures[row]
	most := 0
	for _, r := range releases {
		most = max(most, measure.of(r))
	}
	s := strip{Title: measure.title, Range: "most: " + phrase.Number(most), Top: row*stripPitch + 14, Baseline: row*stripPitch + titleSpace + barHeight}
	// A major release has a hundred times the changes of the others, which a linear scale would flatten.
	scale, barWidth := math.Sqrt, min(width*0.7, 3)
	if measure.class == "resources" {
		scale, barWidth = func(share float64) float64 { return share }, width
		s.Range = phrase.Number(releases[0].Resources) + " → " + phrase.Number(releases[len(releases)-1].Resources)
	}
	c.Strips = append(c.Strips, s)
	for i, r := range releases {
		if count := measure.of(r); count > 0 {
			height := max(2, int(math.Round(barHeight*scale(float64(count)/float64(most)))))
			c.Columns[i].Bars = append(c.Columns[i].Bars, bar{
				Class: measure.class, X: percent((float64(i)+0.5)*width - barWidth/2), Width: percent(barWidth),
				Y: s.Baseline - height, Height: height,
			})
		}
	}
}

func percent(share float64) string { return fmt.Sprintf("%.3f%%", max(share, 0)) }
