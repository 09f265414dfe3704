// Package tell holds what the work tells its caller: events while it runs, and which errors are the caller's to mend.
package tell

import (
	"errors"
	"fmt"
	"sync"
)

// Event is a step of progress, or a message.
type Event struct {
	// Warning is something that the user should know, though the work goes on. Note is less than that.
	Warning, Note string
	// Otherwise a release has been read: the Done-th of Total that its provider needed. Done is 0 at the start.
	Provider, Version string
	Done, Total       int
}

// Progress takes events from any goroutine.
type Progress func(Event)

// To returns a Progress that lets one goroutine at a time call listener, which may be nil.
func To(listener func(Event)) Progress {
	var mu sync.Mutex
	return func(event Event) {
		mu.Lock()
		defer mu.Unlock()
		if listener != nil {
			listener(event)
		}
	}
}

// Warn tells of a warning.
func (p Progress) Warn(message string) { p(Event{Warning: message}) }

// Note tells of a note.
func (p Progress) Note(message string) { p(Event{Note: message}) }

// ErrUsage is matched by every error that comes of wrong options or a wrong configuration.
var ErrUsage = errors.New("wrong usage or configuration")

type usageError struct{ error }

func (usageError) Is(target error) bool { return target == ErrUsage }
func (e usageError) Unwrap() error      { return e.error }

// Usage returns an error with the text of err that matches ErrUsage.
func Usage(err error) error { return usageError{err} }

// Usagef is Usage for fmt.Errorf.
func Usagef(format string, args ...any) error { return Usage(fmt.Errorf(format, args...)) }
