package check

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/annals-archive/annals/generator/internal/input/lockfile"
	"github.com/annals-archive/annals/generator/internal/model/ecosystem"
	"github.com/annals-archive/annals/generator/internal/model/record"
	"github.com/annals-archive/annals/generator/internal/model/version"
	"github.com/annals-archive/annals/generator/internal/releases"
	"github.com/annals-archive/annals/generator/internal/site/address"
)

// provider is the ledger's entry for one project's dependency.
type provider = entered[*lockfile.Dependency]

// checkDependencies settles each dependency as unchanged, or checks its upgrade, or says why it can do neither.
func (c *checker) checkDependencies(ctx context.Context) error {
	open := slices.DeleteFunc(slices.Clone(c.ledger.providers), func(p provider) bool { return p.settled })
	if c.before == nil && len(c.choice.providers) == 0 {
		var packages []ecosystem.Package
		for _, p := range open {
			if p.of.Problem == "" && p.of.SDK == nil && ecosystem.LanguageOfPackages(p.of.Ecosystem) != nil {
				packages = append(packages, p.of.Package())
			}
		}
		c.releases.ListAhead(ctx, packages)
	}
	var plans plans
	for _, p := range open {
		var next *plan
		if c.before != nil {
			next = c.planFromBase(ctx, p)
		} else {
			next = c.planAhead(ctx, p)
		}
		plans.add(next, p)
	}
	for _, next := range plans.sorted() {
		if err := c.checkPlan(ctx, next); err != nil {
			return err
		}
	}
	return ctx.Err()
}

// planFromBase returns the upgrade that a dependency has made since the base, or nil.
func (c *checker) planFromBase(ctx context.Context, p provider) *plan {
	d, old := p.of, p.of.Former
	regenerated := d.SDK != nil && old != nil && old.SDK != nil && (d.File != old.File || c.checkout.HasChanged(d.File))
	switch {
	case old == nil && !namedProvider(d):
		p.settled = true // nothing marks it as a provider, and it is no upgrade
	case old != nil && old.Same(d) && !regenerated:
		least, _ := d.Lowest()
		c.settleUnchanged(p, cmp.Or(d.Version, d.Range), least)
	case isOfUnreadLanguage(d) && old == nil:
		p.settleUnless(c.doubtOfNew(d))
		c.remarkOn(d, "%s is new in %s, so it has no earlier version to compare.", d.Name, c.shown(d.File))
	case isOfUnreadLanguage(d):
		p.leave(d.File, c.whyLanguageIsNotRead(d, old.Version, d.Version))
	case d.Problem != "":
		p.leave(d.File, d.Name+" "+d.Problem)
	case d.SDK != nil && old != nil && old.SDK != nil && !regenerated:
		p.leave(d.File, "its entry under packages changed, and this SDK did not; run pulumi install, and commit the SDK")
	default:
		return c.planChange(ctx, p)
	}
	return nil
}

// planChange returns the upgrade of a dependency that is stated otherwise than at the base. Where the earlier version is
// unknown, the program is still held against the new one.
func (c *checker) planChange(ctx context.Context, p provider) *plan {
	d, old := p.of, p.of.Former
	next := &plan{Upgrade: record.Upgrade{ToRange: d.Range}}
	var fromErr, toErr error
	next.to, toErr = c.installed(ctx, d, c.now)
	switch {
	case old == nil:
		next.doubt = c.doubtOfNew(d)
	case old.Problem != "":
		next.doubt = doubt{d.File, "at " + c.opts.Base + ", " + old.Name + " " + old.Problem}
	default:
		next.from, fromErr = c.installed(ctx, old, c.before)
		next.FromRange = old.Range
	}
	if err := cmp.Or(fromErr, toErr); err != nil {
		c.cannotFetch(p, err)
		return nil
	}
	if d.SDK == nil && next.from.key() == next.to.key() {
		c.settleUnchanged(p, next.to.Version.String(), next.to.Version)
		return nil
	}
	next.doubt = cmp.Or(next.doubt, c.doubtOfDependency(d, next.to.Version))
	return next
}

// settleUnchanged settles a dependency whose version is what it was, unless a changed file may overrule that.
func (c *checker) settleUnchanged(p provider, stated string, have version.Version) {
	if !namedProvider(p.of) {
		p.settled = true
	} else if p.settleUnless(c.doubtOfDependency(p.of, have)); p.settled {
		c.noteUnchanged(p.of.Name, stated)
	}
}

