package prose

import (
	"regexp"
	"strings"
)

const (
	entityNouns   = `resource|data ?source|function|api`
	propertyNouns = `field|property|argument|attribute|parameter|option|block|setting|flag|input|output`
	nouns         = entityNouns + `|` + propertyNouns
)

var (
	// verb matches the predicate of "… is deprecated". What will be deprecated one day is not yet.
	verb = regexp.MustCompile(`(?i)(?:^| )(?:(?:is|was|are|(?:ha(?:s|ve)|should)(?: now)? be(?:en)?)` +
		`(?: (?:now|being|currently|already|officially|considered|marked|as))* deprecated\b|is in a deprecation phase|has deprecated (?:from|since)\b)`)
	// inPart matches what limits a deprecation to some uses.
	inPart = regexp.MustCompile(`^ (?:for|when|if)\b`)
	// thisSubject matches "This resource", where it opens a clause: not so in "Import of this resource".
	thisSubject = regexp.MustCompile(`(?i)(?:^|[,;:(.]|\s-|\b(?:and|but|that|such))[\s_*]*(?:(?:this|the) (` + nouns + `)(?: \([^)]*\))?|it|this)$`)
	// namedSubject matches "Field 'x'" and "The `x` resource", with the word before them.
	namedSubject = regexp.MustCompile("(?i)(?:^|(\\S+) )??(?:the )?(?:(?:" + nouns + ") )?[`'\"]?([\\w./]+)[`'\"]?(?: (" + nouns + "))?$")
	// partOf matches a word that narrows the name after it: "use of `wood`", "the 'ELM' wood".
	partOf = regexp.MustCompile("(?i)^(?:of|for|in|on|with|without|to|by|as|using|setting|value|.*[`'\"])$")
	// heading matches the word used as a label: "Deprecated: …", "Deprecated since 1.2", "*Deprecated* The role …".
	heading = regexp.MustCompile(`^(?:[_*\[]|Field )?(?:[Dd]eprecated|DEPRECATED|DEPRECATION NOTICE)(?:[_*\]]|$| ?[:.,!-]| (?:since|from|in|as of|[A-Z]\w*)\b)`)
	// lateHeading matches a label that follows a sentence with no full stop.
	lateHeading = regexp.MustCompile(` (?:Deprecated|DEPRECATED)(?::| (?:since|from|in) v?\d)`)
	// lateTag matches a label that ends a description. After "a key or a token", it may be meant for the token alone.
	lateTag = regexp.MustCompile(`^[\w .'/-]+ \((?i:deprecated)(?: field)?\)\.?$`)
	// tag matches it among the tags that open a property's docs: "(Optional, Deprecated)".
	tag = regexp.MustCompile(`^(?:\w+\. )?\((?:[^()]*, ?)?(?i:deprecated)(?:[,.:)]| (?:since|from|in)\b)`)
)

// Deprecation returns the sentence in which docs say that their subject itself is deprecated, and not a value, a
// sibling, a child or some other thing. The next sentence comes with it, if that says what to use instead;
// or the next two, if the first of those goes on about the deprecation.
// name is the subject's wire name, or its entity's short name such as "brain.IndustrialPidLoop".
func Deprecation(docs, name string) (sentence string, ok bool) {
	if !mentionsDeprecation(docs) {
		return "", false
	}
	all := sentences(docs)
	for i, s := range all {
		if s.listed || !deprecates(s.text, name, i) {
			continue
		}
		sentence = s.text
		if i+1 < len(all) && addsAdvice(sentence, all[i+1].text) {
			sentence += " " + all[i+1].text
		} else if i+2 < len(all) && !all[i+2].listed && mentionsDeprecation(all[i+1].text) && addsAdvice(sentence, all[i+2].text) {
			sentence += " " + all[i+1].text + " " + all[i+2].text
		}
		return sentence, true
	}
	return "", false
}

func addsAdvice(sentence, next string) bool {
	if !strings.Contains(sentence, " ") {
		return true // "Deprecated." alone says little
	}
	return len(Successors(sentence)) == 0 && (strings.Contains(next, " instead") || len(Successors(next)) > 0)
}

// deprecates reports whether a sentence, at this position in the docs of name, says that name is deprecated.
func deprecates(text, name string, position int) bool {
	if !mentionsDeprecation(text) {
		return false
	}
	if position <= 1 && tag.MatchString(text) {
		return true
	}
	verbs := verb.FindAllStringIndex(text, -1)
	for _, at := range verbs {
		if !inPart.MatchString(text[at[1]:]) && isSubject(text[:at[0]], name, position) {
			return true
		}
	}
	// A heading over a sentence that deprecates something else is about that.
	if len(verbs) > 0 {
		return false
	}
	return !isAboutDeprecation(name) && isLabelled(text, position)
}

// isAboutDeprecation reports whether name is a property such as isDeprecated, whose docs use the word for what it holds.
func isAboutDeprecation(name string) bool {
	return !isEntity(name) && strings.Contains(strings.ToLower(name), "deprecat")
}

func isLabelled(text string, position int) bool {
	switch {
	case heading.MatchString(text):
		return true
	case lateHeading.MatchString(text):
		return !strings.Contains(text, "`") // or the label could be that of the value before it
	}
	return position == 0 && lateTag.MatchString(text) && !strings.Contains(text, " or ")
}

// isSubject reports whether the words before "is deprecated" stand for name.
func isSubject(words, name string, position int) bool {
	if words == "" {
		return position <= 1 && !isAboutDeprecation(name)
	}
	if match := thisSubject.FindStringSubmatch(words); match != nil {
		if match[1] == "" {
			// Further on, "it" is as likely to be whatever was named last.
			return position <= 1
		}
		return fitsNoun(name, strings.ToLower(match[1]))
	}
	match := namedSubject.FindStringSubmatch(words)
	if match == nil || partOf.MatchString(match[1]) {
		return false
	}
	written, noun := match[2], strings.ToLower(match[3])
	if !isEntity(name) && !mayBeFunction(name) {
		return singular(written) == singular(name)
	}
	return namesEntity(written, name, strings.HasPrefix(noun, "data"))
}

func isEntity(name string) bool {
	return strings.Contains(name, ".") || name != "" && isUpper(name[0])
}

// mayBeFunction allows for a function outside any module, which is named like a property.
func mayBeFunction(name string) bool { return strings.HasPrefix(name, "get") }

func fitsNoun(name, noun string) bool {
	if mayBeFunction(name) {
		return true
	}
	return isEntity(name) != strings.Contains(propertyNouns, noun)
}

// namesEntity reports whether written is the entity's name, with or without its package, or Terraform's name for it.
func namesEntity(written, name string, dataSource bool) bool {
	dot := strings.LastIndexByte(name, '.')
	module, own := singular(name[:dot+1]), singular(name[dot+1:])
	// The bridge names a function after the resource that it looks up: "the `web.Plan` data source" for web.getWebPlan.
	if last := written[strings.LastIndexByte(written, '.')+1:]; dataSource && strings.HasSuffix(own, singular(last)) {
		own = singular(last)
	}
	written = singular(written)
	if written == own {
		return true
	}
	qualifier, found := strings.CutSuffix(written, own)
	return found && strings.HasSuffix(strings.TrimSuffix(qualifier, "s"), module)
}

// singular folds a name so that its spellings agree. The bridge adds an s to the name of a list.
func singular(name string) string { return strings.TrimSuffix(lettersAndDigits(name), "s") }
