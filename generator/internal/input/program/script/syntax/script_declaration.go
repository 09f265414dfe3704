package syntax

import "github.com/annals-archive/annals/generator/internal/text/lex"

// declaration parses a statement that declares names, or returns nil.
func (p script) declaration() *Node {
	for p.beforeName("declare", "abstract") || p.Is(p.i, "const", "enum") || p.Is(p.i, "await", "using") {
		p.i++
	}
	switch {
	case p.atVariables():
		return p.variables()
	case p.atFunction():
		name, function := p.namedFunction()
		if function.X == nil {
			return function // an overload
		}
		return declare(name, function, hoists)
	case p.atWord("class"):
		name, class := p.class()
		return declare(name, class, 0)
	case p.beforeName("interface"), p.beforeName("type") && !p.Is(p.i+1, "as"):
		return p.typeDeclaration()
	case p.beforeName("enum"):
		return p.enum()
	case p.beforeName("namespace", "module"), p.Is(p.i, "global", "{"), p.atWord("module") && p.Kind(p.i+1) == lex.String:
		return p.namespace()
	case p.atWord("import") && p.Kind(p.i+1) != '(' && p.Kind(p.i+1) != '.':
		return p.importDeclaration()
	case p.takeWord("export"):
		return p.export()
	}
	return nil
}

// beforeName reports whether one of the words comes next, with a name after it on its line. Elsewhere it is a name itself.
func (p script) beforeName(words ...string) bool {
	return p.atWord(words...) && p.Kind(p.i+1) == lex.Name && p.lines[p.i] == p.lines[p.i+1]
}

// declare gives a value a name, unless that is nil.
func declare(name, value *Node, flags Flags) *Node {
	if name == nil {
		return value
	}
	return assign(name, value, InBlock|flags)
}

func (p script) atVariables() bool {
	next := p.Kind(p.i + 1)
	return p.atWord("const", "let", "var") && (next == lex.Name || next == '[' || next == '{') || p.beforeName("using")
}

func (p script) variables() *Node {
	n, flags := p.node(Other), InBlock
	if p.atWord("var") {
		flags = InFunction
	}
	for p.i++; len(n.List) == 0 || p.take(','); {
		variable := p.parameter()
		variable.Flags = flags
		n.List = append(n.List, variable)
	}
	return n
}

// typeDeclaration parses a type alias or an interface.
func (p script) typeDeclaration() *Node {
	p.i++
	name, alias := p.name(), p.node(Alias)
	alias.Type = p.typeParameters()
	if p.take('=') {
		alias.X = p.typeExpression()
		return declare(name, alias, hoists)
	}
	var bases []*Node
	for p.takeWord("extends") || p.take(',') {
		bases = append(bases, around(Spread, p.namedType()))
	}
	alias.X = p.objectType()
	alias.X.List = append(bases, alias.X.List...)
	return declare(name, alias, hoists)
}

func (p script) enum() *Node {
	p.i++
	name, members := p.name(), p.node(Object)
	members.List = p.bracketed('{', func() *Node {
		member := p.key()
		if member.X = p.node(Other); p.take('=') {
			member.X = p.expression()
		}
		return member
	})
	return declare(name, members, 0)
}

func (p script) namespace() *Node {
	p.takeWord("namespace", "module")
	name, n := p.leaf(Name, lex.Name, lex.String), p.node(Namespace)
	for p.take('.') {
		name.Text += "." // its members are not followed
		p.name()
	}
	if p.at('{') {
		n.List = p.block().List
	}
	return declare(name, n, 0)
}

func (p script) importDeclaration() *Node {
	n := p.node(Other)
	n.Flags = hoists
	p.i++
	if !p.Is(p.i+1, "from") && p.Kind(p.i+1) != ',' && p.Kind(p.i+1) != '=' {
		p.takeWord("type")
	}
	if p.Kind(p.i+1) == '=' {
		name := p.name()
		p.i++
		return declare(name, p.expression(), 0)
	}
	module := p.node(Import)
	for !p.at(lex.String, lex.EOF) {
		switch {
		case p.take(','), p.Kind(p.i+1) == lex.String && p.takeWord("from"):
		case p.at('{'):
			n.List = append(n.List, p.specifiers(module, "")...)
		case p.take('*', lex.Name):
			n.List = append(n.List, declare(p.name(), module, 0))
		default:
			name := p.name()
			n.List = append(n.List, declare(name, &Node{Kind: Member, Line: name.Line, X: module, Text: "default"}, 0))
		}
	}
	p.source(module)
	if len(n.List) == 0 {
		n.List = append(n.List, module)
	}
	return n
}

// source parses the module that an import or export ends with, into a node that its names already refer to.
func (p script) source(module *Node) {
	name := p.leaf(String, lex.String)
	module.Text = p.imported(name.Text, name.Line).Text
	if p.Kind(p.i+1) == '{' && p.takeWord("with", "assert") {
		p.i = p.Next(p.i)
	}
}

// specifiers parses {a, b as c}. The names are taken from a module, or from the file itself if that is nil.
func (p script) specifiers(module *Node, prefix string) []*Node {
	return p.bracketed('{', func() *Node {
		if p.Kind(p.i+1) == lex.Name && !p.Is(p.i+1, "as") {
			p.takeWord("type")
		}
		value := p.leaf(Name, lex.Name, lex.String)
		name := *value
		if p.takeWord("as") {
			name = *p.leaf(Name, lex.Name, lex.String)
		}
		if name.Text = prefix + name.Text; module != nil {
			value = memberOf(module, value)
		}
		return declare(&name, value, 0)
	})
}

// export parses what follows that word. All that a file declares is taken to be exported.
func (p script) export() *Node {
	p.descend()
	defer p.ascend()
	n, module := p.node(Other), p.node(Import)
	if next := p.Kind(p.i + 1); next == '{' || next == '*' {
		p.takeWord("type")
	}
	switch {
	case p.at('{') && !p.Is(p.Next(p.i), "from"):
		n.List = p.specifiers(nil, Exported)
		return n
	case p.at('{'):
		n.List = p.specifiers(module, Exported)
	case p.Is(p.i, "*", "as"):
		p.i += 2
		name := p.leaf(Name, lex.Name, lex.String)
		name.Text = Exported + name.Text
		n = declare(name, module, 0)
	case p.take('*'):
		n = around(Star, module)
	case p.takeWord("default"):
		return p.defaultExport()
	case p.take('='):
		return assign(&Node{Kind: Member, X: &Node{Kind: Name, Text: "module"}, Text: "exports"}, p.expression(), 0)
	case p.Is(p.i, "as", "namespace"):
		p.i += 3
		return n
	default:
		for p.at('@') {
			p.decorator()
		}
		if declared := p.declaration(); declared != nil {
			return declared
		}
		p.fail()
	}
	p.takeWord("from")
	p.source(module)
	return n
}

func (p script) defaultExport() *Node {
	name := p.node(Name)
	name.Text = Exported + "default"
	declared := p.declaration()
	if declared == nil {
		declared = p.expression()
	}
	return declare(name, declared, 0)
}
