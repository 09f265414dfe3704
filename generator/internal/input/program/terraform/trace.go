package terraform

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/annals-archive/annals/generator/internal/model/api"
	"github.com/annals-archive/annals/generator/internal/model/usage"
)

// trace is what an expression may be, as far as that leads to a resource. It is empty for all else.
type trace []*origin

// maxOrigins bounds one trace.
const maxOrigins = 1000

// origin is a part of a resource, or an object or collection that the module has made, or the outputs of a module.
type origin struct {
	use  *usage.Use
	path []string // as in a usage.Read
	read int      // the index of the read that gave it, plus one; 0 for the resource itself and for an item

	fields  map[string]trace
	items   trace
	outputs *module
}

func object(key string, value trace) trace { return trace{{fields: map[string]trace{key: value}}} }

func collection(items trace) trace {
	if len(items) == 0 {
		return nil
	}
	return trace{{items: items}}
}

// scope is a place in a module, with the names that only it has.
type scope struct {
	*reading
	module *module
	names  map[string]trace
	// guarded says that it is within try or can, where a read that fails is no error.
	guarded bool
}

func (s scope) with(name string, t trace) scope {
	s.names = maps.Collect(maps.All(s.names))
	s.names[name] = t
	return s
}

// scopeOf returns the scope within a block.
func (r *reading) scopeOf(m *module, b *block) scope {
	s := scope{reading: r, module: m, names: map[string]trace{}}
	if use := r.useOf[b]; use != nil {
		s.names["self"] = trace{{use: use}}
	}
	if each, has := b.attributes["for_each"]; has {
		s.names["each"] = follow(r, r.traces, named{m, "each " + b.name()}, each.at, func() trace {
			return object("value", s.items(s.trace(each.expression)))
		})
	}
	return s
}

func (r *reading) local(m *module, name string) trace {
	a := m.locals[name]
	return follow(r, r.traces, named{m, "local." + name}, a.at, func() trace { return scope{reading: r, module: m}.trace(a.expression) })
}

func (r *reading) output(m *module, name string) trace {
	b := m.byName["output."+name]
	if b == nil {
		return nil
	}
	return follow(r, r.traces, named{m, b.name()}, b.at, func() trace {
		s := r.scopeOf(m, b)
		for _, inner := range b.blocks {
			s.readBody(inner)
		}
		return s.trace(b.attributes["value"].expression)
	})
}

// variable returns what any of a module's callers give it.
func (r *reading) variable(m *module, name string, at usage.Place) trace {
	return follow(r, r.traces, named{m, "var." + name}, at, func() (given trace) {
		for _, c := range m.callers {
			given = append(given, r.scopeOf(c.in, c.block).trace(c.attributes[name].expression)...)
		}
		return given
	})
}

// trace follows an expression, which may be nil, and records what it reads.
func (s scope) trace(e hclsyntax.Expression) trace {
	found := s.traceAll(e)
	if len(found) > maxOrigins {
		s.lose(s.module, placeOf(e.Range()), fmt.Sprintf("has a value that may be any of more than %d, which is not followed; simplify it", maxOrigins))
		return nil
	}
	return found
}

