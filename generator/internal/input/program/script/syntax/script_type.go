package syntax

import (
	"cmp"
	"strings"

	"github.com/annals-archive/annals/generator/internal/text/lex"
)

// maxLookahead bounds the tokens, outside further brackets, that are looked at to tell a type from an expression.
const maxLookahead = 200

// mayBeInType reports whether token i could be part of a type.
func (p script) mayBeInType(i int) bool {
	switch p.Kind(i) {
	case lex.Name, lex.String, lex.Number, '.', '|', '(', '[', '{', '<', '>':
		return true
	case '&':
		return p.Kind(i+1) != '&'
	case lex.Opaque:
		return strings.ContainsAny(p.Text(i)[:1], "`}")
	}
	return false
}

// afterAngles returns the token after the ">" that closes the "<" at start, or start if no types can stand between.
func (p script) afterAngles(start int) int {
	conditional := false
	for i, depth, seen := start, 0, 0; seen < maxLookahead; i, seen = p.Next(i), seen+1 {
		switch kind := p.Kind(i); {
		case kind == '<':
			depth++
		case kind == '>':
			if depth--; depth == 0 {
				return i + 1
			}
		case kind == '=' && p.Kind(i-1) != '<' && p.Kind(i-1) != '>', kind == ',', kind == lex.Arrow, kind == '-':
		case p.Is(i, "extends"):
			conditional = true
		case conditional && (kind == '?' || kind == ':'):
		case !p.mayBeInType(i):
			return start
		}
	}
	return start
}

// afterType returns the first token from i on that is no part of a type without arrows.
func (p script) afterType(i int) int {
	for seen := 0; seen < maxLookahead && p.mayBeInType(i); seen++ {
		if p.Kind(i) == '<' {
			i = max(p.afterAngles(i), i+1)
		} else {
			i = p.Next(i)
		}
	}
	return i
}

// atTypeArguments tells f<T>(x) from a comparison.
func (p script) atTypeArguments() bool {
	after := p.afterAngles(p.i)
	if after == p.i || p.Kind(p.i+1) == '<' {
		return false
	}
	if p.Kind(after) == lex.EOF || p.Is(after, "implements") || p.lines[after] > p.lines[after-1] {
		return true
	}
	return strings.IndexByte("({)]},;`", p.Text(after)[0]) >= 0
}

func (p script) typeArguments() []*Node {
	var types []*Node
	for p.expect('<'); p.err == nil && !p.take('>'); p.take(',') {
		types = append(types, p.typeExpression())
	}
	return types
}

// typeParameters parses <T extends A = B>, if that comes next, and declares each as a type with all that its bound has.
func (p script) typeParameters() *Node {
	named := p.node(Generic)
	if !p.take('<') {
		return named
	}
	for ; p.err == nil && !p.take('>'); p.take(',') {
		for p.Kind(p.i+1) == lex.Name && !p.Is(p.i+1, "extends") && p.takeWord("const", "in", "out") {
			continue
		}
		name := p.name()
		var bound *Node
		if p.takeWord("extends") {
			bound = p.typeExpression()
		}
		if named.List = append(named.List, typeParameter(name, bound)); p.take('=') {
			named.List = append(named.List, p.typeExpression())
		}
	}
	return named
}

// annotation parses a colon and a type, or returns nil if none comes next.
func (p script) annotation() *Node {
	if !p.take(':') {
		return nil
	}
	return p.typeExpression()
}

func (p script) typeExpression() *Node {
	p.descend()
	defer p.ascend()
	t := p.unionType()
	if p.onNewLine() && p.Kind(p.i+1) == ':' || !p.takeWord("extends") {
		return t
	}
	condition := wrap(Generic, t, p.unionType())
	if !p.take('?') {
		return condition // infer T extends U
	}
	n := wrap(Either, p.typeExpression())
	p.expect(':')
	n.X, n.List = condition, append(n.List, p.typeExpression())
	return n
}

