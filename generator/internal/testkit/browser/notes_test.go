package browser

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/annals-archive/annals/generator/internal/testkit/gittest"
)

const (
	crate        = "acme:box/crate:Crate"
	noteInMarkup = "<img src=x onerror=go()> @everyone"
)

// noted is a provider whose API never changes, so that all there is to say is in its notes. 1.3.0 has no tag.
var noted = shared(func(t testing.TB, dir string) { prepareNoted(t, dir, "") })

// prepareNoted writes the sources of noted, with some more fixes in 1.1.0.
func prepareNoted(t testing.TB, dir, moreFixes string) {
	gittest.Isolate(t)
	own, upstream := gittest.New(t), gittest.New(t)
	changelog := ""
	for n, entries := range []string{
		"FEATURES:\n* first",
		"BUG FIXES:\n* `acme_crate` keeps its `lid_size` " + noteInMarkup + "\n* `acme_db_tray` drains\n* logs are quieter" + moreFixes,
		"BREAKING CHANGES:\n* logins expire sooner\n* `acme_db_tray` is shallower",
	} {
		changelog = fmt.Sprintf("## 5.%d.0\n\n%s\n\n", n, entries) + changelog
		pin := upstream.Commit("Release", gittest.Files{"CHANGELOG.md": changelog}, fmt.Sprintf("v5.%d.0", n))
		own.Commit("Upgrade terraform-provider-acme", gittest.Files{
			"upstream": gittest.Submodule(pin),
			"provider/cmd/pulumi-resource-acme/bridge-metadata.json": `{"auto-aliasing": {"resources": {
				"acme_crate": {"current": "` + crate + `"}, "acme_db_tray": {"current": "acme:bin/tray:Tray"}}}}`,
		}, fmt.Sprintf("v1.%d.0", n))
	}
	for n := range 4 {
		publish(t, dir, "acme", fmt.Sprintf("1.%d.0", n),
			"resources:\n  "+crate+": {inputProperties: {key: string}}\n  acme:bin/tray:Tray: {inputProperties: {depth: number}}\n")
	}
	write(t, filepath.Join(dir, "content", "providers.yaml"),
		fmt.Sprintf("providers: [{name: acme, dir: ../acme, repo: %q, upstream: %q}]\n", own.Dir, upstream.Dir))
}

const crateFix = "acme_crate keeps its lid_size " + noteInMarkup

func TestNotesObeyTheFiltersOfARelease(t *testing.T) {
	b := newTab(t, noted(t).file)
	b.open("acme/1.1.0/index.html")
	b.sees(".said", "logs are quieter", "acme_db_tray drains", crateFix)
	b.fill("[name=q]", "lidSize")
	b.sees(".said", crateFix)
	b.sees(".filter-status", "Showing 1 of 3 notes.")
	b.open("acme/1.1.0/index.html")
	b.pick("[name=module]", "bin")
	b.sees(".said", "acme_db_tray drains")

	b.open("acme/1.2.0/index.html?only=" + crate)
	b.sees(".said", "logins expire sooner")
}

func TestCompareHasNotes(t *testing.T) {
	noted(t).bothWays(t, func(b *tab) {
		b.open(comparePage + "#1.1.0...1.2.0")
		b.sees(".verdict.breaking", "From 1.1.0 to 1.2.0: 2 breaking notes; no breaking API changes found.")
		loaded := slices.DeleteFunc(b.take(&b.requests), func(url string) bool { return !strings.Contains(url, "compare-notes") })
		if len(loaded) != 1 {
			t.Errorf("one release's notes take %q", loaded)
		}

		b.open(comparePage + "?only=" + crate + "#1.0.0...1.3.0")
		b.sees(".said", "logins expire sooner", "logs are quieter", crateFix)
		b.sees(".verdict.notice", "From 1.0.0 to 1.3.0, for your 1 resource: no API or docs changes found. For everybody: 1 breaking note.")
		b.sees(".about-notes", "Notes may be missing for 1.3.0.")
		b.holds(`!document.querySelector(".result img")`)

		b.open(comparePage + "?only=acme:bin/tray:Tray#1.1.0...1.2.0")
		b.sees(".said", "logins expire sooner", "acme_db_tray is shallower")

		b.open(comparePage + "#1.2.0...1.0.0")
		b.reads(".about-notes", "Terraform provider 5.2.0 → 5.0.0. The notes describe the way up")
	})
}

