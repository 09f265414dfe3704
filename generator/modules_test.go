package generator_test

import (
	"fmt"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/annals-archive/annals/generator"
	"github.com/annals-archive/annals/generator/internal/testkit/sdktest"
	"github.com/annals-archive/annals/generator/internal/testkit/sitetest"
)

var markedVerdict = regexp.MustCompile(`(?:# |"//": ")(breaks|review|changes)\b`)

// wantMarkedVerdicts checks some files for an upgrade. Each line must have just the verdict that a comment on it gives.
func wantMarkedVerdicts(t *testing.T, from, to string, files map[string]string) *generator.CheckReport {
	t.Helper()
	dir, got, want := t.TempDir(), map[string]string{}, map[string]string{}
	for name, text := range files {
		sitetest.Write(t, filepath.Join(dir, name), text)
		for i, line := range strings.Split(text, "\n") {
			if match := markedVerdict.FindStringSubmatch(line); match != nil {
				want[fmt.Sprint(name, ":", i+1)] = match[1]
			}
		}
	}
	checked, err := generator.Check(t.Context(), generator.CheckOptions{Dir: dir, From: []string{from}, To: []string{to}})
	if err != nil {
		t.Fatal(err)
	}
	for _, f := range slices.Backward(checked.Report.Findings) {
		got[fmt.Sprint(f.File, ":", f.Line)] = string(f.Verdict)
	}
	for _, format := range []generator.Format{generator.Text, generator.Markdown, generator.JSON, generator.SARIF} {
		var text strings.Builder
		if err := checked.Write(&text, format, false); err != nil || strings.Contains(text.String(), "hunter2") {
			t.Errorf("the %s report shows a value (%v)", format, err)
		}
		if format == generator.Text && !maps.Equal(got, want) {
			t.Errorf("got %v\nwant %v\n%s", got, want, &text)
		}
	}
	return checked.Report
}

func writeBoth(t *testing.T, write func(testing.TB, string, string) string, old, cur string) (from, to string) {
	dir := t.TempDir()
	from, to = filepath.Join(dir, "acme-1.0.0.json"), filepath.Join(dir, "acme-2.0.0.json")
	sitetest.Write(t, from, write(t, old, "1.0.0"))
	sitetest.Write(t, to, write(t, cur, "2.0.0"))
	return from, to
}

func bakeryUpgrade(t *testing.T) (from, to string) {
	return writeBoth(t, func(t testing.TB, spec, _ string) string { return sdktest.Terraform(t, spec) }, `
provider: {zone: string optional}
resource_schemas:
  acme_kiln: {}
  acme_rack: {version: 0, block: {}}
  acme_oven:
    fan: bool optional
    size: string optional
    old: string optional
    tags: {type: [list, string], optional: true}
    locked: {type: bool, optional: true, description: Defaults to false.}
    door: {nesting_mode: list, block: {glass: bool optional, hinge: string optional, serial: string computed}}
    lid: {nesting_mode: list, block: {}}
    vents: {type: [list, [object, {side: string}]], optional: true}
data_source_schemas: {acme_oven: {heat: number computed}}
functions: {cool: {return_type: number, parameters: [{name: a, type: number}]}}`, `
provider: {region: string optional}
resource_schemas:
  acme_rack: {version: 1, block: {}}
  acme_oven:
    size: number optional
    old: string optional deprecated
    tags: {type: [set, string], optional: true}
    locked: {type: bool, optional: true, description: Defaults to true.}
    door: {nesting_mode: list, max_items: 1, block: {hinge: string required, serial: string computed}}
    lid: {nested_type: {nesting_mode: single, attributes: {}}, optional: true}
    vents: {type: [list, [object, {side: string, width: number}]], optional: true}
data_source_schemas: {acme_oven: {}}
functions: {cool: {return_type: number, parameters: [{name: a, type: number}, {name: b, type: number}]}}`)
}

