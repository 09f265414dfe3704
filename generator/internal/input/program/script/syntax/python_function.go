package syntax

import "github.com/annals-archive/annals/generator/internal/text/lex"

func (p python) def(line int) *Node {
	p.outer = map[string]bool{}
	name, n := p.name(), p.node(Function)
	n.Y = p.typeParameters()
	n.List = p.bracketed('(', func() *Node { return p.parameter(true) })
	if p.take(lex.Arrow) {
		n.Type = asType(p.expression())
	}
	n.X = &Node{Kind: Block, List: p.suite(line)}
	n.List, n.Size = withoutMarks(n.List), p.i-line
	return assign(name, n, InFunction)
}

func (p python) lambda() *Node {
	start, n := p.i, p.node(Function)
	for p.i++; p.err == nil && !p.take(':'); p.take(',') {
		n.List = append(n.List, p.parameter(false))
	}
	n.X = around(Return, p.expression())
	n.List, n.Size = withoutMarks(n.List), p.i-start
	return n
}

// typeParameters parses [T: Bound, *Ts], if that comes next.
func (p python) typeParameters() *Node {
	named := p.node(Generic)
	if !p.at('[') {
		return named
	}
	for _, parameter := range withoutMarks(p.bracketed('[', func() *Node { return p.parameter(true) })) {
		named.List = append(named.List, typeParameter(parameter.X, parameter.Type))
	}
	return named
}

// parameter parses one parameter. It returns nil for a lone * or /.
func (p python) parameter(annotated bool) *Node {
	flags := InBlock
	switch {
	case p.take('*', '*'):
		flags |= Keywords
	case p.take('*'), p.take('/'):
		if flags |= Rest; !p.at(lex.Name) {
			return nil
		}
	}
	n := assign(p.name(), nil, flags)
	if annotated && p.take(':') {
		n.Type = asType(p.item())
	}
	if p.take('=') {
		n.Y = p.expression()
	}
	return n
}

func withoutMarks(parameters []*Node) (kept []*Node) {
	for _, parameter := range parameters {
		if parameter != nil {
			kept = append(kept, parameter)
		}
	}
	return kept
}

func (p python) class(line int) *Node {
	name, n := p.name(), p.node(Class)
	n.Y = p.typeParameters()
	if n.X = p.node(List); p.at('(') {
		n.X.List = p.bracketed('(', p.argument)
	}
	for _, statement := range p.suite(line) {
		n.List = append(n.List, classMember(statement))
	}
	n.Size = p.i - line
	return assign(name, n, InFunction)
}

// classMember turns a statement in a class into a Field, if it declares one.
func classMember(statement *Node) *Node {
	if statement.Kind != Assign || statement.X.Kind != Name {
		return statement
	}
	field := &Node{Kind: Field, Flags: Static, Line: statement.Line, Text: statement.X.Text, X: statement.Y, Type: statement.Type}
	method := field.X
	if method == nil || method.Kind != Function {
		return field
	}
	if len(method.List) > 0 && !statement.Has(selfless) && !method.List[0].Has(Rest) {
		method.Text, method.List = method.List[0].X.Text, method.List[1:]
	}
	if statement.Has(replaced) {
		return method
	}
	if field.Flags = statement.Flags & (Static | Getter); field.Text == "__init__" {
		field.Text = Constructor
	}
	return field
}
