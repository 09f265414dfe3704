package check

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/annals-archive/annals/generator/internal/input/program/pulumiyaml"
	"github.com/annals-archive/annals/generator/internal/input/program/terraform"
	"github.com/annals-archive/annals/generator/internal/model/ecosystem"
	"github.com/annals-archive/annals/generator/internal/model/record"
	"github.com/annals-archive/annals/generator/internal/model/usage"
	"github.com/annals-archive/annals/generator/internal/model/version"
	"github.com/annals-archive/annals/generator/internal/releases"
)

// Terraform modules and Pulumi YAML programs state their providers' versions themselves, and import nothing.

// statement is what a root module or a program says of a provider's version. It is zero where that has no such provider.
type statement struct {
	version, constraints string
	// problem says why neither is known, with the remedy. source then has what is stated, for comparing.
	problem, source string
}

// declared is one provider of a root module or of a YAML program.
type declared struct {
	id          ecosystem.Package
	name        string // the provider's own
	file        string
	now, before statement
	// doubt is what keeps it from counting as unchanged or as checked in full.
	doubt doubt

	root    *terraform.Root
	program *pulumiyaml.Program
}

// enterDeclared enters the providers of the modules and YAML programs.
func (c *checker) enterDeclared() {
	for _, d := range slices.Concat(c.declaredByModules(), c.declaredByPrograms()) {
		if target := c.choice.targetFor(d); target != nil {
			c.choice.met[target.Package] = true
		}
		if c.choice.takes(d.id, "", d.name) {
			c.ledger.declared = append(c.ledger.declared, entered[*declared]{c.ledger.enter(d.file, d.id.Name+" was not checked"), d})
		}
	}
}

// declaredPlan is an upgrade, and all that have it.
type declaredPlan struct {
	record.Upgrade
	from, to release
	entries  []entered[*declared]
}

// checkDeclared settles each entry as unchanged, or checks its upgrade, or says why it can do neither.
func (c *checker) checkDeclared(ctx context.Context) error {
	var plans []*declaredPlan
	byKey := map[[2]string]*declaredPlan{}
	for _, e := range c.ledger.declared {
		if e.settled {
			continue
		}
		next, err := c.planDeclared(ctx, e)
		if err != nil {
			c.cannotOpen(e, err)
		}
		if err != nil || next == nil {
			continue
		}
		key := [2]string{next.from.key(), next.to.key()}
		if byKey[key] == nil {
			byKey[key], plans = next, append(plans, next)
		}
		byKey[key].entries = append(byKey[key].entries, e)
	}
	for _, p := range plans {
		c.announce(p.to.Name, p.from.Version.String(), p.to.Version.String())
		pair, err := c.compare(ctx, p.from, p.to)
		if err != nil {
			for _, e := range p.entries {
				c.cannotOpen(e, err)
			}
		} else if err := c.judgeDeclared(ctx, pair, p.Upgrade, p.entries); err != nil {
			return err
		}
	}
	return ctx.Err()
}

// cannotOpen leaves an entry whose releases could not be had. That a provider may not be run is no error, and costs a new one nothing.
func (c *checker) cannotOpen(e entered[*declared], err error) {
	switch {
	case !errors.Is(err, releases.ErrWouldRun):
		c.fail(e.entry, err)
	case c.before != nil && e.of.before == (statement{}):
		e.settleUnless(e.of.doubt)
		c.report.Remarks = append(c.report.Remarks, fmt.Sprintf("%s is new in %s, so it has no earlier version to compare.", e.of.id.Name, c.shown(e.file)))
	default:
		first, _, _ := strings.Cut(err.Error(), "\n")
		e.leave(e.file, first)
	}
}

// planDeclared returns an entry's upgrade, or nil once it has settled or left the entry.
func (c *checker) planDeclared(ctx context.Context, e entered[*declared]) (next *declaredPlan, err error) {
	d, next := e.of, &declaredPlan{}
	switch target := c.choice.targetFor(d); {
	case c.before != nil && d.now == d.before:
		c.settleDeclared(e, cmp.Or(d.now.version, d.now.constraints))
		return nil, nil
	case d.now.problem != "" && (c.before == nil || d.before != statement{}):
		e.leave(d.file, d.id.Name+" "+d.now.problem)
		return nil, nil
	case d.now.problem != "":
		e.settleUnless(d.doubt) // it is new, and no upgrade
		return nil, nil
	case c.before != nil:
		err = c.planSinceBase(ctx, d, next)
	case target == nil && len(c.choice.providers) > 0:
		e.leave(d.file, d.id.Name+" is another package of the same provider; give it to --from and --to too, or choose with --only")
		return nil, nil
	default:
		err = c.planOnwards(ctx, d, target, next)
	}
	order := next.from.Version.Compare(next.to.Version)
	if err != nil || next.from.Name == "" || order < 0 || order > 0 && (c.before != nil || next.to.opened != nil) {
		return next, err
	}
	if c.settleDeclared(e, next.from.Version.String()); c.before == nil {
		c.report.Remarks = append(c.report.Remarks, fmt.Sprintf("%s %s is up to date.", d.id.Name, next.from.Version))
	}
	return nil, nil
}

