package syntax

import "github.com/annals-archive/annals/generator/internal/text/lex"

func parseScript(p *parser) []*Node {
	var body []*Node
	for !p.at(lex.EOF) {
		body = append(body, script{p}.statement())
	}
	return hoisted(body)
}

// hoisted puts first the imports, functions and types, which a block may use above their declarations.
func hoisted(statements []*Node) []*Node {
	var first, rest []*Node
	for _, n := range statements {
		if n.Has(hoists) {
			first = append(first, n)
		} else {
			rest = append(rest, n)
		}
	}
	return append(first, rest...)
}

func (p script) block() *Node {
	n := p.node(Block)
	n.List = hoisted(p.bracketed('{', p.statement))
	return n
}

func (p script) statement() *Node {
	p.descend()
	defer p.ascend()
	var n *Node
	switch {
	case p.at(';'):
		n = p.node(Other)
	case p.at('{'):
		return p.block()
	case p.at('@'):
		return p.decorator()
	case !p.atWord("default") && p.take(lex.Name, ':'): // a label
		return p.statement()
	default:
		if n = p.control(); n != nil {
			return n
		}
		if n = p.declaration(); n == nil {
			n = p.simpleStatement()
		}
	}
	if !p.take(';') && !p.atStatementEnd() && p.Kind(p.i-1) != '}' {
		p.fail()
	}
	return n
}

func (p script) atStatementEnd() bool { return p.at(';', '}', lex.EOF) || p.onNewLine() }

func (p script) simpleStatement() *Node {
	n := p.node(Other)
	switch {
	case p.takeWord("return"):
		if n.Kind = Return; !p.atStatementEnd() {
			n.X = p.expressions()
		}
	case p.takeWord("throw", "break", "continue"):
		if !p.atStatementEnd() {
			n.List = []*Node{p.expressions()}
		}
	default:
		return p.expressions()
	}
	return n
}

// control parses a condition, a loop or a part of one, or returns nil. An else, a case or a catch is a statement of
// its own, since each is only a Branch.
func (p script) control() *Node {
	switch {
	case p.takeWord("if", "while", "with", "switch"):
		return guarded(p.Kind(p.i+1) == lex.String && p.Is(p.i+2, "in"), p.group('('), wrap(Branch, p.statement()))
	case p.takeWord("else"):
		if p.atWord("if") {
			return p.node(Other) // so that a long chain does not nest
		}
		return wrap(Branch, p.statement())
	case p.takeWord("do"):
		body := p.statement()
		p.takeWord("while")
		return wrap(Other, body, p.group('('))
	case p.takeWord("try", "finally"):
		return p.statement()
	case p.takeWord("catch"):
		caught := p.node(Other)
		if p.at('(') {
			caught.List = p.bracketed('(', p.parameter)
		}
		return wrap(Branch, wrap(Block, caught, p.block()))
	case p.atWord("case"), p.Is(p.i, "default", ":"):
		return p.switchCase()
	case p.takeWord("for"):
		p.takeWord("await")
		loop := p.node(Block)
		loop.List = p.bracketed('(', p.loopClause)
		loop.List = append(loop.List, p.statement())
		return wrap(Branch, loop)
	}
	return nil
}

func (p script) switchCase() *Node {
	n := p.node(Branch)
	if p.takeWord("case") {
		n.List = append(n.List, p.expressions())
	} else {
		p.i++
	}
	p.expect(':')
	for !p.at('}', lex.EOF) && !p.atWord("case", "default") {
		n.List = append(n.List, p.statement())
	}
	return n
}

// loopClause parses one of the three parts of a for, or its one part with of or in.
func (p script) loopClause() *Node {
	var target *Node
	if p.atVariables() {
		variables := p.variables()
		if !p.atWord("of", "in") {
			return variables
		}
		target = variables.List[0]
	} else if x := p.expressions(); p.atWord("of") {
		target = assign(x, nil, 0)
	} else {
		return x
	}
	if p.takeWord("in") {
		target.Y = wrap(Template, p.expressions())
	} else {
		p.i++
		target.Y = around(Item, p.expression())
	}
	return target
}
