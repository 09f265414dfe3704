package phrase

import (
	"maps"

	"github.com/annals-archive/annals/generator/internal/model/api"
	"github.com/annals-archive/annals/generator/internal/model/record"
)

// Verdict sums up a comparison in one line. It never says "safe": an SDK does not show changes of behaviour.
func Verdict(counts record.Counts, coverage api.Coverage) string {
	if coverage == api.None {
		return noAPI + "; only the files were."
	}
	var opening string
	var parts []string
	for _, words := range severityWords {
		count := *counts.Of(words.Severity)
		if count == 0 {
			continue
		}
		if len(parts) == 0 {
			opening = words.Opening
		}
		parts = append(parts, Count(count, words.Noun))
	}
	if len(parts) == 0 {
		opening = noChanges
	}
	return opening + List(parts) + "." + Caveat(coverage)
}

// Headline is the Verdict of a page, whose row of counts has the rest. It tells of the urgent topics, if there are any.
func Headline(all Counts, rows record.Counts, coverage api.Coverage) string {
	urgent := maps.Clone(all)
	maps.DeleteFunc(urgent, func(id string, _ int) bool { return !TopicNamed(id).Urgent })
	switch {
	case len(urgent) == 0:
		return Verdict(rows, coverage)
	case coverage == api.None:
		return urgent.Text() + ". " + Verdict(rows, coverage)
	case rows.Breaking == 0:
		return urgent.Text() + noBreaks + Caveat(coverage)
	}
	return urgent.Text() + "." + Caveat(coverage)
}

const noBreaks = "; no breaking API changes found."

// Caveat returns what must follow a sentence that counts something in an API that was read in part.
func Caveat(coverage api.Coverage) string {
	if coverage == api.Partial {
		return " Part of the API could not be read, so there may be more."
	}
	return ""
}

// OlderReader says what is known where an older Annals read these versions. It is empty if there are none.
func OlderReader(versions []string) string {
	if len(versions) == 0 {
		return ""
	}
	return olderReader[0] + List(versions) + olderReader[1]
}

// olderReader is the words before and after the versions.
var olderReader = [2]string{"An older Annals read ", ", and the package was not at hand to read again. " + NotCompared}

// NotCompared says what earlier versions of the readers did not give.
const NotCompared = "Resources, functions and properties are compared; exports, hand-written methods, plain values, " +
	"the order of arguments and requirements are not."

// QuietFiles says how many files changed with no effect on API or docs. It is empty where none did, or where the
// API was not wholly read and so nobody can say.
func QuietFiles(quiet int, coverage api.Coverage) string {
	if quiet == 0 || coverage != api.Full {
		return ""
	}
	return Count(quiet, "file") + " changed with no effect on the API or docs."
}

// FirstSeen names the first release known to have something, and says why no earlier one is. base is that
// release's base, or empty.
func FirstSeen(version, base string) string {
	if base == "" {
		return version + ", the earliest archived"
	}
	return version + "; whether " + base + " had it could not be read"
}
