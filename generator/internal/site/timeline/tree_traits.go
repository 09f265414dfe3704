package timeline

import (
	"html/template"
	"slices"
	"strings"

	"github.com/annals-archive/annals/generator/internal/derive/apidiff"
	"github.com/annals-archive/annals/generator/internal/derive/history"
	"github.com/annals-archive/annals/generator/internal/model/api"
	"github.com/annals-archive/annals/generator/internal/model/record"
	"github.com/annals-archive/annals/generator/internal/report/phrase"
	"github.com/annals-archive/annals/generator/internal/site/frame"
	"github.com/annals-archive/annals/generator/internal/site/markup"
	"github.com/annals-archive/annals/generator/internal/text/plaintext"
)

// addTraits says what a current property is like, and since when.
func (b treeBuilder) addTraits(row *propertyRow, p *history.Property) {
	now := p.Now
	if p.Side == api.Input && now.Required == api.Yes {
		b.addTrait(row, p, "required", record.NowRequired, func(was *api.Property) api.Tristate { return was.Required })
	} else if p.Side == api.Output && now.Required == api.No {
		b.addTrait(row, p, "may be unset", record.NowOptional, func(was *api.Property) api.Tristate {
			return map[api.Tristate]api.Tristate{api.Yes: api.No, api.No: api.Yes}[was.Required]
		})
	}
	if now.Secret == api.Yes {
		b.addTrait(row, p, phrase.Secret(b.timeline.Token), record.SecretChanged, func(was *api.Property) api.Tristate { return was.Secret })
	}
	if now.Syntax == api.Block {
		row.Traits += ", block"
		if now.MaxItems > 0 || now.MinItems > 1 {
			row.Traits += " (" + apidiff.Limits(now) + ")"
		}
	}
	if now.Computed == api.Yes {
		row.Traits += ", computed if unset"
	}
	if now.WriteOnly == api.Yes {
		b.addTrait(row, p, "write-only", record.WriteOnlyChanged, func(was *api.Property) api.Tristate { return was.WriteOnly })
	}
	if now.Replace == api.Yes {
		b.addTrait(row, p, "replaces the resource when changed", record.ReplaceChanged, func(was *api.Property) api.Tristate { return was.Replace })
	}
	if now.Default != "" {
		b.addTrait(row, p, "default "+plaintext.OneLine(now.Default), record.DefaultChanged, func(was *api.Property) api.Tristate {
			return api.Stated(was.Default == now.Default)
		})
	}
	// Types differ in ways that are no change, so this goes by the events.
	for _, e := range slices.Backward(b.timeline.Events) {
		if anchor, changed := b.causes[causeKey{e.Release.Version, p.Side, p.Path, record.TypeChanged}]; changed {
			text := dated("type changed in", history.Start{Release: e.Release})
			row.Dates = append(row.Dates, frame.Link{Text: text, Href: b.pg.To(b.At.Release(e.Release.Version).Index(), anchor)})
			break
		}
	}
}

// addTrait dates a trait. One that the property has had from the start shares the property's own date.
func (b treeBuilder) addTrait(row *propertyRow, p *history.Property, trait string, kind record.Kind, has func(*api.Property) api.Tristate) {
	if start := p.HasHad(has); start == p.Since() {
		row.Traits += ", " + trait
	} else {
		row.Dates = append(row.Dates, b.date(trait+" since", kind, p, start))
	}
}

// date words a date, and links it to the change behind it.
func (b treeBuilder) date(verb string, kind record.Kind, p *history.Property, start history.Start) frame.Link {
	version := start.Release.Version
	return frame.Link{Text: dated(verb, start), Href: b.pg.To(b.At.Release(version).Index(), b.causes.nearest(version, p, kind))}
}

// dated adds a release to words that end in "since" or "in". Where the archive skips releases it names the range, since any of
// them may be the one.
func dated(verb string, start history.Start) string {
	r := start.Release
	switch {
	case start.OrEarlier:
		return verb + " " + r.Version + " or earlier"
	case r.Skipped == 0:
		return verb + " " + r.Version
	case verb == "since" || verb == "output since" || verb == "attribute since":
		verb = strings.Replace(verb, "since", "added", 1)
	case strings.HasSuffix(verb, " since"):
		verb += " a release"
	}
	return strings.TrimSuffix(verb, " in") + " between " + r.From.Version + " and " + r.Version
}

// replacedBy is the latest change at a place to name a replacement.
type replacedBy struct {
	record.Change
	renamed bool // its release renamed the entity
}

func findReplacements(events []history.Event) map[history.Place]replacedBy {
	found := map[history.Place]replacedBy{}
	for _, e := range events {
		renamed := hasRename(e)
		for _, c := range e.Changes {
			if c.Replacement != "" && c.Path != "" {
				found[history.PlaceOf(c)] = replacedBy{c, renamed}
			}
		}
	}
	return found
}

// replacement says what to use in place of a property that is deprecated or gone, if that is known.
func (b treeBuilder) replacement(p *history.Property) template.HTML {
	c, known := b.replaced[history.PlaceOf(record.Change{Side: p.Side, Path: p.Path})]
	if !known {
		return ""
	}
	sentence := phrase.Instead(c.Change)
	opening := strings.TrimPrefix(sentence[0], "; ")
	sentence[0] = strings.ToUpper(opening[:1]) + opening[1:]
	return `<p class="instead">` + markup.LinkedSentence(sentence, sentence[1], b.addresses.ReplacementLink(b.pg, c.Change, c.renamed)) + ".</p>"
}
