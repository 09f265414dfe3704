package apidiff

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/annals-archive/annals/generator/internal/model/api"
	"github.com/annals-archive/annals/generator/internal/model/record"
)

// The changes and grades that only Terraform has. A change is breaking where `validate` rejects a module that it accepted,
// or `plan` does an attribute of a type that cannot be converted, which `validate` does not look at.

// terraformFacts appends the changes to how an input is written.
func terraformFacts(changes []record.Change, old, cur *api.Property) []record.Change {
	if before, after := syntaxes[old.Syntax], syntaxes[cur.Syntax]; before != after && before != "" && after != "" {
		changes = append(changes, record.Change{Kind: record.SyntaxChanged, Before: before, After: after})
	}
	// That a block is needed at all is told as its being required.
	if old.Syntax == api.Block && cur.Syntax == api.Block && (old.MaxItems != cur.MaxItems || max(old.MinItems, 1) != max(cur.MinItems, 1)) {
		changes = append(changes, record.Change{Kind: record.LimitsChanged, Before: Limits(old), After: Limits(cur)})
	}
	return flag(changes, record.WriteOnlyChanged, old.WriteOnly, cur.WriteOnly)
}

var syntaxes = map[api.Syntax]string{api.Attribute: "attribute", api.Block: "block", api.Either: "attribute or block"}

// Limits says how many times a block may be written.
func Limits(p *api.Property) string {
	switch {
	case p.MinItems > 0 && p.MinItems == p.MaxItems:
		return "exactly " + strconv.Itoa(p.MinItems)
	case p.MinItems > 0 && p.MaxItems > 0:
		return fmt.Sprintf("%d to %d", p.MinItems, p.MaxItems)
	case p.MinItems > 0:
		return "at least " + strconv.Itoa(p.MinItems)
	case p.MaxItems > 0:
		return "at most " + strconv.Itoa(p.MaxItems)
	}
	return "any number"
}

func tightens(old, cur *api.Property) bool {
	return cur.MinItems > max(old.MinItems, 1) || cur.MaxItems > 0 && (old.MaxItems == 0 || cur.MaxItems < old.MaxItems)
}

// isSDKsID reports whether a property is the id that the older plugin SDK lets every entity set, to no effect.
func isSDKsID(side api.Side, s State) bool {
	return side == api.Input && s.OwnerID == "" && s.Property.Name == "id" && s.Property.Computed == api.Yes
}

// isTimeout reports whether a property is in a timeouts block. How long a provider waits changes no resource, and would be most
// of a release's changed defaults.
func isTimeout(s State) bool {
	isOther := func(p api.Property) bool {
		return !slices.Contains([]string{"create", "read", "update", "delete"}, p.Name)
	}
	return s.OwnerID != "" && s.Package.Language.IsTerraform() && !slices.ContainsFunc(s.Owner.Properties, isOther)
}

func stateUpgrade(changes []record.Change, old, cur *api.Entity) []record.Change {
	if cur.Kind != api.Resource || cur.StateVersion <= old.StateVersion {
		return changes
	}
	return append(changes, record.Change{Kind: record.StateUpgraded, Before: strconv.Itoa(old.StateVersion), After: strconv.Itoa(cur.StateVersion)})
}

// gradeConversion grades a change of type by whether Terraform converts the values of one type to the other: always, never, or
// only some, such as the strings that spell a number.
func gradeConversion(side api.Side, old, cur *api.Property) record.Severity {
	if side == api.Output {
		return conversion(side, cur.Type, old.Type)
	}
	// One block is written as one of a list is, and the limits tell the rest. Only the blocks of a map have labels.
	if old.Syntax == api.Block && cur.Syntax == api.Block {
		if old.Type.Kind == api.Map || cur.Type.Kind == api.Map {
			return record.Breaking
		}
		return record.Addition
	}
	return conversion(side, old.Type, cur.Type)
}

func conversion(side api.Side, given, wanted api.Type) record.Severity {
	scalar := func(t api.Type) bool { return t.Kind == api.String || t.Kind == api.Number || t.Kind == api.Boolean }
	keyed := func(t api.Type) bool { return t.Kind == api.Map || t.Kind == api.Nested }
	switch {
	case wanted.Kind == api.Any, scalar(given) && wanted.Kind == api.String:
		return record.Addition
	case given.Kind == api.String && scalar(wanted):
		return record.Notice
	case given.Kind == api.Any && side == api.Output, given.Kind != wanted.Kind && keyed(given) && keyed(wanted):
		return record.Notice
	case given.Kind != wanted.Kind, given.Kind == api.Foreign && given.Ref != wanted.Ref:
		return record.Breaking
	case side == api.Output && given.Set && !wanted.Set: // a set has no index
		return record.Breaking
	case side == api.Output && wanted.Set && !given.Set: // for_each takes no list
		return gravest(record.Notice, conversion(side, given.Of[0], wanted.Of[0]))
	case len(given.Of) > 0:
		return conversion(side, given.Of[0], wanted.Of[0])
	}
	return record.Addition
}

func gravest(a, b record.Severity) record.Severity {
	return record.Severities[min(slices.Index(record.Severities, a), slices.Index(record.Severities, b))]
}
