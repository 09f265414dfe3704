package generator

import (
	"context"
	"encoding/json"
	"io"
	"path"
	"slices"
	"strings"

	"github.com/annals-archive/annals/generator/internal/check"
	"github.com/annals-archive/annals/generator/internal/model/api"
	"github.com/annals-archive/annals/generator/internal/model/record"
	"github.com/annals-archive/annals/generator/internal/releases"
	"github.com/annals-archive/annals/generator/internal/report"
	"github.com/annals-archive/annals/generator/internal/store/cache"
	"github.com/annals-archive/annals/generator/internal/tell"
)

// Format is a way to write a result.
type Format string

// The formats. A History has only the first two.
const (
	Text     Format = "text"
	JSON     Format = "json"
	Markdown Format = "markdown"
	Patch    Format = "patch"
)

// The results, as their JSON has them. docs/changes.md and docs/commands.md describe each field.
type (
	// Report is everything that differs between two releases.
	Report = record.Report
	// Change is one difference between two APIs.
	Change = record.Change
	// Warning is one reason to look twice at a release.
	Warning = record.Warning
)

// DiffOptions say what to compare.
type DiffOptions struct {
	// Old and New are each an archive, an unpacked folder, a schema file, "npm:NAME@VERSION", "pypi:NAME@VERSION" or
	// "terraform:ADDRESS@VERSION", which runs that provider.
	// VERSION may be "latest", or a range.
	Old, New string
	// Only and Stacks narrow the changes: to entities given by token or by name, and to the resource types in files
	// from `pulumi stack export`, of which "-" stands for Stdin. With both, an entity may be in either.
	// A stack also gives each breaking change and notice a verdict.
	Only, Stacks []string
	Stdin        io.Reader
	// Registry is the URL of a registry to ask directly, or "auto" for the one that npm or pip is configured with.
	// Without it, releases come through npm and pip.
	Registry string
	// Provider chooses among those of a Terraform schema that has several.
	Provider string
	// Cache is a folder in which what was read of each release is kept for later calls. Without it, nothing is kept.
	Cache string
	// Progress, if set, is given the warnings about the comparison itself, and told of long waits.
	Progress func(Event)
}

// Comparison is the result of Diff.
type Comparison struct {
	Report *Report

	patch  func(io.Writer) error
	worded report.Comparison
}

// Diff compares two releases. It needs no configuration and no store.
func Diff(ctx context.Context, opts DiffOptions) (*Comparison, error) {
	progress := tell.To(opts.Progress)
	finder, err := releases.NewFinder(opts.Registry, progress)
	if err != nil {
		return nil, err
	}
	finder.Provider, finder.Cache = opts.Provider, cache.Folder(opts.Cache)
	scope, err := check.NewScope(opts.Only, opts.Stacks, opts.Stdin, progress)
	if err != nil {
		return nil, err
	}
	opened, err := finder.OpenOperands(ctx, opts.Old, opts.New)
	if err != nil {
		return nil, err
	}
	pair, err := releases.CompareLines(ctx, opened[0], opened[1])
	if err != nil {
		return nil, err
	}
	if old, cur := pair.Old.API.Language.IsTerraform(), pair.New.API.Language.IsTerraform(); old != cur {
		return nil, tell.Usagef("one release is a Terraform provider's and the other is not; compare two of one kind")
	} else if cur && len(opts.Stacks) > 0 {
		return nil, tell.Usagef("--stack takes Pulumi's stacks; choose a Terraform provider's resources with --only")
	}
	if opts.Provider != "" && path.Base(strings.ToLower(opts.Provider)) != pair.New.API.Name {
		return nil, tell.Usagef("--provider: %s has no provider named %q", opts.New, opts.Provider)
	}
	changes, sentences, err := scope.Apply(pair.Changes, pair.Old.API, pair.New.API)
	if err != nil {
		return nil, err
	}
	for _, reason := range pair.Mismatches() {
		progress.Warn(reason)
	}
	worded := report.Comparison{Report: pair.Report(changes), Quiet: pair.Quiet(), Scope: sentences, Stack: len(opts.Stacks) > 0}
	return &Comparison{Report: worded.Report, patch: func(w io.Writer) error { return pair.WritePatch(ctx, w) }, worded: worded}, nil
}

// Breaking reports whether any of the changes is breaking, and is not ruled out by the stacks.
func (c *Comparison) Breaking() bool { return slices.ContainsFunc(c.Report.Changes, Change.MayBreak) }

// Notices reports whether any of the changes is a notice, and is not ruled out by the stacks.
func (c *Comparison) Notices() bool {
	return slices.ContainsFunc(c.Report.Changes, func(change Change) bool {
		return change.Severity == record.Notice && change.Verdict != record.Unaffected
	})
}

// Complete reports whether both APIs were read in full, so that no change can have been missed.
func (c *Comparison) Complete() bool { return c.Report.Coverage == api.Full }

// Write writes the comparison in a format. Only Text has colour. A Patch is always that of the whole packages.
func (c *Comparison) Write(w io.Writer, format Format, colour bool) (err error) {
	switch format {
	case Text:
		_, err = io.WriteString(w, report.Text(c.worded, colour))
	case Markdown:
		_, err = io.WriteString(w, report.Markdown(c.worded))
	case JSON:
		err = writeJSON(w, c.Report)
	case Patch:
		err = c.patch(w)
	default:
		err = tell.Usagef("a comparison has no format %q", format)
	}
	return err
}

func writeJSON(w io.Writer, value any) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(value)
}
