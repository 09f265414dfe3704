package browser

import (
	"compress/gzip"
	"encoding/binary"
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

const comparePage = "acme/compare/index.html"

// unchanging matches the site's own assets, whose addresses carry nothing of the reader's.
var unchanging = regexp.MustCompile(`^assets/[\w.-]+-[0-9a-f]{12}\.(js|svg)$`)

func stackRunning(version string, types ...string) string {
	resources := fmt.Sprintf(`{"type": "pulumi:pulumi:Stack"}, {"type": "other:index/thing:Thing"},
		{"type": "pulumi:providers:acme", "inputs": {"version": %q}}, {"type": %q, "delete": true}`, version, password)
	for _, token := range types {
		resources += fmt.Sprintf(`, {"type": %q, "inputs": {"key": "hunter2 é"}}`, token)
	}
	return `{"version": 3, "deployment": {"resources": [` + resources + `]}}`
}

func inUTF16(text string, order binary.AppendByteOrder) string {
	var data []byte
	for _, unit := range utf16.Encode([]rune("\ufeff" + text)) {
		data = order.AppendUint16(data, unit)
	}
	return string(data)
}

func gzipped(t *testing.T, text string) string {
	var packed strings.Builder
	w := gzip.NewWriter(&packed)
	_, err := w.Write([]byte(text))
	must(t, errors.Join(err, w.Close()))
	return packed.String()
}

func (b *tab) dropStack(text string) {
	b.t.Helper()
	b.reads(".verdict", "From")
	b.take(&b.requests)
	b.drop(write(b.t, filepath.Join(b.t.TempDir(), "stack.json"), text))
}

// linkBack returns the last line of the Markdown that the compare page copies.
func (b *tab) linkBack() string {
	return "\n[The whole comparison](<" + eval[string](b, `one("[rel=canonical]").href + location.search + location.hash`) + ">).\n"
}

func TestCompareWithADroppedStack(t *testing.T) {
	t.Parallel()
	const only = "?only=" + bucket + ",pulumi:providers:acme"
	stack := stackRunning("1.1.0", bucket)
	checkpoint := strings.Replace(stack, `"deployment":`, `"checkpoint": {"latest":`, 1) + "}"
	invented(t).bothWays(t, func(b *tab) {
		for _, text := range []string{stack, "\ufeff" + stack, inUTF16(stack, binary.LittleEndian), inUTF16(stack, binary.BigEndian), gzipped(t, checkpoint)} {
			b.open(comparePage)
			b.dropStack(text)
			b.at(comparePage + only + "#1.1.0...2.0.0")
			b.reads(".verdict", "From 1.1.0 to 2.0.0, for your stack: 1 break.")
			b.sees("[data-topic=breaks] .path", "location")
			b.sees(".links", "2.0.0")
			b.click("summary", "2 changes that do not affect your stack")
			b.sees("[data-topic=unaffected] .path", "lifecycleRules.condition.prefix", "website")
			b.holds(`!(document.documentElement.outerHTML + JSON.stringify([localStorage, sessionStorage])).includes("hunter2")`)
			for _, request := range b.take(&b.requests) {
				if !unchanging.MatchString(strings.TrimPrefix(request, b.base)) {
					b.t.Errorf("dropping a stack requested %s", request)
				}
			}
		}
		b.click(".links a", "2.0.0")
		b.at("acme/2.0.0/index.html" + only + "#" + bucket)
		b.sees(".card h3", "storage.Bucket")
		b.click("[rel=prev]")
		b.at("acme/1.2.0/index.html" + only)
		b.sees(".card h3", "storage.Bucket")
	})
}

func TestAStackThatTheArchiveKnowsInPart(t *testing.T) {
	t.Parallel()
	b := newTab(t, invented(t).file)
	b.open(comparePage)
	b.dropStack(stackRunning("1.1.5", bucket, "acme:new/thing:Thing"))
	b.sees(".mine-status", "Judging 3 types of acme in stack.json. It runs 1.1.5.")
	b.sees(".verdict", "From 1.1.0 to 2.0.0, for your stack: 1 break. No archived release has acme:new/thing:Thing. "+
		"Your stack runs 1.1.5, so this includes what changed between 1.1.0 and 1.1.5.")
	b.dropStack(stackRunning("0.9.0", bucket))
	b.reads(".verdict", "From 1.0.0 to 2.0.0")
	b.reads(".verdict", "Your stack runs 0.9.0, so this leaves out what changed between 0.9.0 and 1.0.0.")

	b.open(comparePage + "#1.0.0...1.2.0")
	b.dropStack(stackRunning("1.1.0", bucket))
	b.reads(".verdict", "From 1.1.0 to 1.2.0, no change was found that affects your stack.")
	for _, wrong := range [][2]string{
		{`{"hunter2`, "stack.json is not a stack export. Make one with: pulumi stack export --file stack.json"},
		{gzipped(t, stackRunning("1.1.0"))[:40], "stack.json is not a stack export. Make one with: pulumi stack export --file stack.json"},
		{`{"deployment": {}}`, "stack.json has no resource of acme."},
	} {
		b.dropStack(wrong[0])
		b.sees(".mine-status", wrong[1])
		b.reads(".verdict", "your stack")
	}

	// Nothing is known of a resource that is added by hand, and the address keeps only the types.
	b.pick("[name=to]", "2.0.0")
	b.fill("[name=names]", "Password")
	b.press(kb.Enter)
	b.reads("[data-topic=unsure]", "legacySeed input removed (the export holds no inputs of it, so it cannot tell)")
	b.dropStack(stackRunning("1.1.0", bucket))
	b.reads(".chosen", "Password")
	b.do(chromedp.Reload())
	b.reads(".verdict", "for your 3 resources")
	b.reads(".mine-status", "The stack was not kept.")
}

func TestChoosingResourcesAndVersions(t *testing.T) {
	t.Parallel()
	b := newTab(t, invented(t).served)
	b.open(comparePage)
	b.reads(".verdict", "From 1.2.0 to 2.0.0")
	b.fill("[name=names]", "acme.storage.Bucket, "+password+" Nonesuch")
	b.press(kb.Enter)
	b.sees(".mine-status", "No archived release has anything named Nonesuch.")
	b.at(comparePage + "?only=" + password + "," + bucket + "#1.2.0...2.0.0")
	b.click(".chosen button", "storage.Bucket")
	b.pick("[name=from]", "1.0.0")
	b.at(comparePage + "?only=" + password + "#1.0.0...2.0.0")
	b.do(chromedp.Reload())
	b.unfold()
	b.sees(".path", "legacySeed", "minLower", "length") // flicker went and came back
	b.copies(".copy-markdown", strings.ReplaceAll(`## acme

From 1.0.0 to 2.0.0, for your 1 resource: 1 breaking change.

### 'Password' ('acme:index/password:Password')

- **breaking** input 'legacySeed': removed (2.0.0)
- **addition** input 'minLower': added: 'number' (1.1.0)

**Not listed here:** 1 docs change. `, "'", "`")+b.linkBack()[1:])
	b.click(".swap")
	b.sees(".breaking .path", "minLower")

	b.open(comparePage + "#v1.0.0...latest")
	b.reads(".verdict", "From 1.0.0 to 2.0.0")
}

// The tests of the twin hold the rules behind this page against Go's, on every pair.
func TestCompareShowsCaveatsAndFolds(t *testing.T) {
	t.Parallel()
	b := newTab(t, tangled(t).file)
	b.open("knots/compare/index.html#1.0.0...1.2.0")
	b.reads(".verdict", "Part of the API could not be read")
	b.reads(".verdict", "What it requires of @pulumi/pulumi has changed.")
	b.unfold()
	b.reads(".result", "; on 9 resources")
	b.reads(".names", "f.Peg8")
	b.reads(".result", "; likewise at 8 other paths")
}