const requiresBakery = `terraform {
  required_providers {
    acme  = { source = "acme/acme" }
    other = { source = "other/acme" }
  }
}
`

func TestVerdictsOnModules(t *testing.T) {
	t.Parallel()
	from, to := bakeryUpgrade(t)
	report := wantMarkedVerdicts(t, from, to, map[string]string{
		"versions.tf": requiresBakery, "child/versions.tf": requiresBakery,
		"arguments.tf": `provider "acme" {
  alias = "west"
  zone  = "hunter2" # breaks
}
resource "acme_kiln" "gone" {} # breaks
resource "acme_kiln" "theirs" { provider = other.west }
resource "acme_stove" "never" {} # breaks
resource "acme_rack" "first" {} # changes
resource "acme_rack" "second" {}
resource "acme_oven" "defaults" {} # changes
resource "acme_oven" "read_only" {
  locked = true
  door {
    hinge  = "left"
    serial = lookup(var.door, "serial", null)
  }
}
resource "acme_oven" "main" {
  locked = false
  fan    = null # breaks
  size   = "hunter2" # breaks
  old    = "hunter2" # changes
  tags   = ["hunter2"]
  hunter = 2 # breaks
  door { # breaks
    glass = true # breaks
  }
  lid {} # breaks
  vents { side = "left" }
  lifecycle {
    ignore_changes = [fan] # breaks
  }
}
variable "size" { type = string }
variable "locked" { default = null }
locals { digits = "12" }
resource "acme_oven" "many" {
  for_each = toset(["a"])
  locked   = var.locked # changes
  size     = var.size # changes
  vents    = [{ side = "left" }] # breaks
  dynamic "door" { # review
    for_each = [1]
    content { hinge = "left" }
  }
  lid = {}
}
resource "acme_oven" "counted" {
  count  = 2
  locked = true
  size   = local.digits
  fan    = true // annals:ignore
  door { hinge = "left" } # breaks
  door { hinge = "right" }
}
resource "acme_oven" "overridden" {
  locked = true
  lid {}
}`,
		"main_override.tf": "resource \"acme_oven\" \"overridden\" {\n  lid = {}\n}",
		"hidden.tf":        `resource "acme_kiln" "hidden" {}`, "hidden.tofu": "# It hides the other.",
		"reads.tf": `data "acme_oven" "found" {}
module "child" {
  source = "./child"
  given  = acme_oven.main
}
locals {
  direct  = data.acme_oven.found.heat # breaks
  indexed = acme_oven.counted[0].fan # breaks
  keyed   = acme_oven.many["fan"].locked
  splat   = acme_oven.counted[*].door[0].glass # breaks
  looped  = { for k, oven in acme_oven.many : k => oven.fan } # breaks
  held    = { first = values(acme_oven.many)[0], other = { fan = 1 } }
  through = local.held.first.fan # breaks
  own     = local.held.other.fan
  text    = "a ${acme_oven.main.tags[0]}" # breaks
  each    = [for tag in acme_oven.main.tags : tag]
  tried   = try(local.held.first.fan, false) # review
  passed  = module.child.oven.fan # breaks
  called  = provider::acme::cool(1) # breaks
  loop    = local.loop
}
resource "terraform_data" "each" {
  for_each = acme_oven.many
  input    = each.value.fan # breaks
  dynamic "part" {
    for_each = acme_oven.main.door
    iterator = it
    content { glass = it.value.glass } # breaks
  }
}`,
		"child/main.tf": `variable "given" {}
output "oven" { value = var.given }
output "fan" { value = var.given.fan } # breaks`,
		"generated.tf.json": `{"resource": {"acme_oven": {"json": {
  "locked": true, "lid": {},
  "fan": true, "//": "breaks",
  "dynamic": {"vents": {"for_each": [1], "content": {"side": "left"}}},
  "door": {"hinge": "${acme_oven.main.fan}", "//": "breaks"}
}}}}`,
	})
	if u := report.Upgrades[0]; !report.Complete() || u.Ignored != 1 || u.Ecosystem != "terraform" {
		t.Errorf("the upgrade is %+v, and these were not read: %v", u, report.Unread)
	}
}

