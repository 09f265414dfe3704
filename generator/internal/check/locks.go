package check

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/annals-archive/annals/generator/internal/input/lockfile"
	"github.com/annals-archive/annals/generator/internal/model/api"
	"github.com/annals-archive/annals/generator/internal/model/ecosystem"
	"github.com/annals-archive/annals/generator/internal/model/record"
	"github.com/annals-archive/annals/generator/internal/model/version"
	"github.com/annals-archive/annals/generator/internal/releases"
	"github.com/annals-archive/annals/generator/internal/report/phrase"
	"github.com/annals-archive/annals/generator/internal/tell"
	"github.com/annals-archive/annals/generator/internal/text/plaintext"
)

// planned is an upgrade that the lock files call for. Projects with the same two versions share one.
type planned struct {
	record.Upgrade
	from, to     releases.Pin
	dependencies []*lockfile.Dependency // as the working tree has them
}

// checkLockFiles checks each project for the upgrades of its own dependencies.
func (c *checker) checkLockFiles(ctx context.Context) error {
	before, now, err := c.readVersions(ctx)
	if err != nil {
		return err
	}
	users := findUsers(c.sources, now)
	for _, i := range users.withoutVersion {
		if before == nil || len(before.Anywhere(i.file.Language.Registry.ID, i.name)) > 0 {
			c.unread(i.file.Path, "it imports "+i.name+", whose version no manifest or lock file that was read gives")
		}
	}
	candidates := slices.DeleteFunc(slices.Clone(now.Dependencies), func(d *lockfile.Dependency) bool { return !users.mayBeProvider(d) })
	if len(candidates) == 0 && len(c.report.Unread) == 0 && before == nil {
		return errNoPrograms(c.opts.Dir)
	}
	if before == nil {
		var packages []ecosystem.Package
		for _, d := range candidates {
			if d.Problem == "" {
				packages = append(packages, d.Package())
			}
		}
		c.releases.ListAhead(ctx, packages)
	}
	var plans []*planned
	for _, d := range candidates {
		plans = c.plan(ctx, plans, d, before, now)
	}
	slices.SortFunc(plans, func(a, b *planned) int {
		return cmp.Or(cmp.Compare(a.to.Name, b.to.Name), version.Order(a.to.Version, b.to.Version), version.Order(a.from.Version, b.from.Version))
	})
	for _, p := range plans {
		if err := c.checkPlanned(ctx, p, users); err != nil {
			return err
		}
	}
	return ctx.Err()
}

func errNoPrograms(dir string) error {
	return tell.Usagef("%s: no package.json, requirements.txt or pyproject.toml there names a Pulumi provider; give the folder that holds the programs", dir)
}

// readVersions returns the versions at the base, which are nil without one, and those in the working tree.
func (c *checker) readVersions(ctx context.Context) (before, now *lockfile.Versions, err error) {
	if c.opts.Base == "" {
		now, err = lockfile.Read(c.opts.Dir, c.sources.Paths)
	} else if before, now, err = lockfile.ReadChange(ctx, c.opts.Dir, c.sources.Paths, c.opts.Base); err != nil {
		err = tell.Usagef("--base: %w", err)
	}
	if err != nil {
		return nil, nil, err
	}
	for _, file := range now.Unread {
		switch {
		case !file.Unsupported():
			c.fail(file.File, errors.New(file.Reason))
		case before == nil || !slices.Contains(before.Unread, file):
			c.unread(file.File, file.Reason)
		}
	}
	if before != nil {
		for _, file := range before.Unread {
			if !file.Unsupported() && !slices.Contains(now.Unread, file) {
				c.fail(file.File, fmt.Errorf("at %s, %s", c.opts.Base, file.Reason))
			}
		}
	}
	return before, now, nil
}

