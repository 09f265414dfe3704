package store

import (
	"github.com/annals-archive/annals/generator/internal/model/api"
	"github.com/annals-archive/annals/generator/internal/model/record"
)

// Format 1 is only read. Its fields are known by their position, so nothing here may change.

func chunkRefV1(c *cursor) (ref chunkRef) {
	copy(ref.id[:], c.bytes())
	ref.pack = c.number()
	return ref
}

func chunkV1(c *cursor, into *chunk) {
	const entities, types, manifest = 0, 1, 2
	kind := c.number()
	for len(c.data) > 0 {
		switch kind {
		case entities:
			into.entities = append(into.entities, new(entityV1(c)))
		case types:
			into.types = append(into.types, nestedType{c.text(), objectV1(c)})
		case manifest:
			file := record.ManifestEntry{Path: c.text()}
			copy(file.Hash[:], c.bytes())
			flagsV1(c, &file.Executable)
			into.manifest = append(into.manifest, file)
		default:
			c.fail()
		}
	}
}

func entityV1(c *cursor) api.Entity {
	entity := api.Entity{
		Token: c.text(), Kind: api.EntityKind(c.text()), Name: c.text(), File: c.text(),
		Deprecation: c.text(), Docs: c.text(), Deprecated: api.Tristate(c.number()),
		Aliases: listV1(c, func(c *cursor, alias *string) { *alias = c.text() }),
	}
	var inputs, outputs bool
	flagsV1(c, &entity.Component, &entity.HandWritten, &inputs, &outputs)
	if inputs {
		entity.Inputs = objectV1(c)
	}
	if outputs {
		entity.Outputs = objectV1(c)
	}
	return entity
}

func objectV1(c *cursor) *api.Object {
	inner := &cursor{data: c.bytes()}
	o := &api.Object{Name: inner.text(), File: inner.text(), Properties: listV1(inner, propertyV1)}
	if inner.broken {
		c.fail()
	}
	return o
}

func propertyV1(c *cursor, p *api.Property) {
	p.Name, p.Local, p.Default, p.Deprecation, p.Docs = c.text(), c.text(), c.text(), c.text(), c.text()
	bits := c.number()
	for i, state := range []*api.Tristate{&p.Required, &p.Deprecated, &p.Secret, &p.Replace, &p.HasDefault} {
		*state = api.Tristate(bits >> (2 * i) & 3)
	}
	typeV1(c, &p.Type)
}

func typeV1(c *cursor, t *api.Type) {
	t.Kind = api.Kind(c.number())
	flagsV1(c, &t.Closed)
	t.Ref = c.text()
	t.Of = listV1(c, typeV1)
	t.Values = listV1(c, func(c *cursor, v *api.EnumValue) { v.Value, v.Deprecated = c.text(), api.Tristate(c.number()) })
	if !wellFormed(t) {
		c.fail()
	}
}

func fileDiffV1(c *cursor, f *record.FileDiff) {
	*f = record.FileDiff{
		Path: c.text(), From: c.text(), Status: record.FileStatus(c.text()), Omitted: record.Omission(c.text()),
		Added: c.number(), Removed: c.number(), Hunks: listV1(c, hunkV1),
	}
}

func hunkV1(c *cursor, h *record.Hunk) {
	h.OldStart, h.NewStart, h.Header = c.number(), c.number(), c.text()
	scope := ""
	h.Lines = listV1(c, func(c *cursor, line *record.Line) {
		var newScope bool
		line.Op = record.Op(c.number())
		flagsV1(c, &line.Comment, &line.NoNewline, &newScope)
		if newScope {
			scope = c.text()
		}
		line.Scope, line.Text = scope, c.text()
	})
}

func flagsV1(c *cursor, flags ...*bool) {
	bits := c.number()
	for i, value := range flags {
		*value = bits&(1<<i) != 0
	}
}

func listV1[T any](c *cursor, read func(*cursor, *T)) []T {
	count := c.number()
	if count < 0 || count > len(c.data) {
		c.fail()
	}
	if count == 0 || c.broken {
		return nil
	}
	values := make([]T, count)
	for i := range values {
		read(c, &values[i])
	}
	return values
}
