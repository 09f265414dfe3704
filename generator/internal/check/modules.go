package check

import (
	"fmt"
	"maps"
	"path"
	"slices"

	"github.com/annals-archive/annals/generator/internal/input/program/terraform"
	"github.com/annals-archive/annals/generator/internal/model/ecosystem"
	"github.com/annals-archive/annals/generator/internal/model/record"
	"github.com/annals-archive/annals/generator/internal/model/version"
)

// declaredByModules returns the providers of the root modules, and enters what may hide one.
func (c *checker) declaredByModules() (all []*declared) {
	var before, committable *terraform.Modules
	if c.before != nil && len(c.modules.Roots) > 0 {
		// A lock file that git ignores is in neither revision.
		before, committable = terraform.Scan(c.checkout.Base), terraform.Scan(c.checkout.Committable())
	}
	for _, root := range c.modules.Roots {
		stated, former, unsure := root, &terraform.Root{}, doubt{}
		if before != nil {
			stated = committable.RootAt(root.Dir)
			former, unsure = c.formerRoot(stated, before)
		}
		for _, address := range slices.Sorted(maps.Keys(stated.Providers)) {
			p := stated.Providers[address]
			all = append(all, &declared{
				id: ecosystem.Package{Ecosystem: ecosystem.Terraform, Name: address}, name: path.Base(address), file: p.File, root: root,
				now: statementOf(address, p), before: statementOf(address, former.Providers[address]), doubt: unsure,
			})
		}
		c.enterHidden(stated, former, unsure)
	}
	return all
}

func statementOf(address string, p *terraform.Provider) statement {
	if p == nil {
		return statement{}
	}
	if (ecosystem.Package{Ecosystem: ecosystem.Terraform, Name: address}).CheckName() != nil {
		return statement{problem: "is no source address; correct it", source: p.Version + p.Constraints}
	}
	allowed, err := version.ParseConstraints(p.Version + p.Constraints)
	if err != nil {
		return statement{problem: "has a version that is not understood; write it like \"~> 7.0\"", source: p.Version + p.Constraints}
	}
	if exact := (version.Selection{Ranges: []version.Range{allowed}}).Exact(); len(exact) == 1 {
		return statement{version: exact[0].String()}
	}
	return statement{constraints: p.Constraints}
}

// formerRoot returns what a root was at the base, and any doubt about that. One that is new in its folder may have been moved there.
func (c *checker) formerRoot(root *terraform.Root, before *terraform.Modules) (*terraform.Root, doubt) {
	var candidates []*terraform.Root
	if before.Has(root.Dir) {
		candidates = append(candidates, before.RootAt(root.Dir))
	} else {
		candidates = slices.DeleteFunc(slices.Clone(before.Roots), func(old *terraform.Root) bool { return c.modules.Has(old.Dir) })
	}
	if len(candidates) == 0 {
		return &terraform.Root{}, doubt{}
	}
	sameVersion := func(a, b *terraform.Provider) bool { return a.Version == b.Version && a.Constraints == b.Constraints }
	former := candidates[0]
	if slices.ContainsFunc(candidates, func(other *terraform.Root) bool {
		return !maps.EqualFunc(other.Providers, former.Providers, sameVersion)
	}) {
		return &terraform.Root{}, doubt{root.Dir, "it may have been moved from one of several modules with other versions; check it with --from and --to"}
	}
	for _, gap := range slices.Concat(root.Gaps, former.Gaps) {
		// A gap with no line is a whole file, which may state versions.
		if gap.Line == 0 && c.checkout.HasChanged(gap.File) {
			return former, doubt{gap.File, gap.Reason}
		}
	}
	if !root.Locked && !slices.Equal(root.Remote, former.Remote) {
		return former, doubt{root.Dir, "it calls other modules from elsewhere than it did, which may need other versions; commit " + terraform.LockFile}
	}
	return former, doubt{}
}

// enterHidden enters what was not read of a root, where that may have a provider which nothing else shows.
func (c *checker) enterHidden(root, former *terraform.Root, unsure doubt) {
	if c.before != nil {
		if unsure != (doubt{}) && len(root.Providers)+len(former.Providers) == 0 {
			c.ledger.enter(unsure.file, unsure.reason)
		}
		return
	}
	asksForOthers := len(c.choice.providers) > 0 && !c.choice.hasTerraform
	for _, gap := range root.Gaps {
		if !asksForOthers && (!root.Locked || gap.File == path.Join(root.Dir, terraform.LockFile)) {
			c.ledger.enterGap(gap)
		}
	}
}

// moveToCall puts a finding in an installed module on the line that calls that, since the user cannot edit the module.
func (c *checker) moveToCall(f *record.ProgramFinding) {
	if !terraform.IsInstalled(f.File) {
		return
	}
	for _, root := range c.modules.Roots {
		if call, installed := root.CallOf(f.File); installed {
			f.InModule = fmt.Sprintf("%s, %s:%d", call.Name, path.Base(f.File), f.Line)
			f.File, f.Line = call.File, call.Line
			return
		}
	}
}
