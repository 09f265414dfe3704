package check

import (
	"errors"
	"fmt"
	"path"
	"slices"

	"github.com/annals-archive/annals/generator/internal/input/lockfile"
	"github.com/annals-archive/annals/generator/internal/input/project"
	"github.com/annals-archive/annals/generator/internal/input/repo"
	"github.com/annals-archive/annals/generator/internal/model/ecosystem"
	"github.com/annals-archive/annals/generator/internal/model/record"
	"github.com/annals-archive/annals/generator/internal/model/usage"
	"github.com/annals-archive/annals/generator/internal/tell"
)

// entry is one thing that there is to check. Until it is settled, as checked or as unchanged, it is not checked.
type entry struct {
	file    string
	reason  string // why it is not checked, with the remedy
	settled bool
}

// leave gives an entry the reason for which it stays not checked.
func (e *entry) leave(file, reason string) { e.file, e.reason, e.settled = file, reason, false }

// settleUnless settles an entry if there is no doubt about it.
func (e *entry) settleUnless(d doubt) {
	if e.settled = d == (doubt{}); !e.settled {
		e.leave(d.file, d.reason)
	}
}

// entered is an entry with the thing that it is for.
type entered[T any] struct {
	*entry
	of T
}

// ledger lists all that there is to check. A source file that was read needs no entry: it is judged with each provider that it
// can reach.
type ledger struct {
	entries []*entry

	providers   []entered[*lockfile.Dependency]
	unversioned []entered[fileImport] // providers that are imported, and that no project has
	projects    []entered[*project.Project]
	declared    []entered[*declared]
	gaps        []entered[usage.Gap]
}

func (l *ledger) enter(file, reason string) *entry {
	e := &entry{file: file, reason: reason}
	l.entries = append(l.entries, e)
	return e
}

func (l *ledger) enterGap(gap usage.Gap) *entry {
	if gap.Line > 0 {
		return l.enter(gap.File, fmt.Sprintf("line %d %s", gap.Line, gap.Reason))
	}
	return l.enter(gap.File, gap.Reason)
}

// enterAll fills the ledger with what concerns the providers that the user chose.
func (c *checker) enterAll() error {
	l := &c.ledger
	for _, d := range c.now.Dependencies {
		if c.users.mayBeProvider(d) && c.choice.takes(d.Package(), d.Import, d.Provider) {
			l.providers = append(l.providers, entered[*lockfile.Dependency]{l.enter(d.File, d.Name+" was not checked"), d})
		}
	}
	for _, i := range c.users.unversioned {
		if c.choice.takes(i.pkg(), i.name, "") {
			reason := "it imports " + i.name + ", whose version no manifest or lock file that was read gives; declare it, or use --from and --to"
			l.unversioned = append(l.unversioned, entered[fileImport]{l.enter(i.file.Path, reason), i})
		}
	}
	for _, p := range c.sources.Projects {
		if p.Language == nil && p.Runtime != yamlRuntime && c.choice.mayConcern() {
			l.projects = append(l.projects, entered[*project.Project]{l.enter(p.File, whyNotRead(p)), p})
		}
	}
	c.enterDeclared()
	if err := c.choice.unused(); err != nil && len(c.now.Unread) == 0 {
		return err
	}
	if len(c.choice.operands) == 0 || len(c.choice.targets) > 0 {
		c.enterUnreadManifests()
	}
	if len(l.entries) == 0 && c.before == nil && len(c.choice.operands) == 0 && len(c.sources.Projects)+len(c.modules.Roots) == 0 {
		return errNoPrograms(c.opts.Dir)
	}
	for _, gap := range c.sources.Gaps {
		l.gaps = append(l.gaps, entered[usage.Gap]{l.enterGap(gap), gap})
	}
	for _, folder := range c.checkout.Now.Unlisted {
		l.enter(folder.File, folder.Reason) // it may hold anything
	}
	return nil
}

func errNoPrograms(dir string) error {
	return tell.Usagef("%s: it has no Terraform module, and no package.json, requirements.txt or pyproject.toml there names a Pulumi provider; give the folder that holds the programs", dir)
}

// enterUnreadManifests enters the manifests and lock files that gave no versions, and settles those that have not changed.
func (c *checker) enterUnreadManifests() {
	enter := func(file lockfile.Unread, reason string) {
		e := c.ledger.enter(file.File, reason)
		if e.settled = c.before != nil && !c.mayHaveChanged(file.File); !e.settled && file.Broken {
			c.fail(e, errors.New(reason))
		}
	}
	for _, file := range c.now.Unread {
		enter(file, file.Reason)
	}
	if c.before != nil {
		for _, file := range c.before.Unread {
			if !slices.Contains(c.now.Unread, file) {
				enter(file, "at "+c.opts.Base+", "+file.Reason)
			}
		}
	}
}

