package apidiff

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/annals-archive/annals/generator/internal/model/api"
	"github.com/annals-archive/annals/generator/internal/model/record"
)

// Entity returns what happened to an entity itself, apart from its properties. Two tokens mean a rename.
func Entity(from, to Subject) []record.Change {
	old, cur := from.Entity, to.Entity
	var changes []record.Change
	switch {
	case old == nil && cur == nil:
	case old == nil:
		if lacks(from.Package, to) {
			changes = append(changes, record.Change{Kind: record.Added})
		}
	case cur == nil:
		if lacks(to.Package, from) {
			changes = append(changes, record.Change{Kind: record.Removed, Advice: EntityAdvice(old)})
		}
	case old.Token != cur.Token:
		changes = append(changes, record.Change{
			Kind: record.Renamed, Before: old.Token, After: cur.Token, Local: record.Spelling{Former: old.Spelling()},
		})
	default:
		message := cur.Deprecation
		if to.Package.Language.IsTerraform() && cur.Deprecated == api.Yes {
			message = EntityAdvice(cur)
		}
		changes = stateUpgrade(deprecation(changes, old.Deprecated, cur.Deprecated, old.Deprecation, message), old, cur)
		changes = arguments(changes, old, cur)
		changes = result(changes, old, cur)
		if old.Form == api.Enum && cur.Form == api.TypeAlias {
			changes = append(changes, record.Change{Kind: record.TypeChanged, Before: string(old.Form), After: string(cur.Form)})
		}
		if from.Package.Language == to.Package.Language {
			if old.Name != "" && cur.Name != "" && !sameName(old.Name, cur.Name) {
				changes = append(changes, record.Change{Kind: record.Moved, Before: old.Name, After: cur.Name})
			}
			changes = docs(statedInEntity(changes, old, cur), old.Docs, cur.Docs)
		}
	}
	for i := range changes {
		c, e := &changes[i], cmp.Or(cur, old)
		identify(c, e)
		grade(c, State{}, State{})
	}
	return changes
}

// identify says which entity a change is to.
func identify(c *record.Change, e *api.Entity) {
	c.Token, c.Entity, c.Form, c.Local.Entity = e.Token, e.Kind, e.Form, e.Spelling()
	// Terraform's nested types are in no file of their own.
	c.Origin.File = cmp.Or(c.Origin.File, e.File)
	if e.Page != "" && (c.Kind == record.DocsChanged || c.Evidence == record.FromDocs) {
		c.Origin.File = e.Page
	}
}

// Key returns a text that two subjects share only if Entity treats them alike, their docs apart. sought is the
// entity as some release has it.
func (s Subject) Key(sought *api.Entity) string {
	e := s.Entity
	if e == nil {
		return fmt.Sprint("absent ", s.Package.Reader, s.Package.MayHide(sought), hasHolder(s.Package, sought), s.Package.Names(sought))
	}
	return fmt.Sprintf("%s %d %q %d %q %q %d %d %s %t %t %t %s %d", s.Package.Language, s.Package.Reader, e.Name, e.Deprecated, e.Deprecation,
		e.Parameters, e.Positional, e.BareResult, e.Form, e.Inputs != nil, takesInputs(e), hasHolder(s.Package, e), statedEntityKey(e), e.StateVersion)
}

// lacks reports whether it is a change that pkg has no entity with the token of one in another release. What comes or
// goes with its namespace is part of that one change.
func lacks(pkg *api.Package, other Subject) bool {
	e := other.Entity
	withHolder := hasHolder(other.Package, e) && !hasHolder(pkg, e)
	return !pkg.MayHide(e) && !withHolder && !pkg.Names(e) && !readerOmits(pkg, other)
}

func hasHolder(pkg *api.Package, e *api.Entity) bool {
	return e.Kind == api.Export && pkg.Entities[api.ExportHolder(e.Token)] != nil
}

