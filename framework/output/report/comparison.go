package report

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/ppilab/ppilab/framework/evaluate"
	"github.com/ppilab/ppilab/interfaces"
)

// drawnMethods is the most that one figure can tell apart.
const drawnMethods = 12

// Comparison returns the section of methods on one benchmark.
func Comparison(c evaluate.Comparison) Section {
	board := readLeaderboard(c.Leaderboard(), c.Quality())
	plots := comparisonPlots{c, board, board.predictors[:min(len(board.predictors), drawnMethods)]}
	caption := "Means over the repeats, with 95% intervals where there are any. The best is bold."
	if c.OfLinks() {
		caption += " Hidden interactions are ranked against " + c.Negatives() + "."
	}
	if len(plots.drawn) < len(board.predictors) {
		caption += fmt.Sprintf(" The figures show the first %d methods.", drawnMethods)
	}
	return Section{
		Title:   c.Title,
		Summary: leadSentence(board, c.Quality(), c.Lead()),
		Tables:  append([]Table{board.table(caption)}, detailTables(c)...),
		Figures: plots.figures(),
	}
}

// leadSentence says who leads, by how much, and whether that is significant.
func leadSentence(board leaderboard, quality string, lead interfaces.Table) string {
	if lead.Len() == 0 {
		only := board.predictors[0]
		if math.IsNaN(board.of(only, quality).mean) {
			return fmt.Sprintf("No method has a value of %s.", quality)
		}
		return fmt.Sprintf("%s reaches %s %s, and there is no other method to compare it with.", only, quality, measured(board.of(only, quality).mean))
	}
	leader, second := cellOf[string](lead, "predictor", 0), cellOf[string](lead, "baseline", 0)
	difference, low, high, p := cellOf[float64](lead, "difference", 0), cellOf[float64](lead, "low", 0), cellOf[float64](lead, "high", 0), cellOf[float64](lead, "p", 0)
	best := measured(board.of(leader, quality).mean)
	if difference == 0 {
		tied := slices.DeleteFunc(slices.Clone(board.predictors), func(method string) bool {
			return method == second || method != leader && board.of(method, quality).mean != board.of(leader, quality).mean
		})
		return fmt.Sprintf("%s and %s tie for the lead, with %s %s.", strings.Join(tied, ", "), second, quality, best)
	}
	sentence := fmt.Sprintf("%s leads with %s %s, which is %s above the runner-up, %s.", leader, quality, best, measured(difference), second)
	if math.IsNaN(p) {
		return sentence + " There is too little to test whether that is significant; more repeats may tell."
	}
	verdict := "significant"
	if p >= significant {
		verdict = "not significant"
	}
	return fmt.Sprintf("%s The lead is %s (%s; 95%% interval %s to %s).", sentence, verdict, pValue(p), measured(low), measured(high))
}

func pValue(p float64) string {
	if p < 0.001 {
		return "p < 0.001"
	}
	return fmt.Sprintf("p = %.2g", p)
}

func cellOf[T any](table interfaces.Table, column string, row int) T {
	return table.Values(column).([]T)[row]
}

// detailTables are the figures' numbers and the tests, which stay folded until they are asked for.
func detailTables(c evaluate.Comparison) (tables []Table) {
	add := func(title, caption string, data interfaces.Table, meanings glossary) {
		if data.Len() > 0 {
			table := newTable(title, caption, data, meanings)
			table.Folded = true
			tables = append(tables, table)
		}
	}
	if c.Baseline != "" {
		add("Differences", "Each method's paired difference from "+c.Baseline+".", c.Differences(), tableMeanings)
	}
	if c.OfLinks() {
		add("Choices", "The point of each grid that did best on the validation set, and was tested.", c.Choices(), tableMeanings)
		add("Breakdown", "The hidden interactions in groups, each ranked against all the negatives.", c.Breakdown(), tableMeanings)
		add("Reliability", "Stretches of each ranking, from the top.", c.Reliability(), tableMeanings.with(glossary{"probability": "The mean probability that the method gave these pairs."}))
		add("Splits", "The interactions of each repeat, its training network, and what was kept out.", c.Splits(), splitMeanings)
	}
	return tables
}
