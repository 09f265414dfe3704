package apidiff_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/annals-archive/annals/generator/internal/derive/apidiff"
	"github.com/annals-archive/annals/generator/internal/ingest/archive"
	"github.com/annals-archive/annals/generator/internal/ingest/extract"
	"github.com/annals-archive/annals/generator/internal/model/api"
	"github.com/annals-archive/annals/generator/internal/model/ecosystem"
	"github.com/annals-archive/annals/generator/internal/model/record"
	"github.com/annals-archive/annals/generator/internal/testkit/sdktest"
)

// Each kind of change has a fixture in package extract, run through every reader. These tests are about how changes
// are found among types that are shared, recursive, united or unknown.

const crate = "acme:box:Crate"

// read returns the API of a schema. In spec, "@Lid" refers to the type acme:box:Lid.
func read(t *testing.T, spec string) *api.Package {
	t.Helper()
	spec = strings.ReplaceAll(spec, `"@`, `"#/types/acme:box:`)
	return extract.NewReader().Read(archive.NewTree(ecosystem.Schema, map[string]string{archive.SchemaPath: sdktest.Schema(t, spec, "1.0.0")}))
}

// withInputs returns a description of Crate with the given inputs, and types written "Name: {properties}".
func withInputs(inputs string, types ...string) string {
	spec := fmt.Sprintf("resources: {%q: {inputProperties: {%s}}}\ntypes:\n", crate, inputs)
	for _, declaration := range types {
		name, properties, _ := strings.Cut(declaration, ": ")
		spec += fmt.Sprintf("  acme:box:%s: {properties: %s}\n", name, properties)
	}
	return spec
}

func lines(changes []record.Change) []string {
	var out []string
	for _, c := range changes {
		line := fmt.Sprint(strings.TrimPrefix(c.Token, "acme:box:"), " ", c.Path, " ", c.Kind, " ", c.Severity)
		if c.Kind == record.TypeChanged || c.Kind == record.TypeRenamed || c.Kind == record.Renamed {
			line += ": " + c.Before + " → " + c.After
		}
		if c.Replacement != "" {
			line += map[record.ReplacementSource]string{record.FromGuess: " ? ", record.FromDeprecation: " ! ", record.FromAlias: " = "}[c.ReplacementFrom] + c.Replacement
		}
		if c.AlsoAt != nil {
			line += fmt.Sprint(" also ", c.AlsoAt)
		}
		if c.OnlyFrom != nil {
			line += fmt.Sprint(" from ", c.OnlyFrom)
		}
		out = append(out, strings.Join(strings.Fields(line), " "))
	}
	return out
}

