package phrase

import (
	"cmp"
	"regexp"
	"strings"

	"github.com/annals-archive/annals/generator/internal/derive/prose"
	"github.com/annals-archive/annals/generator/internal/model/api"
	"github.com/annals-archive/annals/generator/internal/model/ecosystem"
	"github.com/annals-archive/annals/generator/internal/model/record"
)

// Upgrade names a package's move between two versions.
func Upgrade(name, from, to string) string {
	if from == "" {
		return strings.TrimSpace(name + " " + to)
	}
	return strings.TrimSpace(name + " " + from + " → " + to)
}

// ReadInPart says why the releases of an upgrade do not show all its changes, or nothing if they do.
func ReadInPart(u record.Upgrade) string {
	name := Upgrade(u.Package, u.From, u.To)
	switch {
	case u.Coverage == api.None:
		return "no provider API could be read from a release of " + name + "; annals diff says why"
	case u.Coverage == api.Partial:
		return "some files of " + name + " could not be read, so its changes may be incomplete; annals diff lists them"
	case len(u.OlderReader) > 0:
		return "an older Annals read " + u.Package + " " + List(u.OlderReader) + ", which its source no longer gives, so some changes are unknown"
	}
	return ""
}

// CheckVerdict sums up a check. It never says "safe", and what found nothing in part of a program is no all-clear.
// base is the git revision that the upgrades were made since, or empty.
func CheckVerdict(c *record.Check, base string) string {
	var parts []string
	for _, part := range []struct {
		verdict    record.Verdict
		noun, rest string
	}{
		{record.Breaks, "break", ""}, {record.Review, "change", " to review"}, {record.Changes, "change", " with no compile error"},
	} {
		if count := c.Count(part.verdict); count > 0 {
			parts = append(parts, Count(count, part.noun)+part.rest)
		}
	}
	files := map[string]bool{}
	for _, f := range c.Findings {
		files[f.File] = true
	}
	switch {
	case len(parts) > 0 && c.Complete():
		return List(parts) + ", in " + Count(len(files), "file") + "."
	case len(parts) > 0:
		return List(parts) + ", in " + Count(len(files), "file") + ". Not everything was checked, so there may be more."
	case !c.Complete():
		return "The check is incomplete: not everything was checked, so an upgrade may touch your code."
	case len(c.Upgrades) == 0 && base != "":
		return "No provider's version has changed since " + base + "."
	case len(c.Upgrades) == 0:
		return "There is no upgrade to check."
	case ignored(c) > 0:
		return "No line was found that is touched, but for " + Count(ignored(c), "finding") + " accepted with annals:ignore."
	case len(c.Upgrades) == 1:
		return "No line was found that the upgrade touches."
	}
	return "No line was found that the upgrades touch."
}

func ignored(c *record.Check) int {
	count := 0
	for _, u := range c.Upgrades {
		count += u.Ignored
	}
	return count
}

// UpgradeFacts returns the sentences that go under an upgrade's name.
func UpgradeFacts(u record.Upgrade) []Sentence {
	var facts []Sentence
	end := map[bool]string{true: "lowest", false: "highest"}[u.FromLowest]
	if u.FromRange != "" {
		facts = append(facts, Sentence{"No lock file pins it: ", u.From, " is the " + end + " release in the range ", u.FromRange, "."})
	}
	if u.ToRange != "" {
		facts = append(facts, Sentence{"No lock file pins it: ", u.To, " is the highest release in the range ", u.ToRange, "."})
	}
	if u.From == "" {
		facts = append(facts, Sentence{"It has no earlier version to compare, so the programs were held against this release alone."})
	}
	for _, r := range u.Requirements {
		if runtimes[r.Name] != "" || ecosystem.IsSDK(r.Name) { // the installer sees to the rest
			facts = append(facts, Requirement(r).then("."))
		}
	}
	if u.Importers == 0 {
		facts = append(facts, Sentence{"No source file that was read imports it."})
	}
	if u.Ignored > 0 {
		facts = append(facts, Sentence{"Accepted with annals:ignore: " + Count(u.Ignored, "finding") + "."})
	}
	return facts
}

