package syntax

import (
	"strings"

	"github.com/annals-archive/annals/generator/internal/text/lex"
)

// asType turns an annotation, which is parsed as an expression, into a type.
func asType(n *Node) *Node {
	switch n.Kind {
	case Index:
		arguments := []*Node{n.Y}
		if n.Y.Kind == List {
			arguments = n.Y.List
		}
		if n.X.Text == "Literal" {
			return &Node{Kind: Either, Line: n.Line, List: arguments}
		}
		return &Node{Kind: Generic, Line: n.Line, X: n.X, List: asTypes(arguments)}
	case Sum:
		return &Node{Kind: Either, Line: n.Line, List: asTypes(n.List)}
	case List:
		return &Node{Kind: Generic, Line: n.Line, List: asTypes(n.List)}
	case String:
		return quotedType(n)
	}
	return n
}

func asTypes(nodes []*Node) []*Node {
	types := make([]*Node, len(nodes))
	for i, n := range nodes {
		types[i] = asType(n)
	}
	return types
}

// quotedType parses an annotation that is written as a string. One within it is not read.
func quotedType(quoted *Node) *Node {
	file, err := parse(quoted.Text, lex.Python, func(p *parser) []*Node {
		for i := range p.lines {
			p.lines[i] = int32(quoted.Line)
		}
		p.expect(lex.Line)
		return []*Node{python{parser: p}.expression()}
	})
	if err != nil || strings.ContainsAny(quoted.Text, `"'`) {
		return &Node{Kind: Other, Line: quoted.Line}
	}
	return asType(file.Body[0])
}
