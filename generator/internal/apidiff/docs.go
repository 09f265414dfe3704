package apidiff

import (
	"regexp"
	"slices"
	"strings"

	"github.com/annals-archive/annals/generator/internal/record"
)

// maxExcerpt bounds a docs change's Before and After, in bytes. The line diff has the rest.
const maxExcerpt = 1500

// DocsKey returns a text that two docs share only if there is no change between them. Spacing is no change.
func DocsKey(text string) string { return strings.Join(strings.Fields(text), " ") }

// docs appends a change whose Before and After are the lines that differ: of the prose if any does, else of the
// examples.
func docs(changes []record.Change, old, cur string) []record.Change {
	if old == cur || DocsKey(old) == DocsKey(cur) {
		return changes
	}
	oldProse, oldExamples := SplitDocs(old)
	curProse, curExamples := SplitDocs(cur)
	examples := DocsKey(oldExamples) != DocsKey(curExamples)
	change := record.Change{Kind: record.DocsChanged, Part: "prose"}
	if examples && DocsKey(oldProse) == DocsKey(curProse) {
		change.Part = "examples"
		change.Before, change.After = excerpts(oldExamples, curExamples)
		return append(changes, change)
	}
	if examples {
		change.Part = "both"
	}
	change.Before, change.After = excerpts(oldProse, curProse)
	change.Callouts = callouts(oldProse, curProse)
	return append(changes, change)
}

// SplitDocs separates docs into prose and examples: fenced code, and the sections headed "Example…" or "Import".
func SplitDocs(text string) (prose, examples string) {
	if !strings.Contains(text, "```") && !strings.Contains(text, "# ") {
		return text, ""
	}
	var parts [2]strings.Builder
	fenced, section := false, false
	for line := range strings.Lines(text) {
		trimmed := strings.TrimSpace(line)
		fence := strings.HasPrefix(trimmed, "```") && strings.Count(trimmed, "```") == 1
		if title, ok := strings.CutPrefix(trimmed, "## "); ok && !fenced {
			section = strings.HasPrefix(title, "Example") || title == "Import"
		}
		if fenced || fence || section {
			parts[1].WriteString(line)
		} else {
			parts[0].WriteString(line)
		}
		fenced = fenced != fence
	}
	return strings.TrimSpace(parts[0].String()), strings.TrimSpace(parts[1].String())
}

// excerpts returns the lines of each text that the other lacks; or, if lines only moved, the texts themselves.
func excerpts(old, cur string) (before, after string) {
	oldLines, curLines := strings.Split(old, "\n"), strings.Split(cur, "\n")
	before, after = strings.Join(without(oldLines, curLines), "\n"), strings.Join(without(curLines, oldLines), "\n")
	if before == "" && after == "" {
		before, after = old, cur
	}
	if len(before) > maxExcerpt || len(after) > maxExcerpt {
		before, after = fromFirstDifference(before, after)
	}
	return clip(before), clip(after)
}

// without returns the texts of a that b lacks, counting repeats and ignoring spacing.
func without(a, b []string) []string {
	have := make(map[string]int, len(b))
	for _, text := range b {
		have[strings.TrimSpace(text)]++
	}
	var rest []string
	for _, text := range a {
		if key := strings.TrimSpace(text); have[key] > 0 {
			have[key]--
		} else if key != "" {
			rest = append(rest, text)
		}
	}
	return rest
}

// fromFirstDifference drops most of a common opening, so that clipping keeps the part that changed.
func fromFirstDifference(a, b string) (string, string) {
	const context = 200
	same := 0
	for same < min(len(a), len(b)) && a[same] == b[same] {
		same++
	}
	start := strings.LastIndexByte(a[:max(same-context, 0)], ' ')
	if start < 0 {
		return a, b
	}
	return "…" + a[start:], "…" + b[start:]
}

func clip(text string) string {
	if len(text) <= maxExcerpt {
		return text
	}
	return strings.ToValidUTF8(text[:maxExcerpt], "") + " …"
}

var (
	// A list of values often runs on over bullet lines, so only a blank line or a capital ends its sentence.
	sentenceEnd = regexp.MustCompile(`[.!?]\s+[A-Z>]|\n\s*\n`)
	telling     = regexp.MustCompile(`(?i)\b(valid|possible|allowed|available|supported|accepted|acceptable) (values?|options?)\b|` +
		`\bdefaults? (values?|to|is)\b|\bdefault:|\bmust be one of\b`)
)

// callouts pairs up the changed sentences that give valid values or a default. A bridged provider's SDK types these
// as plain strings, so the sentence is the only sign of the change.
func callouts(old, cur string) []record.Callout {
	oldSentences, curSentences := tellingSentences(old), tellingSentences(cur)
	gone, come := without(oldSentences, curSentences), without(curSentences, oldSentences)
	var found []record.Callout
	for _, before := range gone {
		callout := record.Callout{Before: before}
		if i := slices.IndexFunc(come, func(after string) bool { return aboutDefault(after) == aboutDefault(before) }); i >= 0 {
			callout.After = come[i]
			come = slices.Delete(come, i, i+1)
		}
		// Quoting and punctuation come and go with no change of meaning.
		if bare(callout.Before) != bare(callout.After) {
			found = append(found, callout)
		}
	}
	if strings.TrimSpace(old) == "" {
		return found // docs that are all new tell of no change
	}
	for _, after := range come {
		found = append(found, record.Callout{After: after})
	}
	return found
}

func aboutDefault(sentence string) bool {
	return strings.HasPrefix(strings.ToLower(telling.FindString(sentence)), "default")
}

func bare(sentence string) string {
	return punctuation.Replace(strings.TrimRight(sentence, "."))
}

var punctuation = strings.NewReplacer(" ", "", "`", "", `"`, "", "'", "", "**", "", ",", "", ":", "", "[", "", "]", "")

func tellingSentences(text string) []string {
	lower := strings.ToLower(text) // the expressions are slow, and most docs have none of their words
	if !strings.Contains(lower, "value") && !strings.Contains(lower, "default") &&
		!strings.Contains(lower, "option") && !strings.Contains(lower, "one of") {
		return nil
	}
	var sentences []string
	start := 0
	for _, end := range append(sentenceEnd.FindAllStringIndex(text, -1), []int{len(text) - 1, len(text) + 1}) {
		if sentence := text[start : end[0]+1]; telling.MatchString(sentence) {
			sentences = append(sentences, clip(DocsKey(sentence)))
		}
		start = end[1] - 1
	}
	return sentences
}
