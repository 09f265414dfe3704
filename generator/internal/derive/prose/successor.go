package prose

import (
	"regexp"
	"slices"
	"strings"
)

var (
	// cue matches the words that lead to a successor.
	cue = regexp.MustCompile(`(?i)\b(?:us(?:e|ing)|configure|utilize|prefer|in favou?r of|(?:replaced?|super[sc]eded|deprecated) (?:by|with)|` +
		`(?:renamed|moved|migrat(?:e|ing)|switch(?:ing)?) to|new (?:` + nouns + `)s?)\b:? `)
	// warnsOff matches the end of the words before a cue that turn it around: "do not use", "if you use".
	warnsOff = regexp.MustCompile(`(?i)\b(?:not|don't|never|longer|stop|avoid|continu\w+ to|when|while|if|(?:if|when) you(?: are)?) $`)
	filler   = regexp.MustCompile(`^(?i:(?:the|a|an|new|other|either|type|(?:top|root)[ -]level|(?:` + nouns + `)s?) )+`)
	// candidate matches a name, in quotes or not.
	candidate = regexp.MustCompile("^([`'\"]*)([A-Za-z](?:[\\w.:/-]*\\w)?)(?: resource)?[`'\"]*")
	// closesName matches what shows a plain word to be a name: "Use filter instead", not "Use separate rules".
	closesName = regexp.MustCompile(`^(?:$|[.,;)]| (?i:instead|` + nouns + `)\b)`)
	// owner matches what makes a name the member of another: "the `ids` attribute of the `Endpoint` resource".
	owner      = regexp.MustCompile(`^(?: (?:` + propertyNouns + `))? (?:of|in|within|inside|on|from) `)
	nextInList = regexp.MustCompile(`^(?:,? (?:and|or)|,) `)
	// usedLast matches a successor that comes before its cue: "`policy` should be used".
	usedLast = regexp.MustCompile("[`'\" ]([\\w.]+)[`'\"]? (?:(?:" + nouns + ") )?(?:should be used|replaces it)")
)

// Successors returns the names, as written, that a deprecation message says to use instead, likeliest first. The caller
// keeps those that exist. A member of something else, "`id` in the `subnet` block", comes as "subnet.id", then "subnet".
func Successors(message string) []string {
	text := strings.Join(strings.Fields(plain(message)), " ")
	var names []string
	for _, at := range cue.FindAllStringIndex(text, -1) {
		if !warnsOff.MatchString(text[max(at[0]-20, 0):at[0]]) {
			names = append(names, listedNames(text[at[1]:])...)
		}
	}
	names = append(names, namesBeforeCues(text)...)
	var distinct []string
	for _, name := range names {
		if !slices.Contains(distinct, name) {
			distinct = append(distinct, name)
		}
	}
	return distinct
}

func namesBeforeCues(text string) (names []string) {
	if !strings.Contains(text, "should be used") && !strings.Contains(text, "replaces it") { // far quicker than the pattern
		return nil
	}
	for _, match := range usedLast.FindAllStringSubmatch(text, -1) {
		if looksLikeCode(match[1]) || strings.ContainsAny(match[0], quotes) {
			names = append(names, match[1])
		}
	}
	return names
}

// listedNames returns the name that text opens with, and those listed with it.
func listedNames(text string) []string {
	var names []string
	for {
		name, rest, certain := firstName(text)
		if name == "" || !certain && (len(names) > 0 || !closesName.MatchString(rest)) {
			return names
		}
		// Alone, the member of another thing would be taken for a sibling of the same name.
		if of := owner.FindString(rest); of != "" {
			if ownerName, _, certain := firstName(rest[len(of):]); certain {
				return append(names, ownerName+"."+name, ownerName)
			}
		}
		names = append(names, name)
		separator := nextInList.FindString(rest)
		if separator == "" {
			return names
		}
		text = rest[len(separator):]
	}
}

// firstName splits off the word that text opens with. It is certain to be a name if it is quoted or looks like code.
func firstName(text string) (name, rest string, certain bool) {
	text = text[len(filler.FindString(text)):]
	match := candidate.FindStringSubmatch(text)
	if match == nil || match[2] == "instead" || strings.Contains(match[2], "://") {
		return "", text, false
	}
	if match[1] == "" {
		return match[2], text[len(match[2]):], looksLikeCode(match[2])
	}
	return match[2], text[len(match[0]):], true
}

var codeLike = regexp.MustCompile(`[a-z][A-Z]|_|[a-z][.:][A-Za-z]`)

func looksLikeCode(word string) bool { return codeLike.MatchString(word) }

var (
	saysDeprecated = regexp.MustCompile(`(?i)deprecat|(will be|to be|being) removed|no longer (supported|available|used)`)
	saysMore       = regexp.MustCompile(`(?i)\b(use|using|instead|favou?r|because|since|as|see|if|replaced|migrate|set)\b|https?:`)
)

// OnlyDeprecates reports whether a message says no more than that something is deprecated, and, if that is known without it,
// what replaces it.
func OnlyDeprecates(message string, replacementKnown bool) bool {
	const longest = 30 // words
	for _, s := range Sentences(message) {
		short := len(strings.Fields(s)) <= longest && !strings.Contains(s, "://")
		if !short || (!replacementKnown || len(Successors(s)) != 1) && (!saysDeprecated.MatchString(s) || saysMore.MatchString(s)) {
			return false
		}
	}
	return true
}
