package main

import (
	"os"
	goruntime "runtime"
	"runtime/debug"
	"runtime/metrics"
)

// By default Go collects each time the heap doubles, from 4 MB. That is too
// often for a small run, since parsing HCL leaves 200 times a file's size in
// garbage, and too seldom for a large one, whose plan stays alive throughout.
const (
	leastGarbage = 12 << 20
	heapBudget   = 256 << 20 // past which the heap grows as little as leastPercent allows
	leastPercent = 17
	// The runtime scales its own least heap size by the percentage.
	runtimeLeastHeap = 4 << 20
)

// paceCollector sets the collector's pace now and after each collection, unless the user has set GOGC.
func paceCollector() {
	if os.Getenv("GOGC") == "" {
		setPace(0)
	}
}

func setPace(live uint64) {
	garbage := min(max(live*5/4, leastGarbage), heapBudget-min(live, heapBudget))
	debug.SetGCPercent(max(leastPercent, int(100*garbage/max(live, runtimeLeastHeap))))
	// The cleanup runs when this unreachable object is found, which is in the next collection.
	goruntime.AddCleanup(new([32]byte), func(struct{}) {
		sample := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
		metrics.Read(sample)
		setPace(sample[0].Value.Uint64())
	}, struct{}{})
}
