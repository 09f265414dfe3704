package script

import (
	"cmp"
	"slices"
	"strings"

	"github.com/annals-archive/annals/generator/internal/input/program/script/trace"
	"github.com/annals-archive/annals/generator/internal/model/api"
	"github.com/annals-archive/annals/generator/internal/model/ecosystem"
	"github.com/annals-archive/annals/generator/internal/model/usage"
)

// maxName bounds a dotted name that leads nowhere yet, as that of a file does.
const maxName = 300

// name is the result of a step that is still a dotted name from the package's root.
type name struct {
	meaning
	dotted   string
	at       usage.Place
	imported string // the file that imports the package
	holder   *name  // the nearest name before it that is known
	covered  bool   // a longer name on its line, or a call of it, tells all that it does
	// stray says that neither release has it, though both list all that the namespace before it holds.
	stray bool
}

// instance is the result of a step that is a value: a resource, a function's result, one of a type, or a part of those.
type instance struct {
	of       *name
	use      *usage.Use
	path     []string
	read     int          // with a path, the index of the use's read that gave it; or -1
	keywords *trace.Value // where it is made by calling one of Python's Args classes
}

// literal is an object that is declared to be of an input type.
type literal struct {
	of     *name
	at     usage.Place
	kind   trace.StepKind
	object *trace.Value
}

// interpreter says what the steps of a trace mean in an API.
type interpreter struct {
	releases
	language  *ecosystem.Language
	named     map[*trace.Step]*name
	instances map[*trace.Step]*instance
	values    map[*trace.Value]converted
	held      map[*trace.Value]bool // the objects that are in some use's inputs
	uses      []*usage.Use
	literals  []literal
	// computedCalls are the calls of a resource or function that is picked by a name which is unknown.
	computedCalls []usage.Place
}

// interpret finds the uses in a trace. groups has the same text for the files of one program.
func interpret(followed *trace.Trace, both releases, language *ecosystem.Language, groups map[string]string) *interpreter {
	in := &interpreter{
		releases: both, language: language, named: map[*trace.Step]*name{}, instances: map[*trace.Step]*instance{},
		values: map[*trace.Value]converted{}, held: map[*trace.Value]bool{},
	}
	for _, step := range followed.Steps {
		if step.Kind == trace.Root {
			in.named[step] = &name{imported: step.File}
		} else if from := in.named[step.From]; from != nil {
			in.stepFromName(step, from)
		} else if from := in.instances[step.From]; from != nil {
			in.stepFromInstance(step, from)
		} else if step.Kind == trace.Call && step.From.Kind == trace.Computed && in.named[step.From.From] != nil && !step.Superseded() {
			in.computedCalls = append(in.computedCalls, step.Place)
		}
	}
	// Only now is it known which names are covered, and what each result among the arguments is.
	for _, step := range followed.Steps {
		if n := in.named[step]; n != nil && n.known() && !n.covered {
			in.newUse(n, n.at)
		}
		if made := in.instances[step]; made != nil && step.Kind == trace.Call && made.path == nil && !step.Superseded() {
			in.addInputs(made, step.Arguments)
		}
	}
	in.dropMisdirected()
	in.addLiterals()
	in.addLostReads(followed.Lost, groups)
	return in
}

func (in *interpreter) newUse(n *name, at usage.Place) *usage.Use {
	first := n.first()
	use := &usage.Use{Place: at, Code: &usage.Code{
		Named: n.at, Imported: n.imported, Name: n.dotted, Type: first.typeID, Member: first.member, NowType: n.now.typeID,
	}}
	if first.entity != nil {
		use.Token = first.entity.Token
	}
	if n.now.entity != nil {
		use.Code.NowToken = n.now.entity.Token
	}
	in.uses, n.covered = append(in.uses, use), true
	return use
}

func (in *interpreter) stepFromName(step *trace.Step, from *name) {
	switch {
	case step.Kind == trace.Member:
		in.named[step] = in.longerName(step, from)
	case from.stray && step.Kind == trace.Call:
		in.newUse(from, step.Place)
	case !from.known():
	case step.Kind == trace.Computed:
		in.newUse(from, step.Place).Code.AnyMember = true
	case step.Kind == trace.Call || step.Kind == trace.Instance:
		made := &instance{of: from, use: in.newUse(from, step.Place), read: -1}
		in.instances[step] = made
		if step.Kind == trace.Call && from.first().role == inputType {
			made.keywords = cmp.Or(step.Arguments.Keywords, &trace.Value{Kind: trace.Object, Made: step.Place, Fresh: true})
			in.addLiteral(step, trace.Typed, from, made.keywords)
			if len(step.Arguments.Positional) == 0 {
				in.addLiteral(step, trace.Checked, from, made.keywords)
			}
		}
	}
}

