package syntax

import (
	"strings"

	"github.com/annals-archive/annals/generator/internal/text/lex"
)

// script parses JavaScript and TypeScript as one language.
type script struct{ *parser }

// onNewLine reports whether a line break comes before the next token, where it may end a statement.
func (p script) onNewLine() bool { return strings.Contains(p.Before(p.i), "\n") }

// expressions parses expressions with commas between them.
func (p script) expressions() *Node {
	return p.chain(Block, p.expression, func() bool { return p.take(',') })
}

func (p script) expression() *Node {
	p.descend()
	defer p.ascend()
	if p.atArrowFunction() {
		return p.arrowFunction()
	}
	x := p.chain(Either, p.conjunction, func() bool {
		return p.Kind(p.i+1) != '=' && (p.take(lex.Or) || p.take(lex.Coalesce))
	})
	switch {
	case p.take('?'):
		n := around(Either, x)
		n.List = append(n.List, p.expression())
		p.expect(':')
		n.List = append(n.List, p.expression())
		return n
	case p.take('='):
		return assign(x, p.expression(), 0)
	case p.take(lex.Or, '='), p.take(lex.Coalesce, '='), p.take('&', '&', '='):
		return wrap(Block, wrap(Branch, assign(x, p.expression(), 0)), plainTarget(x))
	case p.take('+', '='):
		return assign(x, wrap(Sum, plainTarget(x), p.expression()), 0)
	}
	return x
}

// plainTarget returns the target of an assignment for use as a value too. Only a dotted name is given twice, since
// anything that holds further assignments would double at each level.
func plainTarget(x *Node) *Node {
	root := x
	for root.Kind == Member {
		root = root.X
	}
	if root.Kind != Name {
		return &Node{Kind: Other, Line: x.Line}
	}
	return x
}

// conjunction parses a && b, whose value is b or nothing of use.
func (p script) conjunction() *Node {
	operands := []*Node{p.comparison()}
	for p.Kind(p.i+2) != '=' && p.take('&', '&') {
		operands = append(operands, p.comparison())
	}
	last := len(operands) - 1
	if last == 0 {
		return operands[0]
	}
	n := wrap(Either, operands[last], p.node(Null))
	n.X = wrap(Other, operands[0], operands[1:last]...)
	return n
}

// comparison parses all the operators whose results are not followed, with no regard to their precedence.
func (p script) comparison() *Node {
	return p.chain(Other, p.instanceTest, func() bool {
		switch text := p.Text(p.i); {
		case p.atWord("in"), strings.HasPrefix(text, "=="), strings.HasPrefix(text, "!="):
			p.i++
		case p.at('-', '*', '/', '%', '<', '>', '^', '|'), p.at('&') && p.Kind(p.i+1) != '&':
			p.i++
			for p.Before(p.i) == "" && p.at('*', '<', '>', '=') {
				p.i++
			}
		default:
			return false
		}
		return true
	})
}

func (p script) instanceTest() *Node {
	x := p.sum()
	for p.takeWord("instanceof") {
		x = &Node{Kind: Narrow, Line: x.Line, X: x, Y: p.sum()}
	}
	return x
}

func (p script) sum() *Node {
	return p.chain(Sum, p.cast, func() bool { return p.Kind(p.i+1) != '=' && p.take('+') })
}

func (p script) cast() *Node {
	x := p.unary()
	for !p.onNewLine() && p.takeWord("as", "satisfies") {
		x = around(Cast, x)
		x.Type = p.typeExpression()
	}
	return x
}

func (p script) unary() *Node {
	prefixWord := p.atWord("await", "typeof", "void", "delete", "yield") && !p.endsOperand(p.i+1)
	if !prefixWord && !p.at('!', '~', '+', '-', '<') {
		return p.postfix(p.primary(), true)
	}
	p.descend()
	defer p.ascend()
	if p.at('<') {
		types := p.typeArguments()
		n := around(Cast, p.unary())
		n.Type = &Node{Kind: Either, Line: n.Line, List: types}
		return n
	}
	operator := p.Text(p.i)
	p.i++
	switch operator {
	case "await":
		return p.unary()
	case "delete":
		return around(Delete, p.unary())
	case "-":
		return negated(p.unary())
	case "yield":
		p.take('*')
		return wrap(Other, p.expression())
	}
	return wrap(Other, p.unary())
}

// endsOperand reports whether token i shows that the word before it stands alone.
func (p script) endsOperand(i int) bool {
	return strings.IndexByte(")]},;:.=", byte(p.Kind(i))) >= 0 || p.Kind(i) == lex.EOF
}

