// Package release writes what is under one release's address: its page, its changes.json and its line diffs.
package release

import (
	"fmt"
	"html/template"
	"path"
	"regexp"
	"slices"

	"github.com/annals-archive/annals/generator/internal/derive/history"
	"github.com/annals-archive/annals/generator/internal/model/api"
	"github.com/annals-archive/annals/generator/internal/model/record"
	"github.com/annals-archive/annals/generator/internal/report/phrase"
	"github.com/annals-archive/annals/generator/internal/site/address"
	"github.com/annals-archive/annals/generator/internal/site/diffpage"
	"github.com/annals-archive/annals/generator/internal/site/frame"
	"github.com/annals-archive/annals/generator/internal/site/markup"
	"github.com/annals-archive/annals/generator/internal/site/output"
	"github.com/annals-archive/annals/generator/internal/site/parts"
	"github.com/annals-archive/annals/generator/internal/text/plaintext"
)

// releaseHeader is the view of the "release-header" template, which a release's page and its files' share.
type releaseHeader struct {
	Provider, Version, Day string
	Prerelease             bool
	Base                   frame.Link
	Skipped                int
	Previous, Next         frame.Link
	Changes, Files         template.URL
	Compare                template.URL
	FileCount              int
	OnFiles                bool
}

type releaseView struct {
	Header  releaseHeader
	Verdict string
	Tone    record.Severity // of the gravest change or note; empty if there is none
	Counts  []phrase.Tally
	Quiet   string
	// OlderReader says what is not known, where an older Annals read the release or its base.
	OlderReader  string
	Requirements []template.HTML
	InMinor      string       // what the verdict adds for breaks in a minor release
	Reason       string       // for the banner, in a few words
	Warnings     []warningRow // those of the banner
	// SpareAnchors are those of the topics and the banner that the page lacks. A change may have been graded otherwise
	// when somebody linked to it.
	SpareAnchors []string
	Notes        markup.Page
	Upstream     string
	NoteGaps     []string
	LeftOut      string
	Repository   []frame.Link
	Cards        cardsView
	Titles       phrase.Titles
	Modules      []string
	Package      string
	Digest       string
	License      string
	Install      string
	JSON, Browse template.URL
}

type warningRow struct {
	Rule, Reason, Message string
	Evidence              frame.Link
}

// input is all that a release's page, its report and its files are rendered from.
type input struct {
	frame.Provider
	comparison     *history.Comparison
	previous, next string // the versions beside it, if any
	showsLines     bool
	notes          markup.Page
	addresses      parts.Addresses // of the tokens that its changes and notes name
}

// job is the work on one releaseInput.
type job struct {
	*input
	r      *history.LoadedRelease
	files  []record.FileDiff
	layout *diffpage.Layout
	quiet  int
	// The line that shows each change and warning, if any does.
	changeTargets  map[*phrase.Row]*diffpage.Target
	warningTargets []*diffpage.Target
}

// Pages writes the pages of a provider's releases.
type Pages struct {
	frame.Provider
	History   *history.History
	Addresses parts.Addresses        // of every token
	Texts     map[string]markup.Page // the user's own, by address
	FileDiffs int                    // see config.Provider
}

// Write writes one release's page, its report and its files.
func (p *Pages) Write(out *output.Section, r *history.Release) error {
	in := &input{
		Provider: p.Provider, comparison: r.Comparison, showsLines: p.FileDiffs < 0 || r.Index >= len(p.History.Releases)-p.FileDiffs,
		notes: p.Texts[p.At.Release(r.Version).Index()], addresses: parts.Addresses{},
	}
	in.addresses.Add(r.Named(), p.Addresses)
	if r.Index > 0 {
		in.previous = p.History.Releases[r.Index-1].Version
	}
	if r.Index+1 < len(p.History.Releases) {
		in.next = p.History.Releases[r.Index+1].Version
	}
	return output.Part(out, r.Version, in, (*input).render)
}

