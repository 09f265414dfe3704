package filediff

import (
	"path"
	"sort"
	"strings"

	"github.com/annals-archive/annals/generator/internal/ingest/archive"
	"github.com/annals-archive/annals/generator/internal/text/lex"
	"github.com/annals-archive/annals/generator/internal/text/textdiff"
)

// syntax is how to outline one language.
type syntax struct {
	scan func(string) (*lex.File, error)
	walk func(o *outline, f *lex.File, from, to int, parent *declaration)
	// between reports whether a line seems to come first after the end of a top-level declaration.
	between func(lines textdiff.Lines, i int) bool
}

var (
	script = &syntax{lex.Script, (*outline).addScript, func(lines textdiff.Lines, i int) bool { return lines.Line(i-1) == "}\n" }}
	python = &syntax{lex.Python, (*outline).addPython, func(lines textdiff.Lines, i int) bool {
		return i > 1 && lines.Line(i-1) == "\n" && lines.Line(i-2) == "\n" && !strings.ContainsAny(lines.Line(i)[:1], " \t\n")
	}}
	syntaxes = map[string]*syntax{".ts": script, ".js": script, ".mts": script, ".mjs": script, ".cts": script, ".cjs": script, ".py": python, ".pyi": python}
)

// stretch is the lines from one up to another.
type stretch struct{ from, to int }

// leastSkipped is the fewest lines that are worth passing over.
const leastSkipped = 1000

// outlines are those of some parts of a file, in order.
type outlines []*outline

// readOutlines reads the top-level declarations that have some lines. It takes them to start and end where they seem to; if one
// does not, its scan fails, and the whole file is read. It gives none for another language, or a file that is not well formed.
func readOutlines(file *archive.File, lines textdiff.Lines, shown []stretch) (found outlines) {
	s := syntaxes[path.Ext(file.Path)]
	if s == nil {
		return nil
	}
	for _, part := range s.partsAround(lines, shown) {
		o, sound := readOutline(s, file.Data, lines.Offset(part.from), lines.Offset(part.to))
		if !sound {
			whole, _ := readOutline(s, file.Data, 0, len(file.Data))
			return outlines{whole}
		}
		found = append(found, o)
	}
	return found
}

func (s *syntax) partsAround(lines textdiff.Lines, shown []stretch) (parts []stretch) {
	last := stretch{}
	for _, r := range shown {
		if r.to <= last.to {
			continue
		}
		for r.from > last.to && (r.from == lines.Count() || !s.between(lines, r.from)) {
			r.from--
		}
		for r.to < lines.Count() && !s.between(lines, r.to) {
			r.to++
		}
		if r.from-last.to >= leastSkipped {
			parts, last.from = append(parts, last), r.from
		}
		last.to = r.to
	}
	return append(parts, last)
}

// at returns the outline of the part that has an offset.
func (all outlines) at(offset int) *outline {
	if len(all) == 0 {
		return &outline{}
	}
	return all[max(sort.Search(len(all), func(i int) bool { return all[i].start > offset })-1, 0)]
}
