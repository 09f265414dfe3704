package source

import (
	"context"
	"errors"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"slices"
	"sync/atomic"
	"testing"
	"time"
)

func status(code int, header ...string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		for pair := range slices.Chunk(header, 2) {
			w.Header().Set(pair[0], pair[1])
		}
		w.WriteHeader(code)
	}
}

// inTurn answers with each handler once, and then with the last for ever.
func inTurn(handlers ...http.HandlerFunc) http.HandlerFunc {
	var calls atomic.Int64
	return func(w http.ResponseWriter, r *http.Request) {
		handlers[min(int(calls.Add(1)), len(handlers))-1](w, r)
	}
}

func cutShort(w http.ResponseWriter, _ *http.Request) {
	w.Header().Set("Content-Length", "1000")
	_, _ = io.WriteString(w, tarball+" and more")
}

func hangUp(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }

func silent(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() }

func stallsInBody(w http.ResponseWriter, r *http.Request) {
	_, _ = io.WriteString(w, "the")
	w.(http.Flusher).Flush()
	silent(w, r)
}

func TestDownloadFaults(t *testing.T) {
	good := page("application/gzip", tarball)
	const s = time.Second
	for name, test := range map[string]struct {
		answers []http.HandlerFunc
		waits   []time.Duration
		err     string
	}{
		"passing outage":  {[]http.HandlerFunc{status(500), status(502), status(408), good}, []time.Duration{s, 2 * s, 4 * s}, ""},
		"lasting outage":  {[]http.HandlerFunc{status(503)}, []time.Duration{s, 2 * s, 4 * s}, "503 Service Unavailable (tried 4 times)"},
		"dropped":         {[]http.HandlerFunc{cutShort, hangUp, good}, []time.Duration{s, 2 * s}, ""},
		"garbled once":    {[]http.HandlerFunc{page("", tarball+"!"), good}, []time.Duration{s}, ""},
		"wrong bytes":     {[]http.HandlerFunc{page("", "other")}, []time.Duration{s, 2 * s, 4 * s}, "does not match the stated sha512 hash"},
		"gone":            {[]http.HandlerFunc{status(410)}, nil, "410"},
		"partial content": {[]http.HandlerFunc{status(206)}, nil, "206"},
		"announced large": {[]http.HandlerFunc{status(200, "Content-Length", "9999999")}, nil, "over the limit on download size (1 MiB)"},
		"turns out large": {[]http.HandlerFunc{page("", string(make([]byte, 1<<20+1)))}, nil, "over the limit on download size (1 MiB)"},
		"Retry-After": {
			[]http.HandlerFunc{status(429, "Retry-After", "7"), status(429, "Retry-After", "0"), status(503, "Retry-After", "99999999999"), good},
			[]time.Duration{7 * s, 2 * s, time.Minute}, "",
		},
	} {
		t.Run(name, func(t *testing.T) {
			server := serve(t, routes(map[string]http.HandlerFunc{"/acme": onePackument("a.tgz"), "/a.tgz": inTurn(test.answers...)}))
			source, client, waits := direct(t, Spec{Package: onNPM("acme"), Registry: server.URL})
			client.maxDownload = 1 << 20
			dir := t.TempDir()
			path, err := source.Fetch(t.Context(), list(t, source).Releases[0], dir)
			if !slices.Equal(*waits, test.waits) {
				t.Errorf("waited %v, want %v", *waits, test.waits)
			}
			if test.err == "" {
				if must(t, err); readFile(t, path) != tarball {
					t.Errorf("got %q", readFile(t, path))
				}
				return
			}
			wantError(t, err, "acme 1.0.0", test.err)
			if left, _ := os.ReadDir(dir); len(left) > 0 {
				t.Errorf("left behind: %v", left)
			}
		})
	}
}

func TestListingFaults(t *testing.T) {
	server := serve(t, inTurn(cutShort, status(500), onePackument("a.tgz")))
	source, client, _ := direct(t, Spec{Package: onNPM("acme"), Registry: server.URL})
	wantReleases(t, list(t, source), "1.0.0")
	client.maxListing = 10
	_, err := source.List(t.Context())
	wantError(t, err, "over the limit on a listing's size")
}

func TestSilentServersTimeOut(t *testing.T) {
	for _, answer := range []http.HandlerFunc{silent, stallsInBody} {
		source, client, _ := direct(t, Spec{Package: onNPM("acme"), Registry: serve(t, answer).URL})
		client.maxSilence = 20 * time.Millisecond
		_, err := source.List(t.Context())
		wantError(t, err, "timed out: the server sent nothing for 20ms (tried 4 times)")
	}
}

func TestCancellingStopsARequest(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	server := serve(t, func(w http.ResponseWriter, r *http.Request) {
		cancel()
		silent(w, r)
	})
	if _, err := newSource(t, Spec{Package: onNPM("acme"), Registry: server.URL}).List(ctx); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestHTTPSIsNotGivenUp(t *testing.T) {
	plain := serve(t, onePackument("a.tgz"))
	secure := httptest.NewUnstartedServer(redirect(plain.URL))
	secure.Config.ErrorLog = log.New(io.Discard, "", 0)
	secure.StartTLS()
	defer secure.Close()
	source, client, waits := direct(t, Spec{Package: onNPM("acme"), Registry: secure.URL})
	_, err := source.List(t.Context())
	wantError(t, err, "certificate")
	client.http.Transport = secure.Client().Transport
	_, err = source.List(t.Context())
	wantError(t, err, "from https to http")
	if len(*waits) > 0 || len(plain.headers("Accept")) > 0 {
		t.Error("it was retried, or followed")
	}
}

func TestRetryAfter(t *testing.T) {
	now := time.Date(2024, 1, 1, 0, 0, 0, 0, time.UTC)
	for value, want := range map[string]time.Duration{"30": 30 * time.Second, "Mon, 01 Jan 2024 00:00:09 GMT": 9 * time.Second, "-1": 0, "soon": 0} {
		if got := retryAfter(http.Header{"Retry-After": {value}}, now); got != want {
			t.Errorf("%s: got %v, want %v", value, got, want)
		}
	}
}
