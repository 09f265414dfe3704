package source

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"strconv"
	"time"

	"github.com/avast/retry-go/v4"
)

const (
	maxAttempts = 4
	firstWait   = time.Second // it doubles
	longestWait = time.Minute
)

// final is a failure that another attempt would only repeat.
type final struct{ error }

func (f final) Unwrap() error { return f.error }

// busy is a failure for which the server may have said how long to wait.
type busy struct {
	error
	wait time.Duration
}

// withRetries calls attempt until it succeeds, within bounds. An attempt includes reading the body and checking its
// hash, which retrying HTTP clients leave out.
func (c *client) withRetries(ctx context.Context, attempt func() error) error {
	err := retry.Do(attempt,
		retry.Context(ctx), retry.RetryIf(mayPass), retry.Attempts(maxAttempts), retry.LastErrorOnly(true),
		retry.Delay(firstWait), retry.DelayType(nextWait), retry.MaxDelay(longestWait), retry.WithTimer(c.timer))
	switch {
	case err != nil && ctx.Err() != nil:
		return ctx.Err()
	case err != nil && mayPass(err):
		// Not wrapped: a dial's time-out would pass for the caller's own deadline.
		return fmt.Errorf("%s (tried %d times)", err.Error(), maxAttempts)
	}
	return err
}

func nextWait(n uint, err error, config *retry.Config) time.Duration {
	asked, _ := errors.AsType[busy](err)
	return max(retry.BackOffDelay(n, err, config), asked.wait)
}

// timer is time.After, or a test's stand-in for it.
type timer func(time.Duration) <-chan time.Time

func (t timer) After(d time.Duration) <-chan time.Time { return t(d) }

// mayPass reports whether another attempt could end otherwise.
func mayPass(err error) bool {
	var (
		disk        *fs.PathError
		certificate *tls.CertificateVerificationError
	)
	return !errors.As(err, &final{}) && !errors.As(err, &disk) && !errors.As(err, &certificate)
}

// retryAfter reads the header of that name: seconds, or a date.
func retryAfter(header http.Header, now time.Time) time.Duration {
	value := header.Get("Retry-After")
	if seconds, err := strconv.ParseUint(value, 10, 32); err == nil || errors.Is(err, strconv.ErrRange) {
		return time.Duration(seconds) * time.Second
	}
	if date, err := http.ParseTime(value); err == nil {
		return date.Sub(now)
	}
	return 0
}
