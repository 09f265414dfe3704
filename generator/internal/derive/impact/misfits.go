package impact

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"github.com/annals-archive/annals/generator/internal/model/api"
	"github.com/annals-archive/annals/generator/internal/model/record"
	"github.com/annals-archive/annals/generator/internal/model/usage"
)

// fitting holds one use against the newer release alone. It claims only what a compiler would: so only of the keys that are
// written on a call or a typed literal, and not of an object that came through a variable, which may have more.
type fitting struct {
	visit
	subject record.Change // says which entity or type the findings are about
	found   []Finding
	// known says that the older release has the entity or type too.
	known bool
}

// misfits returns the ways in which a use does not fit the newer release, whatever the older had.
func (v visit) misfits() []Finding {
	code := v.use.Code
	f := &fitting{visit: v, subject: record.Change{
		Token: api.ExportToken(v.New.Name, code.Name), Entity: api.Export, Form: api.TypeAlias, Local: record.Spelling{Entity: code.Name},
	}}
	f.known = v.Old != v.New && (v.Old.Entities[v.use.Token] != nil || v.Old.Objects[code.Type] != nil)
	inputs, outputs, formerInputs := v.New.Objects[code.NowType], v.New.Objects[code.NowType], v.Old.Objects[code.Type]
	switch e := v.New.Entities[code.NowToken]; {
	case e == nil && inputs == nil:
		f.name()
		return f.found
	case e == nil:
	case e.HandWritten || e.Kind == api.Export:
		return nil
	default:
		f.subject = record.Change{Token: e.Token, Entity: e.Kind, Origin: record.Origin{File: e.File}, Local: record.Spelling{Entity: e.Spelling()}}
		if inputs, outputs = e.Inputs, e.Outputs; e.BareResult == api.Yes {
			outputs = nil
		}
		if old := v.Old.Entities[v.use.Token]; old != nil {
			formerInputs = old.Inputs
		}
	}
	if v.use.Inputs != nil && inputs != nil {
		f.object(v.use.Inputs, inputs, formerInputs, propertyPath{})
	}
	for _, read := range code.Reads {
		if read.Side == api.Input {
			f.read(read, inputs)
		} else if !isInputOfResource(read, inputs, outputs) || v.New.Language != api.Python {
			f.read(read, outputs)
		}
	}
	return f.found
}

// isInputOfResource reports whether a read is of an input that is no output. A resource in Python has those as attributes too.
func isInputOfResource(read usage.Read, inputs, outputs *api.Object) bool {
	return len(read.Path) > 0 && inputs != nil && outputs != nil && inputs.Spelled(read.Path[0]) != nil && outputs.Spelled(read.Path[0]) == nil
}

// propertyPath is the way to a property, by wire names and as the program spells it.
type propertyPath struct{ wire, local string }

func (p propertyPath) to(property *api.Property) propertyPath {
	return propertyPath{strings.TrimPrefix(p.wire+"."+property.Name, "."), strings.TrimPrefix(p.local+"."+property.Spelling(), ".")}
}

func (f *fitting) add(at usage.Place, path propertyPath, already bool, c record.Change) {
	c.Token, c.Entity, c.Form, c.Local.Entity = f.subject.Token, f.subject.Entity, f.subject.Form, f.subject.Local.Entity
	c.Path, c.Origin.File, c.Origin.LocalPath, c.Severity = path.wire, f.subject.Origin.File, path.local, record.Breaking
	f.found = append(f.found, Finding{Place: at, Change: &c, Index: -1, Path: path.local, Verdict: record.Breaks, Already: already})
}