// plan adds a dependency's upgrade to plans, or else reports why it has none.
func (c *checker) plan(ctx context.Context, plans []*planned, d *lockfile.Dependency, before, now *lockfile.Versions) []*planned {
	old := d
	if before != nil {
		if old = before.Former(d, now); old == nil {
			c.remarkOn(d, "%s is new in %s, so it has no earlier version to compare.", d.Name, d.File)
			return plans
		}
		if old.Same(d) {
			return plans
		}
	}
	if problem := cmp.Or(d.Problem, old.Problem); problem != "" {
		if d.Problem == "" {
			problem = "at " + c.opts.Base + " " + problem
		}
		if namedProvider(d) {
			c.unread(d.File, d.Name+" "+problem)
		}
		return plans
	}
	p := &planned{Upgrade: record.Upgrade{FromRange: old.Range}}
	var fromErr, toErr error
	p.from, fromErr = pinned(ctx, c.releases, old)
	if before != nil {
		p.ToRange = d.Range
		p.to, toErr = pinned(ctx, c.releases, d)
	} else {
		p.to, toErr = c.releases.Latest(ctx, d.Package())
	}
	switch order := p.from.Version.Compare(p.to.Version); {
	case fromErr != nil || toErr != nil:
		c.cannotFetch(d, cmp.Or(fromErr, toErr))
		return plans
	case before == nil && order >= 0:
		c.remarkOn(d, "%s %s is up to date.", d.Name, p.from.Version)
		return plans
	case order == 0 && p.from.Name == p.to.Name:
		return plans
	}
	i := slices.IndexFunc(plans, func(other *planned) bool {
		return other.from.String() == p.from.String() && other.to.String() == p.to.String()
	})
	if i < 0 {
		i, plans = len(plans), append(plans, p)
	}
	plans[i].add(d, p.FromRange, p.ToRange)
	return plans
}

// pinned returns the release that a dependency has; of a range, that is the lowest published.
func pinned(ctx context.Context, finder *releases.Finder, d *lockfile.Dependency) (releases.Pin, error) {
	if d.Version == "" {
		return finder.Lowest(ctx, d.Package(), d.Range)
	}
	v, err := version.Parse(d.Version)
	return releases.Pin{Package: d.Package(), Version: v}, err
}

func (p *planned) add(d *lockfile.Dependency, fromRange, toRange string) {
	p.dependencies = append(p.dependencies, d)
	p.FromRange, p.ToRange = cmp.Or(p.FromRange, fromRange), cmp.Or(p.ToRange, toRange)
	if !slices.Contains(p.Files, d.File) {
		p.Files = append(p.Files, d.File)
	}
}

func (c *checker) checkPlanned(ctx context.Context, p *planned, users *users) error {
	first := p.dependencies[0]
	c.announce(first.Name, p.from.Version.String(), p.to.Version.String())
	old, cur, err := c.releases.OpenPair(ctx, p.from, p.to)
	if err != nil {
		for _, d := range p.dependencies {
			c.cannotFetch(d, err)
		}
		return ctx.Err()
	}
	pair := releases.Compare(old, cur)
	if old.API.Coverage() == api.None && cur.API.Coverage() == api.None && len(old.API.Gaps) == 0 {
		c.remarkOn(first, "%s has no provider API, so it was not checked.", first.Name)
		return nil
	}
	return c.judge(ctx, pair, p.Upgrade, users.imports(p.dependencies))
}

// cannotFetch reports a package that could not be had. One that nothing marks as a provider does not fail the check.
func (c *checker) cannotFetch(d *lockfile.Dependency, err error) {
	if namedProvider(d) {
		c.fail(d.File, err)
	} else {
		c.report.Remarks = append(c.report.Remarks, d.Name+" could not be fetched to see whether it is a provider.")
	}
}

// remarkOn says something of a dependency, unless nothing marks it as a provider.
func (c *checker) remarkOn(d *lockfile.Dependency, format string, args ...any) {
	if namedProvider(d) {
		c.report.Remarks = append(c.report.Remarks, fmt.Sprintf(format, args...))
	}
}

func (c *checker) unread(file, reason string) {
	c.report.Unread = append(c.report.Unread, record.Unread{File: file, Reason: reason})
}

// fail lists a file as unread, and has Check return the error once the rest is done.
func (c *checker) fail(file string, err error) {
	c.unread(file, err.Error())
	c.failures = append(c.failures, fmt.Errorf("%q: %w", file, err))
}

func (c *checker) announce(name, from, to string) {
	c.opts.Progress.Note("checking " + plaintext.OneLine(phrase.Upgrade(name, from, to)))
}
