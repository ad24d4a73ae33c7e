package rl

import (
	"context"
	"slices"

	"github.com/ppilab/ppilab/plugins/internal/simd"
)

// stripWidth is how many rows are solved side by side, in the vector registers.
const stripWidth = 32

// A strip holds G + G² + … for a few linked proteins, one column each.
type strip struct {
	sources []int32
	targets []int32 // the proteins whose values are valid; any other's is 0 or unwanted
	scale   []float64
	values  []float64
	stride  int
}

// walk sums the series by Horner's rule, X ← G·(I + X), and lends the result to
// use. Only the proteins from first on are wanted.
func (s *series) walk(ctx context.Context, sources []int32, first int, use func(*strip)) error {
	if s.terms == 0 {
		return nil
	}
	n, stride := len(s.scale), (len(sources)+3)&^3 // whole vectors are faster than a ragged end
	buffer, _ := s.buffers.Get().(*[]float64)
	if buffer == nil || len(*buffer) < 2*n*stride {
		buffer = new(make([]float64, 2*n*stride))
	}
	defer s.buffers.Put(buffer)
	x, next := (*buffer)[:n*stride], (*buffer)[n*stride:]

	clear(x)
	for column, a := range sources {
		for k, b := range s.step.Neighbors(a) {
			x[int(b)*stride+column] = s.step.Weights(a)[k]
		}
	}
	wanted := s.linkedIn(first, n)
	for term := 2; term <= s.terms; term++ {
		if err := ctx.Err(); err != nil {
			return err
		}
		for column, a := range sources {
			x[int(a)*stride+column]++
		}
		targets := s.linked
		if term == s.terms {
			targets = wanted
		}
		for _, b := range targets {
			simd.CombineRows(next[int(b)*stride:][:stride], x, stride, s.step.Neighbors(b), s.step.Weights(b))
		}
		x, next = next, x
	}
	use(&strip{sources, wanted, s.scale, x, stride})
	return nil
}

// at returns the strip's share of B⁻¹ between a source and the target b.
func (s *strip) at(column int, b int32) float64 {
	return float64(s.scale[s.sources[column]] * s.scale[b] * s.values[int(b)*s.stride+column])
}

// addTo adds all values to the rows of their sources.
func (s *strip) addTo(rowOf func(source int32) []float64) {
	const tile = 64 // the targets whose values stay in the first-level cache
	for targets := range slices.Chunk(s.targets, tile) {
		for column, a := range s.sources {
			row := rowOf(a)
			for _, b := range targets {
				row[b] += s.at(column, b)
			}
		}
	}
}
