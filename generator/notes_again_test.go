package generator_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/annals-archive/annals/generator/internal/testkit/gittest"
	"github.com/annals-archive/annals/generator/internal/testkit/sdktest"
	"github.com/annals-archive/annals/generator/internal/testkit/sitetest"
)

func (p *project) wantQuoted(version string, want ...string) {
	p.t.Helper()
	var got []string
	for _, note := range p.report(version).Notes {
		got = append(got, note.Text)
	}
	if fmt.Sprint(got) != fmt.Sprint(want) {
		p.t.Errorf("%s has the notes %q, want %q", version, got, want)
	}
}

func TestChangelogThatIsWrittenUpAfterTheTagIsReadAgain(t *testing.T) {
	b := newBridged(t)
	b.own.Commit("Start", gittest.Files{"CHANGELOG.md": "## 1.0.0\n* First\n"}, "v1.0.0")
	b.own.Commit("Work", gittest.Files{"CHANGELOG.md": "## Unreleased\n* Lamps\n## 1.0.0\n* First\n"}, "v1.1.0")
	b.release(0, 1).configure(fmt.Sprintf("repo: %q", b.own.Serve("").URL)).build()
	b.wantQuoted("1.1.0", "Work")

	b.own.Commit("Write it up", gittest.Files{"CHANGELOG.md": "## 1.1.0\n* Lamps\n## 1.0.0\n* First\n"})
	site := b.build()
	b.wantQuoted("1.1.0", "Lamps")
	withoutGit(t, func() {
		b.wantSite(site)
		b.wantWarnings()
	})
}

func TestWrongRepositoryIsForgottenAndASlipLosesNothing(t *testing.T) {
	b := newBridged(t)
	wrong := gittest.New(t)
	wrong.Commit("Begin", nil, "v1.0.0")
	wrong.Commit("Of something else", nil)
	wrong.Commit("Also of something else", nil, "v1.1.0")
	wrong.Commit("And more", nil, "v1.2.0")
	b.own.Commit("Start", nil, "v1.0.0")
	b.own.Commit("Add lamps", nil, "v1.1.0")
	b.release(0, 1, 2).configure(fmt.Sprintf("repo: %q", wrong.Serve("").URL)).build()

	b.keepOnlyRecords()
	keys := fmt.Sprintf("repo: %q", b.own.Serve("").URL)
	site := b.configure(keys).build()
	b.wantQuoted("1.1.0", "Add lamps")
	b.wantQuoted("1.2.0")
	b.afresh().configure(keys).wantSite(site)

	b.configure(fmt.Sprintf("repo: %q", gittest.New(t).Dir)).wantSite(site)
}

func TestDamagedCloneIsMadeAfresh(t *testing.T) {
	b := newBridged(t)
	b.tag(0, 1)
	keys := fmt.Sprintf("repo: %q, upstream: %q", b.own.Serve("").URL, b.upstream.Serve("").URL)
	b.release(0, 1).configure(keys).build()
	packs, _ := filepath.Glob(filepath.Join(b.opts.Store, "cache", "git", "*", "objects", "pack", "*.pack"))
	if len(packs) == 0 {
		t.Fatal("the clones have no packs")
	}
	for _, pack := range packs {
		b.remove(pack)
		sitetest.Write(t, pack, "PACK")
	}
	b.tag(2)
	b.release(2).build()
	b.wantWarnings()
	b.wantNotes("1.1.0", "5.0.0 to 5.1.0", "5.1.0")
	b.wantNotes("1.2.0", "5.1.0 to 5.2.0", "5.2.0")
}

func TestReleaseWithNoDateTakesItsTags(t *testing.T) {
	b := newBridged(t)
	b.tag(0, 1)
	dir := filepath.Dir(b.opts.Config)
	for n, version := range []string{"1.0.0", "1.1.0"} {
		sitetest.Write(t, filepath.Join(dir, "schemas", version+".json"), sdktest.Schema(t, grownSpec(n), version))
	}
	sitetest.Write(t, b.opts.Config, fmt.Sprintf("base_url: https://example.org/\nproviders: [{name: acme, dir: schemas, repo: %q}]", b.own.Dir))
	wantTexts(t, "the feed", b.build()["acme/feed.xml"], "<updated>2023-11-14T22:13:21Z", "<updated>2023-11-14T22:13:22Z")
}

