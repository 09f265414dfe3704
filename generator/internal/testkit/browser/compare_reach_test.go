package browser

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/annals-archive/annals/generator/internal/testkit/sdktest"
)

// patchy is a site whose archive is not what its readers ask for:
//
//	acme   lacks 1.1.0, which its folder has
//	alpha  has prereleases, spelt as PyPI does
//	knots  as in tangled, with all its data in one script
//	wide   the same and one very large resource, so that its data is spread over many
var patchy = shared(func(t testing.TB, dir string) {
	write(t, filepath.Join(dir, "content", "providers.yaml"), `providers:
  - {name: acme, dir: ../acme, versions: "1.0.0 || >=1.2.0"}
  - {name: alpha, dir: ../alpha, prereleases: true}
  - {name: knots, dir: ../knots}
  - {name: wide, dir: ../wide}
`)
	for i, version := range acme.versions {
		publish(t, dir, "acme", version, acme.spec(i))
	}
	for i, version := range []string{"1.0.0", "2.0.0a9", "2.0.0a11", "2.0.0"} {
		write(t, filepath.Join(dir, "alpha", "acme-"+version+".json"), sdktest.Schema(t, acme.spec(i), version))
	}
	for i, version := range knots.versions {
		ballast := "resources:\n  knots:z/ballast:Ballast:\n    inputProperties:\n      kept: string\n"
		for p := range 300 * (i / 4) {
			ballast += fmt.Sprintf("      p%d%s: string\n", p, strings.Repeat("x", 1000))
		}
		write(t, filepath.Join(dir, "knots", "knots-"+version+".json"), sdktest.Schema(t, knots.spec(i), version))
		write(t, filepath.Join(dir, "wide", "knots-"+version+".json"), sdktest.Schema(t, strings.Replace(knots.spec(i), "resources:\n", ballast, 1), version))
	}
})

func TestAStackSaysWhereTheUpgradeStarts(t *testing.T) {
	t.Parallel()
	b := newTab(t, invented(t).file)
	b.open("acme/2.0.0/index.html")
	b.click("main a", "Compare")
	b.dropStack(stackRunning("1.0.0", password))
	b.reads(".verdict", "From 1.0.0 to 2.0.0")
	b.pick("[name=from]", "2.0.0")
	b.reads(".verdict", "Your stack runs 1.0.0, so this leaves out what changed between 1.0.0 and 2.0.0.")

	b.open(comparePage + "#1.0.0...1.1.0") // the stack is past both
	b.dropStack(stackRunning("1.2.0", bucket))
	b.sees(".verdict", "From 1.2.0 to 2.0.0, for your stack: 1 break.")
	b.dropStack(stackRunning("2.0.0-alpha.1700000000+abc1234", bucket))
	b.reads(".verdict", "From 1.2.0 to 2.0.0, for your stack: 1 break. Your stack runs 2.0.0-alpha.1700000000+abc1234")
	b.dropStack(stackRunning("1.2.0", "acme:net/gateway:Gateway"))
	b.reads(".verdict", "Not judged, since 1.2.0 lacks them: its uses of net.Gateway.")
	b.dropStack(stackRunning("3.0.0", bucket))
	b.sees(".verdict", "Nothing to compare: both versions are 2.0.0. Your stack runs 3.0.0, which is newer than any archived release.")

	b = newTab(t, patchy(t).file)
	b.open("alpha/compare/index.html")
	for _, start := range [][2]string{{"2.0.0-alpha.11", "2.0.0a11"}, {"2.0.0-alpha.10", "2.0.0a9"}, {"2.0.0-rc.1", "2.0.0a11"}, {"2.0.0-alpha.2", "1.0.0"}} {
		b.dropStack(stackRunning(start[0], bucket))
		b.reads(".mine-status", "It runs "+start[0])
		b.reads(".verdict", "From "+start[1]+" to 2.0.0,")
	}
}

func TestAResourceThatNeitherVersionHasGetsNoAllClear(t *testing.T) {
	t.Parallel()
	const gateway = "acme:net/gateway:Gateway"
	b := newTab(t, invented(t).file)
	for only, want := range map[string]string{
		gateway:                         "Nothing to compare. Neither 1.0.0 nor 1.1.0 has net.Gateway.",
		"acme:net/gait:Gait":            "Nothing to compare. No archived release has acme:net/gait:Gait.",
		gateway + ",acme:sql/user:User": "From 1.0.0 to 1.1.0, for your 1 resource: no API or docs changes found. Neither 1.0.0 nor 1.1.0 has net.Gateway.",
	} {
		b.open(comparePage + "?only=" + only + "#1.0.0...1.1.0")
		b.sees(".verdict", want)
	}
	b.copies(".copy-markdown", "## acme\n\n"+eval[string](b, `text(one(".verdict"))`)+"\n"+b.linkBack())
}

func TestAnUnarchivedVersionLeadsToTheNearest(t *testing.T) {
	t.Parallel()
	b := newTab(t, invented(t).file)
	for _, c := range []struct{ pair, problem, offer string }{
		{"1.0.0..3.0.0", "3.0.0 is not in this archive.", "Compare 1.0.0 with 2.0.0, the nearest it has. It leaves out what changed between 2.0.0 and 3.0.0."},
		{"1.1.5...latest", "1.1.5 is not in this archive.", "Compare 1.1.0 with 2.0.0, the nearest it has. It also includes what changed between 1.1.0 and 1.1.5."},
		{"2.0.0-rc.1...0.9.0", "2.0.0-rc.1 and 0.9.0 are not in this archive.", "Compare 2.0.0 with 1.0.0, the nearest it has. " +
			"It leaves out what changed between 0.9.0 and 1.0.0. It also includes what changed between 2.0.0-rc.1 and 2.0.0."},
	} {
		b.open(comparePage + "?only=" + bucket + "#" + c.pair)
		b.sees(".verdict", c.problem)
		b.sees(".result", c.offer)
		b.sees(".copy-markdown:enabled")
	}
	b.click(".nearest a")
	b.reads(".verdict", "From 2.0.0 to 1.0.0, for your 1 resource")
	for pair, problem := range map[string]string{"2.0.0...2.1.0": "2.1.0", "next...2.0.0": "next"} {
		b.open(comparePage + "#" + pair)
		b.sees(".verdict", problem+" is not in this archive. It has 1.0.0 to 2.0.0; choose from those.")
	}
}

