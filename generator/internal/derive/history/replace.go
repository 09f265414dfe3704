package history

import (
	"maps"
	"slices"
	"strings"

	"github.com/annals-archive/annals/generator/internal/model/api"
)

// hasReplacements reports whether the schema of any release says which inputs force a replacement. If so, all releases
// go through markReplacements, even those with no schema.
//
// That is because an SDK marks only the few replacements that the engine makes, and says no for every other input. Next to
// a release with a schema, that no would read as a change, so it has to become unknown.
func (o *Outline) hasReplacements() (bool, error) {
	for _, r := range slices.Backward(o.Releases) {
		if r.Tag == nil {
			continue
		}
		if tag, err := r.Tag.Load(); err != nil || len(tag.Replaces) > 0 {
			return err == nil, err
		}
	}
	return false, nil
}

// replacing holds the names of an object's properties that force a replacement. It is nil where that is unknown.
type replacing map[string]bool

// markReplacements returns a copy of an API that says which inputs force a replacement, given their paths by token.
func markReplacements(p *api.Package, replaces map[string][]string) *api.Package {
	marked := *p
	marked.Entities, marked.Objects = maps.Clone(p.Entities), maps.Clone(p.Objects)
	nested := map[string]replacing{} // by ID, for the types that resources with a schema reach
	for token, e := range p.Entities {
		if e.Kind != api.Resource || e.Inputs == nil {
			continue
		}
		var own replacing
		if paths, known := replaces[token]; known {
			own = replacing{}
			reach(p, e.Inputs, nested)
			for _, path := range paths {
				follow(p, e.Inputs, own, path, nested)
			}
		}
		if inputs := markObject(e.Inputs, own); inputs != e.Inputs {
			copied := *e
			copied.Inputs, marked.Entities[token] = inputs, &copied
		}
	}
	for id, o := range p.Objects {
		marked.Objects[id] = markObject(o, nested[id])
	}
	return &marked
}

// reach gives an empty entry to each type that an object leads to.
func reach(p *api.Package, o *api.Object, nested map[string]replacing) {
	for i := range o.Properties {
		for _, id := range o.Properties[i].Type.AppendRefs(nil) {
			if inner := p.Objects[id]; inner != nil && nested[id] == nil {
				nested[id] = replacing{}
				reach(p, inner, nested)
			}
		}
	}
}

// follow enters the property at the end of a path among those of its object. The flag is on a type's property, so
// it holds wherever that type is used.
func follow(p *api.Package, o *api.Object, names replacing, path string, nested map[string]replacing) {
	if o.Property(path) != nil {
		names[path] = true
		return
	}
	name, rest, _ := strings.Cut(path, ".")
	if property := o.Property(name); property != nil {
		for _, id := range property.Type.AppendRefs(nil) {
			if inner := p.Objects[id]; inner != nil {
				follow(p, inner, nested[id], rest, nested)
			}
		}
	}
}

// markObject returns o itself if it is already so marked.
func markObject(o *api.Object, names replacing) *api.Object {
	marked := o
	for i := range o.Properties {
		property, fact := &o.Properties[i], api.Unknown
		if property.Replace == api.Yes || names[property.Name] {
			fact = api.Yes
		} else if names != nil {
			fact = api.No
		}
		if fact == property.Replace {
			continue
		}
		if marked == o {
			marked = &api.Object{Name: o.Name, File: o.File, Properties: slices.Clone(o.Properties)}
		}
		marked.Properties[i].Replace = fact
	}
	return marked
}