// postfix parses the members, indexes and calls that follow x.
func (p script) postfix(x *Node, calls bool) *Node {
	for {
		dotted := p.Kind(p.i+1) != '.' && p.take('.')
		if !dotted && p.Kind(p.i+2) != lex.Number && p.take('?', '.') {
			if dotted = true; !p.at('(') {
				x = around(Present, x)
			}
		}
		switch {
		case p.at('[') && p.Text(p.i) == "[":
			x = &Node{Kind: Index, X: x, Line: p.node(Index).Line, Y: p.group('[')}
		case p.at('(') && calls:
			x = p.call(x)
		case p.at('<') && p.atTypeArguments():
			x = &Node{Kind: Block, Line: x.Line, List: []*Node{{Kind: Generic, List: p.typeArguments()}, x}}
		case dotted:
			p.take('#')
			x = p.member(x)
		case p.atTemplate():
			x = &Node{Kind: Call, Line: x.Line, X: x, List: []*Node{p.template(p.expressions)}}
		case p.onNewLine():
			return x
		case p.take('!'):
			if !p.at('(', '=') {
				x = around(Present, x)
			}
		case p.Before(p.i+1) == "" && (p.take('+', '+') || p.take('-', '-')):
			x = wrap(Other, x)
		default:
			return x
		}
	}
}

func (p script) call(callee *Node) *Node {
	n := &Node{Kind: Call, Line: callee.Line, X: callee, List: p.bracketed('(', p.item)}
	if callee.Kind == Block && len(callee.List) == 2 && callee.List[0].Kind == Generic {
		n.Type, n.X = callee.List[0], callee.List[1]
	}
	if callee.Kind == Member && callee.Text == "isInstance" && len(n.List) == 1 {
		return &Node{Kind: Narrow, Line: n.Line, X: n.List[0], Y: callee.X}
	}
	loads := callee.Kind == Name && (callee.Text == "require" || callee.Text == "import")
	if loads && len(n.List) > 0 && n.List[0].Kind == String {
		return p.imported(n.List[0].Text, n.Line)
	}
	return n
}

// item parses an argument, or an item of a list.
func (p script) item() *Node {
	if p.take('.', '.', '.') {
		return around(Spread, p.expression())
	}
	return p.expression()
}

// group parses expressions in brackets, whose value is that of the last.
func (p script) group(open lex.Kind) *Node {
	n := p.node(Block)
	if n.List = p.bracketed(open, p.item); len(n.List) == 1 {
		return n.List[0]
	}
	return n
}

func (p script) primary() *Node {
	switch p.Kind(p.i) {
	case lex.Name:
		return p.word()
	case lex.String:
		return p.leaf(String, lex.String)
	case lex.Number:
		return p.leaf(Number, lex.Number)
	case '(':
		return p.group('(')
	case '[':
		return p.list()
	case '{':
		n := p.node(Object)
		n.List = p.bracketed('{', p.property)
		return n
	case '#':
		p.i++
		return p.name()
	case '.':
		p.i++
		n := p.leaf(Number, lex.Number)
		n.Text = "0." + n.Text
		return n
	}
	if p.atTemplate() {
		return p.template(p.expressions)
	}
	n := p.node(Other)
	if !strings.HasPrefix(p.Text(p.i), "/") || !p.take(lex.Opaque) {
		p.fail()
	} else if p.Before(p.i) == "" {
		p.take(lex.Name) // the flags of a regular expression
	}
	return n
}

func (p script) list() *Node {
	if p.Text(p.i) != "[" {
		n := p.node(Other) // a JSX element
		n.List = p.bracketed('[', func() *Node { return p.group('(') })
		return n
	}
	n := p.node(List)
	p.bracketed('[', func() *Node {
		for gap := p.i - 1; p.Kind(gap) == ',' && (p.Kind(gap-1) == ',' || p.Kind(gap-1) == '['); gap-- {
			n.List = append(n.List, p.node(Null)) // as in [, second]
		}
		n.List = append(n.List, p.item())
		return nil
	})
	return n
}

// word parses what starts with a name or a keyword.
func (p script) word() *Node {
	switch p.Text(p.i) {
	case "true", "false":
		return p.leaf(Boolean, lex.Name)
	case "null", "undefined":
		return p.leaf(Null, lex.Name)
	case "super":
		n := p.name()
		n.Text = Super
		return n
	case "class":
		_, class := p.class()
		return class
	case "new":
		if p.Kind(p.i+1) != '.' {
			return p.construction()
		}
	}
	if p.atFunction() {
		_, function := p.namedFunction()
		return function
	}
	return p.name()
}

func (p script) construction() *Node {
	p.descend()
	defer p.ascend()
	p.i++
	class := p.postfix(p.primary(), false)
	if p.at('(') {
		return p.call(class)
	}
	return around(Call, class)
}

func (p script) atTemplate() bool { return p.at(lex.Opaque) && p.Text(p.i)[0] == '`' }

// template parses a template string, with hole for what is in each of its holes.
func (p script) template(hole func() *Node) *Node {
	n := p.node(Template)
	if text := p.Text(p.i); !strings.HasSuffix(text, "${") {
		n.Kind, n.Text = String, strings.Trim(text, "`")
	}
	for p.at(lex.Opaque) && strings.HasSuffix(p.Text(p.i), "${") {
		p.i++
		n.List = append(n.List, hole())
	}
	p.expect(lex.Opaque)
	return n
}