func TestCompareSaysBetweenWhereTheArchiveSkipsReleases(t *testing.T) {
	t.Parallel()
	b := newTab(t, patchy(t).served)
	b.open(comparePage + "?only=" + password + "#1.0.0...2.0.0")
	b.unfold()
	b.sees(".change:not(.docs) .links", "2.0.0", "between 1.0.0 and 1.2.0")
	b.copies(".copy-markdown", strings.ReplaceAll(`## acme

From 1.0.0 to 2.0.0, for your 1 resource: 1 breaking change.

### 'Password' ('acme:index/password:Password')

- **breaking** input 'legacySeed': removed (2.0.0)
- **addition** input 'minLower': added: 'number' (between 1.0.0 and 1.2.0)

**Not listed here:** 1 docs change. `, "'", "`")+b.linkBack()[1:])
}

func TestThePickerAddsOnlyWhatWasMeant(t *testing.T) {
	t.Parallel()
	const chosen = ".chosen [aria-label^=Remove]"
	b := newTab(t, invented(t).file)
	for typed, want := range map[string][]string{
		"sql database instance":          {"sql.DatabaseInstance ×"},
		"acme_sql_database_instance":     {"sql.DatabaseInstance ×"},
		"pulumi_acme.storage.get_bucket": {"storage.getBucket ×"},
		"bucket policy":                  {"storage.BucketPolicy ×"},
		"Password User":                  {"Password ×", "sql.User ×"},
		`["sql.User", "net gate"]`:       {"net.Gate ×", "sql.User ×"},
	} {
		b.open(comparePage)
		b.add(typed)
		b.sees(chosen, want...)
	}

	b.open(comparePage)
	b.add("storage_bucket, Password") // storage.Bucket, or firebase.StorageBucket
	b.sees(".mine-status", "Which do you mean by “storage_bucket”?")
	b.sees(".offered button", "+ firebase.StorageBucket", "+ storage.Bucket")
	b.sees(chosen, "Password ×")
	b.click(".offered button", "storage.Bucket")
	b.sees(chosen, "Password ×", "storage.Bucket ×")
	b.sees(".offered button")
	b.add("sql instance")
	b.sees(".offered button", "+ sql.DatabaseInstance")
	b.sees(chosen, "Password ×", "storage.Bucket ×")
}

// scriptBytes adds up the compare page's data among some requests.
func scriptBytes(t testing.TB, dist, base string, requests []string) (total int64) {
	t.Helper()
	for _, request := range requests {
		if name := strings.TrimPrefix(request, base); strings.Contains(name, "compare") && strings.HasSuffix(name, ".js") {
			info, err := os.Stat(filepath.Join(dist, name))
			must(t, err)
			total += info.Size()
		}
	}
	return total
}

func TestChosenResourcesLoadTheirOwnDataAndMissNothing(t *testing.T) {
	t.Parallel()
	s := patchy(t)
	b, dist := newTab(t, s.file), filepath.Join(s.dir, "dist")
	shown := func(provider, only string) (texts []string) {
		b.open(provider + "/compare/index.html?only=" + only)
		for _, pair := range []string{"1.0.0...1.1.0", "1.1.0...2.0.0", "1.0.0...2.1.0"} {
			eval[bool](b, fmt.Sprintf(`new Promise((done) => {
				addEventListener("hashchange", () => done(true));
				location.hash = %q;
			})`, pair))
			texts = append(texts, until(b, comparedWhole, "a loaded page", func(got string) bool { return got != "" }))
		}
		return texts
	}
	// Renames both ways, of one and of several; a resource with a method.
	for _, only := range []string{"knots:a/first:First", "knots:a/third:Third", "knots:b/left:Left", "knots:b/right:Right", "knots:g/rig:Rig"} {
		want := shown("knots", only)
		b.take(&b.requests)
		sameTexts(t, only, shown("wide", only), want)
		if size := scriptBytes(t, dist, s.file, b.take(&b.requests)); size > 60_000 {
			t.Errorf("%s loads %d bytes", only, size)
		}
	}

	isLarge := func(url string) bool { return strings.Contains(url, "compare-x") }
	b.open("wide/compare/index.html#1.0.0...2.0.0")
	b.reads(".verdict", "From")
	if slices.ContainsFunc(b.take(&b.requests), isLarge) {
		t.Error("two releases between which the large resource stays the same load it")
	}
	b.open("wide/compare/index.html?only=knots:z/ballast:Ballast#2.0.0...2.1.0")
	b.reads(".verdict", "300 additions")
	requests := b.take(&b.requests)
	if size := scriptBytes(t, dist, s.file, requests); size > 60_000 || !slices.ContainsFunc(requests, isLarge) {
		t.Errorf("the large resource should have a compressed script of its own; the page loads %d bytes", size)
	}
	sameAsDiff(t, s, everyPair("wide", knots.versions[:4], ""))
}