func TestCompare(t *testing.T) {
	const longDocs = `{type: string, description: "How many days the crate may wait in the yard."}`
	for name, test := range map[string]struct {
		old, cur string
		want     []string
	}{
		"a shared type changes once, at its shortest path": {
			withInputs(`a: "@Side", z: "@Lid", y: "@Lid"`, `Side: {lid: "@Lid"}`, `Lid: {size: string}`),
			withInputs(`a: "@Side", z: "@Lid", y: "@Lid"`, `Side: {lid: "@Lid"}`, `Lid: {size: string, hinged: boolean}`),
			[]string{"Crate y.hinged added addition also [z.hinged a.lid.hinged]"},
		},
		"a recursive type changes once": {
			withInputs(`rule: "@Rule"`, `Rule: {not: "@Rule", name: string}`),
			withInputs(`rule: "@Rule"`, `Rule: {not: "@Rule"}`),
			[]string{"Crate rule.name removed breaking"},
		},
		"unrolled types that become recursive lose nothing": {
			withInputs(`rule: "@Rule"`, `Rule: {not: "@Inner", name: string}`, `Inner: {name: string}`),
			withInputs(`rule: "@Rule"`, `Rule: {not: "@Rule", name: string}`),
			[]string{"Crate rule.not type-renamed notice: Inner → Rule", "Crate rule.not.not added addition"},
		},
		"what is added is one change": {
			withInputs(`a: string`),
			withInputs(`a: string, lid: "@Lid"`, `Lid: {size: string}`),
			[]string{"Crate lid added addition"},
		},
		"a renamed type is told at its top": {
			withInputs(`lid: "@Lid"`, `Lid: {pin: "@LidPin"}`, `LidPin: {size: string}`),
			withInputs(`lid: "@Top"`, `Top: {pin: "@TopPin"}`, `TopPin: {size: string}`),
			[]string{"Crate lid type-renamed notice: Lid → Top"},
		},
		"a generator's suffix is no rename": {
			withInputs(`lid: "@Lid"`, `Lid: {size: string}`),
			withInputs(`lid: "@LidArgs"`, `LidArgs: {size: string}`),
			nil,
		},
		"a list that becomes one object is still looked into": {
			withInputs(`lid: {type: array, items: "@Lid"}`, `Lid: {size: string}`),
			withInputs(`lid: "@Lid"`, `Lid: {size: integer}`),
			[]string{"Crate lid type-changed breaking: list<object> → object", "Crate lid.size type-changed breaking: string → integer"},
		},
		"one branch of a union loses what another keeps": {
			withInputs(`lid: {oneOf: ["@Flat", "@Domed"]}`, `Flat: {size: string}`, `Domed: {size: string, rise: number}`),
			withInputs(`lid: {oneOf: ["@Flat", "@Domed"]}`, `Flat: {size: string}`, `Domed: {rise: number}`),
			[]string{"Crate lid.size removed breaking"},
		},
		"a union gains a branch": {
			withInputs(`lid: "@Flat"`, `Flat: {size: string}`),
			withInputs(`lid: {oneOf: ["@Flat", "@Domed"]}`, `Flat: {size: string}`, `Domed: {rise: number}`),
			[]string{"Crate lid type-changed addition: Flat → Domed | Flat"},
		},
		"an input widens to a number": {
			withInputs(`size: integer`), withInputs(`size: number`),
			[]string{"Crate size type-changed addition: integer → number"},
		},
		"a plural is a guess": {
			withInputs(`policies: string`), withInputs(`policy: string`),
			[]string{"Crate policies removed breaking ? policy", "Crate policy added addition"},
		},
		"the same docs are a guess": {
			withInputs(`ttl: ` + longDocs), withInputs(`days: ` + longDocs),
			[]string{"Crate days added addition", "Crate ttl removed breaking ? days"},
		},
		"two candidates are no guess": {
			withInputs(`ttl: ` + longDocs), withInputs(`a: ` + longDocs + `, b: ` + longDocs),
			[]string{"Crate a added addition", "Crate b added addition", "Crate ttl removed breaking"},
		},
		"a renamed resource has its properties compared": {
			`resources: {"acme:box:Case": {inputProperties: {a: string}}}`,
			`resources: {"acme:box:Crate": {aliases: [{type: "acme:box:Case"}]}}`,
			[]string{"Crate renamed breaking: acme:box:Case → acme:box:Crate", "Crate a removed breaking"},
		},
		"an alias of a living resource is no rename": {
			`resources: {"acme:box:Case": {}}`,
			`resources: {"acme:box:Case": {}, "acme:box:Crate": {aliases: [{type: "acme:box:Case"}]}}`,
			[]string{"Crate added addition"},
		},
		"an old alias names the successor": {
			`resources: {"acme:box:Case": {}, "acme:box:Crate": {aliases: [{type: "acme:box:Case"}]}}`,
			`resources: {"acme:box:Crate": {aliases: [{type: "acme:box:Case"}]}}`,
			[]string{"Case removed breaking = acme:box:Crate"},
		},
		"an alias names the successor of a resource that lives on": {
			`resources: {"acme:box:Case": {}}`,
			`resources: {"acme:box:Case": {deprecationMessage: Old.}, "acme:box:Crate": {aliases: [{type: "acme:box:Case"}]}}`,
			[]string{"Case deprecated notice = acme:box:Crate", "Crate added addition"},
		},
		"a message names a function's successor, before any guess": {
			`functions: {"acme:box/getCases:getCases": {deprecationMessage: "acme.box/getcases.getCases has been deprecated in favor of acme.tin/getcan.getCan"}, "acme:tin/getCan:getCan": {}}`,
			`functions: {"acme:box/getCase:getCase": {}, "acme:tin/getCan:getCan": {}}`,
			[]string{"acme:box/getCase:getCase added addition", "acme:box/getCases:getCases removed breaking ! acme:tin/getCan:getCan"},
		},
		"a message names a property in any spelling, near or further out": {
			withInputs(`topCover: string, lid: "@Lid"`, `Lid: {newPin: string, pin: {type: string, deprecationMessage: "Use 'new_pin' instead."}, cover: string}`),
			withInputs(`topCover: string, lid: "@Lid"`, `Lid: {newPin: string, cover: {type: string, deprecationMessage: "Use 'topCover' instead."}}`),
			[]string{"Crate lid.cover deprecated notice ! topCover", "Crate lid.pin removed breaking ! lid.newPin"},
		},
		"a message names a resource in a property's place": {
			`resources: {"acme:box:Crate": {inputProperties: {lid: {type: string, deprecationMessage: "Use the acme_box_crate_lid resource instead."}}}, "acme:box:CrateLid": {}}`,
			`resources: {"acme:box:Crate": {}, "acme:box:CrateLid": {}}`,
			[]string{"Crate lid removed breaking ! acme:box:CrateLid"},
		},
		"a message that names nothing there gives no replacement": {
			withInputs(`lid: {type: string, deprecationMessage: "Use 'cover' instead."}`), withInputs(``),
			[]string{"Crate lid removed breaking"},
		},
		"a resource with several former selves is compared with each": {
			`resources: {"acme:box:Case": {inputProperties: {a: string, b: string}}, "acme:box:Tub": {inputProperties: {a: string}}}`,
			`resources: {"acme:box:Crate": {aliases: [{type: "acme:box:Case"}, {type: "acme:box:Tub"}]}}`,
			[]string{
				"Crate renamed breaking: acme:box:Case → acme:box:Crate", "Crate renamed breaking: acme:box:Tub → acme:box:Crate",
				"Crate a removed breaking", "Crate b removed breaking from [acme:box:Case]",
			},
		},
		"only the id that a generator made up may go quietly": {
			`functions: {"acme:box:getA": {outputs: {properties: {id: {type: string, description: "The provider-assigned unique ID for this managed resource."}}}}, "acme:box:getB": {outputs: {properties: {id: string}}}}`,
			`functions: {"acme:box:getA": {}, "acme:box:getB": {}}`,
			[]string{"getA id removed notice", "getB id removed breaking"},
		},
		"a default that the docs state": {
			withInputs(`a: {type: string, description: "Defaults to OAK."}, b: {type: boolean, description: "Defaults to false."}`),
			withInputs(`a: {type: string, description: "Defaults to ELM."}, b: {type: boolean, description: "Default: False."}`),
			[]string{"Crate a default-changed notice", "Crate a docs-changed docs", "Crate b docs-changed docs"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			if got := lines(apidiff.Compare(read(t, test.old), read(t, test.cur))); !slices.Equal(got, test.want) {
				t.Errorf("got %q\nwant %q", got, test.want)
			}
		})
	}
}

