package phrase

import (
	"cmp"
	"slices"

	"github.com/annals-archive/annals/generator/internal/model/api"
	"github.com/annals-archive/annals/generator/internal/model/record"
)

// Row is one change, or one that is the same on input and output; Change is then the input's.
type Row struct {
	record.Change
	Both bool
	// OtherPaths are the same change to the same declaration at other paths, and OtherEntities the same change to
	// other entities, where a Section has folded those into the row.
	OtherPaths, OtherEntities []Row
}

// Sides names the row's side or sides; it is empty for a change to an entity itself or to an enum's member.
func (r Row) Sides() string {
	if r.Both {
		return BothSides(r.Token)
	}
	return r.Side.Noun(r.Token)
}

// BothSides names the two sides of the entity with a token. In Terraform, every argument is an attribute too.
func BothSides(token string) string {
	if api.TerraformGroupOf(token) != nil {
		return api.Input.Noun(token)
	}
	return "input/output"
}

// Name returns that of the row's entity, in the package's language.
func (r Row) Name() string { return cmp.Or(r.Local.Entity, api.ShortName(r.Token)) }

// LocalPath returns the row's path in the package's language.
func (r Row) LocalPath() string { return cmp.Or(r.Origin.LocalPath, r.Path) }

// Count returns how many rows this one stands for.
func (r Row) Count() int { return 1 + len(r.OtherPaths) + len(r.OtherEntities) }

// Sentence says what the row's change did, and at how many other paths.
func (r Row) Sentence() Sentence {
	sentence := Describe(r.Change)
	if len(r.OtherPaths) > 0 {
		sentence = sentence.then(likewiseAt + Count(len(r.OtherPaths), otherPath))
	}
	return sentence
}

// Rows joins the changes that are the same on both sides, and sorts the result by token and path. The provider
// comes first, because its settings touch every program.
func Rows(changes []record.Change) []Row {
	joined, both := record.JoinSides(changes)
	rows := make([]Row, len(joined))
	for i, c := range joined {
		rows[i] = Row{Change: c, Both: both[i]}
	}
	slices.SortStableFunc(rows, func(a, b Row) int {
		return cmp.Or(entityOrder[a.Entity]-entityOrder[b.Entity], cmp.Compare(a.Token, b.Token), cmp.Compare(a.Path, b.Path))
	})
	return rows
}

var entityOrder = map[api.EntityKind]int{api.Provider: -1, api.Export: 1}
