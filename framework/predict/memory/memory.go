// Package memory holds a run to the memory that it may use. Methods refuse what
// they can foresee, and this package catches the rest.
package memory

import (
	"context"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"runtime/debug"
	"strconv"
	"strings"
	"time"

	"github.com/KimMachineGun/automemlimit/memlimit"
	"github.com/dustin/go-humanize"
	"golang.org/x/sys/unix"

	"github.com/ppilab/ppilab/interfaces"
)

// Usable returns the bytes that the machine, the container and ulimit allow.
func Usable() int64 {
	bytes, _ := memlimit.FromSystem()
	if limit, err := memlimit.FromCgroup(); err == nil {
		bytes = min(bytes, limit)
	}
	if limit, set := addressLimit(); set {
		// Go reserves addresses that it never fills.
		bytes = min(bytes, uint64(max(limit-statusBytes("self", "VmSize:"), leastWatched)))
	}
	return int64(bytes)
}

// addressLimit returns the limit of ulimit -v, which clusters' schedulers often set.
func addressLimit() (bytes int64, set bool) {
	var limit unix.Rlimit
	err := unix.Getrlimit(unix.RLIMIT_AS, &limit)
	return int64(limit.Cur), err == nil && limit.Cur < math.MaxInt64
}

const (
	// leastWatched is about what the processes take before they do any work.
	leastWatched = 64 << 20
	// watchInterval is too short to fill more than about 50 MB in.
	watchInterval = 25 * time.Millisecond
)

// Watch calls exceeded once this process and all that it has started hold more
// than limit bytes together. That can be told only on Linux.
func Watch(ctx context.Context, limit int64, exceeded func(error)) {
	// Garbage must not count. The host and the built-in plugins each get half.
	limit = max(limit, leastWatched)
	debug.SetMemoryLimit(limit / 2)
	_ = os.Setenv("GOMEMLIMIT", strconv.FormatInt(limit/2, 10))
	go func() {
		for ; ctx.Err() == nil; time.Sleep(watchInterval) {
			if heldBy(strconv.Itoa(os.Getpid())) > limit {
				exceeded(interfaces.Invalidf("the run needs more than the %s that --memory allows; raise that, or ask for less", humanize.Bytes(uint64(limit))))
				return
			}
		}
	}()
}

// heldBy returns the bytes of a process and its descendants, without the files that they map.
func heldBy(process string) int64 {
	bytes := statusBytes(process, "RssAnon:")
	lists, _ := filepath.Glob("/proc/" + process + "/task/*/children")
	for _, list := range lists {
		children, _ := os.ReadFile(list)
		for child := range strings.FieldsSeq(string(children)) {
			bytes += heldBy(child)
		}
	}
	return bytes
}

func statusBytes(process, field string) int64 {
	status, _ := os.ReadFile("/proc/" + process + "/status")
	_, value, _ := strings.Cut(string(status), field)
	var kibibytes int64
	_, _ = fmt.Sscan(value, &kibibytes)
	return kibibytes << 10
}
