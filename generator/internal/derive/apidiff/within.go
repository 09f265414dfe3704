package apidiff

import (
	"github.com/annals-archive/annals/generator/internal/model/api"
	"github.com/annals-archive/annals/generator/internal/model/record"
)

// Within returns the changes to the property at a path and to what is inside it. Compare reports a change in a shared
// type at its shortest path in the whole entity; this reports it at the shortest that starts with the given one.
func Within(from, to Subject, side api.Side, path string) []record.Change {
	if from.Entity == nil || to.Entity == nil {
		return nil
	}
	var nodes []*Node
	for _, node := range Find([]Subject{from, to}, side, path) {
		if node.Path == path {
			nodes = append(nodes, node)
		}
	}
	successors := NewSuccessors(to.Package)
	var changes []record.Change
	for _, node := range descend(nodes, anyType) {
		for _, c := range node.Changes(0, 1) {
			identify(&c, to.Entity)
			replaceProperty(&c, node, to.Entity, successors)
			changes = append(changes, c)
		}
	}
	return changes
}
