package report

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/plot/plotter"

	"github.com/ppilab/ppilab/framework/input/tally"
	"github.com/ppilab/ppilab/framework/predict"
	"github.com/ppilab/ppilab/interfaces"
)

type linksContent struct {
	Proteins viewedProteins `json:"proteins"`
	Table    viewedTable    `json:"table"`
}

// Links returns the section of the pairs that the named method scored.
func Links(method string, proteins Proteins, links interfaces.Table, records []predict.Record) Section {
	list := countPairs(proteins, links)
	section := Section{
		Title:   "Predicted interactions",
		Summary: list.summary(method) + cutNote(viewedRows, links.Len()),
		Facts:   list.facts(proteins.Data),
		View: &View{"links", linksContent{
			Proteins: proteins.view(func(_, _ int32) bool { return true }),
			Table:    viewTable(links, viewedRows, linkMeanings),
		}},
		Tables:  recordTables(records),
		Figures: list.figures(),
	}
	if list.known > 0 {
		section.Title = "Scored pairs"
	}
	return section
}

// A pairList sums up the distinct pairs of a result.
type pairList struct {
	known, fresh, proteins int
	scores                 []float64 // the highest first
	probabilities          []float64 // of the pairs that are not known, the highest first
	expected               float64
}

func countPairs(proteins Proteins, links interfaces.Table) (list pairList) {
	a, b, scores := links.Values("protein_a").([]string), links.Values("protein_b").([]string), links.Values("score").([]float64)
	probabilities, _ := links.Values("probability").([]float64)
	seen, named := map[interfaces.Pair]bool{}, map[int32]bool{}
	for row := range a {
		ends := proteins.positions(a[row], b[row])
		if len(ends) < 2 || math.IsNaN(scores[row]) {
			continue
		}
		pair := interfaces.Pair{A: ends[0], B: ends[1]}.Sorted()
		if seen[pair] {
			continue
		}
		seen[pair], named[pair.A], named[pair.B] = true, true, true
		list.scores = append(list.scores, scores[row])
		if proteins.Data.Network.Has(pair.A, pair.B) {
			list.known++
		} else if probabilities != nil && !math.IsNaN(probabilities[row]) {
			list.probabilities, list.expected = append(list.probabilities, probabilities[row]), list.expected+probabilities[row]
		}
	}
	list.fresh, list.proteins = len(seen)-list.known, len(named)
	for _, values := range [][]float64{list.scores, list.probabilities} {
		slices.Sort(values)
		slices.Reverse(values)
	}
	return list
}

func (l pairList) summary(method string) string {
	fresh, known := counted(l.fresh, "pair", "pairs")+" that the network lacks", counted(l.known, "known interaction", "known interactions")
	switch {
	case l.known > 0 && l.fresh == 0:
		return fmt.Sprintf("%s scored %s. The lower the score, the less the rest of the data supports one.", method, known)
	case l.known > 0:
		fresh = known + ", and " + fresh
	}
	if l.probabilities == nil {
		return fmt.Sprintf("%s scored %s. Its scores rank the pairs, and are no probabilities.", method, fresh)
	}
	return fmt.Sprintf("%s scored %s. Of those, about %s are expected to be confirmed, which is the sum of their probabilities. More may be true.",
		method, fresh, roughly(l.expected))
}

func (l pairList) facts(data *interfaces.Dataset) []Fact {
	facts := []Fact{{tally.Number(l.known + l.fresh), "pairs listed"}}
	if l.probabilities != nil {
		facts = append(facts, Fact{"≈ " + roughly(l.expected), "expected to be confirmed"})
	}
	return append(facts,
		Fact{tally.Number(l.proteins), "of " + tally.Number(len(data.Proteins)) + " proteins are in a pair"},
		Fact{tally.Number(data.Network.EdgeCount()), "known interactions"})
}

// roughly writes an expected count.
func roughly(count float64) string {
	if count < 10 {
		return fmt.Sprintf("%.2g", count)
	}
	return tally.Number(int(math.Round(count)))
}

func (l pairList) figures() []Figure {
	figures := []Figure{{
		Title: "Score by rank", Caption: "The steeper the fall, the more the first pairs stand out.",
		X: "rank", Y: "score", LogX: true, Series: []Series{{Points: byRank(l.scores)}},
	}}
	if l.probabilities == nil {
		return figures
	}
	running := slices.Clone(l.probabilities)
	for i := 1; i < len(running); i++ {
		running[i] += running[i-1]
	}
	return append(figures, Figure{
		Title: "How many to test", Caption: "What to expect from testing the likeliest pairs first.",
		X: "pairs tested", Y: "expected to be confirmed", Series: []Series{{Points: byRank(running)}},
	})
}

// byRank takes ever fewer of the values, in steps of 2% of the rank, and the last.
func byRank(values []float64) (points plotter.XYs) {
	for rank := 1; rank <= len(values); rank += max(1, min(rank/50, len(values)-rank)) {
		points = append(points, plotter.XY{X: float64(rank), Y: values[rank-1]})
	}
	return points
}
