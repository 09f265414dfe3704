package generator_test

import (
	"encoding/json"
	"encoding/xml"
	"fmt"
	"strings"
	"testing"

	"github.com/annals-archive/annals/generator/internal/testkit/gittest"
	"github.com/annals-archive/annals/generator/internal/testkit/sdktest"
)

const (
	crateTimeline = "acme/resources/box/crate/index.html"
	upstreamFiles = "https://github.com/acme/terraform-provider-acme/blob/HEAD/"
)

// publishNaming publishes a release with the API of grownSpec(0), whose package names a repository.
func (p *project) publishNaming(repository, version string, day int) {
	files := sdktest.TypeScript(p.t, grownSpec(0), version)
	files["package.json"] = strings.Replace(files["package.json"], "{", fmt.Sprintf(`{"repository": %q,`, repository), 1)
	p.Publish(p.t, version, day, files)
}

// newNoted returns a project, with no repository configured yet, whose 2.0.0 has the API of 1.0.0 and the given notes.
func newNoted(t *testing.T, entries, guide string) *bridged {
	b := newBridged(t)
	b.tagWith(0, gittest.Files{".gitmodules": "[submodule \"upstream\"]\npath = upstream\nurl = https://github.com/acme/terraform-provider-acme.git\n"})
	pin := b.upstream.Commit("Release", gittest.Files{
		"CHANGELOG.md": "## 6.0.0\n\n" + entries + "\n\n" + b.changelog, "website/docs/guides/version_6_upgrade.html.markdown": guide,
	}, "v6.0.0")
	b.own.Commit("Tidy the makefile", gittest.Files{"upstream": gittest.Submodule(pin)}, "v2.0.0")
	b.publishNaming("https://github.com/acme/pulumi-acme", "1.0.0", 1)
	b.publishNaming("https://github.com/acme/pulumi-acme", "2.0.0", 2)
	return b
}

func TestNotesAreOnEveryPage(t *testing.T) {
	b := newNoted(t, "BREAKING CHANGES:\n* provider: logins expire sooner\n\nNOTES:\n* Old regions will close\n\n"+
		"BUG FIXES:\n* `acme_crate` keeps its lid; see [why](docs/lids.md#why) and [the site](/docs/lids)",
		"# Upgrading\n\n## Resource: `acme_crate`\n\nCrates are now **locked**.")
	b.build()
	site := b.configure(b.folders()).build()
	b.wantWarnings()
	b.afresh().configure(b.folders()).wantSite(site)

	const verdict = "1 breaking note and 1 upgrade guide section to read. No API or docs changes found. The notes tell of 1 fix and 1 remark."
	wantInOrder(t, "the release", site["acme/2.0.0/index.html"],
		`class="verdict breaking"`, "1 breaking note and 1 upgrade guide section; no breaking API changes found.",
		`id="breaking-notes"`, `id="guide-notes"`, `id="fix-notes"`, `id="remark-notes"`, `id="other-notes"`, "Terraform provider 5.0.0 → 6.0.0",
		"The whole provider", "logins expire sooner", "Terraform provider 6.0.0", upstreamFiles+"CHANGELOG.md#600", "Old regions will close",
		"<details", "Tidy the makefile", "https://github.com/acme/pulumi-acme/commit/",
		`id="`+crateToken+`"`, `resources/box/crate/index.html#v2.0.0"`, "<strong>locked</strong>", "upgrade.html.markdown#resource-acme_crate",
		`<a href="`+upstreamFiles+`docs/lids.md#why">why</a> and the site`)
	wantInOrder(t, "the timeline", site[crateTimeline],
		"In Terraform: <code>acme_crate</code>", `id="v2.0.0"`, ">guide<", "locked", ">fix<", "keeps its lid", `id="v1.0.0"`, "Present in 1.0.0")
	if strings.Contains(site[crateTimeline], "Present in 2.0.0") || strings.Contains(site[crateTimeline], "logins") {
		t.Error("the timeline takes notes for an appearance, or has a note that is not its own")
	}
	for _, name := range []string{"index.html", "acme/index.html"} {
		wantInOrder(t, name, site[name], `>1 breaking note</span>`, "1 fix", "no API changes")
	}
	for _, name := range []string{"feed.xml", "acme/feed.xml"} {
		wantInOrder(t, name, site[name], verdict, "5.0.0 → 6.0.0", "breaking note: “provider: logins expire sooner”", "keeps its lid", "1 more note")
	}
	var list struct {
		Releases []struct{ Notes map[string]int }
	}
	if err := json.Unmarshal([]byte(site["acme/releases.json"]), &list); err != nil || list.Releases[0].Notes["breaking"] != 1 {
		t.Errorf("releases.json has %+v (%v), want a breaking note", list, err)
	}
}

