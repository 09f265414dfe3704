package browser

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// bulky has four providers, of whose catalogues one search loads only two. Absurdly long names make up the weight.
var bulky = shared(func(t testing.TB, dir string) {
	type object = map[string]any
	own := map[string]string{"alder": "catkinCount", "birch": "barkColour", "cedar": "coneHarvestSeason", "damson": "größe"}
	for provider, property := range own {
		inputs := object{property: object{"type": "string"}, "height": object{"type": "string"}}
		ballast := object{}
		for i := range 40 {
			ballast[fmt.Sprintf("q%d%s", i, strings.Repeat("z", 13_000))] = object{"type": "string"}
		}
		if provider == "damson" {
			inputs["stone"] = object{"type": "string", "deprecationMessage": "Marmalade needs none."}
		}
		write(t, filepath.Join(dir, provider, provider+".json"), toJSON(object{
			"name": provider, "version": fmt.Sprintf("%d.1.0", provider[0]-'a'+1),
			"resources": object{
				provider + ":wood:Tree":    object{"inputProperties": inputs},
				provider + ":hold:Ballast": object{"inputProperties": ballast},
			},
		}))
	}
	configure(t, dir, "alder", "birch", "cedar", "damson")
})

const kinds = "[role=option] .kind"

func TestTheDirectoryLeadsToTheProviderThatHasAName(t *testing.T) {
	t.Parallel()
	const cone = "wood.Tree › coneHarvestSeason"
	b := newTab(t, bulky(t).file)
	for query, want := range map[string]string{
		"cone_harvest_season": cone, "coneHar": cone,
		// A typo in the tail; a letter of the head wrong, missing and extra; a swap across the two.
		"coneHarvetSeason": cone, "xoneHarvestSeason": cone, "cneHarvestSeason": cone, "coonEHarvestSeason": cone, "conHearvestSeason": cone,
		"größe": "wood.Tree › größe", "marmalade": "wood.Tree › stone", "4.1": "damson 4.1.0", "damson height": "wood.Tree › height",
	} {
		b.open("search/index.html#q=" + query) // afresh, so that no catalogue is at hand
		b.sees("[role=option] .title", want)
	}
}

func TestSearchSaysWhichProvidersItLeft(t *testing.T) {
	t.Parallel()
	b := newTab(t, bulky(t).served)
	b.open("search/index.html#q=Tree")
	b.sees(kinds, "alder · resource", "birch · resource", "cedar · resource", "damson · resource")

	b.open("cedar/index.html")
	b.take(&b.requests)
	b.press("/height")
	b.sees(kinds, "cedar · property", "alder · property")
	b.reads(searchStatus, "2 providers were searched only in part.")
	for _, request := range b.take(&b.requests) {
		if strings.Contains(request, "birch") || strings.Contains(request, "damson") {
			t.Errorf("the search loaded %s", request)
		}
	}
	b.sees(".further button", "Search all providers", "Search birch", "Search damson")
	b.click(".further button", "damson")
	b.sees(kinds, "cedar · property", "alder · property", "damson · property")

	// The directory cannot know of the middle of a name.
	b.fill(searchField, "colour")
	b.reads(searchStatus, "Nothing found so far.")
	b.click(".further button", "birch")
	b.sees("[role=option] .title", "wood.Tree › barkColour")
	b.sees(searchStatus, "1 result.")
}

func TestSearchGoesOnWithoutOneProvidersIndex(t *testing.T) {
	s := invented(t)
	catalogues, err := filepath.Glob(filepath.Join(s.dir, "dist", "assets", "acme.search-????????????.js"))
	if err != nil || len(catalogues) != 1 {
		t.Fatalf("acme's catalogue should be one file, is %q (%v)", catalogues, err)
	}
	whole, err := os.ReadFile(catalogues[0])
	must(t, err)
	defer write(t, catalogues[0], string(whole))
	write(t, catalogues[0], "") // loads, as a host's page for a missing file does, but gives nothing

	b := newTab(t, s.served)
	b.open("search/index.html#q=length")
	b.sees("[role=option] .title", "pit.Adder › length")
	b.reads(searchStatus, "Could not load the index of acme, so results may be missing.")
	b.fill(searchField, "minLower")
	b.reads(searchStatus, "Nothing found so far. Could not load the index of acme")
}
