// Package impact says what an upgrade does to one stack or program.
//
// The changes between two releases and a usage go in; a finding comes out for each change that a use meets. It follows
// the user's own values through the types, so a change in a shared type is met at whichever path the user took.
// Where the usage does not tell, the finding says so: nothing is unaffected for want of evidence.
package impact

import (
	"slices"

	"github.com/annals-archive/annals/generator/internal/derive/apidiff"
	"github.com/annals-archive/annals/generator/internal/model/api"
	"github.com/annals-archive/annals/generator/internal/model/record"
	"github.com/annals-archive/annals/generator/internal/model/usage"
)

// Upgrade is two releases' APIs, and apidiff's changes between them.
type Upgrade struct {
	Old, New *api.Package
	Changes  []record.Change
}

// Finding is what one change does to one use. A change that has none is unaffected.
type Finding struct {
	usage.Place
	// Change is one of Upgrade.Changes, at Index. Where it touches only some ways of writing a program and so is not
	// among them, as when Python's positional arguments shift, Index is -1.
	Change *record.Change
	Index  int
	// Path is the user's own way to a property, as the package's language spells it; empty for the entity itself.
	Path    string
	Verdict record.Verdict // empty for additions and docs changes
	Doubt   record.Doubt
	Set     bool // the change is to an input that the use sets
	// Already, Shape and MovedTo are as in a record.ProgramFinding.
	Already bool
	Shape   string
	MovedTo []string
	// Docs are the first sentences on an input that is left out, which help to choose its value.
	Docs string
}

// Judge returns the findings for the uses. A stack is judged by the changes alone. A program is judged against the newer
// release too, so that what has been half rewritten for it is not taken for mended.
func Judge(upgrade Upgrade, uses []usage.Use) []Finding {
	j := newJudge(upgrade)
	var misfits []Finding
	for _, use := range uses {
		v := visit{j, use}
		if use.Code == nil {
			v.judgeStack()
			continue
		}
		if upgrade.New.Language.IsTerraform() {
			v.judgeModule()
			continue
		}
		if !use.Code.Again {
			v.judgeCode()
		}
		misfits = append(misfits, v.misfits()...)
	}
	findings := slices.Concat(j.findings, unexplained(misfits, j.findings))
	if slices.ContainsFunc(uses, func(use usage.Use) bool { return use.Code != nil }) {
		j.addRemedies(findings)
	}
	return findings
}

func newJudge(upgrade Upgrade) *judge {
	j := &judge{successions: map[string]*judge{}, told: map[int]bool{}, Upgrade: upgrade, renamed: map[string]string{}, byEntity: map[string][]int{}, trees: map[string]*tree{}}
	for i, c := range upgrade.Changes {
		if c.Kind == record.Renamed {
			j.renamed[c.Before] = c.Token
			j.byEntity[c.Before] = append(j.byEntity[c.Before], i)
		} else {
			owner := api.MethodOwner(c.Token)
			j.byEntity[owner] = append(j.byEntity[owner], i)
		}
	}
	return j
}

type judge struct {
	Upgrade
	renamed   map[string]string // a former token → the new one
	byEntity  map[string][]int  // a token → the changes to the entity and its methods
	trees     map[string]*tree  // by former token
	typeIndex *typeIndex        // made when a program first names a nested type
	// successions have, by the token of a new entity, the judge of the changes from the one that it replaces; or nil.
	successions map[string]*judge
	told        map[int]bool // the changes that no further use is to meet
	findings    []Finding
}

// visit is the judging of one use.
type visit struct {
	*judge
	use usage.Use
}

// spot is where a use meets a change: the place, and the user's path to the property.
type spot struct {
	usage.Place
	path string
}

// inside returns the spot of a property of what is at s.
func (s spot) inside(node *apidiff.Node) spot {
	if s.path != "" {
		s.path += "."
	}
	s.path += node.Spelling()
	return s
}

func (v visit) inProgram() bool { return v.use.Code != nil }

// judgeStack judges a resource of a stack, which shows its inputs and little else.
func (v visit) judgeStack() {
	use, at := v.use, spot{Place: v.use.Place}
	changes := v.byEntity[api.MethodOwner(use.Token)]
	if v.Old.Entities[use.Token] == nil || len(changes) == 0 {
		return
	}
	for _, i := range changes {
		switch c := v.Changes[i]; {
		case c.Kind == record.Renamed || c.Token == use.Token && c.Side == api.NoSide && c.Path == "":
			v.applies(i, at)
		case c.Token == use.Token && c.Side == api.NoSide: // a member of an enum
			v.mayApply(i, at, record.UnseenValue)
		case c.Token != use.Token && api.MethodOwner(c.Token) == use.Token:
			v.mayApply(i, at, record.UnseenCalls)
		}
	}
	t := v.treeOf(use.Token)
	if t == nil {
		return
	}
	inputs := use.Inputs
	if inputs != nil && v.Old.Entities[use.Token].Component && len(inputs.Fields) == 0 {
		inputs = &usage.Value{Place: use.Place} // Pulumi long recorded no inputs of components
	}
	w := walk{v, t}
	w.judgeAllInputs(t.inputs, inputs)
	w.judgeState(t.outputs, present(use.Outputs))
	w.judgeOutputs(t.outputs, t.inputs, present(inputs), present(use.Outputs))
}

// applies records that a use certainly meets a change.
func (v visit) applies(change int, at spot) {
	v.record(change, at, verdict(v.Changes[change], record.Breaks), "")
}

// mayApply records that a use does not show whether it meets a change. Of the notices that a program may meet, only a
// changed default is told, since it alone changes what is deployed.
func (v visit) mayApply(change int, at spot, doubt record.Doubt) {
	c := v.Changes[change]
	if v.inProgram() && c.Severity != record.Breaking && c.Kind != record.DefaultChanged {
		return
	}
	if found := verdict(c, record.Review); found.Graver(record.Unaffected) {
		v.record(change, at, found, doubt)
	}
}

func (v visit) record(change int, at spot, found record.Verdict, doubt record.Doubt) {
	if !v.inProgram() || found.Graver(record.Unaffected) {
		v.findings = append(v.findings, Finding{Place: at.Place, Change: &v.Changes[change], Index: change, Path: at.path, Verdict: found, Doubt: doubt})
	}
}

// verdict returns that of a change which is not ruled out. No notice can break a program, so none is for review.
func verdict(c record.Change, ifBreaking record.Verdict) record.Verdict {
	switch {
	case c.Severity == record.Breaking:
		return ifBreaking
	case c.Severity != record.Notice:
		return ""
	case c.Kind == record.Undeprecated:
		return record.Unaffected
	}
	return record.Changes
}

// Gravest returns the changes with the verdict on each breaking change and notice: the gravest of its findings.
func Gravest(changes []record.Change, findings []Finding) []record.Change {
	changes = slices.Clone(changes)
	for i, c := range changes {
		if c.Severity == record.Breaking || c.Severity == record.Notice {
			changes[i].Verdict = record.Unaffected
		}
	}
	for _, f := range findings {
		if f.Index < 0 {
			continue
		}
		c := &changes[f.Index]
		c.InStack = c.InStack || f.Set
		if f.Verdict.Graver(c.Verdict) || f.Verdict == c.Verdict && (f.Doubt == "" || f.Doubt == record.UnseenState && c.Doubt != "") {
			c.Verdict, c.Doubt = f.Verdict, f.Doubt
		}
	}
	return changes
}
