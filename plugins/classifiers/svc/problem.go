package svc

import (
	"context"
	"math/rand/v2"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/classify"
	"github.com/ppilab/ppilab/plugins/internal/simd"
)

// A problem is the scaled rows of two classes, in random order, labelled ∓1.
type problem struct {
	kernel kernel
	rows   *interfaces.Vectors
	strips []simd.Strip
	y      []float64
	cache  [][]float32 // some rows of the kernel matrix; nil for the others
	room   int         // for how many more
}

func newProblem(k kernel, x *interfaces.Vectors, y []int, classes [2]int, cacheBytes float64, rng *rand.Rand) *problem {
	var chosen []int
	for row, class := range y {
		if class == classes[0] || class == classes[1] {
			chosen = append(chosen, row)
		}
	}
	rng.Shuffle(len(chosen), func(i, j int) { chosen[i], chosen[j] = chosen[j], chosen[i] })
	p := &problem{kernel: k, rows: interfaces.NewVectors(len(chosen), x.Dim), y: make([]float64, len(chosen))}
	for i, row := range chosen {
		k.scaling.Apply(p.rows.Row(i), x.Row(row))
		if p.y[i] = 1; y[row] == classes[0] {
			p.y[i] = -1
		}
	}
	p.strips = classify.Scaling{Factor: 1, Limit: k.scaling.Limit}.Strips(p.rows)
	p.cache = make([][]float32, len(chosen))
	// A kernel of few columns is computed as fast as it is read back.
	if x.Dim >= 24 && k.degree != 1 {
		p.room = int(min(cacheBytes/4/float64(len(chosen)), float64(len(chosen))))
	}
	return p
}

// expand returns Σ weights[i]·K(x, row i). A kernel of degree 1 needs only one vector.
func (p *problem) expand(weights []float64) (e expansion) {
	rows, factors := nonzero(weights)
	if p.kernel.degree == 1 {
		sum := make([]float64, p.rows.Dim)
		simd.AddRows(sum, factors, func(i int) []float32 { return p.rows.Row(rows[i]) })
		for _, value := range sum {
			e.vectors = append(e.vectors, float32(value))
		}
		return expansion{e.vectors, []float32{1}}
	}
	e = expansion{make([]float32, 0, len(rows)*p.rows.Dim), make([]float32, len(rows))}
	for i, row := range rows {
		e.vectors, e.weights[i] = append(e.vectors, p.rows.Row(row)...), float32(factors[i])
	}
	return e
}

func nonzero(weights []float64) (rows []int, values []float64) {
	for row, weight := range weights {
		if weight != 0 {
			rows, values = append(rows, row), append(values, weight)
		}
	}
	return rows, values
}

// remember computes and keeps the kernel rows of those listed, while there is room.
func (p *problem) remember(ctx context.Context, env interfaces.Env, rows []int) error {
	var fresh []int
	for _, row := range rows {
		if p.cache[row] == nil && len(fresh) < p.room {
			fresh = append(fresh, row)
		}
	}
	if p.room -= len(fresh); len(fresh) == 0 {
		return nil
	}
	width := len(p.strips) * simd.StripRows
	all := make([]float32, len(fresh)*width)
	for i, row := range fresh {
		p.cache[row] = all[i*width:][:width]
	}
	return env.ParallelRanges(ctx, len(fresh), rowsAtOnce, func(_, start, end int) error {
		p.kernel.fill(func(i int) []float32 { return all[(start+i)*width:] }, p.strips, p.rows, fresh[start:end])
		return nil
	})
}

// subtract takes Σ weights[j]·K(row i, row j) from each sums[i]. It uses up weights.
func (p *problem) subtract(ctx context.Context, env interfaces.Env, sums, weights []float64) error {
	var cached [][]float32
	var factors []float64
	for row, weight := range weights {
		if weight != 0 && p.cache[row] != nil {
			cached, factors, weights[row] = append(cached, p.cache[row]), append(factors, -weight), 0
		}
	}
	e := p.expand(weights)
	// Long runs of a cached row are read fastest. No sum depends on where they are cut.
	rowsPerTask := min(64, max(4, len(p.strips)/(2*env.Workers())+1)) * simd.StripRows
	return env.ParallelRanges(ctx, len(sums), rowsPerTask, func(_, start, end int) error {
		simd.AddRows(sums[start:end], factors, func(i int) []float32 { return cached[i][start:] })
		for first := start; first < end; first += simd.StripRows {
			p.kernel.add(sums[first:min(first+simd.StripRows, end)], p.strips[first/simd.StripRows], e, -1)
		}
		return nil
	})
}
