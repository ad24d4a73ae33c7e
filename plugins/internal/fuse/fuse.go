// Package fuse is what the kernel fusions share: it scales kernels to [0, 1] and
// adds them up with weights. How the weights are chosen is each fusion's own.
package fuse

import (
	"context"
	"errors"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/linalg"
)

// Kernels is the type of a fusion's list parameter.
type Kernels = []interfaces.Named[interfaces.Kernel]

// Citation is the source of all three fusions.
const Citation = "Huang, Liao and Wu (2018). Completing sparse and disconnected protein-protein network by deep learning. BMC Bioinformatics."

// Details ends the description of every fusion.
const Details = "Each kernel is first scaled to [0, 1] by its least and greatest value off the diagonal; beyond 20,000 proteins " +
	"those are read from a sample of rows. The weights add up to 1 and are recorded as the table \"weights\". " +
	"A kernel listed as \"name?\" is used if its data was given."

// Validate refuses an empty list.
func Validate(kernels Kernels) error {
	if len(kernels) == 0 {
		return errors.New("kernels lists nothing to fuse; name some, such as adjacency,neighbor-sum")
	}
	return nil
}

// A Set is the kernels of one dataset, each scaled to [0, 1]. Its owner closes it.
type Set struct {
	env   interfaces.Env
	n     int
	parts []part
}

// A part is scale·(matrix − low).
type part struct {
	name       string
	matrix     interfaces.Matrix   // nil once a fused matrix owns it
	factors    *interfaces.Factors // nil if the matrix has none
	low, scale float64             // scale is 0 for a constant kernel
}

// Build computes the kernels on the data.
func Build(ctx context.Context, env interfaces.Env, kernels Kernels, data *interfaces.Dataset) (*Set, error) {
	s := &Set{env: env, n: len(data.Proteins)}
	for _, kernel := range kernels {
		if err := s.add(ctx, kernel, data); err != nil {
			return nil, errors.Join(err, s.Close())
		}
	}
	return s, nil
}

func (s *Set) add(ctx context.Context, kernel interfaces.Named[interfaces.Kernel], data *interfaces.Dataset) error {
	matrix, err := kernel.Part.Similarity(ctx, data)
	if err != nil {
		return err
	}
	s.parts = append(s.parts, part{name: kernel.Name, matrix: matrix})
	p := &s.parts[len(s.parts)-1]
	if p.factors, err = interfaces.FactorsOf(ctx, matrix); err != nil {
		return err
	}
	if p.factors != nil { // its rows then need not come from another process
		local, err := linalg.FromFactors(ctx, s.env, s.n, *p.factors)
		if err != nil {
			return err
		}
		p.matrix = local
		if err := matrix.Close(); err != nil {
			return err
		}
	}
	values, err := p.extent(ctx, s.env, data.Network)
	if values.varies() {
		p.low, p.scale = values.low, 1/(values.high-values.low)
	}
	return err
}

// Close frees the kernels that no fused matrix has taken over.
func (s *Set) Close() error { return closeAll(s.parts) }

func closeAll(parts []part) (err error) {
	for _, p := range parts {
		if p.matrix != nil {
			err = errors.Join(err, p.matrix.Close())
		}
	}
	return err
}

// Entries returns, for each kernel, its scaled values at the pairs.
func (s *Set) Entries(ctx context.Context, pairs []interfaces.Pair) ([][]float64, error) {
	columns := make([][]float64, len(s.parts))
	return columns, s.env.Parallel(ctx, len(s.parts), func(_, k int) error {
		p := s.parts[k]
		columns[k] = make([]float64, len(pairs))
		err := p.matrix.Entries(ctx, pairs, columns[k])
		floats.AddConst(-p.low, columns[k])
		floats.Scale(p.scale, columns[k])
		return err
	})
}

// Fuse returns the sum of the kernels with weights in the given proportions,
// which it records. If none is positive it uses equal ones, and says so.
func (s *Set) Fuse(ctx context.Context, weights []float64) (interfaces.Matrix, error) {
	weights = s.normalize(weights)
	var names []string
	var used []part
	for k, p := range s.parts {
		names = append(names, p.name)
		if p.scale *= weights[k]; p.scale > 0 {
			used = append(used, p)
		}
	}
	s.env.Record("weights", interfaces.Table{{Name: "kernel", Values: names}, {Name: "weight", Values: weights}})

	dense := slices.IndexFunc(used, func(p part) bool { return p.factors == nil })
	if dense < 0 {
		return linalg.FromFactors(ctx, s.env, s.n, sumFactors(s.n, used))
	}
	s.env.Notef("%s is neither sparse nor low-rank here, which makes the fusion dense and its rl cubic in the number of proteins", used[dense].name)
	for k, p := range s.parts {
		if p.scale*weights[k] > 0 {
			s.parts[k].matrix = nil
		}
	}
	return &sum{n: s.n, parts: used}, nil
}

func (s *Set) normalize(weights []float64) []float64 {
	if floats.Sum(weights) == 0 {
		s.env.Notef("no kernel earned a weight, so all are weighted equally")
		weights = slices.Repeat([]float64{1}, len(weights))
	}
	return floats.ScaleTo(make([]float64, len(weights)), 1/floats.Sum(weights), weights)
}
