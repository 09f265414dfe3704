package tracks

import (
	"cmp"

	"github.com/annals-archive/annals/generator/internal/derive/apidiff"
	"github.com/annals-archive/annals/generator/internal/derive/prose"
	"github.com/annals-archive/annals/generator/internal/model/record"
	"github.com/annals-archive/annals/generator/internal/report/phrase"
)

// A replacement from an alias or a message depends on the release that is compared to, so it is sought wherever
// the entity or one that it may name changes. A guess depends on all that differs between the two releases, so
// the page has none.

// insteadOfEntity returns the replacements for a change to an entity itself, in the releases that it can lead to.
func (d *draft) insteadOfEntity(c record.Change, from, to apidiff.Subject, leadsTo func(release int) bool) Runs {
	if c.Kind != record.Removed && c.Kind != record.Deprecated {
		return nil
	}
	e := *cmp.Or(to.Entity, from.Entity)
	e.Deprecation, e.Docs = apidiff.EntityAdvice(&e), "" // so that the docs are read once, not for each release
	others := d.related(append(d.soughtKeys(prose.Successors(e.Deprecation), &e), aliasKey(e.Token)))
	if len(others) == 0 {
		return nil
	}
	var runs Runs
	for _, release := range turnsOf(d.turns, others) {
		if !leadsTo(release) {
			continue
		}
		found := c
		if successor, source := d.successorsAt(release, others).Of(&e); successor != nil {
			found.Replacement, found.ReplacementFrom, found.Local.Replacement = successor.Token, source, successor.Spelling()
		}
		runs = runs.extend(release, d.replacement(found))
	}
	return runs
}

// insteadOfProperty returns the replacements that a message about a removed or deprecated property names.
func (d *draft) insteadOfProperty(c record.Change, message string, node *apidiff.Node) Runs {
	names := prose.Successors(message)
	if len(names) == 0 {
		return nil
	}
	var keys []string
	for _, run := range d.runs {
		if run.Entity != nil {
			keys = append(keys, d.soughtKeys(names, run.Entity)...)
		}
	}
	others := d.related(keys)
	var runs Runs
	for _, release := range turnsOf(d.starts, others) {
		run, _ := runAt(d.starts, release)
		if node.State(run).Owner == nil {
			continue
		}
		found := c
		d.successorsAt(release, others).ReplaceByName(&found, names, node, d.runs[run].Entity)
		runs = runs.extend(release, d.replacement(found))
	}
	return runs
}

// replacement returns the place of a change's replacement, or 0 if it has none.
func (d *draft) replacement(c record.Change) int {
	if c.Replacement == "" {
		return 0
	}
	return 1 + intern(&d.Replacements, d.replacements, Replacement{c.Replacement, phrase.Instead(c)})
}
