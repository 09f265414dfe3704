package markup

import (
	"html"
	"path"
	"strings"

	"github.com/alecthomas/chroma/v2"
	"github.com/alecthomas/chroma/v2/lexers"

	"github.com/annals-archive/annals/generator/internal/filediff"
	"github.com/annals-archive/annals/generator/internal/phrase"
	"github.com/annals-archive/annals/generator/internal/record"
)

// A token is a stretch of code and the element that colours it. The elements are the shortest that HTML has, because
// they make up much of a diff page: b for keywords, i for strings, u for numbers and types, small for comments.
type token struct {
	end     int
	element string
}

// maxLexed is the longest line that is coloured. Longer ones are data, on which a lexer's expressions can stall.
const maxLexed = 500

var languages = map[string]string{
	".ts": "typescript", ".js": "typescript", ".mjs": "typescript", ".cjs": "typescript", ".json": "json",
	".py": "python", ".pyi": "python", ".toml": "toml", ".yaml": "yaml", ".yml": "yaml", ".sh": "bash",
}

func lexerNamed(name string) chroma.Lexer {
	if name == "" {
		return nil
	}
	return lexers.Get(name)
}

// Highlighter colours the lines of diffs, lexing each distinct one once. It is for one goroutine.
type Highlighter struct {
	seen map[[2]string][]token // by language and text
}

// AppendLine appends one line of a file as HTML, with its changed words marked.
func (h *Highlighter) AppendLine(out []byte, file string, line record.Line, marks []filediff.Span) []byte {
	text := strings.TrimSuffix(line.Text, "\r")
	language := languages[path.Ext(file)]
	if line.Comment || language == "" || len(text) > maxLexed {
		return appendCode(out, text, nil, marks)
	}
	code := strings.TrimLeft(text, " \t")
	tokens, ok := h.seen[[2]string{language, code}]
	if !ok {
		if h.seen == nil {
			h.seen = map[[2]string][]token{}
		}
		tokens = tokenise(lexerNamed(language), code)
		h.seen[[2]string{language, code}] = tokens
	}
	indent := len(text) - len(code)
	shifted := append(make([]token, 0, len(tokens)+1), token{end: indent})
	for _, t := range tokens {
		shifted = append(shifted, token{t.end + indent, t.element})
	}
	return appendCode(out, text, shifted, marks)
}

func tokenise(lexer chroma.Lexer, code string) []token {
	if lexer == nil || code == "" {
		return nil
	}
	next, err := lexer.Tokenise(&chroma.TokeniseOptions{State: "root"}, code+"\n")
	if err != nil {
		return nil
	}
	var tokens []token
	at := 0
	for t := next(); t != chroma.EOF && at < len(code); t = next() {
		value := t.Value[:min(len(t.Value), len(code)-at)]
		if !strings.HasPrefix(code[at:], value) {
			return nil // the lexer mended invalid UTF-8, so its offsets are not the code's
		}
		at += len(value)
		if last := len(tokens) - 1; last >= 0 && tokens[last].element == element(t.Type) {
			tokens[last].end = at
		} else {
			tokens = append(tokens, token{at, element(t.Type)})
		}
	}
	return tokens
}

func element(t chroma.TokenType) string {
	switch {
	case t == chroma.KeywordType, t == chroma.NameClass, t == chroma.NameFunction, t == chroma.NameDecorator,
		t == chroma.NameTag, t.InSubCategory(chroma.LiteralNumber):
		return "u"
	case t.InCategory(chroma.Keyword), t == chroma.OperatorWord:
		return "b"
	case t.InSubCategory(chroma.LiteralString):
		return "i"
	case t.InCategory(chroma.Comment):
		return "small"
	}
	return ""
}

// appendCode writes text with its tokens' elements, cut where a mark starts or ends so that the two nest.
func appendCode(out []byte, text string, tokens []token, marks []filediff.Span) []byte {
	at := 0
	upTo := func(limit int) {
		for at < limit {
			for len(tokens) > 0 && tokens[0].end <= at {
				tokens = tokens[1:]
			}
			end, element := limit, ""
			if len(tokens) > 0 {
				end, element = min(limit, tokens[0].end), tokens[0].element
			}
			out = appendElement(out, element, text[at:end])
			at = end
		}
	}
	for _, mark := range marks {
		upTo(min(mark.Start, len(text)))
		if end := min(mark.End, len(text)); end > at {
			out = append(out, "<mark>"...)
			upTo(end)
			out = append(out, "</mark>"...)
		}
	}
	upTo(len(text))
	return out
}

// Quotes need no escaping outside attributes, and code is full of them.
var escapeText = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;").Replace

func appendElement(out []byte, element, text string) []byte {
	text = escapeText(phrase.Printable(text))
	if element == "" {
		return append(out, text...)
	}
	out = append(append(append(out, '<'), element...), '>')
	return append(append(append(append(out, text...), "</"...), element...), '>')
}

// Escape returns text as HTML that may stand in an element or in a quoted attribute.
func Escape(text string) string { return html.EscapeString(phrase.Printable(text)) }
