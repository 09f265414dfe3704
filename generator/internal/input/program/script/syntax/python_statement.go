package syntax

import (
	"strings"

	"github.com/annals-archive/annals/generator/internal/text/lex"
)

func parsePython(p *parser) []*Node { return python{p, map[string]bool{}}.statements(p.Len()) }

// statements parses the statements up to the token end.
func (p python) statements(end int) []*Node {
	p.descend()
	defer p.ascend()
	var body []*Node
	var decorators Flags
	for p.i < end && p.err == nil {
		line := p.i
		p.expect(lex.Line)
		if p.take('@') {
			decorator := p.expression()
			body, decorators = append(body, decorator), decorators|decoratorFlags[decorator.Text]
			continue
		}
		if n := p.compound(line); n != nil {
			n.Flags |= decorators
			body = append(body, n)
		} else {
			body = append(body, p.simpleStatements()...)
		}
		decorators = 0
	}
	return body
}

// decoratorFlags are put on the Assign of a function, for its class to read.
var decoratorFlags = map[string]Flags{
	"staticmethod": Static | selfless, "classmethod": Static, "property": Getter, "cached_property": Getter, "setter": replaced, "overload": replaced,
}

// suite parses a colon and the block under the line that it ends.
func (p python) suite(line int) []*Node {
	if p.expect(':'); !p.at(lex.Line) {
		return p.simpleStatements()
	}
	return p.statements(p.BlockEnd(line))
}

// compound parses a statement with a block under it, or returns nil. An elif, an else or an except is a statement of
// its own, since each is only a Branch.
func (p python) compound(line int) *Node {
	p.takeWord("async")
	n := p.node(Branch)
	switch {
	case p.takeWord("def"):
		return p.def(line)
	case p.takeWord("class"):
		return p.class(line)
	case p.takeWord("if", "elif", "while"):
		return guarded(p.Kind(p.i) == lex.String && p.Is(p.i+1, "in"), p.expression(), &Node{Kind: Branch, List: p.suite(line)})
	case p.takeWord("for"):
		n.List = append(n.List, p.loopVariables(p.expressions, InFunction))
	case p.takeWord("try", "finally"):
		n.Kind = Other
	case p.takeWord("else"):
	case p.takeWord("except"):
		p.take('*')
		n.List = p.withItems()
	case p.takeWord("with"):
		n.Kind, n.List = Other, p.withItems()
	case p.atWord("match") && p.Kind(p.LineEnd(line)-1) == ':':
		p.i++
		n.Kind, n.List = Other, []*Node{p.expressions()}
	case p.atWord("case") && p.Kind(p.i+1) != ':' && p.Find(p.i, p.LineEnd(line), ':') < p.LineEnd(line):
		n.List = p.casePattern(line)
	default:
		return nil
	}
	n.List = append(n.List, p.suite(line)...)
	return n
}

// casePattern returns the dotted names in a pattern, which may be classes or constants.
func (p python) casePattern(line int) (names []*Node) {
	for end := p.Find(p.i, p.LineEnd(line), ':'); p.i < end; {
		if !p.at(lex.Name) || p.Kind(p.i+1) != '.' {
			p.i++
			continue
		}
		name := p.name()
		for p.take('.') {
			name = p.member(name)
		}
		names = append(names, name)
	}
	return names
}

// withItems parses "a as b, c" up to the colon.
func (p python) withItems() (items []*Node) {
	item := func() *Node {
		x := p.expression()
		if p.takeWord("as") {
			return assign(p.unary(), wrap(Other, x), InFunction)
		}
		return x
	}
	if p.at('(') && p.Kind(p.Next(p.i)) == ':' {
		return p.bracketed('(', item)
	}
	for ; !p.at(':', lex.EOF); p.take(',') {
		items = append(items, item())
	}
	return items
}

