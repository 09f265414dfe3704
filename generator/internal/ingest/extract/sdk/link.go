package sdk

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/annals-archive/annals/generator/internal/model/api"
)

// Layout is how a language arranges its files.
type Layout struct {
	Language api.Language
	Ending   string // of a module's file
	Index    string // the file that is its folder's module
	Traits   Traits // those that the language has always had
	// Internal reports whether a module holds nested types, settings or the generator's utilities, and so no exports.
	Internal func(module string) bool
}

type linker struct {
	Layout
	pkg     *api.Package
	modules map[string]*Module
	root    string // the module that a program imports
	traits  Traits
	wire    map[string]string
	types   map[string]api.Type // by reference, where that is not an object's ID
	queue   []pending
	dropped bool               // a type was given up after the objects in it had been queued
	gaps    map[string]api.Gap // by file
	user    user
	wrapped map[string]bool // the references to aliases of an Input or Output

	additions    map[string][]Addition // by the module that they add to
	unreadMixins []string
}

// user is the code whose references are being followed.
type user struct {
	file        string
	handWritten bool
}

// pending is a nested object that was reached and whose own types are not yet resolved.
type pending struct {
	id     string
	object *api.Object
	at     place
}

// located is a draft, its module, and its full name.
type located struct {
	Draft
	module, name string
}

// Link joins the modules of one release. Whatever needs no change is shared with them.
// passedOver are the source files of which no module was made.
func Link(layout Layout, modules []*Module, passedOver []string) *api.Package {
	l := newLinker(layout, modules)
	drafts := l.choose(modules)
	if l.pkg.Name = packageName(drafts); layout.Language == api.TypeScript {
		l.pkg.UnsetInside = api.Stated(l.traits&UnsetInside != 0)
	}
	// A nested type is linked for its first user, and a resource says more about it than a function does.
	for _, statesPlain := range []bool{true, false} {
		for _, d := range drafts {
			if d.StatesPlain == statesPlain {
				l.pkg.Entities[d.Token] = l.entity(d)
				l.linkQueue()
			}
		}
	}
	if l.dropped {
		prune(l.pkg)
	}
	markReplacements(l.pkg, drafts)
	l.checkListed(modules)
	l.addExports(modules)
	l.pkg.Gaps = l.sortedGaps()
	if l.pkg.HasExports {
		l.pkg.Opaque = l.opaqueFiles(modules, passedOver)
	}
	return l.pkg
}

// linkQueue links the nested objects that were reached, and those that they reach.
func (l *linker) linkQueue() {
	for n := 0; n < len(l.queue); n++ {
		next := l.queue[n]
		if o := l.link(next.object, next.at); o != next.object {
			l.pkg.Objects[next.id] = o
		}
	}
	l.queue = l.queue[:0]
}

func newLinker(layout Layout, modules []*Module) *linker {
	l := &linker{
		Layout: layout, traits: layout.Traits, modules: make(map[string]*Module, len(modules)),
		types: map[string]api.Type{}, gaps: map[string]api.Gap{}, wrapped: map[string]bool{},
	}
	entities, decls := 0, 0
	for _, m := range modules {
		if l.modules[m.Name] == nil {
			l.modules[m.Name] = m
		}
		if m.Wire != nil {
			l.wire = m.Wire
		}
		if m.Gap != nil {
			l.gaps[m.Gap.File] = *m.Gap
		}
		if len(m.Entities) == 0 {
			decls += len(m.Decls)
		}
		entities += len(m.Entities)
		l.traits |= m.Traits
	}
	for _, m := range modules {
		for _, needed := range m.Needs {
			// An empty __init__.py is an ordinary way to mark a folder as a package.
			if found := l.modules[needed]; found == nil || found.Blank && path.Base(found.File) != "__init__.py" {
				l.missing(needed)
			}
		}
	}
	l.findMixins(modules)
	l.root = l.findRoot(modules)
	l.pkg = &api.Package{
		Language: layout.Language,
		Entities: make(map[string]*api.Entity, entities),
		Objects:  make(map[string]*api.Object, decls),
	}
	return l
}

// choose returns one draft for each token, sorted: generated before hand-written, exported before hidden.
func (l *linker) choose(modules []*Module) []located {
	var drafts []located
	for _, m := range modules {
		for _, d := range m.Entities {
			name := l.qualify(m.Name, d.Name)
			if d.HandWritten {
				name = l.handWrittenName(m.Name, d)
			}
			drafts = append(drafts, located{d, m.Name, name})
		}
	}
	rank := func(d located) int {
		switch {
		case !d.HandWritten:
			return 0
		case d.name != "":
			return 1
		}
		return 2
	}
	slices.SortFunc(drafts, func(a, b located) int {
		if a.Token != b.Token {
			return strings.Compare(a.Token, b.Token)
		}
		return cmp.Or(rank(a)-rank(b), len(a.File)-len(b.File), cmp.Compare(a.File, b.File), cmp.Compare(a.Name, b.Name))
	})
	return slices.CompactFunc(drafts, func(a, b located) bool { return a.Token == b.Token })
}

