package check

import (
	"cmp"
	"context"
	"slices"

	"github.com/annals-archive/annals/generator/internal/derive/impact"
	"github.com/annals-archive/annals/generator/internal/input/program"
	"github.com/annals-archive/annals/generator/internal/model/api"
	"github.com/annals-archive/annals/generator/internal/model/ecosystem"
	"github.com/annals-archive/annals/generator/internal/model/record"
	"github.com/annals-archive/annals/generator/internal/model/usage"
	"github.com/annals-archive/annals/generator/internal/releases"
)

// imported is a name under which programs import a package.
type imported struct {
	language *ecosystem.Language
	name     string
	within   func(file string) bool // nil for every file
}

func (i imported) covers(file string) bool { return i.within == nil || i.within(file) }

// judge adds an upgrade and its findings to the report. upgrade holds what is known of where its versions came from.
func (c *checker) judge(ctx context.Context, pair *releases.Pair, upgrade record.Upgrade, imports []imported) error {
	upgrade.Package, upgrade.From, upgrade.To = cmp.Or(pair.New.Package, pair.New.API.Name), pair.Old.Version, pair.New.Version
	whole := pair.Report(nil)
	upgrade.Coverage, upgrade.Warnings, upgrade.Requirements, upgrade.OlderReader = whole.Coverage, whole.Warnings, whole.Requirements, whole.OlderReader
	links := c.links(pair)
	upgrade.URL = links.comparison()

	var uses []usage.Use
	for _, name := range imports {
		uses = append(uses, c.sources.Uses(program.Package{Language: name.language, Import: name.name, API: pair.Old.API}, name.covers)...)
		upgrade.Importers += c.countImporters(name)
		c.listUnread(name)
	}
	touched := map[int]bool{}
	for _, f := range distinct(impact.Judge(impact.Upgrade{Old: pair.Old.API, New: pair.New.API, Changes: pair.Changes}, uses)) {
		touched[f.Index] = true
		url := links.history(*f.Change)
		if f.Index < 0 && f.Change.Entity == api.Export { // a nested type has no history of its own
			url = upgrade.URL
		}
		c.add(&upgrade, record.ProgramFinding{Verdict: f.Verdict, File: f.File, Line: f.Line, Change: f.Change, Path: f.Path, Doubt: f.Doubt, URL: url})
	}
	for i, change := range pair.Changes {
		if !touched[i] && (change.Severity == record.Breaking || change.Severity == record.Notice) {
			upgrade.Unaffected++
		}
	}
	if err := c.addNotes(ctx, pair, &upgrade, uses); err != nil {
		return err
	}
	c.report.Upgrades = append(c.report.Upgrades, upgrade)
	return ctx.Err()
}

// add reports a finding of the upgrade that is to be added next, unless a comment accepts it.
func (c *checker) add(upgrade *record.Upgrade, f record.ProgramFinding) {
	if c.sources.Ignored(usage.Place{File: f.File, Line: f.Line}) {
		upgrade.Ignored++
		return
	}
	f.Package, f.Upgrade = upgrade.Package, len(c.report.Upgrades)
	c.report.Findings = append(c.report.Findings, f)
}

// distinct returns the findings that call for attention, with only the gravest of one change on one line.
func distinct(findings []impact.Finding) []impact.Finding {
	type key struct {
		usage.Place
		token, path   string
		side          api.Side
		kind          record.Kind
		before, after string // these tell the values of one enum apart
	}
	var kept []impact.Finding
	index := map[key]int{}
	for _, f := range findings {
		same := key{f.Place, f.Change.Token, f.Change.Path, f.Change.Side, f.Change.Kind, f.Change.Before, f.Change.After}
		i, seen := index[same]
		switch {
		case !f.Verdict.Graver(record.Unaffected):
		case !seen:
			index[same] = len(kept)
			kept = append(kept, f)
		case f.Verdict.Graver(kept[i].Verdict):
			kept[i] = f
		}
	}
	return kept
}

func (c *checker) countImporters(name imported) int {
	count := 0
	for _, file := range c.sources.Files {
		if file.Language == name.language && slices.Contains(file.Imports, name.name) && name.covers(file.Path) {
			count++
		}
	}
	return count
}

// listUnread lists the unread files and folders that could import a package.
func (c *checker) listUnread(name imported) {
	for _, file := range c.sources.Unread {
		isFile := slices.Contains(c.sources.Paths, file.File)
		if !isFile || ecosystem.LanguageOfFile(file.File) == name.language && name.covers(file.File) {
			c.unread(file.File, file.Reason)
		}
	}
}
