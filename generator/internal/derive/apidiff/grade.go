package apidiff

import (
	"github.com/annals-archive/annals/generator/internal/model/api"
	"github.com/annals-archive/annals/generator/internal/model/record"
)

// rule is a kind's severity. A change is adverse when it goes the way that can hurt a program: for the kinds whose
// two severities differ, the comment says when that is.
type rule struct{ usual, adverse record.Severity }

var rules = map[record.Kind]rule{
	record.Removed:          {record.Notice, record.Breaking},   // unless it is a function's made-up id
	record.Added:            {record.Addition, record.Breaking}, // a required input of something that existed
	record.Renamed:          {record.Breaking, record.Breaking},
	record.Moved:            {record.Breaking, record.Breaking},
	record.ArgumentsMoved:   {record.Breaking, record.Breaking},
	record.TypeChanged:      {record.Addition, record.Breaking}, // unless an input only widens or an output only narrows
	record.PlainChanged:     {record.Addition, record.Breaking}, // unless an input now takes outputs too
	record.NowRequired:      {record.Addition, record.Breaking}, // an input
	record.NowOptional:      {record.Addition, record.Notice},   // an output
	record.EnumRemoved:      {record.Breaking, record.Breaking},
	record.EnumAdded:        {record.Addition, record.Addition},
	record.EnumDeprecated:   {record.Notice, record.Notice},
	record.Deprecated:       {record.Notice, record.Notice},
	record.Undeprecated:     {record.Notice, record.Notice},
	record.TypeRenamed:      {record.Notice, record.Notice},
	record.DefaultChanged:   {record.Notice, record.Notice},
	record.ValueChanged:     {record.Notice, record.Notice},
	record.SecretChanged:    {record.Notice, record.Notice},
	record.ReplaceChanged:   {record.Notice, record.Notice},
	record.SyntaxChanged:    {record.Addition, record.Breaking}, // unless it may now be written either way
	record.LimitsChanged:    {record.Addition, record.Breaking}, // they tighten
	record.WriteOnlyChanged: {record.Notice, record.Breaking},   // it no longer takes an ephemeral value
	record.StateUpgraded:    {record.Notice, record.Notice},
	record.DocsChanged:      {record.Docs, record.Docs},
}

// grade sets a change's severity, and says whom it touches. from and to are empty for a change to an entity itself.
func grade(c *record.Change, from, to State) {
	c.Severity = rules[c.Kind].usual
	if adverse(c, from, to) {
		c.Severity = rules[c.Kind].adverse
	}
	if c.Kind == record.TypeChanged && to.Property != nil && to.Package.Language.IsTerraform() {
		c.Severity = gradeConversion(c.Side, from.Property, to.Property)
	}
	if c.Severity == record.Breaking || c.Severity == record.Notice {
		c.When = touches(c)
	}
}

func adverse(c *record.Change, from, to State) bool {
	switch c.Kind {
	case record.Removed:
		return !c.Generator
	case record.Added:
		return c.Side == api.Input && (to.Property.Required == api.Yes || to.Property.Syntax == api.Field)
	case record.TypeChanged:
		switch c.Side {
		case api.Input:
			return !accepts(to, from)
		case api.Output:
			return !accepts(from, to)
		}
		return true
	case record.PlainChanged:
		return c.Side == api.Output || to.Property.Plain == api.Yes
	case record.SyntaxChanged:
		return to.Property.Syntax != api.Either
	case record.LimitsChanged:
		return tightens(from.Property, to.Property)
	case record.WriteOnlyChanged:
		return to.Property.WriteOnly == api.No
	case record.NowRequired:
		return c.Side == api.Input
	case record.NowOptional:
		return c.Side == api.Output
	}
	return false
}

func touches(c *record.Change) record.When {
	switch {
	case c.Side == api.NoSide || c.Kind == record.TypeRenamed:
		return record.Used
	case c.Side == api.Output:
		return record.Read
	case c.Kind == record.Added || c.Kind == record.NowRequired || c.Kind == record.DefaultChanged:
		return record.Unset
	}
	return record.Set
}
