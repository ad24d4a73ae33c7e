package perceptron

import (
	"math"
	"math/rand/v2"
	"slices"
)

func (e Examples) row(i int) []float32 { return e.Rows[i*e.Width:][:e.Width] }

// batches shuffles the examples and cuts them up.
func (e Examples) batches(rng *rand.Rand) []Examples {
	e.shuffle(rng)
	var batches []Examples
	for start := 0; start < len(e.Positive); start += BatchRows {
		end := min(start+BatchRows, len(e.Positive))
		batch := Examples{e.Width, slices.Clip(e.Rows[start*e.Width : end*e.Width]), slices.Clip(e.Positive[start:end]), slices.Clip(e.Offsets[start:end])}
		// The last batch is filled up with copies of the first rows.
		for i := 0; len(batch.Positive) < BatchRows; i = (i + 1) % end {
			batch.Rows = append(batch.Rows, e.row(i)...)
			batch.Positive, batch.Offsets = append(batch.Positive, e.Positive[i]), append(batch.Offsets, e.Offsets[i])
		}
		batches = append(batches, batch)
	}
	return batches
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

// centreOffsets shifts the offsets so that they alone predict about as many
// positives as there are, which spares the networks a long way to the intercept.
func centreOffsets(batches []Examples) {
	var positives, odds float64
	for _, batch := range batches {
		for i, positive := range batch.Positive {
			if positive {
				positives++
			} else {
				odds += math.Exp(float64(batch.Offsets[i]))
			}
		}
	}
	shift := float32(math.Log(positives / odds))
	for _, batch := range batches {
		for i := range batch.Offsets {
			batch.Offsets[i] += shift
		}
	}
}
