package generator

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/annals-archive/annals/generator/internal/site/preview"
	"github.com/annals-archive/annals/generator/internal/tell"
)

// DefaultHost is where Serve listens, unless ServeOptions say otherwise.
const DefaultHost = "127.0.0.1"

// ServeOptions say which site to serve, and where.
type ServeOptions struct {
	Options
	Host string
	Port uint16 // 0 for any that is free
	// Built, if set, is given what each Build returned.
	Built func(summary *Summary, took time.Duration, err error)
	// Serving, if set, is given the site's URL after the first build.
	Serving func(url string)
}

// Serve builds the site, serves it, and rebuilds it when its sources change, until ctx ends. Open pages reload after
// a build. One that fails is shown on them, and leaves the last good site; only a fault of usage or configuration in
// the first is an error of Serve's.
func Serve(ctx context.Context, opts ServeOptions) error {
	if _, err := opts.load(); err != nil {
		return err
	}
	server, err := preview.Listen(cmp.Or(opts.Host, DefaultHost), opts.Port, opts.Output)
	if err != nil {
		return err
	}
	defer server.Close()
	if !server.Loopback() {
		tell.To(opts.Progress).Warn(fmt.Sprintf("other machines can read the site, because %s is not a loopback address", opts.Host))
	}
	return (&session{ServeOptions: opts, server: server}).run(ctx)
}

// session is one run of Serve.
type session struct {
	ServeOptions
	server *preview.Server
	// fetchedFor is the text of the configuration for which the sources were last asked.
	fetchedFor []byte
}

func (s *session) run(ctx context.Context) error {
	watcher := preview.Watch(s.Config, s.Output, s.Store) // first, so that an edit during the build is seen
	for first := true; first || watcher.Wait(ctx); first = false {
		start := time.Now()
		summary, err := s.build(ctx)
		if first && errors.Is(err, ErrUsage) {
			return err
		}
		select {
		case <-ctx.Done(): // the build was cut short, and has nothing to tell
			return nil
		default:
		}
		if s.Built != nil {
			s.Built(summary, time.Since(start), err)
		}
		if first && s.Serving != nil {
			s.Serving(s.server.URL())
		}
	}
	return nil
}

func (s *session) build(ctx context.Context) (*Summary, error) {
	opts := s.Options
	text, _ := os.ReadFile(opts.Config) // Build says why, if it cannot be read
	opts.Offline = opts.Offline || s.fetchedFor != nil && bytes.Equal(text, s.fetchedFor)
	summary, err := Build(ctx, opts)
	if summary != nil {
		s.fetchedFor = text
		s.server.Publish()
	}
	problem := ""
	if err != nil {
		problem = Printable(err.Error())
	}
	s.server.Report(problem)
	return summary, err
}
