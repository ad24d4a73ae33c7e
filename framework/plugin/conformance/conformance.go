// Package conformance checks that a plugin keeps the promises of its role. It
// calls the plugin as a run does, in its process, on synthetic data.
package conformance

import (
	"cmp"
	"context"
	"errors"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/ppilab/ppilab/framework/plugin/assemble"
	"github.com/ppilab/ppilab/framework/plugin/catalog"
	"github.com/ppilab/ppilab/framework/plugin/host"
	"github.com/ppilab/ppilab/interfaces"
)

// defaultPatience is twice what an interrupted run may take, for a busy machine.
const defaultPatience = 2 * time.Second

// A Suite runs the checks.
type Suite struct {
	Host     host.Options
	Settings catalog.Settings
	Run      assemble.Run
	// Patience is how long a cancelled call may go on.
	Patience time.Duration
}

// Check runs every check that applies to the named plugin or preset or, given a
// path, to each plugin of that file. Its error is about starting them.
func (s Suite) Check(ctx context.Context, nameOrPath string) (Results, error) {
	s.Patience = cmp.Or(s.Patience, defaultPatience)
	names := []string{nameOrPath}
	if strings.ContainsAny(nameOrPath, "/:") || filepath.Ext(nameOrPath) == ".py" {
		s.Host.Plugins = append([]string{nameOrPath}, s.Host.Plugins...)
		h, err := host.Start(ctx, s.Host)
		if err != nil {
			return nil, err
		}
		names = h.Served(nameOrPath)
		h.Close()
	}
	if len(names) == 0 {
		return nil, interfaces.Invalidf("%s offers no plugin", nameOrPath)
	}
	var all Results
	for _, name := range names {
		results, err := s.checkPlugin(ctx, name)
		if err != nil {
			return nil, err
		}
		all = append(all, results...)
	}
	return all, nil
}

func (s Suite) checkPlugin(ctx context.Context, name string) (Results, error) {
	subject, err := s.start(ctx, name)
	if err != nil {
		return nil, err
	}
	defer subject.host.Close()
	first, fault := subject.observe(ctx, connected())
	defer first.close()
	t, blamed := trial{s, subject, first}, ""
	if fault != nil {
		blamed, fault = checkBrokenBy(fault), subject.host.Explain(fault)
	}
	var results Results
	for _, c := range checks {
		result := Result{Plugin: subject.spec.Name, Check: c.name, Verdict: Passed, promise: c.promise}
		switch {
		case c.name == blamed:
			result.Fault = fault
		case c.appliesTo != nil && !c.appliesTo(subject.spec):
			continue
		case fault != nil:
			result.Verdict = Skipped
		case c.test != nil:
			result.Fault = subject.host.Explain(c.test(t, ctx))
		}
		if errors.Is(result.Fault, errNotOffered) {
			continue
		}
		if result.Fault != nil {
			result.Verdict = Failed
		}
		results = append(results, result)
	}
	return results, context.Cause(ctx)
}

// checkBrokenBy returns the check that the failure of a first call belongs to. The host
// and the SDKs refuse a malformed result before any check can see it.
func checkBrokenBy(fault error) string {
	var cause assemble.Cause
	errors.As(fault, &cause)
	i := slices.IndexFunc(checks, func(c check) bool { return c.name == string(cause) })
	return checks[max(i, 0)].name
}
