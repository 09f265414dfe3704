package upstream

import (
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/annals-archive/annals/generator/internal/model/record"
	"github.com/annals-archive/annals/generator/internal/testkit/gittest"
)

const login = "reader:hunter2-secret"

var firstSpan = []string{"1.0.0 to 1.1.0", "upstream 1.1.0 fix: Fixed `acme_oven` CHANGELOG_v1.md"}

// contents returns the names and bytes of all the files under a folder.
func contents(t *testing.T, dir string) string {
	t.Helper()
	var all strings.Builder
	err := filepath.WalkDir(dir, func(path string, e fs.DirEntry, err error) error {
		if err != nil || e.IsDir() {
			return err
		}
		data, err := os.ReadFile(path)
		fmt.Fprintln(&all, path, string(data))
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return all.String()
}

func mustGit(t *testing.T, args ...string) string {
	t.Helper()
	output, err := exec.Command("git", args...).CombinedOutput()
	if err != nil {
		t.Fatalf("git %v: %v\n%s", args, err, output)
	}
	return string(output)
}

func TestURLIsClonedWithoutFilesThatAreNotRead(t *testing.T) {
	w := newWorld(t)
	w.own.Commit("Start", gittest.Files{"sdk/big.txt": "never read", plugin + "schema.json": "{}"})
	w.release("1.0.0", "1.0.0")
	w.own.Commit("Update dependencies", gittest.Files{plugin + "schema.json": "{ }"})
	w.release("1.1.0", "1.1.0")
	own, upstream := w.own.Serve(login), w.upstream.Serve("")
	w.reader.Repo, w.reader.Upstream = Location{URL: own.WithLogin(login)}, Location{URL: upstream.URL}

	for again := range 2 {
		expectLines(t, told(w.mustRead(at("1.0.0"), at("1.1.0"))[0]), firstSpan...)
		if a, b := int(own.Visits.Load()), int(upstream.Visits.Load()); a != 2+again || b != 2+again {
			t.Errorf("there were %d and %d fetches; want one for the tags each time, and one for the files", a, b)
		}
	}
	dir := newClone(w.reader.Repo, w.reader.CacheDir).dir
	big := w.own.Git("rev-parse", "main:sdk/big.txt")
	if strings.Contains(mustGit(t, "--git-dir", dir, "cat-file", "--batch-all-objects", "--batch-check"), big) {
		t.Error("a file that was not needed was fetched")
	}
	if strings.Contains(contents(t, w.reader.CacheDir), "hunter2") {
		t.Error("the login was written to the cache")
	}

	if err := os.WriteFile(filepath.Join(dir, "refs", "tags", "v2.0.0.lock"), nil, 0o666); err != nil { // as a kill leaves it
		t.Fatal(err)
	}
	w.release("2.0.0", "2.0.0")
	if span := w.mustRead(at("1.1.0"), at("2.0.0"))[0]; len(span.Quotes) != 3 {
		t.Errorf("a release that came later has %q", told(span))
	}
}

func TestPlainServerWithNoDefaultBranch(t *testing.T) {
	w := newWorld(t)
	w.own.Commit("Start", nil, "v1.0.0")
	w.own.Commit("Release", gittest.Files{"CHANGELOG.md": "## 1.1.0\n* Add lamps\n"}, "v1.1.0")
	w.own.Git("config", "uploadpack.allowFilter", "false")
	w.own.Git("symbolic-ref", "HEAD", "refs/heads/absent")
	w.reader.Repo, w.reader.Upstream = Location{URL: w.own.Serve("").URL}, Location{}
	expectLines(t, told(w.mustRead(at("1.0.0"), at("1.1.0"))[0]), "provider 1.1.0 feature: Add lamps CHANGELOG.md")
}

func TestUsersOwnLoginApplies(t *testing.T) {
	w := newWorld(t)
	w.release("1.0.0", "1.0.0")
	server := w.own.Serve(login)
	w.reader.Repo = Location{URL: server.URL}
	prompted := filepath.Join(t.TempDir(), "prompted")
	askpass := filepath.Join(t.TempDir(), "askpass")
	if err := os.WriteFile(askpass, []byte("#!/bin/sh\ntouch "+prompted+"\n"), 0o777); err != nil {
		t.Fatal(err)
	}
	t.Setenv("GIT_ASKPASS", askpass)
	if _, err := w.read(at("1.0.0")); err == nil || !strings.Contains(err.Error(), "could not read Username") {
		t.Errorf("without a login: %v", err)
	}
	if _, err := os.Stat(prompted); err == nil {
		t.Error("git prompted")
	}

	mustGit(t, "config", "--global", "credential.helper", "!printf 'username=reader\\npassword=hunter2-secret\\n' #")
	tag := at("1.0.0")
	if w.mustRead(tag); tag.Pin != "1.0.0" {
		t.Errorf("with a credential helper: %+v", tag)
	}
}

func TestFailuresNameTheCauseAndNoLogin(t *testing.T) {
	w := newWorld(t)
	w.release("1.0.0", "1.0.0")
	locked, down := w.own.Serve(login), w.own.Serve("")
	down.Down.Store(true)
	inside := filepath.Join(w.own.Dir, "refs")
	for want, repo := range map[string]Location{
		"Authentication failed":      {URL: locked.WithLogin("reader:hunter2-wrong")},
		"could not read Password":    {URL: locked.WithLogin("hunter2-token")},
		"503":                        {URL: down.WithLogin(login)},
		"no such folder":             {Folder: filepath.Join(t.TempDir(), "absent")},
		"not the top of a git clone": {Folder: inside},
	} {
		w.reader.Repo = repo
		if _, err := w.read(at("1.0.0")); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("want %q, got %v", want, err)
		}
	}

	w.reader.Repo, w.reader.Upstream = Location{Folder: w.own.Dir}, Location{URL: down.URL}
	tag := at("1.0.0")
	if _, err := w.read(tag); err == nil || tag.Commit == "" || len(tag.Gaps) != 1 || tag.Gaps[0].Reason != UnreadUpstream {
		t.Errorf("with upstream down: %v, %+v", err, tag)
	}

	t.Setenv("PATH", t.TempDir())
	if _, err := w.read(at("1.0.0")); err == nil || !strings.Contains(err.Error(), "git is not on the PATH") {
		t.Errorf("without git: %v", err)
	}
}

func TestRewrittenTagKeepsWhatWasFirstRead(t *testing.T) {
	w := newWorld(t)
	w.release("1.0.0", "1.0.0")
	w.reader.Repo = Location{URL: w.own.Serve("").URL}
	first := at("1.0.0")
	w.mustRead(first)
	commit := first.Commit

	w.own.Commit("Fix a slip", gittest.Files{"upstream": gittest.Submodule(w.commits["1.1.0"])}, "v1.0.0")
	w.release("1.1.0", "1.1.0")
	span := w.mustRead(first, at("1.1.0"))[0]
	expectLines(t, told(span), firstSpan[0], firstSpan[1], "provider 1.1.0 fix: Fix a slip")
	if first.Commit != commit || len(w.warnings) != 1 || !strings.Contains(w.warnings[0], "the tag of 1.0.0 has moved") {
		t.Errorf("the tag is at %s, with the warnings %q", first.Commit, w.warnings)
	}

	first.Commit = strings.Repeat("0123", 10) // the history was rewritten too
	expectLines(t, told(w.mustRead(first, at("1.1.0"))[0]), firstSpan...)
}

func TestFolderIsNeverWrittenToOrCompleted(t *testing.T) {
	w := newWorld(t)
	w.own.Commit("Start", gittest.Files{plugin + "schema.json": "{}"})
	w.release("1.0.0", "1.0.0")
	w.release("1.1.0", "1.1.0")
	server := w.own.Serve("")
	folder := filepath.Join(t.TempDir(), "clone")
	mustGit(t, "clone", "--quiet", "--filter=blob:none", "--no-checkout", server.URL, folder)
	w.reader.Repo = Location{Folder: folder}
	before, visits, fingerprint := contents(t, folder), server.Visits.Load(), w.reader.Repo.Fingerprint()
	t.Setenv("GIT_DIR", w.upstream.Dir) // as in a hook

	tag := at("1.1.0")
	expectLines(t, told(w.mustRead(at("1.0.0"), tag)[0]), firstSpan...)
	if want := (record.NoteGap{Part: record.SchemaPart, Version: "1.1.0", Reason: "schema.json is missing from the clone"}); len(tag.Gaps) != 1 || tag.Gaps[0] != want {
		t.Errorf("the gaps are %v", tag.Gaps)
	}
	if contents(t, folder) != before || server.Visits.Load() != visits || w.reader.Repo.Fingerprint() != fingerprint {
		t.Error("the folder was changed, or its origin was asked")
	}

	mustGit(t, "--git-dir", filepath.Join(folder, ".git"), "tag", "v1.2.0")
	if w.reader.Repo.Fingerprint() == fingerprint {
		t.Error("a new tag left the fingerprint alone")
	}
}
