package browser

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	esbuild "github.com/evanw/esbuild/pkg/api"
	"github.com/rogpeppe/go-internal/txtar"

	"github.com/annals-archive/annals/generator"
	"github.com/annals-archive/annals/generator/internal/derive/naming"
	"github.com/annals-archive/annals/generator/internal/model/api"
	"github.com/annals-archive/annals/generator/internal/model/record"
	"github.com/annals-archive/annals/generator/internal/model/version"
	"github.com/annals-archive/annals/generator/internal/report/phrase"
	"github.com/annals-archive/annals/generator/internal/testkit/sdktest"
)

var (
	assetsDir = filepath.Join("..", "..", "..", "..", "assets")
	casesDir  = filepath.Join("testdata", "twin")
)

// inNode calls a function of assets/twin/main.ts with each of some arguments, in a folder.
func inNode[Result, Arg any](t *testing.T, dir, function string, args []Arg) (results []Result) {
	t.Helper()
	program, err := exec.LookPath("node")
	need(t, err)
	script := filepath.Join(t.TempDir(), "twin.cjs")
	bundled := esbuild.Build(esbuild.BuildOptions{
		EntryPoints: []string{filepath.Join(assetsDir, "twin", "main.ts")}, Outfile: script,
		Bundle: true, Write: true, Platform: esbuild.PlatformNode, Target: esbuild.ES2022,
	})
	if len(bundled.Errors) > 0 {
		t.Fatal(esbuild.FormatMessages(bundled.Errors, esbuild.FormatMessagesOptions{}))
	}
	node := exec.CommandContext(t.Context(), program, script)
	node.Dir, node.Stdin, node.Stderr = dir, strings.NewReader(toJSON(object{"name": function, "args": args})), t.Output()
	output, err := node.Output()
	must(t, err)
	must(t, json.Unmarshal(output, &results))
	if len(results) != len(args) {
		t.Fatalf("%s gave %d results for %d arguments", function, len(results), len(args))
	}
	return results
}

// history is a case file, testdata/twin/NAME.txtar. Its parts are:
//
//	versions                 those of its releases, lowest first
//	spec.yaml                the provider, as asOf reads it
//	npm/VERSION/PATH         a file to replace in one npm package
//	STACK.json               a stack export, to be judged on every pair of releases
//	copied/FROM...TO STACK   the whole Markdown that the page copies for a pair of npm packages
type history struct {
	name     string
	versions []string
	parts    map[string]string
}

func readHistory(name string) history {
	archive, err := txtar.ParseFile(filepath.Join(casesDir, name+".txtar"))
	if err != nil {
		panic(err)
	}
	parts := map[string]string{}
	for _, file := range archive.Files {
		parts[file.Name] = string(file.Data)
	}
	return history{name, strings.Fields(parts["versions"]), parts}
}

// spec describes the nth release.
func (h history) spec(n int) string { return asOf(h.parts["spec.yaml"], n) }

// providers names the history as it comes from npm, from wheels and from schemas.
func (h history) providers() []string { return []string{h.name, h.name + "-py", h.name + "-schema"} }

// publish writes the releases of those providers. Every second npm package requires a later @pulumi/pulumi.
func (h history) publish(t testing.TB, dir string) {
	for i, version := range h.versions {
		publish(t, dir, h.name, version, h.spec(i), func(files map[string]string) {
			files["package.json"] = strings.Replace(files["package.json"], "^3.142.0", fmt.Sprintf("^3.%d.0", 142+i/2), 1)
			for name, text := range h.parts {
				if path, found := strings.CutPrefix(name, "npm/"+version+"/"); found {
					files[path] = text
				}
			}
		})
		wheel := "pulumi_" + h.name + "-" + version + "-py3-none-any.whl"
		sdktest.WriteWheel(t, filepath.Join(dir, h.name+"-py", wheel), sdktest.Python(t, h.spec(i), version))
		write(t, filepath.Join(dir, h.name+"-schema", h.name+"-"+version+".json"), sdktest.Schema(t, h.spec(i), version))
	}
}

// stack writes one of the history's stack exports, and returns its path.
func (h history) stack(t *testing.T, name string) string {
	return write(t, filepath.Join(t.TempDir(), name), h.parts[name])
}

