package script

import (
	"slices"

	"github.com/annals-archive/annals/generator/internal/input/program/script/trace"
	"github.com/annals-archive/annals/generator/internal/model/api"
	"github.com/annals-archive/annals/generator/internal/model/ecosystem"
	"github.com/annals-archive/annals/generator/internal/model/usage"
)

// maxName bounds a dotted name that leads nowhere yet, as that of a file does.
const maxName = 300

// name is the result of a step that is still a dotted name from the package's root.
type name struct {
	dotted  string
	at      usage.Place
	target  target
	known   bool  // it has a target
	holder  *name // the nearest name before it that is known
	covered bool  // a longer name on its line, or a call of it, tells all that it does
}

// instance is the result of a step that is a value: a resource, a function's result, one of a type, or a part of those.
type instance struct {
	of       target
	use      *usage.Use
	path     []string
	keywords *trace.Value // where it is made by calling one of Python's Args classes
}

// literal is an object that is declared to be of an input type.
type literal struct {
	of     *instance
	at     usage.Place
	object *trace.Value
}

// interpreter says what the steps of a trace mean in an API.
type interpreter struct {
	*names
	language  *ecosystem.Language
	named     map[*trace.Step]*name
	instances map[*trace.Step]*instance
	values    map[*trace.Value]converted
	held      map[*trace.Value]bool // the objects that are in some use's inputs
	uses      []*usage.Use
	literals  []literal
}

// interpret returns the uses in a trace. group returns the same text for the files of one program.
func interpret(followed *trace.Trace, names *names, language *ecosystem.Language, group func(file string) string) []*usage.Use {
	in := &interpreter{
		names: names, language: language, named: map[*trace.Step]*name{}, instances: map[*trace.Step]*instance{},
		values: map[*trace.Value]converted{}, held: map[*trace.Value]bool{},
	}
	for _, step := range followed.Steps {
		if step.Kind == trace.Root {
			in.named[step] = &name{}
		} else if from := in.named[step.From]; from != nil {
			in.stepFromName(step, from)
		} else if from := in.instances[step.From]; from != nil {
			in.stepFromInstance(step, from)
		}
	}
	// Only now is it known which names are covered, and what each result among the arguments is.
	for _, step := range followed.Steps {
		if n := in.named[step]; n != nil && n.known && !n.covered {
			in.newUse(n, n.at)
		}
		if made := in.instances[step]; made != nil && step.Kind == trace.Call && made.path == nil && !step.Superseded() {
			in.addInputs(made, step.Arguments)
		}
	}
	in.addLiterals()
	in.addLostReads(followed.Lost, group)
	return in.uses
}

func (in *interpreter) newUse(n *name, at usage.Place) *usage.Use {
	use := &usage.Use{Place: at, Code: &usage.Code{Named: n.at, Type: n.target.typeID, Member: n.target.member}}
	if n.target.entity != nil {
		use.Token = n.target.entity.Token
	}
	in.uses, n.covered = append(in.uses, use), true
	return use
}

func (in *interpreter) stepFromName(step *trace.Step, from *name) {
	switch {
	case step.Kind == trace.Member:
		in.named[step] = in.longerName(step, from)
	case !from.known:
	case step.Kind == trace.Computed:
		in.newUse(from, step.Place).Code.AnyMember = true
	case step.Kind == trace.Call || step.Kind == trace.Instance:
		made := &instance{of: from.target, use: in.newUse(from, step.Place)}
		in.instances[step] = made
		if step.Kind == trace.Call && made.of.role == inputType {
			made.keywords = step.Arguments.Keywords
			if made.keywords == nil {
				made.keywords = &trace.Value{Kind: trace.Object}
			}
			in.addLiteral(step, made, made.keywords)
		}
	}
}

func (in *interpreter) longerName(step *trace.Step, from *name) *name {
	if len(from.dotted) > maxName {
		return nil
	}
	n := &name{dotted: step.Name, at: step.Place, holder: from.holder}
	if from.dotted != "" {
		n.dotted = from.dotted + "." + step.Name
	}
	if n.target, n.known = in.find(n.dotted); from.known {
		n.holder = from
	}
	switch {
	case n.known && n.target.entity != nil && n.target.role == itself:
		n.dotted = n.target.entity.Name // it may have been reached through its file
	case n.known:
	case from.dotted == "config" || from.dotted == "config.vars":
		in.readSetting(step)
	default:
		if n.target, n.known = from.target.inside(step.Name); n.target.role == lookUp {
			n.at = from.at
		}
	}
	if n.known && n.holder != nil && n.holder.at == n.at {
		n.holder.covered = true
	}
	return n
}

// readSetting notes a read from the module config, which has a variable for each input of the provider.
func (in *interpreter) readSetting(step *trace.Step) {
	if provider, ok := in.find("Provider"); ok {
		use := in.newUse(&name{at: step.Place, target: provider}, step.Place)
		use.Code.Reads = []usage.Read{{Place: step.Place, Side: api.Input, Path: []string{step.Name}}}
	}
}

func (in *interpreter) stepFromInstance(step *trace.Step, from *instance) {
	switch step.Kind {
	case trace.Member:
		if method, ok := in.method(from, step.Name); ok {
			in.named[step] = &name{dotted: method.entity.Name, at: step.Place, target: method, known: true}
		} else {
			in.read(step, from, from.path, step.Name)
		}
	case trace.Item, trace.Computed:
		if step.Kind == trace.Computed && from.path == nil {
			from.use.Code.Reads = append(from.use.Code.Reads, usage.Read{Place: step.Place, Side: from.of.side()})
		}
		in.read(step, from, from.path, "")
	case trace.Call: // Python's nested outputs are dicts too: result.get("key", default)
		last, key := len(from.path)-1, step.Arguments.At(0)
		if last >= 0 && from.path[last] == "get" && key != nil && key.Kind == trace.String && key.Exact {
			in.read(step, from, from.path[:last], key.Text)
		}
	case trace.Typed:
		if from.of.role == inputType && from.path == nil {
			in.addLiteral(step, from, step.Arguments.At(0))
		}
	}
}

func (in *interpreter) method(of *instance, name string) (target, bool) {
	if of.path != nil || !of.isResource() {
		return target{}, false
	}
	method, ok := in.targets[of.of.entity.Name+"."+name]
	return method, ok && method.entity != nil && (method.entity.Kind == api.Function || method.entity.Form == api.Method)
}

func (v *instance) isResource() bool {
	e := v.of.entity
	return e != nil && (e.Kind == api.Resource || e.Kind == api.Provider) && (v.of.role == itself || v.of.role == lookUp)
}

func (in *interpreter) read(step *trace.Step, from *instance, path []string, name string) {
	if len(path) >= trace.MaxPath {
		return
	}
	path = append(slices.Clip(path), name)
	in.instances[step] = &instance{of: from.of, use: from.use, path: path}
	if name != "" {
		from.use.Code.Reads = append(from.use.Code.Reads, usage.Read{Place: step.Place, Side: from.of.side(), Path: path})
	}
}

func (in *interpreter) addLiteral(step *trace.Step, of *instance, object *trace.Value) {
	if !step.Superseded() {
		in.literals = append(in.literals, literal{of: of, at: step.Place, object: object})
	}
}

// addLiterals makes a use of each literal that no other use holds, as when it is given to another package's
// component. An outer one comes after those within it.
func (in *interpreter) addLiterals() {
	for _, l := range slices.Backward(in.literals) {
		if !in.held[l.object] {
			in.newUse(&name{at: l.of.use.Code.Named, target: l.of.of}, l.at).Inputs = in.value(l.object)
		}
	}
}
