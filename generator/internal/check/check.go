// Package check finds the lines of programs that upgrades of their providers touch.
//
// A folder goes in, and a report comes out. The upgrades are those that its lock files call for, or that the user gives.
// Nothing is installed or run.
package check

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/annals-archive/annals/generator/internal/input/program"
	"github.com/annals-archive/annals/generator/internal/model/record"
	"github.com/annals-archive/annals/generator/internal/releases"
	"github.com/annals-archive/annals/generator/internal/tell"
)

// Options say which programs to check, and for which upgrades. generator.CheckOptions describes each.
type Options struct {
	Dir, Base string
	From, To  []string
	Site      string
	Progress  tell.Progress
}

// checker holds the state of one Run.
type checker struct {
	opts     Options
	sources  *program.Sources
	releases *releases.Finder
	report   *record.Check
	failures []error
}

// Run checks the programs. If some versions or releases cannot be had, it checks the rest, and returns both a report and
// an error.
func Run(ctx context.Context, opts Options, finder *releases.Finder) (*record.Check, error) {
	sources, err := program.Scan(opts.Dir)
	if err != nil {
		return nil, tell.Usage(err)
	}
	c := &checker{opts: opts, sources: sources, releases: finder, report: &record.Check{
		Format: 1, Upgrades: []record.Upgrade{}, Findings: []record.ProgramFinding{}, Unread: []record.Unread{}, Remarks: []string{},
	}}
	if len(opts.From) > 0 {
		err = c.checkOperands(ctx)
	} else {
		err = c.checkLockFiles(ctx)
	}
	if err != nil {
		return nil, err
	}
	c.sort()
	return c.report, errors.Join(c.failures...)
}

func (c *checker) sort() {
	slices.SortStableFunc(c.report.Findings, func(a, b record.ProgramFinding) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line))
	})
	slices.SortFunc(c.report.Unread, func(a, b record.Unread) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Reason, b.Reason))
	})
	c.report.Unread = slices.Compact(c.report.Unread)
	slices.Sort(c.report.Remarks)
	c.report.Remarks = slices.Compact(c.report.Remarks)
}
