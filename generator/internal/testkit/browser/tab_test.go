package browser

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
)

// patience is how long an expectation may stay unmet. Only a failing test waits it out.
const patience = 45 * time.Second

// tab is a reader at one site, with storage of their own. Its methods end the test when they fail.
type tab struct {
	t     testing.TB
	close func()
	ctx   context.Context
	base  string // the site's root, with its final slash

	mu       sync.Mutex
	faults   []string
	requests []string
}

func newTab(t testing.TB, base string) *tab {
	t.Helper()
	NeedChromium(t)
	parent, err := sharedChromium()
	must(t, err)
	ctx, cancel := chromedp.NewContext(parent, chromedp.WithNewBrowserContext())
	b := &tab{t: t, ctx: ctx, close: cancel, base: base}
	t.Cleanup(func() {
		b.close()
		for _, fault := range b.take(&b.faults) {
			t.Error(fault)
		}
	})
	must(t, chromedp.Listen(ctx, b.note))
	call(b, emulation.SetFocusEmulationEnabled, emulation.SetFocusEmulationEnabledParams{Enabled: true})
	b.resize(1440)
	return b
}

func (b *tab) note(event any) {
	b.mu.Lock()
	defer b.mu.Unlock()
	switch e := event.(type) {
	case *network.EventRequestWillBeSent:
		b.requests = append(b.requests, e.Request.URL)
		// The browser asks for favicon.ico of its own accord, on 404.html.
		if !strings.HasPrefix(e.Request.URL, b.base) && !strings.HasSuffix(e.Request.URL, "/favicon.ico") {
			b.faults = append(b.faults, "request outside the site: "+e.Request.URL)
		}
	case *network.EventLoadingFailed:
		if !e.Canceled { // as leaving a page does
			b.faults = append(b.faults, "failed request: "+e.ErrorText)
		}
	case *log.EventEntryAdded: // has breaches of the policy, and HTTP errors
		if e.Entry.Level == "error" || e.Entry.Level == "warning" {
			b.faults = append(b.faults, "console: "+e.Entry.Text+" "+e.Entry.URL)
		}
	case *runtime.EventConsoleAPICalled:
		b.faults = append(b.faults, "console: "+toJSON(e.Args))
	case *runtime.EventExceptionThrown:
		b.faults = append(b.faults, "exception: "+toJSON(e.ExceptionDetails))
	}
}

