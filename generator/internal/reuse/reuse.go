// Package reuse lets the work on one release take over what the work on the last one made.
//
// Each stage of a sync keeps its results in a Table, by all that they were made from. What did not change is then the very same
// value as before, which the next stage can see at a glance.
package reuse

import (
	"maps"
	"sync"
)

// Table holds the results for the release in hand and the one before. The zero Table is empty, and safe for concurrent use. A
// value in it must never be changed.
type Table[K comparable, V any] struct {
	mu      sync.Mutex
	entries map[K]*entry[V]
	release int // counts them
}

type entry[V any] struct {
	value   V
	release int // the last that used it
}

// Find returns the value of a key, and keeps it for the next release.
func (t *Table[K, V]) Find(key K) (value V, found bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	e := t.entries[key]
	if e == nil {
		return value, false
	}
	e.release = t.release
	return e.value, true
}

// Put sets the value of a key.
func (t *Table[K, V]) Put(key K, value V) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.entries == nil {
		t.entries = map[K]*entry[V]{}
	}
	t.entries[key] = &entry[V]{value, t.release}
}

// Get returns the value of a key, which it makes if there is none.
func (t *Table[K, V]) Get(key K, create func() V) V {
	value, found := t.Find(key)
	if !found {
		value = create()
		t.Put(key, value)
	}
	return value
}

// Len returns how many values there are.
func (t *Table[K, V]) Len() int {
	t.mu.Lock()
	defer t.mu.Unlock()
	return len(t.entries)
}

// Drop lets go of the values that the release in hand has had no use for.
func (t *Table[K, V]) Drop() {
	t.mu.Lock()
	defer t.mu.Unlock()
	maps.DeleteFunc(t.entries, func(_ K, e *entry[V]) bool { return e.release != t.release })
}

// Done ends the work on a release, with a Drop.
func (t *Table[K, V]) Done() {
	t.Drop()
	t.mu.Lock()
	defer t.mu.Unlock()
	t.release++
}