func TestOtherPathsAreBounded(t *testing.T) {
	var holders []string
	for i := range 30 {
		holders = append(holders, fmt.Sprintf(`h%02d: "@Rule"`, i))
	}
	inputs := strings.Join(holders, ", ")
	changes := apidiff.Compare(read(t, withInputs(inputs, `Rule: {not: "@Rule", a: string}`)), read(t, withInputs(inputs, `Rule: {not: "@Rule"}`)))
	if len(changes) != 1 || len(changes[0].AlsoAt) != 20 || changes[0].AlsoAt[19] != "h20.a" {
		t.Errorf("got %q", lines(changes))
	}
}

func TestWhomAChangeTouches(t *testing.T) {
	old := read(t, `resources: {"acme:box:Case": {deprecationMessage: Too small.}, "acme:box:Crate": {
  inputProperties: {a: {type: string, deprecationMessage: Going.}, b: string, c: {type: string, default: x}}, properties: {d: string}}}`)
	cur := read(t, `resources: {"acme:box:Crate": {
  inputProperties: {b: string, c: {type: string, default: z, willReplaceOnChanges: true}, e: string}, requiredInputs: [b]}}`)
	var got []string
	for _, c := range apidiff.Compare(old, cur) {
		got = append(got, fmt.Sprint(c.Path, ":", c.When, ":", c.Advice, ":", c.MayReplace))
	}
	want := []string{":used:Too small.:false", "a:set:Going.:false", "b:unset::false", "c:unset::true", "c:set::false", "d:read::false", "e:::false"}
	if slices.Sort(got); !slices.Equal(got, slices.Sorted(slices.Values(want))) {
		t.Errorf("got %q", got)
	}
}

