package prose

import (
	"regexp"
	"strings"
)

var (
	link    = regexp.MustCompile(`\[([^\[\]]*)\]\([^()\s]*\)`)
	comment = regexp.MustCompile(`(?s)<!--.*?-->`)
	// child matches where the docs of a block go on to those of its members, or where the bridge ran the docs of the
	// next property into these.
	child  = regexp.MustCompile("`\\w+` ?[-–:] ?\\((?:Optional|Required)|(?:block|object) (?:supports|contains|exports)\\b")
	bullet = regexp.MustCompile(`^\s*(?:[-*+]|\d+\.)\s`)
	// label matches what introduces a note: "> NOTE:", "!> Warning:".
	label = regexp.MustCompile(`^(?:[-~!]?>\s*)*(?:(?i:notes?|warning|important|caution|attention)\s*:\s*)?`)

	unescape = strings.NewReplacer("**", "", `\"`, `"`, `\_`, "_", "<p>", "", "</p>", "", "<code>", "`", "</code>", "`")
)

// A sentence is a piece of docs that is judged alone.
type sentence struct {
	text   string // on one line, without the label of a note
	listed bool   // it is in an item of a list, so it speaks of that item
}

// plain returns Markdown without the markup that stands between the words of a statement. Code spans stay.
func plain(markdown string) string {
	if strings.Contains(markdown, "<!--") {
		markdown = comment.ReplaceAllString(markdown, "")
	}
	if strings.Contains(markdown, "](") {
		markdown = link.ReplaceAllString(markdown, "$1")
	}
	return unescape.Replace(markdown)
}

// sentences returns what docs say of their own subject, up to where they turn to other properties.
func sentences(docs string) []sentence {
	if strings.Contains(docs, "(Optional") || strings.Contains(docs, "(Required") || strings.Contains(docs, "block ") {
		if at := child.FindStringIndex(docs); at != nil {
			docs = docs[:at[0]]
		}
	}
	var all []sentence
	for _, p := range paragraphs(plain(docs)) {
		for rest := p.text; rest != ""; {
			end := sentenceEnd(rest)
			text := rest[:end]
			all = append(all, sentence{text: text[len(label.FindString(text)):], listed: p.listed})
			rest = strings.TrimLeft(rest[end:], " ")
		}
	}
	return all
}

// paragraphs joins wrapped lines, and leaves out fenced code. Each item of a list is a paragraph.
func paragraphs(docs string) []sentence {
	var all []sentence
	open, fenced := false, false
	for line := range strings.Lines(docs) {
		text := strings.Join(strings.Fields(line), " ")
		switch {
		case strings.HasPrefix(text, "```") && strings.Count(text, "```") == 1:
			open, fenced = false, !fenced
		case fenced || text == "":
			open = false
		case bullet.MatchString(text):
			all, open = append(all, sentence{text: text[len(bullet.FindString(text)):], listed: true}), true
		case open && continues(all[len(all)-1], text):
			all[len(all)-1].text += " " + text
		default:
			all, open = append(all, sentence{text: text}), true
		}
	}
	return all
}

// continues reports whether a line is more of the paragraph before it. Providers seldom leave an empty line after a
// list or before a note.
func continues(paragraph sentence, line string) bool {
	if paragraph.listed && isUpper(line[0]) {
		return false
	}
	return label.FindString(line) == ""
}

// sentenceEnd returns the length of the first sentence of a paragraph.
func sentenceEnd(text string) int {
	code := false
	for i := range len(text) - 1 {
		switch c := text[i]; {
		case c == '`':
			code = !code && strings.Contains(text[i+1:], "`")
		case code || c != '.' && c != '?':
		case strings.HasSuffix(text[:i], "e.g") || strings.HasSuffix(text[:i], "i.e"):
		case text[i+1] == ' ' || strings.HasPrefix(text[i+1:], "The ") || strings.HasPrefix(text[i+1:], "Default "):
			return i + 1
		}
	}
	return len(text)
}

func isUpper(c byte) bool { return 'A' <= c && c <= 'Z' }

func isLower(c byte) bool { return 'a' <= c && c <= 'z' }

// Sentences returns those of a note or a message, each on one line, with no markup but its code spans and no fenced code.
func Sentences(markdown string) []string {
	var all []string
	for _, p := range paragraphs(plain(markdown)) {
		for rest := p.text; rest != ""; rest = strings.TrimLeft(rest[sentenceEnd(rest):], " ") {
			all = append(all, rest[:sentenceEnd(rest)])
		}
	}
	return all
}
