package impact_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/annals-archive/annals/generator/internal/derive/apidiff"
	"github.com/annals-archive/annals/generator/internal/derive/impact"
	"github.com/annals-archive/annals/generator/internal/ingest/archive"
	"github.com/annals-archive/annals/generator/internal/ingest/extract"
	"github.com/annals-archive/annals/generator/internal/input/stack"
	"github.com/annals-archive/annals/generator/internal/model/api"
	"github.com/annals-archive/annals/generator/internal/model/ecosystem"
	"github.com/annals-archive/annals/generator/internal/testkit/sdktest"
)

const crate = "acme:box:Crate"

// read returns the API of a schema with the resource Crate and types written "Name: spec". "@Lid" refers to a type.
func read(t *testing.T, resource string, types ...string) *api.Package {
	t.Helper()
	spec := fmt.Sprintf("resources: {%q: {%s}}\ntypes:\n", crate, resource)
	for _, declaration := range types {
		spec += "  acme:box:" + declaration + "\n"
	}
	return readSpec(t, strings.ReplaceAll(spec, `"@`, `"#/types/acme:box:`))
}

func readSpec(t *testing.T, spec string) *api.Package {
	t.Helper()
	return extract.NewReader().Read(archive.NewTree(ecosystem.Schema, map[string]string{archive.SchemaPath: sdktest.Schema(t, spec, "1.0.0")}))
}

// verdicts judges a stack that has one Crate, with the given fields, and returns a line for each verdict.
func verdicts(t *testing.T, old, cur *api.Package, fields string) string {
	t.Helper()
	fields = strings.ReplaceAll(fields, "SECRET", `{"4dabf18193072939515e22adb298388d": "1b47061264138c4ac30d75fd1eb44270", "ciphertext": "x"}`)
	uses, err := stack.Read("stack", strings.NewReader(`{"deployment": {"resources": [{"type": "`+crate+`", `+fields+`}]}}`))
	if err != nil {
		t.Fatal(err)
	}
	upgrade := impact.Upgrade{Old: old, New: cur, Changes: apidiff.Compare(old, cur)}
	var lines []string
	for _, c := range impact.Gravest(upgrade.Changes, impact.Judge(upgrade, uses)) {
		if c.Verdict != "" {
			lines = append(lines, strings.Join(strings.Fields(fmt.Sprintln(c.Path, c.Verdict, c.Doubt)), " "))
		}
	}
	return strings.Join(lines, "; ")
}