func TestExportsThatGoTogetherOrStayNamed(t *testing.T) {
	exports := func(names ...string) *api.Package {
		pkg := &api.Package{Language: api.TypeScript, HasExports: true, Entities: map[string]*api.Entity{crate: {Token: crate, Name: "box.Crate", File: "crate.d.ts"}}}
		for _, declared := range names {
			form, name, _ := strings.Cut(declared, " ")
			e := &api.Entity{Token: api.ExportToken("acme", name), Kind: api.Export, Form: api.Form(form), Name: name, File: "index.d.ts"}
			if e.Form == api.Enum {
				e.Members = &api.Object{Properties: []api.Property{{Name: "Oak"}}}
			}
			pkg.Entities[e.Token] = e
		}
		return pkg
	}
	old := exports("namespace tin", "constant tin.Size", "namespace Wood", "constant Wood.Oak", "constant Wood.Elm", "class box.Crate")
	want := []string{"acme:exports:Wood.Elm removed breaking", "acme:exports:tin removed breaking"}
	if got := lines(apidiff.Compare(old, exports("enum Wood"))); !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
	unknown := exports()
	unknown.HasExports = false
	if got := slices.Concat(apidiff.Compare(old, unknown), apidiff.Compare(unknown, old)); len(got) > 0 {
		t.Errorf("against a release whose exports are unknown, got %q", lines(got))
	}
}

func TestWhatWasNotReadIsNeitherAddedNorRemoved(t *testing.T) {
	whole := &api.Package{Language: api.TypeScript, Entities: map[string]*api.Entity{
		crate:           {Token: crate, File: "box/crate.d.ts"},
		"acme:box:Case": {Token: "acme:box:Case", File: "box/case.d.ts"},
	}}
	for name, gap := range map[string]api.Gap{
		"its script": {File: "box/crate.js"}, "its folder": {File: "box.d.ts"}, "its token": {File: "other.py", Tokens: []string{crate}},
	} {
		partial := &api.Package{Entities: map[string]*api.Entity{"acme:box:Case": whole.Entities["acme:box:Case"]}, Gaps: []api.Gap{gap}}
		partial.Language = api.TypeScript
		if changes := slices.Concat(apidiff.Compare(whole, partial), apidiff.Compare(partial, whole)); len(changes) > 0 {
			t.Errorf("a gap in %s gives %q", name, lines(changes))
		}
		if coverage := apidiff.Coverage(whole, partial); coverage != api.Partial {
			t.Errorf("a gap in %s gives the coverage %s", name, coverage)
		}
	}
	if changes := apidiff.Compare(whole, &api.Package{}); len(changes) > 0 {
		t.Errorf("a package with no API gives %q", lines(changes))
	}
}

