package impact

import (
	"cmp"
	"slices"
	"strings"

	"github.com/annals-archive/annals/generator/internal/model/api"
	"github.com/annals-archive/annals/generator/internal/model/ecosystem"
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
	if len(changes) == 0 {
		return
	}
	if t := v.treeOf(old.Token); t != nil {
		w := walk{v, t}
		w.judgeAllInputs(t.inputs, v.use.Inputs)
		w.judgeReads(t.inputs, t.outputs)
	}
}

// judgeName judges a change to an entity itself, or to a member of an enum.
func (v visit) judgeName(change int) {
	c, code := v.Changes[change], v.use.Code
	here, named := spot{Place: v.use.Place}, spot{Place: code.Named}
	switch {
	case c.Kind == record.Renamed:
		// A new token under the same name asks nothing of a program, and its alias keeps the resource.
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
	case c.Kind == record.Removed || c.Kind == record.Moved:
		v.applies(change, named)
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
					v.applies(i, spot{Place: v.use.Code.Named})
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

// judgePositions finds the arguments that now go to other parameters. Python's shift whenever a function gains one,
// as they are in alphabetical order. TypeScript's options shift when a function gains its first. Neither touches a
// call as it is meant to be written, so neither is among the upgrade's changes.
func (v visit) judgePositions(old *api.Entity) {
	cur, given := v.New.Entities[old.Token], v.use.Code.Positions
	if cur == nil || given == 0 || old.Inputs == nil || cur.Inputs == nil || old.Positional == api.Yes || cur.Positional == api.Yes {
		return
	}
	before, after := parameters(old, v.Old.Language), parameters(cur, v.New.Language)
	if slices.Equal(before[:min(given, len(before))], after[:min(given, len(after))]) {
		return
	}
	v.recordOwn(v.use.Place, record.Change{
		Token: cur.Token, Entity: cur.Kind, Kind: record.ArgumentsMoved, Before: signature(before, given), After: signature(after, given),
		Origin: record.Origin{File: cur.File}, Local: record.Spelling{Entity: cur.Spelling()},
	}, record.Breaks)
}

// parameters returns a function's, as its language spells them.
func parameters(function *api.Entity, language api.Language) []string {
	var names []string
	if spoken := ecosystem.LanguageOf(language); spoken != nil && !spoken.Keywords && len(function.Inputs.Properties) > 0 {
		names = append(names, "args")
	}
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
