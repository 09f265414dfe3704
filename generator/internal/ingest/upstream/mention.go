package upstream

import (
	"regexp"
	"slices"
	"strings"

	"github.com/annals-archive/annals/generator/internal/model/record"
)

// nameFinder finds the names in a note that may be those of entities. Which of them are is settled later, against a
// release's API.
type nameFinder struct {
	prefix    string // of Terraform's names; empty to look for none
	pulumi    bool   // look for Pulumi's names too
	terraform bool   // the notes are for Terraform's own users, who have ephemeral resources
}

// inTitle returns the names in a heading's Markdown.
func (f nameFinder) inTitle(markdown string) []record.Mention {
	return f.in(visibleText("# "+markdown), "")
}

// inEntry returns the names in an entry, given as Markdown and as visible text, that stands under a title.
func (f nameFinder) inEntry(markdown, words, title string) []record.Mention {
	return append(f.inScope(markdown, words), f.in(words, title)...)
}

func (f nameFinder) in(words, title string) []record.Mention {
	words = bareURL.ReplaceAllString(words, "")
	mentions := f.terraformNames(words, title)
	if f.pulumi {
		mentions = append(mentions, pulumiNames(words)...)
	}
	return distinct(mentions)
}

func distinct(mentions []record.Mention) []record.Mention {
	var kept []record.Mention
	for _, m := range mentions {
		if !slices.Contains(kept, m) {
			kept = append(kept, m)
		}
	}
	return kept
}

var (
	bareURL   = regexp.MustCompile(`https?://\S+`)
	snakeCase = regexp.MustCompile(`\w+\*?`)
	// listSeparator stands between the names of a list, which share the words around it.
	listSeparator = regexp.MustCompile("^[`\\s]*(?:,|,? ?and|,? ?or|&|/)?[`\\s]*$")
	// leadingScope is the "dns_record: " that some changelogs put in place of a whole name.
	leadingScope = regexp.MustCompile("^(?:\\w+\\()?([a-z0-9_`]+(?:(?:, ?|[/|])[a-z0-9_`]+)*)\\)?!?: ")
)

// inScope returns the resources that an entry's scope names without their prefix. A single plain word is more often a
// product than a resource, so it must be bold; and a product's plural is often a data source's name, so none is taken.
func (f nameFinder) inScope(markdown, words string) []record.Mention {
	if f.prefix == "" {
		return nil
	}
	scopes := snakeCase.FindAllString(firstGroup(leadingScope, words), -1)
	var mentions []record.Mention
	for _, name := range scopes {
		if len(scopes) > 1 && kindWord.MatchString(name) {
			return nil // "resource/acme_disk", which is no scope
		}
		if !strings.Contains(name, f.prefix+"_") && (strings.HasPrefix(markdown, "**") || strings.Contains(name, "_")) {
			mentions = append(mentions, record.Mention{Name: f.prefix + "_" + name, Kind: record.TerraformResource})
		}
	}
	return mentions
}

// terraformNames returns the words that start with the provider's prefix, each with the kind that the words around it
// give, or else the title above it.
func (f nameFinder) terraformNames(words, title string) []record.Mention {
	if f.prefix == "" {
		return nil
	}
	var mentions []record.Mention
	for _, list := range f.lists(words) {
		before, after := words[:list.start], words[list.end:]
		if isField(before, after) {
			continue
		}
		for _, kind := range f.kindsAround(before, after, title) {
			for _, name := range list.names {
				for _, name := range spellOut(name) {
					mentions = append(mentions, record.Mention{Name: name, Kind: kind})
				}
			}
		}
	}
	return mentions
}

// nameList is one name, or several in a row, and its place in a text.
type nameList struct {
	names      []string
	start, end int
}

// goesOnAt reports whether the name at a place belongs to the list. "data." is said of one name only.
func (l nameList) goesOnAt(words string, start int) bool {
	return listSeparator.MatchString(words[l.end:start]) && !strings.HasSuffix(words[:l.start], "data.")
}

