package browser

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"slices"
	"sync"
	"testing"

	"github.com/chromedp/chromedp"
)

// atExit releases what the tests share: the browser, and the sites with their servers.
var atExit []func()

func TestMain(m *testing.M) {
	m.Run()
	for _, release := range slices.Backward(atExit) {
		release()
	}
}

func findChromium() (string, error) {
	if path := os.Getenv("ANNALS_CHROMIUM"); path != "" {
		return path, nil
	}
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome"} {
		if path, err := exec.LookPath(name); err == nil {
			return path, nil
		}
	}
	return "", errors.New("no Chromium on PATH; install it, or set ANNALS_CHROMIUM to its path")
}

func needChromium(t testing.TB) {
	t.Helper()
	if _, err := findChromium(); err != nil && os.Getenv("ANNALS_TEST_NO_SKIP") != "" {
		t.Fatal(err)
	} else if err != nil {
		t.Skip(err)
	}
}

var startChromium = sync.OnceValues(func() (context.Context, error) {
	path, err := findChromium()
	if err != nil {
		return nil, err
	}
	allocator, release := chromedp.NewExecAllocator(context.Background(), append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(path), chromedp.DisableGPU,
		chromedp.Flag("no-sandbox", os.Geteuid() == 0), // Chromium does not start as root with it
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("disable-back-forward-cache", true), // so that Back loads a page anew, as it does from file://
	)...)
	ctx, stop := chromedp.NewContext(allocator)
	atExit = append(atExit, release, stop)
	return ctx, chromedp.Do(ctx)
})