// Finding says what an upgrade does to a line, and what to write instead. It starts with the name of the changed thing.
func Finding(f record.ProgramFinding) Sentence {
	if f.Note != nil {
		kind := map[bool]string{true: "a breaking note", false: "a note in an upgrade guide"}[f.Note.Class == record.BreakingNote]
		sentence := Sentence{"", strings.TrimSuffix(f.Name+"."+f.Path, "."), " has " + kind}
		if f.InModule != "" {
			sentence = sentence.then(" (in ", f.InModule, ")")
		}
		return sentence
	}
	c := *f.Change
	c.Local.AlsoAt, c.Local.OnlyFrom, c.Shifts = nil, nil, false // the line itself says which applies
	c.Origin.LocalPath = cmp.Or(f.Path, c.Origin.LocalPath)
	lead := ""
	if c.Form != "" && c.Path == "" { // a bare name such as ARN says too little
		lead = noun(c) + " "
	}
	sentence := Sentence{lead, subject(c)}.then(predicate(c)...)
	if c.When == record.Unset && f.Doubt == "" {
		sentence = sentence.then(", and you do not set it")
	}
	if f.Already {
		sentence = sentence.then(" (the old release rejects that too)")
	}
	sentence = qualify(sentence, c)
	if f.InModule != "" {
		sentence = sentence.then(" (in ", f.InModule, ")")
	}
	if len(f.MovedTo) > 0 {
		sentence = sentence.then("; perhaps now ").list(f.MovedTo).then(" (a guess)")
	}
	if f.Shape != "" {
		sentence = sentence.then("; its shape is ", f.Shape)
	}
	if f.Doubt != "" {
		sentence = sentence.then(" (" + cmp.Or(programDoubts[f.Doubt], "the source does not tell whether that applies") + ")")
	}
	if len(f.Also) > 0 {
		sentence = sentence.then("; the same value may meet changes to ").list(f.Also)
	}
	return sentence
}

// FindingQuote returns the words of a note or of the package that go under a finding, and whose they are. It leaves out a
// deprecation that says no more than the finding does.
func FindingQuote(f record.ProgramFinding) (words, source string) {
	if f.Quote != nil {
		return f.Quote.Text, NoteSource(record.Note{Source: f.Quote.Source, Version: f.Quote.Version})
	}
	if _, message := Quote(*f.Change); !prose.OnlyDeprecates(message, f.Change.Replacement != "") {
		return strings.Join(prose.Sentences(message), " "), ""
	}
	return "", ""
}

var references = regexp.MustCompile(`( \(#?[0-9a-f]+\))+$`)

// NoteText returns a note on one line, without the numbers of its issue and its commit.
func NoteText(note record.Note) string {
	return references.ReplaceAllString(strings.Join(prose.Sentences(note.Text), " "), "")
}

// NoteSource says where a note is from: "upstream 5.1.0".
func NoteSource(note record.Note) string {
	return strings.TrimSpace(string(note.Source) + " " + note.Version)
}

// subject names the changed thing as the program does.
func subject(c record.Change) string {
	row := Row{Change: c}
	switch {
	case c.Kind == record.Renamed:
		return cmp.Or(c.Local.Former, api.ShortName(c.Before))
	case c.Path == "":
		return row.Name()
	}
	return row.Name() + "." + row.LocalPath()
}

// predicate joins describe's words, which are made for a list under a heading, to a subject.
func predicate(c record.Change) Sentence {
	words, link := describe(c), ": "
	switch {
	case c.Kind == record.Removed:
		return Sentence{" was removed"}
	case c.Kind == record.Unknown && c.Path == "":
		return Sentence{" is not in the new release"}
	case c.Kind == record.Unknown:
		return Sentence{" is not an " + c.Side.Noun(c.Token) + " in the new release"}
	case c.Kind == record.Missing:
		return Sentence{" is required"}
	case c.Kind == record.Mistyped:
		return Sentence{" takes ", c.After, ", and is given something else"}
	case c.Kind == record.Renamed:
		return Sentence{" was renamed to ", Row{Change: c}.Name()}
	case c.Kind == record.DefaultChanged && c.Path != "" && c.Before != "" && c.After != "":
		return Sentence{" now defaults to ", c.After, " instead of ", c.Before}
	case c.Kind == record.Added && c.Path != "":
		return Sentence{" is new and required"}
	case c.Kind == record.Deprecated:
		link = " is now "
	case c.Kind == record.NowRequired, c.Kind == record.DefaultChanged && c.Before == "" && c.Evidence == record.FromDocs:
		link = " is "
	case c.Kind == record.NowOptional && c.Side == api.Output:
		link = " "
	}
	return Sentence{link}.then(words...)
}

// programDoubts say why a program's source does not tell whether a change applies.
var programDoubts = map[record.Doubt]string{
	record.UnseenReads:  "which outputs are read could not be followed",
	record.UnseenStyle:  "an earlier Annals archived the release, and did not record whether it is so",
	record.UnseenCalls:  "which methods are called could not be followed",
	record.UnseenInputs: "the arguments could not be followed",
	record.UnseenValue:  "the value could not be followed",
	record.UnseenSource: "how the value is made could not be followed",
}
