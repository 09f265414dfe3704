package parallel

import (
	"context"
	"errors"
	"slices"
	"testing"
)

func TestMapKeepsOrder(t *testing.T) {
	got, err := Map(t.Context(), []int{1, 2, 3, 4, 5}, func(n int) (int, error) { return n * n, nil })
	if want := []int{1, 4, 9, 16, 25}; err != nil || !slices.Equal(got, want) {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestEachReportsWhyItStopped(t *testing.T) {
	failure := errors.New("failure")
	if err := Each(t.Context(), make([]int, 100), func(int) error { return failure }); !errors.Is(err, failure) {
		t.Errorf("a failure gives %v", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if err := Each(ctx, make([]int, 100), func(int) error { return failure }); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelling gives %v", err)
	}
}
