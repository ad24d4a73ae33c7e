package host

import "syscall"

func attributes(bool) *syscall.SysProcAttr { return &syscall.SysProcAttr{Setpgid: true} }

// peakMemory is known only once the process has ended.
func (p *process) peakMemory() int64 {
	p.child.mutex.Lock()
	defer p.child.mutex.Unlock()
	if p.child.state == nil {
		return 0
	}
	return p.child.state.SysUsage().(*syscall.Rusage).Maxrss
}
