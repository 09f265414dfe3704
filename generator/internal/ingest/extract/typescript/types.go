package typescript

import (
	"strconv"
	"strings"

	"github.com/annals-archive/annals/generator/internal/ingest/extract/sdk"
	"github.com/annals-archive/annals/generator/internal/model/api"
	"github.com/annals-archive/annals/generator/internal/text/lex"
)

// typed is a type as it is written. What the model cannot hold, such as a function or a tuple, is unstated.
type typed struct {
	api.Type
	optional bool // it allows undefined
	absent   bool // it allows nothing else
	wrapped  bool // it, or a member of its union, is an Input or Output
}

func plain(kind api.Kind) typed { return typed{Type: api.Type{Kind: kind}} }

// wholeType reads a type that runs to the end of its statement, member or parameter.
func (p *parser) wholeType(end int) typed {
	t := p.unionType()
	if codeFollows := p.source && (p.Kind(p.at) == '{' || p.Kind(p.at) == '='); !codeFollows && !p.atEnd(end) {
		t = typed{optional: t.optional}
	}
	p.finish(end)
	return t
}

func (p *parser) unionType() typed {
	if p.depth++; p.depth > sdk.MaxDepth {
		p.fail("types are nested too deeply")
	}
	defer func() { p.depth-- }()
	if p.err != nil {
		return typed{}
	}
	p.accept('|')
	t := p.intersectionType()
	if p.Kind(p.at) != '|' {
		return t
	}
	var buffer [4]api.Type
	members, optional, wrapped := buffer[:0], false, false
	for {
		wrapped = wrapped || t.wrapped
		if optional = optional || t.optional; !t.absent {
			members = append(members, t.Type)
		}
		if !p.accept('|') {
			return typed{Type: sdk.Union(members), optional: optional, wrapped: wrapped}
		}
		t = p.intersectionType()
	}
}

func (p *parser) intersectionType() typed {
	promised := p.Is(p.at, "Promise")
	t := p.postfixType()
	for p.accept('&') {
		// Functions of 2019 return Promise<R> & R.
		if p.postfixType(); !promised {
			t = typed{}
		}
	}
	return t
}

func (p *parser) postfixType() typed {
	t := p.primaryType()
	for n := 0; p.Kind(p.at) == '['; n++ {
		switch {
		case p.Kind(p.at+1) == ']' && n < sdk.MaxDepth:
			t = typed{Type: api.ListOf(t.Type)}
		case p.Is(p.at+1, "keyof", "typeof"):
			_, constant := p.Dotted(p.at + 3)
			t = typed{Type: p.reference(valuesOf(constant))}
		case p.Kind(p.at+2) == ':' && p.Kind(p.Next(p.at)) == ':':
			return t // the next member, in a file without semicolons
		default:
			t = typed{}
		}
		p.at = p.Next(p.at)
	}
	return t
}

func (p *parser) primaryType() typed {
	switch start := p.at; p.Kind(start) {
	case lex.Name:
		return p.namedType()
	case '{':
		return p.objectType()
	case '(':
		if p.at = p.Next(start); p.accept(lex.Arrow) {
			p.unionType()
			return typed{}
		}
		p.at = start + 1
		t := p.unionType()
		if p.at != p.Close(start) {
			t = typed{}
		}
		p.at = p.Next(start)
		return t
	case '[':
		p.at = p.Next(start)
	case lex.String, lex.Number, '-':
		return p.literalType()
	}
	return typed{}
}

func (p *parser) literalType() (t typed) {
	literal, next := sdk.ReadLiteral(p.File, p.at)
	if p.at = next; literal.Kind != api.Unstated {
		t.Type = literal.Type()
	}
	return t
}

