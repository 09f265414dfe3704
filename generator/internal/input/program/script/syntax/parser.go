package syntax

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/annals-archive/annals/generator/internal/text/lex"
)

// parser is a place in a file's tokens. After an error it stands at the end of the file, so that every loop stops
// and no caller need check.
type parser struct {
	*lex.File
	i       int
	lines   []int32 // of each token
	depth   int
	imports []Module
	err     error
}

func parse(src string, scan func(string) (*lex.File, error), body func(*parser) []*Node) (*File, error) {
	src = strings.TrimLeft(src, "\ufeff")
	if strings.HasPrefix(src, "#!") {
		src = src[strings.IndexByte(src+"\n", '\n'):]
	}
	src = strings.Map(plainSpace, src)
	tokens, err := scan(src)
	if err != nil {
		return nil, err
	}
	defer tokens.Release()
	p := &parser{File: tokens, lines: make([]int32, tokens.Len())}
	lineAt := lineCounter(src)
	for i := range p.lines {
		p.lines[i] = int32(lineAt(tokens.Span(i).Start))
	}
	file := &File{Body: body(p), Size: tokens.Len()}
	if !p.at(lex.EOF) {
		p.fail()
	}
	if p.err != nil {
		return nil, p.err
	}
	if n := tooDeep(&Node{List: file.Body}, 0); n != nil {
		return nil, fmt.Errorf("line %d: %s", n.Line, nestedTooDeeply)
	}
	file.Imports = p.imports
	lineAt = lineCounter(src)
	for _, c := range tokens.Comments() {
		file.Comments = append(file.Comments, Comment{Line: lineAt(c.Start), Text: src[c.Start:c.End]})
	}
	return file, nil
}

// plainSpace turns the spaces that come with text pasted from a web page, such as the no-break one, into the usual one.
func plainSpace(r rune) rune {
	if r > unicode.MaxASCII && (unicode.IsSpace(r) || r == '\ufeff') {
		return ' '
	}
	return r
}

var nestedTooDeeply = fmt.Sprintf("the code is nested more than the limit of %d levels", MaxNesting)

// tooDeep returns a node that is past the limit, or nil. A chain is parsed in a loop, so descend does not see it.
func tooDeep(n *Node, depth int) *Node {
	if n == nil || depth > MaxNesting && n.Line > 0 {
		return n
	}
	for _, inner := range n.List {
		if found := tooDeep(inner, depth+1); found != nil {
			return found
		}
	}
	return cmp.Or(tooDeep(n.X, depth+1), tooDeep(n.Y, depth+1), tooDeep(n.Type, depth+1))
}

// lineCounter returns a function that gives the line of each offset, for offsets in rising order.
func lineCounter(src string) func(offset int) int {
	line, counted := 1, 0
	return func(offset int) int {
		line += strings.Count(src[counted:offset], "\n")
		counted = offset
		return line
	}
}

func (p *parser) fail() { p.stop("the syntax here is not understood") }

func (p *parser) stop(problem string) {
	if p.err == nil {
		p.err = p.Errorf(p.i, "%s", problem)
	}
	p.i = p.Len()
}

// descend counts one more level of recursion, until ascend.
func (p *parser) descend() {
	if p.depth++; p.depth > MaxNesting {
		p.stop(nestedTooDeeply)
	}
}

func (p *parser) ascend() { p.depth-- }

func (p *parser) at(kinds ...lex.Kind) bool { return slices.Contains(kinds, p.Kind(p.i)) }

// atWord reports whether the next token is one of the words.
func (p *parser) atWord(words ...string) bool {
	return p.Kind(p.i) == lex.Name && slices.Contains(words, p.Text(p.i))
}

// take passes over tokens of these kinds, if they come next in this order.
func (p *parser) take(kinds ...lex.Kind) bool {
	for n, kind := range kinds {
		if p.Kind(p.i+n) != kind {
			return false
		}
	}
	p.i += len(kinds)
	return true
}