func (in *interpreter) longerName(step *trace.Step, from *name) *name {
	if len(from.dotted) > maxName {
		return nil
	}
	n := &name{dotted: strings.TrimPrefix(from.dotted+"."+step.Name, "."), at: step.Place, imported: from.imported, holder: from.holder}
	if n.meaning = in.find(n.dotted); from.known() {
		n.holder = from
	}
	// A constant may have become the member of an enum, and the other way round.
	n.old, n.now = cmp.Or(n.old, from.old.inside(step.Name)), cmp.Or(n.now, from.now.inside(step.Name))
	switch first := n.first(); {
	case first.role == lookUp || first.role == probe:
		n.at, n.dotted = from.at, from.dotted
	case first.entity != nil && first.role == itself && first.member == "" && n.old.entity != nil == (n.now.entity != nil):
		n.dotted = first.entity.Name // it may have been reached through its file
	case n.known():
	case from.dotted == "config" || from.dotted == "config.vars":
		in.readSetting(step, from)
	default:
		inNamespace := from.dotted == "" || from.now.entity != nil && from.now.entity.Form == api.Namespace
		n.stray = inNamespace && !step.Among && !strings.HasPrefix(step.Name, "_")
	}
	if n.known() && n.holder != nil && n.holder.at == n.at {
		n.holder.covered = true
	}
	return n
}

// readSetting notes a read from the module config, which has a variable for each input of the provider.
func (in *interpreter) readSetting(step *trace.Step, from *name) {
	if provider := in.find("Provider"); provider.known() {
		use := in.newUse(&name{meaning: provider, dotted: "Provider", at: step.Place, imported: from.imported}, step.Place)
		use.Code.Reads = []usage.Read{{Place: step.Place, Side: api.Input, Path: []string{step.Name}, Among: true}}
	}
}

func (in *interpreter) stepFromInstance(step *trace.Step, from *instance) {
	code := from.use.Code
	switch step.Kind {
	case trace.Member:
		if method := in.method(from, step.Name); method.known() {
			in.named[step] = &name{meaning: method, dotted: method.first().entity.Name, at: step.Place, imported: from.of.imported}
		} else {
			in.read(step, from, from.path, step.Name)
		}
	case trace.Item, trace.Computed:
		if step.Kind == trace.Computed && from.path == nil {
			code.Reads = append(code.Reads, usage.Read{Place: step.Place, Side: from.of.first().side()})
		}
		in.read(step, from, from.path, "")
	case trace.Call:
		if from.read >= 0 {
			code.Reads[from.read].Called = true
		}
		// Python's nested outputs are dicts too: result.get("key", default)
		last, key := len(from.path)-1, step.Arguments.At(0)
		if last >= 0 && from.path[last] == "get" && key != nil && key.Kind == trace.String && key.Exact {
			in.read(step, from, from.path[:last], key.Text)
		}
	case trace.Needed:
		if from.read >= 0 && from.of.first().role == inputType {
			code.Reads = append(code.Reads, usage.Read{Place: step.Place, Side: api.Input, Path: from.path, Needed: true})
		}
	case trace.Typed, trace.Partly, trace.Checked:
		if from.of.first().role == inputType && from.path == nil {
			in.addLiteral(step, step.Kind, from.of, step.Arguments.At(0))
		}
	}
}

// method returns what a member of a resource means if it is one of its methods.
func (in *interpreter) method(of *instance, name string) meaning {
	if of.path != nil || !of.isResource() {
		return meaning{}
	}
	found := in.find(of.of.first().entity.Name + "." + name)
	if e := found.first().entity; e == nil || e.Kind != api.Function && e.Form != api.Method {
		return meaning{}
	}
	return found
}

func (v *instance) isResource() bool {
	t := v.of.first()
	return t.entity != nil && (t.entity.Kind == api.Resource || t.entity.Kind == api.Provider) && (t.role == itself || t.role == lookUp)
}

func (in *interpreter) read(step *trace.Step, from *instance, path []string, name string) {
	if len(path) >= trace.MaxPath || from.of.first().role == probe {
		return
	}
	code := from.use.Code
	if from.read >= 0 {
		code.Reads[from.read].Then = append(code.Reads[from.read].Then, name)
	}
	part := &instance{of: from.of, use: from.use, path: append(slices.Clip(path), name), read: -1}
	if in.instances[step] = part; name != "" {
		part.read = len(code.Reads)
		among := step.Among || step.Kind == trace.Call
		code.Reads = append(code.Reads, usage.Read{Place: step.Place, Side: from.of.first().side(), Path: part.path, Among: among})
	}
}

func (in *interpreter) addLiteral(step *trace.Step, kind trace.StepKind, of *name, object *trace.Value) {
	if !step.Superseded() || kind == trace.Checked {
		in.literals = append(in.literals, literal{of: of, at: step.Place, kind: kind, object: object})
	}
}

// addLiterals makes a use of each literal that no other use holds, as when it is given to another package's
// component. An outer one comes after those within it.
func (in *interpreter) addLiterals() {
	for _, l := range slices.Backward(in.literals) {
		if l.kind != trace.Checked && !in.held[cmp.Or(l.object.CopyOf, l.object)] {
			use := in.newUse(l.of, l.at)
			use.Inputs, use.Code.Partial = in.value(l.object), l.kind == trace.Partly
		}
	}
	for _, l := range in.literals {
		if l.kind == trace.Checked {
			use := in.newUse(l.of, l.at)
			use.Inputs, use.Code.Again = in.value(l.object), true
		}
	}
}
