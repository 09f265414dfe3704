package browser

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
)

// prolific has 13 providers, one more than get cards. The first has 102 releases, and 155 prereleases of its last 31.
var prolific = shared(func(t testing.TB, dir string) {
	release := func(provider, version string, n int) {
		write(t, filepath.Join(dir, provider, version+".json"), fmt.Sprintf(
			`{"name": %q, "version": %q, "resources": {"%[1]s:index:Box": {"inputProperties": {"lid%[3]d": {"type": "string"}}}}}`, provider, version, n))
	}
	text := "providers:\n"
	for i := range 13 {
		text += fmt.Sprintf("  - {name: p%[1]d, dir: ../p%[1]d, prereleases: true}\n", i)
		release(fmt.Sprint("p", i), "1.0.0", 0)
	}
	for n := 1; n < 102; n++ {
		version := fmt.Sprintf("%d.%d.0", 1+n/60, n%60)
		release("p0", version, n)
		for alpha := 1; alpha <= 5 && n > 70; alpha++ {
			release("p0", fmt.Sprintf("%s-alpha.%d", version, alpha), n)
		}
	}
	write(t, filepath.Join(dir, "content", "providers.yaml"), text)
})

func TestProvidersPageStaysSmallWithManyReleases(t *testing.T) {
	t.Parallel()
	s := prolific(t)
	b := newTab(t, s.file)
	b.open("p0/index.html")
	b.holds(`all(".chart a").length === 51 && shown(".releases tbody tr").length === 17`)
	b.sees(".chart figcaption", "Each column adds up as many as 2 releases. Prereleases are left out. "+
		"The bars of changes grow with the square root of the count.")
	b.holds(`all(".chart a")[1].getAttribute("href") === "compare/index.html#1.1.0...1.3.0"`)
	b.holds(`all(".chart title")[1].textContent.startsWith("1.2.0 to 1.3.0: 2 breaking changes, 0 notices and 2 additions.")`)
	b.sees(".prereleases a")
	b.click(".prereleases summary", "5 prereleases")
	b.sees(".prereleases a", "2.41.0-alpha.5", "2.41.0-alpha.4", "2.41.0-alpha.3", "2.41.0-alpha.2", "2.41.0-alpha.1")

	b.click(".major a", "All 60 releases of 1.x")
	b.at("p0/releases/index.html#1.x")
	b.inView(":target tbody tr")
	b.holds(`all(".releases th a, .prereleases li > a").length === 257`)

	info, err := os.Stat(filepath.Join(s.dir, "dist", "p0", "index.html"))
	must(t, err)
	if info.Size() > 70_000 {
		t.Errorf("the provider's page has %d bytes", info.Size())
	}
}

func TestHomePageSaysWhatItIsAndFiltersManyProviders(t *testing.T) {
	t.Parallel()
	b := newTab(t, prolific(t).file)
	b.resize(390)
	b.open("index.html")
	b.reads(".intro", "What changed in each release of these providers")
	b.holds(`one("html").scrollWidth <= 390`)
	b.fill(".provider-filter", "p1")
	b.sees(".provider-list li > :first-child", "p1", "p10", "p11", "p12")
}

func TestProvidersListTakesTerraformsSpelling(t *testing.T) {
	t.Parallel()
	b := newTab(t, invented(t).file)
	b.open("acme/index.html")
	for query, want := range map[string][]string{
		"storage_bucket":      {"StorageBucket", "Bucket", "BucketPolicy"},
		"acme_storage_bucket": {"Bucket"},
		"acme_password":       {"Password"},
	} {
		b.fill(".entity-filter", query)
		b.sees(".module li", want...)
	}
}
