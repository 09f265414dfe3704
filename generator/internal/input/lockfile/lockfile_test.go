package lockfile_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/annals-archive/annals/generator/internal/input/lockfile"
	"github.com/annals-archive/annals/generator/internal/input/project"
	"github.com/annals-archive/annals/generator/internal/input/repo"
	"github.com/annals-archive/annals/generator/internal/model/api"
	"github.com/annals-archive/annals/generator/internal/testkit/sitetest"
)

// describe gives a line for each dependency and each unread file.
func describe(v *lockfile.Versions) string {
	var out strings.Builder
	for _, d := range v.Dependencies {
		fmt.Fprintf(&out, "%s: %s", v.Tree.Shown(d.File), d.Name)
		if d.Import != d.Name && d.Import != strings.ReplaceAll(d.Name, "-", "_") {
			out.WriteString(" as " + d.Import)
		}
		problem, _, _ := strings.Cut(d.Problem, ";")
		out.WriteString(" " + d.Version + problem)
		if d.Range != "" {
			out.WriteString("in " + d.Range)
		}
		out.WriteString(map[api.Tristate]string{api.Yes: ", needs Pulumi", api.No: ", no Pulumi"}[d.NeedsPulumi])
		if !d.Declared {
			out.WriteString(", undeclared")
		}
		out.WriteString("\n")
	}
	for _, file := range v.Unread {
		reason, _, _ := strings.Cut(file.Reason, ";")
		fmt.Fprintf(&out, "unread %s: %s\n", v.Tree.Shown(file.File), reason)
	}
	return out.String()
}

// unpack writes a fixture's files to a new folder, each as save makes it.
func unpack(t testing.TB, files []txtar.File, save func(string) string) (dir string) {
	t.Helper()
	dir = t.TempDir()
	for _, file := range files {
		sitetest.Write(t, filepath.Join(dir, file.Name), save(string(file.Data)))
	}
	return dir
}

// read returns the versions in a folder, and those at its git revision if one is given.
func read(t testing.TB, dir, revision string) (now, before *lockfile.Versions) {
	t.Helper()
	checkout, err := repo.Open(t.Context(), dir)
	if err != nil {
		t.Fatal(err)
	}
	defer checkout.Close()
	if revision != "" {
		if err := checkout.CompareWith(revision); err != nil {
			t.Fatal(err)
		}
		before = lockfile.Read(project.Survey(checkout.Base), nil)
	}
	return lockfile.Read(project.Survey(checkout.Now), nil), before
}

func asIs(text string) string { return text }

func fixtures(t testing.TB) map[string]*txtar.Archive {
	t.Helper()
	names, _ := filepath.Glob("testdata/*.txtar")
	all := map[string]*txtar.Archive{}
	for _, name := range names {
		archive, err := txtar.ParseFile(name)
		if err != nil {
			t.Fatal(err)
		}
		all[filepath.Base(name)] = archive
	}
	if len(all) == 0 {
		t.Fatal("there are no fixtures")
	}
	return all
}

// Each fixture opens with what its files give. Windows' way of saving them, and a commit of them, give the same.
func TestFixtures(t *testing.T) {
	for name, fixture := range fixtures(t) {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			windows := func(text string) string { return "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n") }
			for _, save := range []func(string) string{asIs, windows} {
				dir := unpack(t, fixture.Files, save)
				now, _ := read(t, dir, "")
				commit(t, dir)
				_, then := read(t, dir, "HEAD")
				for _, got := range []string{describe(now), describe(then)} {
					if got != string(fixture.Comment) {
						t.Fatalf("got:\n%s\nwant:\n%s", got, fixture.Comment)
					}
				}
			}
		})
	}
}

func commit(t *testing.T, dir string) {
	t.Helper()
	for _, args := range []string{"init --quiet", "add .", "-c user.name=test -c user.email=test@example.org commit --quiet --message Files"} {
		git := exec.Command("git", strings.Fields(args)...)
		git.Dir = dir
		if output, err := git.CombinedOutput(); err != nil {
			t.Fatalf("git %s: %v\n%s", args, err, output)
		}
	}
}

func TestADependencyIsFollowedAcrossAChange(t *testing.T) {
	t.Parallel()
	dir := unpack(t, txtar.Parse([]byte(`
-- package.json --
{"dependencies": {"@pulumi/moved": "1.0.0", "@pulumi/forked": "github:acme/fork#one", "@pulumi/still": "github:acme/still"}}
-- old/requirements.txt --
pulumi-carried==1.0.0
-- pins.txt --
pulumi-linked==1.0.0
-- yard/Pulumi.yaml --
runtime: python
`)).Files, asIs)
	if err := os.Symlink("../pins.txt", filepath.Join(dir, "yard", "requirements.txt")); err != nil {
		t.Fatal(err)
	}
	commit(t, dir)
	sitetest.Write(t, filepath.Join(dir, "package.json"), "{}")
	sitetest.Write(t, filepath.Join(dir, "pins.txt"), "pulumi-linked==2.0.0\npulumi-new==1.0.0\n")
	sitetest.Write(t, filepath.Join(dir, "shop", "package.json"),
		`{"dependencies": {"@pulumi/moved": "2.0.0", "@pulumi/forked": "github:acme/fork#two", "@pulumi/still": "github:acme/still"}}`)
	sitetest.Write(t, filepath.Join(dir, "old", "requirements.txt"), "")
	sitetest.Write(t, filepath.Join(dir, "zone", "requirements.txt"), "pulumi-carried==2.0.0\n")
	now, before := read(t, dir, "HEAD")
	now.Follow(before, func(string) []string { return nil })
	var got []string
	for _, d := range now.Dependencies {
		if old := d.Former; old == nil {
			got = append(got, d.Name+" is new")
		} else if !old.Same(d) {
			got = append(got, d.Name+" "+old.Version+"→"+d.Version)
		}
	}
	want := []string{"@pulumi/forked →", "@pulumi/moved 1.0.0→2.0.0", "pulumi-linked 1.0.0→2.0.0", "pulumi-new is new", "pulumi-carried 1.0.0→2.0.0"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

// FuzzRead changes one file of a fixture. Whatever it holds, each dependency has exactly one of a version, a range and a
// problem.
func FuzzRead(f *testing.F) {
	all := fixtures(f)
	for name, fixture := range all {
		for i, file := range fixture.Files {
			f.Add(name, uint(i), file.Data)
		}
	}
	f.Fuzz(func(t *testing.T, name string, i uint, data []byte) {
		if all[name] == nil {
			return
		}
		files := slices.Clone(all[name].Files)
		files[i%uint(len(files))].Data = data
		versions, _ := read(t, unpack(t, files, asIs), "")
		for _, d := range versions.Dependencies {
			set := slices.DeleteFunc([]string{d.Version, d.Range, d.Problem}, func(text string) bool { return text == "" })
			if len(set) != 1 {
				t.Errorf("%+v", d)
			}
		}
	})
}