// take empties the list of faults or of requests.
func (b *tab) take(list *[]string) []string {
	b.mu.Lock()
	defer b.mu.Unlock()
	taken := *list
	*list = nil
	return taken
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func toJSON(value any) string {
	text, _ := json.Marshal(value) // the tests give it plain data
	return string(text)
}

func call[P, R any](b *tab, command cdp.Command[P, R], params P) {
	b.t.Helper()
	_, err := chromedp.Call(b.ctx, command, params)
	must(b.t, err)
}

func (b *tab) do(steps ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	must(b.t, chromedp.Do(b.ctx, steps...))
}

// prelude is in scope of every expression. shown returns the elements that a reader can see.
const prelude = `const all = (s) => [...document.querySelectorAll(s)], one = (s) => document.querySelector(s),
	shown = (s) => all(s).filter((e) => e.checkVisibility()), text = (e) => e.textContent.replace(/\s+/g, " ").trim();`

func tryEval[T any](b *tab, expression string) (T, error) {
	return chromedp.Run(b.ctx, chromedp.Evaluate[T]("{"+prelude+"("+expression+")}", chromedp.EvalAwaitPromise))
}

func eval[T any](b *tab, expression string) T {
	b.t.Helper()
	value, err := tryEval[T](b, expression)
	must(b.t, err)
	return value
}

// until waits for an expression's value to be accepted. Errors do not end the wait: the page may be on its way.
func until[T any](b *tab, expression string, want any, accept func(T) bool) T {
	b.t.Helper()
	deadline := time.Now().Add(patience)
	for poll := time.Tick(10 * time.Millisecond); ; <-poll {
		got, err := tryEval[T](b, `document.readyState === "complete" ? (`+expression+`) : undefined`)
		if err == nil && accept(got) {
			return got
		}
		if time.Now().After(deadline) {
			b.t.Fatalf("at %s\n%s\n got %#v (error: %v)\nwant %#v", eval[string](b, "location.href"), expression, got, err, want)
		}
	}
}

func (b *tab) holds(condition string) {
	b.t.Helper()
	until(b, condition, true, func(got bool) bool { return got })
}

// sees waits until the visible elements of a selector have just these texts.
func (b *tab) sees(selector string, want ...string) {
	b.t.Helper()
	until(b, "shown("+toJSON(selector)+").map(text)", want, func(got []string) bool { return slices.Equal(got, want) })
}

// reads waits until some visible element of a selector holds a text.
func (b *tab) reads(selector, want string) {
	b.t.Helper()
	until(b, "shown("+toJSON(selector)+`).map(text).join("\n")`, want, func(got string) bool { return strings.Contains(got, want) })
}

// unfold opens every card and fold of a release or a comparison, once there is one.
func (b *tab) unfold() {
	b.t.Helper()
	b.holds(`one(".by-resource") && all(".by-resource details").map((fold) => (fold.open = true) && fold.children.length > 1).every(Boolean)`)
}

// at waits for an address, given from the site's root and unescaped.
func (b *tab) at(address string) {
	b.t.Helper()
	want := b.base + address
	until(b, "decodeURIComponent(location.href)", want, func(got string) bool { return got == want })
}

// inView waits until an element starts within the window and nothing covers it.
func (b *tab) inView(selector string) {
	b.t.Helper()
	b.holds(`shown(` + toJSON(selector) + `).some((e) => {
		const box = e.getBoundingClientRect();
		return e.contains(document.elementFromPoint(box.left + box.width / 2, box.top + 8));
	})`)
}

// open loads a page afresh, even if only its fragment differs from the last one's.
func (b *tab) open(address string) {
	b.t.Helper()
	if eval[bool](b, `window.former = true, location.href.split("#")[0] === new URL(`+toJSON(b.base+address)+`).href.split("#")[0]`) {
		b.do(chromedp.Navigate("about:blank"))
	}
	call(b, page.Navigate, page.NavigateParams{URL: b.base + address}) // chromedp.Navigate fails if the page redirects
	b.holds(`!window.former && location.protocol !== "about:"`)
}

// click presses the mouse on the first visible element of a selector that holds the text, if one is given.
func (b *tab) click(selector string, holding ...string) {
	b.t.Helper()
	point := until(b, fmt.Sprintf(`shown(%s).filter((e) => text(e).includes(%s)).slice(0, 1).flatMap((e) => {
		e.scrollIntoView({block: "center"});
		const box = e.getClientRects()[0], x = box.left + box.width / 2, y = box.top + box.height / 2;
		return e.contains(document.elementFromPoint(x, y)) ? [x, y] : [];
	})`, toJSON(selector), toJSON(strings.Join(holding, ""))), "a point to click", func(got []float64) bool { return len(got) == 2 })
	b.do(chromedp.MouseClickXY(point[0], point[1]))
}

func (b *tab) press(keys string, modifiers ...chromedp.Modifier) {
	b.t.Helper()
	b.do(chromedp.KeyEvent(keys, chromedp.KeyModifiers(modifiers...)))
}

// fill replaces a field's text in one edit.
func (b *tab) fill(selector, text string) {
	b.t.Helper()
	b.holds("shown(" + toJSON(selector) + ").some((e) => (e.focus(), e.select(), true))")
	call(b, input.InsertText, input.InsertTextParams{Text: text})
}

// pick chooses from a select, whose menu a headless browser does not draw.
func (b *tab) pick(selector, value string) {
	b.t.Helper()
	b.holds(fmt.Sprintf(`shown(%s).some((e) => (e.value = %[2]s, e.value === %[2]s) &&
		["input", "change"].every((type) => e.dispatchEvent(new Event(type, {bubbles: true}))))`, toJSON(selector), toJSON(value)))
}

// drop drags a file from the desktop onto the page.
func (b *tab) drop(path string) {
	b.t.Helper()
	data := &input.DragData{Items: []*input.DragDataItem{}, Files: []string{path}, DragOperationsMask: 1}
	for _, step := range []input.DispatchDragEventType{"dragEnter", "dragOver", "drop"} {
		call(b, input.DispatchDragEvent, input.DispatchDragEventParams{Type: step, X: 300, Y: 100, Data: data})
	}
}

// clipboard guards the one that all tabs share.
var clipboard sync.Mutex

// copies clicks something, and checks what that puts on the clipboard.
func (b *tab) copies(selector, want string) {
	b.t.Helper()
	b.copied(selector, want, func(got string) bool { return got == want })
}

func (b *tab) copied(selector, want string, accept func(string) bool) {
	b.t.Helper()
	clipboard.Lock()
	defer clipboard.Unlock()
	for _, name := range []string{"clipboard-read", "clipboard-write"} {
		_, err := chromedp.CallBrowser(b.ctx, browser.SetPermission, browser.SetPermissionParams{
			Permission: &browser.PermissionDescriptor{Name: name}, Setting: "granted",
			BrowserContextID: chromedp.FromContext(b.ctx).BrowserContextID,
		})
		must(b.t, err)
	}
	b.click(selector)
	until(b, "navigator.clipboard.readText()", want, accept)
	b.reads(".toast", "copied")
}

func (b *tab) resize(width int64) {
	b.t.Helper()
	b.do(chromedp.EmulateViewport(width, 900))
}

// prefer sets the system's colour scheme.
func (b *tab) prefer(scheme string) {
	b.t.Helper()
	call(b, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{
		Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}},
	})
}