func TestMarkupInANoteStaysText(t *testing.T) {
	const markup = "<img src=x onerror=go()> </script><script>go()</script> [a](javascript:go()) ![b](https://example.org/b.png) ![c](c.png)"
	b := newNoted(t, "BREAKING CHANGES:\n* `acme_crate` "+markup, "## `acme_crate` `<script>go()</script>`\n\n"+markup)
	site := b.configure(b.folders()).build()
	var feed struct {
		Content []string `xml:"entry>content"`
	}
	if err := xml.Unmarshal([]byte(site["feed.xml"]), &feed); err != nil || len(feed.Content) != 1 {
		t.Fatalf("the feed has %q (%v)", feed.Content, err)
	}
	site["the feed's HTML"] = feed.Content[0]
	for _, name := range []string{"acme/2.0.0/index.html", crateTimeline, "the feed's HTML"} {
		wantTexts(t, name, site[name], "&lt;img src=x onerror=go()&gt;", "&lt;script&gt;go()")
	}
	for name, text := range site {
		for _, live := range []string{"<img src=x", "<script>go", `href="javascript:`, `b.png"`, `c.png"`} {
			if strings.Contains(text, live) && !strings.HasSuffix(name, ".json") {
				t.Errorf("%s holds %s", name, live)
			}
		}
	}
}

func TestPagesSayWhyNotesAreMissing(t *testing.T) {
	b := newBridged(t)
	b.tag(0)
	site := b.release(0, 1).configure(b.folders()).build()
	wantTexts(t, "the release", site["acme/1.1.0/index.html"], "Notes are missing (1.1.0: the repository has no tag for it).")
	wantTexts(t, "the timeline", site[crateTimeline], "Notes may be missing for 1.1.0.")
	wantTexts(t, "the overview", site["acme/index.html"], "notes incomplete")
	wantTexts(t, "the feed", site["feed.xml"], "Notes may be missing for this release.")

	b.tag(1)
	site = b.build()
	wantTexts(t, "the timeline", site[crateTimeline], "keeps slot1")
	b.afresh().configure(b.folders()).wantSite(site)
}

func TestPagesLinkToTheRepositoryWithNoSetting(t *testing.T) {
	for repository, want := range map[string][]string{
		"git+https://github.com/acme/p.git": {
			"https://github.com/acme/p", "https://github.com/acme/p/releases/tag/v1.1.0", "https://github.com/acme/p/compare/v1.0.0...v1.1.0",
		},
		"https://git.example.net/p": {"https://git.example.net/p"},
		"http://github.com/acme/p":  nil,
	} {
		p := newProject(t)
		p.publishNaming(repository, "1.0.0", 1)
		p.publishNaming(repository, "1.1.0", 2)
		site := p.build()
		_, aside, _ := strings.Cut(site["acme/1.1.0/index.html"], "<aside")
		if got := strings.Count(aside, `href="http`); got != len(want) {
			t.Errorf("%s gives %d links, want %q", repository, got, want)
		}
		for _, href := range want {
			wantTexts(t, "the release", aside, `href="`+href+`"`)
			wantTexts(t, "the overview", site["acme/index.html"], `href="`+want[0]+`">Repository`)
		}
	}
}

func TestANoteOnAServiceGoesWithItsResources(t *testing.T) {
	b := newNoted(t, "BUG FIXES:\n* box: updates keep their masks\n* billing: totals add up", "")
	site := b.configure(b.folders()).build()
	wantInOrder(t, "the release", site["acme/2.0.0/index.html"], "The whole provider", "totals add up", "<h3>box", "about the service", "keep their masks")
	wantInOrder(t, "the timeline", site[crateTimeline], "about the service", "keep their masks")
	wantNoTexts(t, "the timeline", site[crateTimeline], "totals add up")
}

func TestANoteThatItsReleaseRevertsIsNotInForce(t *testing.T) {
	b := newNoted(t, "BREAKING CHANGES:\n* marked `lid_size` as required on new `acme_crate` resources (#7)\n* `acme_crate` is locked\n\n"+
		"NOTES:\n* box: reverted requiring `lid_size` on new `acme_crate` resources, instead it has a default (#9)", "")
	site := b.configure(b.folders()).build()
	wantInOrder(t, "the release", site["acme/2.0.0/index.html"], "1 breaking note;", "is locked", "reverted requiring", "reverted in 6.0.0", "marked")
}
