package source

import (
	"fmt"
	"sync"
	"time"
)

// patience is how long sources may be silent before the user is told what is awaited.
const patience = 20 * time.Second

// Group is what the sources of one command share. The zero value is ready for use, and tells no one.
type Group struct {
	// Note is told what is awaited when nothing has arrived for a while. It may be called from any goroutine.
	Note func(message string)

	npm memoised[npmSettings]
	pip memoised[pipSettings]

	running sync.Mutex // held while a Terraform provider is installed and run

	mu       sync.Mutex
	lastNews time.Time // when a wait last ended, or was told of
}

// await watches over a wait until its result is called. A stalled registry takes minutes to fail.
func (g *Group) await(format string, args ...any) (end func()) {
	start, ticker := time.Now(), time.NewTicker(patience)
	ended := make(chan struct{})
	var watching sync.WaitGroup
	watching.Go(func() {
		for {
			select {
			case <-ended:
				return
			case now := <-ticker.C:
				if g.breakSilence(now) {
					g.Note(fmt.Sprintf("still waiting for %s (%.0f s)", fmt.Sprintf(format, args...), now.Sub(start).Seconds()))
				}
			}
		}
	})
	return func() {
		ticker.Stop()
		close(ended)
		watching.Wait()
		g.mu.Lock()
		defer g.mu.Unlock()
		g.lastNews = time.Now()
	}
}

// breakSilence reports whether it is time for a note. Of several waits at once, only one gets it.
func (g *Group) breakSilence(now time.Time) bool {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.Note == nil || now.Sub(g.lastNews) < patience/2 {
		return false
	}
	g.lastNews = now
	return true
}

// memoised is a value that is worked out once, by whoever needs it first.
type memoised[T any] struct {
	once  sync.Once
	value T
	err   error
}

func (m *memoised[T]) get(find func() (T, error)) (T, error) {
	m.once.Do(func() { m.value, m.err = find() })
	return m.value, m.err
}