func (s scope) traceAll(e hclsyntax.Expression) trace {
	switch e := e.(type) {
	case *hclsyntax.ScopeTraversalExpr:
		return s.traverse(s.resolve(e.Traversal))
	case *hclsyntax.RelativeTraversalExpr:
		return s.traverse(s.trace(e.Source), e.Traversal)
	case *hclsyntax.IndexExpr:
		s.trace(e.Key)
		return s.step(s.trace(e.Collection), "", placeOf(e.BracketRange))
	case *hclsyntax.SplatExpr:
		return collection(s.with(splatItem, s.splatted(s.trace(e.Source))).trace(e.Each))
	case *hclsyntax.AnonSymbolExpr:
		return s.names[splatItem]
	case *hclsyntax.ForExpr:
		inner := s.with(e.KeyVar, nil).with(e.ValVar, s.items(s.trace(e.CollExpr)))
		inner.traceEach(e.KeyExpr, e.CondExpr)
		if e.Group {
			return collection(collection(inner.trace(e.ValExpr)))
		}
		return collection(inner.trace(e.ValExpr))
	case *hclsyntax.ConditionalExpr:
		s.trace(e.Condition)
		return s.traceEach(e.TrueResult, e.FalseResult)
	case *hclsyntax.FunctionCallExpr:
		return s.call(e)
	case *hclsyntax.TupleConsExpr:
		return collection(s.traceEach(e.Exprs...))
	case *hclsyntax.ObjectConsExpr:
		return s.object(e)
	case *hclsyntax.ParenthesesExpr:
		return s.trace(e.Expression)
	case *hclsyntax.TemplateWrapExpr:
		return s.trace(e.Wrapped)
	case *hclsyntax.ObjectConsKeyExpr:
		if literalText(e) == "" {
			s.trace(e.Wrapped)
		}
	case *hclsyntax.TemplateExpr:
		s.traceEach(e.Parts...)
	case *hclsyntax.TemplateJoinExpr:
		s.trace(e.Tuple)
	case *hclsyntax.BinaryOpExpr:
		s.traceEach(e.LHS, e.RHS)
	case *hclsyntax.UnaryOpExpr:
		s.trace(e.Val)
	}
	return nil
}

// splatItem is the name of the item within a splat, which no module can write.
const splatItem = "*"

func (s scope) traceEach(expressions ...hclsyntax.Expression) (all trace) {
	seen := map[*origin]bool{}
	for _, e := range expressions {
		for _, o := range s.trace(e) {
			if !seen[o] {
				seen[o], all = true, append(all, o)
			}
		}
	}
	return all
}

func (s scope) object(e *hclsyntax.ObjectConsExpr) trace {
	made := &origin{fields: map[string]trace{}}
	for _, item := range e.Items {
		s.trace(item.KeyExpr)
		if key, value := literalText(item.KeyExpr), s.trace(item.ValueExpr); key == "" {
			made.items = append(made.items, value...)
		} else if len(value) > 0 {
			made.fields[key] = value
		}
	}
	if len(made.fields)+len(made.items) == 0 {
		return nil
	}
	return trace{made}
}

// resolve returns what the first names of a reference stand for, and the rest of it.
func (s scope) resolve(reference hcl.Traversal) (trace, hcl.Traversal) {
	root := reference.RootName()
	if own, has := s.names[root]; has {
		return own, reference[1:]
	}
	length := 2
	if root == "data" || root == "ephemeral" {
		length = 3
	}
	if len(reference) < length {
		return nil, nil
	}
	name := root
	for _, step := range reference[1:length] {
		name += "." + stepName(step)
	}
	b, own, rest := s.module.byName[name], stepName(reference[1]), reference[length:]
	var found trace
	switch {
	case root == "local":
		return s.local(s.module, own), rest
	case root == "var":
		return s.variable(s.module, own, placeOf(reference.SourceRange())), rest
	case b == nil:
		return nil, nil
	case root == "module":
		for _, called := range s.module.called[own] {
			found = append(found, &origin{outputs: called})
		}
	case s.useOf[b] != nil:
		found = trace{{use: s.useOf[b]}}
	}
	_, counted := b.attributes["count"]
	if _, several := b.attributes["for_each"]; several || counted {
		return collection(found), rest
	}
	return found, rest
}

// stepName returns the attribute or key that a step picks, or nothing for an index.
func stepName(step hcl.Traverser) string {
	switch step := step.(type) {
	case hcl.TraverseRoot:
		return step.Name
	case hcl.TraverseAttr:
		return step.Name
	case hcl.TraverseIndex:
		if step.Key.Type() == cty.String {
			return step.Key.AsString()
		}
	}
	return ""
}

func (s scope) traverse(from trace, steps hcl.Traversal) trace {
	for _, step := range steps {
		from = s.step(from, stepName(step), placeOf(step.SourceRange()))
	}
	return from
}

