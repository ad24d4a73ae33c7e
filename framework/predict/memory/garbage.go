package memory

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

const (
	// garbagePercent is the room for garbage, as a share of what is in use. Go's own choice
	// would double a run's memory. Its large arrays hold no pointers, so collecting is cheap.
	garbagePercent = 35
	// leastRoom spares a small run from collecting after every few megabytes.
	leastRoom = 20 << 20
	// leastHeap is the size below which Go does not scale the room down.
	leastHeap = 4 << 20
)

// LimitGarbage sets the room for garbage in this process, unless the user has set GOGC.
func LimitGarbage() {
	if os.Getenv("GOGC") == "" {
		setRoom()
	}
}

// setRoom runs again after each collection, which frees the object that it leaves behind.
func setRoom() {
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	debug.SetGCPercent(max(garbagePercent, int(100*leastRoom/max(live[0].Value.Uint64(), leastHeap))))
	runtime.AddCleanup(new(*byte), func(struct{}) { setRoom() }, struct{}{})
}
