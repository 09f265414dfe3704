package api

import "slices"

// Touch is where two packages differ. All the rest can be passed over unread.
type Touch struct {
	// Tokens are those whose declarations, or any type that they reach, are not the same in the two; sorted.
	Tokens []string
	// Objects are the IDs of such nested types in the newer package.
	Objects map[string]bool
}

// Touched returns where two packages differ.
func Touched(old, cur *Package) Touch {
	dirty := dirtyObjects(old, cur)
	var tokens, refs []string
	kept := 0
	for token, e := range cur.Entities {
		was := old.Entities[token]
		if was != nil {
			kept++
		}
		refs = e.Outputs.AppendRefs(e.Inputs.AppendRefs(refs[:0]))
		if was == nil || !was.Equal(e) || slices.ContainsFunc(refs, func(id string) bool { return dirty[id] }) {
			tokens = append(tokens, token)
		}
	}
	if kept < len(old.Entities) {
		for token := range old.Entities {
			if cur.Entities[token] == nil {
				tokens = append(tokens, token)
			}
		}
	}
	slices.Sort(tokens)
	return Touch{tokens, dirty}
}

// dirtyObjects returns the IDs of cur's objects that differ from old's, or that reach one that does.
func dirtyObjects(old, cur *Package) map[string]bool {
	var queue []string
	dirty := map[string]bool{}
	for id, o := range cur.Objects {
		if !o.Equal(old.Objects[id]) {
			dirty[id] = true
			queue = append(queue, id)
		}
	}
	if len(queue) == 0 {
		return dirty
	}
	holders := make(map[string][]string, len(cur.Objects))
	var refs []string
	for id, o := range cur.Objects {
		refs = o.AppendRefs(refs[:0])
		for _, ref := range refs {
			holders[ref] = append(holders[ref], id)
		}
	}
	for i := 0; i < len(queue); i++ {
		for _, id := range holders[queue[i]] {
			if !dirty[id] {
				dirty[id] = true
				queue = append(queue, id)
			}
		}
	}
	return dirty
}

// AppendRefs appends the IDs of the objects that o's properties hold, once for each. A nil Object holds none.
func (o *Object) AppendRefs(refs []string) []string {
	if o != nil {
		for i := range o.Properties {
			refs = o.Properties[i].Type.AppendRefs(refs)
		}
	}
	return refs
}

// Equal reports whether two objects are declared the same. It does not look inside nested objects.
func (o *Object) Equal(p *Object) bool {
	if o == p || o == nil || p == nil {
		return o == p
	}
	return o.Name == p.Name && o.File == p.File && slices.EqualFunc(o.Properties, p.Properties, Property.Equal)
}

// Equal reports whether two properties are declared the same. It does not look inside nested objects.
func (p Property) Equal(q Property) bool {
	return p.Name == q.Name && p.Local == q.Local && p.Required == q.Required && p.Deprecated == q.Deprecated &&
		p.Secret == q.Secret && p.Replace == q.Replace && p.Plain == q.Plain && p.HasDefault == q.HasDefault && p.Default == q.Default &&
		p.Deprecation == q.Deprecation && p.Docs == q.Docs && p.Type.Equal(q.Type) &&
		p.Syntax == q.Syntax && p.MinItems == q.MinItems && p.MaxItems == q.MaxItems && p.Computed == q.Computed && p.WriteOnly == q.WriteOnly
}

// Equal reports whether two entities are declared the same. It does not look inside nested objects.
func (e *Entity) Equal(f *Entity) bool {
	return e == f || e.Token == f.Token && e.Kind == f.Kind && e.Name == f.Name && e.File == f.File && e.Component == f.Component &&
		e.HandWritten == f.HandWritten && slices.Equal(e.Aliases, f.Aliases) && e.Deprecated == f.Deprecated &&
		e.Deprecation == f.Deprecation && e.Docs == f.Docs && e.Inputs.Equal(f.Inputs) && e.Outputs.Equal(f.Outputs) &&
		slices.Equal(e.Parameters, f.Parameters) && e.Positional == f.Positional && e.BareResult == f.BareResult &&
		e.Form == f.Form && e.Members.Equal(f.Members) && e.StateVersion == f.StateVersion && e.Page == f.Page && e.Category == f.Category
}
