package trace

import (
	"cmp"
	"slices"

	"github.com/annals-archive/annals/generator/internal/input/program/script/syntax"
	"github.com/annals-archive/annals/generator/internal/model/usage"
)

// function is one function, class or type in the source, however often its declaration is evaluated.
type function struct {
	// enterBlind evaluates it with no knowledge of its arguments.
	enterBlind func()
	// callers are the functions that were entered blind and led to it, with nil for the top of a module.
	callers    map[*function]bool
	size       int // in tokens
	fuelled    bool
	active     bool
	unfollowed bool // some call of it was not entered
	superseded bool
	// instance stands for any value of a class or a type, once that is known.
	instance *Value
}

// closure is a declaration with the variables that it can see.
type closure struct {
	node     *syntax.Node
	scope    *scope
	function *function

	// Python's functools.partial has these in place of the above.
	target *Value
	given  *Arguments
}

// register returns the function of a node. The first time, it is noted for entering blind at the end.
func (e *evaluator) register(n *syntax.Node, enterBlind func()) *function {
	f := e.functions[n]
	if f == nil {
		f = &function{enterBlind: enterBlind, size: n.Size, callers: map[*function]bool{}}
		e.functions[n], e.pending = f, append(e.pending, f)
	}
	return f
}

// settle decides whether a function's calls tell more than entering it blind did. Of functions that only call each
// other, the last is not superseded.
func (f *function) settle() {
	for caller := range f.callers {
		if caller == nil || caller != f && !caller.superseded {
			f.superseded = !f.unfollowed
			return
		}
	}
}

// enter does the work of calling a function, unless a limit forbids it. The first call brings its own fuel.
func (e *evaluator) enter(f *function, work func()) bool {
	blind := f == e.within && e.depth == 0
	if blind || !f.fuelled {
		e.fuel, f.fuelled = max(e.fuel, 0)+fuelPerToken*f.size, true
	}
	pastLimits := e.depth >= maxCallDepth || e.fuel < f.size
	if !blind && (f.active || pastLimits && (f.size > smallFunction || e.overdrawn)) {
		f.unfollowed = true
		return false
	}
	wasActive, wasOverdrawn := f.active, e.overdrawn
	f.callers[e.within], f.active = true, true
	e.depth, e.overdrawn = e.depth+1, pastLimits
	work()
	e.depth, e.overdrawn = e.depth-1, wasOverdrawn
	f.active = wasActive
	return true
}

func (e *evaluator) unknownArguments(at usage.Place) *Arguments {
	keywords := e.newObject()
	keywords.Base = lost
	return &Arguments{More: lost, Keywords: keywords, at: at}
}

// newFunction returns the value of a function, which is a method if it has a class.
func (e *evaluator) newFunction(n *syntax.Node, s *scope, of *class) *Value {
	v := &Value{Kind: functionKind, closure: &closure{node: n, scope: s}, class: of}
	v.closure.function = e.register(n, func() {
		bound := *v
		if bound.self = lost; of != nil {
			bound.self = e.anyInstance(of)
		}
		e.onDemand(v.closure.function, func() {
			e.inBranch(func() { e.invoke(&bound, e.unknownArguments(s.place(n))) })
		})
	})
	return v
}

// boundTo returns a member of self: if it is a method, one that knows what it is called on.
func (e *evaluator) boundTo(self, member *Value) *Value {
	if member.Kind != functionKind || member.self != nil {
		return member
	}
	bound := *member
	bound.self = self
	return &bound
}

func (e *evaluator) invoke(callee *Value, args *Arguments) *Value {
	c, self := callee.closure, callee.self
	if c.target != nil {
		return e.call(c.target, e.joinArguments(c.given, args))
	}
	if self == nil && callee.class != nil && c.node.Text != "" { // Python's Base.method(self)
		self, args = args.first(), args.shifted()
	}
	var result *Value
	entered := e.enter(c.function, func() {
		s := e.newScope(c.scope)
		if c.node.Text != "" {
			s.declare(c.node.Text, cmp.Or(self, lost))
		}
		if callee.class != nil {
			s.declare(syntax.Super, &Value{Kind: superKind, class: callee.class, self: cmp.Or(self, lost)})
		}
		e.eval(c.node.Y, s)
		e.bindParameters(c.node.List, args, s)
		outer := e.results
		e.results = nil
		e.eval(c.node.X, s)
		result, e.results = cmp.Or(e.results, lost), outer
		result = stored(e.annotate(result, c.node.Type, s))
	})
	if !entered {
		return e.lostResult(lost, args)
	}
	return result
}

func (e *evaluator) bindParameters(parameters []*syntax.Node, args *Arguments, s *scope) {
	keywords := e.merged(cmp.Or(args.Keywords, null))
	for i, p := range parameters {
		var v *Value
		switch {
		case p.Has(syntax.Keywords):
			v = keywords
		case p.Has(syntax.Rest):
			v, args = args.from(i), &Arguments{}
		default:
			v = e.argumentFor(p, args.At(i), keywords, s)
		}
		if p.Has(syntax.Keywords | syntax.Rest) {
			e.annotate(v, p.Type, s) // Python gives the type of one item, so it is only named
		}
		e.bind(p.X, v, syntax.InBlock, s)
	}
}

// argumentFor returns what a parameter is given: by position, or else by a keyword, which is then used up.
func (e *evaluator) argumentFor(p *syntax.Node, positional, keywords *Value, s *scope) *Value {
	v := positional
	if slot := keywords.Fields[p.X.Text]; slot != nil {
		v = slot.Value
		delete(keywords.Fields, p.X.Text)
	} else if v == nil && (keywords.Base != nil || keywords.Rest != nil) {
		v = lost
	}
	v = cmp.Or(v, null)
	if p.Y != nil && v.isVague() {
		return join(e.annotate(v, p.Type, s), e.withoutNull(e.eval(p.Y, s)))
	}
	return e.annotate(e.withDefault(v, p.Y, s), p.Type, s)
}

func (e *evaluator) joinArguments(first, then *Arguments) *Arguments {
	all := &Arguments{Positional: slices.Clone(first.Positional), More: first.More, at: then.at}
	for _, v := range then.Positional {
		all.add(v)
	}
	all.More = join(all.More, then.More)
	all.Keywords = e.merged(cmp.Or(first.Keywords, null), cmp.Or(then.Keywords, null))
	return all
}
