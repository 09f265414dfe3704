package syntax

import (
	"strings"

	"github.com/annals-archive/annals/generator/internal/text/lex"
)

// python parses Python.
type python struct {
	*parser
	outer map[string]bool // the names that the function around has declared global or nonlocal
}

// expressions parses an expression, or a tuple without brackets.
func (p python) expressions() *Node { return p.tuple(p.item) }

func (p python) tuple(item func() *Node) *Node {
	first := item()
	if !p.at(',') {
		return first
	}
	n := wrap(List, first)
	for p.take(',') && !p.atExpressionEnd() {
		n.List = append(n.List, item())
	}
	return n
}

func (p python) atExpressionEnd() bool {
	return p.at(lex.Line, lex.EOF, ';', ':', '=', ')', ']', '}') || p.atWord("in")
}

// item parses an expression that may have stars before it.
func (p python) item() *Node {
	switch {
	case p.take('*', '*'):
		n := around(Spread, p.expression())
		n.Flags = Keywords
		return n
	case p.take('*'):
		return around(Spread, p.expression())
	}
	return p.expression()
}

func (p python) expression() *Node {
	p.descend()
	defer p.ascend()
	switch {
	case p.atWord("lambda"):
		return p.lambda()
	case p.takeWord("yield"):
		if p.takeWord("from"); p.atExpressionEnd() {
			return p.node(Other)
		}
		return wrap(Other, p.expressions())
	}
	x := p.disjunction()
	switch {
	case p.take(':', '='):
		return assign(x, p.expression(), InFunction)
	case p.takeWord("if"):
		n := wrap(Either, x)
		if n.X = p.disjunction(); p.takeWord("else") {
			n.List = append(n.List, p.expression())
		}
		return n
	}
	return x
}

func (p python) disjunction() *Node {
	return p.chain(Either, p.comparison, func() bool { return p.takeWord("or", "and") })
}

// comparison parses all the operators whose results are not followed, with no regard to their precedence.
func (p python) comparison() *Node {
	return p.chain(Other, p.sum, func() bool {
		start := p.i
		for p.takeWord("in", "is", "not") || p.take(lex.Opaque) {
			continue
		}
		if p.i == start && p.at('-', '*', '/', '%', '@', '&', '^', '<', '>') {
			for p.i++; p.Before(p.i) == "" && p.at('*', '/', '<', '>', '='); {
				p.i++
			}
		}
		return p.i > start
	})
}

func (p python) sum() *Node {
	return p.chain(Sum, p.unary, func() bool { return p.Kind(p.i+1) != '=' && (p.take('+') || p.take('|')) })
}

func (p python) unary() *Node {
	p.descend()
	defer p.ascend()
	switch {
	case p.takeWord("await"):
		return p.unary()
	case p.take('-'):
		return negated(p.unary())
	case p.take('+'), p.take('~'), p.takeWord("not"):
		return wrap(Other, p.unary())
	}
	x := p.primary()
	for p.at('.', '(', '[') {
		switch {
		case p.take('.'):
			x = p.attribute(x)
		case p.at('('):
			x = p.call(x)
		default:
			x = p.subscript(x)
		}
	}
	return x
}

func (p python) attribute(x *Node) *Node {
	n := p.member(x)
	if n.Text == "__init__" {
		n.Text = Constructor
	}
	return n
}

func (p python) call(callee *Node) *Node {
	n := &Node{Kind: Call, Line: callee.Line, X: callee, List: p.bracketed('(', p.argument)}
	if callee.Kind == Name && callee.Text == "super" {
		return &Node{Kind: Name, Line: n.Line, Text: Super}
	}
	if callee.Text == "isinstance" && len(n.List) == 2 {
		return &Node{Kind: Narrow, Line: n.Line, X: n.List[0], Y: asType(n.List[1])}
	}
	if callee.Text == "cast" && len(n.List) == 2 && n.List[1].Kind != Field {
		return &Node{Kind: Cast, Line: n.Line, X: n.List[1], Type: asType(n.List[0])}
	}
	return n
}

func (p python) argument() *Node {
	if p.Kind(p.i+1) != '=' || !p.at(lex.Name) {
		return p.comprehension(List, p.item())
	}
	field := p.leaf(Field, lex.Name)
	p.i++
	field.X = p.expression()
	return field
}

