package upstream

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/annals-archive/annals/generator/internal/model/record"
	"github.com/annals-archive/annals/generator/internal/testkit/gittest"
)

func TestCommitsAreClassedBeforeAnyIsDropped(t *testing.T) {
	w := newWorld(t)
	w.reader.Upstream = Location{}
	w.own.Commit("Start", nil, "v1.0.0")
	for _, message := range []string{
		"Bump x/text to 0.14.0", "Fix the door", "Update renovate.json", "Fix release verification", "fixup",
		"feat: take a set of trays\n\nBREAKING CHANGE: order is ignored", "Upgrade x/net to 0.23.0 for CVE-2023-45288",
		"BREAKING: update the default version of Disk to 1.29",
	} {
		w.own.Commit(message, nil)
	}
	w.own.Commit("fix(deps)!: drop node 16", nil, "v1.1.0")
	span := w.mustRead(at("1.0.0"), at("1.1.0"))[0]
	expectLines(t, told(span),
		"provider 1.1.0 breaking: fix(deps)!: drop node 16",
		"provider 1.1.0 breaking: BREAKING: update the default version of Disk to 1.29",
		"provider 1.1.0 security: Upgrade x/net to 0.23.0 for CVE-2023-45288",
		"provider 1.1.0 breaking: feat: take a set of trays",
		"provider 1.1.0 other: fixup", "provider 1.1.0 other: Fix release verification", "provider 1.1.0 other: Update renovate.json",
		"provider 1.1.0 fix: Fix the door")
	if span.LeftOut != (record.LeftOut{Bumps: 1}) {
		t.Errorf("it left out %+v", span.LeftOut)
	}
}

func TestEveryUpstreamTagHasItsEntriesOrAGap(t *testing.T) {
	w := newWorld(t)
	tagUpstream := func(version, changelog string) {
		w.commits[version] = w.upstream.Commit("Release", gittest.Files{"CHANGELOG.md": changelog}, "v"+version)
	}
	tagUpstream("5.1.0", "## 5.1.0\n* One\n")
	tagUpstream("5.1.1", "## 5.1.0\n* One\n")
	tagUpstream("5.2.0", "## 5.2.0\n* Two\n* Two\n* None\n## 5.1.0\n* One\n")
	tagUpstream("6.0.0", "## 6.0.0\n* Six\n")
	w.upstream.Commit("A backport, tagged later", nil, "v5.3.0")
	w.release("1.0.0", "5.1.0")
	w.release("1.1.0", "6.0.0")
	span := w.mustRead(at("1.0.0"), at("1.1.0"))[0]
	expectLines(t, told(span), "5.1.0 to 6.0.0", "upstream 6.0.0 other: Six CHANGELOG.md", "upstream 5.2.0 other: Two CHANGELOG.md",
		"gap: the upstream changelog has no entries for 5.1.1")
	if span.LeftOut != (record.LeftOut{Repeats: 1, Empty: 1, Bumps: 1}) || span.Quotes[1].Ref != w.commits["5.2.0"] {
		t.Errorf("it left out %+v, and cites %s", span.LeftOut, span.Quotes[1].Ref)
	}
}

func TestDefaultsOfGit3(t *testing.T) {
	w := newWorld(t)
	w.release("1.0.0", "1.0.0")
	w.release("1.1.0", "1.1.0")
	w.reader.Repo = Location{URL: w.own.Serve("").URL}
	mustGit(t, "config", "--global", "safe.bareRepository", "explicit")
	mustGit(t, "config", "--global", "init.defaultObjectFormat", "sha256")
	t.Setenv("GIT_DEFAULT_HASH", "sha256")
	for range 2 {
		expectLines(t, told(w.mustRead(at("1.0.0"), at("1.1.0"))[0]), firstSpan...)
	}

	modern := gittest.New(t)
	modern.Commit("Start", nil, "v1.0.0")
	if id := modern.Commit("Add lamps", nil, "v1.1.0"); len(id) != 64 {
		t.Fatalf("the commit %s is not named by SHA-256", id)
	}
	w.reader.Repo, w.reader.Upstream = Location{URL: modern.Serve("").URL}, Location{}
	for range 2 {
		expectLines(t, told(w.mustRead(at("1.0.0"), at("1.1.0"))[0]), "provider 1.1.0 feature: Add lamps")
	}
}

func TestShallowCloneThatHidesAMergedBranchGivesAGap(t *testing.T) {
	w := newWorld(t)
	w.reader.Upstream = Location{}
	base := w.own.Commit("Start", nil, "v1.0.0")
	w.own.Commit("Fix the door", nil)
	branch := w.own.Commit("Fix the lamp", nil)
	w.own.Git("config", "user.name", "test")
	w.own.Git("config", "user.email", "test@example.org")
	w.own.Git("tag", "v1.1.0", w.own.Git("commit-tree", "-m", "Merge", "-p", base, "-p", branch, base+"^{tree}"))
	if err := os.WriteFile(filepath.Join(w.own.Dir, "shallow"), []byte(branch+"\n"), 0o666); err != nil {
		t.Fatal(err)
	}
	expectLines(t, told(w.mustRead(at("1.0.0"), at("1.1.0"))[0]), "gap: the clone lacks the commits between the two tags")
}
