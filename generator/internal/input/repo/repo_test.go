package repo_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/annals-archive/annals/generator/internal/input/repo"
	"github.com/annals-archive/annals/generator/internal/testkit/sitetest"
)

func git(t *testing.T, dir, args string) {
	t.Helper()
	command := exec.Command("git", strings.Fields("-c user.name=test -c user.email=test@example.org -c protocol.file.allow=always "+args)...)
	command.Dir = dir
	if out, err := command.CombinedOutput(); err != nil {
		t.Fatalf("git %s: %v\n%s", args, err, out)
	}
}

func open(t *testing.T, dir string) *repo.Checkout {
	t.Helper()
	checkout, err := repo.Open(t.Context(), dir)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(checkout.Close)
	return checkout
}

// commit writes files, as pairs of a name and a text, and commits them.
func commit(t *testing.T, dir string, files ...string) {
	t.Helper()
	for pair := range slices.Chunk(files, 2) {
		sitetest.Write(t, filepath.Join(dir, pair[0]), pair[1])
	}
	for _, args := range []string{"init --quiet --initial-branch main", "add .", "commit --quiet --allow-empty --message Files"} {
		git(t, dir, args)
	}
}

func compared(t *testing.T, dir, revision string) *repo.Checkout {
	t.Helper()
	checkout := open(t, dir)
	if err := checkout.CompareWith(revision); err != nil {
		t.Fatal(err)
	}
	return checkout
}

func TestACheckoutSkipsWhatIsNotTheProgram(t *testing.T) {
	dir := t.TempDir()
	err := txtar.Write(txtar.Parse([]byte(`
-- .gitignore --
bin/
*.gen.ts
-- index.ts --
-- package-lock.json --
-- bin/index.js --
-- bin/deep/more.js --
-- types.gen.ts --
-- tracked.gen.ts --
-- node_modules/left/index.js --
-- tools/env/pyvenv.cfg --
-- tools/env/bin/activate_this.py --
-- venv/is_no_environment.py --
-- vendored/.gitignore --
out.py
-- vendored/out.py --
-- vendored/main.py --
`)), dir)
	if err != nil {
		t.Fatal(err)
	}
	for _, args := range []string{"init", "add -f tracked.gen.ts", "init vendored"} {
		git(t, dir, args)
	}
	for under, want := range map[string]string{
		".":   ".gitignore index.ts package-lock.json tracked.gen.ts vendored/.gitignore vendored/main.py venv/is_no_environment.py",
		"bin": "bin/deep/more.js bin/index.js", // it was asked for by name
	} {
		if got := strings.Join(open(t, filepath.Join(dir, under)).Now.Checked, " "); got != want {
			t.Errorf("in %s, found %s\nwant %s", under, got, want)
		}
	}
}

func TestAMissingFolderIsNamed(t *testing.T) {
	missing := filepath.Join(t.TempDir(), "missing")
	if _, err := repo.Open(t.Context(), missing); err == nil || !strings.HasPrefix(err.Error(), missing+": ") {
		t.Errorf("got %v", err)
	}
}

func TestTheBaseIsWhereTheBranchesParted(t *testing.T) {
	dir := t.TempDir()
	commit(t, dir, "pins.txt", "first", "gone.txt", "")
	git(t, dir, "branch work")
	commit(t, dir, "pins.txt", "main's")
	git(t, dir, "checkout --quiet work")
	git(t, dir, "rm --quiet gone.txt")
	commit(t, dir, "infra/index.ts", "")
	sitetest.Write(t, filepath.Join(dir, "untracked.txt"), "")

	checkout := compared(t, filepath.Join(dir, "infra"), "main")
	if text, err := checkout.Base.Text("pins.txt"); text != "first" {
		t.Errorf("the base has %q (%v)", text, err)
	}
	if want := []string{"gone.txt", "infra/index.ts", "untracked.txt"}; !slices.Equal(checkout.Changed, want) {
		t.Errorf("changed: %q, want %q", checkout.Changed, want)
	}
}

func TestTheBaseHasASubmodulesFilesOfThatTime(t *testing.T) {
	dir, library := t.TempDir(), t.TempDir()
	commit(t, library, "pins.txt", "first")
	commit(t, dir)
	git(t, dir, "submodule --quiet add "+library+" shared")
	commit(t, dir)
	commit(t, filepath.Join(dir, "shared"), "pins.txt", "second")

	checkout := compared(t, dir, "HEAD")
	if text, err := checkout.Base.Text("shared/pins.txt"); text != "first" || !checkout.HasChanged("shared/pins.txt") {
		t.Errorf("the base has %q (%v), and the changes are %q", text, err, checkout.Changed)
	}
	git(t, dir, "submodule --quiet deinit --force shared")
	if absent := open(t, dir).Now.Absent; !slices.Equal(absent, []string{"shared"}) {
		t.Errorf("absent: %q", absent)
	}
}

func TestLinksAreFollowedAsFarAsTheTop(t *testing.T) {
	dir, outside := t.TempDir(), t.TempDir()
	sitetest.Write(t, filepath.Join(outside, "secret.txt"), "hunter2")
	commit(t, dir, "common/certs.ts", "shared", "infra/index.ts", "")
	for link, target := range map[string]string{"infra/lib": "../common", "infra/out": outside, "infra/up": ".."} {
		if err := os.Symlink(target, filepath.Join(dir, link)); err != nil {
			t.Fatal(err)
		}
	}
	commit(t, dir)
	checkout := compared(t, filepath.Join(dir, "infra"), "HEAD")
	if want := []string{"common/certs.ts", "infra/index.ts"}; !slices.Equal(checkout.Now.Checked, want) {
		t.Errorf("found %q, want %q", checkout.Now.Checked, want)
	}
	for _, tree := range []*repo.Tree{checkout.Now, checkout.Base} {
		if text, err := tree.Text("infra/lib/certs.ts"); text != "shared" {
			t.Errorf("through the link: %q, %v", text, err)
		}
		if text, err := tree.Text("infra/out/secret.txt"); err == nil || !tree.Has("infra/out/secret.txt") {
			t.Errorf("out of the repository: %q, %v", text, err)
		}
	}
}

func TestARepositorysFilterIsNotRun(t *testing.T) {
	dir := t.TempDir()
	commit(t, dir, ".gitattributes", "*.txt filter=odd", "pins.txt", "first")
	sitetest.Write(t, filepath.Join(dir, "pins.txt"), "later")
	if out, err := exec.Command("git", "-C", dir, "config", "filter.odd.clean", "touch ran; cat").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	checkout := compared(t, dir, "HEAD")
	if _, err := os.Stat(filepath.Join(dir, "ran")); err == nil || !checkout.HasChanged("pins.txt") {
		t.Errorf("the filter ran, or the change is not among %q", checkout.Changed)
	}
}
