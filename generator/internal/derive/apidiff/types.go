package apidiff

import (
	"slices"

	"github.com/annals-archive/annals/generator/internal/model/api"
)

// accepts reports whether every value of narrow's type is one of wide's. What is inside nested objects, and which
// values an enum has, are judged separately.
func accepts(wide, narrow State) bool {
	c := containment{wide: wide.Package, narrow: narrow.Package}
	c.byName = len(wide.Property.Type.AppendRefs(nil)) > 1 || len(narrow.Property.Type.AppendRefs(nil)) > 1
	return c.holds(wide.Property.Type, narrow.Property.Type)
}

type containment struct {
	wide, narrow *api.Package
	byName       bool // there is a union of objects, whose branches only their names tell apart
}

func (c containment) holds(wide, narrow api.Type) bool {
	switch {
	case wide.Kind == api.Unstated || narrow.Kind == api.Unstated || wide.Kind == api.Any:
		return true
	case narrow.Kind == api.Union:
		return !slices.ContainsFunc(narrow.Of, func(m api.Type) bool { return !c.holds(wide, m) })
	case wide.Kind == api.Union:
		return slices.ContainsFunc(wide.Of, func(m api.Type) bool { return c.holds(m, narrow) })
	case wide.Kind == api.ForeignName || narrow.Kind == api.ForeignName:
		// Only the other package knows what the name stands for. It is none of this one's objects, though.
		return wide.Ref == narrow.Ref || wide.Ref == "" || narrow.Ref == ""
	case shapeless(wide):
		return narrow.Kind == api.Nested || narrow.Kind == api.Map || narrow.Kind == api.Foreign
	case shapeless(narrow):
		return wide.Kind == api.Nested || wide.Kind == api.Map || wide.Kind == api.Foreign
	case wide.Closed && !narrow.Closed:
		return false
	case numeric(wide) && numeric(narrow):
		return wide.Kind != api.Integer || narrow.Kind != api.Number
	case wide.Kind != narrow.Kind || wide.Set != narrow.Set:
		return false
	case wide.Kind == api.List || wide.Kind == api.Map:
		return c.holds(wide.Of[0], narrow.Of[0])
	case wide.Kind == api.Nested:
		return !c.byName || branchName(c.wide, wide.Ref) == branchName(c.narrow, narrow.Ref)
	}
	return wide.Ref == narrow.Ref
}

// shapeless is true of what old Python SDKs call only "dict".
func shapeless(t api.Type) bool { return t.Kind == api.Nested && t.Ref == "" }

func numeric(t api.Type) bool {
	return t.Kind == api.Integer || t.Kind == api.Number || t.Kind == api.Numeric
}

// detailedType writes a type with what its usual form leaves out, for changes that would otherwise read
// "object → object".
func detailedType(s State) string {
	return s.Property.Type.Format(func(leaf api.Type) string {
		switch {
		case leaf.Closed:
			return "enum<" + leaf.String() + ">"
		case leaf.Kind == api.Foreign || leaf.Kind == api.ForeignName:
			return leaf.Ref
		case leaf.Kind == api.Nested && leaf.Ref != "":
			return branchName(s.Package, leaf.Ref)
		case leaf.Kind == api.Numeric:
			return "numeric"
		}
		return leaf.String()
	})
}

// soleName returns the declared name of the one object that the property holds, if it holds exactly one.
func soleName(s State) string {
	if refs := s.Property.Type.AppendRefs(nil); len(refs) == 1 && s.Package.Objects[refs[0]] != nil {
		return s.Package.Objects[refs[0]].Name
	}
	return ""
}
