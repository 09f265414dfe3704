package typescript

import (
	"strings"

	"github.com/zeebo/xxh3"

	"github.com/annals-archive/annals/generator/internal/ingest/extract/sdk"
	"github.com/annals-archive/annals/generator/internal/reuse"
)

// A package's nested types are in two files, which hold a third of its bytes and change with every release. Nearly all their
// interfaces stay the same, and are taken over from the last release.

// nestedTypes holds the interfaces of one file, by a hash of their text and of all else that their meaning depends on.
type nestedTypes = reuse.Table[xxh3.Uint128, nestedType]

// nestedType is all that reading an interface adds to its module.
type nestedType struct {
	id     string
	decl   sdk.Decl
	traits sdk.Traits
}

func holdsNestedTypes(file string) bool {
	return strings.Contains("/"+file, "/types/") && isInternal(moduleName(file))
}

// dependOn notes that the interfaces which follow may mean something else without the tokens from first to last.
func (p *parser) dependOn(first, last int) {
	p.context = xxh3.HashStringSeed(p.Between(first, last), p.context)
}

// nestedType is interfaceDecl for an interface that the last release may have had.
func (p *parser) nestedType(start, end int) {
	closing := p.Close(p.Find(p.at, end, '{'))
	key := xxh3.HashString128Seed(p.Between(p.at, closing), xxh3.HashStringSeed(p.scope, p.context))
	if t, found := p.known.Find(key); found {
		p.module.Traits |= t.traits
		p.declareInterface(t.id, t.decl)
		p.at = closing + 1
		return
	}
	traits, declared := p.module.Traits, len(p.module.Decls)
	p.module.Traits = 0
	id := p.scoped(strings.Clone(p.Text(p.at)))
	_, merges := p.module.Decls[id]
	p.interfaceDecl(start, end)
	// One that merges with another, or has an anonymous type inside, adds more than this holds.
	if p.err == nil && p.at == closing+1 && len(p.module.Decls) == declared+1 && !merges {
		p.known.Put(key, nestedType{id, p.module.Decls[id], p.module.Traits})
	}
	p.module.Traits |= traits
}
