// Package parallel spreads work over the processor's cores, and keeps the results in order.
package parallel

import (
	"context"
	"errors"
	"runtime"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
)

// Workers calls work for 0 to n-1, starting them in that order, and stops at the first error.
// Each goroutine has a State of its own, for buffers to reuse. A panic goes on in the caller, who can then Recover.
func Workers[State any](ctx context.Context, n int, work func(state *State, i int) error) error {
	group, ctx := errgroup.WithContext(ctx)
	var next atomic.Int64
	worker := func() (err error) {
		var state State
		for i := int(next.Add(1)) - 1; i < n && err == nil; i = int(next.Add(1)) - 1 {
			if err = ctx.Err(); err == nil {
				err = work(&state, i)
			}
		}
		return err
	}
	for range min(runtime.GOMAXPROCS(0), n) {
		group.Go(func() error { return Recover(worker) })
	}
	err := group.Wait()
	if panicked, is := errors.AsType[*Panic](err); is {
		panic(panicked)
	}
	return err
}

// For is Workers for work that keeps no state and cannot fail.
func For(n int, work func(i int)) {
	_ = Workers(context.Background(), n, func(_ *struct{}, i int) error {
		work(i)
		return nil
	})
}

// Map returns work's result for each item, in the items' order. It stops at the first error.
func Map[T, R any](ctx context.Context, items []T, work func(T) (R, error)) ([]R, error) {
	results := make([]R, len(items))
	err := Workers(ctx, len(items), func(_ *struct{}, i int) (err error) {
		results[i], err = work(items[i])
		return err
	})
	return results, err
}

// Each is Map for work that has no result.
func Each[T any](ctx context.Context, items []T, work func(T) error) error {
	_, err := Map(ctx, items, func(item T) (struct{}, error) { return struct{}{}, work(item) })
	return err
}

// All runs some jobs at once, and returns the first error.
func All(ctx context.Context, jobs ...func() error) error {
	return Each(ctx, jobs, func(job func() error) error { return job() })
}
