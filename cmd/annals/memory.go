package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// Go lets the heap double between collections. That collects needlessly often while the heap is small, and costs
// gigabytes once it holds a long history. Annals allows a fixed amount of garbage instead, or a share of a huge heap.
const (
	garbageBytes        = 200 << 20
	leastGarbagePercent = 25
)

// paceCollector sets the collector's allowance anew after every collection, unless the user has set one.
func paceCollector() {
	if os.Getenv("GOGC") != "" {
		return
	}
	const smallestHeap = 4 << 20 // what the runtime reckons with before its first collection
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	debug.SetGCPercent(max(leastGarbagePercent, int(garbageBytes*100/max(live[0].Value.Uint64(), smallestHeap))))
	runtime.AddCleanup(new(*int), func(struct{}) { paceCollector() }, struct{}{})
}
