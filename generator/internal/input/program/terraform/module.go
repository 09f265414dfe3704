package terraform

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/annals-archive/annals/generator/internal/input/repo"
	"github.com/annals-archive/annals/generator/internal/model/ecosystem"
	"github.com/annals-archive/annals/generator/internal/model/usage"
)

// module is the files of one folder, with their overrides applied.
type module struct {
	dir    string
	files  []string
	blocks []*block
	byName map[string]*block // "acme_oven.main", "data.acme_oven.main", "module.shop", "var.size", "output.id"
	locals map[string]attribute
	// sources gives the address for each local name of a provider that has one, and constraints the ranges for each local name.
	sources     map[string]string
	constraints map[string][]constraint
	gaps        []usage.Gap

	callers []call
	called  map[string][]*module // by the name of the call; roots may each have installed their own
}

type constraint struct{ text, file string }

// call is a module block, and the module that has it.
type call struct {
	*block
	in *module
}

var endings = []string{".tf", ".tofu", ".tf.json", ".tofu.json"}

// isSource reports whether a file is a module's. Editors leave files whose names start with a dot or a hash.
func isSource(name string) bool {
	base := path.Base(name)
	return !strings.HasPrefix(base, ".") && !strings.HasPrefix(base, "#") &&
		slices.ContainsFunc(endings, func(ending string) bool { return strings.HasSuffix(base, ending) })
}

func isOverride(name string) bool {
	stem, _, _ := strings.Cut(path.Base(name), ".t")
	return stem == "override" || strings.HasSuffix(stem, "_override")
}

// sourcesIn returns a folder's source files, with its overrides last. x.tofu hides x.tf.
func sourcesIn(tree *repo.Tree, dir string) []string {
	all := slices.DeleteFunc(tree.List(dir), func(name string) bool { return !isSource(name) })
	files := slices.DeleteFunc(slices.Clone(all), func(name string) bool {
		stem, isJSON := strings.CutSuffix(name, ".json")
		stem, isTF := strings.CutSuffix(stem, ".tf")
		_, hidden := slices.BinarySearch(all, stem+map[bool]string{false: ".tofu", true: ".tofu.json"}[isJSON])
		return isTF && hidden
	})
	return append(slices.DeleteFunc(slices.Clone(files), isOverride), slices.DeleteFunc(files, func(name string) bool { return !isOverride(name) })...)
}

func readModule(tree *repo.Tree, dir string) *module {
	m := &module{
		dir: dir, files: sourcesIn(tree, dir), byName: map[string]*block{}, locals: map[string]attribute{},
		sources: map[string]string{}, constraints: map[string][]constraint{}, called: map[string][]*module{},
	}
	for _, name := range m.files {
		text, err := tree.Text(name)
		var file *block
		if err == nil {
			file, err = parseFile(name, text)
		}
		if err != nil {
			m.gaps = append(m.gaps, usage.Gap{Place: usage.Place{File: name}, Reason: err.Error()})
			continue
		}
		for _, b := range file.blocks {
			m.add(b, isOverride(name))
		}
	}
	for _, b := range m.blocks {
		if stated, has := b.attributes["version"]; has && b.kind == "provider" && len(b.labels) == 1 {
			m.constraints[b.labels[0]] = append(m.constraints[b.labels[0]], constraint{stated.text(), stated.at.File})
		}
	}
	return m
}

// name returns what other blocks call one, or nothing.
func (b *block) name() string {
	switch labels := strings.Join(b.labels, "."); {
	case b.kind == "resource":
		return labels
	case b.kind == "variable":
		return "var." + labels
	case b.kind == "provider":
		return "provider." + labels + "." + b.attributes["alias"].text()
	case labels != "":
		return b.kind + "." + labels
	}
	return ""
}

func (m *module) add(b *block, overrides bool) {
	switch base := m.byName[b.name()]; {
	case b.kind == "locals":
		maps.Copy(m.locals, b.attributes)
	case b.kind == "terraform":
		for _, required := range b.inner("required_providers") {
			for name, entry := range required.attributes {
				m.require(name, entry)
			}
		}
	case overrides && base != nil:
		base.override(b)
	default:
		if m.blocks = append(m.blocks, b); b.name() != "" {
			m.byName[b.name()] = b
		}
		if b.kind == "check" {
			for _, scoped := range b.inner("data") {
				m.add(scoped, overrides)
			}
		}
	}
}

// member returns the name of the argument that a nested block sets.
func (b *block) member() string {
	if b.kind == "dynamic" && len(b.labels) == 1 {
		return b.labels[0]
	}
	return b.kind
}

// override replaces each attribute that another block has, and all nested blocks of each kind that it has.
func (b *block) override(other *block) {
	b.blocks = append(slices.DeleteFunc(b.blocks, func(own *block) bool {
		_, isAttribute := other.attributes[own.member()]
		isBlock := slices.ContainsFunc(other.blocks, func(theirs *block) bool { return theirs.member() == own.member() })
		return own.kind != "lifecycle" && (isAttribute || isBlock)
	}), other.blocks...)
	for _, theirs := range other.blocks {
		delete(b.attributes, theirs.member())
	}
	maps.Copy(b.attributes, other.attributes)
	b.inJSON = b.inJSON || other.inJSON
}

// require takes an entry of required_providers: an object, or only a constraint.
func (m *module) require(name string, entry attribute) {
	stated := entry.text()
	delete(m.sources, name)
	if object, isObject := entry.expression.(*hclsyntax.ObjectConsExpr); isObject {
		for _, item := range object.Items {
			switch literalText(item.KeyExpr) {
			case "source":
				m.sources[name] = literalText(item.ValueExpr)
			case "version":
				stated = literalText(item.ValueExpr)
			}
		}
	}
	m.constraints[name] = []constraint{{stated, entry.at.File}}
}

// address returns that of the provider with a local name, or nothing for the tool's own.
func (m *module) address(name string) string {
	address := normalised(cmp.Or(m.sources[name], name))
	if address == "hashicorp/terraform" || strings.HasPrefix(address, "terraform.io/builtin/") {
		return ""
	}
	return address
}

func normalised(address string) string {
	if address = ecosystem.ShortAddress(strings.ToLower(address)); !strings.Contains(address, "/") {
		return "hashicorp/" + address
	}
	return address
}

// providerOf returns the address of a block's provider, or nothing for a block that has none.
func (m *module) providerOf(b *block) string {
	switch {
	case b.kind == "provider" && len(b.labels) == 1:
		return m.address(b.labels[0])
	case len(b.labels) != 2 || !slices.Contains([]string{"resource", "data", "ephemeral"}, b.kind):
		return ""
	}
	name, _, _ := strings.Cut(b.labels[0], "_")
	if chosen, has := b.attributes["provider"]; has {
		expression := chosen.expression
		if index, picks := expression.(*hclsyntax.IndexExpr); picks { // one of a provider's instances
			expression = index.Collection
		}
		if traversal := traversalOf(expression); len(traversal) > 0 {
			name = traversal.RootName()
		}
	}
	return m.address(name)
}