func (c *checker) settleDeclared(e entered[*declared], stated string) {
	if e.settleUnless(e.of.doubt); e.settled {
		c.noteUnchanged(e.of.id.Name, stated)
	}
}

func (c *checker) planSinceBase(ctx context.Context, d *declared, next *declaredPlan) (err error) {
	next.ToRange = d.now.constraints
	if next.to.Pin, err = c.pinOf(ctx, d.id, d.now); err != nil || d.before == (statement{}) {
		return err
	}
	if d.before.problem != "" {
		d.doubt = doubt{d.file, "at " + c.opts.Base + ", " + d.id.Name + " " + d.before.problem}
		return nil
	}
	next.FromRange = d.before.constraints
	next.from.Pin, err = c.pinOf(ctx, d.id, d.before)
	return err
}

// planOnwards plans the upgrade to the latest release, or to that of --to. Where a range takes that, it starts from its lowest.
func (c *checker) planOnwards(ctx context.Context, d *declared, target *releases.Opened, next *declaredPlan) (err error) {
	if next.FromRange, next.to.opened = d.now.constraints, target; target != nil {
		next.to.Package = target.Identity()
		next.to.Version, _ = version.Parse(target.Version) // a file need have none
	} else if next.to.Pin, err = c.releases.Latest(ctx, d.id); err != nil {
		return err
	}
	if next.from.Pin, err = c.pinOf(ctx, d.id, d.now); err != nil || d.now.version != "" || next.from.Version.Compare(next.to.Version) < 0 {
		return err
	}
	allowed, _ := version.ParseConstraints(d.now.constraints) // pinOf has read them
	if _, bounded := allowed.LowerBound(); !bounded {
		next.from, next.FromRange = release{}, ""
		d.doubt = doubt{d.file, d.id.Name + " has no lower bound, so only its latest release was held against the module; pin it, or commit a lock file"}
		return nil
	}
	next.FromLowest = true
	next.from.Pin, err = c.releases.Lowest(ctx, d.id, d.now.constraints)
	return err
}

// pinOf returns the release that an install gives for a statement.
func (c *checker) pinOf(ctx context.Context, id ecosystem.Package, s statement) (releases.Pin, error) {
	if s.constraints != "" {
		return c.releases.Highest(ctx, id, s.constraints)
	}
	v, err := version.Parse(s.version)
	return releases.Pin{Package: id, Version: v}, err
}

// judgeDeclared checks an upgrade for some entries, and settles them.
func (c *checker) judgeDeclared(ctx context.Context, pair *releases.Pair, upgrade record.Upgrade, entries []entered[*declared]) error {
	for _, e := range entries {
		if file := c.shown(e.file); !slices.Contains(upgrade.Files, file) && len(c.choice.operands) == 0 {
			upgrade.Files = append(upgrade.Files, file)
		}
	}
	file := entries[0].file
	uses := c.declaredUses(pair, entries)
	upgrade.Ecosystem, upgrade.Importers = pair.New.Ecosystem, countFiles(uses)
	return c.judgeUses(ctx, pair, upgrade, uses, file)
}

// declaredUses returns what some entries' modules and programs do with a provider. It settles the entries, and enters what it
// cannot read of them.
func (c *checker) declaredUses(pair *releases.Pair, entries []entered[*declared]) (uses []usage.Use) {
	var roots []*terraform.Root
	for _, e := range entries {
		if e.settleUnless(e.of.doubt); e.of.root != nil {
			roots = append(roots, e.of.root)
		} else {
			uses = slices.Concat(uses, e.of.program.Uses(pair.Old.API, pair.New.API), c.settingsOf(e.of.program.Project, pair))
		}
	}
	if len(roots) == 0 {
		return uses
	}
	uses, gaps := c.modules.Uses(entries[0].of.id.Name, roots...)
	for _, root := range roots {
		gaps = append(gaps, root.Gaps...)
	}
	for _, gap := range gaps {
		c.ledger.enterGap(gap)
	}
	return uses
}

// entriesOf returns the entries of the modules and programs that have a pair's provider.
func (c *checker) entriesOf(pair *releases.Pair) []entered[*declared] {
	return slices.DeleteFunc(slices.Clone(c.ledger.declared), func(e entered[*declared]) bool { return !e.of.is(pair.New) })
}

// is reports whether a release is of the provider. Any of a Pulumi provider's packages will do for a YAML program.
func (d *declared) is(release *releases.Opened) bool {
	if release.Ecosystem == ecosystem.Terraform || d.root != nil {
		return d.id == ecosystem.Package{Ecosystem: release.Ecosystem, Name: ecosystem.ShortAddress(release.Package)}
	}
	return release.ReadAPI().Name == d.name
}
