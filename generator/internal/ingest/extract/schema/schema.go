// Package schema reads the API in a Pulumi package schema, the file that SDKs are generated from.
//
// It alone knows which inputs make the provider replace a resource. It takes the schema as it stands, and applies
// none of the overrides that the schema holds for single languages.
package schema

import (
	"cmp"
	"encoding/json"
	"maps"
	"net/url"
	"slices"
	"strings"

	"github.com/annals-archive/annals/generator/internal/ingest/archive"
	"github.com/annals-archive/annals/generator/internal/ingest/extract/sdk"
	"github.com/annals-archive/annals/generator/internal/model/api"
)

type reader struct {
	spec        packageSpec
	pkg         *api.Package
	queue       []use
	takeOutputs []string // the IDs of objects that the inputs of a resource or method reach
	// Whether the absence of a flag means "no". The Terraform bridge wrote neither flag until 2022.
	statesSecrets, statesReplacements bool
}

// use is a named type on one side. It makes one object.
type use struct {
	token string
	side  api.Side
}

func (u use) id() string { return string(u.side) + "#" + u.token }

// Read returns the API in a schema's text.
func Read(text string) *api.Package {
	r := reader{pkg: &api.Package{
		Language: api.Schema, Entities: map[string]*api.Entity{}, Objects: map[string]*api.Object{},
	}}
	if err := json.Unmarshal([]byte(strings.TrimPrefix(text, "\ufeff")), &r.spec); err != nil {
		r.pkg.Gaps = []api.Gap{{File: archive.SchemaPath, Reason: "it is not a Pulumi schema: " + err.Error()}}
		return r.pkg
	}
	r.findFlags()
	for token, spec := range r.spec.Resources {
		r.resource(token, api.Resource, orEmpty(spec))
	}
	for token, spec := range r.spec.Functions {
		r.function(token, orEmpty(spec))
	}
	if r.spec.Name != "" && (len(r.pkg.Entities) > 0 || r.spec.Provider != nil) {
		r.resource(api.ProviderPrefix+r.spec.Name, api.Provider, orEmpty(r.spec.Provider))
		r.pkg.Name = r.spec.Name
		r.addEnums()
		r.pkg.Opaque = []string{archive.SchemaPath} // it also holds metadata, and overrides for single languages
	}
	for ; len(r.queue) > 0; r.queue = r.queue[1:] {
		next := r.queue[0]
		o := r.object(r.spec.Types[next.token].objectSpec, next.side)
		_, _, o.Name = api.SplitToken(next.token)
		r.pkg.Objects[next.id()] = o
	}
	for done := map[string]bool{}; len(r.takeOutputs) > 0; r.takeOutputs = r.takeOutputs[1:] {
		if id := r.takeOutputs[0]; !done[id] {
			done[id] = true
			_, token, _ := strings.Cut(id, "#")
			r.statePlain(r.pkg.Objects[id], r.spec.Types[token].Properties)
		}
	}
	return r.pkg
}

// orEmpty guards against JSON's null.
func orEmpty[T any](spec *T) *T {
	if spec == nil {
		return new(T)
	}
	return spec
}

func (r *reader) findFlags() {
	r.statesSecrets, r.statesReplacements = r.spec.Attribution == "", r.spec.Attribution == ""
	for _, spec := range r.spec.Resources {
		for _, properties := range []map[string]*propertySpec{orEmpty(spec).InputProperties, orEmpty(spec).Properties} {
			for _, p := range properties {
				r.statesSecrets = r.statesSecrets || orEmpty(p).Secret
				r.statesReplacements = r.statesReplacements || p.replaces()
			}
		}
	}
}

func (r *reader) add(token string, kind api.EntityKind, description, deprecation string) *api.Entity {
	e := &api.Entity{
		Token: token, Kind: kind, File: archive.SchemaPath, Docs: sdk.TidyDocs(description),
		Deprecated: api.Stated(deprecation != ""), Deprecation: sdk.TidyDocs(deprecation),
	}
	r.pkg.Entities[token] = e
	return e
}

