package record

import "github.com/annals-archive/annals/generator/internal/model/api"

// JoinSides leaves out each change to an output that repeats one to an input, since readers see the two as one row.
// For each change that is left, both says whether it stands for two. An output with a graver verdict stays apart.
func JoinSides(changes []Change) (joined []Change, both []bool) {
	left, both := joinSides(changes)
	joined = make([]Change, len(left))
	for i, c := range left {
		joined[i] = *c
	}
	return joined, both
}

func joinSides(changes []Change) (joined []*Change, both []bool) {
	type sameness struct {
		token, path, before, after string
		kind                       Kind
		severity                   Severity
	}
	inputs := map[sameness]int{}
	for n := range changes {
		c := &changes[n]
		key := sameness{c.Token, c.Path, c.Before, c.After, c.Kind, c.Severity}
		if i, ok := inputs[key]; ok && c.Side == api.Output && !c.Verdict.Graver(joined[i].Verdict) {
			both[i] = true
			continue
		}
		if c.Side == api.Input {
			inputs[key] = len(joined)
		}
		joined, both = append(joined, c), append(both, false)
	}
	return joined, both
}

// Tally counts changes as readers see them, in rows.
func Tally(changes []Change) Counts {
	var counts Counts
	rows, _ := joinSides(changes)
	for _, row := range rows {
		*counts.Of(row.Severity)++
	}
	return counts
}