func (f nameFinder) lists(words string) []nameList {
	var lists []nameList
	for _, place := range snakeCase.FindAllStringIndex(words, -1) {
		start, end := place[0], place[1]
		// People write the name of the Go file too: resource_acme_disk.
		for _, file := range []string{"resource_", "data_source_"} {
			if strings.HasPrefix(words[start:end], file+f.prefix+"_") {
				start += len(file)
			}
		}
		name := words[start:end]
		if !strings.HasPrefix(name, f.prefix+"_") {
			continue
		}
		if last := len(lists) - 1; last >= 0 && lists[last].goesOnAt(words, start) {
			lists[last].names, lists[last].end = append(lists[last].names, name), end
		} else {
			lists = append(lists, nameList{[]string{name}, start, end})
		}
	}
	return lists
}

// spellOut returns the names that "acme_disk_iam_*" stands for. Any other name stands for itself.
func spellOut(name string) []string {
	if stem, found := strings.CutSuffix(name, "_iam_*"); found {
		return []string{stem + "_iam_binding", stem + "_iam_member", stem + "_iam_policy"}
	}
	return []string{strings.TrimSuffix(name, "*")}
}

var fieldOfAnother = regexp.MustCompile("^`? (?:field|attribute|argument|block)s? (?:to|in|on|of|from|for) ")

// isField reports whether a name is a property's, which can be spelt like a resource's.
func isField(before, after string) bool {
	if stem, nested := strings.CutSuffix(before, "."); nested && stem != "" && !kindBefore.MatchString(tail(before)) {
		return snakeCase.MatchString(stem[len(stem)-1:])
	}
	return fieldOfAnother.MatchString(after)
}

const (
	dataSource = `data[-_ ]?sources?`
	// unbridged are the kinds of thing that Terraform has and a Pulumi package lacks, or has under other tokens.
	unbridged = `(?:ephemeral|list)[-_ ]resources?|ephemeral`
	anyKind   = `(?:` + unbridged + `|` + dataSource + `|resources?)`
	kinds     = `(` + anyKind + `(?: ?(?:and|or|&|/) ?` + anyKind + `)?)`
)

var (
	kindWord     = regexp.MustCompile(`(?i)^(?:` + anyKind + `|data|r|d)$`)
	kindBefore   = regexp.MustCompile("(?i)(?:\\b" + kinds + "[:/_. ]*|\\b(data\\.|[rd]/|(?:list|action|function)/|new (?:action|function): ))[` ]*$")
	kindAfter    = regexp.MustCompile("(?i)^`? ?\\(?" + kinds + `\b`)
	kindInTitle  = regexp.MustCompile(`(?i)\b` + kinds + `$`)
	saysData     = regexp.MustCompile(`(?i)^d/|^data\.|` + dataSource)
	saysResource = regexp.MustCompile(`(?i)^r/|\bresource`)
	saysOther    = regexp.MustCompile(`(?i)` + unbridged)
)

// tail keeps the search for the words before a name from growing with the length of a guide.
func tail(text string) string { return text[max(len(text)-60, 0):] }

// kindsAround returns what a name is said to be. It is nothing for what the archived package cannot have.
func (f nameFinder) kindsAround(before, after, title string) []record.MentionKind {
	var said string
	if match := kindBefore.FindStringSubmatch(tail(before)); match != nil {
		said = match[1] + match[2]
	} else if said = firstGroup(kindAfter, after); said == "" {
		said = firstGroup(kindInTitle, title)
	}
	if said == "" {
		return []record.MentionKind{record.TerraformEither}
	}
	var found []record.MentionKind
	if f.terraform && strings.Contains(strings.ToLower(said), "ephemeral") {
		found = append(found, record.TerraformEphemeral)
	}
	said = saysOther.ReplaceAllString(said, "")
	if saysResource.MatchString(said) {
		found = append(found, record.TerraformResource)
	}
	if saysData.MatchString(said) {
		found = append(found, record.TerraformDataSource)
	}
	return found
}

// pulumiName matches a name with its module, such as storage.Bucket, helm.sh/v4:Chart or storage.getBucket, and a bare
// one that is set as code.
var pulumiName = regexp.MustCompile(`\b((?:[a-z][\w-]*[.:/])+(?:[A-Z]|get[A-Z_])\w*)|` + "`((?:[A-Z]|get[A-Z])\\w*)[`.]")

func pulumiNames(words string) []record.Mention {
	var mentions []record.Mention
	for _, match := range pulumiName.FindAllStringSubmatch(words, -1) {
		mentions = append(mentions, record.Mention{Name: match[1] + match[2], Kind: record.PulumiName})
	}
	return mentions
}
