// Package sdktest makes small invented providers for tests: from one description, the npm package, the wheel and the
// schema that Pulumi's current generators would write.
//
// A description is a Pulumi schema in YAML or JSON. The package is called acme unless it says otherwise, and a type
// may be given by its name or reference alone:
//
//	resources:
//	  acme:box/crate:Crate:
//	    inputProperties: {lidSize: integer, lid: "#/types/acme:box/CrateLid:CrateLid"}
//	    requiredInputs: [lidSize]
//	    properties: {label: {type: string, description: What it says.}}
//	types:
//	  acme:box/CrateLid:CrateLid: {properties: {hinged: boolean}}
package sdktest

import (
	"cmp"
	"encoding/json"
	"fmt"
	"iter"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"gopkg.in/yaml.v3"

	"github.com/annals-archive/annals/generator/internal/model/api"
)

// Schema returns the text of the provider's schema.json.
func Schema(t testing.TB, spec, version string) string {
	t.Helper()
	tree := map[string]any{}
	if err := yaml.Unmarshal([]byte(spec), &tree); err != nil {
		t.Fatalf("sdktest: %v", err)
	}
	spellOut(tree)
	tree["version"], tree["name"] = version, cmp.Or[any](tree["name"], "acme")
	text, err := json.MarshalIndent(tree, "", "  ")
	if err != nil {
		t.Fatalf("sdktest: %v", err)
	}
	return string(text) + "\n"
}

// spellOut replaces each type that is given by a name or reference alone.
func spellOut(node map[string]any) {
	for key, value := range node {
		children, _ := value.(map[string]any)
		switch key {
		case "properties", "inputProperties", "variables":
			for name, child := range children {
				children[name] = fullType(child)
			}
		case "items", "additionalProperties":
			node[key] = fullType(value)
		case "oneOf":
			members, _ := value.([]any)
			for i := range members {
				members[i] = fullType(members[i])
			}
		default:
			spellOut(children)
		}
	}
}

func fullType(value any) any {
	switch value := value.(type) {
	case string:
		if strings.Contains(value, "#") {
			return map[string]any{"$ref": value}
		}
		return map[string]any{"type": value}
	case map[string]any:
		spellOut(value)
	}
	return value
}

type provider struct {
	Name, Version string
	Config        struct{ Variables map[string]property }
	Provider      declaration
	Resources     map[string]declaration
	Functions     map[string]declaration
	Types         map[string]declaration
}

type object struct {
	Properties map[string]property
	Required   []string
}

// declaration is a resource, a function or a type.
type declaration struct {
	object
	Description, DeprecationMessage string
	InputProperties                 map[string]property
	RequiredInputs                  []string
	Aliases                         []struct{ Type string }
	IsComponent                     bool
	Methods                         map[string]string
	Inputs, Outputs                 object
	MultiArgumentInputs             []string
	Type                            string
	Enum                            []member
}

type member struct {
	Name, Description, DeprecationMessage string
	Value                                 any
}

var notInName = regexp.MustCompile(`[^A-Za-z0-9]+`)

// name returns what a member of an enum is called in TypeScript.
func (m member) name(enum string) string {
	name := title(notInName.ReplaceAllString(cmp.Or(m.Name, fmt.Sprint(m.Value)), "_"))
	if name[0] < 'A' || name[0] > 'Z' {
		return enum + "_" + strings.TrimPrefix(name, "_")
	}
	return name
}

type property struct {
	Type                            string
	Ref                             string `json:"$ref"`
	Items, AdditionalProperties     *property
	OneOf                           []property
	Description, DeprecationMessage string
	Const, Default                  any
	DefaultInfo                     struct{ Environment []string }
	Plain, Secret, ReplaceOnChanges bool
}

func parse(t testing.TB, spec, version string) *provider {
	t.Helper()
	var p provider
	if err := json.Unmarshal([]byte(Schema(t, spec, version)), &p); err != nil {
		t.Fatalf("sdktest: %v", err)
	}
	return &p
}

// generator writes an SDK in one language.
type generator interface {
	resource(token, folder, name string, d declaration)
	function(token string, d declaration)
	types()
	settings()
}

func (p *provider) writeWith(g generator) {
	g.resource(p.Name, "", "Provider", p.Provider)
	for token, d := range sorted(p.Resources) {
		folder, name := place(token)
		g.resource(token, folder, name, d)
	}
	for token, d := range p.functions() {
		g.function(token, d)
	}
	g.types()
	g.settings()
}

func (d declaration) args() object { return object{d.InputProperties, d.RequiredInputs} }

func (o object) requires(name string) bool { return slices.Contains(o.Required, name) }

func (d declaration) outputOnly() iter.Seq2[string, property] {
	outputs := maps.Clone(d.Properties)
	for name := range d.InputProperties {
		delete(outputs, name)
	}
	return sorted(outputs)
}

// option is a list that a resource's constructor gives to Pulumi.
type option struct{ name, list string }

// options returns those that are not empty. The names are for aliases, secret outputs and replacements.
func (d declaration) options(aliasForm string, names ...string) (options []option) {
	var aliases, secrets, replaced []string
	for _, alias := range d.Aliases {
		aliases = append(aliases, fmt.Sprintf(aliasForm, alias.Type))
	}
	for name, p := range sorted(d.Properties) {
		if p.Secret {
			secrets = append(secrets, quote(name))
		}
		if p.ReplaceOnChanges {
			replaced = append(replaced, quote(name))
		}
	}
	for i, items := range [][]string{aliases, secrets, replaced} {
		if items != nil {
			options = append(options, option{names[i], "[" + strings.Join(items, ", ") + "]"})
		}
	}
	return options
}

// parameterNames returns the names of a function's inputs in the order of its signature.
func (d declaration) parameterNames() []string {
	if d.MultiArgumentInputs != nil {
		return d.MultiArgumentInputs
	}
	return d.Inputs.names()
}

func (o object) names() []string { return slices.Sorted(maps.Keys(o.Properties)) }

// withoutSelf returns a method's arguments.
func (o object) withoutSelf() object {
	o.Properties = maps.Clone(o.Properties)
	delete(o.Properties, "__self__")
	return o
}

// functions returns those that are not methods.
func (p *provider) functions() iter.Seq2[string, declaration] {
	functions := maps.Clone(p.Functions)
	maps.DeleteFunc(functions, func(token string, _ declaration) bool {
		_, _, name := api.SplitToken(token)
		return strings.Contains(name, "/")
	})
	return sorted(functions)
}

// place returns a token's folder, which is empty or ends in a slash, and its name.
func place(token string) (folder, name string) {
	_, module, name := api.SplitToken(token)
	if module == "index" {
		return "", name
	}
	return module + "/", name
}

// target splits a reference such as "#/types/TOKEN" or "pulumi.json#/Any".
func (p property) target() (section, token string) {
	_, pointer, _ := strings.Cut(strings.ReplaceAll(p.Ref, "%2F", "/"), "#/")
	section, token, _ = strings.Cut(pointer, "/")
	return section, token
}

func (p property) element() property {
	return *cmp.Or(p.Items, p.AdditionalProperties, &property{Type: "string"})
}

func sorted[V any](m map[string]V) iter.Seq2[string, V] {
	return func(yield func(string, V) bool) {
		for _, key := range slices.Sorted(maps.Keys(m)) {
			if !yield(key, m[key]) {
				return
			}
		}
	}
}
