package terraform

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/annals-archive/annals/generator/internal/model/api"
	"github.com/annals-archive/annals/generator/internal/model/usage"
)

// maxChain bounds how far one value is followed through locals, variables and outputs.
const maxChain = 200

// reading is the uses in all modules. A module is read once, however many call it.
type reading struct {
	uses map[*module]map[string][]*usage.Use // by the provider's address
	gaps map[*module][]usage.Gap

	useOf  map[*block]*usage.Use
	traces map[named]trace
	values map[named]*value
	depth  int
}

// named is a local, a variable, an output or the for_each of a block, in a module.
type named struct {
	module *module
	name   string
}

func read(byDir map[string]*module) *reading {
	r := &reading{
		uses: map[*module]map[string][]*usage.Use{}, gaps: map[*module][]usage.Gap{},
		useOf: map[*block]*usage.Use{}, traces: map[named]trace{}, values: map[named]*value{},
	}
	dirs := slices.Sorted(maps.Keys(byDir))
	for _, dir := range dirs {
		r.addUses(byDir[dir])
	}
	for _, dir := range dirs {
		r.addReads(byDir[dir])
	}
	return r
}

func (r *reading) add(m *module, address, group, name string, at usage.Place, inputs *usage.Value) *usage.Use {
	token := path.Base(address) + ":" + group + ":" + name
	use := &usage.Use{Place: at, Token: token, Inputs: inputs, Code: &usage.Code{Named: at, Name: api.ShortName(token), NowToken: token}}
	if r.uses[m] == nil {
		r.uses[m] = map[string][]*usage.Use{}
	}
	r.uses[m][address] = append(r.uses[m][address], use)
	return use
}

// ownArguments are those that the language takes for itself, in the blocks of each kind.
var ownArguments = map[bool][]string{
	true:  {"alias", "version", "for_each"}, // a provider's
	false: {"count", "for_each", "provider", "depends_on", "lifecycle", "provisioner", "connection"},
}

func (r *reading) addUses(m *module) {
	for _, b := range m.blocks {
		address, isProvider := m.providerOf(b), b.kind == "provider"
		if address == "" {
			continue
		}
		inputs, name := r.body(m, b), b.labels[0]
		for _, own := range ownArguments[isProvider] {
			delete(inputs.Fields, own)
		}
		if isProvider {
			name = path.Base(address)
		}
		r.useOf[b] = r.add(m, address, b.kind, name, b.at, inputs)
		// An empty provider block only says that the module needs the provider.
		r.useOf[b].Code.Partial = isProvider && len(inputs.Fields) == 0
	}
}

func (r *reading) addReads(m *module) {
	for _, name := range slices.Sorted(maps.Keys(m.locals)) {
		r.local(m, name)
	}
	for _, b := range m.blocks {
		switch b.kind {
		case "moved", "removed", "import", "variable": // these name resources, and read nothing
		case "output":
			r.output(m, strings.Join(b.labels, ""))
		default:
			r.scopeOf(m, b).readBody(b)
		}
	}
}

// follow returns what find gives, which it asks once for each name. A name that leads back to itself gives the zero value there.
func follow[T any](r *reading, known map[named]T, key named, at usage.Place, find func() T) (found T) {
	if found, isKnown := known[key]; isKnown {
		return found
	}
	if r.depth >= maxChain {
		r.lose(key.module, at, fmt.Sprintf("passes a value through more than %d others, which is not followed; simplify it", maxChain))
		return found
	}
	known[key] = found
	r.depth++
	known[key] = find()
	r.depth--
	return known[key]
}

func (r *reading) lose(m *module, at usage.Place, reason string) {
	r.gaps[m] = append(r.gaps[m], usage.Gap{Place: at, Reason: reason})
}

// readBody follows each expression in a block and in the blocks inside it.
func (s scope) readBody(b *block) {
	for _, name := range b.attributeNames() {
		switch e := b.attributes[name].expression; {
		case name == "ignore_changes" && b.kind == "lifecycle":
			s.readIgnored(e)
		case name == "dynamic" && b.inJSON:
			for _, dynamic := range blocksIn(e, &block{kind: name}, 1) {
				s.readInner(dynamic)
			}
		default:
			s.trace(e)
		}
	}
	for _, inner := range b.blocks {
		if b.kind != "check" || inner.kind != "data" { // which is among the module's own
			s.readInner(inner)
		}
	}
}

func (s scope) readInner(b *block) {
	if each, has := b.attributes["for_each"]; has && b.kind == "dynamic" {
		iterator := b.member()
		if named := traversalOf(b.attributes["iterator"].expression); len(named) > 0 {
			iterator = named.RootName()
		}
		s = s.with(iterator, object("value", s.items(s.trace(each.expression))))
		body := *b
		body.attributes = maps.Clone(b.attributes)
		delete(body.attributes, "for_each")
		b = &body
	}
	s.readBody(b)
}

// readIgnored follows ignore_changes, whose entries name the block's own attributes.
func (s scope) readIgnored(e hclsyntax.Expression) {
	if list, isList := e.(*hclsyntax.TupleConsExpr); isList {
		for _, item := range list.Exprs {
			if traversal := traversalOf(item); len(traversal) > 0 {
				s.traverse(s.names["self"], traversal)
			}
		}
	}
}