func TestAChosenResourceLoadsItsOwnNotesAndTheUrgent(t *testing.T) {
	var fixes strings.Builder
	for n := range 400 {
		fmt.Fprintf(&fixes, "\n* `acme_db_tray` has fix %d%s", n, strings.Repeat(" and more", 150))
	}
	s := build(t, func(t testing.TB, dir string) { prepareNoted(t, dir, fixes.String()) })
	b := newTab(t, s.file)
	b.open(comparePage + "?only=" + crate + "#1.0.0...1.2.0")
	b.sees(".said", "logins expire sooner", "logs are quieter", crateFix)
	loaded := slices.DeleteFunc(b.take(&b.requests), func(url string) bool { return !strings.Contains(url, "compare-notes") })
	if size := scriptBytes(t, filepath.Join(s.dir, "dist"), s.file, loaded); size > 2500 {
		t.Errorf("three notes take %d bytes: %q", size, loaded)
	}
	b.open(comparePage + "?only=acme:bin/tray:Tray#1.0.0...1.2.0")
	b.reads(".verdict", "1 breaking note;")
	b.reads(".topics", "402 fixes")
	b.copied(".copy-markdown", "a comment with the breaking notes", func(got string) bool {
		return len(got) < 65_536 && strings.Contains(got, "is shallower") && strings.Contains(got, "**Not listed here:** 402 fixes. [The whole comparison](<"+s.served)
	})
}

func TestCopyingTheNotesOnAStack(t *testing.T) {
	b := newTab(t, noted(t).served)
	b.open(comparePage + "#1.0.0...1.2.0")
	b.dropStack(stackRunning("1.0.0", crate))
	b.reads(".verdict.notice", "your stack")
	b.copies(".copy-markdown", strings.ReplaceAll(`## acme

From 1.0.0 to 1.2.0, no change was found that affects your stack. For everybody: 1 breaking note. Terraform provider 5.0.0 → 5.2.0.

### The whole provider

- **breaking note** “logins expire sooner” (1.2.0; Terraform provider 5.2.0, CHANGELOG.md)
- **fix** “logs are quieter” (1.1.0; Terraform provider 5.1.0, CHANGELOG.md)

### 'box.Crate' ('acme:box/crate:Crate')

- **fix** “'acme_crate' keeps its 'lid_size' \<img src=x onerror=go()\> @&NoBreak;everyone” (1.1.0; Terraform provider 5.1.0, CHANGELOG.md)
`, "'", "`")+b.linkBack())
}

func TestCompareGivesNoVerdictWithoutItsNotes(t *testing.T) {
	s := noted(t)
	scripts, err := filepath.Glob(filepath.Join(s.dir, "dist", "assets", "*compare-notes*"))
	must(t, err)
	for _, script := range scripts {
		must(t, os.Rename(script, script+".away"))
		t.Cleanup(func() { must(t, os.Rename(script+".away", script)) })
	}
	b := newTab(t, s.file)
	b.open(comparePage + "#1.1.0...1.2.0")
	b.reads(".verdict", "Could not load")
	b.holds(`one(".copy-markdown").disabled`)
	b.take(&b.faults)
}

func TestSearchFindsNotesAndTerraformNames(t *testing.T) {
	finds(t, noted(t), map[string][]string{
		"acme_db_tray":  {"bin.Tray", "bin.Tray in 1.2.0", "bin.Tray in 1.1.0"},
		"acme_db":       {"bin.Tray"},
		"crate lidSize": {"box.Crate in 1.1.0"},
		"logins expi":   {"1.2.0"},
		"logins drains": {},
	})
	b := newTab(t, noted(t).file)
	b.open("search/index.html#q=everyone")
	b.sees("[role=option] .note", crateFix)
	b.click("[role=option]")
	b.sees(".citation:target .said", crateFix)
}
