package config

import (
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/annals-archive/annals/generator/internal/text/yamlerror"
)

const (
	noBreakSpace  = "\u00a0"
	noBreakRemedy = "the line holds a no-break space, where YAML needs a plain one"
)

// remedies go with phrases of the YAML library's messages.
var remedies = []struct{ phrase, remedy string }{
	{"mapping values", `indent the key like its neighbours, put a space after each key's colon, and quote a value that holds ": "`},
	{"escape", `write a Windows path with "/", or in single quotes`},
	{"decimal number", `write a Windows path with "/", or in single quotes`},
	{"unknown anchor", "define the anchor, with &, above its first use; or put the value in quotes"},
	{"end of stream", "close the quote"},
	{"expected ','", "close the bracket or quote, and separate items with commas"},
	{"expected ':'", `write a setting as "key: value", with a space after the colon`},
	{"control characters", "delete the invisible character"},
	{"cannot start any token", "put the value in quotes"},
	{"comment or line break", "put the value in quotes"},
	{"alphabetic or numeric", "put the value in quotes"},
	{"max depth", "nest less deeply"},
}

// syntaxError explains the parser's error, by what the line that it names holds or else by its message.
func (r *reader) syntaxError(text string, err error) {
	fault := yamlerror.Parse(err)
	number := min(max(faultyLine(text, fault), 1), len(r.lines))
	if number > 1 && strings.Contains(r.lines[number-2], ":"+noBreakSpace) {
		number-- // that line was taken for text, which fails only at the next colon
	}
	line := r.lines[number-1]
	content := strings.TrimLeft(line, " ")
	column := 1 + len(line) - len(content)
	switch {
	case strings.HasPrefix(content, "\t"):
		r.failAt(number, column, "the line is indented with a tab; YAML needs plain spaces")
	case strings.HasPrefix(content, "```"):
		r.failAt(number, column, "this is a Markdown code fence, pasted along with the YAML; delete the line")
	case r.lacksQuotes(number):
	case fault.InBlock:
		r.failAt(number, column, "not valid YAML on this line or further down the block that starts here (%s); %s",
			fault.Message, remedyFor(line, fault.Message))
	default:
		r.failAt(number, column, "not valid YAML (%.100s); %s", fault.Message, remedyFor(line, fault.Message))
	}
}

var (
	indentingTab = regexp.MustCompile(`^ *\t\s*[^\s#]`)
	invisible    = regexp.MustCompile(`[^\t\x20-\x7e\x{85}\x{a0}-\x{fffd}\x{10000}-\x{10ffff}]`)
)

// faultyLine returns the fault's line. The library gives none for some faults, and for others a line nearby.
func faultyLine(text string, fault yamlerror.Fault) int {
	var culprit *regexp.Regexp
	switch message := fault.Message; {
	case strings.Contains(message, "tab character"): // it names the value before the tab
		culprit = indentingTab
	case strings.Contains(message, "control characters"):
		culprit = invisible
	case strings.Contains(message, "unknown anchor"):
		culprit = regexp.MustCompile(`^[^#]*\*` + regexp.QuoteMeta(strings.Split(message, "'")[1]) + `(?:[^\w-]|$)`)
	case strings.Contains(message, "end of stream"), strings.Contains(message, "expected ','"):
		// It names the line of the open quote or bracket only if that is not the first.
		if _, err := decode("\n" + text); err != nil {
			return yamlerror.Parse(err).Line - 1
		}
	}
	for i, line := range strings.Split(text, "\n") {
		if culprit != nil && i+1 >= fault.Line && culprit.MatchString(line) {
			return i + 1
		}
	}
	return fault.Line
}

func remedyFor(line, message string) string {
	if strings.Contains(line, noBreakSpace) {
		return noBreakRemedy
	}
	for _, known := range remedies {
		if strings.Contains(message, known.phrase) {
			return known.remedy
		}
	}
	return "indent the line like its neighbours, and close any quote or bracket before it"
}

// unquoted finds a scoped name, range or colour that starts with a character of YAML's own. Each is in a group.
var unquoted = regexp.MustCompile(`^(?:[^"'#]|"[^"]*"|'[^']*')*?(?:` +
	`(?::\s|-\s|[\[,])\s*((?:@|>\s*[=\d]|![=\d])[^#\]}]*|\*\B)|accent:\s+(#[[:xdigit:]]{3,6}\b))`)

// lacksQuotes reports such a value on a line that is known to be at fault, and returns whether there is one.
func (r *reader) lacksQuotes(number int) bool {
	line := r.lines[max(min(number, len(r.lines)), 1)-1]
	match := unquoted.FindStringSubmatch(line)
	if match == nil {
		return false
	}
	value := match[1] + match[2]
	before := strings.TrimSuffix(match[0], value)
	if strings.ContainsAny(before, "[{") {
		value, _, _ = strings.Cut(value, ",")
	}
	r.failAt(number, utf8.RuneCountInString(before)+1,
		"YAML takes a leading %s for its own syntax; put the value in quotes: %s", value[:1], quote(strings.TrimSpace(value)))
	return true
}
