package simd

import "math"

//go:generate go run ./gen/skipgram -out skipgram_amd64.s -stubs skipgram_amd64.go -pkg simd

const (
	// SkipGramBatch is the number of pairs whose gradients are taken together.
	SkipGramBatch = 8
	// SkipGramAlign is the floats in a cache line.
	SkipGramAlign = 16
)

// SkipGram takes gradient steps on the two tables of a skip-gram model, which
// may be one and the same. A pair is a row x of In and a row y of Out; row
// numbers are not checked. Each goroutine needs its own SkipGram.
type SkipGram struct {
	In, Out []float32
	Width   int // floats in a row, a multiple of [SkipGramAlign]

	steps []batchValues
}

type (
	batchPairs  = [SkipGramBatch][2]int32
	batchValues = [SkipGramBatch]float32
)

// Attract climbs log σ(x·y) for each pair.
func (s *SkipGram) Attract(pairs [][2]int32, rate float32) {
	inBatches(pairs, rate, func(batch, next *batchPairs, rates *batchValues) {
		if useVector {
			attractAVX2(&s.In[0], &s.Out[0], 4*s.Width, batch, next, rates)
		} else {
			s.attract(batch, rates)
		}
	})
}

// Repel climbs log σ(−x·y) for the x of each pair and count negative rows y.
// Each batch of pairs takes the next count of negatives.
func (s *SkipGram) Repel(pairs [][2]int32, negatives []int32, count int, rate float32) {
	if len(s.steps) < count {
		s.steps = make([]batchValues, count)
	}
	inBatches(pairs, rate, func(batch, _ *batchPairs, rates *batchValues) {
		shared := negatives[:count]
		negatives = negatives[count:]
		if useVector {
			repelAVX2(&s.In[0], &s.Out[0], 4*s.Width, batch, rates, &shared[0], count, &s.steps[0])
		} else {
			s.repel(batch, rates, shared)
		}
	})
}

// inBatches fills up the last batch with copies of a pair, at the rate 0.
func inBatches(pairs [][2]int32, rate float32, do func(batch, next *batchPairs, rates *batchValues)) {
	rates := batchValues{rate, rate, rate, rate, rate, rate, rate, rate}
	for ; len(pairs) >= SkipGramBatch; pairs = pairs[SkipGramBatch:] {
		next := pairs[min(SkipGramBatch, len(pairs)-SkipGramBatch):]
		do((*batchPairs)(pairs), (*batchPairs)(next), &rates)
	}
	if len(pairs) > 0 {
		var last batchPairs
		for i := copy(last[:], pairs); i < SkipGramBatch; i++ {
			last[i], rates[i] = pairs[0], 0
		}
		do(&last, &last, &rates)
	}
}

func (s *SkipGram) row(table []float32, i int32) []float32 {
	return table[int(i)*s.Width:][:s.Width]
}

func (s *SkipGram) attract(pairs *batchPairs, rates *batchValues) {
	var steps batchValues
	for i, pair := range pairs {
		steps[i] = rates[i] * (1 - rowSigmoid(s.row(s.In, pair[0]), s.row(s.Out, pair[1])))
	}
	for i, pair := range pairs {
		x, y, step := s.row(s.In, pair[0]), s.row(s.Out, pair[1]), steps[i]
		if useNEON {
			attractRowsNEON(&x[0], &y[0], s.Width, step)
			continue
		}
		for d := range x {
			x[d], y[d] = x[d]+step*y[d], y[d]+step*x[d]
		}
	}
}

func (s *SkipGram) repel(pairs *batchPairs, rates *batchValues, negatives []int32) {
	for k, negative := range negatives {
		for i, pair := range pairs {
			s.steps[k][i] = rates[i] * rowSigmoid(s.row(s.In, pair[0]), s.row(s.Out, negative))
		}
	}
	var x [SkipGramBatch][]float32
	for i, pair := range pairs {
		x[i] = s.row(s.In, pair[0])
	}
	if useNEON {
		repelRowsNEON(&x, &s.Out[0], s.Width, &negatives[0], len(negatives), &s.steps[0])
		return
	}
	for d := range s.Width {
		x0, x1, x2, x3, x4, x5, x6, x7 := x[0][d], x[1][d], x[2][d], x[3][d], x[4][d], x[5][d], x[6][d], x[7][d]
		var m0, m1, m2, m3, m4, m5, m6, m7 float32
		for k, negative := range negatives {
			cell, g := &s.Out[int(negative)*s.Width+d], &s.steps[k]
			y := *cell
			*cell = y - (g[0]*x0 + g[1]*x1 + g[2]*x2 + g[3]*x3) - (g[4]*x4 + g[5]*x5 + g[6]*x6 + g[7]*x7)
			m0, m1, m2, m3 = m0+g[0]*y, m1+g[1]*y, m2+g[2]*y, m3+g[3]*y
			m4, m5, m6, m7 = m4+g[4]*y, m5+g[5]*y, m6+g[6]*y, m7+g[7]*y
		}
		for i, move := range [...]float32{m0, m1, m2, m3, m4, m5, m6, m7} {
			x[i][d] -= move
		}
	}
}

func rowDot(x, y []float32) float32 {
	if useNEON {
		return dotNEON(&x[0], &y[0], len(x))
	}
	var a, b, c, d float32
	for at := 0; at < len(x); at += 8 {
		u, v := (*[8]float32)(x[at:]), (*[8]float32)(y[at:])
		a, b, c, d = a+u[0]*v[0]+u[4]*v[4], b+u[1]*v[1]+u[5]*v[5], c+u[2]*v[2]+u[6]*v[6], d+u[3]*v[3]+u[7]*v[7]
	}
	return (a + b) + (c + d)
}

// rowSigmoid returns σ(x·y), by the same series as the vector code.
func rowSigmoid(x, y []float32) float32 {
	// e^−(x·y) is 2^whole·e^rest, with the exponent's bias already in whole.
	const bias, limit = 127, 30
	t := -math.Log2E * rowDot(x, y)
	if !(t > -limit && t < limit) {
		t = float32(math.Copysign(limit, float64(t)))
	}
	whole := int32(t + (bias + 0.5))
	rest := (t - float32(whole-bias)) * math.Ln2
	return 1 / (1 + math.Float32frombits(uint32(whole)<<23)*(1+rest*(1+rest*(1.0/2+rest*(1.0/6+rest*(1.0/24))))))
}
