package pulumiyaml

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/annals-archive/annals/generator/internal/input/project"
	"github.com/annals-archive/annals/generator/internal/model/api"
	"github.com/annals-archive/annals/generator/internal/model/usage"
)

// maxParts bounds what aliases and variables make of a program.
const maxParts = 1_000_000

// reader reads the program, or one of its components.
type reader struct {
	*Program
	budget    int
	resources map[string]*usage.Use
	variables map[string]*yaml.Node
	known     map[string]result // the variables that have been read
	open      map[*yaml.Node]bool
}

// result is a value, and the part of a resource or of a function's result that it is, if any.
type result struct {
	*usage.Value
	use  *usage.Use
	path []string
}

func (r *reader) place(n *yaml.Node) usage.Place { return usage.Place{File: r.Source, Line: n.Line} }

func (r *reader) template(n *yaml.Node) {
	r.resources, r.variables, r.known, r.open = map[string]*usage.Use{}, map[string]*yaml.Node{}, map[string]result{}, map[*yaml.Node]bool{}
	resources, variables := project.Entries(at(n, "resources")), project.Entries(at(n, "variables"))
	for _, resource := range resources {
		if token := at(resource.Value, "type"); token != nil {
			r.resources[resource.Key.Value] = r.use(token.Value, r.place(token), resource.Value)
		}
	}
	for _, variable := range variables {
		r.variables[variable.Key.Value] = variable.Value
	}
	for _, variable := range variables {
		r.variable(variable.Key.Value)
	}
	for _, resource := range resources {
		use := r.resources[resource.Key.Value]
		inputs := r.arguments(at(resource.Value, "properties"), r.place(resource.Key))
		if use != nil && at(resource.Value, "get") == nil {
			use.Inputs = inputs
		}
		r.value(at(resource.Value, "get"))
		r.value(at(resource.Value, "options"))
	}
	r.value(at(n, "outputs"))
}

// use adds one of a token, whose options are in a node.
func (r *reader) use(token string, place usage.Place, holder *yaml.Node) *usage.Use {
	use := &usage.Use{Place: place, Code: &usage.Code{Named: place, Name: token}}
	r.uses = append(r.uses, use)
	if provider := providerOf(token); provider != r.Name { // whose tokens are those of its own components
		r.state(provider, textAt(holder, "options", "version"))
	}
	return use
}

// arguments returns the inputs in a node, which may be nil, of something that is declared at a place.
func (r *reader) arguments(n *yaml.Node, declared usage.Place) *usage.Value {
	inputs := *r.value(n).Value
	if inputs.Shape == usage.Null {
		inputs = usage.Value{Shape: usage.Object, Fresh: true}
	}
	inputs.Place, inputs.Made = declared, declared
	return &inputs
}

func (r *reader) variable(name string) result {
	if _, isKnown := r.known[name]; !isKnown {
		r.known[name] = r.value(r.variables[name])
	}
	return r.known[name]
}

// value reads a node, which may be nil.
func (r *reader) value(n *yaml.Node) result {
	if n == nil || n.Tag == "!!null" {
		return result{Value: &usage.Value{Shape: usage.Null, Written: true}}
	}
	v := &usage.Value{Place: r.place(n), Made: r.place(n), Fresh: true, Written: true}
	n = cmp.Or(n.Alias, n)
	if r.budget--; r.budget < 0 || r.open[n] {
		return result{Value: v}
	}
	r.open[n] = true
	defer delete(r.open, n)
	switch entries := project.Entries(n); {
	case len(entries) == 1 && strings.HasPrefix(strings.ToLower(entries[0].Key.Value), "fn::"):
		return r.builtIn(entries[0], v)
	case n.Kind == yaml.MappingNode:
		v.Shape, v.Fields = usage.Object, map[string]*usage.Value{}
		for _, entry := range entries {
			field := *r.value(entry.Value).Value
			field.Place, field.Made, field.Written = r.place(entry.Key), r.place(entry.Key), true
			if r.interpolate(entry.Key, &usage.Value{}); strings.Contains(entry.Key.Value, "${") {
				v.Items = append(v.Items, &field)
			} else {
				v.Fields[entry.Key.Value] = &field
			}
		}
	case n.Kind == yaml.SequenceNode:
		v.Shape = usage.List
		for _, item := range n.Content {
			v.Items = append(v.Items, r.value(item).Value)
		}
	default:
		return r.interpolate(n, v)
	}
	return result{Value: v}
}