func TestBuildsSayOnceHowToGetNotes(t *testing.T) {
	b := newBridged(t)
	for n := range 3 {
		b.tagWith(n, gittest.Files{".gitmodules": "[submodule \"upstream\"]\n\turl = https://example.org/terraform-provider-acme.git\n"})
	}
	said := func(text string) bool {
		b.build()
		return strings.Contains(strings.Join(b.noted, "\n"), text)
	}
	b.releaseWith(0, map[string]string{
		"package.json": `{"name": "@acme/pulumi-acme", "version": "1.0.0", "repository": "https://example.org/pulumi-acme", "pulumi": {"resource": true, "name": "acme"}}`,
	})
	if !said("`repo:`") || said("`repo:`") {
		t.Error("the first build alone should say what repo gives")
	}
	const upstream = "`upstream: https://example.org/terraform-provider-acme.git`"
	if b.release(1).configure(fmt.Sprintf("repo: %q", b.own.Dir)); !said(upstream) {
		t.Errorf("the build with repo said %q", b.noted)
	}
	if b.release(2); said(upstream) {
		t.Error("a later build said it again")
	}
}

// notesWorld has a provider's repository, which may be shallow, and another's with the same tags.
type notesWorld struct {
	*bridged
	other    *gittest.Repo
	releases int
	chapters map[int]string // of the provider's own changelog, by minor version
	keys     string
}

func (w *notesWorld) writeChangelog() gittest.Files {
	text := "# Changes\n"
	for n := w.releases; n >= 0; n-- {
		text += w.chapters[n]
	}
	return gittest.Files{"CHANGELOG.md": text}
}

func (w *notesWorld) happen(random *rand.Rand) string {
	what := pick(random, "release", "release", "edit", "edit upstream", "deepen", "change repo")
	switch n := random.IntN(w.releases); what {
	case "release":
		n = w.releases
		w.chapters[n] = pick(random, "", "## Unreleased\n* Soon\n", fmt.Sprintf("## 1.%d.0\n* On time\n", n))
		w.own.Commit(fmt.Sprint("Fix slot", n), nil)
		w.tagWith(n, w.writeChangelog())
		w.other.Commit(fmt.Sprint("Fix something else ", n), nil, fmt.Sprintf("v1.%d.0", n))
		w.release(n)
		w.releases++
	case "edit":
		w.chapters[n] = fmt.Sprintf("## 1.%d.0\n%s", n, pick(random, "* Late\n", "* Later\n* And longer\n"))
		w.own.Commit("Edit the changelog", w.writeChangelog())
	case "edit upstream":
		w.changelog = strings.Replace(w.changelog, fmt.Sprint("keeps slot", n), fmt.Sprint("now keeps slot", n), 1)
		w.upstream.Commit("Edit the changelog", gittest.Files{"CHANGELOG.md": w.changelog})
	case "deepen":
		w.remove(filepath.Join(w.own.Dir, "shallow"))
	case "change repo":
		w.keys = pick(random, w.folders(), fmt.Sprintf("repo: %q", w.other.Dir))
	}
	return what
}

func TestGrownNotesEqualACleanBuildsWhateverHappens(t *testing.T) {
	for seed := range uint64(*histories) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			random := rand.New(rand.NewPCG(seed, 1))
			w := &notesWorld{bridged: newBridged(t), other: gittest.New(t), releases: 2, chapters: map[int]string{}}
			w.other.Commit("Begin", nil, "v1.0.0")
			w.other.Commit("Go on", nil, "v1.1.0")
			w.tag(0)
			cut := w.own.Commit("Fix the door", nil)
			w.tag(1)
			if err := os.WriteFile(filepath.Join(w.own.Dir, "shallow"), []byte(cut+"\n"), 0o666); err != nil {
				t.Fatal(err)
			}
			w.keys = w.folders()
			w.release(0, 1).configure(w.keys).build()
			var story []string
			for range 10 {
				story = append(story, w.happen(random))
				grown, clean := w.configure(w.keys).build(), w.afresh().configure(w.keys).build()
				if names := sitetest.Differences(grown, clean); len(names) > 0 {
					t.Fatalf("after %q, these are stale: %v", story, names)
				}
			}
		})
	}
}