func (r *reader) resource(token string, kind api.EntityKind, spec *resourceSpec) {
	e := r.add(token, kind, spec.Description, spec.DeprecationMessage)
	e.Component, e.HandWritten = spec.IsComponent, spec.IsOverlay
	var aliases []string
	for _, alias := range spec.Aliases {
		aliases = append(aliases, alias.Type)
	}
	e.Aliases = sdk.Aliases(token, aliases)
	e.Inputs = r.object(objectSpec{spec.InputProperties, spec.RequiredInputs}, api.Input)
	e.Outputs = r.object(spec.objectSpec, api.Output)
	r.statePlain(e.Inputs, spec.InputProperties)
	for i := range e.Inputs.Properties {
		// SDKs are generated from the flag on the output.
		if p := &e.Inputs.Properties[i]; spec.Properties[p.Name].replaces() {
			p.Replace = api.Yes
		}
	}
	if kind != api.Provider {
		return
	}
	e.Inputs = r.withSettings(e.Inputs)
	if len(e.Outputs.Properties) == 0 {
		e.Outputs = nil // older schemas leave it to the generators to mirror the inputs
	}
}

// withSettings adds the configuration variables that the provider's inputs lack. A variable is required if the schema
// lists it so and gives it no default.
func (r *reader) withSettings(inputs *api.Object) *api.Object {
	settings := maps.Clone(r.spec.Config.Variables)
	maps.DeleteFunc(settings, func(name string, _ *propertySpec) bool { return inputs.Property(name) != nil })
	extra := r.object(objectSpec{Properties: settings}, api.Input).Properties
	inputs = sdk.NewObject("", inputs.File, append(inputs.Properties, extra...))
	for _, name := range r.spec.Config.Required {
		variable := orEmpty(r.spec.Config.Variables[name])
		if p := inputs.Property(name); p != nil && p.HasDefault == api.No && variable.Default == nil && variable.DefaultInfo.Environment == nil {
			p.Required = api.Yes
		}
	}
	return inputs
}

// statePlain says which inputs of a resource or method take no Output, in the types that they reach too.
// An input of any type takes one whatever its flag says.
func (r *reader) statePlain(inputs *api.Object, specs map[string]*propertySpec) {
	for i := range inputs.Properties {
		if p := &inputs.Properties[i]; p.Type.Kind != api.Any {
			p.Plain = api.Stated(orEmpty(specs[p.Name]).Plain)
			r.takeOutputs = append(r.takeOutputs, p.Type.AppendRefs(nil)...)
		}
	}
}

func (r *reader) function(token string, spec *functionSpec) {
	e := r.add(token, api.Function, spec.Description, spec.DeprecationMessage)
	e.HandWritten = spec.IsOverlay
	_, isMethod := spec.Inputs.Properties["__self__"]
	delete(spec.Inputs.Properties, "__self__")
	e.Inputs = r.object(spec.Inputs, api.Input)
	e.Parameters = slices.DeleteFunc(spec.MultiArgumentInputs, func(name string) bool { return name == "__self__" })
	e.Positional = api.Stated(len(e.Parameters) > 0)
	if isMethod { // whether its result is bare is up to each language
		r.statePlain(e.Inputs, spec.Inputs.Properties)
	} else {
		e.BareResult = api.No
	}

	result := orEmpty(cmp.Or(spec.Outputs, spec.ReturnType))
	_, token, _ = strings.Cut(unescape(result.Ref), "#/types/")
	switch named := r.spec.Types[token]; {
	case named != nil && len(named.Enum) == 0:
		e.Outputs = r.object(named.objectSpec, api.Output)
	case result.Ref != "" || result.OneOf != nil || result.AdditionalProperties != nil ||
		result.Type != "" && result.Type != "object":
		e.Outputs = sdk.BareResult(e.File, r.typeOf(&result.typeSpec, api.Output, 0))
		e.BareResult = api.Yes
	default:
		e.Outputs = r.object(result.objectSpec, api.Output)
	}
}

func (r *reader) object(spec objectSpec, side api.Side) *api.Object {
	o := &api.Object{File: archive.SchemaPath}
	for _, name := range slices.Sorted(maps.Keys(spec.Properties)) {
		o.Properties = append(o.Properties, r.property(name, orEmpty(spec.Properties[name]), side))
	}
	for _, name := range spec.Required {
		if p := o.Property(name); p != nil {
			p.Required = api.Yes
		}
	}
	return o
}

