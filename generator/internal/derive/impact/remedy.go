package impact

import (
	"slices"
	"strconv"
	"strings"

	"github.com/annals-archive/annals/generator/internal/derive/apidiff"
	"github.com/annals-archive/annals/generator/internal/derive/prose"
	"github.com/annals-archive/annals/generator/internal/model/api"
	"github.com/annals-archive/annals/generator/internal/model/record"
)

// addRemedies says what to write for each finding, where its change does not.
func (j *judge) addRemedies(findings []Finding) {
	moves := apidiff.NewMoves(j.Old, j.New, j.Changes)
	for i := range findings {
		f := &findings[i]
		switch c := f.Change; {
		case f.Verdict == record.Changes:
		case c.Path == "" && c.Replacement == "" && (c.Kind == record.Removed || c.Kind == record.Unknown):
			f.MovedTo = moves.Of(c.Local.Entity)
		case c.Side == api.NoSide:
		case slices.Contains([]record.Kind{record.TypeChanged, record.Mistyped, record.Added, record.NowRequired, record.Missing}, c.Kind):
			found := apidiff.Find([]apidiff.Subject{{Package: j.New, Entity: j.New.Entities[c.Token]}}, c.Side, c.Path)
			if len(found) != 1 {
				continue
			}
			if p := found[0].Latest().Property; len(p.Type.AppendRefs(nil)) > 0 && p.Syntax != api.Block {
				f.Shape = shape(p.Type, j.New, 0)
			} else if docs := prose.Sentences(p.Docs); len(docs) > 0 && c.When == record.Unset && f.Doubt == "" {
				f.Docs = strings.Join(docs[:min(len(docs), 2)], " ")
			}
		}
	}
}

// keysShown is how many of an object's keys a shape has. The required ones come first.
const keysShown = 6

// shape writes a type as a literal of it would look: [{ id: string, tags?: map<string> }]. It goes into a nested object's
// required keys only.
func shape(t api.Type, pkg *api.Package, depth int) string {
	switch o := pkg.Objects[t.Ref]; {
	case t.Kind == api.List:
		return "[" + shape(t.Of[0], pkg, depth) + "]"
	case t.Kind == api.Nested && o != nil && depth < 2:
		return objectShape(o, pkg, depth)
	case t.Kind == api.Nested:
		return "{…}"
	case t.Closed && len(t.Values) <= keysShown && t.Kind == api.String:
		var values []string
		for _, v := range t.Values {
			values = append(values, strconv.Quote(v.Value))
		}
		return strings.Join(values, " | ")
	case t.Kind == api.Map || t.Kind == api.Union:
		return t.Format(func(leaf api.Type) string { return shape(leaf, pkg, depth) })
	}
	return t.String()
}

func objectShape(o *api.Object, pkg *api.Package, depth int) string {
	var required, optional []string
	for _, p := range o.Properties {
		if p.Required == api.Yes {
			required = append(required, p.Spelling()+": "+shape(p.Type, pkg, depth+1))
		} else if depth == 0 {
			optional = append(optional, p.Spelling()+"?: "+shape(p.Type, pkg, 2))
		}
	}
	keys := slices.Concat(required, optional)
	if keys = keys[:min(len(keys), keysShown)]; len(keys) == 0 {
		return "{…}"
	} else if len(keys) < len(o.Properties) {
		keys = append(keys, "…")
	}
	return "{ " + strings.Join(keys, ", ") + " }"
}
