package overview

import (
	"fmt"

	"github.com/annals-archive/annals/generator/internal/site/markup"
	"github.com/annals-archive/annals/generator/internal/site/output"
)

func (p *Pages) writeBadge(out *output.Section, s *Summary) error {
	return out.Write(p.At.Badge(), badge(p.Name+" changelog", s.latestLabel()))
}

// badge draws a label and a value side by side. textLength fits each to its box whatever font the viewer has.
func badge(label, value string) []byte {
	const letter, padding = 6.4, 6 // pixels
	left, right := int(letter*float64(len(label)))+2*padding, int(letter*float64(len(value)))+2*padding
	label, value = markup.Escape(label), markup.Escape(value)
	return fmt.Appendf(nil, `<svg xmlns="http://www.w3.org/2000/svg" width="%[1]d" height="20" role="img" aria-label="%[2]s: %[3]s">`+
		`<title>%[2]s: %[3]s</title><rect width="%[1]d" height="20" rx="3" fill="#1d5fc2"/>`+
		`<path d="M3 0h%[4]dv20H3a3 3 0 0 1-3-3V3a3 3 0 0 1 3-3z" fill="#444c56"/>`+
		`<g fill="#fff" font-family="Verdana,DejaVu Sans,sans-serif" font-size="11" text-anchor="middle">`+
		`<text x="%[5]d" y="14" textLength="%[6]d">%[2]s</text><text x="%[7]d" y="14" textLength="%[8]d">%[3]s</text></g></svg>`+"\n",
		left+right, label, value, left-3, left/2, left-2*padding, left+right/2, right-2*padding)
}