func (in *input) render(out *output.Section) error {
	r, err := in.comparison.Load()
	if err != nil {
		return err
	}
	if err := frame.WriteJSON(out, in.At.Release(r.Version).Changes(), r.Report()); err != nil {
		return err
	}
	job := &job{input: in, r: r, files: r.Files}
	arranged := phrase.Arrange(r.Changes, phrase.TopicOf, r.Notes, r.Entity)
	job.layOut(arranged)
	if err := job.writeFiles(out); err != nil {
		return err
	}
	return job.writePage(out, arranged)
}

// layOut orders the files, and finds the lines that the page will link to.
func (j *job) layOut(a *phrase.Arrangement) {
	if j.r.From != nil {
		j.quiet = j.r.APIFiles.Quiet(j.r.BaseHeadings, j.r.Headings, j.files)
	}
	if !j.showsLines {
		for i := range j.files {
			j.files[i].Hunks = nil
		}
	}
	j.layout = diffpage.New(j.files, j.r.APIFiles.Has)
	j.changeTargets = map[*phrase.Row]*diffpage.Target{}
	for _, card := range slices.Concat([]*phrase.Card{a.Provider}, a.Cards, a.Quiet) {
		for _, item := range slices.Concat(card.Open, card.Lesser) {
			if row := item.Row; row != nil {
				j.changeTargets[row] = j.layout.Change(row.Change)
				for k := range row.OtherEntities {
					j.changeTargets[&row.OtherEntities[k]] = j.layout.Change(row.OtherEntities[k].Change)
				}
			}
		}
	}
	for _, w := range j.r.Warnings {
		j.warningTargets = append(j.warningTargets, j.layout.Line(w.File, w.Line))
	}
}

// linesAddress returns the address of a page of line diffs.
func (j *job) linesAddress(page int) string {
	if page <= 1 {
		return j.At.Release(j.r.Version).Files()
	}
	return j.At.Release(j.r.Version).Lines(page)
}

func (j *job) header(pg *frame.Page) releaseHeader {
	at := j.At.Release(j.r.Version)
	h := releaseHeader{
		Provider: j.Name, Version: j.r.Version, Day: frame.Day(j.r.Date), Prerelease: j.r.Number.Prerelease(),
		Skipped: j.r.Skipped, FileCount: len(j.files), OnFiles: pg.Address != at.Index(),
		Changes: pg.To(at.Index(), ""), Files: pg.To(at.Files(), ""), Compare: pg.To(j.At.Compare(), ""),
	}
	h.Base, h.Previous, h.Next = j.ReleaseLink(pg, history.VersionOf(j.r.From)), j.ReleaseLink(pg, j.previous), j.ReleaseLink(pg, j.next)
	if j.r.From != nil {
		h.Compare = pg.To(j.At.Compare(), address.RangeAnchor(j.r.From.Version, j.r.Version))
	}
	return h
}

func (j *job) writePage(out *output.Section, a *phrase.Arrangement) (err error) {
	r, at := j.comparison, j.At.Release(j.r.Version)
	pg := j.NewPage(at.Index(), "release", j.Name+" "+r.Version, Verdict(r))
	view := releaseView{
		Header: j.header(pg), Verdict: pg.Description, Counts: a.Counts.Tallies(), Quiet: phrase.QuietFiles(j.quiet, r.Coverage), Notes: j.notes,
		Package: plaintext.OneLine(r.Package), Digest: r.Digest, License: plaintext.Excerpt(r.Facts.License), Install: installCommand(r.Stored),
		JSON: pg.To(at.Changes(), ""), Repository: repositoryLinks(r.Step), OlderReader: phrase.OlderReader(r.OlderReader()),
		Upstream: phrase.Upstream(r.Upstream), LeftOut: phrase.LeftOut(r.LeftOut), Titles: phrase.TitlesFor(r.Language), Modules: j.modules(),
	}
	if r.From != nil {
		view.Verdict = phrase.Headline(a.Counts, r.Rows, r.Coverage) + phrase.NewRequirements(r.Requirements())
	} else if r.Coverage != api.None {
		view.Browse = pg.To(j.At.Index(), "resources")
	}
	for _, requirement := range r.Requirements() {
		view.Requirements = append(view.Requirements, markup.Sentence(phrase.Requirement(requirement)))
	}
	if r.From != nil && r.Language.IsTerraform() && r.From.Language != r.Language {
		view.NoteGaps = append(view.NoteGaps, phrase.DocsNotCompared)
	}
	for _, gap := range r.NoteGaps {
		view.NoteGaps = append(view.NoteGaps, phrase.NoteGap(gap))
	}
	if len(view.Counts) > 0 {
		view.Tone = view.Counts[0].Tone
	}
	if j.warn(pg, &view); len(view.Warnings) == 0 {
		view.SpareAnchors = append(view.SpareAnchors, "warnings")
	}
	for _, topic := range phrase.Topics {
		if a.Counts[topic.ID] == 0 {
			view.SpareAnchors = append(view.SpareAnchors, topic.ID)
		}
	}
	if view.Cards, err = j.newCardMaker(pg).cards(a); err != nil {
		return err
	}
	if err := j.splitByModule(out, pg, &view.Cards); err != nil {
		return err
	}
	return j.WritePage(out, pg, view)
}

