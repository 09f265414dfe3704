package history

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/annals-archive/annals/generator/internal/derive/apidiff"
	"github.com/annals-archive/annals/generator/internal/derive/prose"
	"github.com/annals-archive/annals/generator/internal/model/api"
	"github.com/annals-archive/annals/generator/internal/model/record"
)

var (
	// givesWay parts a sentence into what went and the words that lead to its replacement.
	givesWay = regexp.MustCompile(`(?i)^(.*?)\b((?:in favou?r of|(?:replaced|superseded) (?:by|with)|renamed to) .*|use .* instead.*)`)
	codeSpan = regexp.MustCompile("`([\\w.]+)`")
)

// replaceFromGuides gives each removal the replacement that a guide's section on its entity names. A Terraform provider's
// schema seldom has the message from which a Pulumi package's is read.
func replaceFromGuides(changes []record.Change, notes []record.Note, base, cur *api.Package) {
	sentences := map[string][]string{}
	for _, note := range notes {
		if note.Class == record.GuideNote || note.Class == record.BreakingNote {
			for _, token := range note.Tokens {
				sentences[token] = append(sentences[token], prose.Sentences(note.Text)...)
			}
		}
	}
	successors := apidiff.NewSuccessors(cur)
	for i := range changes {
		c := &changes[i]
		if c.Kind != record.Removed || c.Replacement != "" && c.ReplacementFrom != record.FromGuess {
			continue
		}
		found := record.Change{}
		for _, sentence := range sentences[c.Token] {
			if match := givesWay.FindStringSubmatch(sentence); match != nil && found.Replacement == "" && isAbout(match[1], c) {
				found = replacement(c, prose.Successors(match[2]), apidiff.Subject{Package: base, Entity: base.Entities[c.Token]}, successors, cur)
			}
		}
		if found.Replacement != "" {
			c.Replacement, c.ReplacementFrom, c.Local.Replacement = found.Replacement, record.FromNote, found.Local.Replacement
		}
	}
}

// isAbout reports whether the opening of a sentence names what a change removes and nothing else. With several names, it
// would be open which takes whose place.
func isAbout(opening string, c *record.Change) bool {
	_, _, entity := api.SplitToken(c.Token)
	names := slices.DeleteFunc(codeSpan.FindAllStringSubmatch(opening, -1), func(match []string) bool { return match[1] == entity })
	if c.Path == "" {
		return len(names) == 0
	}
	return len(names) == 1 && strings.HasSuffix("."+c.Path, "."+strings.ReplaceAll(names[0][1], ".0.", "."))
}

// replacement returns a change whose replacement is the first of some names that the release has, if any.
func replacement(c *record.Change, names []string, old apidiff.Subject, successors *apidiff.Successors, cur *api.Package) (found record.Change) {
	if c.Path != "" {
		for _, node := range apidiff.Find([]apidiff.Subject{old}, c.Side, c.Path) {
			successors.ReplaceByName(&found, names, node, cur.Entities[c.Token])
		}
		return found
	}
	for _, name := range names {
		if e := successors.Qualified(name, old.Entity); e != nil {
			found.Replacement, found.Local.Replacement = cmp.Or(found.Replacement, e.Token), cmp.Or(found.Local.Replacement, e.Spelling())
		}
	}
	return found
}
