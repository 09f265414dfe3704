package syntax

import "github.com/annals-archive/annals/generator/internal/text/lex"

// property parses one entry of an object.
func (p script) property() *Node {
	if p.take('.', '.', '.') {
		return around(Spread, p.expression())
	}
	field := p.key()
	switch {
	case p.take(':'):
		field.X = p.expression()
	case p.at('(', '<'):
		field.X = p.function("this")
	default:
		field.X = &Node{Kind: Name, Line: field.Line, Text: field.Text}
		if p.take('=') {
			field.X = assign(field.X, p.expression(), 0)
		}
	}
	return field
}

// key parses the modifiers and name of a member of an object, a class or a type.
func (p script) key() *Node {
	var flags Flags
	for p.atModifier() {
		switch p.Text(p.i) {
		case "static":
			flags |= Static
		case "get":
			flags |= Getter
		}
		p.i++
	}
	p.take('*')
	p.take('#')
	field := p.node(Field)
	if p.at('[') {
		field.Y = p.computedKey()
	} else {
		field = p.leaf(Field, lex.Name, lex.String, lex.Number)
	}
	field.Flags = flags
	return field
}

// computedKey parses [key], and in types also [key: string] and [key in Keys as Other].
func (p script) computedKey() *Node {
	if p.Kind(p.i+1) != lex.Name || p.Kind(p.i+2) != ':' && !p.Is(p.i+2, "in") {
		return p.group('[')
	}
	n := p.node(Generic)
	n.List = p.bracketed('[', func() *Node {
		if !p.takeWord("as") {
			p.i += 2
		}
		return p.typeExpression()
	})
	return n
}

// atModifier reports whether the next word qualifies a name, rather than being one.
func (p script) atModifier() bool {
	if !p.atWord("public", "private", "protected", "readonly", "static", "abstract", "override", "declare", "accessor", "async", "get", "set") {
		return false
	}
	switch p.Kind(p.i + 1) {
	case lex.Name, lex.String, lex.Number, '[', '{', '*', '#':
		return true
	}
	return false
}

// class parses a class, whose name is nil if it has none.
func (p script) class() (name, class *Node) {
	p.descend()
	defer p.ascend()
	class = p.node(Class)
	class.X = p.node(List)
	p.i++
	if p.at(lex.Name) && !p.atWord("extends", "implements") {
		name = p.name()
	}
	class.Y = p.typeParameters()
	named := p.node(Generic)
	if p.takeWord("extends") {
		class.X.List = append(class.X.List, p.postfix(p.primary(), true))
	}
	for p.takeWord("implements") || p.take(',') {
		named.List = append(named.List, p.typeExpression())
	}
	class.Size = p.Next(p.i) - p.i
	class.List = append(p.bracketed('{', p.classMember), named)
	return name, class
}

func (p script) classMember() *Node {
	if p.at('@') {
		return p.decorator()
	}
	if p.Kind(p.i+1) == '{' && p.takeWord("static") {
		return p.block()
	}
	field := p.key()
	if !p.take('?') {
		p.take('!')
	}
	if p.at('(', '<') {
		if field.X = p.function("this"); field.X.X == nil {
			return field.X // an overload
		}
		if field.Text == "constructor" {
			field.Text = Constructor
		}
		return field
	}
	field.Type = p.annotation()
	if p.take('=') {
		if field.X = p.expression(); field.X.Kind == Function {
			field.X.Text = "this" // an arrow function serves as a method
		}
	}
	return field
}

func (p script) decorator() *Node {
	p.i++
	return p.postfix(p.primary(), true)
}
