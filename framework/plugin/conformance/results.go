package conformance

import (
	"errors"
	"fmt"

	"github.com/ppilab/ppilab/interfaces"
)

// A Verdict is how a check ended.
type Verdict string

// The verdicts. A check is skipped if the plugin gave no first result to judge.
const (
	Passed  Verdict = "ok"
	Failed  Verdict = "FAILED"
	Skipped Verdict = "skipped"
)

// A Result is one check of one plugin.
type Result struct {
	Plugin, Check string
	Verdict       Verdict
	// Fault says what failed.
	Fault error

	promise string
}

// Results lists checks in the order in which they ran.
type Results []Result

// Err returns the failures in full, or nil if there is none.
func (r Results) Err() error {
	var faults []error
	for _, result := range r {
		if result.Fault != nil {
			// Not wrapped: a plugin that calls the synthetic data invalid is no mistake of the user's.
			faults = append(faults, fmt.Errorf("%s fails the check %s: %s", result.Plugin, result.Check, result.Fault.Error()))
		}
	}
	return errors.Join(faults...)
}

// Table has the columns plugin, check, result and promise.
func (r Results) Table() interfaces.Table {
	return interfaces.Table{
		interfaces.ColumnOf("plugin", r, func(x Result) string { return x.Plugin }),
		interfaces.ColumnOf("check", r, func(x Result) string { return x.Check }),
		interfaces.ColumnOf("result", r, func(x Result) string { return string(x.Verdict) }),
		interfaces.ColumnOf("promise", r, func(x Result) string { return x.promise }),
	}
}
