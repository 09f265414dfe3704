package phrase

import (
	"slices"
	"strings"

	"github.com/annals-archive/annals/generator/internal/model/api"
	"github.com/annals-archive/annals/generator/internal/model/record"
)

// LeastFolded is the number of paths or entities from which one change is shown as one row.
const LeastFolded = 8

// foldPaths joins the rows that tell of one declaration at many paths, under the one with the shortest. That happens
// where many types become one: aws 6 made wafv2's unrolled types recursive, so each new field came at 996 paths.
func foldPaths(rows []Row) []Row {
	folded := make([]Row, 0, len(rows))
	for _, same := range gather(rows, func(r Row) (sameness, bool) {
		return newSameness(r, r.Origin.Object+" "+r.Origin.Member), r.Origin.Object != "" && r.Entity != api.Export
	}) {
		slices.SortStableFunc(same, func(a, b Row) int { return strings.Count(a.Path, ".") - strings.Count(b.Path, ".") })
		row := same[0]
		row.OtherPaths = same[1:]
		folded = append(folded, row)
	}
	return folded
}

// foldEntities takes out the rows that tell of one change to a property of many entities, as when aws 7 gave every
// resource a region, and returns one row for each such change. The rows of the tokens in except stay.
func foldEntities(rows []Row, except map[string]bool) (shared, rest []Row) {
	rest = make([]Row, 0, len(rows))
	for _, same := range gather(rows, func(r Row) (sameness, bool) {
		// A row that names other paths or former selves says something of its own entity.
		general := r.Path != "" && len(r.AlsoAt)+len(r.OnlyFrom) == 0 && !except[r.Token]
		return newSameness(r, r.Path), general && r.Entity != api.Provider && r.Entity != api.Export
	}) {
		row := same[0]
		if len(same) == 1 {
			rest = append(rest, row)
		} else {
			row.OtherEntities = same[1:]
			shared = append(shared, row)
		}
	}
	return shared, rest
}

// sameness is all that a row shows, so that rows are folded only where one can speak for the others.
type sameness struct {
	place, sides, before, after, advice, replacement, evidence string
	kind                                                       record.Kind
	severity                                                   record.Severity
	doubt                                                      record.Doubt
	mayReplace                                                 bool
}

func newSameness(r Row, place string) sameness {
	return sameness{place, r.Sides(), r.Before, r.After, r.Advice, r.Replacement, r.Evidence, r.Kind, r.Severity, r.Doubt, r.MayReplace}
}

// gather returns the rows in their order, each in a list of its own; but where LeastFolded or more have one key and may
// be folded, they are one list, in the place of the first.
func gather(rows []Row, key func(Row) (same sameness, mayFold bool)) [][]Row {
	counts := map[sameness]int{}
	for _, row := range rows {
		if same, mayFold := key(row); mayFold {
			counts[same]++
		}
	}
	lists := make([][]Row, 0, len(rows))
	places := map[sameness]int{}
	for i, row := range rows {
		same, mayFold := key(row)
		if !mayFold || counts[same] < LeastFolded {
			lists = append(lists, rows[i:i+1])
		} else if place, begun := places[same]; begun {
			lists[place] = append(lists[place], row)
		} else {
			places[same] = len(lists)
			lists = append(lists, []Row{row})
		}
	}
	return lists
}

// Entities returns the names of all the entities that a row stands for.
func (r Row) Entities() []string {
	names := []string{r.Name()}
	for _, other := range r.OtherEntities {
		names = append(names, other.Name())
	}
	return names
}

// Reach counts the entities that a row stands for: "1,502 resources and 600 functions".
func (r Row) Reach() string {
	counts := map[api.EntityKind]int{r.Entity: 1}
	for _, other := range r.OtherEntities {
		counts[other.Entity]++
	}
	var parts []string
	for _, kind := range []api.EntityKind{api.Resource, api.DataSource, api.Ephemeral, api.Function} {
		if counts[kind] > 0 {
			parts = append(parts, Count(counts[kind], kind.Noun()))
		}
	}
	return List(parts)
}