func histories(t testing.TB) (all []history) {
	paths, err := filepath.Glob(filepath.Join(casesDir, "*.txtar"))
	must(t, err)
	for _, path := range paths {
		all = append(all, readHistory(strings.TrimSuffix(filepath.Base(path), ".txtar")))
	}
	return all
}

var (
	churned       = []string{"churn0", "churn1", "churn2", "churn3"}
	churnVersions = []string{"1.0.0", "1.1.0", "1.2.0", "2.0.0", "2.1.0"}
)

// tangled is the site of every history, and of some providers that change at random.
var tangled = shared(func(t testing.TB, dir string) {
	providers := slices.Clone(churned)
	for _, h := range histories(t) {
		h.publish(t, dir)
		providers = append(providers, h.providers()...)
	}
	for seed, name := range churned {
		for i, version := range churnVersions {
			write(t, filepath.Join(dir, name, "churn-"+version+".json"), sdktest.Schema(t, churn(uint64(seed), 3*i), version))
		}
	}
	configure(t, dir, providers...)
})

// occurs fails for each case that none of the changes is, since it then went unchecked.
func occurs(t *testing.T, found []generator.Change, cases map[string]func(generator.Change) bool) {
	t.Helper()
	for name, is := range cases {
		if !slices.ContainsFunc(found, is) {
			t.Errorf("no change is a case of %q, so that went unchecked", name)
		}
	}
}

func TestTwinFindsTheSameChanges(t *testing.T) {
	t.Parallel()
	var questions []question
	for _, h := range histories(t) {
		for _, provider := range h.providers() {
			questions = append(questions, everyPair(provider, h.versions, "")...)
		}
	}
	for _, provider := range churned {
		questions = append(questions, everyPair(provider, churnVersions, "")...)
	}
	cases := map[string]func(generator.Change) bool{
		"namespace":     func(c generator.Change) bool { return c.Form == api.Namespace },
		"member":        func(c generator.Change) bool { return c.Form == api.Enum && c.Path != "" },
		"only_from":     func(c generator.Change) bool { return c.OnlyFrom != nil },
		"also_at":       func(c generator.Change) bool { return len(c.AlsoAt) > 3 },
		"advice":        func(c generator.Change) bool { return c.Advice != "" },
		"evidence":      func(c generator.Change) bool { return c.Evidence != "" },
		"first secrets": func(c generator.Change) bool { return c.Generator },
		"alias":         func(c generator.Change) bool { return c.ReplacementFrom == record.FromAlias },
		"named entity": func(c generator.Change) bool {
			return c.ReplacementFrom == record.FromDeprecation && c.ReplacedByEntity()
		},
		"named path": func(c generator.Change) bool {
			return c.ReplacementFrom == record.FromDeprecation && !c.ReplacedByEntity()
		},
	}
	for _, kind := range []record.Kind{
		record.Renamed, record.TypeChanged, record.TypeRenamed, record.Undeprecated, record.NowOptional, record.DocsChanged,
		record.EnumRemoved, record.EnumDeprecated, record.ValueChanged, record.PlainChanged, record.ArgumentsMoved, record.DefaultChanged,
	} {
		cases[string(kind)] = func(c generator.Change) bool { return c.Kind == kind }
	}
	occurs(t, sameAsDiff(t, tangled(t), questions), cases)
}

func TestTwinJudgesAStackAlike(t *testing.T) {
	t.Parallel()
	var questions []question
	for _, h := range histories(t) {
		for name := range h.parts {
			if filepath.Dir(name) != "." || filepath.Ext(name) != ".json" {
				continue
			}
			for _, provider := range h.providers() {
				questions = append(questions, everyPair(provider, h.versions, h.stack(t, name))...)
			}
		}
	}
	for seed := range 5 * len(churned) {
		random := rand.New(rand.NewPCG(uint64(seed), 1))
		stack := write(t, filepath.Join(t.TempDir(), fmt.Sprint("seed", seed, ".json")), randomStack(random))
		questions = append(questions, sample(random, everyPair(churned[seed%len(churned)], churnVersions, stack), 6)...)
	}
	cases := map[string]func(generator.Change) bool{
		"docs on values":           func(c generator.Change) bool { return c.InStack && len(c.Callouts) > 0 },
		"a break in a shared type": func(c generator.Change) bool { return c.Verdict == record.Breaks && c.AlsoAt != nil },
		"an output ruled out":      func(c generator.Change) bool { return c.Verdict == record.Unaffected && c.Side == api.Output },
		"a certain notice":         func(c generator.Change) bool { return c.Verdict == record.Changes && c.Doubt == "" },
	}
	for doubt := range phrase.Doubts {
		cases[string(doubt)] = func(c generator.Change) bool { return c.Doubt == doubt }
	}
	occurs(t, sameAsDiff(t, tangled(t), questions), cases)
}

