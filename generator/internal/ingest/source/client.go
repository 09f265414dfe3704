package source

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"mime"
	"net/http"
	"net/url"
	"os"
	"path"
	"time"

	"github.com/annals-archive/annals/generator/internal/ingest/archive"
	"github.com/annals-archive/annals/generator/internal/text/weburl"
)

// The bounds on one request; docs/limits.md tables them.
const (
	maxListing   = 128 << 20
	maxRedirects = 10
	maxSilence   = 60 * time.Second
	maxDuration  = 30 * time.Minute
)

// client makes GET requests on behalf of one registry.
type client struct {
	http      *http.Client
	login     login
	userAgent string

	maxListing, maxDownload int64
	maxSilence              time.Duration
	timer                   timer
}

func newClient(login login, userAgent string) *client {
	return &client{
		http:        &http.Client{Transport: authorizer{login, http.DefaultTransport}, CheckRedirect: checkRedirect},
		login:       login,
		userAgent:   cmp.Or(userAgent, "annals"),
		maxListing:  maxListing,
		maxDownload: archive.MaxDownload,
		maxSilence:  maxSilence,
		timer:       time.After,
	}
}

// authorizer adds the login to each request for its origin. Left to net/http, a header would follow redirects to
// subdomains and other ports.
type authorizer struct {
	login login
	next  http.RoundTripper
}

func (a authorizer) RoundTrip(request *http.Request) (*http.Response, error) {
	request = request.Clone(request.Context())
	request.Header.Del("Referer") // it may be a signed URL
	if a.login.header != "" && originOf(request.URL) == a.login.origin {
		request.Header.Set("Authorization", a.login.header)
	}
	return a.next.RoundTrip(request)
}

func checkRedirect(next *http.Request, earlier []*http.Request) error {
	switch {
	case len(earlier) > maxRedirects:
		return final{fmt.Errorf("more than %d redirects", maxRedirects)}
	case !weburl.IsWeb(next.URL):
		return final{errors.New("refusing a redirect to something other than http or https")}
	case next.URL.Scheme == "http" && earlier[len(earlier)-1].URL.Scheme == "https":
		return final{errors.New("refusing a redirect from https to http")}
	}
	return nil
}

// document is a listing's page.
type document struct {
	url       string // after redirects
	mediaType string
	etag      string
	body      []byte
	unchanged bool // since the ETag that was sent; then the rest is empty
}

func (c *client) document(ctx context.Context, address, accept, etag string) (document, error) {
	header := http.Header{"Accept": {accept}}
	if etag != "" {
		header.Set("If-None-Match", etag)
	}
	var doc document
	err := c.get(ctx, address, header, func(response *http.Response, body io.Reader) error {
		if response.StatusCode == http.StatusNotModified {
			doc = document{unchanged: true}
			return nil
		}
		var buffer bytes.Buffer
		err := copyAtMost(&buffer, body, response.ContentLength, c.maxListing, "a listing's size")
		doc = document{url: response.Request.URL.String(), etag: response.Header.Get("ETag"), body: buffer.Bytes()}
		doc.mediaType, _, _ = mime.ParseMediaType(response.Header.Get("Content-Type"))
		return err
	})
	return doc, err
}

func (c *client) download(ctx context.Context, r Offer, file *os.File) error {
	// Some servers label a tarball as gzip-encoded; asking for no encoding stops net/http from unpacking it.
	header := http.Header{"Accept": {"*/*"}, "Accept-Encoding": {"identity"}}
	return c.get(ctx, r.location, header, func(response *http.Response, body io.Reader) error {
		if err := file.Truncate(0); err != nil {
			return err
		}
		err := copyAtMost(io.NewOffsetWriter(file, 0), body, response.ContentLength, c.maxDownload, "download size")
		if err != nil {
			return err
		}
		return verify(file.Name(), r.Integrity)
	})
}

func copyAtMost(w io.Writer, body io.Reader, announced, limit int64, limitName string) error {
	if announced <= limit {
		if n, err := io.Copy(w, io.LimitReader(body, limit+1)); err != nil || n <= limit {
			return err
		}
	}
	return final{tooLarge(limitName, limit)}
}