// modules returns those that the release's changes and notes are in.
func (j *job) modules() (modules []string) {
	for _, c := range j.r.Changes {
		modules = append(modules, parts.ModuleOf(j.r.Entity(c.Token)))
	}
	for _, note := range j.r.Notes {
		for _, token := range note.Tokens {
			modules = append(modules, parts.ModuleOf(j.r.Entity(token)))
		}
		if note.Service != "" {
			modules = append(modules, plaintext.Printable(note.Service))
		}
	}
	slices.Sort(modules)
	return slices.Compact(modules)
}

func (j *job) warn(pg *frame.Page, view *releaseView) {
	rare, reason := phrase.Banner(j.r.Warnings)
	view.Reason, view.InMinor = reason, phrase.InMinor(j.r.Warnings)
	for _, w := range rare {
		evidence := j.evidence(pg, w, j.warningTargets[slices.Index(j.r.Warnings, w)])
		view.Warnings = append(view.Warnings, warningRow{w.Rule, phrase.Reason(w.Rule), plaintext.Printable(w.Message), evidence})
	}
}

func (j *job) evidence(pg *frame.Page, w record.Warning, target *diffpage.Target) frame.Link {
	switch {
	case target != nil:
		return frame.Link{Text: plaintext.Printable(w.File), Href: pg.To(j.linesAddress(target.Page), target.Anchor)}
	case w.Rule == record.RuleBreakingInMinor:
		return frame.Link{Text: "the breaking changes", Href: pg.To(pg.Address, string(record.Breaking))}
	case w.Rule == record.RuleOutOfOrder:
		return frame.Link{Text: "the release dates", Href: pg.To(j.At.Index(), "releases")}
	}
	return frame.Link{Text: "the archived package", Href: pg.To(pg.Address, "package")}
}

// shellSafe matches the names and versions that a reader may paste into a shell unquoted.
var shellSafe = regexp.MustCompile(`^[@A-Za-z0-9][A-Za-z0-9/._+:-]*$`)

func installCommand(r *history.Stored) string {
	registry, err := r.Ecosystem.Registry()
	if err != nil || !shellSafe.MatchString(r.Package) || !shellSafe.MatchString(r.Version) {
		return ""
	}
	return fmt.Sprintf(registry.Install, r.Package, r.Version, path.Base(r.Package))
}

// Verdict sums up a release in a sentence or two.
func Verdict(r *history.Comparison) string {
	if r.From != nil {
		return phrase.WithNotes(phrase.Verdict(r.Rows, r.Coverage)+phrase.NewRequirements(r.Requirements()), r.Notes)
	}
	if r.Coverage == api.None {
		return "The earliest archived release. No provider API was found in it."
	}
	line := "The earliest archived release, with " + phrase.Census(r.Census, r.Language) + "."
	return line + phrase.Caveat(r.Coverage)
}
