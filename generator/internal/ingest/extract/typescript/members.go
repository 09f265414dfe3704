package typescript

import (
	"bytes"
	"strings"

	"github.com/annals-archive/annals/generator/internal/ingest/extract/sdk"
	"github.com/annals-archive/annals/generator/internal/model/api"
	"github.com/annals-archive/annals/generator/internal/text/lex"
)

// The classes that resources extend, as references.
const (
	customBase    = "@pulumi#CustomResource"
	providerBase  = "@pulumi#ProviderResource"
	componentBase = "@pulumi#ComponentResource"
)

type class struct {
	name          string
	base          string // a reference
	doc           doc
	fields        *api.Object
	constructor   signature
	methods       []signature
	state         string // the name of the interface that the static get takes
	hasIsInstance bool
}

func (c *class) isResource() bool {
	return c.base == customBase || c.base == providerBase || c.base == componentBase
}

// argsType returns the type of the constructor's arguments. Hand-written ones may take other things first.
func (c *class) argsType() api.Type {
	for _, p := range c.constructor.params {
		if p.Name == "args" || p.Name == "config" {
			return p.Type
		}
	}
	if params := c.constructor.params; len(params) > 1 && params[1].Name != "opts" {
		return params[1].Type
	}
	return api.Type{}
}

type signature struct {
	name    string
	doc     doc
	params  []api.Property
	result  api.Type
	void    bool
	invokes bool // it takes pulumi.InvokeOptions
}

func (p *parser) classDecl(start, end int) {
	c := &class{doc: p.doc(start)}
	if p.Kind(p.at) == lex.Name && !p.Is(p.at, "extends") {
		name := p.name()
		c.name = p.scoped(name)
		p.declareWith(c.doc, start, name, api.Class)
	}
	p.owner, p.member = c.name, ""
	p.skipAngles()
	if p.acceptWord("extends") {
		c.base = p.postfixType().Ref
	}
	for more := p.acceptWord("implements"); more; more = p.accept(',') {
		p.postfixType()
	}
	closing, bottom := p.body(end), len(p.scratch.Stack)
	for p.at < closing && p.err == nil {
		p.readMember(closing, c)
	}
	c.fields = sdk.NewObject(c.name, p.file, p.scratch.Stack[bottom:])
	p.at, p.scratch.Stack = closing+1, p.scratch.Stack[:bottom]
	p.classes = append(p.classes, c)
	// As a type, a class that turns out to have no token is an object of unknown shape.
	decl := sdk.Decl{Resource: c.isResource(), Type: api.Type{Kind: api.Nested}, Object: c.fields}
	if c.base != "" && !strings.HasPrefix(c.base, "@") {
		decl.Extends = []api.Type{sdk.Ref(c.base)}
	}
	p.module.Decls[c.name] = decl
}

// objectBody reads members up to the closing brace. With nothing but an index signature, they make a map.
func (p *parser) objectBody(name string, closing int) sdk.Decl {
	bottom := len(p.scratch.Stack)
	var indexed api.Type
	for p.at < closing && p.err == nil {
		if p.Is(p.at, "readonly", "[") {
			p.at++
		}
		if p.Kind(p.at) == '[' && p.Kind(p.Next(p.at)) == ':' {
			p.at = p.Next(p.at) + 1
			indexed = api.MapOf(p.wholeType(closing).Type)
		} else {
			p.readMember(closing, nil)
		}
	}
	properties := p.scratch.Stack[bottom:]
	p.at, p.scratch.Stack = closing+1, p.scratch.Stack[:bottom]
	if len(properties) == 0 && indexed.Kind == api.Map {
		return sdk.Decl{Type: indexed}
	}
	return sdk.Decl{Object: sdk.NewObject(name, p.file, properties)}
}

// modifiers passes over words such as readonly, which are names where nothing follows them.
func (p *parser) modifiers() (static, hidden bool) {
	for p.Kind(p.at) == lex.Name {
		if next := p.Kind(p.at + 1); next != lex.Name && next != lex.String && next != lex.Number && next != '[' {
			break
		}
		switch p.Text(p.at) {
		case "static":
			static = true
		case "private", "protected":
			hidden = true
		case "readonly", "public", "abstract", "override", "declare", "async", "get", "set", "accessor":
		default:
			return static, hidden
		}
		p.at++
	}
	return static, hidden
}

