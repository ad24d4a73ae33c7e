package interfaces

import (
	"errors"
	"fmt"
)

// ErrInvalid marks an error that the user can mend by changing the call or its
// files. It keeps its meaning across processes, and gives exit status 2.
var ErrInvalid = errors.New("invalid input")

// Invalidf formats an error, as [fmt.Errorf] does, that is an [ErrInvalid].
func Invalidf(format string, args ...any) error { return invalid{fmt.Errorf(format, args...)} }

type invalid struct{ error }

func (e invalid) Is(target error) bool { return target == ErrInvalid }
func (e invalid) Unwrap() error        { return e.error }
