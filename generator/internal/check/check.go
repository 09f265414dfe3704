// Package check finds the lines of programs that upgrades of their providers touch.
//
// A folder goes in, and a report comes out. The upgrades are those that its lock files call for, or that the user gives.
// No program is run, and no Terraform provider unless the finder may.
//
// A check first enters in a ledger all that there is to check, and then settles what it can. Whatever is left is reported, so
// a case that nobody thought of is "not checked", and never passes.
package check

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/annals-archive/annals/generator/internal/input/lockfile"
	"github.com/annals-archive/annals/generator/internal/input/program"
	"github.com/annals-archive/annals/generator/internal/input/program/terraform"
	"github.com/annals-archive/annals/generator/internal/input/project"
	"github.com/annals-archive/annals/generator/internal/input/repo"
	"github.com/annals-archive/annals/generator/internal/model/record"
	"github.com/annals-archive/annals/generator/internal/releases"
	"github.com/annals-archive/annals/generator/internal/tell"
)

// Options say which programs to check, and for which upgrades. generator.CheckOptions describes each.
type Options struct {
	Dir, Base string
	From, To  []string
	Only      []string
	Site      string
	Progress  tell.Progress
}

// Result is a report, and where its paths start.
type Result struct {
	*record.Check
	// Folder is the checked one, from the top of its repository; or "." outside any.
	Folder string
}

// checker holds the state of one Run. Its paths start at the top of the repository, until finish.
type checker struct {
	opts     Options
	checkout *repo.Checkout
	sources  *program.Sources
	modules  *terraform.Modules
	// now has the working tree's versions, and before the base's; that is nil without one.
	now, before *lockfile.Versions
	users       *users
	changes     []changedFile
	releases    *releases.Finder
	choice      choice

	ledger   ledger
	judged   []imported // what the upgrades so far have covered
	report   *record.Check
	failures []error
}

// Run checks the programs. If some versions or releases cannot be had, it checks the rest, and returns both a result and
// an error.
func Run(ctx context.Context, opts Options, finder *releases.Finder) (*Result, error) {
	c, err := survey(ctx, opts, finder)
	if err != nil {
		return nil, err
	}
	defer c.checkout.Close()
	if err := c.choose(ctx); err != nil {
		return nil, err
	}
	if err := c.enterAll(); err != nil {
		return nil, err
	}
	if err := c.checkOperands(ctx); err != nil {
		return nil, err
	}
	if err := c.checkDependencies(ctx); err != nil {
		return nil, err
	}
	if err := c.checkDeclared(ctx); err != nil {
		return nil, err
	}
	c.settleTheRest()
	c.enterUnexplained()
	return c.finish(), errors.Join(c.failures...)
}

// survey reads the programs and their versions. The caller closes the checkout.
func survey(ctx context.Context, opts Options, finder *releases.Finder) (*checker, error) {
	checkout, err := repo.Open(ctx, opts.Dir)
	if err != nil {
		return nil, tell.Usage(err)
	}
	if opts.Base != "" {
		if err := checkout.CompareWith(opts.Base); err != nil {
			checkout.Close()
			return nil, tell.Usagef("--base: %w", err)
		}
	}
	c := &checker{opts: opts, checkout: checkout, sources: program.Scan(checkout.Now), modules: terraform.Scan(checkout.Now), releases: finder, report: &record.Check{
		Format: 1, Upgrades: []record.Upgrade{}, Findings: []record.ProgramFinding{}, Unread: []record.Unread{},
		Unchanged: []record.Unchanged{}, Remarks: []string{},
	}}
	var paths []string
	for _, file := range c.sources.Files {
		paths = append(paths, file.Path)
	}
	layout := c.sources.Layout
	if checkout.Base != nil {
		layout.Tree = checkout.Committable()
	}
	if c.now = lockfile.Read(layout, paths); checkout.Base != nil {
		// A project may have been moved here from anywhere.
		gone := slices.DeleteFunc(slices.Clone(checkout.Changed), checkout.Now.Has)
		c.before = lockfile.Read(project.Survey(checkout.Base), append(paths, gone...))
		c.now.Follow(c.before, func(dir string) []string { return c.movedFrom(dir, gone) })
		c.changes = c.readChanges()
	}
	c.users = findUsers(c.sources, c.now)
	return c, nil
}

// shown returns a path as the report has it.
func (c *checker) shown(name string) string { return c.checkout.Now.Shown(name) }

// finish reports what the ledger has left, and puts the report in order.
func (c *checker) finish() *Result {
	r := c.report
	for _, e := range c.ledger.entries {
		if !e.settled {
			r.Unread = append(r.Unread, record.Unread{File: c.shown(e.file), Reason: e.reason})
		}
	}
	for i, f := range r.Findings {
		r.Findings[i].File = c.shown(f.File)
	}
	slices.SortStableFunc(r.Findings, func(a, b record.ProgramFinding) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line))
	})
	slices.SortFunc(r.Unread, func(a, b record.Unread) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Reason, b.Reason))
	})
	slices.SortFunc(r.Unchanged, func(a, b record.Unchanged) int {
		return cmp.Or(cmp.Compare(a.Package, b.Package), cmp.Compare(a.Version, b.Version))
	})
	slices.Sort(r.Remarks)
	r.Unread, r.Unchanged, r.Remarks = slices.Compact(r.Unread), slices.Compact(r.Unchanged), slices.Compact(r.Remarks)
	if !c.checkout.InGit {
		return &Result{r, "."}
	}
	return &Result{r, c.checkout.Now.Under}
}
