package check

import (
	"cmp"
	"context"
	"slices"

	"github.com/annals-archive/annals/generator/internal/derive/impact"
	"github.com/annals-archive/annals/generator/internal/model/api"
	"github.com/annals-archive/annals/generator/internal/model/record"
	"github.com/annals-archive/annals/generator/internal/model/usage"
	"github.com/annals-archive/annals/generator/internal/releases"
	"github.com/annals-archive/annals/generator/internal/report/phrase"
)

// judge is judgeUses for the source files that import a package, and any other uses of it.
func (c *checker) judge(ctx context.Context, pair *releases.Pair, upgrade record.Upgrade, imports []imported, file string, others ...usage.Use) error {
	uses := slices.Concat(c.settings(imports, pair), others)
	upgrade.Ecosystem, upgrade.Importers = imports[0].language.Registry.ID, countFiles(others)
	for _, name := range imports {
		uses = append(uses, c.usesOf(name, pair)...)
		upgrade.Importers += c.countImporters(name)
	}
	c.judged = append(c.judged, imports...)
	return c.judgeUses(ctx, pair, upgrade, uses, file)
}

func countFiles(uses []usage.Use) int {
	files := map[string]bool{}
	for _, use := range uses {
		files[use.File] = true
	}
	return len(files)
}

// judgeUses adds an upgrade and its findings to the report. upgrade holds what is known of where its versions came from, and file is
// the one to blame if a release was read only in part.
func (c *checker) judgeUses(ctx context.Context, pair *releases.Pair, upgrade record.Upgrade, uses []usage.Use, file string) error {
	upgrade.Package, upgrade.To = cmp.Or(pair.New.Package, pair.New.API.Name), pair.New.Version
	whole, links := pair.Report(nil), c.links(pair)
	upgrade.Coverage, upgrade.Warnings, upgrade.Requirements, upgrade.OlderReader = whole.Coverage, whole.Warnings, whole.Requirements, whole.OlderReader
	if pair.Old != pair.New {
		upgrade.From, upgrade.URL = pair.Old.Version, links.comparison()
	}
	if reason := phrase.ReadInPart(upgrade); reason != "" {
		c.ledger.enter(file, reason)
	}
	touched := map[int]bool{}
	var findings []record.ProgramFinding
	for _, f := range distinct(impact.Judge(impact.Upgrade{Old: pair.Old.API, New: pair.New.API, Changes: pair.Changes}, uses)) {
		touched[f.Index] = true
		url := links.history(*f.Change)
		if f.Index < 0 && (f.Change.Entity == api.Export || f.Change.Kind == record.Unknown) { // neither has a history of its own
			url = upgrade.URL
		}
		var quote *record.NoteSentence
		if f.Docs != "" {
			quote = &record.NoteSentence{Text: f.Docs, Source: record.FromDocs, Version: upgrade.To}
		}
		findings = append(findings, record.ProgramFinding{
			Verdict: f.Verdict, File: f.File, Line: f.Line, Change: f.Change, Path: f.Path, Doubt: f.Doubt,
			Already: f.Already, Shape: f.Shape, MovedTo: f.MovedTo, Quote: quote, URL: url,
		})
	}
	for i, change := range pair.Changes {
		if !touched[i] && (change.Severity == record.Breaking || change.Severity == record.Notice) {
			upgrade.Unaffected++
		}
	}
	findings, err := c.addNotes(ctx, pair, &upgrade, uses, foldDoubts(findings))
	if err != nil {
		return err
	}
	for _, f := range findings {
		c.moveToCall(&f)
		if f.Package, f.Upgrade = upgrade.Package, len(c.report.Upgrades); c.sources.Ignored(usage.Place{File: f.File, Line: f.Line}) {
			upgrade.Ignored++
		} else {
			c.report.Findings = append(c.report.Findings, f)
		}
	}
	c.report.Upgrades = append(c.report.Upgrades, upgrade)
	return ctx.Err()
}

// usesOf returns the uses that the files make of a package where they mean this upgrade of it, and enters what cannot be followed.
func (c *checker) usesOf(name imported, pair *releases.Pair) []usage.Use {
	uses, gaps := c.sources.Uses(name.language, name.name, pair.Old.API, pair.New.API)
	for _, gap := range gaps {
		if name.covers(gap.File) {
			c.ledger.enterGap(gap)
		}
	}
	covers := map[[2]string]bool{}
	return slices.DeleteFunc(uses, func(use usage.Use) bool {
		files := [2]string{use.File, use.Code.Imported}
		if _, known := covers[files]; !known && c.users.hasOwnCopy(use.Code.Imported, name.importName) {
			covers[files] = name.covers(use.Code.Imported) // it passes its own copy on
		} else if !known {
			covers[files] = name.covers(use.File)
		}
		return !covers[files]
	})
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

// foldDoubts makes one finding of those on a line that all come from a value which could not be followed. It keeps the gravest
// that is nearest the top.
func foldDoubts(findings []record.ProgramFinding) (kept []record.ProgramFinding) {
	type value struct {
		usage.Place
		token string
	}
	slices.SortStableFunc(findings, func(a, b record.ProgramFinding) int {
		return cmp.Compare(slices.Index(record.Verdicts, a.Verdict), slices.Index(record.Verdicts, b.Verdict))
	})
	first := map[value]int{}
	for _, f := range findings {
		same := value{usage.Place{File: f.File, Line: f.Line}, f.Change.Token}
		i, seen := first[same]
		switch {
		case f.Doubt != record.UnseenInputs && f.Doubt != record.UnseenValue:
			kept = append(kept, f)
		case !seen:
			first[same], kept = len(kept), append(kept, f)
		case f.Path != kept[i].Path && !slices.Contains(kept[i].Also, f.Path):
			kept[i].Also = append(kept[i].Also, cmp.Or(f.Path, f.Change.Local.Entity))
		}
	}
	return kept
}
