package store

import (
	"google.golang.org/protobuf/encoding/protowire"

	"github.com/annals-archive/annals/generator/internal/model/api"
	"github.com/annals-archive/annals/generator/internal/model/record"
)

// These are the messages of format 2. To store a new field, add a line at the end of its message, with the next tag.
// Its zero value must mean "unknown", since older records lack it. A tag is never given another meaning.

func releaseFields(m *message, c *contents) {
	nested(m, 1, &c.api, packageFields)
	list(m, 2, &c.chunks, chunkRefFields)
}

// packageFields leaves out the entities and objects, which are in chunks.
func packageFields(m *message, p *api.Package) {
	text(m, 1, &p.Name)
	text(m, 2, &p.Language)
	list(m, 3, &p.Gaps, gapFields)
	flag(m, 4, &p.HasExports)
	texts(m, 5, &p.PartlyRead)
	texts(m, 6, &p.Opaque)
	number(m, 7, &p.Reader)
	number(m, 8, &p.UnsetInside)
}

func gapFields(m *message, gap *api.Gap) {
	text(m, 1, &gap.File)
	text(m, 2, &gap.Reason)
	texts(m, 3, &gap.Tokens)
}

func chunkRefFields(m *message, ref *chunkRef) {
	hash(m, 1, ref.id[:])
	number(m, 2, &ref.pack)
}

func chunkFields(m *message, c *chunk) {
	list(m, 1, &c.entities, func(m *message, e **api.Entity) {
		if !m.writing {
			*e = &api.Entity{}
		}
		entityFields(m, *e)
	})
	list(m, 2, &c.types, nestedTypeFields)
	list(m, 3, &c.manifest, manifestFields)
}

func entityFields(m *message, e *api.Entity) {
	text(m, 1, &e.Token)
	text(m, 2, &e.Kind)
	text(m, 3, &e.Name)
	text(m, 4, &e.File)
	flag(m, 5, &e.Component)
	flag(m, 6, &e.HandWritten)
	texts(m, 7, &e.Aliases)
	number(m, 8, &e.Deprecated)
	text(m, 9, &e.Deprecation)
	text(m, 10, &e.Docs)
	object(m, 11, &e.Inputs)
	object(m, 12, &e.Outputs)
	texts(m, 13, &e.Parameters)
	number(m, 14, &e.Positional)
	number(m, 15, &e.BareResult)
	text(m, 16, &e.Form)
	object(m, 17, &e.Members)
	number(m, 18, &e.StateVersion)
	text(m, 19, &e.Page)
	text(m, 20, &e.Category)
}

func nestedTypeFields(m *message, t *nestedType) {
	text(m, 1, &t.id)
	object(m, 2, &t.object)
}

// object is nested, for an object that may be nil.
func object(m *message, t tag, o **api.Object) {
	switch {
	case m.writing && *o != nil:
		nested(m, t, *o, objectFields)
	case !m.writing && m.find(t, protowire.BytesType):
		*o = &api.Object{}
		decode(m, m.bytes(), *o, objectFields)
	}
}

func objectFields(m *message, o *api.Object) {
	text(m, 1, &o.Name)
	text(m, 2, &o.File)
	list(m, 3, &o.Properties, propertyFields)
}

func propertyFields(m *message, p *api.Property) {
	text(m, 1, &p.Name)
	text(m, 2, &p.Local)
	nested(m, 3, &p.Type, typeFields)
	number(m, 4, &p.Required)
	number(m, 5, &p.Deprecated)
	number(m, 6, &p.Secret)
	number(m, 7, &p.Replace)
	number(m, 8, &p.HasDefault)
	text(m, 9, &p.Default)
	text(m, 10, &p.Deprecation)
	text(m, 11, &p.Docs)
	number(m, 12, &p.Plain)
	number(m, 13, &p.Syntax)
	number(m, 14, &p.MinItems)
	number(m, 15, &p.MaxItems)
	number(m, 16, &p.Computed)
	number(m, 17, &p.WriteOnly)
}

func typeFields(m *message, t *api.Type) {
	number(m, 1, &t.Kind)
	flag(m, 2, &t.Closed)
	text(m, 3, &t.Ref)
	list(m, 4, &t.Of, typeFields)
	list(m, 5, &t.Values, enumValueFields)
	flag(m, 6, &t.Set)
	if !m.writing && !wellFormed(t) {
		*t = api.Type{} // a later Annals may know more kinds; here the type is unstated
	}
}

func wellFormed(t *api.Type) bool {
	if t.Kind == api.List || t.Kind == api.Map {
		return len(t.Of) == 1
	}
	return t.Kind <= api.ForeignName
}

func enumValueFields(m *message, v *api.EnumValue) {
	text(m, 1, &v.Value)
	number(m, 2, &v.Deprecated)
}

func manifestFields(m *message, file *record.ManifestEntry) {
	text(m, 1, &file.Path)
	hash(m, 2, file.Hash[:])
	flag(m, 3, &file.Executable)
}

func fileDiffFields(m *message, f *record.FileDiff) {
	text(m, 1, &f.Path)
	text(m, 2, &f.From)
	text(m, 3, &f.Status)
	text(m, 4, &f.Omitted)
	number(m, 5, &f.Added)
	number(m, 6, &f.Removed)
	list(m, 7, &f.Hunks, hunkFields)
}

func hunkFields(m *message, h *record.Hunk) {
	number(m, 1, &h.OldStart)
	number(m, 2, &h.NewStart)
	text(m, 3, &h.Header)
	lines(m, 4, &h.Lines)
}

func lineFields(m *message, line *record.Line) {
	text(m, 1, &line.Text)
	number(m, 2, &line.Op)
	flag(m, 3, &line.Comment)
	flag(m, 4, &line.NoNewline)
	text(m, 5, &line.Scope)
}

func tokenFactsFields(m *message, f *tokenFacts) {
	text(m, 1, &f.token)
	text(m, 2, &f.terraformName)
	flag(m, 3, &f.replacesKnown)
	texts(m, 4, &f.replaces)
}

func quoteFields(m *message, q *record.Quote) {
	text(m, 1, &q.Source)
	text(m, 2, &q.Version)
	text(m, 3, &q.Class)
	text(m, 4, &q.Section)
	text(m, 5, &q.Text)
	text(m, 6, &q.File)
	text(m, 7, &q.Ref)
	list(m, 8, &q.Mentions, mentionFields)
	text(m, 9, &q.Anchor)
}

func mentionFields(m *message, mention *record.Mention) {
	text(m, 1, &mention.Name)
	text(m, 2, &mention.Kind)
}
