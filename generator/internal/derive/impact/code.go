package impact

import (
	"cmp"
	"slices"
	"strings"

	"github.com/annals-archive/annals/generator/internal/derive/apidiff"
	"github.com/annals-archive/annals/generator/internal/model/api"
	"github.com/annals-archive/annals/generator/internal/model/record"
	"github.com/annals-archive/annals/generator/internal/model/usage"
)

// judgeCode judges a use in a program's source, which shows all that is named, set and read.
func (v visit) judgeCode() {
	if v.use.Code.Type != "" {
		v.judgeType()
		return
	}
	old := v.Old.Entities[v.use.Token]
	if old == nil {
		v.judgeSuccessor()
		return
	}
	changes := v.byEntity[api.MethodOwner(old.Token)]
	for _, i := range changes {
		v.judgeName(i)
	}
	if old.Kind == api.Export {
		v.judgeExport(old)
		return
	}
	v.judgePositions(old)
	if len(changes) > 0 {
		v.judgeProperties(old.Token)
	}
}

// judgeProperties judges what a use sets and reads, as one of the entity with a token of the older release.
func (v visit) judgeProperties(token string) {
	if t := v.treeOf(token); t != nil {
		w := walk{v, t}
		w.judgeAllInputs(t.inputs, v.use.Inputs)
		w.judgeReads(t.inputs, t.outputs)
	}
}

// judgeSuccessor judges the use of a new entity by the changes from the one that it replaces, since a program that has just
// been renamed is still written for that.
func (v visit) judgeSuccessor() {
	token := v.use.Token
	inner, known := v.successions[token]
	if !known {
		if former := v.predecessor(token); former != "" {
			inner = newJudge(Upgrade{v.Old, v.New, apidiff.Succession(v.Old, v.New, former, token)})
		}
		v.successions[token] = inner
	}
	if inner == nil {
		return
	}
	for former := range inner.renamed { // there is one
		visit{inner, v.use}.judgeProperties(former)
	}
	for _, f := range inner.findings {
		f.Index = -1
		v.findings = append(v.findings, f)
	}
	inner.findings = nil
}

// predecessor returns the token of the one entity of the older release whose place a new one takes, or nothing.
func (j *judge) predecessor(token string) string {
	var formers []string
	for _, c := range j.Changes {
		switch {
		case c.Path != "":
		case c.Kind == record.Renamed && c.Token == token:
			formers = append(formers, c.Before)
		case c.Replacement == token && c.ReplacementFrom != record.FromGuess:
			formers = append(formers, c.Token)
		}
	}
	if e := j.New.Entities[token]; e != nil && len(formers) == 0 {
		formers = slices.DeleteFunc(slices.Clone(e.Aliases), func(alias string) bool { return j.Old.Entities[alias] == nil })
	}
	if len(formers) != 1 {
		return ""
	}
	return formers[0]
}

// judgeName judges a change to an entity itself, or to a member of an enum.
func (v visit) judgeName(change int) {
	c, code := v.Changes[change], v.use.Code
	here, named := spot{Place: v.use.Place}, spot{Place: code.Named}
	switch {
	case c.Kind == record.Renamed:
		// A new token under the same name asks nothing of a program.
		if c.Before == v.use.Token && c.Local.Former != c.Local.Entity {
			v.applies(change, named)
		}
	case c.Token != v.use.Token || c.Side != api.NoSide:
	case c.Path != "":
		if here.path = c.Path; c.Path == code.Member {
			v.applies(change, here)
		} else if code.AnyMember {
			v.mayApply(change, here, record.UnseenValue)
		}
	case c.Kind == record.Moved:
		if code.NowToken == "" {
			v.applies(change, named)
		}
	case c.Kind == record.Removed && code.NowToken != "":
		v.record(change, named, record.Review, "") // the name compiles, and is another resource's
	case c.Kind == record.Removed:
		v.applies(change, named)
	case c.Kind == record.ArgumentsMoved:
		if code.Positions > 0 {
			v.applies(change, here)
		}
	case c.Kind == record.Deprecated:
		v.applies(change, here)
	case v.use.Inputs != nil || code.Member != "" || code.AnyMember: // the rest do not touch what only names a type
		v.applies(change, here)
	}
}

// judgeExport finds the changes that are told of a namespace and not of each thing in it, and the other way round.
func (v visit) judgeExport(old *api.Entity) {
	if v.New.Entities[old.Token] == nil {
		for holder := api.ExportHolder(old.Token); holder != ""; holder = api.ExportHolder(holder) {
			for _, i := range v.byEntity[holder] {
				if c := v.Changes[i]; c.Kind == record.Removed && c.Path == "" && !v.New.Names(old) {
					c.Token, c.Form, c.Local.Entity = old.Token, old.Form, old.Name // it may have gone elsewhere than the rest
					v.findings = append(v.findings, Finding{Place: v.use.Code.Named, Change: &c, Index: i, Verdict: record.Breaks})
				}
			}
		}
	}
	if old.Form != api.Namespace || !v.use.Code.AnyMember {
		return
	}
	for i, c := range v.Changes {
		gone := c.Kind == record.Removed && c.Path == "" || c.Kind == record.Renamed
		if gone && strings.HasPrefix(cmp.Or(c.Local.Former, c.Local.Entity), old.Name+".") {
			v.mayApply(i, spot{Place: v.use.Place}, record.UnseenValue)
		}
	}
}

// judgePositions finds the arguments that now go to other parameters, in a language where any call may give them by
// position. Python's shift whenever a function gains one, as they are in alphabetical order.
func (v visit) judgePositions(old *api.Entity) {
	cur, given := v.New.Entities[old.Token], v.use.Code.Positions
	if cur == nil || given == 0 || old.Inputs == nil || cur.Inputs == nil || old.Positional != api.Unknown || cur.Positional != api.Unknown {
		return
	}
	before, after := parameters(old), parameters(cur)
	if slices.Equal(before[:min(given, len(before))], after[:min(given, len(after))]) {
		return
	}
	v.recordOwn(v.use.Place, record.Change{
		Token: cur.Token, Entity: cur.Kind, Kind: record.ArgumentsMoved, Before: signature(before, given), After: signature(after, given),
		Origin: record.Origin{File: cur.File}, Local: record.Spelling{Entity: cur.Spelling()},
	}, record.Breaks)
}

// parameters returns a function's, as its language spells them.
func parameters(function *api.Entity) []string {
	var names []string
	for _, name := range function.Parameters {
		names = append(names, cmp.Or(function.Inputs.Property(name), &api.Property{Name: name}).Spelling())
	}
	return append(names, "opts")
}

// signature writes the parameters as far as the one after those that are given.
func signature(parameters []string, given int) string {
	if len(parameters) > given+1 {
		parameters = append(slices.Clip(parameters[:given+1]), "…")
	}
	return "(" + strings.Join(parameters, ", ") + ")"
}

// recordOwn records a breaking change that is not among the upgrade's.
func (v visit) recordOwn(at usage.Place, c record.Change, found record.Verdict) {
	c.Severity, c.When = record.Breaking, record.Used
	v.findings = append(v.findings, Finding{Place: at, Change: &c, Index: -1, Verdict: found})
}
