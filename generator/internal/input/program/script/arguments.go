package script

import (
	"maps"
	"slices"

	"github.com/annals-archive/annals/generator/internal/input/program/script/trace"
	"github.com/annals-archive/annals/generator/internal/model/api"
	"github.com/annals-archive/annals/generator/internal/model/usage"
)

// addInputs gives the use that a call made the inputs that its arguments hold.
func (in *interpreter) addInputs(made *instance, args *trace.Arguments) {
	first, use := made.of.first(), made.use
	switch e := first.entity; {
	case e == nil || e.Kind == api.Export || first.role == inputType || first.role == outputType:
	case first.role == lookUp:
		in.readState(use, args, 2)
	case first.role == probe:
		in.readState(use, args, 1)
	case in.language.Keywords && e.Kind != api.Function:
		use.Inputs = in.keywordResourceInputs(e, args)
	case e.Kind != api.Function:
		use.Inputs = in.objectAt(args, 1)
	case !in.language.Keywords && isWrittenFor(made.of.now.entity, e, args):
		use.Inputs, _ = in.functionInputs(made.of.now.entity, args)
	default:
		use.Inputs, use.Code.Positions = in.functionInputs(e, args)
	}
}

// functionInputs returns those of a call, and how many of its arguments would mean something else at another position.
func (in *interpreter) functionInputs(e *api.Entity, args *trace.Arguments) (inputs *usage.Value, positions int) {
	if in.language.Keywords || e.Positional == api.Yes {
		return in.positionalInputs(e, args), len(args.Positional)
	}
	inputs = in.objectAt(args, 0)
	// A lone {} means the same as arguments and as options.
	if len(args.Positional) > 1 || inputs.Shape != usage.Object || len(inputs.Fields) > 0 {
		positions = len(args.Positional)
	}
	if !takesInputs(e) {
		inputs = &usage.Value{Shape: usage.Object} // the first argument is the options
	}
	return inputs, positions
}

func takesInputs(function *api.Entity) bool {
	return function.Inputs == nil || len(function.Inputs.Properties) > 0
}

// isWrittenFor reports whether a call in TypeScript has been rewritten for a function that takes its arguments in another way
// than it did.
func isWrittenFor(now, old *api.Entity, args *trace.Arguments) bool {
	if now == nil || now.Inputs == nil || old.Inputs == nil || len(args.Positional) == 0 {
		return false
	}
	first := args.Positional[0]
	hasInputOf := func(e *api.Entity) bool {
		return slices.ContainsFunc(e.Inputs.Properties, func(p api.Property) bool { return first.Fields[p.Name] != nil })
	}
	switch {
	case now.Positional != old.Positional:
		return first.Kind == trace.Object != (now.Positional == api.Yes)
	case takesInputs(now) == takesInputs(old):
		return false
	case takesInputs(now):
		return len(args.Positional) > 1 || hasInputOf(now)
	}
	return len(args.Positional) == 1 && !hasInputOf(old)
}

// objectAt returns the argument at a position, or an empty object if there is none.
func (in *interpreter) objectAt(args *trace.Arguments, position int) *usage.Value {
	given := args.At(position)
	if given == nil || given.Kind == trace.Null {
		return &usage.Value{Shape: usage.Object, Fresh: true}
	}
	return in.value(given)
}

// keywords returns a call's keyword arguments, as an object that may be changed.
func (in *interpreter) keywords(args *trace.Arguments) *usage.Value {
	object := usage.Value{Shape: usage.Object, Fields: map[string]*usage.Value{}, Fresh: true}
	if args.Keywords != nil {
		given := in.value(args.Keywords)
		maps.Copy(object.Fields, given.Fields)
		object.Items = slices.Clip(given.Items)
	}
	return &object
}

// keywordResourceInputs tells Bucket(name, BucketArgs(…), opts) from Bucket(name, opts, acl=…).
func (in *interpreter) keywordResourceInputs(e *api.Entity, args *trace.Arguments) *usage.Value {
	inputs := in.keywords(args)
	delete(inputs.Fields, "resource_name")
	delete(inputs.Fields, "opts")
	if whole := inputs.Fields["args"]; whole != nil && e.Inputs != nil && e.Inputs.Property("args") == nil {
		return whole
	}
	second := args.At(1)
	isOptions := second == nil || second.Kind == trace.Null || second.Text == trace.ResourceOptions
	switch {
	case e.HandWritten && !isOptions, len(args.Positional) > 3:
		inputs.Items = append(inputs.Items, &usage.Value{})
	case !isOptions && len(inputs.Fields) == 0:
		return in.value(second)
	}
	return inputs
}

func (in *interpreter) positionalInputs(e *api.Entity, args *trace.Arguments) *usage.Value {
	inputs := in.keywords(args)
	delete(inputs.Fields, "opts")
	for i, given := range args.Positional[:min(len(args.Positional), len(e.Parameters))] {
		inputs.Fields[e.Parameters[i]] = in.value(given)
	}
	if args.More != nil {
		inputs.Items = append(inputs.Items, &usage.Value{})
	}
	return inputs
}

// readState notes the keys by which a resource's get or exists narrows its search. They are the resource's outputs.
func (in *interpreter) readState(use *usage.Use, args *trace.Arguments, position int) {
	state := in.keywords(args)
	if !in.language.Keywords {
		state = in.objectAt(args, position)
	}
	for _, key := range slices.Sorted(maps.Keys(state.Fields)) {
		use.Code.Reads = append(use.Code.Reads, usage.Read{Place: state.Fields[key].Place, Side: api.Output, Path: []string{key}, Among: true})
	}
}
