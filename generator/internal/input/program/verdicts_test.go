package program

import (
	"cmp"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/annals-archive/annals/generator/internal/derive/apidiff"
	"github.com/annals-archive/annals/generator/internal/derive/impact"
	"github.com/annals-archive/annals/generator/internal/ingest/archive"
	"github.com/annals-archive/annals/generator/internal/ingest/extract"
	"github.com/annals-archive/annals/generator/internal/input/repo"
	"github.com/annals-archive/annals/generator/internal/model/api"
	"github.com/annals-archive/annals/generator/internal/model/ecosystem"
	"github.com/annals-archive/annals/generator/internal/model/usage"
	"github.com/annals-archive/annals/generator/internal/testkit/sdktest"
)

// language is the upgrade from testdata/old.yaml to new.yaml, as one language's SDK has it.
type language struct {
	*ecosystem.Language
	imported string
	upgrade  impact.Upgrade
	programs *txtar.Archive
}

func typeScript(t testing.TB) language {
	return newLanguage(t, "typescript", "@acme/pulumi-acme", ecosystem.NPM, sdktest.TypeScript)
}

func python(t testing.TB) language {
	return newLanguage(t, "python", "pulumi_acme", ecosystem.PyPI, sdktest.Python)
}

func newLanguage(t testing.TB, name, imported string, kind ecosystem.ID, generate func(testing.TB, string, string) map[string]string) language {
	t.Helper()
	text := func(file string) []byte {
		data, err := os.ReadFile(filepath.Join("testdata", file))
		if err != nil {
			t.Fatal(err)
		}
		return data
	}
	read := func(file string) *api.Package {
		return extract.NewReader().Read(archive.NewTree(kind, generate(t, string(text(file)), "1.0.0")))
	}
	old, cur := read("old.yaml"), read("new.yaml")
	return language{ecosystem.LanguageOfPackages(kind), imported, impact.Upgrade{Old: old, New: cur, Changes: apidiff.Compare(old, cur)}, txtar.Parse(text(name + ".txtar"))}
}

// findings returns those on each line, sorted, as "breaks lid.size".
func (l language) findings(sources *Sources) map[usage.Place][]string {
	found := map[usage.Place][]string{}
	uses, _ := sources.Uses(l.Language, l.imported, l.upgrade.Old, l.upgrade.New)
	for _, f := range impact.Judge(l.upgrade, uses) {
		found[f.Place] = append(found[f.Place], string(f.Verdict)+" "+cmp.Or(f.Path, f.Change.Local.Entity))
	}
	for at, all := range found {
		slices.Sort(all)
		found[at] = slices.Compact(all)
	}
	return found
}

func scan(t testing.TB, files *txtar.Archive) *Sources {
	t.Helper()
	dir := t.TempDir()
	if err := txtar.Write(files, dir); err != nil {
		t.Fatal(err)
	}
	return scanFolder(t, dir)
}

// scanFolder reads the programs of a folder as if it were a repository, so that their paths start there.
func scanFolder(t testing.TB, dir string) *Sources {
	t.Helper()
	if err := os.MkdirAll(filepath.Join(dir, ".git"), 0o755); err != nil {
		t.Fatal(err)
	}
	checkout, err := repo.Open(t.Context(), dir)
	if err != nil {
		t.Fatal(err)
	}
	return Scan(checkout.Now)
}

var expectation = regexp.MustCompile(`(?://|#|/\*) => (.*?)( \*/\})?$`)

func TestVerdicts(t *testing.T) {
	for _, l := range []language{typeScript(t), python(t)} {
		sources := scan(t, l.programs)
		if len(sources.Gaps) > 0 {
			t.Errorf("not read: %v", sources.Gaps)
		}
		found := l.findings(sources)
		for _, file := range l.programs.Files {
			for i, line := range strings.Split(string(file.Data), "\n") {
				at, want := usage.Place{File: file.Name, Line: i + 1}, ""
				if match := expectation.FindStringSubmatch(line); match != nil {
					want = match[1]
				}
				if got := strings.Join(found[at], "; "); got != want {
					t.Errorf("%s:%d: got %q for\n%s", at.File, at.Line, got, line)
				}
				delete(found, at)
			}
		}
		if len(found) > 0 {
			t.Errorf("findings on no line: %v", found)
		}
	}
}

func TestAnOptionalInputMayNowHoldUndefined(t *testing.T) {
	l := typeScript(t)
	sources := scan(t, oneFile("a.ts", `import * as pulumi from "@pulumi/pulumi"; import * as acme from "@acme/pulumi-acme";
		export function f(args: acme.box.TubArgs): pulumi.Input<number> {
			pulumi.output(args.depth).apply(n => n.toFixed());
			pulumi.output(args.depth).apply(n => [n?.toFixed(), n!.toFixed(), (n ?? 0).toFixed(), n && n.toFixed()]);
			new acme.box.Tub("t", { depth: args.depth });
			const sure: pulumi.Input<number> = (args.depth ?? 1) as pulumi.Input<number>;
			return args.depth ?? 1;
		}`))
	for now, verdict := range map[api.Tristate]string{api.Yes: "breaks depth", api.Unknown: "review depth", api.No: ""} {
		l.upgrade.Old.UnsetInside, l.upgrade.New.UnsetInside = api.No, now
		want := map[usage.Place][]string{}
		if verdict != "" {
			want = map[usage.Place][]string{{File: "a.ts", Line: 3}: {verdict}, {File: "a.ts", Line: 7}: {verdict}}
		}
		if got := l.findings(sources); !reflect.DeepEqual(got, want) {
			t.Errorf("where the fact is %d: got %v, want %v", now, got, want)
		}
	}
}
