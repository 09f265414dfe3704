package typescript

import (
	"slices"
	"strconv"
	"strings"

	"github.com/zeebo/xxh3"

	"github.com/annals-archive/annals/generator/internal/ingest/extract/sdk"
	"github.com/annals-archive/annals/generator/internal/model/api"
	"github.com/annals-archive/annals/generator/internal/text/lex"
)

// declarations is what a .d.ts file says.
type declarations struct {
	file       string
	module     *sdk.Module
	usesPulumi bool
	classes    []*class
	exports    []sdk.Export // of the top level, or of the namespace being read
	functions  []signature
	variables  []api.Property    // of the top level
	writable   map[string]bool   // the …Args interfaces whose members are not readonly
	defaulters map[string]string // each …ProvideDefaults function → the interface that it fills in
}

// parser reads a .d.ts file. It is strict about statements and members, so that a damaged file is noticed,
// and lenient about types, of which hand-written code has every sort.
type parser struct {
	*lex.File
	declarations
	at        int // the next token
	depth     int
	err       error
	scope     string // the enclosing namespaces, dotted
	owner     string // the declaration being read, and
	member    string // its member: together they name an anonymous type
	text      sdk.Text
	scratch   *sdk.Scratch
	anonymous map[string]int // how many anonymous types each member has had

	source       bool          // the file is no .d.ts, and so has code between its declarations
	internal     bool          // the module has no exports
	generated    bool          // its script has the generator's header
	listsExports bool          // the namespace being read has an export { … }
	addition     *sdk.Addition // to another module, while that is being read

	known   *nestedTypes // nil unless the file is one of nested types
	context uint64       // see dependOn
}

func parseDeclarations(file, src string, generated bool, known *nestedTypes) (*declarations, error) {
	p := &parser{declarations: declarations{file: file, module: sdk.NewModule(moduleName(file), file)}}
	p.source, p.internal, p.generated = isSource(file), isInternal(p.module.Name), generated
	if p.known = known; known != nil {
		p.module.Decls, p.context = make(map[string]sdk.Decl, known.Len()), xxh3.HashString(strconv.FormatBool(generated))
		defer known.Done()
	}
	p.scratch = sdk.NewScratch()
	defer p.scratch.Release()
	if p.File, p.err = lex.Script(src); p.err == nil {
		p.statements(p.Len())
		p.Release()
	}
	return &p.declarations, p.err
}

func (p *parser) fail(problem string) {
	if p.err == nil {
		p.err = p.Errorf(p.at, "%s", problem)
	}
}

// accept passes over the next token if it is of the given kind.
func (p *parser) accept(kind lex.Kind) bool {
	if p.Kind(p.at) != kind {
		return false
	}
	p.at++
	return true
}

func (p *parser) acceptWord(word string) bool {
	return p.Text(p.at) == word && p.accept(lex.Name)
}

// name passes over a name and returns a copy of it.
func (p *parser) name() string {
	if !p.accept(lex.Name) {
		p.fail("a name is missing")
		return ""
	}
	return p.text.Keep(p.Text(p.at - 1))
}

func (p *parser) scoped(name string) string {
	if p.scope == "" {
		return name
	}
	return p.text.Keep(p.scope, ".", name)
}

func (p *parser) statements(end int) {
	for p.at < end && p.err == nil {
		if !p.accept(';') {
			p.statement(end)
		}
	}
}

func (p *parser) statement(end int) {
	start := p.at
	exported := p.acceptWord("export")
	isDefault := exported && p.acceptWord("default")
	p.acceptWord("declare")
	p.acceptWord("abstract")
	if p.Is(p.at, "const", "enum") || p.Is(p.at, "type", "{") || p.Is(p.at, "type", "*") || p.Is(p.at, "async") {
		p.at++
	}
	keyword := p.Text(p.at)
	p.at++
	switch keyword {
	case "interface":
		if p.known != nil && p.scope != "" && p.addition == nil && len(p.classes) == 0 {
			p.nestedType(start, end)
		} else {
			p.interfaceDecl(start, end)
		}
	case "class":
		p.classDecl(start, end)
	case "namespace", "module", "global":
		p.namespaceDecl(start, end)
	case "function":
		p.functionDecl(start, end)
	case "const", "let", "var":
		p.variableDecl(start, end)
	case "type":
		p.aliasDecl(start, end)
	case "enum":
		p.enumDecl(start)
	case "import":
		p.acceptWord("type")
		p.importDecl(end, false)
	default:
		p.at--
		switch {
		case exported && (keyword == "{" || keyword == "*"):
			p.importDecl(end, true)
		case isDefault || exported && (keyword == "=" || keyword == "as"):
			p.finish(end)
		case p.source:
			p.at = p.Next(p.at)
			p.finish(end)
		default:
			p.fail("this is not a declaration")
		}
	}
}

// atEnd reports whether the statement or member that is being read stops here.
func (p *parser) atEnd(end int) bool {
	kind := p.Kind(p.at)
	return p.at >= end || kind == ';' || kind == ',' ||
		(kind == lex.Name || kind == lex.String) && strings.Contains(p.Before(p.at), "\n")
}

