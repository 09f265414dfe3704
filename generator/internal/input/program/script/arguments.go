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
	e, use := made.of.entity, made.use
	switch {
	case e == nil || e.Kind == api.Export || made.of.role == inputType || made.of.role == outputType:
	case made.of.role == lookUp:
		in.readState(use, args)
	case in.language.Keywords && e.Kind != api.Function:
		use.Inputs = in.keywordResourceInputs(e, args)
	case in.language.Keywords || e.Positional == api.Yes:
		use.Inputs, use.Code.Positions = in.positionalInputs(e, args), len(args.Positional)
	case e.Kind != api.Function:
		use.Inputs = in.objectAt(args, 1)
	default:
		use.Inputs = in.objectAt(args, 0)
		// A lone {} means the same as arguments and as options.
		if len(args.Positional) > 1 || use.Inputs.Shape != usage.Object || len(use.Inputs.Fields) > 0 {
			use.Code.Positions = len(args.Positional)
		}
		if e.Inputs != nil && len(e.Inputs.Properties) == 0 {
			use.Inputs = &usage.Value{Shape: usage.Object} // the first argument is the options
		}
	}
}

// objectAt returns the argument at a position, or an empty object if there is none.
func (in *interpreter) objectAt(args *trace.Arguments, position int) *usage.Value {
	given := args.At(position)
	if given == nil || given.Kind == trace.Null {
		return &usage.Value{Shape: usage.Object}
	}
	return in.value(given)
}

// keywords returns a call's keyword arguments, as an object that may be changed.
func (in *interpreter) keywords(args *trace.Arguments) *usage.Value {
	object := usage.Value{Shape: usage.Object, Fields: map[string]*usage.Value{}}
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

// readState notes the keys by which a resource's get narrows its search. They are the resource's outputs.
func (in *interpreter) readState(use *usage.Use, args *trace.Arguments) {
	state := in.keywords(args)
	if !in.language.Keywords {
		state = in.objectAt(args, 2)
	}
	for _, key := range slices.Sorted(maps.Keys(state.Fields)) {
		use.Code.Reads = append(use.Code.Reads, usage.Read{Place: state.Fields[key].Place, Side: api.Output, Path: []string{key}})
	}
}
