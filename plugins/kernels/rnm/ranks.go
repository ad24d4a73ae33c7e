package rnm

import (
	"context"
	"math"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/rows"
)

// triangle numbers the pairs a < b of so many proteins, row after row.
type triangle int

func (n triangle) size() int          { return int(n) * (int(n) - 1) / 2 }
func (n triangle) place(a, b int) int { return a*(2*int(n)-a-1)/2 + b - a - 1 }

// meanRank returns each pair's mean rank under the scores, between 0 and 1. Tied
// pairs share their ranks. Scores are compared as float32, so that the last bits
// of their rounding break no tie.
func meanRank(ctx context.Context, env interfaces.Env, scores ...interfaces.Matrix) (interfaces.Matrix, error) {
	n := scores[0].Size()
	pairs := triangle(n)
	doubledRanks := make([]uint32, pairs.size())
	keys, spare := make([]uint64, pairs.size()), make([]uint64, pairs.size())
	for i, score := range scores {
		env.Progress("ranking", i, len(scores))
		if err := fillKeys(ctx, env, score, keys); err != nil {
			return nil, err
		}
		if err := sortByScore(ctx, keys, spare); err != nil {
			return nil, err
		}
		for start, end := 0, 0; start < len(keys); start = end {
			for end < len(keys) && keys[end]>>32 == keys[start]>>32 {
				end++
			}
			for _, key := range keys[start:end] {
				doubledRanks[uint32(key)] += uint32(start + end)
			}
		}
	}
	env.Progress("ranking", len(scores), len(scores))
	highest := float64(2 * len(scores) * pairs.size())
	return interfaces.PairScores(n, func(a, b int32) float64 {
		if a == b {
			return 0
		}
		return float64(doubledRanks[pairs.place(int(a), int(b))]) / highest
	}), nil
}

// fillKeys gives each pair a key: its score, in bits that sort as numbers do, and then its place.
func fillKeys(ctx context.Context, env interfaces.Env, score interfaces.Matrix, keys []uint64) error {
	n := score.Size()
	return rows.Each(ctx, env, score, interfaces.Blocks(n, true), func(_, a int, _ interfaces.Block, row []float64) {
		for b := a + 1; b < n; b++ {
			bits := math.Float32bits(float32(row[b]) + 0) // the sum turns −0 into 0
			place := triangle(n).place(a, b)
			keys[place] = uint64(bits^(uint32(int32(bits)>>31)|1<<31))<<32 | uint64(place)
		}
	})
}

// sortByScore is a radix sort on the keys' upper halves.
func sortByScore(ctx context.Context, keys, spare []uint64) error {
	// The passes are even in number, so the keys end where they began.
	for shift := 32; shift < 64 && ctx.Err() == nil; shift += 8 {
		var next [257]int
		for _, key := range keys {
			next[int(byte(key>>shift))+1]++
		}
		for digit := range 256 {
			next[digit+1] += next[digit]
		}
		for _, key := range keys {
			spare[next[byte(key>>shift)]] = key
			next[byte(key>>shift)]++
		}
		keys, spare = spare, keys
	}
	return ctx.Err()
}
