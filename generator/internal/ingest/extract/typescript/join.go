package typescript

import (
	"strings"

	"github.com/annals-archive/annals/generator/internal/ingest/extract/sdk"
	"github.com/annals-archive/annals/generator/internal/model/api"
)

// join makes entities of what both halves of a module say. Where only one half has an entity, there is a gap.
func (d *declarations) join(code *script) {
	for _, c := range d.classes {
		d.joinClass(c, code)
	}
	d.joinFunctions(code)
	if strings.HasSuffix(d.module.Name, "config/vars") {
		d.joinSettings(code)
	}
	if strings.HasSuffix(d.module.Name, "types/input") {
		d.joinNestedDefaults(code)
	}
	if code.stars > len(d.module.Stars) {
		d.module.Unread(d.file, undeclared)
	}
	declared := map[string]bool{}
	for _, e := range d.module.Entities {
		declared[e.Token] = true
	}
	for _, token := range code.tokens() {
		if !declared[token] {
			d.module.Unread(d.file, undeclared, token)
		}
	}
}

const undeclared = "it does not declare what its script defines"

func (d *declarations) scriptLacks(what string) {
	d.module.Unread(api.Stem(d.file)+".js", "it is missing, or does not define "+what)
}

func (d *declarations) joinClass(c *class, code *script) {
	impl := code.classes[c.name]
	if impl == nil || impl.token == "" {
		if c.isResource() && (impl == nil || impl.needsType || c.hasIsInstance && !impl.constructs) {
			d.scriptLacks(c.name)
		}
		return
	}
	e := &api.Entity{
		Token: impl.fullToken(), Kind: api.Resource, Name: c.name, File: d.file,
		Component: c.base != customBase && c.base != providerBase,
	}
	if !sdk.IsToken(e.Token) || !d.usesPulumi && !c.isResource() {
		return
	}
	if c.base == providerBase {
		e.Kind = api.Provider
	}
	e.HandWritten = e.Component && !impl.remote || !e.Component && !code.generated && !impl.typed
	d.describe(e, c.doc)
	decl := d.module.Decls[c.name]
	decl.Resource = true
	d.module.Decls[c.name] = decl

	draft := sdk.Draft{Entity: e, In: c.argsType(), Out: sdk.Ref(d.module.Name + "#" + c.name), StatesPlain: true}
	if !e.HandWritten {
		e.Outputs = c.fields
		d.noteDeprecated(e.Outputs, allDeprecations)
	}
	if len(c.constructor.params) > 0 && draft.In.Kind == api.Unstated && !e.HandWritten {
		e.Inputs = &api.Object{File: d.file}
	}
	if args := d.local(draft.In); args != nil && !e.HandWritten {
		e.Inputs = sdk.NewObject(args.Name, args.File, args.Properties)
		d.module.Traits |= impl.describeInputs(e.Inputs)
		d.noteDeprecated(e.Inputs, sdk.PropertyDeprecations)
		if d.writable[args.Name] { // arguments were readonly until May 2021
			d.module.Traits |= allDeprecations
		}
	}
	d.module.Traits |= impl.options.Apply(&draft)
	d.module.Entities = append(d.module.Entities, draft)

	for _, method := range c.methods {
		if token := impl.methods[method.name]; token != "" {
			d.addMethod(token, c, method)
		} else if e.HandWritten {
			d.addHandWrittenMethod(e, c, method)
		}
	}
}

// local returns the object that t names, if this file declares the whole of it.
func (d *declarations) local(t api.Type) *api.Object {
	name, ok := strings.CutPrefix(t.Ref, d.module.Name+"#")
	if decl := d.module.Decls[name]; ok && len(decl.Extends) == 0 {
		return decl.Object
	}
	return nil
}

func (d *declarations) describe(e *api.Entity, doc doc) {
	e.Docs, e.Deprecated, e.Deprecation = doc.text, api.Stated(doc.deprecated), doc.deprecation
	if doc.deprecated && !e.HandWritten {
		d.module.Traits |= sdk.EntityDeprecations
	}
}

// noteDeprecated adds traits to the module if o, which a generator wrote, has a deprecated property.
func (d *declarations) noteDeprecated(o *api.Object, traits sdk.Traits) {
	for i := range o.Properties {
		if o.Properties[i].Deprecated == api.Yes {
			d.module.Traits |= traits
		}
	}
}

func (d *declarations) joinSettings(code *script) {
	for _, p := range d.variables {
		if setting, ok := code.settings[p.Name]; ok {
			if setting.key != p.Name {
				p.Name, p.Local = setting.key, p.Name
			}
			setting.describe(&p)
			d.module.Settings = append(d.module.Settings, p)
		}
	}
	if found := len(d.module.Settings); found < len(d.variables) {
		d.scriptLacks("every setting")
	} else if found < len(code.settings) {
		d.module.Unread(d.file, undeclared)
	}
}

func (d *declarations) joinNestedDefaults(code *script) {
	for function := range d.defaulters {
		if code.defaults[function] == nil {
			d.scriptLacks("the defaults of nested types")
			return
		}
	}
	for _, decl := range d.module.Decls {
		if decl.Object == nil {
			continue
		}
		for i := range decl.Object.Properties {
			if p := &decl.Object.Properties[i]; p.HasDefault == api.Unknown {
				p.HasDefault = api.No
			}
		}
	}
	for function, object := range d.defaulters {
		decl := d.module.Decls[object]
		if decl.Object == nil {
			continue
		}
		// The next release may take over the object, and give it other defaults.
		decl.Object = sdk.NewObject(decl.Object.Name, decl.Object.File, decl.Object.Properties)
		d.module.Decls[object] = decl
		for name, value := range code.defaults[function] {
			if p := decl.Object.Property(name); p != nil {
				value.describe(p)
			}
		}
	}
}
