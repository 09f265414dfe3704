package naming

import (
	"strings"
	"testing"

	"github.com/annals-archive/annals/generator/internal/model/api"
	"github.com/annals-archive/annals/generator/internal/model/record"
)

func release(names map[string]string, tokens ...string) Names {
	p := &api.Package{Entities: map[string]*api.Entity{}}
	for _, token := range tokens {
		p.Entities[token] = &api.Entity{Token: token, Kind: api.Resource}
		if strings.Contains(token, ":get") {
			p.Entities[token].Kind = api.Function
		}
	}
	return Names{API: p, Tag: &record.Tag{Prefix: "bake", TerraformNames: names}}
}

// expect checks mentions, each written as its kind, a space and its name.
func expect(t *testing.T, x *Index, cases map[string]string) {
	t.Helper()
	for mention, want := range cases {
		kind, name, _ := strings.Cut(mention, " ")
		if got := strings.Join(x.Tokens([]record.Mention{{Name: name, Kind: record.MentionKind(kind)}}), " "); got != want {
			t.Errorf("%s: got %q, want %q", mention, got, want)
		}
	}
}

func TestStatedNames(t *testing.T) {
	base := release(map[string]string{"acme:heat:Gone": "bake_gone", "acme:heat:Oven": "bake_cooker"}, "acme:heat:Gone", "acme:heat:Oven")
	current := release(map[string]string{
		"acme:heat:Oven": "bake_oven", "acme:heat:Stove": "bake_oven", "acme:heat:getOven": "bake_oven",
		"acme:heat:getOvens": "bake_ovens", "acme:heat:LongGone": "bake_long_gone",
	}, "acme:heat:Oven", "acme:heat:Stove", "acme:heat:getOven", "acme:heat:getOvens", "acme:heat:Lamp")
	expect(t, NewIndex(current, base), map[string]string{
		"either bake_oven":      "acme:heat:Oven acme:heat:Stove",
		"data-source bake_oven": "acme:heat:getOven",
		"either bake_ovens":     "acme:heat:getOvens",
		"resource bake_ovens":   "",
		"either bake_gone":      "acme:heat:Gone",
		"either bake_cooker":    "acme:heat:Oven",
		"either bake_long_gone": "",
		"either bake_heat_lamp": "",
	})
}

func TestSpellingMapsOnlyWhatFitsAlone(t *testing.T) {
	r := release(nil, "acme:heat:Oven", "acme:heat:getOven", "acme:index:Tray", "acme:index:BakeRack",
		"acme:heat:Lamp", "acme:heat:HeatLamp", "acme:heat:HeatShield", "acme:cold:IceBox")
	expect(t, NewIndex(r, r), map[string]string{
		"either bake_heat_oven":      "acme:heat:Oven",
		"data-source bake_heat_oven": "acme:heat:getOven",
		"either bake_tray":           "acme:index:Tray",
		"either bake_rack":           "acme:index:BakeRack",
		"either bake_heat_shield":    "acme:heat:HeatShield",
		"either bake_heat_lamp":      "",
		"either bake_ice_box":        "",
	})
}

func TestPulumiNames(t *testing.T) {
	r := release(nil, "acme:heat.sh/v1:Oven", "acme:heat.sh/v2:Oven", "acme:cold/iceBox:IceBox")
	r.API.Entities["acme:heat.sh/v2:Oven"].Name = "heat.v2.Oven"
	expect(t, NewIndex(r, r), map[string]string{
		"pulumi acme:heat.sh/v1:Oven": "acme:heat.sh/v1:Oven",
		"pulumi acme.heat.sh/v1:Oven": "acme:heat.sh/v1:Oven",
		"pulumi heat.v2.Oven":         "acme:heat.sh/v2:Oven",
		"pulumi acme.cold.IceBox":     "acme:cold/iceBox:IceBox",
		"pulumi IceBox":               "acme:cold/iceBox:IceBox",
		"pulumi ICE_BOX":              "",
		"pulumi Oven":                 "",
		"pulumi other.cold.IceBox":    "",
	})
}