func (p python) simpleStatements() []*Node {
	statements := []*Node{p.simpleStatement()}
	for p.take(';') && !p.at(lex.Line, lex.EOF) {
		statements = append(statements, p.simpleStatement())
	}
	if !p.at(lex.Line, lex.EOF) {
		p.fail()
	}
	return statements
}

func (p python) simpleStatement() *Node {
	n := p.node(Other)
	switch {
	case p.takeWord("import"):
		n.List = p.separated(p.importModule)
	case p.takeWord("from"):
		return p.importNames()
	case p.takeWord("global", "nonlocal"):
		for _, name := range p.separated(p.name) {
			p.outer[name.Text] = true
		}
	case p.takeWord("return"):
		if n.Kind = Return; !p.atExpressionEnd() {
			n.X = p.expressions()
		}
	case p.takeWord("del"):
		n.List = p.separated(func() *Node { return around(Delete, p.expression()) })
	case p.takeWord("raise", "assert"):
		for ; !p.atExpressionEnd(); p.takeWord("from") {
			n.List = append(n.List, p.expressions())
		}
	case p.Kind(p.i+1) == lex.Name && (p.Kind(p.i+2) == '=' || p.Kind(p.i+2) == '[') && !p.Is(p.i+1, "in") && p.takeWord("type"):
		name := p.name()
		p.typeParameters()
		p.expect('=')
		return assign(name, p.expression(), InFunction)
	default:
		return p.assignment()
	}
	return n
}

// separated parses items with commas between them.
func (p python) separated(item func() *Node) []*Node {
	items := []*Node{item()}
	for p.take(',') && !p.atExpressionEnd() {
		items = append(items, item())
	}
	return items
}

// assignment parses an expression, and what is assigned to it if anything is.
func (p python) assignment() *Node {
	p.descend()
	defer p.ascend()
	x := p.expressions()
	n := assign(x, nil, InFunction)
	if x.Kind == Name && p.outer[x.Text] {
		n.Flags = 0
	}
	if p.take(':') {
		n.Type = asType(p.expression())
	}
	switch {
	case p.take('='):
		n.Y = p.assignment()
	case p.take('+', '='), p.take('|', '='):
		n.Y = wrap(Sum, plainTarget(x), p.expressions())
	case n.Type == nil:
		return x
	}
	return n
}

// dottedName parses the name of a module, with the dots that make it relative.
func (p python) dottedName() string {
	var name strings.Builder
	for p.at('.') || p.at(lex.Name) && !p.atWord("import", "as") {
		name.WriteString(p.Text(p.i))
		p.i++
	}
	return name.String()
}

// importModule parses "a.b", which declares a, or "a.b as c".
func (p python) importModule() *Node {
	name := p.node(Name)
	module := p.imported(p.dottedName(), name.Line)
	if p.takeWord("as") {
		return assign(p.name(), module, InFunction)
	}
	name.Text, _, _ = strings.Cut(module.Text, ".")
	p.imports = append(p.imports, Module{Name: name.Text, Line: name.Line, Perhaps: true})
	return wrap(Other, module, assign(name, &Node{Kind: Import, Line: name.Line, Text: name.Text}, InFunction))
}

// importNames parses what follows the word from.
func (p python) importNames() *Node {
	n := p.node(Other)
	module := p.imported(p.dottedName(), n.Line)
	if !p.takeWord("import") {
		p.fail()
	}
	item := func() *Node {
		name := p.name()
		inside := module.Text + "." + name.Text
		if strings.HasSuffix(module.Text, ".") {
			inside = module.Text + name.Text
		}
		p.imports = append(p.imports, Module{Name: inside, Line: n.Line, Perhaps: true})
		value := memberOf(module, name)
		if p.takeWord("as") {
			name = p.name()
		}
		return assign(name, value, InFunction)
	}
	switch {
	case p.take('*'):
		return around(Star, module)
	case p.at('('):
		n.List = p.bracketed('(', item)
	default:
		n.List = p.separated(item)
	}
	return n
}
