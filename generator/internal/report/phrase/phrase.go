// Package phrase puts changes into words and rows, the same for the site, the terminal and Markdown.
// Text from packages stays in parts of its own, which each of those escapes in its own way.
package phrase

import (
	"cmp"
	"strings"

	"github.com/annals-archive/annals/generator/internal/model/api"
	"github.com/annals-archive/annals/generator/internal/model/record"
)

// Sentence alternates words and code: its parts at even indexes are plain, those at odd ones are code.
type Sentence []string

// Join writes the sentence, passing its words and its code through the given functions.
func (s Sentence) Join(words, code func(string) string) string {
	var out strings.Builder
	for i, part := range s {
		if i%2 == 0 {
			out.WriteString(words(part))
		} else {
			out.WriteString(code(part))
		}
	}
	return out.String()
}

// Describe says what a change did, and what to write instead. The caller names what it did it to.
func Describe(c record.Change) Sentence { return qualify(describe(c), c) }

// qualify adds to the start of a sentence on a change how that is known, where else it holds, and its remedy.
func qualify(sentence Sentence, c record.Change) Sentence {
	if c.Evidence == record.FromDocs {
		sentence = sentence.then(" (read from the docs)")
	}
	if c.Generator {
		sentence = sentence.then(" (comes with a newer SDK generator)")
	}
	if c.MayReplace {
		sentence = sentence.then("; the upgrade may replace the resource")
	}
	if c.Shifts {
		sentence = sentence.then("; later arguments that are given by position shift")
	}
	if len(c.Local.OnlyFrom) > 0 {
		sentence = sentence.then(comingFrom).list(c.Local.OnlyFrom)
	}
	if len(c.Local.AlsoAt) > 0 {
		sentence = sentence.then(alsoAt).list(c.Local.AlsoAt)
	}
	if c.Replacement != "" {
		sentence = sentence.then(Instead(c)...)
	}
	return sentence
}

// The words that lead to the parts of a sentence that the compare page adds itself.
const (
	comingFrom = ", coming from "
	alsoAt     = "; also at "
	andOthers  = " and others"
	likewiseAt = "; likewise at "
	otherPath  = "other path"
)

// Instead returns the end of a sentence, which names a change's replacement.
func Instead(c record.Change) Sentence {
	name := cmp.Or(c.Local.Replacement, c.Replacement)
	if c.ReplacementFrom == record.FromAlias {
		return Sentence{"; use ", name, " instead, which has an alias for it"}
	}
	sentence := Sentence{"; perhaps replaced by ", name, " (a guess)"}
	if c.ReplacementFrom == record.FromDeprecation || c.ReplacementFrom == record.FromNote {
		sentence = Sentence{"; use ", name, " instead"}
	}
	if c.ReplacementReplaces {
		sentence = sentence.then(", and setting that replaces the resource")
	}
	if c.Entity == api.Resource && c.Path == "" && api.TerraformGroupOf(c.Token) == nil {
		sentence = sentence.then(", which has no alias for it, so switching replaces the resource")
	}
	return sentence
}

// Quote returns the words of the package's own that go with a change, as Markdown: a deprecation's message, or the
// one that something had before it was removed. lead goes before them.
func Quote(c record.Change) (lead, words string) {
	switch {
	case c.Kind == record.Deprecated:
		return "", c.After
	case c.Advice != "":
		return "It was deprecated: ", c.Advice
	}
	return "", ""
}

// NamesListed is how many names a sentence gives. The JSON has the rest.
const NamesListed = 3

// list adds names as code: "a, b and c", or "a, b, c and others".
func (s Sentence) list(names []string) Sentence {
	for i, name := range names {
		switch {
		case i == NamesListed:
			return s.then(andOthers)
		case i == 0:
			s = s.then("", name)
		case i == len(names)-1:
			s = s.then(" and ", name)
		default:
			s = s.then(", ", name)
		}
	}
	return s
}

func (s Sentence) then(more ...string) Sentence {
	if len(s)%2 == 1 {
		s[len(s)-1] += more[0]
		more = more[1:]
	}
	return append(s, more...)
}