// mayHaveChanged reports whether a manifest has changed, or a list of requirements that a broken one may include.
func (c *checker) mayHaveChanged(manifest string) bool {
	return c.checkout.HasChanged(manifest) || path.Ext(manifest) == ".txt" &&
		slices.ContainsFunc(c.changes, func(f changedFile) bool { return path.Ext(f.name) == ".txt" })
}

// fail leaves an entry not checked, and has Run return the error once the rest is done.
func (c *checker) fail(e *entry, err error) {
	e.leave(e.file, err.Error())
	c.failures = append(c.failures, fmt.Errorf("%q: %w", c.shown(e.file), err))
}

func (c *checker) noteUnchanged(name, version string) {
	c.report.Unchanged = append(c.report.Unchanged, record.Unchanged{Package: name, Version: version})
}

// settleTheRest settles what depends on no release: imports with no version, projects that are not read, and gaps.
func (c *checker) settleTheRest() {
	for _, i := range c.ledger.unversioned {
		switch {
		case i.settled:
		case c.before != nil:
			if i.settleUnless(c.doubtWithoutVersion(i.of)); i.settled && !i.of.borrows {
				c.noteUnchanged(i.of.pkg().Name, "")
			}
		default:
			// Shared code runs with the version of each project, and those have entries of their own.
			i.settled = i.of.borrows && c.sources.ProjectOf(i.of.file.Path) == nil && len(c.choice.operands) == 0
		}
	}
	for _, p := range c.ledger.projects {
		c.settleProject(p)
	}
	for _, gap := range c.ledger.gaps {
		c.settleGap(gap)
	}
}

// settleGap settles what could not be read of a program, if no upgrade can touch it.
func (c *checker) settleGap(gap entered[usage.Gap]) {
	file, language := gap.of.File, gap.of.Language
	switch {
	case slices.ContainsFunc(c.judged, func(i imported) bool { return i.language == language && i.covers(file) }):
	case c.before != nil:
		// It may import a provider that nothing else shows, or be in a submodule with versions of its own.
		gap.settled = c.doubtOfNewVersions(path.Dir(file), anyNamedAfterPulumi) == doubt{} && c.movedAround(file, language) == nil &&
			!slices.ContainsFunc(c.checkout.Now.Absent, c.checkout.HasChanged)
	default:
		gap.settled = len(c.choice.operands) > 0 || c.sources.ProjectOf(file) == nil ||
			slices.ContainsFunc(c.now.Dependencies, func(d *lockfile.Dependency) bool { return repo.Holds(d.Project, file) })
	}
}

func unreadLanguageOf(p *project.Project) *ecosystem.UnreadLanguage {
	return ecosystem.FindUnreadLanguage(func(l *ecosystem.UnreadLanguage) bool { return l.Runtime == p.Runtime })
}

func whyNotRead(p *project.Project) string {
	const remedy = "; give its stack to annals diff --stack"
	switch language := unreadLanguageOf(p); {
	case p.Err != nil:
		return p.Err.Error()
	case language != nil:
		return language.Title + " programs are not read, and no file was found with its providers' versions" + remedy
	case p.Runtime == "hcl":
		return "Pulumi's HCL programs are not read" + remedy
	}
	return "programs of its runtime are not read" + remedy
}

// settleProject settles a project whose program is not read. Where its manifests give its providers, those have entries of their own.
func (c *checker) settleProject(p entered[*project.Project]) {
	language, dir := unreadLanguageOf(p.of), p.of.Main
	hasProviders := language != nil && slices.ContainsFunc(c.now.Dependencies, func(d *lockfile.Dependency) bool {
		return d.Ecosystem == language.Ecosystem && (repo.Holds(dir, d.Project) || repo.Holds(d.Project, dir))
	})
	switch {
	case c.before == nil:
		p.settled = hasProviders
	case hasProviders:
		p.settleUnless(c.doubtOfNewVersions(dir, anyAfter(language.ProviderPrefix)))
	case language != nil:
		p.settleUnless(c.doubtOfAnyMention(dir, anyAfter(language.ProviderPrefix)))
	default:
		p.settled = !c.mayHaveUpgraded(p.of)
	}
}
