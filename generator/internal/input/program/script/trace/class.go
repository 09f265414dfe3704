package trace

import (
	"cmp"
	"slices"

	"github.com/annals-archive/annals/generator/internal/input/program/script/syntax"
	"github.com/annals-archive/annals/generator/internal/model/usage"
)

// maxAncestors bounds the classes that one inherits from.
const maxAncestors = 32

// class is one of the program's own.
type class struct {
	at       usage.Place
	scope    *scope
	function *function
	lineage  []*class // itself, then the program's classes that it inherits from
	outside  *Value   // the base that is not the program's; nil if there is none
	members  map[string]*classMember
	fields   []*syntax.Node // those that are no methods, in order
	value    *Value
}

type classMember struct {
	node  *syntax.Node
	of    *class
	value *Value // of a method or a static field
}

func (e *evaluator) newClass(n *syntax.Node, s *scope) *Value {
	if n.Y != nil && len(n.Y.List) > 0 {
		s = e.newScope(s)
		e.eval(n.Y, s)
	}
	c := &class{at: s.place(n), scope: s, members: map[string]*classMember{}}
	c.lineage = []*class{c}
	c.value = &Value{Kind: classKind, class: c, Fields: map[string]*Slot{}, born: e.clock}
	c.function = e.register(n, func() { e.anyInstance(c) })
	for _, base := range e.evalAll(n.X.List, s) {
		if base.Kind == classKind {
			c.lineage = append(c.lineage, base.class.lineage...)
			c.lineage, c.outside = c.lineage[:min(len(c.lineage), maxAncestors)], cmp.Or(c.outside, base.class.outside)
		} else if c.outside == nil || base.Kind == Result {
			c.outside = base
		}
	}
	for _, field := range n.List {
		if field.Kind != syntax.Field {
			e.eval(field, s)
			continue
		}
		member := &classMember{node: field, of: c}
		if field.X != nil && field.X.Kind == syntax.Function {
			member.value = e.newFunction(field.X, s, c)
		} else if c.fields = append(c.fields, field); field.Has(syntax.Static) && field.X != nil {
			member.value = e.eval(field.X, s)
		}
		e.eval(field.Y, s)
		if earlier := c.members[field.Text]; earlier == nil || !earlier.node.Has(syntax.Getter) {
			c.members[field.Text] = member
		}
	}
	return c.value
}

// find returns the nearest member with a name, or nil.
func (c *class) find(name string) *classMember { return findIn(c.lineage, name) }

func findIn(lineage []*class, name string) *classMember {
	for _, c := range lineage {
		if member := c.members[name]; member != nil {
			return member
		}
	}
	return nil
}

// anyInstance returns what is known of any instance of a class.
func (e *evaluator) anyInstance(c *class) *Value {
	if c.function.instance == nil {
		e.onDemand(c.function, func() {
			self := e.newInstance(c)
			self.Rest, c.function.instance = lost, self
			e.construct(c, self, e.unknownArguments(c.at))
			for _, field := range c.fields {
				e.annotate(lost, field.Type, c.scope)
			}
		})
	}
	return cmp.Or(c.function.instance, lost)
}

// newInstance returns an instance with no fields. Its Rest is set once code that was not followed may have set any.
func (e *evaluator) newInstance(c *class) *Value {
	return &Value{Kind: instanceKind, class: c, Fields: map[string]*Slot{}, born: e.clock}
}

func (e *evaluator) instantiate(c *class, args *Arguments) *Value {
	self := e.newInstance(c)
	if !e.construct(c, self, args) {
		return e.anyInstance(c)
	}
	return self
}

// construct sets up an instance, and reports whether the limits allowed it.
func (e *evaluator) construct(c *class, self *Value, args *Arguments) bool {
	return e.enter(c.function, func() {
		var declared []string
		for _, ancestor := range slices.Backward(c.lineage) {
			ancestor.function.callers[e.within] = true
			s := e.newScope(ancestor.scope)
			s.declare("this", self)
			e.fuel -= len(ancestor.fields)
			for _, field := range ancestor.fields {
				if field.Type != nil {
					declared = append(declared, field.Text)
				}
				if field.X != nil && !field.Has(syntax.Static) {
					e.setField(self, field.Text, Slot{Place: s.place(field), Value: e.annotate(e.eval(field.X, s), field.Type, s)})
				}
			}
		}
		if c.find(syntax.Constructor) == nil { // a data class
			for i, v := range args.Positional[:min(len(args.Positional), len(declared))] {
				e.setField(self, declared[i], Slot{Place: args.at, Value: v})
			}
		}
		e.runConstructor(c.lineage, c.outside, self, args)
	})
}

func (e *evaluator) constructBases(c *class, self *Value, args *Arguments) {
	e.runConstructor(c.lineage[1:], c.outside, self, args)
}

// runConstructor calls the nearest constructor. That of a class from outside is taken to make a field of each keyword
// argument, as those of Python's data classes do.
func (e *evaluator) runConstructor(lineage []*class, outside, self *Value, args *Arguments) {
	if member := findIn(lineage, syntax.Constructor); member != nil && member.value != nil {
		e.call(e.boundTo(self, member.value), args)
		return
	}
	made := lost
	if outside != nil && outside.Kind == Result {
		made = e.call(outside, args)
	}
	switch {
	case self.Kind != instanceKind:
	case made.Kind == Result:
		self.Base = made
	case args.Keywords != nil:
		e.merge(self, args.Keywords)
		self.Rest, self.Base = cmp.Or(self.Rest, self.Base), nil
	}
}

// classMember returns a member of an instance, of a class, or of the bases of a class.
func (e *evaluator) classMember(v *Value, name string, at usage.Place) *Value {
	lineage, self := v.class.lineage, v
	if v.Kind == superKind {
		if name == syntax.Constructor {
			return v
		}
		lineage, self = lineage[1:], v.self
	}
	var found *Value
	member := findIn(lineage, name)
	switch slot := v.Fields[name]; {
	case slot != nil:
		found = stored(slot.Value)
	case member == nil:
		if self.Base != nil && self.Base.Kind == Result {
			return e.memberAmong(self.Base, name, at)
		}
	case member.value != nil && member.value.Kind == functionKind:
		return e.method(member, self, at)
	case self.Rest == nil || member.node.Type == nil: // otherwise the class's value is only a default
		found = member.value
	}
	if found == nil || found.Kind == Null && self.Rest != nil {
		found = lost
	}
	if member != nil && found.isVague() {
		return e.annotate(found, member.node.Type, member.of.scope)
	}
	return found
}

func (e *evaluator) method(member *classMember, self *Value, at usage.Place) *Value {
	switch {
	case member.node.Has(syntax.Static):
		return e.boundTo(member.of.value, member.value)
	case self.Kind == classKind:
		return member.value
	case member.node.Has(syntax.Getter):
		return e.call(e.boundTo(self, member.value), &Arguments{at: at})
	}
	return e.boundTo(self, member.value)
}
