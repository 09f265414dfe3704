package apidiff

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"github.com/annals-archive/annals/generator/internal/model/api"
	"github.com/annals-archive/annals/generator/internal/model/record"
)

// Node is one property path, lined up across several releases.
type Node struct {
	Side   api.Side
	Name   string
	Path   string
	Parent *Node
	// Children are the properties inside it. The branches of a union each add their own, so a name may repeat.
	Children []*Node
	// SameAs is the node under which this one's type, or a branch of it, was already listed, as happens to shared and
	// recursive types. It speaks of all the releases together, not of any one.
	SameAs *Node
	// Types are the nested types that the property holds, whether they are listed under it or under SameAs.
	Types []*Members

	among *Members // nil at the top
	// These have an item for each subject given to Walk. Siblings share their owners.
	owners     []State
	properties []*api.Property
}

// State returns the property as one of the subjects has it.
func (n *Node) State(i int) State {
	s := n.owners[i]
	s.Property = n.properties[i]
	return s
}

// States returns the property as each subject has it.
func (n *Node) States() iter.Seq2[int, State] {
	return func(yield func(int, State) bool) {
		for i := range n.owners {
			if !yield(i, n.State(i)) {
				return
			}
		}
	}
}

// Members is the properties of one nested type, lined up across several releases.
type Members struct {
	Owners []State // one for each subject given to Walk, with no Property
	Nodes  []*Node

	holders []*Node // the properties that hold the type; Nodes are listed under the first
}

// State is a property in one release.
type State struct {
	Package *api.Package
	// Owner declares the property, or would. It is nil where the path leads nowhere or into the unknown.
	Owner    *api.Object
	OwnerID  string        // empty for the entity's own side
	Property *api.Property // nil where Owner lacks it

	namesakes *namesakes
}

// Walk lines up one side of an entity across releases, and returns its nodes breadth first and alphabetically.
// Each combination of declared types is entered once, so the result is finite and holds the shortest path to each.
func Walk(subjects []Subject, side api.Side) []*Node {
	return descend(topLevel(subjects, side, anyProperty), anyType)
}

func anyProperty(*api.Property) bool { return true }

func anyType([]State) bool { return true }

// descend appends to some nodes all those inside them, as far as it enters their types.
func descend(nodes []*Node, enters func(owners []State) bool) []*Node {
	entered := map[string]*Members{}
	for i := 0; i < len(nodes); i++ {
		node := nodes[i]
		for _, owners := range node.branches() {
			if !enters(owners) {
				continue
			}
			key := ownersKey(owners)
			nested := entered[key]
			if nested == nil {
				nested = &Members{Owners: owners, Nodes: members(owners, node, anyProperty)}
				for _, member := range nested.Nodes {
					member.among = nested
				}
				entered[key] = nested
				node.Children = append(node.Children, nested.Nodes...)
			} else if nested.holders[0] != node {
				node.SameAs = nested.holders[0]
			}
			if !slices.Contains(node.Types, nested) {
				nested.holders, node.Types = append(nested.holders, node), append(node.Types, nested)
			}
		}
		slices.SortStableFunc(node.Children, func(a, b *Node) int { return strings.Compare(a.Name, b.Name) })
		nodes = append(nodes, node.Children...)
	}
	return nodes
}

func topLevel(subjects []Subject, side api.Side, wanted func(*api.Property) bool) []*Node {
	owners, notes := make([]State, len(subjects)), &objectNotes{}
	for i, s := range subjects {
		if s.Entity != nil {
			owners[i] = State{Package: s.Package, Owner: s.Entity.Side(side), namesakes: newNamesakes(s, side, notes)}
		}
	}
	nodes := members(owners, &Node{Side: side}, wanted)
	for _, node := range nodes {
		node.Parent = nil
	}
	return nodes
}

// ownersKey spells out an ID only where it changes, since a long history repeats each many times.
func ownersKey(owners []State) string {
	var key strings.Builder
	for i, o := range owners {
		if i == 0 || o.OwnerID != owners[i-1].OwnerID {
			key.WriteByte(1)
			key.WriteString(o.OwnerID)
		}
		key.WriteByte(0)
	}
	return key.String()
}

// members returns a node for each wanted property that any of the owners declares.
func members(owners []State, parent *Node, wanted func(*api.Property) bool) []*Node {
	var names []string
	var last *api.Object
	for _, o := range owners {
		if o.Owner == nil || o.Owner == last {
			continue
		}
		if last == nil || !haveSameNames(last, o.Owner) {
			for i := range o.Owner.Properties {
				if p := &o.Owner.Properties[i]; wanted(p) {
					names = append(names, p.Name)
				}
			}
		}
		last = o.Owner
	}
	slices.Sort(names)
	names = slices.Compact(names)
	nodes := make([]*Node, len(names))
	for i, name := range names {
		nodes[i] = child(parent, name, owners)
	}
	return nodes
}

