package impact

import (
	"slices"

	"github.com/annals-archive/annals/generator/internal/derive/apidiff"
	"github.com/annals-archive/annals/generator/internal/model/api"
	"github.com/annals-archive/annals/generator/internal/model/record"
	"github.com/annals-archive/annals/generator/internal/model/usage"
)

// judgeReads judges what a program reads from a value that has these properties on each side.
func (w walk) judgeReads(inputs, outputs []*apidiff.Node) {
	for _, read := range w.use.Code.Reads {
		if read.Needed {
			continue
		}
		nodes := outputs
		if read.Side == api.Input {
			nodes = inputs
		}
		if len(read.Path) == 0 {
			w.mayAllApply(nodes, spot{Place: read.Place}, record.UnseenReads)
		} else {
			w.followRead(nodes, read.Path, read, spot{Place: read.Place})
		}
	}
}

// followRead goes down the rest of a read's path, and judges the property at its end.
func (w walk) followRead(nodes []*apidiff.Node, path []string, read usage.Read, at spot) {
	for _, node := range nodes {
		old := node.State(0).Property
		if old == nil || old.Name != path[0] && old.Spelling() != path[0] {
			continue
		}
		if len(path) == 1 {
			w.judgeRead(node, read, at.inside(node))
		} else if rest := pastItems(old.Type, path[1:]); len(rest) > 0 {
			// What a union's types have in common leads on in several, at each level.
			read.Unsure = read.Unsure || len(old.Type.AppendRefs(nil)) > 1
			w.followRead(below(node), rest, read, at.inside(node))
			return
		}
	}
}

// pastItems returns a path without the steps that pick from the lists and maps of a type.
func pastItems(t api.Type, path []string) []string {
	for len(path) > 0 {
		members := t.Members()
		i := slices.IndexFunc(members, func(m api.Type) bool { return m.Kind == api.Map || m.Kind == api.List && path[0] == "" })
		if i < 0 {
			break
		}
		t, path = members[i].Of[0], path[1:]
	}
	return path
}

func (w walk) judgeRead(node *apidiff.Node, read usage.Read, at spot) {
	for _, i := range w.changesAt[node] {
		switch c := w.Changes[i]; {
		case c.Kind == record.TypeRenamed, c.Kind == record.EnumRemoved, c.Kind == record.EnumDeprecated, c.Kind == record.DefaultChanged:
		case read.Side == api.Input && c.Kind != record.Removed && c.Kind != record.Deprecated:
			// The rest touch the code that sets the input.
		case c.Kind == record.TypeChanged && readsAs(read, node.State(1)) && !readsAs(read, node.State(0)):
			// It has been rewritten for the new type.
		case read.Unsure:
			w.mayApply(i, at, record.UnseenReads)
		case c.Kind == record.Removed:
			w.record(i, at, record.Breaks, "") // even one that is only a notice, as a function's made-up id is
		default:
			w.applies(i, at)
		}
	}
}

// readsAs reports whether a read goes on in a way that a property's type allows: to an item of a list, or a field of an object.
func readsAs(read usage.Read, s apidiff.State) bool {
	for _, t := range s.Property.Type.Members() {
		o := s.Package.Objects[t.Ref]
		if slices.ContainsFunc(read.Then, func(next string) bool {
			return t.Kind == api.Map || t.Kind == api.List && (next == "" || next == "length") || o != nil && o.Spelled(next) != nil
		}) {
			return true
		}
	}
	return false
}
