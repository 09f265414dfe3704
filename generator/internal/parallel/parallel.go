// Package parallel spreads work over the processor's cores, and keeps the results in order.
package parallel

import (
	"context"
	"runtime"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
)

// Map returns work's result for each item, in the items' order. It stops at the first error.
func Map[T, R any](ctx context.Context, items []T, work func(T) (R, error)) ([]R, error) {
	results := make([]R, len(items))
	group, ctx := errgroup.WithContext(ctx)
	var next atomic.Int64
	for range min(runtime.GOMAXPROCS(0), len(items)) {
		group.Go(func() (err error) {
			for i := next.Add(1) - 1; i < int64(len(items)) && err == nil; i = next.Add(1) - 1 {
				if err = ctx.Err(); err == nil {
					results[i], err = work(items[i])
				}
			}
			return err
		})
	}
	return results, group.Wait()
}

// Each is Map for work that has no result.
func Each[T any](ctx context.Context, items []T, work func(T) error) error {
	_, err := Map(ctx, items, func(item T) (struct{}, error) { return struct{}{}, work(item) })
	return err
}
