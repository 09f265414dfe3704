package phrase

import (
	"github.com/annals-archive/annals/generator/internal/model/api"
	"github.com/annals-archive/annals/generator/internal/model/record"
)

// StackVerdict sums up what changes with verdicts do to a stack. Like Verdict, it never says "safe".
func StackVerdict(changes []record.Change, coverage api.Coverage) string {
	if coverage == api.None {
		return Verdict(record.Counts{}, coverage)
	}
	counts := map[string]int{}
	for _, section := range StackSections(changes) {
		counts[section.ID] = section.Count
	}
	var parts []string
	for _, part := range StackCounts {
		if counts[part.ID] > 0 {
			parts = append(parts, part.of(counts[part.ID]))
		}
	}
	if len(parts) == 0 {
		return StackUnaffected + Caveat(coverage)
	}
	return forYourStack + List(parts) + "." + Caveat(coverage)
}

// StackUnaffected is the verdict on a stack that meets no change.
const StackUnaffected = "No change was found that affects your stack."

// CountWords word the size of a section: the number, Noun in the singular or plural, and Rest.
type CountWords struct {
	ID, Noun, Rest string
}

func (w CountWords) of(n int) string { return Count(n, w.Noun) + w.Rest }

// StackCounts word the size of each section that a stack's verdict counts.
var StackCounts = []CountWords{
	{"breaks", "break", ""}, {"changes", "change", " with no compile error"}, {"unsure", "change", " that may apply"},
}

// StackRest counts the changes to a stack's types that StackSections leaves out. It is empty if there are none.
func StackRest(changes []record.Change) string {
	rest := len(Rows(changes))
	for _, section := range StackSections(changes) {
		rest -= section.Count
	}
	if rest == 0 {
		return ""
	}
	return restOpening + restCount.of(rest)
}

const (
	forYourStack = "For your stack: "
	restOpening  = "Not affecting it: "
	// UnseenByStacks is said where a function or export has a breaking change. What to do about it follows.
	UnseenByStacks = "A stack shows no functions or constants, and some of those changed too"
)

var restCount = CountWords{Noun: "other change", Rest: " to its types."}

// Doubts say why a stack does not tell whether a change applies.
var Doubts = map[record.Doubt]string{
	record.UnseenReads:  "an export does not show which outputs the program reads",
	record.UnseenState:  "the state holds it in its old shape, which the new provider may reject",
	record.UnseenCalls:  "an export does not show which methods the program calls",
	record.UnseenInputs: "the export holds no inputs of it, so it cannot tell",
	record.UnseenValue:  "the export does not show enough of the value",
	record.UnseenSource: "an export does not show how the program wrote the value",
}