func (r *reader) property(name string, spec *propertySpec, side api.Side) api.Property {
	p := api.Property{
		Name: name, Type: r.typeOf(&spec.typeSpec, side, 0), Required: api.No, Docs: sdk.TidyDocs(spec.Description),
		Deprecated: api.Stated(spec.DeprecationMessage != ""), Deprecation: sdk.TidyDocs(spec.DeprecationMessage),
	}
	if r.statesSecrets || spec.Secret {
		p.Secret = api.Stated(spec.Secret)
	}
	if side == api.Input {
		p.HasDefault = api.No
		sdk.SetDefault(&p, sdk.Default(spec.DefaultInfo.Environment, literal(spec.Default)))
		if r.statesReplacements || spec.replaces() {
			p.Replace = api.Stated(spec.replaces())
		}
	}
	sdk.SetDefault(&p, literal(spec.Const).JSON())
	return p
}

func literal(value any) sdk.Literal {
	switch value := value.(type) {
	case nil:
		return sdk.Literal{}
	case string:
		return sdk.Literal{Kind: api.String, Value: value}
	case float64:
		return sdk.NumberLiteral(value)
	}
	text, _ := json.Marshal(value) // it came from JSON
	return sdk.Literal{Kind: api.Any, Value: string(text)}
}

var scalars = map[string]api.Kind{
	"string": api.String, "boolean": api.Boolean, "integer": api.Integer, "number": api.Number,
}

func (r *reader) typeOf(spec *typeSpec, side api.Side, depth int) api.Type {
	switch {
	case spec == nil || depth > sdk.MaxDepth:
		return api.Type{}
	case spec.Ref != "":
		return r.reference(spec, side)
	case len(spec.OneOf) > 0:
		members := make([]api.Type, len(spec.OneOf))
		for i, member := range spec.OneOf {
			members[i] = r.typeOf(member, side, depth+1)
		}
		return sdk.Union(members)
	case spec.Type == "array":
		return api.ListOf(r.typeOf(spec.Items, side, depth+1))
	case spec.Type == "object": // the values are strings unless it says otherwise
		return api.MapOf(r.typeOf(cmp.Or(spec.AdditionalProperties, &typeSpec{Type: "string"}), side, depth+1))
	}
	return api.Type{Kind: scalars[spec.Type]}
}

func unescape(ref string) string {
	if plain, err := url.PathUnescape(ref); err == nil {
		return plain
	}
	return ref
}

func (r *reader) reference(spec *typeSpec, side api.Side) api.Type {
	document, pointer, _ := strings.Cut(unescape(spec.Ref), "#/")
	section, token, _ := strings.Cut(pointer, "/")
	named := r.spec.Types[token]
	switch {
	case section == "Any" || section == "Json":
		return api.Type{Kind: api.Any}
	case section == "Asset":
		return sdk.Asset()
	case section == "Archive":
		return sdk.Archive()
	case section == "provider":
		pkg, _, _ := strings.Cut(strings.TrimPrefix(document, "/"), "/")
		return sdk.Foreign(cmp.Or(pkg, r.spec.Name), "Provider")
	case section == "types" && document != "" && scalars[spec.Type] != api.Unstated: // another package's enum or alias
		return api.Type{Kind: scalars[spec.Type]}
	case section == "resources" || document != "":
		pkg, module, name := api.SplitToken(token)
		if pkg == "pulumi" && module == "providers" {
			return sdk.Foreign(name, "Provider")
		}
		return sdk.Foreign(pkg, strings.ReplaceAll(module, "/", ".")+"."+name)
	case named == nil: // bridged providers name hand-written aliases so, beside the plain type
		return api.Type{Kind: scalars[spec.Type]}
	case len(named.Enum) > 0:
		values := make([]api.EnumValue, len(named.Enum))
		for i, member := range named.Enum {
			values[i] = api.EnumValue{Value: literal(member.Value).Value, Deprecated: api.Stated(member.DeprecationMessage != "")}
		}
		return api.EnumOf(scalars[named.Type], values)
	case scalars[named.Type] != api.Unstated:
		return api.Type{Kind: scalars[named.Type]}
	}
	u := use{token, side}
	if _, reached := r.pkg.Objects[u.id()]; !reached {
		r.pkg.Objects[u.id()] = nil
		r.queue = append(r.queue, u)
	}
	return sdk.Ref(u.id())
}
