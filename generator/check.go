package generator

import (
	"cmp"
	"context"
	"errors"
	"io"

	"github.com/annals-archive/annals/generator/internal/check"
	"github.com/annals-archive/annals/generator/internal/input/config"
	"github.com/annals-archive/annals/generator/internal/model/record"
	"github.com/annals-archive/annals/generator/internal/releases"
	"github.com/annals-archive/annals/generator/internal/report"
	"github.com/annals-archive/annals/generator/internal/store/cache"
	"github.com/annals-archive/annals/generator/internal/tell"
	"github.com/annals-archive/annals/generator/internal/workspace"
)

// SARIF is the format of code scanning tools, version 2.1.0. Only a Checked has it.
const SARIF Format = "sarif"

// The results of Check, as their JSON has them. docs/check.md describes each field.
type (
	// CheckReport is what upgrades do to programs.
	CheckReport = record.Check
	// Upgrade is one package's move from one version to another.
	Upgrade = record.Upgrade
	// Finding is a line that an upgrade touches.
	Finding = record.ProgramFinding
	// Verdict is what a change does to a line.
	Verdict = record.Verdict
)

// The verdicts that a Finding can have, gravest first.
const (
	Breaks  = record.Breaks
	Review  = record.Review
	Changes = record.Changes
)

// CheckOptions say which programs to check, and for which upgrades. The zero value checks those in the current folder,
// from the versions in their lock files to the latest.
type CheckOptions struct {
	Dir string
	// Base is a git revision. With it, the upgrades are from the versions there to those in the working tree.
	Base string
	// From and To are operands as in DiffOptions, paired by the package that they hold. A To with no From starts from the
	// versions in the lock files.
	From, To []string
	// Only names the providers to check, by package or by Pulumi name. With none, all are checked.
	Only []string
	// Site is the address of an archive, for findings to link to. It defaults to the configuration's.
	Site string
	// With Config or Store, releases come from the archive where it has them. The other then has its usual default.
	Config, Store string
	// Registry is the URL of a registry to ask directly, or "auto" for the one that npm or pip is configured with.
	// Without it, releases come through npm and pip. An archived provider keeps a registry or folder of its own.
	Registry string
	// RunProviders lets it install and run a Terraform provider that the archive lacks, and that only the checked folder names.
	RunProviders bool
	// Cache is as in DiffOptions.
	Cache string
	// Progress, if set, is told of each upgrade as its check starts, and given warnings.
	Progress func(Event)
}

// Checked is the result of Check.
type Checked struct {
	Report *CheckReport

	base   string
	folder string // the checked one, from the top of its repository
}

// Check finds the lines of programs that upgrades of their providers touch. It runs no program.
// If some versions or releases cannot be had, it checks the rest and returns both a result and an error.
func Check(ctx context.Context, opts CheckOptions) (*Checked, error) {
	if err := opts.complete(); err != nil {
		return nil, err
	}
	progress := tell.To(opts.Progress)
	finder, err := releases.NewFinder(opts.Registry, progress)
	if err != nil {
		return nil, err
	}
	finder.RunProviders, finder.Cache = opts.RunProviders, cache.Folder(opts.Cache)
	archive := &workspace.Workspace{}
	if opts.Config != "" || opts.Store != "" {
		if archive, err = openArchive(ctx, Options{Config: opts.Config, Store: opts.Store, Progress: progress}); err != nil {
			return nil, err
		}
		defer archive.Store.Close()
		finder.UseArchive(archive)
	}
	found, err := check.Run(ctx, check.Options{Dir: opts.Dir, Base: opts.Base, From: opts.From, To: opts.To, Only: opts.Only, Site: opts.Site, Progress: progress}, finder)
	if found == nil {
		return nil, err
	}
	return &Checked{Report: found.Check, base: opts.Base, folder: found.Folder}, errors.Join(err, errors.Join(archive.Failures...))
}

func openArchive(ctx context.Context, opts Options) (*workspace.Workspace, error) {
	cfg, err := opts.load()
	if err != nil {
		return nil, err
	}
	if !opts.hasStore() {
		return nil, tell.Usagef("there is no store at %s; run annals sync first, or name it with --store", opts.Store)
	}
	return opts.open(ctx, cfg)
}

// complete checks the options and fills in their defaults.
func (o *CheckOptions) complete() (err error) {
	o.Dir = cmp.Or(o.Dir, ".")
	switch {
	case len(o.From) > len(o.To):
		return tell.Usagef("--from is given %d times and --to %d; give a --to for each --from", len(o.From), len(o.To))
	case len(o.To) > 0 && o.Base != "":
		return tell.Usagef("--from and --to alone decide what is checked; leave out either them or --base")
	}
	if o.Site, err = config.ParseBaseURL(o.Site); err != nil {
		return tell.Usagef("--site: %w", err)
	}
	return nil
}

// Write writes the result in a format. Only Text has colour.
func (c *Checked) Write(w io.Writer, format Format, colour bool) (err error) {
	worded := report.Check{Check: c.Report, Base: c.base}
	switch format {
	case Text:
		_, err = io.WriteString(w, report.CheckText(worded, colour))
	case Markdown:
		_, err = io.WriteString(w, report.CheckMarkdown(worded))
	case JSON:
		err = writeJSON(w, c.Report)
	case SARIF:
		err = writeJSON(w, report.CheckSARIF(worded, c.folder))
	default:
		err = tell.Usagef("a check has no format %q", format)
	}
	return err
}
