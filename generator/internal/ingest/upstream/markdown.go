package upstream

import (
	"bytes"
	"regexp"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// block is a heading, a paragraph, a list or the like, at the top level of a Markdown file.
type block struct {
	kind   ast.NodeKind
	source string   // as written
	level  int      // of a heading
	title  string   // of a heading: its Markdown, without the marks that make it one
	items  []string // of a list: the Markdown of each, without its bullet
}

// document is a Markdown file, cut into blocks.
type document struct {
	blocks []block
	// definitions are the lines that give reference links their addresses, by label.
	definitions map[string]string
}

var (
	// blockParser leaves out inline markup, which is most of the work. Few of a changelog's entries are ever wanted.
	blockParser = parser.NewParser(
		parser.WithBlockParsers(parser.DefaultBlockParsers()...),
		parser.WithParagraphTransformers(parser.DefaultParagraphTransformers()...))
	fullParser = goldmark.DefaultParser()

	frontMatter = regexp.MustCompile(`(?s)\A---\n.*?\n---\n`)
	bullet      = regexp.MustCompile(`^ *(?:[-+*]|\d+[.)])[ \t]*`)
	bracketed   = regexp.MustCompile(`\[([^\[\]]+)\]`)
)

func parseDocument(markdown string) document {
	source := []byte(strings.TrimPrefix(markdown, frontMatter.FindString(markdown)))
	doc := document{definitions: map[string]string{}}
	root := blockParser.Parse(text.NewReader(source))
	eachChild(root, source, len(source), func(node ast.Node, written string, end int) {
		b := block{kind: node.Kind(), source: written}
		switch node := node.(type) {
		case *ast.LinkReferenceDefinition:
			doc.definitions[util.ToLinkReference(node.Label)] = written
			return
		case *ast.ThematicBreak:
			return
		case *ast.HTMLBlock:
			if strings.HasPrefix(written, "<!--") && strings.HasSuffix(written, "-->") {
				return
			}
		case *ast.Heading:
			b.level, b.title = node.Level, strings.TrimSpace(string(node.Lines().Value(source)))
		case *ast.List:
			b.items = listItems(node, source, end)
		}
		doc.blocks = append(doc.blocks, b)
	})
	return doc
}

// eachChild gives the source of each child of a node. It runs from the child's first line to the next child's, since
// goldmark keeps only where a block starts.
func eachChild(parent ast.Node, source []byte, end int, visit func(child ast.Node, written string, end int)) {
	lineStart := func(node ast.Node) int {
		return bytes.LastIndexByte(source[:min(max(node.Pos(), 0), len(source))], '\n') + 1
	}
	for child := parent.FirstChild(); child != nil; child = child.NextSibling() {
		start, stop := lineStart(child), end
		if next := child.NextSibling(); next != nil {
			stop = lineStart(next)
		}
		if start < stop {
			visit(child, strings.TrimRight(string(source[start:stop]), " \t\n"), stop)
		}
	}
}

// listItems returns the Markdown of each item. One that is indented, but too little for Markdown to nest it, was still
// meant as a part of the item above.
func listItems(list *ast.List, source []byte, end int) []string {
	var items []string
	eachChild(list, source, end, func(_ ast.Node, item string, _ int) {
		if last := len(items) - 1; last >= 0 && indent(item) > indent(items[last]) {
			items[last] += "\n" + item
		} else {
			items = append(items, item)
		}
	})
	for i, item := range items {
		items[i] = withoutBullet(item)
	}
	return items
}

func indent(line string) int { return len(line) - len(strings.TrimLeft(line, " ")) }

// withoutBullet returns a list item as Markdown that stands alone.
func withoutBullet(item string) string {
	width := len(bullet.FindString(item))
	lines := strings.Split(item[width:], "\n")
	for i := 1; i < len(lines); i++ {
		lines[i] = lines[i][min(indent(lines[i]), width):]
	}
	return strings.TrimSpace(strings.Join(lines, "\n"))
}

// join returns blocks as one text.
func join(blocks []block) string {
	sources := make([]string, len(blocks))
	for i, b := range blocks {
		sources[i] = b.source
	}
	return strings.Join(sources, "\n\n")
}

// quote returns a part of the document with the definitions of its reference links, which stand elsewhere in the file.
func (d document) quote(part string) string {
	quoted := part
	for _, match := range bracketed.FindAllStringSubmatch(part, -1) {
		if definition := d.definitions[util.ToLinkReference([]byte(match[1]))]; !strings.Contains(quoted, definition) {
			quoted += "\n\n" + definition
		}
	}
	return quoted
}

// visibleText returns the words that a reader of some Markdown sees, with a line for each block. Code blocks and the
// addresses of links are left out, since a name in those is no statement about it. Code spans keep their backticks.
func visibleText(markdown string) string {
	source := []byte(markdown)
	var out strings.Builder
	_ = ast.Walk(fullParser.Parse(text.NewReader(source)), func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		switch node := node.(type) {
		case *ast.CodeSpan:
			out.WriteByte('`')
		case *ast.Text:
			if !entering {
				break
			}
			out.Write(util.UnescapePunctuations(node.Value(source)))
			if node.SoftLineBreak() || node.HardLineBreak() {
				out.WriteByte(' ')
			}
		case *ast.Paragraph, *ast.TextBlock, *ast.Heading:
			if !entering {
				out.WriteByte('\n')
			}
		}
		return ast.WalkContinue, nil
	})
	return strings.TrimSpace(out.String())
}

// plainTitle returns a heading as plain text.
func plainTitle(markdown string) string {
	// Without the hash, a title such as "1. Back up" would be read as a list.
	title := visibleText("# " + strings.ReplaceAll(markdown, "\n", " "))
	return strings.TrimSuffix(strings.ReplaceAll(title, "`", ""), ":")
}

var notInAnchor = regexp.MustCompile(`[^\pL\pN_ -]`)

// headingAnchor returns the anchor that forges give a heading.
func headingAnchor(title string) string {
	words := strings.ToLower(strings.TrimSpace(visibleText("# " + title)))
	return strings.ReplaceAll(notInAnchor.ReplaceAllString(strings.TrimLeft(words, "# "), ""), " ", "-")
}
