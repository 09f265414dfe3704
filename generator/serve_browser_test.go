package generator_test

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
)

func TestServeReloadsTheBrowser(t *testing.T) {
	tab := openServeTab(t)
	s := newServedSite(t).start()
	await := func(condition string) {
		t.Helper()
		for tab.Err() == nil {
			// It fails while the page reloads.
			if met, _ := chromedp.Run(tab, chromedp.Evaluate[bool](condition)); met {
				return
			}
			time.Sleep(50 * time.Millisecond)
		}
		t.Fatalf("never true: %s", condition)
	}
	shows := func(text string) string { return fmt.Sprintf("document.body.innerText.includes(%q)", text) }
	visit := func(path string) {
		t.Helper()
		if err := chromedp.Do(tab, chromedp.Navigate(s.url+path)); err != nil {
			t.Fatal(err)
		}
	}

	visit("")
	await(shows("First words."))
	s.write("content/index.md", "Second words.")
	await(shows("Second words."))

	s.write("content/providers.yaml", servedConfig+"<i>odd</i>: x\n")
	await(shows(`unknown key "<i>odd</i>"`) + " && " + shows("Second words."))
	await(`getComputedStyle(document.getElementById("annals-problem")).position === "fixed"`)
	s.write("content/providers.yaml", servedConfig)
	await("!" + shows("unknown key") + " && " + shows("Second words."))

	visit("pages/soon/")
	await(shows("Page not found"))
	s.write("content/soon.md", "Here now.")
	await(shows("Here now."))
}

func openServeTab(t *testing.T) context.Context {
	for _, name := range []string{os.Getenv("ANNALS_CHROMIUM"), "chromium", "chromium-browser", "google-chrome"} {
		path, err := exec.LookPath(name)
		if err != nil {
			continue
		}
		// The default options turn off Chromium's own use of the network, and its sandbox for root alone.
		browser, closeBrowser := chromedp.NewExecAllocator(context.Background(),
			append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(path), chromedp.Flag("disable-component-update", true),
				chromedp.WSURLReadTimeout(2*time.Minute))...)
		t.Cleanup(closeBrowser)
		tab, closeTab := chromedp.NewContext(browser)
		t.Cleanup(closeTab)
		tab, stop := context.WithTimeout(tab, 3*time.Minute)
		t.Cleanup(stop)
		return tab
	}
	if os.Getenv("ANNALS_TEST_NO_SKIP") != "" {
		t.Fatal("there is no Chromium on PATH")
	}
	t.Skip("there is no Chromium on PATH")
	return nil
}
