package trace

import (
	"cmp"
	"strings"

	"github.com/annals-archive/annals/generator/internal/model/api"
	"github.com/annals-archive/annals/generator/internal/model/usage"
)

// The names of the Foreign values that are instances of Pulumi's classes.
const (
	ResourceOptions = "pulumi.ResourceOptions()"
	configuration   = "pulumi.Config()"
)

type libraryFunction func(e *evaluator, args *Arguments) *Value

// library has the functions of the languages and of Pulumi that pass values on, or give one of a known kind.
var library = map[string]libraryFunction{}

// The table is filled here because its functions lead back to it.
func init() {
	define := func(names string, f libraryFunction) {
		for name := range strings.FieldsSeq(names) {
			library[name] = f
		}
	}
	constant := func(v *Value) libraryFunction { return func(*evaluator, *Arguments) *Value { return v } }

	define("String str repr JSON.stringify json.dumps pulumi.getStack pulumi.getProject pulumi.get_stack pulumi.get_project", constant(someString))
	define("Number parseInt parseFloat int float len", constant(someNumber))
	define("Boolean bool", constant(someBoolean))
	define("print console.log pulumi.export", constant(foreign))
	define("pulumi.Config", constant(&Value{Kind: Foreign, Text: configuration}))
	define("pulumi.ResourceOptions pulumi.ResourceOptions.merge", constant(&Value{Kind: Foreign, Text: ResourceOptions}))
	define("pulumi.interpolate pulumi.concat pulumi.jsonStringify pulumi.Output.concat pulumi.Output.format pulumi.Output.json_dumps",
		constant(&Value{Kind: String, Origin: usage.Output}))
	define("Object.keys", func(*evaluator, *Arguments) *Value { return listOf(someString) })
	define("range", func(*evaluator, *Arguments) *Value { return listOf(someNumber) })

	// The first three are what compilers wrap an import in.
	define("__importStar __importDefault __toESM Promise.resolve Promise.all Object.freeze",
		func(_ *evaluator, args *Arguments) *Value { return args.first() })
	define("structuredClone copy.copy copy.deepcopy", func(e *evaluator, args *Arguments) *Value { return e.copied(args.first()) })
	define("pulumi.output pulumi.all pulumi.secret pulumi.unsecret pulumi.Output.from_input pulumi.Output.secret pulumi.Output.unsecret",
		func(e *evaluator, args *Arguments) *Value { return e.withOrigin(args.first(), usage.Output) })
	define("pulumi.Output.all", func(e *evaluator, args *Arguments) *Value {
		return e.withOrigin(cmp.Or(args.Keywords, args.from(0)), usage.Output)
	})

	define("list tuple set sorted reversed iter Set Array.from", (*evaluator).newList)
	define("next", func(e *evaluator, args *Arguments) *Value { return join(e.item(args.first(), args.at), args.At(1)) })
	define("enumerate", func(e *evaluator, args *Arguments) *Value {
		return listOf(tupleOf(someNumber, e.item(args.first(), args.at)))
	})
	define("zip", func(e *evaluator, args *Arguments) *Value {
		row := tupleOf()
		for _, list := range args.Positional {
			row.add(e.item(list, args.at))
		}
		return listOf(row)
	})
	define("map", func(e *evaluator, args *Arguments) *Value {
		return listOf(e.callBack(args, e.item(args.shifted().first(), args.at)))
	})
	define("filter", func(e *evaluator, args *Arguments) *Value {
		item := e.item(args.shifted().first(), args.at)
		e.callBack(args, item)
		return listOf(item)
	})

	define("dict Object.fromEntries Map", (*evaluator).newDict)
	define("Object.values", func(e *evaluator, args *Arguments) *Value { return listOf(e.anyField(args.first(), args.at)) })
	define("Object.entries", func(e *evaluator, args *Arguments) *Value { return e.entries(args.first(), args.at) })
	define("Object.assign", func(e *evaluator, args *Arguments) *Value {
		sources := args.from(1).Items
		if !args.first().mayBe(Object, instanceKind) {
			e.noteGlobal(args.first(), e.merged(sources...), args.at)
			return e.merged(args.from(0).Items...)
		}
		e.mergeInto(args.first(), sources...)
		return args.first()
	})
	define("getattr", func(e *evaluator, args *Arguments) *Value { return e.entry(args.first(), args.shifted()) })
	define("setattr", func(e *evaluator, args *Arguments) *Value {
		e.store(args.first(), args.shifted().first(), cmp.Or(args.At(2), null), args.at)
		return null
	})
	define("typing.TypeVar typing_extensions.TypeVar", func(e *evaluator, args *Arguments) *Value {
		return e.field(cmp.Or(args.Keywords, e.newObject()), "bound", args.at)
	})
	define("functools.partial", (*evaluator).partial)
}

// libraryCall returns the result of a Foreign function, or nil if it is not one that is known.
func (e *evaluator) libraryCall(name string, args *Arguments) *Value {
	if method, ok := strings.CutPrefix(name, configuration+"."); ok {
		return setting(api.Fold(method))
	}
	if f := library[name]; f != nil && e.depth < 2*maxCallDepth {
		e.depth++
		defer func() { e.depth-- }()
		return f(e, args)
	}
	return nil
}

// setting returns the result of a method of pulumi.Config, such as requireSecretNumber, whose name has been folded.
func setting(method string) *Value {
	kind, optional := strings.CutPrefix(strings.TrimPrefix(method, "require"), "get")
	kind, secret := strings.CutPrefix(kind, "secret")
	v := &Value{Origin: usage.Plain}
	if secret {
		v.Origin = usage.Output
	}
	switch kind {
	case "":
		v.Kind = String
	case "number", "int", "float":
		v.Kind = Number
	case "boolean", "bool":
		v.Kind = Boolean
	default:
		return v
	}
	if optional {
		return join(v, null)
	}
	return v
}

func (e *evaluator) newList(args *Arguments) *Value {
	list := listOf(nil)
	e.extend(list, args.first(), args.at)
	if args.shifted().first().Kind == functionKind { // Array.from(items, f)
		return listOf(e.callBack(args.shifted(), e.item(list, args.at), someNumber))
	}
	return list
}

// newDict makes an object of another, of keyword arguments, or of a list of pairs.
func (e *evaluator) newDict(args *Arguments) *Value {
	from, keywords := args.first(), cmp.Or(args.Keywords, null)
	if from.Kind != List {
		return e.merged(from, keywords)
	}
	object := e.newObject()
	for _, pair := range from.Items {
		e.store(object, e.index(pair, position(0), args.at), e.index(pair, position(1), args.at), args.at)
	}
	e.merge(object, keywords)
	return object
}

// partial returns a function that calls the first argument with the others, and then its own.
func (e *evaluator) partial(args *Arguments) *Value {
	target, given := args.first(), args.shifted()
	if target.Kind == functionKind && target.closure.target != nil {
		target, given = target.closure.target, e.joinArguments(target.closure.given, given)
	}
	if target.Kind == Either || target.Kind == Foreign {
		return e.unknownCall(lost, args)
	}
	return &Value{Kind: functionKind, closure: &closure{target: target, given: given}}
}