func TestAGapInAnotherLanguageMayHideAnything(t *testing.T) {
	whole := &api.Package{Language: api.Python, Entities: map[string]*api.Entity{
		crate:           {Token: crate, File: "pulumi_acme/box/crate.py"},
		"acme:box:Case": {Token: "acme:box:Case", File: "pulumi_acme/box/case.py"},
	}}
	for language, removals := range map[api.Language]int{api.TypeScript: 0, api.Python: 1} {
		partial := &api.Package{
			Language: language, Entities: map[string]*api.Entity{"acme:box:Case": whole.Entities["acme:box:Case"]},
			Gaps: []api.Gap{{File: "box/crate.d.ts"}},
		}
		if changes := apidiff.Compare(whole, partial); len(changes) != removals {
			t.Errorf("a gap in %s gives %q", language, lines(changes))
		}
	}
}

func TestTypesThatAreNotKnownToDiffer(t *testing.T) {
	state := func(typ api.Type) apidiff.State {
		return apidiff.State{Package: &api.Package{}, Owner: &api.Object{}, Property: &api.Property{Type: typ}}
	}
	text, enum := api.Type{Kind: api.String}, api.EnumOf(api.String, []api.EnumValue{{Value: "oak"}})
	for _, pair := range [][2]api.Type{
		{{Kind: api.Numeric}, {Kind: api.Integer}},
		{{}, api.ListOf(text)},
		{api.ListOf(api.Type{}), api.ListOf(text)},
		{{Kind: api.Nested}, api.MapOf(text)},
		{text, api.OneOf(text, enum)},
	} {
		if changes := apidiff.Property(api.Input, state(pair[0]), state(pair[1])); len(changes) > 0 {
			t.Errorf("%v against %v gives %q", pair[0], pair[1], lines(changes))
		}
	}
	got := lines(apidiff.Property(api.Input, state(text), state(enum)))
	if want := []string{"type-changed breaking: string → enum<string>"}; !slices.Equal(got, want) {
		t.Errorf("closing an enum gives %q, want %q", got, want)
	}
}

func TestFindFollowsRecursionInEitherSpelling(t *testing.T) {
	pkg := read(t, withInputs(`topRule: "@Rule"`, `Rule: {not: "@Rule", maxAge: integer}`))
	nodes := apidiff.Find([]apidiff.Subject{{Package: pkg, Entity: pkg.Entities[crate]}}, api.Input, "top_rule.not.not.max_age")
	if len(nodes) != 1 || nodes[0].Path != "topRule.not.not.maxAge" {
		t.Errorf("found %v", nodes)
	}
}

func TestChangedAPIFilesCountsFilesWithNoEffect(t *testing.T) {
	tree := func(spec string) *api.Package {
		return extract.NewReader().Read(archive.NewTree(ecosystem.NPM, sdktest.TypeScript(t, spec, "1.0.0")))
	}
	old := tree(`resources: {"acme:box/crate:Crate": {}, "acme:box/case:Case": {}}`)
	cur := tree(`resources: {"acme:box/crate:Crate": {inputProperties: {a: string}}, "acme:box/case:Case": {}, "acme:tin/can:Can": {}}`)
	apiFiles := apidiff.FindChangedAPIFiles(old, cur, apidiff.Compare(old, cur))
	for file, want := range map[string]bool{
		"box/crate.d.ts": true, "box/crate.js.map": true, "tin/can.js": true, "tin/index.js": true, "index.d.ts": true,
		"box/case.js": false, "box/index.js": false, "package.json": false, "utilities.js": false,
	} {
		if apiFiles.Has(file) != want {
			t.Errorf("Has(%s) = %v", file, !want)
		}
	}
}
