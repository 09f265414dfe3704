package guidance

import (
	"regexp"
	"slices"
	"strings"

	"github.com/annals-archive/annals/generator/internal/derive/apidiff"
	"github.com/annals-archive/annals/generator/internal/derive/prose"
	"github.com/annals-archive/annals/generator/internal/model/api"
	"github.com/annals-archive/annals/generator/internal/model/record"
)

// reading is a note as it is about one entity.
type reading struct {
	note       *record.Note
	statements []statement
}

// statement is a sentence, with the properties that it names, in their order.
type statement struct {
	text  string
	names []name
	// led says that it starts with the first of those, and so is about it.
	led bool
}

// name is a word of a note, as the paths of the properties that it may mean.
type name struct {
	paths []string
	input bool
}

func (n name) means(path string) bool { return slices.Contains(n.paths, path) }

var (
	// codeName matches a name in a code span, such as `data.flag` or `ignore = true`, or one with an underscore in the text.
	codeName = regexp.MustCompile("`([A-Za-z][\\w.]*)(?: ?=[^`]*)?`|`[^`]*`|\\b([a-z][a-z\\d.]*_[\\w.]*\\w)")
	// aboutSyntax matches what only a Terraform configuration has to mind.
	aboutSyntax  = regexp.MustCompile(`(?i)instead of (a |multiple )?block|tf-migrate|terraform state|\.tf\b`)
	renames      = regexp.MustCompile(`(?i)is now|renamed|move[sd]? (from \S+ )?to|replaced (by|with)|in favou?r of|\buse\b`)
	movesDefault = regexp.MustCompile(`(?i)\bdefault(s|ed)?\b.*\b(chang|now|no longer|instead)|\b(chang\w*|now|new|no longer)\b.*\bdefault(s|ed)?\b`)
	// saysFate matches what tells of the place that a resource has left.
	saysFate    = regexp.MustCompile("(?i)(\\bnow\\b|renamed|replace|split|instead|\\buse\\b|favou?r).*`|`.*(has been|is|was) (removed|replaced|split)")
	nowRequires = regexp.MustCompile(`(?i)\brequired\b|\bmust\b`)
)

// readings returns the notes on an entity, or on one that it replaces or that replaces it.
func (g *Guide) readings(token string) []reading {
	if known, ok := g.read[token]; ok {
		return known
	}
	indexes := slices.Clone(g.byToken[token])
	if e := g.cur.Entities[token]; e != nil && g.old.Entities[token] == nil {
		for _, alias := range e.Aliases {
			indexes = append(indexes, g.byToken[alias]...)
		}
	}
	slices.Sort(indexes)
	var all []reading
	var properties map[string][]*apidiff.Node
	for _, i := range slices.Compact(indexes) {
		if properties == nil {
			properties = g.properties(token)
		}
		r := reading{note: &g.notes[i]}
		for _, text := range prose.Sentences(r.note.Text) {
			if !aboutSyntax.MatchString(text) {
				r.statements = append(r.statements, readStatement(text, properties))
			}
		}
		if len(r.statements) > 0 {
			all = append(all, r)
		}
	}
	g.read[token] = all
	return all
}

// properties returns those of an entity in either release, at any depth, by api.Root of their names.
func (g *Guide) properties(token string) map[string][]*apidiff.Node {
	subjects := g.subjects(token)
	if e := subjects[1].Entity; e != nil && subjects[0].Entity == nil && len(e.Aliases) > 0 {
		subjects[0].Entity = g.old.Entities[e.Aliases[0]]
	}
	byName := map[string][]*apidiff.Node{}
	for _, side := range api.Sides {
		for _, node := range apidiff.Walk(subjects, side) {
			byName[api.Root(node.Name)] = append(byName[api.Root(node.Name)], node)
		}
	}
	return byName
}

func readStatement(text string, properties map[string][]*apidiff.Node) statement {
	s := statement{text: text}
	for _, match := range codeName.FindAllStringSubmatchIndex(text, -1) {
		written := text[max(match[2], match[4], 0):max(match[3], match[5], 0)]
		if n := resolve(written, properties); len(n.paths) > 0 {
			s.led = s.led || match[0] == 0
			s.names = append(s.names, n)
		}
	}
	return s
}

// resolve returns the properties whose paths end as a written one does. If one of them is just that path, it alone is meant.
func resolve(written string, properties map[string][]*apidiff.Node) (n name) {
	steps := rootsOf(written)
	if len(steps) == 0 {
		return n
	}
	var whole name
	for _, node := range properties[steps[len(steps)-1]] {
		own := rootsOf(node.Path)
		if len(own) < len(steps) || !slices.Equal(own[len(own)-len(steps):], steps) {
			continue
		}
		n.paths, n.input = append(n.paths, node.Path), n.input || node.Side == api.Input
		if len(own) == len(steps) {
			whole.paths, whole.input = append(whole.paths, node.Path), whole.input || node.Side == api.Input
		}
	}
	if len(whole.paths) > 0 {
		return whole
	}
	return n
}

// rootsOf returns api.Root of each name of a path, without the indexes of Terraform's lists.
func rootsOf(path string) (roots []string) {
	for step := range strings.SplitSeq(path, ".") {
		if strings.Trim(step, "0123456789") != "" {
			roots = append(roots, api.Root(step))
		}
	}
	return roots
}

func parent(path string) string { return path[:max(strings.LastIndexByte(path, '.'), 0)] }

func (r reading) namesProperties() bool {
	return slices.ContainsFunc(r.statements, func(s statement) bool { return len(s.names) > 0 })
}

// explains returns how well a sentence explains a change: 0 for not at all.
func (s statement) explains(c record.Change) int {
	i := slices.IndexFunc(s.names, func(n name) bool { return n.means(c.Path) })
	switch {
	case c.Path == "":
		if c.Kind == record.Removed && c.Replacement == "" && len(s.names) == 0 && saysFate.MatchString(s.text) {
			return 1
		}
	case i == 0 && s.led && len(s.names) > 1:
		return 3
	case i == 0:
		return 2
	case i > 0:
		return 1
	}
	return 0
}
