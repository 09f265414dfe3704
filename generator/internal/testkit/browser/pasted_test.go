package browser

import (
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

func TestSearchReadsPastedCodeAndErrors(t *testing.T) {
	t.Parallel()
	const urn = "urn:pulumi:dev::shop::" + bucket + "::my_site"
	cases := map[string][]string{}
	for want, pasted := range map[string][]string{
		"storage.Bucket › website removed": {
			"'website'", "website=false", `website: "x",`, "BucketArgs.website",
			"index.ts(4,76): error TS2353: Object literal may only specify known properties, and 'website' does not exist in type 'BucketArgs'.",
			"src/my_app.ts:7:3 - error TS2551: Property 'website' does not exist on type 'Bucket'. Did you mean 'url'?",
			"index.ts:2:78 - error TS2353: Object literal may only specify known properties, and 'website' does not exist in type 'BucketArgs'.\n\n" +
				`2 new acme.storage.Bucket("main", { location: "us_east", website: "default" });` + "\n   ~~~~~~~\n\nFound 1 error in index.ts:2",
			"TypeError: Bucket._internal_init() got an unexpected keyword argument 'website'", "acme_storage_bucket website",
			"AttributeError: 'Bucket' object has no attribute 'website'",
			`/app/__main__.py:7:5 - error: No parameter named "website" (reportCallIssue)`,
			`error: Cannot access attribute "website" for class "Bucket" (reportAttributeAccessIssue)`,
			"warning: " + urn + " verification warning: `website` is deprecated",
		},
		"storage.Bucket › location": {
			"error TS2741: Property 'location' is missing in type '{ url: string; }' but required in type 'BucketArgs'.",
			"error TS2739: Type '{}' is missing the following properties from type 'BucketArgs': location, url",
			"error: " + bucket + ` resource 'logs' has a problem: Missing required argument. The argument "location" is required.`,
		},
		"storage.Bucket › lifecycleRules": {
			"Traceback (most recent call last):\n" + `  File "/app/__main__.py", line 4, in <module>` + "\n    make_user(\"my_user\", min_lower=2)\n" +
				`  File "/venv/site-packages/pulumi_acme/storage/bucket.py", line 73, in __init__` + "\n    __self__._internal_init(resource_name)\n" +
				"TypeError: Bucket._internal_init() got an unexpected keyword argument 'lifecycle_rules'",
			"acme:storage:Bucket (my_site):\n  error: deleting " + urn + ": 1 error occurred:\n" +
				"  * cannot destroy it without setting lifecycle_rules=false and running `terraform apply`",
		},
		"storage.Bucket › lifecycleRules.condition": {
			"lifecycleRules[0].condition", "bucket.lifecycleRules[0]?.condition", `lifecycle_rules[0]["condition"]`,
			"BucketLifecycleRuleConditionArgs", "acme.types.input.storage.BucketLifecycleRuleCondition",
			"error TS2353: Object literal may only specify known properties, and 'never' does not exist in type 'Input<BucketLifecycleRuleCondition>'.",
		},
		"storage.Bucket › lifecycleRules.action.age": {
			"TypeError: BucketLifecycleRuleActionArgs.__init__() missing 1 required keyword-only argument: 'age'",
			"error: " + bucket + " resource 'logs' has a problem: Invalid or unknown key. Examine values at 'logs.lifecycleRules[0].action.age'.",
		},
		"storage.Bucket": {
			urn, "urn:pulumi:dev::shop::my:web:Site$" + bucket + "::logs", "acme_storage_bucket", `resource "acme_storage_bucket" "logs" {`,
			`const logs = new acme.storage.Bucket("logs", {`, "error: " + bucket + " resource 'user' has a problem: Invalid or unknown key",
		},
		"storage.getBucket": {"data.acme_storage_bucket"},
		"Password":          {"acme_password"},
		"net.Gate removed": {
			`error TS2339: Property 'Gate' does not exist on type 'typeof import("/app/node_modules/@pulumi/acme/net/index")'.`,
			"TypeError: acme.net.Gate is not a constructor", "error: unrecognized resource type (Check): acme:net/gate:Gate",
			`error TS2305: Module '"@pulumi/acme/net"' has no exported member 'Gate'.`,
			"AttributeError: module 'pulumi_acme.net' has no attribute 'Gate'. Did you mean: 'Gateway'?",
			"ImportError: cannot import name 'Gate' from 'pulumi_acme.net' (/venv/pulumi_acme/net/__init__.py)",
			`error: "Gate" is not a known attribute of module ".net" (reportAttributeAccessIssue)`,
		},
		"net.Gateway":                   {"ModuleNotFoundError: No module named 'pulumi_acme.net'"},
		"Password › legacySeed removed": {"warning: it is deprecated: Entropy now comes from the lava lamp."},
	} {
		for _, query := range pasted {
			cases[strings.ReplaceAll(query, "\n", " ")] = []string{want} // as a browser pastes it into a field
		}
	}
	cases["TypeError: Nothing._internal_init() got an unexpected keyword argument 'of_the_kind'"] = nil
	finds(t, invented(t), cases)
}

func TestSearchShowsMoreAndComesBack(t *testing.T) {
	t.Parallel()
	invented(t).bothWays(t, func(b *tab) {
		b.open("index.html")
		b.click(".open-search")
		b.press("old3")
		b.reads(searchStatus, "The best 40 of ")
		b.click(".further button", "Show more")
		b.holds(`all("[role=option]").length === 80 && one("[aria-selected=true]").id === "result-40"`)
		b.press(kb.Enter)
		b.sees("h1", "m4.Thing40")

		b.do(chromedp.NavigateBack())
		b.holds(`one("dialog[open] input")?.value === "old3"`)
		b.reads("[role=option]", "old3")
		b.press(kb.Escape)
		b.do(chromedp.Reload())
		b.sees("dialog")

		b.open(passwordPage)
		b.press("/flicker" + kb.Enter) // on this very page
		b.inView(":target")
		b.holds(`(history.back(), true)`)
		b.sees(selected, "Password › flicker")
	})
}

func TestSearchSaysThatItIsLoading(t *testing.T) {
	t.Parallel()
	arrive := make(chan struct{})
	release := sync.OnceFunc(func() { close(arrive) })
	serve := files(filepath.Join(invented(t).dir, "dist"))
	slow := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if strings.Contains(r.URL.Path, ".search-") {
			<-arrive
		}
		serve(w, r)
	}))
	defer slow.Close()
	defer release()
	b := newTab(t, slow.URL+"/")
	b.open("index.html")
	b.press("/minLower")
	b.sees(searchStatus, "Searching…")
	release()
	b.sees(searchStatus, "2 results.")
}