// planAhead returns a dependency's upgrade to the latest release, or to that of --to; or nil.
func (c *checker) planAhead(ctx context.Context, p provider) *plan {
	d, target := p.of, c.choice.targetOf(p.of.Package())
	switch {
	case isOfUnreadLanguage(d):
		p.leave(d.File, c.whyLanguageIsNotRead(d, d.Version, "latest"))
	case target == nil && len(c.choice.providers) > 0:
		p.leave(d.File, d.Name+" is another package of the same provider; give it to --from and --to too, or choose with --only")
	case d.Problem != "":
		p.leave(d.File, d.Name+" "+d.Problem)
	case d.SDK != nil && target == nil:
		p.leave(d.File, d.Name+" is generated, so it has no latest release; generate the new one, and use --base or --to")
	default:
		next, err := c.planToTarget(ctx, p, target)
		if err != nil {
			c.cannotFetch(p, err)
			return nil
		}
		return next
	}
	return nil
}

func (c *checker) planToTarget(ctx context.Context, p provider, target *releases.Opened) (next *plan, err error) {
	d := p.of
	next = &plan{Upgrade: record.Upgrade{FromRange: d.Range}, to: release{opened: target}}
	if target != nil {
		next.to.Package = target.Identity()
		next.to.Version, _ = version.Parse(target.Version) // a folder need have none
	} else if next.to.Pin, err = c.releases.Latest(ctx, d.Package()); err != nil {
		return nil, err
	}
	if next.from, err = c.installed(ctx, d, c.now); err != nil {
		return nil, err
	}
	if _, bounded := d.Lowest(); d.Range != "" && next.from.Version.Compare(next.to.Version) >= 0 {
		if !bounded {
			next.from = release{}
			next.doubt = doubt{d.File, d.Name + " has no lower bound, so only its latest release was held against the program; pin it, or commit a lock file"}
			return next, nil
		}
		if next.from.Pin, err = c.releases.Lowest(ctx, d.Package(), d.Range); err != nil {
			return nil, err
		}
		next.FromLowest = true
	}
	if order := next.from.Version.Compare(next.to.Version); d.SDK == nil && (order == 0 || order > 0 && target == nil) {
		p.settled = true
		if c.remarkOn(d, "%s %s is up to date.", d.Name, next.from.Version); namedProvider(d) {
			c.noteUnchanged(d.Name, next.from.Version.String())
		}
		return nil, nil
	}
	return next, nil
}

// installed returns the release that an install gives for a dependency of some versions. Of a range, that is the highest.
func (c *checker) installed(ctx context.Context, d *lockfile.Dependency, among *lockfile.Versions) (r release, err error) {
	if d.Version == "" {
		r.Pin, err = c.releases.Highest(ctx, d.Package(), d.Range)
		return r, err
	}
	r.Package = d.Package()
	if r.Version, err = version.Parse(d.Version); d.SDK != nil {
		r.sdk, r.tree = d.SDK, among.Tree
		return r, nil // whose version is only a label
	}
	return r, err
}

func isOfUnreadLanguage(d *lockfile.Dependency) bool { return unreadLanguageOfPackage(d) != nil }

func unreadLanguageOfPackage(d *lockfile.Dependency) *ecosystem.UnreadLanguage {
	return ecosystem.FindUnreadLanguage(func(l *ecosystem.UnreadLanguage) bool { return l.Ecosystem == d.Ecosystem })
}

// whyLanguageIsNotRead names the upgrade of a Go, .NET or Java program, and where to see its changes. A provider's SDKs share
// their version numbers, so the npm package stands in.
func (c *checker) whyLanguageIsNotRead(d *lockfile.Dependency, from, to string) string {
	language := unreadLanguageOfPackage(d)
	reason := language.Title + " programs are not read, so " + d.Name
	if from == "" || to == "" {
		return reason + " was not checked; give its two versions to annals diff"
	}
	reason += " " + from + " → " + to + " was not checked; "
	switch npm := "npm:" + ecosystem.TypeScript.Registry.ProviderPrefix + d.Provider; {
	case c.opts.Site != "" && d.Provider != "" && to != "latest":
		return reason + "see " + archiveLinks{c.opts.Site, address.Provider(d.Provider), from, to}.comparison()
	case d.Provider != "" && strings.HasPrefix(d.Name, language.ProviderPrefix):
		return reason + fmt.Sprintf("run annals diff %s@%s %s@%s", npm, from, npm, to)
	}
	return reason + "give its npm package to annals diff"
}

// cannotFetch leaves a package that could not be had. It is no error unless something marks it as a provider.
func (c *checker) cannotFetch(p provider, err error) {
	if namedProvider(p.of) || errors.Is(err, context.Canceled) {
		c.fail(p.entry, err)
	} else {
		p.leave(p.of.File, p.of.Name+" could not be fetched to see whether it is a provider; log in to its registry, or commit a lock file")
	}
}

// remarkOn says something of a dependency, unless nothing marks it as a provider.
func (c *checker) remarkOn(d *lockfile.Dependency, format string, args ...any) {
	if namedProvider(d) {
		c.report.Remarks = append(c.report.Remarks, fmt.Sprintf(format, args...))
	}
}