// step picks a name, or with none an index or a key that is computed.
func (s scope) step(from trace, name string, at usage.Place) (found trace) {
	for _, o := range from {
		switch {
		case o.use != nil:
			found = append(found, s.read(o, name, at))
		case o.outputs != nil:
			found = append(found, s.output(o.outputs, name)...)
		case name == "":
			found = append(found, s.items(trace{o})...)
		default:
			found = slices.Concat(found, o.fields[name], o.items)
		}
	}
	return found
}

// read records a step into a part of a resource.
func (s scope) read(from *origin, name string, at usage.Place) *origin {
	code, next := from.use.Code, &origin{use: from.use, path: append(slices.Clone(from.path), name)}
	if from.read > 0 {
		code.Reads[from.read-1].Followed = true
		code.Reads = append(code.Reads, usage.Read{Place: at, Side: api.Output, Path: from.path, Then: []string{name}, Unsure: s.guarded})
	}
	if name != "" {
		code.Reads = append(code.Reads, usage.Read{Place: at, Side: api.Output, Path: next.path, Unsure: s.guarded})
		next.read = len(code.Reads)
	}
	return next
}

// items returns what a loop over a value goes through.
func (s scope) items(of trace) (found trace) {
	for _, o := range of {
		if o.use != nil && len(o.path) > 0 {
			if o.read > 0 {
				o.use.Code.Reads[o.read-1].Followed = true
			}
			found = append(found, &origin{use: o.use, path: append(slices.Clone(o.path), "")})
		}
		found = append(found, o.items...)
		for _, key := range slices.Sorted(maps.Keys(o.fields)) {
			found = append(found, o.fields[key]...)
		}
	}
	return found
}

// splatted is items, but a splat takes a single object for a list of one.
func (s scope) splatted(of trace) (found trace) {
	for _, o := range of {
		if len(o.items)+len(o.path) == 0 {
			found = append(found, o)
		} else {
			found = append(found, s.items(trace{o})...)
		}
	}
	return found
}

// call follows a value through the functions that pass on its parts, and records a call of a provider's function.
func (s scope) call(e *hclsyntax.FunctionCallExpr) trace {
	if parts := strings.Split(e.Name, "::"); len(parts) == 3 && parts[0] == "provider" && s.module.address(parts[1]) != "" {
		s.traceEach(e.Args...)
		at := placeOf(e.NameRange)
		inputs := &usage.Value{Place: at, Made: at, Shape: usage.Object, Fields: map[string]*usage.Value{}}
		for i, argument := range e.Args {
			inputs.Fields[strconv.Itoa(i+1)] = s.value(s.module, argument).at(at)
		}
		if e.ExpandFinal {
			inputs = &usage.Value{Place: at}
		}
		return s.step(trace{{use: s.add(s.module, s.module.address(parts[1]), "function", parts[2], at, inputs)}}, "result", at)
	}
	s.guarded = s.guarded || e.Name == "try" || e.Name == "can"
	if len(e.Args) == 0 {
		return nil
	}
	first, others := s.trace(e.Args[0]), s.traceEach(e.Args[1:]...)
	if e.ExpandFinal && len(e.Args) == 1 {
		first = s.items(first)
	}
	switch e.Name {
	case "try", "coalesce", "coalescelist", "sensitive", "nonsensitive", "ephemeralasnull", "merge":
		return slices.Concat(first, others)
	case "values", "tolist", "toset", "tomap", "concat", "distinct", "reverse", "slice", "setunion":
		return collection(s.items(slices.Concat(first, others)))
	case "flatten":
		return collection(s.splatted(s.splatted(s.items(first))))
	case "zipmap":
		return collection(s.items(others))
	case "one":
		return s.items(first)
	case "element":
		return s.step(first, "", placeOf(e.NameRange))
	case "lookup":
		if s.guarded = s.guarded || len(e.Args) > 2; len(e.Args) > 1 {
			return append(s.step(first, literalText(e.Args[1]), placeOf(e.NameRange)), others...)
		}
	}
	return nil
}
