package trace

import (
	"cmp"

	"github.com/annals-archive/annals/generator/internal/input/program/script/syntax"
	"github.com/annals-archive/annals/generator/internal/model/usage"
)

// Slot is a variable, or a field of an object.
type Slot struct {
	usage.Place        // of a field's key
	Value       *Value // nil in a variable that has none yet
	// Declared says that a field is known only from a type, which allows it to be left out.
	Declared bool
	// Written says that a field's key is in the object's own literal, and was not copied or added later.
	Written bool

	typed *Value // what a variable's type says of it
	born  int    // the evaluator's clock when its scope or object was made
}

// scope holds the variables of a module, a function or a block.
type scope struct {
	outer     *scope
	file      string
	variables map[string]*Slot
	stars     []*Value // the modules whose names it takes over
	isBlock   bool
	born      int
}

func (e *evaluator) newScope(outer *scope) *scope {
	return &scope{outer: outer, file: outer.file, born: e.clock}
}

func (s *scope) place(n *syntax.Node) usage.Place { return usage.Place{File: s.file, Line: n.Line} }

func (s *scope) declare(name string, v *Value) *Slot {
	if s.variables == nil {
		s.variables = map[string]*Slot{}
	}
	slot := &Slot{Value: v, born: s.born}
	s.variables[name] = slot
	return slot
}

func (s *scope) find(name string) *Slot {
	for ; s != nil; s = s.outer {
		if slot := s.variables[name]; slot != nil {
			return slot
		}
	}
	return nil
}

// variable returns the slot that an assignment with these flags goes to.
func (s *scope) variable(name string, flags syntax.Flags) *Slot {
	if flags&syntax.InBlock != 0 {
		return s.declare(name, nil)
	}
	if flags&syntax.InFunction == 0 {
		if slot := s.find(name); slot != nil {
			return slot
		}
	}
	for s.isBlock {
		s = s.outer
	}
	if slot := s.variables[name]; slot != nil {
		return slot
	}
	return s.declare(name, nil)
}

func (slot *Slot) read() *Value {
	if slot.typed != nil && (slot.Value == nil || slot.Value.Kind == Null || slot.Value.isVague()) {
		return slot.typed
	}
	return stored(cmp.Or(slot.Value, lost))
}

// branch is code that may not run. Within it an assignment replaces a value; after it, the slot may have either.
type branch struct {
	opened  int // the clock
	changed []*Slot
	before  map[*Slot]*Value
}

func (e *evaluator) inBranch(work func()) {
	e.clock++
	outer, b := e.branch, &branch{opened: e.clock}
	e.branch = b
	work()
	e.branch = outer
	for _, slot := range b.changed {
		after := slot.Value
		slot.Value = b.before[slot]
		e.set(slot, join(slot.Value, after))
	}
}

// outlives reports whether something that was made at a time is still there after the current branch.
func (e *evaluator) outlives(born int) bool { return e.branch != nil && born < e.branch.opened }

func (e *evaluator) set(slot *Slot, v *Value) {
	if b := e.branch; e.outlives(slot.born) {
		if b.before == nil {
			b.before = map[*Slot]*Value{}
		}
		if _, noted := b.before[slot]; !noted {
			b.before[slot], b.changed = slot.Value, append(b.changed, slot)
		}
	}
	slot.Value = v
}
