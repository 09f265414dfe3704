package trace

import (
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
	if pkg, inside := e.files.Split(n.Text); pkg == e.pkg {
		v := e.step(Step{Place: s.place(n), Kind: Root})
		for _, name := range inside {
			v = e.member(v, name, s.place(n))
		}
		return v
	}
	if file := e.files.Resolve(s.file, n.Text); file != "" {
		return e.load(file)
	}
	if strings.HasPrefix(n.Text, ".") {
		return lost
	}
	return &Value{Kind: Foreign, Text: strings.TrimPrefix(n.Text, "@pulumi/")}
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
			found = join(found, e.member(star, name, at))
		}
	}
	return found
}
