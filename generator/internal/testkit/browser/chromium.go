package browser

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
)

// findBrowser returns the program that a variable names, or else the first of some that is on PATH.
func findBrowser(variable string, names ...string) (string, error) {
	if path := os.Getenv(variable); path != "" {
		return path, nil
	}
	for _, name := range names {
		if path, err := exec.LookPath(name); err == nil {
			return path, nil
		}
	}
	return "", fmt.Errorf("none of %s is on PATH; install one, or set %s to its path", strings.Join(names, ", "), variable)
}

// findChromium prefers the headless shell, which opens a tab with far less work than the whole browser.
func findChromium() (string, error) {
	return findBrowser("ANNALS_CHROMIUM", "chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
}

// NeedChromium ends a test for which there is no Chromium.
func NeedChromium(t testing.TB) {
	t.Helper()
	_, err := findChromium()
	need(t, err)
}

// need ends a test whose browser, or Node.js, was not found.
func need(t testing.TB, err error) {
	t.Helper()
	if err != nil && os.Getenv("ANNALS_TEST_NO_SKIP") != "" {
		t.Fatal(err)
	} else if err != nil {
		t.Skip(err)
	}
}

// StartChromium starts a headless Chromium and returns its first tab. The caller calls stop, even after an error.
func StartChromium() (tab context.Context, stop func(), err error) {
	path, err := findChromium()
	if err != nil {
		return nil, func() {}, err
	}
	allocator, release := chromedp.NewExecAllocator(context.Background(), append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(path), chromedp.DisableGPU,
		chromedp.WSURLReadTimeout(2*time.Minute),       // it starts slowly on a busy machine
		chromedp.Flag("no-sandbox", os.Geteuid() == 0), // Chromium does not start as root with it
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("disable-back-forward-cache", true), // so that Back loads a page anew, as it does from file://
	)...)
	tab, closeTab := chromedp.NewContext(allocator)
	return tab, func() { closeTab(); release() }, chromedp.Do(tab)
}