// consumer takes a good response. It is called afresh for each attempt.
type consumer func(response *http.Response, body io.Reader) error

func (c *client) get(ctx context.Context, address string, header http.Header, consume consumer) error {
	if u, err := url.Parse(address); err != nil || !weburl.IsWeb(u) {
		return errors.New("the registry gives no http or https address for it")
	}
	header.Set("User-Agent", c.userAgent)
	return c.withRetries(ctx, func() error { return c.attempt(ctx, address, header, consume) })
}

// attempt makes one request, and gives up on a server that falls silent, be it before or during the body.
func (c *client) attempt(ctx context.Context, address string, header http.Header, consume consumer) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	silence := time.AfterFunc(c.maxSilence, func() { cancel(fmt.Errorf("timed out: the server sent nothing for %v", c.maxSilence)) })
	defer silence.Stop()
	overall := time.AfterFunc(maxDuration, func() { cancel(final{fmt.Errorf("timed out: not finished after %v", maxDuration)}) })
	defer overall.Stop()

	err := c.request(ctx, address, header, func(response *http.Response, body io.Reader) error {
		return consume(response, watched{body, func() { silence.Reset(c.maxSilence) }})
	})
	if err != nil && ctx.Err() != nil {
		return context.Cause(ctx)
	}
	return err
}

func (c *client) request(ctx context.Context, address string, header http.Header, consume consumer) error {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return final{err}
	}
	request.Header = header
	response, err := c.http.Do(request)
	if err != nil {
		return errors.Unwrap(err) // Do's errors are all *url.Error, which only repeats the URL
	}
	defer response.Body.Close()
	if err := c.checkStatus(response); err != nil {
		return err
	}
	return consume(response, response.Body)
}

// watched reports each read.
type watched struct {
	body     io.Reader
	progress func()
}

func (w watched) Read(p []byte) (int, error) {
	w.progress()
	return w.body.Read(p)
}

// ErrNotFound is a server's answer that it has no such file.
var ErrNotFound = errors.New("the server answered 404 Not Found")

// checkStatus never quotes the server, whose words could hold anything.
func (c *client) checkStatus(response *http.Response) error {
	const calmDown = 420 // an unofficial 429
	code := response.StatusCode
	status := fmt.Sprintf("the server answered %d %s", code, http.StatusText(code))
	switch {
	case code == http.StatusOK, code == http.StatusNotModified && response.Request.Header.Get("If-None-Match") != "":
		return nil
	case code == http.StatusUnauthorized, code == http.StatusForbidden:
		return final{fmt.Errorf("%s; %s", status, c.loginAdvice(response.Request.URL))}
	case code == http.StatusNotFound && isOfAnotherFile(response):
		return final{fmt.Errorf("%s, after a redirect to another page; check the address and the login", status)}
	case code == http.StatusNotFound:
		return final{fmt.Errorf("%w; check the name and the registry's URL, and the login if the package is private", ErrNotFound)}
	case code == http.StatusRequestTimeout, code == calmDown, code == http.StatusTooManyRequests, code >= 500:
		return busy{errors.New(status), retryAfter(response.Header, time.Now())}
	}
	return final{errors.New(status)}
}

// isOfAnotherFile reports whether redirects led to a file of another name than was asked for, as they do to a login page.
func isOfAnotherFile(response *http.Response) bool {
	first := response.Request
	for first.Response != nil {
		first = first.Response.Request
	}
	return path.Base(first.URL.Path) != path.Base(response.Request.URL.Path)
}

func (c *client) loginAdvice(refused *url.URL) string {
	switch {
	case originOf(refused) != c.login.origin:
		return fmt.Sprintf("%s://%s is not the registry's origin, so it was sent no login", refused.Scheme, refused.Host)
	case c.login.header == "":
		return "give a login with token_env or netrc; the variable holds a token, or user:password"
	case c.login.tokenAlone:
		return "check the login in " + c.login.from + "; where the registry wants the token's own user, as Artifactory does, set it to user:password"
	}
	return "check the login in " + c.login.from
}