func TestVerdicts(t *testing.T) {
	const lids = `inputProperties: {lid: "@Lid", spares: {type: array, items: "@Lid"}, named: {type: object, additionalProperties: "@Lid"}}`
	const union = `inputProperties: {lid: {oneOf: ["@Flat", "@Domed"]}}`
	const mirrored = `inputProperties: {lid: "@Lid"}, properties: {lid: "@Seen"}`
	for name, test := range map[string]struct {
		old, cur *api.Package
		want     map[string]string // by the resource's fields
	}{
		"an input goes": {
			read(t, `inputProperties: {a: string, b: string}`), read(t, `inputProperties: {b: string}`),
			map[string]string{
				`"inputs": {"a": ""}`:                       "a breaks",
				`"inputs": {"a": SECRET}`:                   "a breaks",
				`"inputs": {"b": "a", "a": null}`:           "a unaffected",
				`"inputs": {"a": "x", "__defaults": ["a"]}`: "a unaffected",
				`"inputs": {"a": "x"}, "external": true`:    "a unaffected",
				`"inputs": {"a": "x"}, "delete": true`:      "a unaffected",
			},
		},
		"an output is retyped": {
			read(t, `properties: {a: {type: array, items: "@Lid"}}`, "Lid: {properties: {size: string}}"),
			read(t, `properties: {a: "@Lid"}`, "Lid: {properties: {size: string}}"),
			map[string]string{`"outputs": {"a": []}`: "a review state", `"outputs": {"a": null}`: "a review reads"},
		},
		"an input becomes required": {
			read(t, `inputProperties: {a: string}`), read(t, `inputProperties: {a: string}, requiredInputs: [a]`),
			map[string]string{`"inputs": {"a": "x"}`: "a unaffected", `"custom": true`: "a breaks", `"external": true`: "a unaffected"},
		},
		"a shared type changes": {
			read(t, lids, `Lid: {properties: {size: string, pin: string}}`), read(t, lids, `Lid: {properties: {pin: string}, required: [pin]}`),
			map[string]string{
				`"inputs": {}`: "lid.pin unaffected; lid.size unaffected",
				`"inputs": {"spares": [{"pin": "a"}, {"size": "s"}]}`:   "lid.pin breaks; lid.size breaks",
				`"inputs": {"named": {"size": {"pin": "a"}}}`:           "lid.pin unaffected; lid.size unaffected",
				`"inputs": {"named": {"x": {"pin": "a", "size": "s"}}}`: "lid.pin unaffected; lid.size breaks",
				`"inputs": {"spares": SECRET}`:                          "lid.pin review value; lid.size review value",
			},
		},
		"a recursive type changes": {
			read(t, `inputProperties: {rule: "@Rule"}`, `Rule: {properties: {not: "@Rule", name: string}}`),
			read(t, `inputProperties: {rule: "@Rule"}`, `Rule: {properties: {not: "@Rule"}}`),
			map[string]string{
				`"inputs": {"rule": {"not": {"not": {"name": "a"}}}}`: "rule.name breaks",
				`"inputs": {"rule": {"not": {"not": {}}}}`:            "rule.name unaffected",
				`"inputs": {"rule": {"not": SECRET}}`:                 "rule.name review value",
			},
		},
		"one type of a union changes": {
			read(t, union, `Flat: {properties: {size: string, edge: string}}`, `Domed: {properties: {size: string, rise: number}}`),
			read(t, union, `Flat: {properties: {size: string, edge: string}}`, `Domed: {properties: {rise: number}}`),
			map[string]string{
				`"inputs": {"lid": {"size": "s", "rise": 1}}`:   "lid.size breaks",
				`"inputs": {"lid": {"size": "s", "edge": "e"}}`: "lid.size unaffected",
				`"inputs": {"lid": {"size": "s"}}`:              "lid.size review value",
			},
		},
		"a type narrows": {
			read(t, `inputProperties: {tags: {type: object, additionalProperties: "pulumi.json#/Any"}}`),
			read(t, `inputProperties: {tags: {type: object, additionalProperties: string}}`),
			map[string]string{
				`"inputs": {"tags": {"a": "1"}}`:         "tags unaffected",
				`"inputs": {"tags": {"a": "1", "b": 2}}`: "tags breaks",
				`"inputs": {"tags": {"a": SECRET}}`:      "tags review value",
			},
		},
		"anything becomes an object": {
			read(t, `inputProperties: {lid: "pulumi.json#/Any"}`),
			read(t, `inputProperties: {lid: "@Lid"}`, `Lid: {properties: {size: integer, pin: string}, required: [size]}`),
			map[string]string{
				`"inputs": {"lid": {"size": 1}}`: "lid unaffected", `"inputs": {"lid": {"size": 1.5}}`: "lid breaks",
				`"inputs": {"lid": {"pin": "a"}}`: "lid breaks", `"inputs": {"lid": {"size": 1, "x": 1}}`: "lid breaks",
			},
		},
		"a resource is no longer taken for its ID": {
			read(t, `inputProperties: {on: {oneOf: [string, "#/resources/acme:box:Crate"]}}`), read(t, `inputProperties: {on: string}`),
			map[string]string{`"inputs": {"on": "crate-1"}`: "on review source"},
		},
		"a default changes": {
			read(t, `inputProperties: {a: {type: string, default: x}}`), read(t, `inputProperties: {a: {type: string, default: z}}`),
			map[string]string{`"inputs": {}`: "a changes", `"inputs": {"a": "x"}`: "a unaffected"},
		},
		"a deprecation comes and another goes": {
			read(t, `inputProperties: {a: string, b: {type: string, deprecationMessage: Gone.}}`),
			read(t, `inputProperties: {b: string, a: {type: string, deprecationMessage: Gone.}}`),
			map[string]string{`"inputs": {"a": "x", "b": "x"}`: "a changes; b unaffected", `"inputs": {}`: "a unaffected; b unaffected"},
		},
		"an enum loses a value": {
			read(t, `inputProperties: {closed: {type: array, items: "@Wood"}, open: {oneOf: [string, "@Wood"]}}`, `Wood: {type: string, enum: [{value: oak}, {value: elm}]}`),
			read(t, `inputProperties: {closed: {type: array, items: "@Wood"}, open: {oneOf: [string, "@Wood"]}}`, `Wood: {type: string, enum: [{value: oak}, {value: ash}]}`),
			map[string]string{
				`"inputs": {"closed": ["oak", "elm"], "open": "elm"}`: "closed breaks; open review source",
				`"inputs": {"closed": ["oak"], "open": SECRET}`:       "closed unaffected; open review value",
			},
		},
		"outputs go": {
			read(t, `inputProperties: {a: string}, properties: {a: string, arn: string}`), read(t, `inputProperties: {a: string}`),
			map[string]string{
				`"inputs": {}, "outputs": {"a": null}`: "a unaffected; arn review reads",
				`"inputs": {}, "outputs": {"a": "x"}`:  "a review reads; arn review reads",
				`"inputs": {"a": "x"}`:                 "a review reads; arn review reads",
			},
		},
		"a nested output goes": {
			read(t, mirrored, `Lid: {properties: {size: string}}`, `Seen: {properties: {size: string, serial: string}}`),
			read(t, mirrored, `Lid: {properties: {size: string}}`, `Seen: {properties: {}}`),
			map[string]string{
				`"inputs": {}`:                      "lid.serial unaffected; lid.size unaffected",
				`"inputs": {"lid": {}}`:             "lid.serial review reads; lid.size unaffected",
				`"outputs": {"lid": {"size": "s"}}`: "lid.serial review reads; lid.size review reads",
				`"outputs": {"lid": SECRET}`:        "lid.serial review reads; lid.size review reads",
			},
		},
		"an output may be unset": {
			read(t, `properties: {arn: string}, required: [arn]`), read(t, `properties: {arn: string}`),
			map[string]string{`"inputs": {}`: "arn changes reads"},
		},
		"a component's input goes": {
			read(t, `isComponent: true, inputProperties: {a: string, b: string}`), read(t, `isComponent: true, inputProperties: {b: string}`),
			map[string]string{`"custom": false`: "a review inputs", `"inputs": {"b": "x"}`: "a unaffected"},
		},
		"the resource goes": {
			read(t, ""), readSpec(t, `resources: {"acme:box:Drum": {}}`), map[string]string{`"inputs": {}`: "breaks"},
		},
		"a method goes": {
			readSpec(t, `{resources: {"acme:box:Crate": {}}, functions: {"acme:box:Crate/open": {}}}`), read(t, ""),
			map[string]string{`"inputs": {}`: "review calls"},
		},
		"it is one of several that become one": {
			readSpec(t, `resources: {"acme:box:Crate": {inputProperties: {a: string}}, "acme:box:Drum": {inputProperties: {b: string}}}`),
			readSpec(t, `resources: {"acme:box:Tub": {aliases: [{type: "acme:box:Crate"}, {type: "acme:box:Drum"}]}}`),
			map[string]string{`"inputs": {"a": "x", "b": "x"}`: "breaks; unaffected; a breaks; b unaffected"},
		},
	} {
		for fields, want := range test.want {
			// The enum's own members are exports, which no stack names.
			if got := strings.TrimSuffix(verdicts(t, test.old, test.cur, fields), "; Elm unaffected"); got != want {
				t.Errorf("%s, with %s:\ngot  %s\nwant %s", name, fields, got, want)
			}
		}
	}
}