// subscript parses x[key], or x[a:b] as x.slice(a, b).
func (p python) subscript(x *Node) *Node {
	n, slices := p.node(Index), false
	keys := p.bracketed('[', func() *Node {
		if !p.take(':') {
			return p.item()
		}
		slices = true
		return p.node(Null)
	})
	switch {
	case slices:
		n.Kind, n.X, n.List = Call, &Node{Kind: Member, Line: n.Line, X: x, Text: "slice"}, keys
	case len(keys) == 1:
		n.X, n.Y = x, keys[0]
	default:
		n.X, n.Y = x, &Node{Kind: List, Line: n.Line, List: keys}
	}
	return n
}

func (p python) primary() *Node {
	switch {
	case p.atString():
		return p.strings()
	case p.atWord("True", "False"):
		n := p.leaf(Boolean, lex.Name)
		n.Text = strings.ToLower(n.Text)
		return n
	case p.atWord("None"):
		return p.leaf(Null, lex.Name)
	case p.at(lex.Number):
		return p.leaf(Number, lex.Number)
	case p.take('.', '.', '.'), p.take('.', lex.Number):
		return p.node(Other)
	case p.at('(', '[', '{'):
		return p.display()
	}
	return p.name()
}

// atString reports whether a string comes next, perhaps with a prefix.
func (p python) atString() bool {
	next := p.Text(p.i + 1)
	prefixed := p.at(lex.Name) && len(p.Text(p.i)) <= 2 && strings.Trim(strings.ToLower(p.Text(p.i)), "rbuft") == ""
	return p.at(lex.String) || prefixed && next != "" && (next[0] == '"' || next[0] == '\'')
}

// strings parses strings that follow each other, which make one.
func (p python) strings() *Node {
	n := p.node(String)
	var text strings.Builder
	for p.atString() {
		if p.take(lex.Name); p.at(lex.String) {
			text.WriteString(p.leaf(String, lex.String).Text)
		} else {
			n.Kind, n.List = Template, append(n.List, p.bracketed('[', p.hole)...)
		}
	}
	n.Text = text.String()
	return n
}

// hole parses the code in an f-string, which may end with = or !r.
func (p python) hole() *Node {
	n := p.node(Other)
	n.List = p.bracketed('(', func() *Node {
		if p.take('=') || p.take('!', lex.Name) {
			return p.node(Null)
		}
		return p.comprehension(List, p.item())
	})
	return n
}

// display parses a tuple, list, set or dict, or an expression in parentheses.
func (p python) display() *Node {
	n, open, end := p.node(List), p.Kind(p.i), p.Close(p.i)
	comprehends := false
	n.List = p.bracketed(open, func() *Node {
		item := p.item()
		if open == '{' && p.take(':') {
			item = &Node{Kind: Field, Line: item.Line, Y: item, X: p.expression()}
		}
		if item.Kind == Field || item.Has(Keywords) {
			n.Kind = Object
		}
		comprehends = p.atWord("for", "async")
		return p.comprehension(n.Kind, item)
	})
	if len(n.List) == 1 && (comprehends || open == '(' && p.Kind(end-1) != ',') {
		return n.List[0]
	}
	if len(n.List) == 0 && open == '{' {
		n.Kind = Object
	}
	return n
}

// comprehension parses the clauses that follow an item, if any do. The result is a List or an Object.
func (p python) comprehension(kind Kind, item *Node) *Node {
	if !p.atWord("for", "async") {
		return item
	}
	n := &Node{Kind: Block, Line: item.Line}
	for {
		switch {
		case p.takeWord("async"):
		case p.takeWord("for"):
			n.List = append(n.List, p.loopVariables(p.disjunction, InBlock))
		case p.takeWord("if"):
			n.List = append(n.List, p.disjunction())
		case kind == Object:
			n.List = append(n.List, wrap(Object, item))
			return n
		default:
			n.List = append(n.List, wrap(Sum, wrap(List, item))) // as a Sum, its length is unknown
			return n
		}
	}
}

// loopVariables parses what follows the word for.
func (p python) loopVariables(source func() *Node, flags Flags) *Node {
	target := p.tuple(func() *Node {
		if p.take('*') {
			return around(Spread, p.unary())
		}
		return p.unary()
	})
	if !p.takeWord("in") {
		p.fail()
	}
	return assign(target, around(Item, source()), flags)
}