// name judges one that the newer release was not found to have.
func (f *fitting) name() {
	code := f.use.Code
	namespace := code.Name[:max(strings.LastIndexByte(code.Name, '.'), 0)]
	old := f.Old.Entities[f.use.Token]
	switch {
	case code.Name == "" || f.New.Coverage() != api.Full || !f.New.HasExports || slices.Contains(f.New.PartlyRead, namespace):
	case old != nil && (f.New.MayHide(old) || f.New.Names(old)):
	default:
		f.subject.Form = ""
		f.add(code.Named, propertyPath{}, f.Old != f.New && !f.known, record.Change{Kind: record.Unknown, When: record.Used})
	}
}

// object judges the literals that a value may be. former is the older release's type in that place, or nil.
func (f *fitting) object(value *usage.Value, o, former *api.Object, path propertyPath) {
	for _, object := range alternatives(value) {
		if object.Shape != usage.Object || !object.Fresh {
			continue
		}
		for _, key := range slices.Sorted(maps.Keys(object.Fields)) {
			set := object.Fields[key]
			if p := o.Spelled(key); p != nil && set.Written {
				f.value(set, p, former, path.to(p))
			} else if set.Written && !strings.HasPrefix(key, "__") {
				f.add(set.Place, path.to(&api.Property{Name: key}), f.known && former != nil && former.Spelled(key) == nil, unknownProperty(key, api.Input, o, object))
			}
		}
		if isOpen(object) || path.wire == "" && f.use.Code.Partial {
			continue
		}
		for _, p := range o.Properties {
			if p.Required == api.Yes && p.HasDefault != api.Yes && field(object, &p) == nil && !strings.HasPrefix(p.Name, "__") {
				at := f.placeOfOmission(object, spot{path: path.wire})
				already := f.known && former != nil && former.Property(p.Name) != nil && former.Property(p.Name).Required == api.Yes
				f.add(at, path.to(&p), already, record.Change{Kind: record.Missing, Side: api.Input, When: record.Unset})
			}
		}
	}
}

func (f *fitting) value(set *usage.Value, p *api.Property, formerOwner *api.Object, path propertyPath) {
	var former *api.Object
	isNew := formerOwner == nil || formerOwner.Property(p.Name) == nil
	if !isNew {
		former = soleObject(formerOwner.Property(p.Name).Type, f.Old)
	}
	// A value that was of the wrong type before the upgrade, and worked, is none of its business.
	if isNew && fitsType(sure(set), withoutObjects(p.Type), f.New) == api.No {
		f.add(set.Place, path, false, record.Change{Kind: record.Mistyped, Side: api.Input, When: record.Set, After: p.Type.String()})
	}
	if o := soleObject(p.Type, f.New); o != nil {
		for _, object := range objectsIn(set, p.Type) {
			f.object(object, o, former, path)
		}
	}
}

// withoutObjects returns a type with any shape in place of each nested one, whose keys are judged one by one.
func withoutObjects(t api.Type) api.Type {
	if t.Kind == api.Nested {
		t.Ref = ""
	}
	t.Of = slices.Clone(t.Of)
	for i, inner := range t.Of {
		t.Of[i] = withoutObjects(inner)
	}
	return t
}

// sure returns a value as far as it is surely known. One of several alternatives may be on a way that is never taken.
func sure(value *usage.Value) *usage.Value {
	if value.Shape == usage.Either {
		return &usage.Value{}
	}
	return value
}

// soleObject returns the nested type that any object in a value of a type must be of, or nil.
func soleObject(t api.Type, pkg *api.Package) *api.Object {
	switch t.Kind {
	case api.List, api.Map:
		return soleObject(t.Of[0], pkg)
	case api.Union:
		if others := slices.DeleteFunc(slices.Clone(t.Of), func(m api.Type) bool { return scalarShapes[m.Kind] != usage.Unknown }); len(others) == 1 {
			return soleObject(others[0], pkg)
		}
	case api.Nested:
		if o := pkg.Objects[t.Ref]; o != nil && len(o.Properties) > 0 {
			return o
		}
	}
	return nil
}

// everyResourceHas are the fields that Pulumi gives each.
var everyResourceHas = []string{"id", "urn", "pulumi_resource_name", "pulumi_resource_type"}

