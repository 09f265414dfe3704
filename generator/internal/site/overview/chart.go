package overview

import (
	"fmt"
	"html/template"
	"math"
	"slices"

	"github.com/annals-archive/annals/generator/internal/model/record"
	"github.com/annals-archive/annals/generator/internal/report/phrase"
	"github.com/annals-archive/annals/generator/internal/site/frame"
)

// chart is a strip for each severity and one for the number of resources, with a column for each period.
// Horizontal measures are percentages, so that it fills any width while its text keeps its size.
type chart struct {
	Height      int
	Strips      []strip
	Columns     []column
	Ticks       []tick
	First, Last string
	Caption     string
}

type tick struct{ X, Version string }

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

// newChart returns the chart of releases, which come highest first; nil if there is too little to draw.
func newChart(from *frame.Page, releases []*ReleaseSummary) *chart {
	periods, caption := periodsOf(releases)
	if len(periods) < 2 || !slices.ContainsFunc(releases, func(r *ReleaseSummary) bool { return r.Resources > 0 }) {
		return nil
	}
	c := &chart{First: periods[0][0].Version, Last: periods[len(periods)-1].last().Version, Caption: caption}
	width := 100 / float64(len(periods))
	for i, p := range periods {
		c.Columns = append(c.Columns, column{Href: p.href(from), Label: p.label(), X: percent(float64(i) * width), Width: percent(width)})
	}
	c.addBars("Breaking changes", record.Breaking, periods, width)
	c.addBars("Notices", record.Notice, periods, width)
	c.addBars("Additions", record.Addition, periods, width)
	c.addSteps(periods, width)
	c.addTicks(periods, width)
	c.Height = len(c.Strips)*stripPitch + 16
	return c
}

// addTicks names as many releases as fit a wide screen. A narrow one shows only the first and last.
func (c *chart) addTicks(periods []period, width float64) {
	const lettersAcross = 90
	longest := 0
	for _, p := range periods {
		longest = max(longest, len(p[0].Version))
	}
	every := len(periods)*(longest+2)/lettersAcross + 1
	for i := every / 2; i < len(periods)-(every-1)/2; i += every {
		c.Ticks = append(c.Ticks, tick{percent((float64(i) + 0.5) * width), periods[i][0].Version})
	}
}

func (c *chart) addStrip(title, span string) strip {
	top := len(c.Strips) * stripPitch
	c.Strips = append(c.Strips, strip{Title: title, Range: span, Top: top + 14, Baseline: top + titleSpace + barHeight})
	return c.Strips[len(c.Strips)-1]
}

// addBars draws one severity. A major release has a hundred times the changes of the others, which a linear scale
// would flatten, so heights go by the square root.
func (c *chart) addBars(title string, severity record.Severity, periods []period, width float64) {
	most := 0
	for _, p := range periods {
		most = max(most, p.count(severity))
	}
	span := "none"
	if most > 0 {
		span = "up to " + phrase.Number(most)
	}
	s, barWidth := c.addStrip(title, span), min(width*0.7, 3)
	for i, p := range periods {
		if count := p.count(severity); count > 0 {
			height := max(2, int(math.Round(barHeight*math.Sqrt(float64(count)/float64(most)))))
			c.Columns[i].Bars = append(c.Columns[i].Bars, bar{
				Class: string(severity), X: percent((float64(i)+0.5)*width - barWidth/2), Width: percent(barWidth),
				Y: s.Baseline - height, Height: height,
			})
		}
	}
}

// addSteps draws the number of resources as a stepped line between its least and its most, with a gap where a
// release was not wholly read.
func (c *chart) addSteps(periods []period, width float64) {
	const stroke = 3
	least, most := math.MaxInt, 0
	for _, p := range periods {
		if r := p.last(); r.Counted {
			least, most = min(least, r.Resources), max(most, r.Resources)
		}
	}
	if least > most {
		return
	}
	s := c.addStrip("Resources", phrase.Number(least)+" to "+phrase.Number(most))
	for i, p := range periods {
		r := p.last()
		if !r.Counted {
			continue
		}
		rise := 2*stroke + (barHeight-2*stroke)*(r.Resources-least)/max(most-least, 1)
		c.Columns[i].Bars = append(c.Columns[i].Bars, bar{
			Class: "resources", X: percent(float64(i) * width), Width: percent(width), Y: s.Baseline - rise, Height: stroke,
		})
	}
}

func percent(share float64) string { return fmt.Sprintf("%.2f%%", max(share, 0)) }
