package assemble

import "fmt"

// A Cause marks an error, and keeps its meaning across processes, so that nobody
// need read a message. Ask for it with errors.Is or errors.As.
type Cause string

// The causes. The first three are named after the checks that they fail.
const (
	WrongShape   Cause = "shapes"
	NotFinite    Cause = "finite"
	NotSymmetric Cause = "symmetry"
	// Lost says that a plugin's process went away during a call.
	Lost Cause = "lost"
)

func (c Cause) Error() string { return string(c) }

// Errorf formats an error, as [fmt.Errorf] does, that has the cause.
func (c Cause) Errorf(format string, args ...any) error { return c.Mark(fmt.Errorf(format, args...)) }

// Mark gives an error the cause, and leaves nil as it is.
func (c Cause) Mark(err error) error {
	if err == nil {
		return nil
	}
	return marked{err, c}
}

type marked struct {
	error
	cause Cause
}

func (m marked) Unwrap() []error { return []error{m.error, m.cause} }