func sample(random *rand.Rand, questions []question, n int) []question {
	random.Shuffle(len(questions), func(i, j int) { questions[i], questions[j] = questions[j], questions[i] })
	return questions[:n]
}

func TestTwinCopiesMarkdown(t *testing.T) {
	t.Parallel()
	var questions []question
	var want []string
	for _, h := range histories(t) {
		for name, markdown := range h.parts {
			if name, found := strings.CutPrefix(name, "copied/"); found {
				pair, stack, _ := strings.Cut(name, " ")
				from, to, _ := strings.Cut(pair, "...")
				questions = append(questions, question{Provider: h.name, From: from, To: to, Stack: h.stack(t, stack)})
				want = append(want, markdown)
			}
		}
	}
	for i, page := range answers(t, tangled(t), questions) {
		sameLines(t, questions[i].String(), strings.Split(page.Markdown, "\n"), strings.Split(want[i], "\n"))
	}
}

// caseLines returns the lines of a case file that are no comments.
func caseLines(t *testing.T, name string) []string {
	text, err := os.ReadFile(filepath.Join(casesDir, name))
	must(t, err)
	return slices.DeleteFunc(strings.Split(string(text), "\n"), func(line string) bool { return line == "" || line[0] == '#' })
}

// Go folds the names in the search index, and the script folds what is typed.
func TestTwinFoldsNamesAlike(t *testing.T) {
	t.Parallel()
	names := caseLines(t, "names.txt")
	for i, folded := range inNode[string](t, "", "fold", names) {
		if folded != api.Fold(names[i]) {
			t.Errorf("%q is %q in the script, and %q in Go", names[i], folded, api.Fold(names[i]))
		}
	}
}

func TestTwinResolvesNamesAlike(t *testing.T) {
	t.Parallel()
	var entities []naming.Entity
	var args [][2]any
	var want [][]string
	for _, line := range caseLines(t, "resolve.txt") {
		if text, ends, isCase := strings.Cut(line, " =>"); isCase {
			args, want = append(args, [2]any{text, entities}), append(want, strings.Fields(ends))
			continue
		}
		line, terraform, _ := strings.Cut(line, " tf=")
		fields := strings.Fields(line)
		name := strings.TrimPrefix(api.ShortName(fields[1]), "exports.")
		entities = append(entities, naming.Entity{
			Kind: api.EntityKind(fields[0]), Token: fields[1], Names: append([]string{name}, fields[2:]...), Terraform: terraform,
		})
	}
	for i, inScript := range inNode[[]string](t, "", "resolveAll", args) {
		var inGo []string
		for _, name := range naming.Split(fmt.Sprint(args[i][0])) {
			for _, e := range naming.Resolve(name, entities) {
				inGo = append(inGo, e.Token)
			}
		}
		if !slices.Equal(inScript, inGo) || !slices.EqualFunc(inGo, want[i], strings.HasSuffix) {
			t.Errorf("%s names %q in the script and %q in Go, want %q", args[i][0], inScript, inGo, want[i])
		}
	}
}

func TestTwinOrdersVersionsAlike(t *testing.T) {
	t.Parallel()
	var pairs [][2]string
	var want []int
	for _, line := range caseLines(t, "versions.txt") {
		ranks := map[string]int{}
		for rank, equals := range strings.Fields(line) {
			for text := range strings.SplitSeq(equals, "=") {
				ranks[text] = rank
			}
		}
		for a := range ranks {
			for b := range ranks {
				pairs, want = append(pairs, [2]string{a, b}), append(want, cmp.Compare(ranks[a], ranks[b]))
			}
		}
	}
	for i, inScript := range inNode[int](t, "", "byVersion", pairs) {
		a, err := version.Parse(pairs[i][0])
		must(t, err)
		b, err := version.Parse(pairs[i][1])
		must(t, err)
		if inScript != want[i] || a.Compare(b) != want[i] {
			t.Errorf("%q compare as %d in the script and %d in Go, want %d", pairs[i], inScript, a.Compare(b), want[i])
		}
	}
}
