package browser

import (
	"os"
	"path/filepath"
	"slices"
	"sync"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

const (
	searchField  = "[role=combobox]"
	selected     = "[aria-selected=true] .title"
	searchStatus = ".search [role=status]"
	answered     = `!one(".search [aria-busy]") && /result|Nothing found/.test(text(one(".search [role=status]")))`
)

// finds checks the first results of each query. An empty list means that there are none.
func finds(t *testing.T, s *site, cases map[string][]string) {
	b := newTab(t, s.file)
	b.open("search/index.html")
	for query, want := range cases {
		b.fill(searchField, " ")
		b.reads(searchStatus, "Resources, functions")
		b.fill(searchField, query)
		b.holds(answered)
		got := eval[[]string](b, `all("[role=option] .title").map(text)`)
		if len(want) > 0 {
			got = got[:min(len(got), len(want))]
		}
		if !slices.Equal(got, want) {
			t.Errorf("%q finds %q, want %q", query, got, want)
		}
	}
}

// bucketQueries are answered alike by acme and by the real provider that it takes after.
func bucketQueries(pkg string) map[string][]string {
	cases := map[string][]string{
		"storage bucket":               {"storage.Bucket", "firebase.StorageBucket"},
		"StorageBucket":                {"firebase.StorageBucket", "storage.Bucket"},
		"storage.get_bucket":           {"storage.getBucket"},
		"get_bucket_output":            {"storage.getBucket"},
		"sql instance":                 {"sql.DatabaseInstance"},
		"lifecycleRules.condition.age": {"storage.Bucket › lifecycleRules.condition.age"},
		"lifecycle_rules.condtion.age": {"storage.Bucket › lifecycleRules.condition.age"},
		"bucket lifecycle":             {"storage.Bucket › lifecycleRules"},
		"storage.Bucket.location":      {"storage.Bucket › location"},
		"location bucket":              {"storage.Bucket › location"},
		"no_such_thing":                {},
		pkg:                            {pkg},
	}
	for _, query := range []string{
		"Bucket", "buckt", "BucketArgs", "storage_bucket", "storage buck",
		"storage buckt", "storage bukcet", "storage buckett", "storge bucket", "storag bucket", "stroage bucket", "xtorage bucket",
		pkg + ".storage.Bucket", "pulumi_" + pkg + ".storage.Bucket", pkg + " storage bucket",
		pkg + ":storage/bucket:Bucket", pkg + ":storage/bucket:Buc",
	} {
		cases[query] = []string{"storage.Bucket"}
	}
	return cases
}

func TestSearchRanksTheObviousFirst(t *testing.T) {
	t.Parallel()
	finds(t, invented(t), bucketQueries("acme"))
}

func TestSearchFindsEveryKindOfThing(t *testing.T) {
	t.Parallel()
	finds(t, invented(t), map[string][]string{
		"min_lower":               {"Password › minLower", "Password › minLowerCase"},
		"minLower":                {"Password › minLower", "Password › minLowerCase"},
		"ninLower":                {"Password › minLower"},
		"legacy_seed":             {"Password › legacySeed removed"},
		"Gate":                    {"net.Gate removed", "net.Gateway"},
		"lava lamp":               {"Password › legacySeed removed"},
		"v1.2":                    {"acme 1.2.0"},
		"1.1.0":                   {"acme 1.1.0", "evil 1.1.0", "vast 1.1.0"},
		"@acme/pulumi-acme@1.1.0": {"acme 1.1.0"},
		"pulumi-snake==0.2.0":     {"snake 0.2.0"},
		"upgrade guide":           {"Upgrade guide"},
		"aqueduct":                {"Upgrade guide"},
		"portcullis":              {"Notes on acme 2.0.0"},
		"length":                  {"Password › length", "pit.Adder › length"},
		"snake length":            {"pit.Adder › length"},
		"fang_count":              {"pit.Adder › fang_count"},
	})
}

func TestSearchByKeyboard(t *testing.T) {
	t.Parallel()
	b := newTab(t, invented(t).file)
	b.open("snake/index.html")
	b.press("k", kb.ModifierCtrl)
	b.press("length")
	b.sees(selected, "pit.Adder › length") // this page's provider wins the tie
	b.press(kb.Escape)
	b.sees("dialog")

	b.click(".entity-filter")
	b.press("/")
	b.holds(`one(".entity-filter").value === "/" && !one("dialog").open`)

	b.click(".open-search")
	b.press("minLower") // replaces the last query
	b.sees("[role=option] .title", "Password › minLower", "Password › minLowerCase")
	for _, step := range [][2]string{{kb.ArrowUp, "minLowerCase"}, {kb.ArrowDown, "minLower"}, {kb.ArrowDown, "minLowerCase"}} {
		b.press(step[0])
		b.sees(selected, "Password › "+step[1])
	}
	b.holds(`document.activeElement.getAttribute("aria-activedescendant") === one("[aria-selected=true]").id`)
	b.press(kb.Enter)
	b.at(passwordPage + "#input.minLowerCase")

	b.press("/legacy_seed" + kb.Enter) // on this very page
	b.at(passwordPage + "#input.legacySeed")
	b.sees("dialog")
	b.inView(":target")

	b.press("/flicker")
	b.sees(selected, "Password › flicker")
	b.press(kb.Tab + kb.Enter) // the button that closes it
	b.sees("dialog")
	b.at(passwordPage + "#input.legacySeed")
}

func TestSearchPageKeepsItsQueryInTheAddress(t *testing.T) {
	t.Parallel()
	b := newTab(t, invented(t).served)
	b.open("search/index.html")
	b.press("storage bucket")
	b.at("search/index.html#q=storage bucket")
	b.do(chromedp.Reload())
	b.sees(selected, "storage.Bucket")
}

func TestSearchSaysWhenItsIndexIsMissing(t *testing.T) {
	s := invented(t)
	index := filepath.Join(s.dir, "dist", "search", "index.js")
	must(t, os.Rename(index, index+".away"))
	restore := sync.OnceFunc(func() { must(t, os.Rename(index+".away", index)) })
	defer restore()
	b := newTab(t, s.served)
	b.open("search/index.html#q=Bucket")
	b.reads(searchStatus, "Could not load")
	restore()
	b.fill(searchField, "Password")
	b.sees(selected, "Password")
	if len(b.take(&b.faults)) == 0 {
		t.Error("the failed request went unnoticed, so other tests would miss one too")
	}
}
