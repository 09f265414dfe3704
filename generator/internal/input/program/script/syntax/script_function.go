package syntax

import "github.com/annals-archive/annals/generator/internal/text/lex"

func (p script) atFunction() bool { return p.atWord("function") || p.Is(p.i, "async", "function") }

// namedFunction parses what starts with the word function. The name is nil if it has none.
func (p script) namedFunction() (name, function *Node) {
	p.takeWord("async")
	p.i++
	p.take('*')
	if p.at(lex.Name) {
		name = p.name()
	}
	return name, p.function("")
}

// function parses a signature and the body that follows it, if one does. self is its name for the object that it is
// called on.
func (p script) function(self string) *Node {
	start := p.i
	n, setUp := p.signature()
	n.Text = self
	if p.at('{') {
		n.X = p.block()
		n.X.List = append(setUp, n.X.List...)
	}
	n.Size = p.i - start
	return n
}

// signature parses a function's parameters and result type. It also returns the statements that they stand for:
// constructor(private x) means this.x = x.
func (p script) signature() (function *Node, setUp []*Node) {
	function = p.node(Function)
	if p.at('<') {
		function.Y = p.typeParameters()
	}
	function.List = p.bracketed('(', func() *Node {
		for p.at('@') {
			setUp = append(setUp, p.decorator())
		}
		isField := p.atModifier()
		for p.atModifier() {
			p.i++
		}
		parameter := p.parameter()
		if isField && parameter.X.Kind == Name {
			this := &Node{Kind: Name, Line: parameter.Line, Text: "this"}
			setUp = append(setUp, assign(memberOf(this, parameter.X), parameter.X, 0))
		}
		return parameter
	})
	if len(function.List) > 0 && function.List[0].X.Text == "this" {
		function.List = function.List[1:]
	}
	function.Type = p.annotation()
	return function, setUp
}

// parameter parses one parameter, or one declaration of a variable.
func (p script) parameter() *Node {
	flags := InBlock
	if p.take('.', '.', '.') {
		flags |= Rest
	}
	n := assign(p.primary(), nil, flags)
	if !p.take('?') && p.Kind(p.i+1) == ':' {
		p.take('!')
	}
	n.Type = p.annotation()
	if p.take('=') {
		n.Y = p.expression()
	}
	return n
}

func (p script) atArrowFunction() bool {
	i := p.i
	if p.atWord("async") && p.Kind(i+1) != lex.Arrow {
		i++
	}
	if p.Kind(i) == '<' {
		i = p.afterAngles(i)
	}
	if p.Kind(i) != '(' && p.Kind(i) != lex.Name {
		return false
	}
	after := p.Next(i)
	// In a ? (b) : c => d, and in case (b): c => d, the colon starts no result type.
	if p.Kind(i) == '(' && p.Kind(after) == ':' && p.Kind(p.i-1) != '?' && !p.Is(p.i-1, "case") {
		after = p.afterType(after + 1)
	}
	return p.Kind(after) == lex.Arrow
}

func (p script) arrowFunction() *Node {
	start := p.i
	if p.Kind(p.i+1) != lex.Arrow {
		p.takeWord("async")
	}
	n, setUp := p.node(Function), []*Node(nil)
	if p.at(lex.Name) {
		n.List = []*Node{assign(p.name(), nil, InBlock)}
	} else {
		n, setUp = p.signature()
	}
	p.expect(lex.Arrow)
	if p.at('{') {
		n.X = p.block()
	} else {
		n.X = wrap(Block, around(Return, p.expression()))
	}
	n.X.List, n.Size = append(setUp, n.X.List...), p.i-start
	return n
}
