package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync/atomic"
)

// Go lets the heap double between collections. That collects needlessly often while the heap is small, and costs
// gigabytes once it holds a long history. Annals allows a fixed amount of garbage instead, or a quarter of a huge heap.
// No value of GOGC does as well; docs/performance.md has the figures.
const (
	garbageBytes        = 170 << 20
	sparingGarbageBytes = 64 << 20
	leastGarbagePercent = 25
	// idleBytes bounds what the runtime may hold besides. Left alone, it kept 300 MB that large timelines had freed.
	idleBytes = 128 << 20
)

// sparingMemory says that the smaller amount applies. check and history run beside other jobs, and make too little
// garbage for more collections to cost them much.
var sparingMemory atomic.Bool

// highestGoal is the most heap that was ever allowed. To use as much again adds nothing to the peak, and saves collections.
var highestGoal atomic.Int64

func spareMemory() {
	highestGoal.Store(0)
	sparingMemory.Store(true)
	setAllowance()
}

// paceCollector sets the collector's allowance anew after every collection.
func paceCollector() {
	setAllowance()
	runtime.AddCleanup(new(*int), func(struct{}) { paceCollector() }, struct{}{})
}

// setAllowance does nothing where the user has set one.
func setAllowance() {
	if os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != "" {
		return
	}
	const smallestHeap = 4 << 20 // what the runtime reckons with before its first collection
	sample := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(sample)
	live, allowed := max(int64(sample[0].Value.Uint64()), smallestHeap), int64(garbageBytes)
	if sparingMemory.Load() {
		allowed = sparingGarbageBytes
	}
	goal := max(live+allowed, live+live*leastGarbagePercent/100, highestGoal.Load())
	highestGoal.Store(goal)
	debug.SetGCPercent(int((goal - live) * 100 / live))
	debug.SetMemoryLimit(goal + max(idleBytes, goal/8))
}
