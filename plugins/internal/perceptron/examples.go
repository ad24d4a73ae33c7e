package perceptron

import (
	"math"
	"math/rand/v2"
)

func (e Examples) row(i int) []float32 { return e.Rows[i*e.Width:][:e.Width] }

func (e Examples) batch(i int) Examples {
	start, end := i*BatchRows, (i+1)*BatchRows
	return Examples{e.Width, e.Rows[start*e.Width : end*e.Width], e.Positive[start:end], e.Offsets[start:end]}
}

// shuffle moves the rows once, so that every batch can be read where it lies.
func (e Examples) shuffle(rng *rand.Rand) {
	spare := make([]float32, e.Width)
	rng.Shuffle(len(e.Positive), func(i, j int) {
		copy(spare, e.row(i))
		copy(e.row(i), e.row(j))
		copy(e.row(j), spare)
		e.Positive[i], e.Positive[j] = e.Positive[j], e.Positive[i]
		e.Offsets[i], e.Offsets[j] = e.Offsets[j], e.Offsets[i]
	})
}

// fillLastBatch repeats the first rows until the last batch is whole.
func (e *Examples) fillLastBatch() {
	for i := 0; len(e.Positive)%BatchRows != 0; i++ {
		e.Rows, e.Positive, e.Offsets = append(e.Rows, e.row(i)...), append(e.Positive, e.Positive[i]), append(e.Offsets, e.Offsets[i])
	}
}

// centreOffsets shifts the offsets so that they alone predict about as many
// positives as there are, which spares the networks a long way to the intercept.
func (e Examples) centreOffsets() {
	var positives, odds float64
	for i, positive := range e.Positive {
		if positive {
			positives++
		} else {
			odds += math.Exp(float64(e.Offsets[i]))
		}
	}
	shift := float32(math.Log(positives / odds))
	for i := range e.Offsets {
		e.Offsets[i] += shift
	}
}

// Join returns the examples of all parts, which have one width. It lets go of
// each part once that is copied.
func Join(parts []Examples) Examples {
	var all Examples
	var count int
	for _, part := range parts {
		all.Width, count = max(all.Width, part.Width), count+len(part.Positive)
	}
	all.Rows = make([]float32, 0, roundUp(count, BatchRows)*all.Width)
	for i, part := range parts {
		all.Rows, all.Positive, all.Offsets = append(all.Rows, part.Rows...), append(all.Positive, part.Positive...), append(all.Offsets, part.Offsets...)
		parts[i] = Examples{}
	}
	return all
}
