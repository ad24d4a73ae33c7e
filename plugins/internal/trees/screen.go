package trees

import (
	"math"
	"sort"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/classify"
)

const (
	// firstScreen is the fewest trees whose votes can rule out most rows, and each
	// further screen asks screenGrowth times as many.
	firstScreen, screenGrowth = 20, 4
	// surprise makes the chance of ruling out a row that would reach the floor e⁻¹⁸, or 10⁻⁸.
	surprise = 18
)

// Screens ask the first few trees. The trees are grown alike, so those are a random
// sample of the forest, and Chernoff's bound says how far below it they can vote.
func (g *grove) Screens() (screens []classify.Screen) {
	for count := firstScreen; 2*count < len(g.trees) && g.classes == 2; count *= screenGrowth {
		screens = append(screens, func(x *interfaces.Vectors, floor float64) (rows []int) {
			least, votes := leastVote(floor, count), make([]float64, 2*x.Rows)
			for start := 0; start < x.Rows && least > 0; start += forestBatch {
				end := min(start+forestBatch, x.Rows)
				g.vote(g.trees[:count], x.Slice(start, end), votes[2*start:2*end])
			}
			for row := range x.Rows {
				if votes[2*row+1] >= least {
					rows = append(rows, row)
				}
			}
			return rows
		})
	}
	return screens
}

// leastVote returns the lowest mean of so many votes that a forest whose own mean
// is the floor could credibly give.
func leastVote(floor float64, count int) float64 {
	const steps = 1000
	floor = min(max(floor, 0), 1-1.0/steps)
	credible := sort.Search(int(floor*steps), func(step int) bool {
		mean := float64(step+1) / steps
		divergence := mean*math.Log(mean/floor) + (1-mean)*math.Log((1-mean)/(1-floor))
		return float64(count)*divergence < surprise
	})
	return float64(credible) / steps
}
