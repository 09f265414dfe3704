package phrase

import (
	"strings"

	"github.com/annals-archive/annals/generator/internal/model/api"
	"github.com/annals-archive/annals/generator/internal/model/record"
)

// Successor says what to use in place of an entity.
func Successor(token string, kind api.EntityKind, next record.Relative) Sentence {
	sentence := Instead(record.Change{Token: token, Entity: kind, Replacement: next.Name, ReplacementFrom: next.From})
	opening := strings.TrimPrefix(sentence[0], "; ")
	sentence[0] = strings.ToUpper(opening[:1]) + opening[1:]
	return sentence.then(".")
}

// Predecessor says whose place an entity takes.
func Predecessor(former record.Relative) Sentence {
	if former.From == record.FromGuess {
		return Sentence{"Perhaps takes the place of ", former.Name, " (a guess)."}
	}
	return Sentence{"Takes the place of ", former.Name, "."}
}

// WithHolder adds to the sentence about an export that it came or went with a namespace.
func WithHolder(sentence Sentence, holder record.Relative) Sentence {
	return sentence.then(", along with all of ", holder.Name)
}

// Deprecated opens what is said of something that is deprecated now.
func Deprecated(d record.Deprecation) string {
	if d.Evidence == record.FromDocs {
		return "Deprecated (read from the docs)."
	}
	return "Deprecated."
}

// NameLivesOn is said of an export in place of calling it gone.
const NameLivesOn = "The latest release still has this name, as an enum's member, a resource or a function."
