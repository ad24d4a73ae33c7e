package evaluate

import (
	"slices"
	"sort"

	"github.com/ppilab/ppilab/framework/evaluate/metrics"
	"github.com/ppilab/ppilab/framework/input"
	"github.com/ppilab/ppilab/interfaces"
)

// The records that the host adds to a trial.
const (
	// ScoresRecord has each judged pair's score and rank.
	ScoresRecord = "scores"
	// ChoiceRecord has what each point of a grid scored on the validation set.
	ChoiceRecord = "choice"
)

// pairTable lists the test interactions and then the listed negatives, if any, with their labels.
func pairTable(data *interfaces.Dataset, held metrics.HeldOut) interfaces.Table {
	labels := append(slices.Repeat([]int64{1}, held.Test.EdgeCount()), make([]int64, len(held.Negatives))...)
	table := append(data.PairColumns(held.Pairs()), interfaces.Column{Name: "label", Values: labels})
	if held.OwnNegatives() {
		table = append(table, interfaces.Column{Name: input.RankingHeading, Values: rankings(held)})
	}
	return table
}

// rankings numbers the test interactions from 1, and gives each negative the number of its own.
func rankings(held metrics.HeldOut) (numbers []int64) {
	numberOf := map[interfaces.Pair]int64{}
	for e := range held.Test.Edges() {
		numbers = append(numbers, int64(len(numbers)+1))
		numberOf[e.Pair] = int64(len(numbers))
	}
	for _, negative := range held.Negatives {
		numbers = append(numbers, numberOf[negative.Of])
	}
	return numbers
}

// scoreTable gives each pair its place among those that it was ranked with.
func scoreTable(data *interfaces.Dataset, held metrics.HeldOut, ranked ranking) interfaces.Table {
	table, edges := pairTable(data, held), ranked.classes[0].Edges
	switch {
	case held.Negatives != nil:
		among, _ := table.Values(input.RankingHeading).([]int64)
		if among == nil {
			among = make([]int64, len(ranked.listed))
		}
		return append(table, interfaces.Column{Name: "score", Values: ranked.listed}, interfaces.Column{Name: "rank", Values: ranksWithin(among, ranked.listed)})
	case len(edges) == 0:
		table = table.Take(nil)
	}
	return append(table,
		interfaces.ColumnOf("score", edges, func(e metrics.EdgeScores) float64 { return e.Score }),
		interfaces.ColumnOf("rank", edges, func(e metrics.EdgeScores) float64 { return e.Rank }))
}

// ranksWithin ranks each score in its group: the highest is 1, and ties share their places.
func ranksWithin(group []int64, scores []float64) []float64 {
	sorted := map[int64][]float64{}
	for i, score := range scores {
		sorted[group[i]] = append(sorted[group[i]], score)
	}
	for _, rivals := range sorted {
		slices.Sort(rivals)
	}
	ranks := make([]float64, len(scores))
	for i, score := range scores {
		rivals := sorted[group[i]]
		below, upTo := sort.SearchFloat64s(rivals, score), sort.Search(len(rivals), func(k int) bool { return rivals[k] > score })
		ranks[i] = float64(len(rivals)) - float64(below+upTo-1)/2
	}
	return ranks
}
