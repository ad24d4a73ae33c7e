package report

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/plot/plotter"

	"github.com/ppilab/ppilab/framework/input/tally"
	"github.com/ppilab/ppilab/framework/plugin/catalog"
	"github.com/ppilab/ppilab/framework/predict"
	"github.com/ppilab/ppilab/interfaces"
)

// Links are scored pairs, with what it takes to show them.
type Links struct {
	Method   *catalog.Spec
	Proteins Proteins
	Table    interfaces.Table
	// Partners may hold the best few pairs of every protein, for those that Table lacks.
	Partners interfaces.Table
	// InAssay says that the probabilities were fitted to the user's assay.
	InAssay bool
	// Audit says that the pairs are the network's own, least supported first.
	Audit bool
}

// PartnersEach returns how many partners of every protein to give [Links] beside a
// table of so many rows. It is 0 where the page has no room, which also bounds their cost.
func PartnersEach(data *interfaces.Dataset, rows int) int {
	const each = 5
	if rows+each*len(data.Proteins) > viewedRows {
		return 0
	}
	return each
}

// An outcome is what a probability is the chance of.
type outcome struct {
	event, meaning string
	// ofKnown says that the probability also applies to pairs that the network has.
	ofKnown bool
}

func (l Links) outcome() outcome {
	coComplex := l.Method.Plugin == predict.CoComplexLinks
	switch {
	case l.InAssay:
		return outcome{"be confirmed", "The chance that your assay confirms the pair.", coComplex}
	case coComplex:
		return outcome{"share a complex", "The chance that the two are in one complex.", true}
	}
	return outcome{"be confirmed", "The chance that the pair turns up if the network grows by a tenth, in the way that it was made. " +
		"It understates the chance of being true.", false}
}

type linksContent struct {
	Proteins viewedProteins `json:"proteins"`
	Table    viewedTable    `json:"table"`
	Partners viewedTable    `json:"partners"`
	Event    string         `json:"event"`
	Audit    bool           `json:"audit"`
	OfKnown  bool           `json:"ofKnown"`
}

// Section returns the summary, the pairs to explore, and what the method recorded.
func (l Links) Section(records []predict.Record) Section {
	list, cut := countPairs(l.Proteins, l.Table, l.outcome()), cutNote(viewedRows, l.Table.Len())
	meanings := linkMeanings.with(glossary{"probability": list.meaning})
	if l.Audit {
		meanings = meanings.with(auditMeanings)
	}
	section := Section{
		Title:   "Predicted interactions",
		Summary: list.summary(l.Method.Name) + cut,
		Facts:   list.facts(l.Proteins.Data),
		View: &View{"links", linksContent{
			Proteins: l.Proteins.view(func(_, _ int32) bool { return true }),
			Table:    viewTable(l.Proteins.WithGeneNames(l.Table), viewedRows, meanings),
			Partners: viewTable(l.Proteins.WithGeneNames(l.Partners), viewedRows, meanings),
			Event:    list.event,
			Audit:    l.Audit,
			OfKnown:  list.ofKnown,
		}},
		Tables:  recordTables(records),
		Figures: list.figures(),
	}
	switch {
	case l.Audit:
		section.Title = "Known interactions, least supported first"
		section.Summary = fmt.Sprintf("%s scored %s, each while it was hidden. A low score says that the rest of the data does not explain one: "+
			"it may be false, or the only known link between two processes.", l.Method.Name, counted(list.known, "known interaction", "known interactions")) + cut
	case list.ofKnown:
		section.Title = "Pairs that share a complex"
	case list.known > 0:
		section.Title = "Scored pairs"
	}
	return section
}

// A pairList sums up the distinct pairs of a result.
type pairList struct {
	outcome
	known, fresh, proteins int
	scores                 []float64 // the highest first
	probabilities          []float64 // of the pairs that are not known, the highest first
	expected               float64
}

func countPairs(proteins Proteins, links interfaces.Table, outcome outcome) pairList {
	list := pairList{outcome: outcome}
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
		if !outcome.ofKnown && proteins.Data.Network.Has(pair.A, pair.B) {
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
	case l.ofKnown:
		fresh = counted(l.fresh, "pair", "pairs")
	case l.known > 0 && l.fresh == 0:
		fresh = known
	case l.known > 0:
		fresh = known + ", and " + fresh
	}
	if l.probabilities == nil {
		return fmt.Sprintf("%s lists %s. Its scores rank the pairs, and are no probabilities.", method, fresh)
	}
	return fmt.Sprintf("%s lists %s. Of those, about %s are expected to %s: that is the sum of their probabilities.", method, fresh, tally.Roughly(l.expected), l.event)
}

func (l pairList) facts(data *interfaces.Dataset) []Fact {
	facts := []Fact{{tally.Number(l.known + l.fresh), "pairs listed"}}
	if l.probabilities != nil {
		facts = append(facts, Fact{"≈ " + tally.Roughly(l.expected), "expected to " + l.event})
	}
	facts = append(facts, Fact{tally.Number(l.proteins), "of " + tally.Number(len(data.Proteins)) + " proteins are in a pair"})
	if known := data.Network.EdgeCount(); predict.IsPulledDown(data) {
		facts = append(facts, Fact{tally.Number(known), "pairs of bait and prey"})
	} else if known > 0 {
		facts = append(facts, Fact{tally.Number(known), "known interactions"})
	}
	return facts
}

func (l pairList) figures() []Figure {
	figures := []Figure{{
		Title: "Score by rank", Caption: "The steeper the fall, the more the first pairs stand out.",
		X: "rank", Y: "score", LogX: true, Series: []Series{{Points: byRank(l.scores)}},
	}}
	if l.probabilities == nil {
		return figures
	}
	running := floats.CumSum(make([]float64, len(l.probabilities)), l.probabilities)
	return append(figures, Figure{
		Title: "How many to test", Caption: "What to expect from testing the likeliest pairs first.",
		X: "pairs tested", Y: "expected to " + l.event, Series: []Series{{Points: byRank(running)}},
	})
}

// byRank takes ever fewer of the values, in steps of 2% of the rank, and the last.
func byRank(values []float64) (points plotter.XYs) {
	for rank := 1; rank <= len(values); rank += max(1, min(rank/50, len(values)-rank)) {
		points = append(points, plotter.XY{X: float64(rank), Y: values[rank-1]})
	}
	return points
}
