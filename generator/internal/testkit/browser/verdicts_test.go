package browser

import (
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/annals-archive/annals/generator"
	"github.com/annals-archive/annals/generator/internal/model/api"
	"github.com/annals-archive/annals/generator/internal/model/record"
	"github.com/annals-archive/annals/generator/internal/report/phrase"
)

// sameVerdicts checks that the compare page and generator.Diff judge a stack alike on pairs of versions. It returns
// the judged changes, and how many of those only the command could decide.
func sameVerdicts(t *testing.T, b *tab, s *site, provider, stack string, pairs [][2]string) (found []generator.Change, undecided int) {
	t.Helper()
	path := write(t, filepath.Join(t.TempDir(), "stack.json"), stack)
	b.open(provider + "/compare/index.html")
	b.reads(".verdict", "From")
	b.drop(path)
	b.reads(".verdict", "your stack")
	for _, pair := range pairs {
		from, to := pair[0], pair[1]
		name := provider + " " + from + "..." + to
		eval[string](b, "location.hash = "+toJSON(from+"..."+to))
		diff, err := generator.Diff(t.Context(), generator.DiffOptions{Old: s.release(t, provider, from), New: s.release(t, provider, to), Stacks: []string{path}})
		must(t, err)
		b.reads(".verdict", "From "+from+" to "+to+",")
		b.holds(openFolds)
		shown, changes := eval[[]generator.Change](b, shownChanges), withoutGuesses(diff.Report.Changes)
		sameTexts(t, name, lines(shown), lines(changes))
		undecided += allowDoubts(changes, shown)
		sameTexts(t, name, eval[[]string](b, shownOutline), outline(phrase.StackSections(changes)))
		for _, c := range changes {
			flagged := fmt.Sprintf(`!!one('[data-section=values] [data-token=%q][data-path=%q]')`, c.Token, c.Path)
			if c.InStack && len(c.Callouts) > 0 && !eval[bool](b, flagged) {
				t.Errorf("%s: the docs on the values of %s are not called out", name, c.Path)
			}
		}
		found = append(found, changes...)
	}
	return found, undecided
}

// allowDoubts gives the page's doubt to each retyped input that it may be unable to decide, and counts them. It lacks
// the insides of nested types and the values of enums.
func allowDoubts(changes, shown []generator.Change) (undecided int) {
	for i, c := range changes {
		plain := slices.Contains([]string{"integer", "boolean", "list<string>"}, c.After)
		if c.Kind != record.TypeChanged || c.Side != api.Input || !c.InStack || plain {
			continue
		}
		if c.Doubt == "" && slices.ContainsFunc(shown, func(s generator.Change) bool {
			return s.Token == c.Token && s.Path == c.Path && s.Kind == c.Kind && s.After == c.After && s.Doubt == record.UnseenValue
		}) {
			changes[i].Verdict, changes[i].Doubt = record.Review, record.UnseenValue
			undecided++
		}
	}
	return undecided
}

type object = map[string]any

func stackOf(resources ...object) string {
	return toJSON(object{"version": 3, "deployment": object{"resources": resources}})
}

func secret(field, text string) object {
	return object{"4dabf18193072939515e22adb298388d": "1b47061264138c4ac30d75fd1eb44270", field: text}
}

// randomObject has some of the keys of churn's types, with values of any shape.
func randomObject(random *rand.Rand, depth int) object {
	made := object{}
	for _, key := range []string{"id", "a", "b", "c", "d"} {
		if random.IntN(5) < 3 {
			made[key] = randomValue(random, depth)
		}
	}
	if random.IntN(8) == 0 {
		made["__defaults"] = []string{"a"}
	}
	return made
}

func randomValue(random *rand.Rand, depth int) any {
	switch n := random.IntN(20); {
	case n == 0:
		return secret("ciphertext", "AAAA")
	case n == 1:
		return secret("plaintext", toJSON(randomValue(random, depth)))
	case n < 8 || depth == 0:
		return []any{"one", "two", "three", "", 0, 1.5, false, nil}[random.IntN(8)]
	case n < 11:
		return []any{randomObject(random, depth-1)}
	}
	return randomObject(random, depth-1)
}

func TestComparePageJudgesAStackAsDiffDoes(t *testing.T) {
	s := tangled(t)
	b := newTab(t, s.file)
	var found []generator.Change
	undecided := 0
	check := func(provider, stack string, pairs [][2]string) {
		changes, open := sameVerdicts(t, b, s, provider, stack, pairs)
		found, undecided = append(found, changes...), undecided+open
	}
	for _, provider := range []string{"knots", "schemaknots"} {
		check(provider, stackOf(
			object{"type": "knots:d/rope:Rope", "inputs": object{"fibre": "jute", "fathomCount": 3, "lay": "S", "label": "x"}},
			object{"type": "knots:b/left:Left", "inputs": object{"x": "1"}},
			object{"type": "knots:a/first:First", "inputs": object{"size": "1"}},
			object{"type": "knots:d/cord:Cord", "external": true},
			object{"type": "knots:f/peg0:Peg0"},
			object{"type": "knots:g/rig:Rig"},
			object{"type": "knots:c/tree:Tree", "inputs": object{"later": object{"children": []any{object{"weight": "1"}}}}},
		), everyPair(tangledVersions))
	}
	for seed := range 5 * len(churned) {
		random := rand.New(rand.NewPCG(uint64(seed), 1))
		var resources []object
		for i := range 3 {
			token := strings.ReplaceAll("churn:m/T#:T#", "#", fmt.Sprint(i%2))
			resources = append(resources, object{"type": token, "inputs": randomObject(random, 3), "outputs": randomObject(random, 2)})
		}
		pairs := everyPair(tangledVersions)
		random.Shuffle(len(pairs), func(i, j int) { pairs[i], pairs[j] = pairs[j], pairs[i] })
		check(churned[seed%len(churned)], stackOf(resources...), pairs[:6])
	}
	t.Logf("%d changes judged, of which only the command decided %d", len(found), undecided)
	cases := map[string]func(generator.Change) bool{
		"docs on values":           func(c generator.Change) bool { return c.InStack && len(c.Callouts) > 0 },
		"a break in a shared type": func(c generator.Change) bool { return c.Verdict == record.Breaks && c.AlsoAt != nil },
		"an output ruled out":      func(c generator.Change) bool { return c.Verdict == record.Unaffected && c.Side == api.Output },
		"a certain notice":         func(c generator.Change) bool { return c.Verdict == record.Changes && c.Doubt == "" },
	}
	for doubt := range phrase.Doubts {
		cases[string(doubt)] = func(c generator.Change) bool { return c.Doubt == doubt }
	}
	occurs(t, found, cases)
	if undecided > len(found)/50 {
		t.Errorf("the page leaves %d of %d changes undecided", undecided, len(found))
	}
}
