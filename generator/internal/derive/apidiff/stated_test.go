package apidiff_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/annals-archive/annals/generator/internal/derive/apidiff"
	"github.com/annals-archive/annals/generator/internal/model/api"
	"github.com/annals-archive/annals/generator/internal/model/record"
)

func documented(name, typ, docs string) string {
	return fmt.Sprintf("%s: {type: %s, description: %q}", name, typ, docs)
}

// lidAndFloor describes a crate with two blocks that each have a wood. more is another property of the floor.
func lidAndFloor(lid, floor, more string) string {
	return withInputs(`lid: "@Lid", floor: "@Floor"`,
		"Lid: {"+documented("wood", "string", lid)+"}", "Floor: {"+documented("wood", "string", floor)+more+"}")
}

func TestFactsFromDocsAreThePropertysOwn(t *testing.T) {
	const (
		lidOak   = "Wood of the lid. Defaults to `OAK`."
		floorElm = "Wood of the floor. Defaults to `ELM`."
		anyOak   = "The wood. Defaults to `OAK`."
		anyElm   = "The wood. Defaults to `ELM`."
		plain    = "The wood."
		gone     = "The wood. This field is deprecated."
		drain    = ", drain: boolean"
	)
	finder := func(docs string) string {
		wood := documented("wood", "string", docs)
		return fmt.Sprintf(`{functions: {acme:box:find: {inputs: {properties: {%s}}, outputs: {properties: {lid: "@Lid"}}}},
			types: {acme:box:Lid: {properties: {%[1]s}}}}`, wood)
	}
	for name, test := range map[string]struct {
		old, cur string
		want     []string
	}{
		"a default changes, in new words": {
			lidAndFloor(lidOak, floorElm, ""), lidAndFloor("What it is made of. Default: ASH.", floorElm, ""),
			[]string{"Crate lid.wood default-changed notice"},
		},
		"a new input blocks deletion": {
			withInputs(""), withInputs(documented("deletionPolicy", "string", "What to do. Default value is `PREVENT`.")),
			[]string{"Crate deletionPolicy default-changed notice"},
		},
		"a new input could block deletion, or has another default": {
			withInputs(""), withInputs(documented("deletionPolicy", "string", "Defaults to `DELETE`.") + ", " + documented("sealed", "boolean", "Defaults to true.")),
			nil,
		},
		"a default changes in both places where a block is offered": {
			lidAndFloor(anyOak, anyOak, ""), lidAndFloor(anyElm, anyElm, ""),
			[]string{"Crate floor.wood default-changed notice", "Crate lid.wood default-changed notice"},
		},
		"a property gets its own docs back":  {lidAndFloor(floorElm, floorElm, ""), lidAndFloor(lidOak, floorElm, ""), nil},
		"the other's docs now stand on both": {lidAndFloor(floorElm, floorElm, ""), lidAndFloor(lidOak, lidOak, ""), nil},
		"a value was given by the name of its constant": {
			withInputs(documented("wood", "string", "The default is OakWood.")), withInputs(documented("wood", "string", anyOak)), nil,
		},
		"two siblings swap their docs": {
			withInputs(documented("lid", "string", floorElm) + ", " + documented("floor", "string", lidOak)),
			withInputs(documented("lid", "string", lidOak) + ", " + documented("floor", "string", floorElm)), nil,
		},
		"the type cannot hold the default": {
			withInputs(documented("wood", "boolean", anyOak)), withInputs(documented("wood", "boolean", anyElm)), nil,
		},
		"a property is deprecated in both places where a block is offered": {
			lidAndFloor(plain, plain, ""), lidAndFloor(gone, gone, ""),
			[]string{"Crate floor.wood deprecated notice", "Crate lid.wood deprecated notice"},
		},
		"a deprecation stands on unlike blocks": {lidAndFloor(plain, plain, drain), lidAndFloor(gone, gone, drain), nil},
		"a filter's deprecation stands on what the function finds": {
			finder(plain), finder(gone), []string{"find wood deprecated notice"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			changes := apidiff.Compare(read(t, test.old), read(t, test.cur))
			got := lines(slices.DeleteFunc(changes, func(c record.Change) bool { return c.Evidence != record.FromDocs }))
			if !slices.Equal(got, test.want) {
				t.Errorf("got %q, want %q", got, test.want)
			}
		})
	}
}

// The compare page judges one state for each key, so a namesake that changes the verdict must change the key.
func TestSharedDocsAreAnotherState(t *testing.T) {
	const oak = "The wood. Defaults to `OAK`."
	var subjects []apidiff.Subject
	for _, floor := range []string{"The wood.", oak} {
		pkg := read(t, lidAndFloor(oak, floor, ""))
		subjects = append(subjects, apidiff.Subject{Package: pkg, Entity: pkg.Entities[crate]})
	}
	node := apidiff.Find(subjects, api.Input, "lid.wood")[0]
	states := []apidiff.State{node.State(0), node.State(1)}
	if states[0].Same(states[1]) || states[0].Alike(states[1]) {
		t.Error("the states are alike")
	}
}