// packageName returns the provider's name, or else the commonest first part of the tokens.
func packageName(drafts []located) (name string) {
	counts := map[string]int{}
	for _, d := range drafts {
		if d.Kind == api.Provider {
			return strings.TrimPrefix(d.Token, api.ProviderPrefix)
		}
		prefix, _, _ := strings.Cut(d.Token, ":")
		if counts[prefix]++; counts[prefix] > counts[name] {
			name = prefix
		}
	}
	return name
}

func (l *linker) entity(d located) *api.Entity {
	e := *d.Entity
	e.Name, l.user = d.name, user{e.File, e.HandWritten}
	if e.Deprecated == api.No && l.traits&EntityDeprecations == 0 {
		e.Deprecated = api.Unknown
	}
	e.Inputs, e.Outputs = l.side(e.Inputs, d.In), l.side(e.Outputs, d.Out)
	if e.Outputs == nil && e.Kind == api.Function && d.Out.Kind != api.Unstated {
		if t, _ := l.resolve(&d.Out, place{side: api.Output}, 0); t.Kind != api.Unstated && t.Kind != api.Nested {
			e.Outputs, e.BareResult = BareResult(e.File, d.Out), api.Yes
		} else {
			l.dropped = true
		}
	}
	if d.LocalNames {
		e.Inputs, e.Outputs = l.respell(e.Inputs), l.respell(e.Outputs)
	}
	e.Inputs = l.link(e.Inputs, place{side: api.Input, statesPlain: d.StatesPlain})
	if e.Kind == api.Provider {
		e.Inputs = l.withSettings(e.Inputs)
		if e.Outputs != nil && len(e.Outputs.Properties) == 0 {
			e.Outputs = nil // generators before 2021 declare none
		}
	}
	isFunction := e.Kind == api.Function
	e.Outputs = l.link(e.Outputs, place{side: api.Output, warns: d.OutputsWarn, statesPlain: d.StatesPlain && !isFunction})
	if !isFunction {
		e.Outputs = l.withAddedFields(e.Outputs, d)
	}
	return &e
}

// side returns one side of an entity: the object that came with it, or else the one that t leads to.
func (l *linker) side(own *api.Object, t api.Type) *api.Object {
	if own != nil {
		return own
	}
	if found, ok := l.object(t); ok {
		return l.inherit(found)
	}
	return nil
}

// respell gives wire names to properties that have only their Python names.
func (l *linker) respell(o *api.Object) *api.Object {
	if o == nil {
		return nil
	}
	properties := slices.Clone(o.Properties)
	for i := range properties {
		if p := &properties[i]; p.Local == "" {
			if wire := cmp.Or(l.wire[p.Name], CamelCase(p.Name)); wire != p.Name {
				p.Name, p.Local = wire, p.Name
			}
		}
	}
	return NewObject(o.Name, o.File, properties)
}

// CamelCase guesses the wire name of a snake_case name.
func CamelCase(name string) string {
	words := strings.Split(name, "_")
	for i, word := range words {
		if i > 0 && word != "" {
			words[i] = strings.ToUpper(word[:1]) + word[1:]
		}
	}
	return strings.Join(words, "")
}

// withSettings adds the configuration variables that the provider's linked arguments lack.
func (l *linker) withSettings(inputs *api.Object) *api.Object {
	name := path.Join(l.root, "config/vars")
	for file := range l.gaps {
		if api.Stem(file) == name {
			l.dropped = true
			return nil // any setting might be in it
		}
	}
	config := l.modules[name]
	if inputs == nil || config == nil {
		return inputs
	}
	return l.extend(inputs, config.Settings, place{side: api.Input})
}

// extend links the properties that a linked object lacks, and returns the object with them.
func (l *linker) extend(o *api.Object, more []api.Property, at place) *api.Object {
	more = slices.DeleteFunc(slices.Clone(more), func(p api.Property) bool { return o.Property(p.Name) != nil })
	linked := l.link(NewObject("", o.File, more), at)
	return NewObject(o.Name, o.File, slices.Concat(o.Properties, linked.Properties))
}

// link returns o with its types resolved and its facts in line with the generator's traits.
func (l *linker) link(o *api.Object, at place) *api.Object {
	if o == nil {
		return nil
	}
	l.user.file = o.File
	linked := o
	own := func(i int) *api.Property {
		if linked == o {
			linked = clone(o)
		}
		return &linked.Properties[i]
	}
	for i := range o.Properties {
		if l.traits != Current {
			if p := o.Properties[i]; l.traits.forget(&p, at) {
				*own(i) = p
			}
		}
		p := &o.Properties[i]
		t, changed := l.resolve(&p.Type, at, 0)
		if changed {
			own(i).Type = t
		}
		if p.Plain == api.Unknown {
			if plain := l.plainness(p.Type, t, at); plain != api.Unknown {
				own(i).Plain = plain
			}
		}
	}
	return linked
}

// prune removes the objects that no entity reaches.
func prune(pkg *api.Package) {
	var queue []string
	for _, e := range pkg.Entities {
		queue = append(queue, e.Outputs.AppendRefs(e.Inputs.AppendRefs(nil))...)
	}
	reached := make(map[string]*api.Object, len(pkg.Objects))
	for ; len(queue) > 0; queue = queue[1:] {
		if id := queue[0]; reached[id] == nil {
			reached[id] = pkg.Objects[id]
			queue = append(queue, reached[id].AppendRefs(nil)...)
		}
	}
	pkg.Objects = reached
}
