package browser

import (
	"fmt"
	"testing"
)

// many is a site whose second release takes one input from nine resources, and that has exports enough for several
// shards of search.
var many = shared(func(t testing.TB, dir string) {
	configure(t, dir, "acme")
	spec := "resources:\n  acme:bin/wood:Wood:\n    inputProperties:\n      age: string\n      knots: string #0\n"
	spec += "    properties:\n      age: string\n      label: string #0\n"
	for i := range 9 {
		spec += fmt.Sprintf("  acme:m%d/tray%d:Tray%[2]d:\n    inputProperties:\n      depth: string\n      region: string #0\n", i%2, i)
	}
	spec += "types:\n  acme:box/Wood:Wood:\n    type: string\n    enum:\n      - {name: RedOak, value: oak}\n      - {name: Elm, value: elm} #0\n"
	for i := range 700 {
		spec += fmt.Sprintf("  acme:box/Latch%d:Latch%[1]d: {type: string, enum: [{name: Enabled, value: 'on'}]}\n", i)
	}
	for i, version := range []string{"1.0.0", "2.0.0"} {
		publish(t, dir, "acme", version, asOf(spec, i))
	}
})

func TestFiltersLookInsideARowOnManyResources(t *testing.T) {
	t.Parallel()
	const page, names = "acme/2.0.0/index.html", ".entities span"
	b := newTab(t, many(t).file)
	b.open(page + "?only=acme:m1/tray3:Tray3")
	b.sees(".path", "region")
	b.sees(names, "m1.Tray3")
	b.reads(".filter-status", "Showing 1 of")
	b.click("button", "Show all resources")
	b.sees(names)

	b.pick("[name=module]", "m1")
	b.sees(names, "m1.Tray1", "m1.Tray3", "m1.Tray5", "m1.Tray7")
	b.pick("[name=module]", "bin")
	b.sees(".path", "knots", "label")
	b.pick("[name=module]", "")
	b.fill("[name=q]", "tray8 region")
	b.sees(names, "m0.Tray8")
	b.click(".entities a", "m0.Tray8")
	b.inView(`[id="input.region"]`)

	b.open(page + "#acme:m0/tray6:Tray6/input.region")
	b.inView(".entities :target")
}

func TestSearchFindsExportsAfterResources(t *testing.T) {
	t.Parallel()
	finds(t, many(t), map[string][]string{
		"Wood":                      {"bin.Wood", "box.Wood"},
		"acme.box.Wood":             {"box.Wood"},
		"acme:exports:box.Wood":     {"box.Wood"},
		"RED_OAK":                   {"box.Wood.RedOak"},
		"redo":                      {"box.Wood.RedOak"},
		"Wood.Elm":                  {"box.Wood.Elm removed"},
		"box.Latch99.Enabled":       {"box.Latch99.Enabled"},
		"acme.box.Latch100.Enabled": {"box.Latch100.Enabled"},
	})
}

func TestTheExportsOfAModule(t *testing.T) {
	t.Parallel()
	b := newTab(t, many(t).file)
	b.open("acme/exports/box/index.html#Wood.Elm")
	b.inView(".former :target")
	b.fill(".export-filter", "red_oak")
	b.sees(".export h2", "box.Wood enum")
}
