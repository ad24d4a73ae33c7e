package memory

import (
	"os"
	"runtime/debug"
)

// garbagePercent is the room for garbage, as a share of what is in use. Go's own choice
// would double a run's memory. Its large arrays hold no pointers, so collecting is cheap.
const garbagePercent = 35

// CollectOften lowers the room for garbage in this process, unless the user has set GOGC.
func CollectOften() {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(garbagePercent)
	}
}

const ballastBytes = 32 << 20

// Ballast returns bytes that count as in use, but take no memory while nothing touches them.
// As long as they are kept, a method with little data is spared collecting after every few megabytes.
func Ballast() []byte { return make([]byte, ballastBytes) }
