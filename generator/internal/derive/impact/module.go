package impact

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/annals-archive/annals/generator/internal/derive/apidiff"
	"github.com/annals-archive/annals/generator/internal/model/api"
	"github.com/annals-archive/annals/generator/internal/model/record"
	"github.com/annals-archive/annals/generator/internal/model/usage"
)

// A Terraform module is held against the newer release as `validate` would hold it. Where a change explains why a line does not
// fit, the finding is that change.

// moduleWalk is the judging of one block or call.
type moduleWalk struct {
	walk
	entity *api.Entity // in the newer release
}

func (v visit) judgeModule() {
	token, at := v.use.Token, spot{Place: v.use.Place}
	for _, i := range v.byEntity[token] {
		// A state is upgraded whatever a block sets, so that is told once.
		if c := v.Changes[i]; c.Path == "" && !v.told[i] {
			v.applies(i, at)
			v.told[i] = c.Kind == record.StateUpgraded
		}
	}
	w := moduleWalk{walk{v, v.treeOf(token)}, v.New.Entities[token]}
	if w.entity == nil {
		if v.Old.Entities[token] == nil && v.New.Coverage() == api.Full {
			w.entity = &api.Entity{Token: token, Kind: cmp.Or(api.TerraformGroupOf(token), &api.TerraformGroup{}).Kind}
			w.misfit(at, v.Old != v.New, record.Change{Kind: record.Unknown, When: record.Used})
		}
		return
	}
	w.judgeObject(w.inputs, v.use.Inputs, at)
	for _, read := range v.use.Code.Reads {
		w.judgeReference(w.outputs, read.Path, read, spot{Place: read.Place})
	}
}

// misfit records a break that no change explains.
func (w moduleWalk) misfit(at spot, already bool, c record.Change) {
	c.Token, c.Entity, c.Local.Entity, c.Severity = w.entity.Token, w.entity.Kind, w.entity.Spelling(), record.Breaking
	c.Path, c.Origin = at.path, record.Origin{File: w.entity.File, LocalPath: at.path}
	w.findings = append(w.findings, Finding{Place: at.Place, Change: &c, Index: -1, Path: at.path, Verdict: record.Breaks, Already: already})
}

// breaks records that a line does not fit a property: by the first of its changes that is of some kinds, or else by another.
func (w moduleWalk) breaks(node *apidiff.Node, at spot, otherwise record.Change, kinds ...record.Kind) {
	if node != nil {
		if i := slices.IndexFunc(w.changesAt[node], func(i int) bool { return slices.Contains(kinds, w.Changes[i].Kind) }); i >= 0 {
			w.record(w.changesAt[node][i], at, record.Breaks, "")
			return
		}
	}
	w.misfit(at, w.Old != w.New && w.Old.Entities[w.use.Token] != nil && (node == nil || node.State(0).Owner != nil && len(w.changesAt[node]) == 0), otherwise)
}

func nodeNamed(nodes []*apidiff.Node, name string) *apidiff.Node {
	if i := slices.IndexFunc(nodes, func(node *apidiff.Node) bool { return node.Name == name }); i >= 0 {
		return nodes[i]
	}
	return nil
}

// lacks records that the newer release has no property of a name among some nodes.
func (w moduleWalk) lacks(nodes []*apidiff.Node, name string, side api.Side, set *usage.Value, at spot) {
	node, owner := nodeNamed(nodes, name), &api.Object{}
	if len(nodes) > 0 && nodes[0].State(1).Owner != nil {
		owner = nodes[0].State(1).Owner
	}
	w.breaks(node, at.inside(cmp.Or(node, &apidiff.Node{Name: name})), unknownProperty(name, side, owner, set), record.Removed)
}

// judgeObject judges a block, or an object that is given to an argument.
func (w moduleWalk) judgeObject(nodes []*apidiff.Node, object *usage.Value, at spot) {
	variadic := w.entity.Kind == api.Function && w.entity.Inputs.Property("rest") != nil
	for _, key := range slices.Sorted(maps.Keys(object.Fields)) {
		value, node := object.Fields[key], nodeNamed(nodes, key)
		here := spot{cmp.Or(value.Place, at.Place), at.path}
		switch {
		case node != nil && node.State(1).Property != nil:
			w.judgeArgument(node, value, here.inside(node))
		case node == nil && (value.Shape == usage.Unknown || isNull(value) != api.No) && w.hasAttribute(at.path, key):
			// What is read-only may be given null, and this was read-only before.
		case object.Syntax != api.Block && at.path != "" && node != nil:
			w.mayAllApply([]*apidiff.Node{node}, here, record.UnseenSource) // a value's extra keys are dropped without a word
		case object.Syntax == api.Block || at.path == "" && !variadic:
			w.lacks(nodes, key, api.Input, object, here)
		}
	}
	for _, node := range nodes {
		if object.Fields[node.Name] == nil && (at.path != "" || !w.use.Code.Partial) {
			w.judgeOmission(node, object, spot{cmp.Or(object.Made, at.Place), at.path})
		}
	}
}

