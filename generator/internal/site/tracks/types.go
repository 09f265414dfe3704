package tracks

import (
	"slices"

	"github.com/annals-archive/annals/generator/internal/derive/apidiff"
	"github.com/annals-archive/annals/generator/internal/model/api"
)

type nodeSet = map[*apidiff.Node]bool

// typeWriter adds the part of an entity's tree that the page needs.
type typeWriter struct {
	*draft
	changing map[*apidiff.Node]Property
	kept     nodeSet // the changing nodes, and those that lead to one
	judged   nodeSet // those of them through which a stack is followed
	indexes  map[*apidiff.Members]int
}

func (d *draft) addTypes(nodes []*apidiff.Node) {
	w := typeWriter{draft: d, changing: map[*apidiff.Node]Property{}, kept: nodeSet{}, judged: nodeSet{}, indexes: map[*apidiff.Members]int{}}
	tops := map[api.Side][]*apidiff.Node{}
	inStacks := (d.Kind == api.Resource || d.Kind == api.Provider) && api.TerraformGroupOf(d.Token) == nil
	for _, node := range nodes {
		if node.Parent == nil {
			tops[node.Side] = append(tops[node.Side], node)
		}
		turns := node.Turns()
		if constant(node, turns) {
			continue
		}
		p := Property{Track: d.propertyTrack(node, turns), Values: d.valueTracks(node)}
		if inStacks && node.Side == api.Input && p.Docs != nil {
			p.Says = d.sayings(node)
		}
		hasVerdicts := p.Pairs != nil || p.Values != nil || p.Says != nil
		w.changing[node], w.kept[node], w.judged[node] = p, hasVerdicts || p.Docs != nil, hasVerdicts && inStacks
	}
	addHolders(w.judged, nodes)
	w.addMirrors(tops[api.Output], tops[api.Input], map[[2]*apidiff.Node]bool{})
	addHolders(w.kept, nodes)
	for _, side := range api.AllSides {
		if properties := w.properties(tops[side]); len(properties) > 0 {
			d.Types = append(d.Types, Type{Side: side, Properties: properties})
		}
	}
}

// addHolders adds to a set each node from which one of its nodes can be reached.
func addHolders(set nodeSet, nodes []*apidiff.Node) {
	for grew := true; grew; {
		grew = false
		for _, node := range slices.Backward(nodes) {
			if !set[node] && slices.ContainsFunc(node.Types, func(m *apidiff.Members) bool { return hasAny(set, m) }) {
				set[node], grew = true, true
			}
		}
	}
}

func hasAny(set nodeSet, m *apidiff.Members) bool {
	return slices.ContainsFunc(m.Nodes, func(n *apidiff.Node) bool { return set[n] })
}

// addMirrors keeps the inputs that have the path of a judged output: a stack that sets none of them may rule out a
// change to it.
func (w *typeWriter) addMirrors(outputs, inputs []*apidiff.Node, met map[[2]*apidiff.Node]bool) {
	for _, output := range outputs {
		if !w.judged[output] {
			continue
		}
		for _, input := range inputs {
			if pair := [2]*apidiff.Node{output, input}; input.Name == output.Name && !met[pair] {
				met[pair], w.kept[input], w.judged[input] = true, true, true
				w.addMirrors(below(output), below(input), met)
			}
		}
	}
}

func below(node *apidiff.Node) (inner []*apidiff.Node) {
	for _, m := range node.Types {
		inner = append(inner, m.Nodes...)
	}
	return inner
}

func (w *typeWriter) properties(nodes []*apidiff.Node) (properties []Property) {
	for _, node := range nodes {
		if !w.kept[node] {
			continue
		}
		p := w.changing[node]
		p.Name = node.Name
		if node.Spelling() != node.Name {
			p.Local = node.Spelling()
		}
		if w.judged[node] {
			p.Shapes = w.shapeRuns(node)
		}
		// To tell which type of a union a stack's object is takes them all, whether they change or not.
		isChoice := node.Side == api.Input && len(node.Types) > 1 &&
			slices.ContainsFunc(node.Types, func(m *apidiff.Members) bool { return hasAny(w.judged, m) })
		for _, m := range node.Types {
			if isChoice || hasAny(w.kept, m) {
				p.Holds = append(p.Holds, w.nested(m, isChoice))
			}
		}
		properties = append(properties, p)
	}
	return properties
}

// nested returns the index of a nested type, and adds it if it is new.
func (w *typeWriter) nested(m *apidiff.Members, outlined bool) int {
	index, known := w.indexes[m]
	if !known {
		var owners Runs
		for i, owner := range m.Owners {
			if owner.Owner == nil {
				owner.OwnerID = ""
			}
			owners = owners.extend(w.starts[i], w.owners.of(owner.OwnerID))
		}
		// The type has its place before its properties are written, since they may hold it.
		index = len(w.Types)
		w.indexes[m], w.Types = index, append(w.Types, Type{Owners: owners})
		properties := w.properties(m.Nodes)
		w.Types[index].Properties = properties
	}
	if outlined && w.Types[index].Outlines == nil {
		w.Types[index].Outlines = w.outlineRuns(m)
	}
	return index
}