func TestModulesBeyondTheLimitsAreNotChecked(t *testing.T) {
	t.Parallel()
	from, to := bakeryUpgrade(t)
	chain, doubling := "locals {\n", "locals {\n  d0 = acme_oven.a\n"
	for i := range 300 {
		chain += fmt.Sprintf("  c%03d = local.c%03d\n", i, i+1)
		doubling += fmt.Sprintf("  d%d = [local.d%d, local.d%[2]d]\n", i+1, i)
	}
	report := wantMarkedVerdicts(t, from, to, map[string]string{
		"main.tf":  requiresBakery + "resource \"acme_oven\" \"a\" {\n  locked = true\n}\nresource \"other_x\" \"b\" {\n  x = local.d99\n}",
		"chain.tf": chain + "}", "doubling.tf": doubling + "}", "broken.tf": `password = "hunter2`, "broken.tf.json": `{"hunter2"`,
		"deep.tf": "locals {\n  a = " + strings.Repeat("[", 100_000) + "\n}", "nots.tf": "locals {\n  a = " + strings.Repeat("!", 100_000) + "\n}",
	})
	wantTexts(t, "what was not read", fmt.Sprint(report.Unread),
		"chain.tf line", "broken.tf line 1 is not valid HCL", "broken.tf.json line 1", "deep.tf it nests", "nots.tf it nests")
}

func TestVerdictsOnYAMLPrograms(t *testing.T) {
	t.Parallel()
	from, to := writeBoth(t, sdktest.Schema, `
resources:
  acme:box/crate:Crate: {inputProperties: {nails: number, lid: "#/types/acme:box/Lid:Lid", size: string}, properties: {lid: "#/types/acme:box/Lid:Lid", weight: number}}
  acme:index/tin:Tin: {}
functions:
  acme:box/getCrate:getCrate: {inputs: {properties: {name: string}}, outputs: {properties: {weight: number, size: string}}}
types:
  acme:box/Lid:Lid: {properties: {pin: string, hinge: string}}`, `
resources:
  acme:box/crate:Crate: {inputProperties: {lid: "#/types/acme:box/Lid:Lid", size: string}, requiredInputs: [size], properties: {lid: "#/types/acme:box/Lid:Lid"}}
functions:
  acme:box/getCrate:getCrate: {inputs: {properties: {label: string}}, outputs: {properties: {size: string}}}
types:
  acme:box/Lid:Lid: {properties: {hinge: string}}`)
	report := wantMarkedVerdicts(t, from, to, map[string]string{"Pulumi.yaml": `runtime: yaml
variables:
  lid: &lid
    pin: hunter2 # breaks
  found:
    fn::invoke:
      function: acme:box:getCrate
      arguments:
        name: hunter2 # breaks
  short:
    fn::acme:box:getCrate: {label: a}
  weight:
    fn::invoke:
      function: acme:box/getCrate:getCrate
      return: weight # breaks
  cycle: ${cycle}
resources:
  tin:
    type: acme:Tin # breaks
  bare:
    type: acme:box:Crate # breaks
  old:
    type: acme:box:Crate
    get: {id: a}
  crate:
    type: acme:box/crate:Crate
    properties:
      size: 3
      nails: 3 # breaks
      lid: *lid
outputs:
  a: ${found.size} $${found.weight} ${crate.id} ${crate.lid.hinge}
  b: It weighs ${found.weight}. # breaks
  c: ${short.weight} # breaks
  d:
    fn::toJSON: ['${old.lid["pin"]}'] # breaks
`})
	if !report.Complete() {
		t.Errorf("these were not read: %v", report.Unread)
	}
}
