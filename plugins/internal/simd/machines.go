package simd

import (
	"math"
	"slices"
)

// StripRows is the number of rows that meet a vector together.
const StripRows = 64

// A Strip holds [StripRows] rows, column after column.
type Strip [][StripRows]float32

// Sums hold a value for each row of a strip.
type Sums = [StripRows]float32

// wideGroup is how many vectors the AVX-512 routines take together.
const wideGroup = 4

// wideVectors returns how many of n vectors go to the AVX-512 routines. The rest go to
// those for AVX2, which give the same bits.
func wideVectors(n int) int {
	if useVector && useWide {
		return n - n%wideGroup
	}
	return 0
}

// stepOf returns 1 if each of n vectors has sums of its own, and 0 if they share the first.
func stepOf(sums []Sums, n int) int {
	step := min(len(sums)-1, 1)
	_ = sums[step*(n-1)]
	return step
}

// AddPolynomials adds weights[j]·(row·vector j + offset)^degree to each row's value in
// sums[j], or in sums[0] if that is the only one. The vectors follow one another, and
// there is at least one.
func (s Strip) AddPolynomials(sums []Sums, vectors, weights []float32, degree int, offset float32) {
	n, dim := len(weights), len(s)
	vectors = vectors[:n*dim]
	step, wide := stepOf(sums, n), wideVectors(n)
	if wide > 0 {
		addPolynomialsAVX512(&sums[0], &s[0], step*4*StripRows, dim, &vectors[0], &weights[0], wide/wideGroup, degree, offset)
	}
	if useVector {
		if wide < n {
			addPolynomialsAVX2(&sums[step*wide], &s[0], step*4*StripRows, dim, &vectors[wide*dim], &weights[wide], n-wide, degree, offset)
		}
		return
	}
	for j, weight := range weights {
		for row := 0; row < StripRows; row += 4 {
			a, b, c, d := offset, offset, offset, offset
			for k, value := range vectors[j*len(s):][:len(s)] {
				x := (*[4]float32)(s[k][row:])
				a, b, c, d = a+x[0]*value, b+x[1]*value, c+x[2]*value, d+x[3]*value
			}
			for i, dot := range [4]float32{a, b, c, d} {
				power := dot
				for range degree - 1 {
					power *= dot
				}
				sums[step*j][row+i] += weight * power
			}
		}
	}
}

// AddGaussians is [Strip.AddPolynomials] for exp(−|row − vector|²).
func (s Strip) AddGaussians(sums []Sums, vectors, weights []float32) {
	n, dim := len(weights), len(s)
	vectors = vectors[:n*dim]
	step, wide := stepOf(sums, n), wideVectors(n)
	if wide > 0 {
		addGaussiansAVX512(&sums[0], &s[0], step*4*StripRows, dim, &vectors[0], &weights[0], wide/wideGroup)
	}
	if useVector {
		if wide < n {
			addGaussiansAVX2(&sums[step*wide], &s[0], step*4*StripRows, dim, &vectors[wide*dim], &weights[wide], n-wide)
		}
		return
	}
	var distances [StripRows]float32
	for j, weight := range weights {
		s.squaredDistances(&distances, vectors[j*len(s):])
		for row, distance := range &distances {
			sums[step*j][row] += weight * float32(math.Exp(-float64(distance)))
		}
	}
}

func (s Strip) squaredDistances(distances *[StripRows]float32, vector []float32) {
	for row := 0; row < StripRows; row += 4 {
		var a, b, c, d float32
		for k, value := range vector[:len(s)] {
			x := (*[4]float32)(s[k][row:])
			p, q, r, t := x[0]-value, x[1]-value, x[2]-value, x[3]-value
			a, b, c, d = a+p*p, b+q*q, c+r*r, d+t*t
		}
		copy(distances[row:], []float32{a, b, c, d})
	}
}

// MarkNearer writes each vector's squared distances to the rows, and sets the bits of
// the rows for which that is below their bound. There is a word of nearer for each vector.
func (s Strip) MarkNearer(nearer []uint64, distances []Sums, bounds *Sums, vectors []float32) {
	n, dim := len(nearer), len(s)
	vectors, distances = vectors[:n*dim], distances[:n]
	wide := wideVectors(n)
	if wide > 0 {
		markNearerAVX512(&nearer[0], &distances[0], bounds, &s[0], dim, &vectors[0], wide/wideGroup)
	}
	if useVector {
		if wide < n {
			markNearerAVX2(&nearer[wide], &distances[wide], bounds, &s[0], dim, &vectors[wide*dim], n-wide)
		}
		return
	}
	clear(nearer)
	for j := range nearer {
		s.squaredDistances(&distances[j], vectors[j*dim:])
		for row, distance := range &distances[j] {
			if distance < bounds[row] {
				nearer[j] |= 1 << row
			}
		}
	}
}

// The two routines below are the passes of one step of SMO. Their slices have one
// length, a multiple of [Lanes]. A barrier is +Inf for an index that may not be
// chosen, else 0.

// MoveGradient takes step·(rowI − rowJ) from the gradient, and writes it less
// shift to rounded. It returns the index of its largest value, or -1.
func MoveGradient(gradient []float64, rounded, barriers, rowI, rowJ []float32, step, shift float64) int {
	floor := float32(math.Inf(-1))
	if useVector {
		var best Leaders
		moveGradientAVX2(best.pointer(), &gradient[0], &rounded[0], &barriers[0], &rowI[0], &rowJ[0], len(gradient)/Lanes, step, shift)
		return best.indexAbove(floor)
	}
	best := -1
	for t := range gradient {
		gradient[t] -= step * (float64(rowI[t]) - float64(rowJ[t]))
		rounded[t] = float32(gradient[t] - shift)
		if value := rounded[t] - barriers[t]; value > floor {
			best, floor = t, value
		}
	}
	return best
}

// LeastCurvature stands in for the curvature between rows that are alike.
const LeastCurvature = 1e-12

// BestPartner returns the index j that maximises gap²/curvature, or -1, and the
// widest gap. The gap is rounded[i] − rounded[j] if positive, and the curvature
// is diagonal[i] + diagonal[j] − 2·row[j].
func BestPartner(i int, rounded, barriers, diagonal, row []float32) (j int, widest float32) {
	if useVector {
		var best Leaders
		var gaps Keys // the bits of floats that are not negative
		bestPartnerAVX2(best.pointer(), &gaps, &rounded[0], &barriers[0], &diagonal[0], &row[0], len(rounded)/Lanes, rounded[i], diagonal[i], LeastCurvature)
		return best.indexAbove(0), math.Float32frombits(uint32(slices.Max(gaps[:])))
	}
	j, top := -1, float32(0)
	for t, value := range rounded {
		if gap := rounded[i] - value - barriers[t]; gap > 0 {
			widest = max(widest, gap)
			if gain := gap * gap / max(diagonal[i]+diagonal[t]-2*row[t], LeastCurvature); gain > top {
				j, top = t, gain
			}
		}
	}
	return j, widest
}

// indexAbove returns the first index of the largest value, or -1 if that is not
// above the floor. It compares whole numbers, which needs no branches.
func (l *Leaders) indexAbove(floor float32) int {
	best := int64(FloatKey(floor))<<32 | math.MaxUint32
	for lane, value := range &l.Values {
		best = max(best, int64(FloatKey(value))<<32|int64(math.MaxUint32-1-uint32(l.Steps[lane]*Lanes+int32(lane))))
	}
	return int(^uint32(best)) - 1
}