func (p script) unionType() *Node {
	p.take('|')
	return p.chain(Either, p.intersectionType, func() bool { return p.take('|') })
}

// intersectionType parses A & B as {...A, ...B}.
func (p script) intersectionType() *Node {
	p.take('&')
	n := p.chain(Sum, p.postfixType, func() bool { return p.Kind(p.i+1) != '&' && p.take('&') })
	if n.Kind == Sum {
		n.Kind = Object
		for i, part := range n.List {
			n.List[i] = around(Spread, part)
		}
	}
	return n
}

func (p script) postfixType() *Node {
	p.descend()
	defer p.ascend()
	t := p.primaryType()
	for !p.onNewLine() && p.at('[') {
		if keys := p.bracketed('[', p.typeExpression); len(keys) == 0 {
			t = around(List, t)
		} else {
			t = &Node{Kind: Lookup, Line: keys[0].Line, X: t, Y: keys[0]}
		}
	}
	return t
}

func (p script) primaryType() *Node {
	switch {
	case p.at('<'), p.at('(') && p.Kind(p.Next(p.i)) == lex.Arrow:
		return p.functionType()
	case p.at('('):
		n := p.node(Either)
		n.List = p.bracketed('(', p.typeExpression)
		return n
	case p.at('['):
		n := p.node(List)
		n.List = p.bracketed('[', p.tupleItem)
		return n
	case p.at('{'):
		return p.objectType()
	case p.atTemplate():
		return &Node{Kind: Template, List: []*Node{{Kind: Generic, List: p.template(p.typeExpression).List}}}
	case p.at(lex.String, lex.Number, '-'), p.atWord("true", "false", "null", "undefined"):
		p.take('-')
		return p.primary()
	case p.endsOperand(p.i + 1):
	case p.takeWord("readonly", "unique", "abstract", "new", "asserts"):
		return p.postfixType()
	case p.takeWord("keyof", "infer"):
		return wrap(Generic, p.postfixType())
	case p.takeWord("typeof"):
		return around(TypeOf, p.namedType())
	}
	t := p.namedType()
	if !p.onNewLine() && p.takeWord("is") {
		return wrap(Generic, p.typeExpression())
	}
	return t
}

func (p script) namedType() *Node {
	t := p.name()
	if t.Text == "import" {
		t = p.call(t)
	}
	for p.take('.') {
		t = p.member(t)
	}
	if p.at('<') && !p.onNewLine() {
		t = around(Generic, t)
		t.List = p.typeArguments()
	}
	return t
}

func (p script) tupleItem() *Node {
	p.take('.', '.', '.')
	if !p.take(lex.Name, ':') {
		p.take(lex.Name, '?', ':')
	}
	t := p.typeExpression()
	p.take('?')
	return t
}

// functionType parses a signature, whose result follows a colon or an arrow.
func (p script) functionType() *Node {
	function, setUp := p.signature()
	named := &Node{Kind: Generic, Line: function.Line, List: append(setUp, function.Type)}
	if function.Y != nil {
		for _, parameter := range function.Y.List {
			named.List = append(named.List, cmp.Or(parameter.Y, parameter))
		}
	}
	for _, parameter := range function.List {
		named.List = append(named.List, parameter.Type)
	}
	if p.take(lex.Arrow) {
		named.List = append(named.List, p.typeExpression())
	}
	return named
}

func (p script) objectType() *Node {
	n := p.node(Object)
	n.List = p.bracketed('{', func() *Node {
		if p.at('(', '<') {
			return &Node{Kind: Field, X: p.functionType()}
		}
		p.takeSign()
		field := p.key()
		if p.takeSign(); p.take('?') {
			field.Flags |= Optional
		}
		if p.at('(', '<') {
			field.X = p.functionType()
		} else {
			field.X = p.annotation()
		}
		return field
	})
	return n
}

// takeSign passes over the sign of -readonly or +? in a mapped type.
func (p script) takeSign() {
	if p.at('+', '-') {
		p.i++
	}
}