// arguments appends a change where a call that gives its arguments by position would give them to other inputs.
func arguments(changes []record.Change, old, cur *api.Entity) []record.Change {
	if old.Positional == api.Unknown || cur.Positional == api.Unknown {
		return changes
	}
	before, after := signature(old), signature(cur)
	// The options follow the inputs, so they move when a function gains its first or loses its last.
	known := old.Inputs != nil && cur.Inputs != nil
	moved := old.Positional != cur.Positional && takesInputs(old) || known && takesInputs(old) != takesInputs(cur)
	if old.Positional == api.Yes && cur.Positional == api.Yes {
		for i, name := range old.Parameters {
			if now := slices.Index(cur.Parameters, name); now >= 0 && now != i {
				moved = true
			}
		}
	}
	if !moved {
		return changes
	}
	return append(changes, record.Change{Kind: record.ArgumentsMoved, Before: before, After: after})
}

// result appends a change where a bare value goes into an object with the one field "result", or comes out of it.
// The outputs are the same then.
func result(changes []record.Change, old, cur *api.Entity) []record.Change {
	if !flipped(old.BareResult, cur.BareResult) || !hasResult(old) || !hasResult(cur) {
		return changes
	}
	c := record.Change{Kind: record.TypeChanged, Before: "result", After: "{result}"}
	if cur.BareResult == api.Yes {
		c.Before, c.After = c.After, c.Before
	}
	return append(changes, c)
}

func hasResult(e *api.Entity) bool { return e.Outputs != nil && e.Outputs.Property("result") != nil }

// signature writes how a function takes its inputs: "(a, b)" by position, or "({…})" in one object.
func signature(e *api.Entity) string {
	switch {
	case !takesInputs(e):
		return "(opts)"
	case e.Positional == api.Yes:
		return "(" + strings.Join(e.Parameters, ", ") + ", opts)"
	}
	return "({…}, opts)"
}

func takesInputs(e *api.Entity) bool { return e.Inputs != nil && len(e.Inputs.Properties) > 0 }

// shifts reports whether a change adds or removes a parameter before others, in a language where any call may give them by
// position.
func shifts(c record.Change, from, to Subject) bool {
	owner := map[record.Kind]Subject{record.Added: to, record.Removed: from}[c.Kind]
	if owner.Entity == nil || c.Side != api.Input || owner.Package.Language != api.Python {
		return false
	}
	i := slices.Index(owner.Entity.Parameters, c.Path)
	return i >= 0 && slices.ContainsFunc(owner.Entity.Parameters[i+1:], func(later string) bool {
		return slices.Contains(from.Entity.Parameters, later) && slices.Contains(to.Entity.Parameters, later)
	})
}

func deprecation(changes []record.Change, old, cur api.Tristate, oldMessage, curMessage string) []record.Change {
	switch {
	case old == api.No && cur == api.Yes:
		return append(changes, record.Change{Kind: record.Deprecated, After: curMessage})
	case old == api.Yes && cur == api.No:
		return append(changes, record.Change{Kind: record.Undeprecated, Before: oldMessage})
	}
	return changes
}

// MarkGenerator labels the two changes that newer generators brought to every bridged provider at once: the
// terraformConfig method (gcp 8.30.0), and the first secret flags (random 4.9.0).
func MarkGenerator(changes []record.Change, old *api.Package) {
	firstSecrets := slices.ContainsFunc(changes, func(c record.Change) bool { return c.Kind == record.SecretChanged }) &&
		!HasSecrets(old)
	for i, c := range changes {
		changes[i].Generator = c.Generator || c.Kind == record.SecretChanged && firstSecrets ||
			c.Kind == record.Added && strings.HasPrefix(c.Token, api.ProviderPrefix) && strings.HasSuffix(c.Token, "/terraformConfig")
	}
}

// HasSecrets reports whether a package is known to mark the inputs and outputs that are secret.
func HasSecrets(pkg *api.Package) bool {
	if pkg.Language.IsTerraform() {
		return true
	}
	for _, e := range pkg.Entities {
		for _, side := range api.Sides {
			o := e.Side(side)
			if o != nil && slices.ContainsFunc(o.Properties, func(p api.Property) bool { return p.Secret == api.Yes }) {
				return true
			}
		}
	}
	return false
}