// objectType reads a map, or an anonymous object, which it declares under the name of its owner and member.
func (p *parser) objectType() typed {
	closing := p.Close(p.at)
	p.at++
	if p.Kind(p.at) == '[' && p.Is(p.at+2, "in") {
		p.at = closing + 1
		return typed{}
	}
	owner, member := p.owner, p.member
	if p.Kind(p.at) != '[' {
		p.owner = owner + ":" + member
	}
	decl := p.objectBody("", closing)
	if p.owner, p.member = owner, member; decl.Object == nil {
		return typed{Type: decl.Type}
	}
	id := owner + ":" + member
	if put(&p.anonymous, id, p.anonymous[id]+1); p.anonymous[id] > 1 {
		id += "~" + strconv.Itoa(p.anonymous[id])
	}
	id = strings.ReplaceAll(id, sdk.ScopeMark, "")
	p.module.Decls[id] = decl
	return typed{Type: sdk.Ref(p.text.Keep(p.module.Name, "#", id))}
}

func (p *parser) namedType() typed {
	for p.Is(p.at, "readonly") {
		p.at++
	}
	start := p.at
	var name string
	p.at, name = p.Dotted(start)
	switch name {
	case "string":
		return plain(api.String)
	case "number":
		return plain(api.Numeric)
	case "boolean":
		return plain(api.Boolean)
	case "any", "unknown":
		return plain(api.Any)
	case "undefined", "null", "void":
		return typed{optional: true, absent: true}
	case "true", "false":
		p.at = start
		return p.literalType()
	case "typeof", "keyof":
		p.at, _ = p.Dotted(p.at)
		return typed{}
	case "import":
		return p.importType()
	}
	first, last := p.typeArguments()
	if head, rest, _ := strings.Cut(name, "."); head != "pulumi" && p.module.Imports[head] == "@pulumi#" {
		name = "pulumi." + rest
	}
	switch name {
	case "pulumi.Input", "pulumi.Output", "pulumi.OutputInstance", "Input", "Output":
		first.wrapped = true
		return first
	case "Promise", "Readonly":
		return first
	case "Array", "ReadonlyArray":
		return typed{Type: api.ListOf(first.Type)}
	case "Record":
		return typed{Type: api.MapOf(last.Type)}
	case "":
		return typed{}
	}
	return typed{Type: p.reference(name)}
}

// importType reads the rest of import("./module").Name.
func (p *parser) importType() (t typed) {
	if p.Kind(p.at) == '(' && p.Kind(p.Next(p.at)) == '.' {
		from := p.moduleRef(p.Value(p.at + 1))
		var name string
		p.at, name = p.Dotted(p.Next(p.at) + 1)
		p.typeArguments()
		t.Type = sdk.Ref(p.text.Keep(sdk.Member(from, name)))
	}
	return t
}

// typeArguments reads <A, B, …> and returns the first and the last.
func (p *parser) typeArguments() (first, last typed) {
	start := p.at
	if !p.accept('<') {
		return first, last
	}
	first = p.unionType()
	for last = first; p.accept(','); {
		last = p.unionType()
	}
	if p.accept('>') {
		return first, last
	}
	p.at = start
	p.skipAngles()
	return typed{}, typed{}
}

// skipAngles passes over <…>, if that comes next.
func (p *parser) skipAngles() {
	if p.Kind(p.at) != '<' {
		return
	}
	for depth := 0; ; p.at = p.Next(p.at) {
		switch p.Kind(p.at) {
		case '<':
			depth++
		case '>':
			if depth--; depth == 0 {
				p.at++
				return
			}
		case ';', ')', ']', '}', lex.EOF:
			p.fail(`">" is missing`)
			return
		}
	}
}

// reference returns the type that a dotted name has here.
func (p *parser) reference(name string) api.Type {
	head, rest, _ := strings.Cut(name, ".")
	if imported, ok := p.module.Imports[head]; ok {
		return sdk.Ref(p.text.Keep(sdk.Member(imported, rest)))
	}
	if head == "pulumi" {
		return sdk.Ref(p.text.Keep("@pulumi#", rest))
	}
	if p.scope != "" {
		return sdk.Ref(p.text.Keep(p.module.Name, "#", p.scope, sdk.ScopeMark, name))
	}
	return sdk.Ref(p.text.Keep(p.module.Name, "#", name))
}
