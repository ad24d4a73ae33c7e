package evidence

import (
	"math"
	"slices"
)

// mostSampled values of a column stand for all, which keeps a look-up in the fastest cache.
const mostSampled = 4096

// quantiles place a value among the others of its column.
type quantiles struct {
	// distinct is the sample's values, in rising order.
	distinct []float32
	// logits[2i] is for a value just below distinct[i], and logits[2i+1] for that value itself.
	logits []float64
}

func newQuantiles(values []float32) quantiles {
	var sample []float32
	every, given := 1, 0
	for _, value := range values {
		if isGap(value) {
			continue
		}
		if given%every == 0 {
			sample = append(sample, value)
		}
		// A full sample keeps every other value, and takes half as many from then on.
		if given++; len(sample) == mostSampled {
			for i := range mostSampled / 2 {
				sample[i] = sample[2*i]
			}
			sample, every = sample[:mostSampled/2], 2*every
		}
	}
	slices.Sort(sample)
	// Ties count half, and half a value at either end keeps the logit finite.
	logit := func(below float64) float64 { return math.Log((below + 0.5) / (float64(len(sample)) - below + 0.5)) }
	var q quantiles
	for start, end := 0, 0; start < len(sample); start = end {
		for end < len(sample) && sample[end] == sample[start] {
			end++
		}
		q.distinct, q.logits = append(q.distinct, sample[start]), append(q.logits, logit(float64(start)), logit(float64(start+end)/2))
	}
	q.logits = append(q.logits, logit(float64(len(sample))))
	return q
}

func (q quantiles) logit(value float32) float64 {
	i, found := slices.BinarySearch(q.distinct, value)
	if found {
		return q.logits[2*i+1]
	}
	return q.logits[2*i]
}