// readMember reads a member of an object, or of the class c. A property goes on the stack.
func (p *parser) readMember(end int, c *class) {
	start := p.at
	static, hidden := p.modifiers()
	switch p.Kind(p.at) {
	case lex.Name, lex.String, lex.Number:
	case '[', '(', '<', '#', '-', '+', ';': // computed and private names, call signatures, mapped types
		p.finish(end)
		return
	default:
		p.fail("this is not a member")
		return
	}
	name := p.Value(p.at)
	p.at++
	optional := p.accept('?')
	p.accept('!')
	switch next := p.Kind(p.at); {
	case next != ':' && next != '(' && next != '<' && next != '=' && !p.atEnd(end):
		p.fail("this is not a member")
	case c != nil && static:
		p.staticMember(c, name)
		p.finish(end)
	case hidden || next != ':' && c == nil:
		p.finish(end)
	case next == ':':
		p.at++
		p.property(start, end, p.text.Keep(name), optional)
	case name == "constructor":
		// The signature that has the code is hidden by any before it.
		if f := p.signature(name, end); c.constructor.name == "" || p.Kind(p.at-1) != '}' {
			c.constructor = f
		}
	case next == '(' && name != "":
		isAccessor := p.at-2 >= start && (p.Is(p.at-2, "get") || p.Is(p.at-2, "set"))
		method := p.signature(p.text.Keep(name), end)
		if method.doc = p.doc(start); !isAccessor {
			c.methods = append(c.methods, method)
		}
	default:
		p.finish(end)
	}
}

func (p *parser) staticMember(c *class, name string) {
	c.hasIsInstance = c.hasIsInstance || name == "isInstance"
	if name == "get" {
		for i := p.at; i < p.Close(p.at); i++ {
			if p.Is(i, "state", "?", ":") {
				c.state = p.text.Keep(p.Text(i + 3))
			}
		}
	}
}

func (p *parser) property(start, end int, name string, optional bool) {
	outer := p.member
	p.member = name
	t, doc := p.wholeType(end), p.doc(start)
	p.member = outer
	if doc.deprecated && strings.HasPrefix(p.file, "types/") {
		p.module.Traits |= allDeprecations
	}
	if p.generated && optional && t.optional && t.wrapped && p.Kind(p.at-2) == '>' && strings.HasSuffix(p.owner, "Args") {
		p.module.Traits |= sdk.UnsetInside
	}
	p.scratch.Stack = append(p.scratch.Stack, api.Property{
		Name: name, Type: t.Type, Required: api.Stated(!optional && !t.optional), Plain: sdk.Plain(t.wrapped),
		Docs: doc.text, Deprecated: api.Stated(doc.deprecated), Deprecation: doc.deprecation,
	})
	sdk.FoldConstant(&p.scratch.Stack[len(p.scratch.Stack)-1])
}

// signature reads the parameters and the result of a function.
func (p *parser) signature(name string, end int) signature {
	f := signature{name: name}
	p.skipAngles()
	if p.Kind(p.at) != '(' {
		p.fail("parameters are missing")
		return f
	}
	closing := p.Close(p.at)
	for p.at++; p.at < closing && p.err == nil; {
		param := api.Property{Name: p.text.Keep(p.Text(p.at))}
		p.at = p.Next(p.at)
		param.Required = api.Stated(!p.accept('?'))
		if p.member = name + ":" + param.Name; p.accept(':') {
			t := p.wholeType(closing)
			param.Type, param.Plain = t.Type, sdk.Plain(t.wrapped)
		} else {
			p.finish(closing)
		}
		f.invokes = f.invokes || strings.HasPrefix(param.Type.Ref, "@pulumi#Invoke")
		f.params = append(f.params, param)
	}
	if p.at, p.member = closing+1, name+":"; p.accept(':') {
		result := p.wholeType(end)
		f.result, f.void = result.Type, result.absent
	} else {
		p.finish(end)
	}
	return f
}

// doc is a doc comment.
type doc struct {
	text        string
	deprecated  bool
	deprecation string
}

// doc returns the comment before token i, without its stars and escapes.
func (p *parser) doc(i int) (d doc) {
	comment := p.DocComment(i)
	if comment == "" {
		return d
	}
	out, tag, fenced := p.scratch.Bytes[:0], -1, false
	for line := range strings.Lines(comment) {
		line = stripStar(line)
		switch {
		case strings.HasPrefix(line, "```"):
			fenced = !fenced
		case strings.HasPrefix(line, deprecatedTag) && (tag < 0 || fenced):
			tag = len(out) // an unclosed fence must not hide it, so the last one in a fence counts
		}
		if len(out) > 0 || line != "\n" {
			out = append(out, line...)
		}
	}
	if p.scratch.Bytes = out; tag >= 0 {
		d.deprecated, d.deprecation = true, p.tidy(out[tag+len(deprecatedTag):])
		out = out[:tag]
	}
	d.text = p.tidy(out)
	return d
}

const deprecatedTag = "@deprecated"

func stripStar(line string) string {
	i := 0
	for i < len(line) && (line[i] == ' ' || line[i] == '\t') {
		i++
	}
	if i < len(line) && line[i] == '*' {
		if i++; i < len(line) && line[i] == ' ' {
			i++
		}
	}
	return line[i:]
}

func (p *parser) tidy(raw []byte) string {
	text := p.text.KeepBytes(bytes.TrimSpace(raw))
	text = strings.ReplaceAll(text, "*&#47;", "*/")
	return sdk.TidyDocs(strings.ReplaceAll(text, "\r\n", "\n"))
}