func (r *reader) builtIn(call project.Entry, v *usage.Value) result {
	name, at := call.Key.Value[len("fn::"):], r.place(call.Key)
	switch {
	case strings.EqualFold(name, "invoke"):
		return r.invoke(call.Value, v)
	case strings.Contains(name, ":"): // short for an invoke
		use := r.use(name, at, nil)
		use.Inputs = r.arguments(call.Value, at)
		return result{Value: v, use: use}
	case strings.EqualFold(name, "secret"):
		return r.value(call.Value)
	}
	if r.value(call.Value); slices.Contains([]string{"tojson", "join", "tobase64", "frombase64", "readfile"}, strings.ToLower(name)) {
		v.Shape, v.Computed = usage.Text, true
	}
	return result{Value: v}
}

func (r *reader) invoke(n *yaml.Node, v *usage.Value) result {
	function := at(n, "function")
	if function == nil {
		return result{Value: v}
	}
	found := result{Value: v, use: r.use(function.Value, r.place(function), n)}
	found.use.Inputs = r.arguments(at(n, "arguments"), r.place(function))
	r.value(at(n, "options"))
	if returned := at(n, "return"); returned != nil {
		return found.read([]string{returned.Value}, r.place(returned))
	}
	return found
}

// read records each of some steps into a result.
func (from result) read(steps []string, at usage.Place) result {
	next := result{Value: &usage.Value{Place: at, Written: true}, use: from.use, path: slices.Concat(from.path, steps)}
	for i, step := range steps {
		if end := len(from.path) + i + 1; from.use != nil && step != "" {
			read := usage.Read{Place: at, Side: api.Output, Path: next.path[:end], Then: next.path[end:min(end+1, len(next.path))]}
			from.use.Code.Reads = append(from.use.Code.Reads, read)
		}
	}
	return next
}

var (
	// interpolation also matches "$$", which stands for a dollar sign.
	interpolation = regexp.MustCompile(`\$\$|\$\{([^}]+)\}`)
	accessor      = regexp.MustCompile(`\["((?:[^"\\]|\\.)*)"\]|\[\d+\]|([^.\[]+)`)
)

// interpolate reads a scalar. One that is a reference and nothing else is the value that it names.
func (r *reader) interpolate(n *yaml.Node, v *usage.Value) result {
	v.Shape, v.Literal, v.Origin = usage.Text, n.Value, usage.Plain
	for _, span := range interpolation.FindAllStringSubmatchIndex(n.Value, -1) {
		if span[2] < 0 {
			continue
		}
		place := r.place(n)
		if n.Style == yaml.LiteralStyle {
			place.Line += 1 + strings.Count(n.Value[:span[0]], "\n")
		}
		found := r.reference(n.Value[span[2]:span[3]], place)
		if span[1]-span[0] == len(n.Value) {
			return found
		}
		v.Computed, v.Origin = true, usage.Unseen
	}
	return result{Value: v}
}

func (r *reader) reference(text string, at usage.Place) result {
	var steps []string
	for _, match := range accessor.FindAllStringSubmatch(text, -1) {
		steps = append(steps, match[1]+match[2])
	}
	from := result{Value: &usage.Value{Place: at, Written: true}}
	switch {
	case len(steps) == 0:
		return from
	case r.variables[steps[0]] != nil:
		from = r.variable(steps[0])
	default:
		from.use = r.resources[steps[0]]
	}
	if len(steps) == 1 {
		return from
	}
	return from.read(steps[1:], at)
}
