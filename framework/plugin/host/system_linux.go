package host

import (
	"fmt"
	"os"
	"strings"
	"syscall"
)

// attributes has the kernel kill an outside plugin when the host dies, however
// busy or broken it is. The built-in process is spared, to remove the run's folder.
func attributes(builtin bool) *syscall.SysProcAttr {
	if builtin {
		return &syscall.SysProcAttr{Setpgid: true}
	}
	return &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
}

// peakMemory asks the running process, since its rusage would include the host's peak.
func (p *process) peakMemory() int64 {
	status, _ := os.ReadFile("/proc/" + p.child.ID() + "/status")
	_, peak, _ := strings.Cut(string(status), "VmHWM:")
	var kibibytes int64
	_, _ = fmt.Sscan(peak, &kibibytes)
	return kibibytes << 10
}
