package history

import (
	"github.com/annals-archive/annals/generator/internal/model/api"
	"github.com/annals-archive/annals/generator/internal/model/record"
)

// heldExports returns an event for each export that came or went with its namespace, which a release lists as one change.
func heldExports(base, cur *api.Package, changes []record.Change) map[string]eventPiece {
	holders := map[string]record.Change{}
	for _, c := range changes {
		if c.Entity == api.Export && c.Path == "" && (c.Kind == record.Added || c.Kind == record.Removed) {
			holders[c.Token] = c
		}
	}
	if len(holders) == 0 {
		return nil
	}
	held := map[string]eventPiece{}
	for _, pair := range [][2]*api.Package{{base, cur}, {cur, base}} {
		has, other := pair[0], pair[1]
		for token, e := range has.Entities {
			if _, listed := holders[token]; listed || e.Kind != api.Export || other.Entities[token] != nil {
				continue
			}
			if c, found := nearestHolder(holders, token); found {
				change := record.Change{
					Token: token, Entity: e.Kind, Form: e.Form, Kind: c.Kind, Severity: c.Severity, When: c.When,
					Local: record.Spelling{Entity: e.Spelling()},
				}
				held[token] = eventPiece{Changes: []record.Change{change}, With: &record.Relative{Token: c.Token, Name: c.Local.Entity}}
			}
		}
	}
	return held
}

func nearestHolder(holders map[string]record.Change, token string) (record.Change, bool) {
	for holder := api.ExportHolder(token); holder != ""; holder = api.ExportHolder(holder) {
		if c, found := holders[holder]; found {
			return c, true
		}
	}
	return record.Change{}, false
}

// NameLivesOn reports whether the latest release lacks this export, and yet a program can write its name, which has
// become that of an enum's member, a resource or a function.
func (t *Timeline) NameLivesOn() bool {
	if t.Live() || t.Entity().Kind != api.Export {
		return false
	}
	// Package.Names is slow. Most exports that are gone went with their namespace, which settles it sooner.
	latest := t.history.Latest.Headings
	if holder := api.ExportHolder(t.Token); t.history.timelines[holder] != nil && latest.Entities[holder] == nil {
		return false
	}
	return latest.Names(t.Entity())
}