// hasAttribute reports whether the newer release has an attribute to read in the block at a path.
func (w moduleWalk) hasAttribute(block, name string) bool {
	nodes := w.outputs
	for step := range strings.FieldsFuncSeq(block, func(r rune) bool { return r == '.' }) {
		parent := nodeNamed(nodes, step)
		if parent == nil {
			return false
		}
		nodes = below(parent)
	}
	node := nodeNamed(nodes, name)
	return node != nil && node.State(1).Property != nil
}

func (w moduleWalk) judgeOmission(node *apidiff.Node, object *usage.Value, at spot) {
	cur := node.State(1).Property
	switch {
	case isOpen(object):
		w.mayAllApply([]*apidiff.Node{node}, at, record.UnseenValue)
	case cur == nil:
	case cur.Required == api.Yes || cur.Syntax == api.Field && object.Syntax != api.Block:
		w.breaks(node, at.inside(node), record.Change{Kind: record.Missing, Side: api.Input, When: record.Unset}, record.Added, record.NowRequired)
	default:
		for _, i := range w.changesAt[node] {
			if w.Changes[i].Kind == record.DefaultChanged {
				w.applies(i, at.inside(node))
			}
		}
	}
}

func (w moduleWalk) judgeArgument(node *apidiff.Node, value *usage.Value, at spot) {
	cur := node.State(1).Property
	mistyped := func(takes string, kinds ...record.Kind) {
		w.breaks(node, at, record.Change{Kind: record.Mistyped, Side: api.Input, When: record.Set, After: takes}, kinds...)
	}
	asBlocks, counted := value.Syntax == api.Block, len(value.Items)
	fits := converts(value, cur.Type)
	switch {
	case asBlocks && cur.Syntax == api.Attribute, asBlocks && len(cur.Type.AppendRefs(nil)) == 0:
		mistyped(cur.Name+" = …", record.SyntaxChanged, record.TypeChanged)
		return
	case value.Syntax == api.Attribute && cur.Syntax == api.Block:
		mistyped(cur.Name+" { … }", record.SyntaxChanged, record.TypeChanged)
		return
	case value.Shape == usage.Null && cur.Required == api.Yes && w.entity.Kind != api.Function:
		w.judgeOmission(node, &usage.Value{Shape: usage.Object}, spot{at.Place, parentOf(at.path)})
		return
	case cur.Syntax == api.Block && value.Shape == usage.List && !value.Computed && (counted < cur.MinItems || cur.MaxItems > 0 && counted > cur.MaxItems):
		mistyped(apidiff.Limits(cur), record.LimitsChanged)
	case asBlocks || value.Syntax == 0 && (cur.Syntax == api.Block || cur.Syntax == api.Either):
		fits = api.Yes
	case fits == api.No:
		mistyped(cur.Type.String(), record.TypeChanged)
		return
	}
	for _, i := range w.changesAt[node] {
		w.judgeChangeOfSet(i, value, fits, at)
	}
	for _, object := range objectsOf(value, cur) {
		w.judgeObject(below(node), object, at)
	}
}

func parentOf(path string) string { return path[:max(len(path)-len(api.LastName(path))-1, 0)] }

// judgeChangeOfSet judges a change to an argument whose value was not seen to be rejected.
func (w moduleWalk) judgeChangeOfSet(change int, value *usage.Value, fits api.Tristate, at spot) {
	switch c := w.Changes[change]; {
	case c.Kind == record.DefaultChanged && isNull(value) == api.Yes:
		w.applies(change, at)
	case c.Kind == record.DefaultChanged && isNull(value) == api.Unknown:
		w.mayApply(change, at, record.UnseenValue)
	case c.When == record.Unset, value.Shape == usage.Null, c.Kind == record.SyntaxChanged:
	case c.Kind == record.TypeChanged && fits == api.Yes, c.Kind == record.LimitsChanged && !value.Computed:
	case c.Kind == record.TypeChanged, c.Kind == record.LimitsChanged:
		w.record(change, at, verdict(c, record.Review), record.UnseenValue)
	case c.Kind == record.WriteOnlyChanged && c.Severity == record.Breaking:
		if value.Computed || value.Shape == usage.Unknown || value.Shape == usage.Either {
			w.mayApply(change, at, record.UnseenSource)
		}
	default:
		w.applies(change, at)
	}
}