// takeWord passes over the next token if it is one of the words.
func (p *parser) takeWord(words ...string) bool {
	found := p.atWord(words...)
	if found {
		p.i++
	}
	return found
}

func (p *parser) expect(kind lex.Kind) {
	if !p.take(kind) {
		p.fail()
	}
}

// node returns a node on the line of the next token.
func (p *parser) node(kind Kind) *Node {
	n := &Node{Kind: kind}
	if len(p.lines) > 0 {
		n.Line = int(p.lines[min(p.i, len(p.lines)-1)])
	}
	return n
}

// leaf makes a node of the next token, which must be of one of the kinds.
func (p *parser) leaf(kind Kind, from ...lex.Kind) *Node {
	n := p.node(kind)
	if !p.at(from...) {
		p.fail()
		return n
	}
	n.Text = p.Value(p.i)
	p.i++
	return n
}

func (p *parser) name() *Node { return p.leaf(Name, lex.Name) }

// member parses the name that follows a dot.
func (p *parser) member(of *Node) *Node {
	n := p.leaf(Member, lex.Name)
	n.X = of
	return n
}

// imported returns the node for a module, which the file is noted to import.
func (p *parser) imported(module string, line int) *Node {
	p.imports = append(p.imports, Module{Name: module, Line: line})
	return &Node{Kind: Import, Line: line, Text: module}
}

// bracketed parses what is inside the bracket that comes next, by calling item until it is used up. Commas and
// semicolons between items are passed over.
func (p *parser) bracketed(open lex.Kind, item func() *Node) []*Node {
	p.descend()
	defer p.ascend()
	end := p.Close(p.i)
	p.expect(open)
	var items []*Node
	for p.i < end && p.err == nil {
		if !p.take(',') && !p.take(';') {
			items = append(items, item())
		}
	}
	if p.i != end {
		p.fail()
	} else {
		p.i++
	}
	return items
}

// chain parses operands for as long as operator passes over something between them. Two or more make a node.
func (p *parser) chain(kind Kind, operand func() *Node, operator func() bool) *Node {
	first := operand()
	if !operator() {
		return first
	}
	n := wrap(kind, first, operand())
	for operator() {
		n.List = append(n.List, operand())
	}
	return n
}

// wrap returns a node that lists others, on the line of the first.
func wrap(kind Kind, first *Node, more ...*Node) *Node {
	return &Node{Kind: kind, Line: first.Line, List: append([]*Node{first}, more...)}
}

// guarded returns a condition with its Branch. opensWithKey says that the condition starts with a string and the word in.
func guarded(opensWithKey bool, condition, branch *Node) *Node {
	n := wrap(Other, condition, branch)
	if opensWithKey && condition.Kind == Other && len(condition.List) == 2 && condition.List[0].Kind == String {
		n.Flags = IfHas
	}
	return n
}

// around returns a node whose X is another.
func around(kind Kind, x *Node) *Node { return &Node{Kind: kind, Line: x.Line, X: x} }

// typeParameter declares a type that has at least what its bound has, which may be nil.
func typeParameter(name, bound *Node) *Node {
	alias := &Node{Kind: Alias, Line: name.Line}
	if bound != nil && (bound.Kind == Name || bound.Kind == Member) {
		alias.X = wrap(Object, around(Spread, bound))
	} else if bound != nil {
		alias.Type = bound // it is only named
	}
	return assign(name, alias, InBlock)
}

func assign(target, value *Node, flags Flags) *Node {
	return &Node{Kind: Assign, Flags: flags, Line: target.Line, X: target, Y: value}
}

// memberOf returns x.name, on the line of the name.
func memberOf(x, name *Node) *Node {
	return &Node{Kind: Member, Line: name.Line, X: x, Text: name.Text}
}

// negated returns the node for -x.
func negated(x *Node) *Node {
	if x.Kind == Number {
		return &Node{Kind: Number, Line: x.Line, Text: "-" + x.Text}
	}
	return wrap(Other, x)
}
