package svcc

import (
	"math"
	"math/bits"
)

// A tie is a protein with the weight of its edges into a set. The stronger of two
// is the greater: that with more weight or, if that is equal, with the earlier protein.
type tie uint64

// noTie is weaker than any tie.
const noTie tie = 0

func newTie(protein int32, weight float64) tie {
	return tie(math.Float32bits(float32(weight)))<<32 | tie(^uint32(protein))
}

func (t tie) protein() int32 { return ^int32(t) }

// nthStrongest finds one of distinct ties by its rank from 1, and overwrites them. It cuts their
// range into buckets and goes on in the right one, with no branch that is hard to predict.
func nthStrongest(ties []tie, rank int) tie {
	for len(ties) > 1 {
		low, high := ties[0], ties[0]
		for _, t := range ties {
			low, high = min(low, t), max(high, t)
		}
		const bucketBits = 8
		var counts [1 << bucketBits]int32
		shift := max(bits.Len64(uint64(high-low))-bucketBits, 0) & 63
		for _, t := range ties {
			counts[(high-t)>>shift%tie(len(counts))]++
		}
		bucket := tie(0)
		for ; int(counts[bucket]) < rank; bucket++ {
			rank -= int(counts[bucket])
		}
		ties = keep(ties, func(t tie) bool { return (high-t)>>shift == bucket })
	}
	return ties[0]
}

// keep removes the values that do not pass, without a branch to mispredict.
func keep[T any](values []T, passes func(T) bool) []T {
	count := 0
	for _, value := range values {
		values[count] = value
		count += oneIf(passes(value))
	}
	return values[:count]
}

func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}