func describe(c record.Change) Sentence {
	switch c.Kind {
	case record.Added:
		return added(c)
	case record.Removed:
		if c.Path == "" {
			return Sentence{noun(c) + " removed"}
		}
		if c.Entity == api.Export {
			return Sentence{"member removed"}
		}
	case record.Renamed:
		if c.Local.Former == c.Local.Entity { // only the token differs
			return Sentence{"renamed from ", c.Before, " to ", c.After}
		}
		return Sentence{"renamed from ", cmp.Or(c.Local.Former, c.Before), " to ", cmp.Or(c.Local.Entity, c.After)}
	case record.Moved:
		return Sentence{"moved from ", c.Before, " to ", c.After}
	case record.TypeChanged:
		return Sentence{"type changed from ", c.Before, " to ", c.After}
	case record.TypeRenamed:
		return Sentence{"type renamed from ", c.Before, " to ", c.After}
	case record.NowRequired, record.NowOptional:
		return Sentence{presence[c.Kind][c.Side]}
	case record.EnumAdded:
		return Sentence{"value ", c.After, " added"}
	case record.EnumRemoved:
		return Sentence{"value ", c.Before, " removed"}
	case record.EnumDeprecated:
		return Sentence{"value ", c.After, " deprecated"}
	case record.Undeprecated:
		return Sentence{"no longer deprecated"}
	case record.DefaultChanged:
		return defaultChanged(c)
	case record.ValueChanged:
		return Sentence{"value changed from ", c.Before, " to ", c.After}
	case record.ArgumentsMoved:
		return Sentence{"arguments changed from ", c.Before, " to ", c.After}
	case record.PlainChanged:
		return Sentence{plainness[c.Side][c.After]}
	case record.SecretChanged:
		return Sentence{nowOrNoLonger(c) + " " + Secret(c.Token)}
	case record.WriteOnlyChanged:
		return Sentence{nowOrNoLonger(c) + " write-only"}
	case record.SyntaxChanged:
		return Sentence{"now written as " + syntaxes[c.After] + "; was " + syntaxes[c.Before]}
	case record.LimitsChanged:
		return Sentence{"now takes " + c.After + " of these blocks; took " + c.Before}
	case record.StateUpgraded:
		return Sentence{"its state is rewritten, from schema version " + c.Before + " to " + c.After + ", and older releases cannot read that"}
	case record.ReplaceChanged:
		return Sentence{"changing it " + nowOrNoLonger(c) + " replaces the resource"}
	case record.DocsChanged:
		return Sentence{docsParts[c.Part] + " changed"}
	}
	return Sentence{string(c.Kind)}
}

// Secret returns the word for a value that is kept from view, for the entity with a token.
func Secret(token string) string {
	if api.TerraformGroupOf(token) != nil {
		return "sensitive"
	}
	return "secret"
}

var syntaxes = map[string]string{"attribute": "an attribute, with =", "block": "a block", "attribute or block": "a block or with ="}

var presence = map[record.Kind]map[api.Side]string{
	record.NowRequired: {api.Input: "now required", api.Output: "now always set"},
	record.NowOptional: {api.Input: "now optional", api.Output: "may now be unset"},
}

var plainness = map[api.Side]map[string]string{
	api.Input:  {"true": "no longer takes an Output, only a plain value", "false": "now takes an Output too"},
	api.Output: {"true": "now a plain value, not an Output", "false": "now an Output, not a plain value"},
}

var docsParts = map[string]string{"": "docs", "prose": "docs", "examples": "examples", "both": "docs and examples"}

func noun(c record.Change) string {
	if api.MethodOwner(c.Token) != c.Token {
		return "method"
	}
	return cmp.Or(string(c.Form), c.Entity.Noun())
}

func added(c record.Change) Sentence {
	sentence := Sentence{"added"}
	switch {
	case c.Path == "":
		return Sentence{"new " + noun(c)}
	case c.Entity == api.Export:
		return Sentence{"new member"}
	case c.Severity == record.Breaking:
		sentence = Sentence{"added and required"}
	}
	if c.After != "" {
		sentence = sentence.then(": ", c.After)
	}
	return sentence
}

func defaultChanged(c record.Change) Sentence {
	switch {
	case c.Path == "" && c.Evidence == record.FromDocs:
		return Sentence{"default API version changed from ", c.Before, " to ", c.After}
	case c.Before == "" && c.Evidence == record.FromDocs:
		return Sentence{"new, and blocks deletion by its default ", c.After}
	case c.Before == "":
		return Sentence{"the SDK now sets the default ", c.After}
	case c.After == "":
		return Sentence{"the SDK no longer sets the default ", c.Before}
	}
	return Sentence{"default changed from ", c.Before, " to ", c.After}
}

func nowOrNoLonger(c record.Change) string {
	if c.After == "true" {
		return "now"
	}
	return "no longer"
}