// finish passes over what is left of a statement or member.
func (p *parser) finish(end int) {
	for !p.atEnd(end) {
		if p.Kind(p.at) == '<' {
			p.skipAngles()
			continue
		}
		p.at = p.Next(p.at)
	}
	if p.at < end && !p.accept(';') {
		p.accept(',')
	}
}

// body passes to the next "{" and returns its closing brace.
func (p *parser) body(end int) int {
	if p.at = p.Find(p.at, end, '{'); p.at == end {
		p.fail("a body is missing")
		return end
	}
	p.at++
	return p.Close(p.at - 1)
}

func (p *parser) namespaceDecl(start, end int) {
	_, name := p.Dotted(p.at)
	if name == "" {
		p.additionDecl(end)
		return
	}
	closing, outer := p.body(end), p.scope
	if p.depth++; p.depth > sdk.MaxDepth {
		p.fail("namespaces are nested too deeply")
	}
	name = p.text.Keep(name)
	p.scope = p.scoped(name)
	p.declareNamespace(start, name, p.innerExports(closing))
	p.at, p.scope = closing+1, outer
	p.depth--
}

func (p *parser) interfaceDecl(start, end int) {
	name := p.name()
	if n := len(p.classes); n > 0 && p.classes[n-1].state == name {
		p.at = p.body(end) + 1 // it repeats the inputs and outputs, and is two fifths of a resource's file
		return
	}
	if e := p.declare(start, name, api.TypeAlias); e != nil && p.addition != nil {
		e.Inner = p.addedMembers(name, p.body(end))
		return
	}
	id := p.scoped(name)
	p.owner, p.member = id, ""
	p.skipAngles()
	var bases []api.Type
	for more := p.acceptWord("extends"); more; more = p.accept(',') {
		bases = append(bases, p.postfixType().Type)
	}
	closing := p.body(end)
	if p.scope == "" && strings.HasSuffix(name, "Args") && p.at < closing && !p.Is(p.at, "readonly") {
		put(&p.writable, name, true)
	}
	decl := p.objectBody(id[len(id)-len(name):], closing)
	if decl.Object != nil {
		decl.Extends = bases
	}
	p.declareInterface(id, decl)
}

func (p *parser) declareInterface(id string, decl sdk.Decl) {
	if first := p.module.Decls[id]; first.Object != nil && decl.Object != nil { // interfaces of one name merge
		decl.Extends = slices.Concat(decl.Extends, first.Extends)
		decl.Object = sdk.NewObject(decl.Object.Name, p.file, slices.Concat(decl.Object.Properties, first.Object.Properties))
	}
	p.module.Decls[id] = decl
}

func (p *parser) aliasDecl(start, end int) {
	name := p.name()
	if !p.passOnImport(start, name, p.at+1) {
		p.declare(start, name, api.TypeAlias)
	}
	id := p.scoped(name)
	p.owner, p.member = id, ""
	p.skipAngles()
	if !p.accept('=') {
		p.fail(`"=" is missing`)
	}
	t := p.wholeType(end)
	p.module.Decls[id] = sdk.Decl{Type: t.Type, Wrapped: t.wrapped}
}

func (p *parser) variableDecl(start, end int) {
	for more := true; more && p.err == nil; more = p.Kind(p.at-1) == ',' {
		name := p.name()
		p.owner, p.member = p.scoped(name), ""
		switch {
		case p.source && p.Is(p.at, "=", "{") && p.Is(p.Next(p.at+1), "as", "const"):
			p.at++
			p.module.Decls[valuesOf(p.owner)] = sdk.Decl{Type: p.constantObject(start, name)}
			p.at = p.Find(p.at, end, ';')
			p.finish(end)
		case !p.accept(':') || p.Is(p.at, "typeof"):
			if !p.passOnImport(start, name, p.at+1) {
				p.declare(start, name, api.Constant)
			}
			p.finish(end)
		case p.Kind(p.at) == '{' && p.Is(p.at+1, "readonly") && !strings.HasSuffix(p.module.Name, "config/vars"):
			p.module.Decls[valuesOf(p.owner)] = sdk.Decl{Type: p.constantObject(start, name)}
			p.finish(end)
		default:
			doc := p.doc(start)
			p.declareWith(doc, start, name, api.Constant)
			variable := api.Property{Name: name, Type: p.wholeType(end).Type, Docs: doc.text}
			if p.scope == "" && name != "exports" { // which a source file declares in order to add to it
				p.variables = append(p.variables, variable)
			}
		}
	}
}

func (p *parser) functionDecl(start, end int) {
	name := ""
	if p.Kind(p.at) == lex.Name {
		name = p.name()
	}
	if strings.HasSuffix(name, defaulterSuffix) && p.Is(p.at, "(", "val", ":") {
		put(&p.defaulters, p.scoped(name), p.scoped(p.Text(p.at+3)))
		p.finish(end)
		return
	}
	p.owner = p.scoped(name)
	f := p.signature(name, end)
	f.doc = p.doc(start)
	p.declareWith(f.doc, start, name, api.Helper)
	if p.scope == "" {
		p.functions = append(p.functions, f)
	}
}
