package browser

import (
	"context"
	"slices"
	"sync"
	"testing"
)

var (
	releasesMu sync.Mutex
	releases   []func()
)

// atExit takes functions that release what the tests share: the browser, and the sites with their servers.
func atExit(more ...func()) {
	releasesMu.Lock()
	defer releasesMu.Unlock()
	releases = append(releases, more...)
}

func TestMain(m *testing.M) {
	m.Run()
	for _, release := range slices.Backward(releases) {
		release()
	}
}

var sharedChromium = sync.OnceValues(func() (context.Context, error) {
	ctx, stop, err := StartChromium()
	atExit(stop)
	return ctx, err
})