// read judges the last name of a read's path, which starts in an object that may be nil.
func (f *fitting) read(read usage.Read, o *api.Object) {
	var path propertyPath
	for rest := read.Path; len(rest) > 0 && o != nil && !read.Unsure; {
		p := o.Spelled(rest[0])
		switch {
		case p == nil:
			given := rest[0] == "" || strings.HasPrefix(rest[0], "_") || path.wire == "" && slices.Contains(everyResourceHas, rest[0])
			if len(rest) == 1 && !given && !read.Among && !read.Called && !read.Needed {
				f.add(read.Place, path.to(&api.Property{Name: rest[0]}), f.known && path.wire == "", unknownProperty(rest[0], read.Side, o, &usage.Value{}))
			}
			return
		case len(rest) == 1 && read.Needed:
			f.needed(read, p, path.to(p))
		}
		path = path.to(p)
		t := p.Type
		for rest = rest[1:]; len(rest) > 0 && (t.Kind == api.Map || t.Kind == api.List && rest[0] == ""); rest = rest[1:] {
			t = t.Of[0]
		}
		if o = nil; t.Kind == api.Nested {
			o = soleObject(t, f.New)
		}
	}
}

// needed judges a line that takes an optional input's value to be set, once it has seen that the input is.
func (f *fitting) needed(read usage.Read, p *api.Property, path propertyPath) {
	if f.New.Language != api.TypeScript || p.Required != api.No || p.Plain != api.No || f.Old.UnsetInside == api.Yes || f.New.UnsetInside == api.No {
		return
	}
	f.add(read.Place, path, false, record.Change{
		Kind: record.TypeChanged, Side: api.Input, When: record.Read, Generator: true,
		Before: "Input<" + p.Type.String() + ">", After: "Input<" + p.Type.String() + " | undefined>",
	})
	if last := &f.found[len(f.found)-1]; f.Old.UnsetInside == api.Unknown || f.New.UnsetInside == api.Unknown {
		last.Verdict, last.Doubt = record.Review, record.UnseenStyle
	}
}

// unknownProperty returns the change for a name that an object lacks. Its replacement is the one property that is spelt nearly so,
// and that the program does not set.
func unknownProperty(name string, side api.Side, o *api.Object, set *usage.Value) record.Change {
	c := record.Change{Kind: record.Unknown, Side: side, When: map[api.Side]record.When{api.Input: record.Set, api.Output: record.Read}[side]}
	near := slices.DeleteFunc(slices.Clone(o.Properties), func(p api.Property) bool {
		return field(set, &p) != nil || levenshtein.ComputeDistance(api.Fold(name), api.Fold(p.Name)) > min(2, len(name)/4)
	})
	if len(near) == 1 {
		c.Replacement, c.Local.Replacement, c.ReplacementFrom = near[0].Name, near[0].Spelling(), record.FromGuess
	}
	return c
}

// unexplained returns the misfits that no change accounts for, each once.
func unexplained(misfits, findings []Finding) (kept []Finding) {
	type name struct {
		usage.Place
		last string
	}
	nameOf := func(f Finding) name {
		path := cmp.Or(f.Path, f.Change.Path)
		if f.Change.Side == api.NoSide || f.Change.Kind == record.TypeRenamed { // these are of a name, as is a member of an enum
			path = ""
		}
		return name{f.Place, api.Fold(path[strings.LastIndexByte(path, '.')+1:])}
	}
	told := map[name]bool{}
	for _, f := range findings {
		told[nameOf(f)] = told[nameOf(f)] || f.Verdict == record.Breaks || f.Change.Kind == record.Removed && f.Change.Side == api.NoSide
	}
	for _, f := range misfits {
		if !told[nameOf(f)] {
			told[nameOf(f)], kept = true, append(kept, f)
		}
	}
	return kept
}