func haveSameNames(a, b *api.Object) bool {
	if len(a.Properties) != len(b.Properties) {
		return false
	}
	for i := range a.Properties {
		if a.Properties[i].Name != b.Properties[i].Name || a.Properties[i].Local != b.Properties[i].Local {
			return false
		}
	}
	return true
}

func child(parent *Node, name string, owners []State) *Node {
	node := &Node{Side: parent.Side, Name: name, Path: name, Parent: parent, owners: owners, properties: make([]*api.Property, len(owners))}
	if parent.Path != "" {
		node.Path = parent.Path + "." + name
	}
	for i, o := range owners {
		if i > 0 && o.Owner == owners[i-1].Owner {
			node.properties[i] = node.properties[i-1]
		} else if o.Owner != nil {
			node.properties[i] = o.Owner.Property(name)
		}
	}
	return node
}

// branches returns the sets of objects to enter below a property. Where a release has one object there, it meets
// the other releases' one, whatever their names; the objects of a union meet those of the same name.
func (n *Node) branches() [][]State {
	states := n.owners
	var refs [][]string
	var names, ids []string
	for i, p := range n.properties {
		if p == nil {
			continue
		}
		if i == 0 || p != n.properties[i-1] {
			ids = p.Type.AppendRefs(nil)
		}
		if len(ids) == 0 {
			continue
		}
		if refs == nil {
			refs = make([][]string, len(states))
		}
		refs[i] = ids
		if len(ids) > 1 {
			for _, id := range ids {
				names = append(names, branchName(states[i].Package, id))
			}
		}
	}
	if refs == nil {
		return nil
	}
	slices.Sort(names)
	var sets [][]State
	for _, name := range append([]string{""}, slices.Compact(names)...) {
		owners := make([]State, len(states))
		for i, ids := range refs {
			for _, id := range ids {
				if pkg := states[i].Package; name == "" && len(ids) == 1 || name != "" && branchName(pkg, id) == name {
					owners[i] = State{Package: pkg, Owner: pkg.Objects[id], OwnerID: id, namesakes: states[i].namesakes}
				}
			}
		}
		if slices.ContainsFunc(owners, func(o State) bool { return o.OwnerID != "" }) {
			sets = append(sets, owners)
		}
	}
	return sets
}

func branchName(pkg *api.Package, id string) string {
	if o := pkg.Objects[id]; o != nil {
		return cmp.Or(plainName(o.Name), id)
	}
	return id
}

// plainName is a type's name without the suffix that the generators of April 2021 put on every input type, as
// between azure-native 0.8.0 and 1.2.0.
func plainName(name string) string { return strings.TrimSuffix(name, "Args") }

// Find returns the nodes at one path, however deep it leads into a recursive type. Each step may be in either
// spelling. There are several where the path passes through a union.
func Find(subjects []Subject, side api.Side, path string) []*Node {
	steps := strings.Split(path, ".")
	return find(topLevel(subjects, side, spelt(steps[0])), steps)
}

func spelt(step string) func(*api.Property) bool {
	step = api.Fold(step)
	return func(p *api.Property) bool {
		return api.FoldsTo(p.Name, step) || p.Local != "" && api.FoldsTo(p.Local, step)
	}
}

// find goes on from the nodes of the first of some steps.
func find(nodes []*Node, steps []string) []*Node {
	if len(steps) == 1 {
		return nodes
	}
	var next []*Node
	entered := map[string]bool{}
	for _, node := range nodes {
		for _, owners := range node.branches() {
			if key := ownersKey(owners); !entered[key] {
				entered[key] = true
				next = append(next, members(owners, node, spelt(steps[1]))...)
			}
		}
	}
	return find(next, steps[1:])
}

// Latest returns the last state in which the property exists.
func (n *Node) Latest() State {
	for i, p := range slices.Backward(n.properties) {
		if p != nil {
			return n.State(i)
		}
	}
	return State{}
}

// Spelling returns the property's name in the package's own language.
func (n *Node) Spelling() string {
	if p := n.Latest().Property; p != nil {
		return p.Spelling()
	}
	return n.Name
}

// LocalPath returns Path in the package's own language.
func (n *Node) LocalPath() string {
	if n.Parent == nil {
		return n.Spelling()
	}
	return n.Parent.LocalPath() + "." + n.Spelling()
}

// Changes returns what happened to the property itself between two of its states. Token and Entity are left empty.
func (n *Node) Changes(from, to int) []record.Change {
	changes := Property(n.Side, n.State(from), n.State(to))
	for i := range changes {
		declared := n.State(to)
		if declared.Property == nil {
			declared = n.State(from)
		}
		changes[i].Path = n.Path
		changes[i].Origin = record.Origin{
			File: declared.Owner.File, Object: declared.Owner.Name,
			Member: declared.Property.Spelling(), LocalPath: n.LocalPath(),
		}
	}
	return changes
}
