package python

import (
	"cmp"
	"strings"

	"github.com/annals-archive/annals/generator/internal/ingest/extract/sdk"
	"github.com/annals-archive/annals/generator/internal/model/api"
)

// resource adds the entity that a class makes, and its methods.
func (p *parser) resource(c *class) error {
	e := &api.Entity{Token: c.facts.token, Kind: api.Resource, Name: c.name, File: p.path}
	if c.base == "ProviderResource" {
		if e.Kind = api.Provider; e.Token != "" && !strings.Contains(e.Token, ":") {
			e.Token = api.ProviderPrefix + e.Token
		}
	}
	if (p.generated || e.Token != "" || p.argsClass(c) != nil) && !c.facts.constructs {
		return p.Errorf(c.body.start, "%s never calls its base's constructor", c.name)
	}
	if !sdk.IsToken(e.Token) || !strings.HasSuffix(c.base, "Resource") {
		return nil
	}
	e.Component = e.Kind == api.Resource && c.base != "CustomResource"
	e.HandWritten = e.Component && !c.facts.remote || !e.Component && !p.generated && p.argsClass(c) == nil

	init := c.method("__init__")
	docs := splitParams(p.docstring(init.body.start))
	if e.Docs = docs.text; e.Docs == "" || strings.HasPrefix(e.Docs, "Create a "+c.name+" resource with the given") {
		e.Docs = p.docstring(c.body.start)
	}
	p.deprecate(e, c.warning, c.warns)
	if e.Deprecated == api.No && strings.HasPrefix(e.Token, "kubernetes:") {
		e.Deprecated = api.Unknown // the generator leaves this one provider's warnings to the provider
	}

	draft := sdk.Draft{Entity: e}
	p.outputs(&draft, c)
	p.inputs(&draft, c, init, docs)
	p.module.Traits |= c.facts.traits | c.facts.options.Apply(&draft)
	p.module.Entities = append(p.module.Entities, draft)
	for _, method := range c.methods {
		if call := p.findCall(method.body, "call"); call.token != "" {
			p.addFunction(c.name+".", method, call)
		} else if e.HandWritten {
			p.addHandWrittenMethod(e, method)
		}
	}
	if e.HandWritten {
		return nil
	}
	if e.Kind == api.Resource && len(c.fields) == 0 && p.argsClass(c) != nil {
		return cmp.Or(p.checkEnd(c), p.checkGetters(c, c.facts.outputOnly))
	}
	return p.checkEnd(c)
}

// method returns the first method of a name; with none, a function that has no parts.
func (c *class) method(name string) function {
	for _, f := range c.methods {
		if f.name == name {
			return f
		}
	}
	return function{params: -1, result: -1, body: span{-1, -1}}
}

func (p *parser) deprecate(e *api.Entity, message string, warns bool) {
	if !warns && !e.HandWritten {
		message, warns = p.warning, p.warns
	}
	if e.Deprecated, e.Deprecation = api.Stated(warns), message; warns {
		p.module.Traits |= sdk.EntityDeprecations
	}
}

// argsClass returns the class that an overload of the constructor takes as "args", else the one that is named
// for the resource, or nil.
func (p *parser) argsClass(c *class) *class {
	for _, f := range c.methods {
		if f.name != "__init__" {
			continue
		}
		for _, param := range p.parameters(f) {
			if param.name == "args" {
				_, name, _ := strings.Cut(p.annotation(param.annotation).Ref, "#")
				if args := p.classes[name]; args != nil && p.module.Decls[name].Object != nil {
					return args
				}
			}
		}
	}
	for _, name := range []string{c.name + "InitArgs", c.name + "Args"} {
		if p.module.Decls[name].Object != nil {
			return p.classes[name]
		}
	}
	return nil
}

func (p *parser) outputs(d *sdk.Draft, c *class) {
	d.Outputs = c.object
	if len(c.object.Properties) == 0 && len(c.fields) > 0 {
		d.Outputs, d.LocalNames = sdk.NewObject(c.name, p.path, c.fields), true
	}
	c.facts.describeConstants(d.Outputs)
	if state := p.classes["_"+c.name+"State"]; state != nil {
		state.facts.describe(d.Outputs, false)
		d.OutputsWarn = true
	}
}

func (f *facts) describeConstants(o *api.Object) {
	for i := range o.Properties {
		if known := f.of(&o.Properties[i]); known.constant {
			sdk.SetDefault(&o.Properties[i], known.fallback)
		}
	}
}

func (p *parser) inputs(d *sdk.Draft, c *class, init function, docs params) {
	if args := p.argsClass(c); args != nil {
		d.Inputs = sdk.NewObject(args.name, p.path, args.object.Properties)
		d.StatesPlain = true
		p.module.Traits |= sdk.Integers | sdk.NestedDefaults
	} else if d.Inputs = p.keywordInputs(d, c, init, docs); d.Inputs == nil {
		return
	}
	if d.HandWritten {
		return
	}
	c.facts.describe(d.Inputs, true)
	for i := range d.Inputs.Properties {
		property := &d.Inputs.Properties[i]
		if property.Secret = api.Stated(c.facts.of(property).secret); property.Secret == api.Yes {
			p.module.Traits |= sdk.SecretInputs
		}
	}
}

// keywordInputs reads the inputs of a resource that has no class for them. It returns nil if they are unknown.
func (p *parser) keywordInputs(d *sdk.Draft, c *class, init function, docs params) *api.Object {
	if internal := c.method("_internal_init"); internal.name != "" {
		init = internal
	}
	parameters := p.parameters(init)
	if len(parameters) < 2 {
		return nil
	}
	wire := map[string]string{}
	for _, output := range c.object.Properties {
		wire[key(output.Spelling())] = output.Name
	}
	var properties []api.Property
	for _, param := range parameters[2:] { // after self and the resource's name
		if param.name == "opts" || strings.HasPrefix(param.name, "__") {
			continue
		}
		if param.starred || d.HandWritten && (param.name == "args" || param.name == "config") {
			return nil
		}
		property := p.parameter(param, docs)
		if known, ok := wire[key(param.name)]; ok {
			p.spell(&property, known, param.name)
		}
		if property.Required = api.Stated(!param.optional || c.facts.of(&property).required); !d.HandWritten {
			property.Deprecated = api.No
		}
		properties = append(properties, property)
	}
	d.LocalNames = true
	return sdk.NewObject("", p.path, properties)
}
