// Package features is what learners share: it turns a list of kernels and
// embedders into rows with named columns, and says what a model made of them.
package features

import (
	"context"
	"errors"
	"slices"

	"github.com/ppilab/ppilab/interfaces"
)

// A Kernel is an element of a learner's list of features.
type Kernel = interfaces.Named[interfaces.Kernel]

// A Result is what a [Kernel] gave.
type Result = interfaces.Named[interfaces.FeatureMatrix]

// A Set is a learner's kernels. Those that ignore the network are computed once,
// however many networks are described.
type Set struct {
	kernels []Kernel
	fixed   []Result
}

// Prepare computes the kernels that ignore the network. One that is listed twice
// counts once. The caller closes the set after its tables.
func Prepare(ctx context.Context, data *interfaces.Dataset, kernels ...Kernel) (*Set, error) {
	s := &Set{}
	for _, kernel := range kernels {
		if err := s.Add(ctx, data, kernel); err != nil {
			return nil, errors.Join(err, s.Close())
		}
	}
	return s, nil
}

// Add is [Prepare] for one more kernel.
func (s *Set) Add(ctx context.Context, data *interfaces.Dataset, kernel Kernel) error {
	if slices.ContainsFunc(s.kernels, func(k Kernel) bool { return k.Name == kernel.Name }) {
		return nil
	}
	s.kernels = append(s.kernels, kernel)
	if !interfaces.Declared(kernel.Part).IgnoresNetwork {
		return nil
	}
	m, err := kernel.Part.Similarity(ctx, data)
	if err == nil {
		s.fixed = append(s.fixed, Result{Name: kernel.Name, Part: interfaces.FeaturesOf(m)})
	}
	return err
}

// Fixed returns the results of the kernels that ignore the network.
func (s *Set) Fixed() []Result { return s.fixed }

// Close frees what [Prepare] computed.
func (s *Set) Close() error { return closeAll(s.fixed) }

// Describe returns the features of data, which differs from what the set was
// prepared for only in its network. Several calls may run at once.
func (s *Set) Describe(ctx context.Context, data *interfaces.Dataset) (*Table, error) {
	var results, owned []Result
	for _, kernel := range s.kernels {
		if i := slices.IndexFunc(s.fixed, func(r Result) bool { return r.Name == kernel.Name }); i >= 0 {
			results = append(results, s.fixed[i])
			continue
		}
		m, err := kernel.Part.Similarity(ctx, data)
		if err != nil {
			return nil, errors.Join(err, closeAll(owned))
		}
		result := Result{Name: kernel.Name, Part: interfaces.FeaturesOf(m)}
		results, owned = append(results, result), append(owned, result)
	}
	return newTable(data.Network, results, owned), nil
}

func closeAll(results []Result) (err error) {
	for _, result := range results {
		err = errors.Join(err, result.Part.Close())
	}
	return err
}

// Name returns what a learner calls a kernel's column.
func Name(kernel, column string) string {
	if column == "" {
		return kernel
	}
	return kernel + "." + column
}
