package browser

import (
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

func TestBackUndoesOneStepOfComparing(t *testing.T) {
	t.Parallel()
	invented(t).bothWays(t, func(b *tab) {
		b.open(comparePage)
		b.pick("[name=from]", "1.0.0")
		b.add("Password")
		b.sees(".chosen button", "Password ×")
		b.add("storage.Bucket")
		b.reads(".verdict", "From 1.0.0 to 2.0.0, for your 2 resources")
		b.travel(-1)
		b.sees(".chosen button", "Password ×")
		b.reads(".verdict", "From 1.0.0 to 2.0.0, for your 1 resource")
		b.add("sql.User")
		b.at(comparePage + "?only=" + password + ",acme:sql/user:User#1.0.0...2.0.0")
		b.travel(-3)
		b.reads(".verdict", "From 1.2.0 to 2.0.0:")
	})
}

// add types into "My resources".
func (b *tab) add(names string) {
	b.t.Helper()
	b.holds(`one(".verdict").textContent !== "Loading…"`)
	b.fill("[name=names]", names)
	b.press(kb.Enter)
}

// history returns the tab's entries, and the index of the current one.
func (b *tab) history() ([]*page.NavigationEntry, int) {
	b.t.Helper()
	history, err := chromedp.Call(b.ctx, page.GetNavigationHistory, cdp.Empty{})
	must(b.t, err)
	return history.Entries, int(history.CurrentIndex)
}

// travel presses Back or Forward within one page.
func (b *tab) travel(entries int) {
	b.t.Helper()
	eval[bool](b, fmt.Sprintf(`new Promise((arrived) => {
		addEventListener("popstate", () => arrived(true), {once: true});
		history.go(%d);
	})`, entries))
}

// openFolds is true once every fold of the compare page is open and filled.
const openFolds = `all(".result details").map((fold) => (fold.open = true) && fold.children.length > 1).every(Boolean)`

// shownChanges is an expression for the compare page's changes, one for each side, folded ones included.
const shownChanges = `all(".result [data-kind]").flatMap(({dataset: {sides = "", ...row}}) =>
	sides.split("/").map((side) => ({...row, side})))`

// These are expressions for what the compare page shows once it has loaded. A stack arranges the same changes in
// another way, so only the first is the same with and without one.
const (
	comparedChanges = `text(one(".verdict")) !== "Loading…" && ` + openFolds + ` ? JSON.stringify([
		all("select").map((e) => e.value), all(".chosen [aria-label^=Remove]").map(text),
		[...new Set(` + shownChanges + `.map((c) => [c.token, c.side, c.path, c.kind].join(" ")))].sort()]) : ""`
	comparedWhole = `(` + comparedChanges + `) && JSON.stringify([all("select").map((e) => e.value), all(".chosen, .verdict, .result").map(text)])`
)

// walker uses the compare page at random, and knows what each entry of the history should hold.
type walker struct {
	*tab
	fresh   *tab
	random  *rand.Rand
	entries []walkEntry
	current int
}

type walkEntry struct {
	stack []string // the tokens of the stack that is open
	shown string   // what the page showed for it, once that is known
}

var walkedStacks = []struct {
	version string
	tokens  []string
}{
	{"1.0.0", []string{bucket, password}}, {"1.1.5", []string{"acme:net/gate:Gate"}}, {"2.0.0-alpha.1", []string{bucket}},
}

// step does one thing, and returns what; nothing if that cannot be done here.
func (w *walker) step() string {
	switch n := w.random.IntN(20); {
	case n < 4 && w.current > 0:
		w.current--
		w.travel(-1)
		return "Back"
	case n < 8 && w.current < len(w.entries)-1:
		w.current++
		w.travel(1)
		return "Forward"
	case n == 8:
		w.do(chromedp.Reload())
		for i, entry := range w.entries {
			if entry.stack != nil {
				w.entries[i] = walkEntry{}
			}
		}
		return "reload"
	case n < 9:
		return ""
	}
	_, before := w.history()
	next := walkEntry{stack: w.entries[w.current].stack}
	eval[bool](w.tab, `window.before = JSON.stringify([location.href, history.state]), true`)
	did := w.choose(&next)
	if did == "" {
		return ""
	}
	w.holds(`window.before !== JSON.stringify([location.href, history.state])`)
	if !slices.ContainsFunc(next.stack, w.isChosen) {
		next.stack = nil
	}
	w.entries, w.current = append(w.entries[:w.current+1], next), w.current+1
	if entries, now := w.history(); now != before+1 || now != len(entries)-1 {
		w.t.Fatalf("%s led from entry %d to %d of %d, want one new entry", did, before, now, len(entries))
	}
	return did
}

func (w *walker) isChosen(token string) bool {
	return slices.Contains(strings.Split(eval[string](w.tab, `new URLSearchParams(location.search).get("only") ?? ""`), ","), token)
}

// choose takes a step that makes an entry, and returns which; nothing if it would change nothing.
func (w *walker) choose(next *walkEntry) string {
	among := func(items ...string) string { return items[w.random.IntN(len(items))] }
	value := func(field string) string { return eval[string](w.tab, "one("+toJSON(field)+").value") }
	switch w.random.IntN(9) {
	case 0, 1:
		if field, version := among("[name=from]", "[name=to]"), among(acme.versions...); value(field) != version {
			w.pick(field, version)
			return "pick " + field + " " + version
		}
	case 2:
		if value("[name=from]") != value("[name=to]") {
			w.click(".swap")
			return "swap"
		}
	case 3, 4:
		if token := among(bucket, password, "acme:net/gateway:Gateway", "acme:sql/user:User"); !w.isChosen(token) {
			w.add(token)
			return "add " + token
		}
	case 5:
		if chips := eval[[]string](w.tab, `all(".chosen button").map(text)`); len(chips) > 0 {
			chip := among(chips...)
			w.click(".chosen button", chip)
			if strings.HasPrefix(chip, "Close") {
				next.stack = nil
			}
			return "press " + chip
		}
	case 6:
		if hash := among("#1.1.5...latest", "#v1.1.0...", "#1.0.0...3.0.0"); eval[string](w.tab, "location.hash") != hash {
			eval[string](w.tab, "location.hash = "+toJSON(hash))
			return "type " + hash
		}
	default:
		stack := walkedStacks[w.random.IntN(len(walkedStacks))]
		w.drop(write(w.t, filepath.Join(w.t.TempDir(), "stack.json"), stackRunning(stack.version, stack.tokens...)))
		next.stack = append([]string{"pulumi:providers:acme"}, stack.tokens...)
		return "drop a stack on " + stack.version
	}
	return ""
}

// check holds the page against a fresh tab at its address, and against what it showed for this entry before.
func (w *walker) check() {
	loaded := func(b *tab, expression string) string {
		return until(b, expression, "a loaded page", func(got string) bool { return got != "" })
	}
	entry := &w.entries[w.current]
	compared := comparedWhole
	if entry.stack != nil {
		compared = comparedChanges
	}
	w.fresh.open(strings.TrimPrefix(eval[string](w.tab, "location.href"), w.base))
	if got, want := loaded(w.tab, compared), loaded(w.fresh, compared); got != want {
		w.t.Fatalf("the page shows\n%s\nand a fresh tab\n%s", got, want)
	}
	w.holds(fmt.Sprint(`!!one("[aria-label='Close stack.json']") === `, entry.stack != nil))
	shown := loaded(w.tab, comparedWhole)
	if entry.shown != "" && shown != entry.shown {
		w.t.Fatalf("the page shows\n%s\nand for this entry it showed\n%s", shown, entry.shown)
	}
	entry.shown = shown
}

func TestAWalkOnTheComparePageShowsWhatAFreshTabDoes(t *testing.T) {
	t.Parallel()
	const steps = 45 // a browser keeps 50 entries
	seed := uint64(0)
	invented(t).bothWays(t, func(b *tab) {
		seed++
		w := &walker{tab: b, fresh: newTab(b.t, b.base), random: rand.New(rand.NewPCG(seed, 14)), entries: []walkEntry{{}}}
		w.open(comparePage)
		w.check()
		var taken []string
		b.t.Cleanup(func() { b.t.Log("the steps: " + strings.Join(taken, "; ")) })
		for len(taken) < steps {
			if did := w.step(); did != "" {
				taken = append(taken, did)
				w.check()
			}
		}
		for _, kind := range []string{"Back", "Forward", "reload", "pick", "add", "press", "drop"} {
			if !slices.ContainsFunc(taken, func(did string) bool { return strings.HasPrefix(did, kind) }) {
				b.t.Errorf("the walk has no step of the kind %q", kind)
			}
		}
	})
}
