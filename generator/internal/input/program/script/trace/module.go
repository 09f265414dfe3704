package trace

import (
	"slices"
	"strings"

	"github.com/annals-archive/annals/generator/internal/input/program/script/syntax"
	"github.com/annals-archive/annals/generator/internal/model/usage"
)

// load evaluates a file, the first time that it is asked for, and returns it as a module.
func (e *evaluator) load(file string) *Value {
	if module := e.modules[file]; module != nil {
		return module
	}
	s := &scope{file: file, born: e.clock}
	module := &Value{Kind: moduleKind, scope: s}
	loaded := e.onDemand(nil, func() {
		e.modules[file] = module
		parsed := e.files.Parse(file)
		if parsed == nil {
			return
		}
		e.fuel = moduleFuel + fuelPerToken*parsed.Size
		// CommonJS exports by adding to an object, or by putting another value in its place.
		commonJS := e.newObject()
		e.setField(commonJS, "exports", Slot{Value: module})
		s.outer = &scope{file: file}
		s.outer.declare("module", commonJS)
		s.outer.declare("exports", module)
		e.evalAll(parsed.Body, s)
		if exports := commonJS.Fields["exports"]; exports != nil {
			e.modules[file] = exports.Value
		}
	})
	if !loaded {
		return lost
	}
	return e.modules[file]
}

func (e *evaluator) importModule(n *syntax.Node, s *scope) *Value {
	switch target := e.files.Import(s.file, n.Text); {
	case target.Package == e.pkg:
		v := e.step(Step{Place: s.place(n), Kind: Root})
		for _, name := range target.Inside {
			v = e.member(v, name, s.place(n))
		}
		return v
	case target.File != "":
		return e.load(target.File)
	case target.Package == "":
		return lost
	}
	return &Value{Kind: Foreign, Text: strings.TrimPrefix(n.Text, "@pulumi/")}
}

// noteGlobal notes where a value that is the package or one of its modules is stored among the language's globals.
func (e *evaluator) noteGlobal(holder, v *Value, at usage.Place) {
	if holder.Kind != Foreign || !slices.Contains([]string{"globalThis", "global", "builtins"}, holder.Text) {
		return
	}
	for _, step := range e.addSources(nil, v, 0) {
		for step.Kind == Member {
			step = step.From
		}
		if step.Kind == Root {
			e.Escapes = append(e.Escapes, &Escape{at, e.within})
			return
		}
	}
}

// lookUp returns the value of a name. One that nothing declares is the language's own.
func (e *evaluator) lookUp(name *syntax.Node, s *scope) *Value {
	if slot := s.find(name.Text); slot != nil {
		return slot.read()
	}
	if _, builtIn := plainTypes[name.Text]; !builtIn && library[name.Text] == nil {
		for around := s; around != nil; around = around.outer {
			if found := e.fromStars(around, name.Text, s.place(name), map[*scope]bool{}); found != nil {
				return found
			}
		}
	}
	return &Value{Kind: Foreign, Text: name.Text}
}

// exported returns what a module has under a name, or nil. seen holds the modules that were asked already.
func (e *evaluator) exported(module *Value, name string, at usage.Place, seen map[*scope]bool) *Value {
	s := module.scope
	if seen[s] {
		return nil
	}
	seen[s] = true
	for _, name := range []string{syntax.Exported + name, name} {
		if slot := s.variables[name]; slot != nil && (slot.Value != nil || slot.typed != nil) {
			return slot.read()
		}
	}
	if file := e.files.Submodule(s.file, name); file != "" {
		return e.load(file)
	}
	if name == "default" {
		return module
	}
	return e.fromStars(s, name, at, seen)
}

// fromStars returns what a scope has taken over under a name, or nil. Whether the package has the name is not known
// here, so the program's own modules are asked first.
func (e *evaluator) fromStars(s *scope, name string, at usage.Place, seen map[*scope]bool) (found *Value) {
	e.fuel -= len(s.stars)
	for _, star := range s.stars {
		if star.Kind != moduleKind {
			continue
		}
		own := e.exported(star, name, at, seen)
		if own != nil && !own.mayBe(Result) {
			return own
		}
		found = join(found, own)
	}
	for _, star := range s.stars {
		if star.Kind == Result {
			found = join(found, e.memberAmong(star, name, at))
		}
	}
	return found
}