// objectsOf returns the blocks or objects that a value gives an argument.
func objectsOf(value *usage.Value, p *api.Property) []*usage.Value {
	if value.Syntax == api.Block && value.Shape == usage.List {
		return value.Items
	}
	if value.Syntax != 0 || p.Syntax != api.Block && p.Syntax != api.Either {
		return objectsIn(value, p.Type)
	}
	// In JSON, blocks are an object or a list of them.
	var blocks []*usage.Value
	for _, object := range slices.Concat(objectsIn(value, api.Type{Kind: api.Nested, Ref: "any"}), objectsIn(value, api.ListOf(api.Type{Kind: api.Nested, Ref: "any"}))) {
		block := *object
		block.Syntax, blocks = api.Block, append(blocks, &block)
	}
	return blocks
}

// converts reports whether Terraform converts a value to a type, apart from what is in its objects.
func converts(value *usage.Value, t api.Type) api.Tristate {
	all := func(values []*usage.Value, t api.Type) api.Tristate {
		fits := api.Yes
		for _, v := range values {
			fits = both(fits, converts(v, t))
		}
		return fits
	}
	wanted := scalarShapes[t.Kind]
	switch {
	case t.Kind == api.Any || value.Shape == usage.Null:
		return api.Yes
	case value.Shape == usage.Unknown || t.Kind == api.Foreign:
		return api.Unknown
	case value.Shape == usage.Either:
		return all(value.Items, t)
	case value.Shape == usage.List && t.Kind == api.List, value.Shape == usage.Object && t.Kind == api.Map:
		return all(parts(value), t.Of[0])
	case value.Shape == usage.List || value.Shape == usage.Object || wanted == usage.Unknown:
		return api.Stated(value.Shape == usage.Object && t.Kind == api.Nested)
	case value.Shape == wanted || wanted == usage.String:
		return api.Yes
	case value.Shape != usage.String:
		return api.No
	case value.Computed:
		return api.Unknown
	case wanted == usage.Boolean:
		return api.Stated(slices.Contains([]string{"true", "false", "1", "0"}, value.Literal))
	}
	_, err := strconv.ParseFloat(value.Literal, 64)
	return api.Stated(err == nil)
}

// judgeReference goes down the rest of a read's path, and judges the attribute at its end.
func (w moduleWalk) judgeReference(nodes []*apidiff.Node, path []string, read usage.Read, at spot) {
	for len(path) > 0 && path[0] == "" {
		path = path[1:]
	}
	if len(path) == 0 {
		return
	}
	node := nodeNamed(nodes, path[0])
	if node == nil || node.State(1).Property == nil {
		switch {
		case len(path) > 1 || len(read.Then) > 0: // the read of the name itself tells
		case read.Unsure && node != nil:
			w.mayAllApply([]*apidiff.Node{node}, at, record.UnseenReads)
		case !read.Unsure:
			w.lacks(nodes, path[0], api.Output, &usage.Value{}, at)
		}
		return
	}
	t, rest := node.State(1).Property.Type, path[1:]
	if len(rest) == 0 {
		w.judgeAttribute(node, read, at.inside(node))
		return
	}
	for len(rest) > 0 && (t.Kind == api.Map || t.Kind == api.List && rest[0] == "") {
		t, rest = t.Of[0], rest[1:]
	}
	if t.Kind == api.Nested {
		w.judgeReference(below(node), rest, read, at.inside(node))
	}
}

func (w moduleWalk) judgeAttribute(node *apidiff.Node, read usage.Read, at spot) {
	t := node.State(1).Property.Type
	for _, i := range w.changesAt[node] {
		switch c := w.Changes[i]; {
		case len(read.Then) > 0:
			if c.Kind == record.TypeChanged && !allowsStep(t, read.Then[0]) {
				w.record(i, at, map[bool]record.Verdict{false: record.Breaks, true: record.Review}[read.Unsure], "")
			}
		case c.Kind != record.TypeChanged:
			w.applies(i, at)
		case !read.Followed:
			w.record(i, at, verdict(c, record.Review), "")
		}
	}
}

// allowsStep reports whether a name, or with none an index, can be picked from a value of a type.
func allowsStep(t api.Type, name string) bool {
	switch t.Kind {
	case api.List:
		return name == "" && !t.Set
	case api.Nested:
		return name != ""
	}
	return scalarShapes[t.Kind] == usage.Unknown
}
