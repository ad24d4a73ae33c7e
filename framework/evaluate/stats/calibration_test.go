package stats

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/ppilab/ppilab/framework/demo/synthetic"
	"github.com/ppilab/ppilab/framework/evaluate/metrics"
	"github.com/ppilab/ppilab/framework/evaluate/split"
	"github.com/ppilab/ppilab/interfaces"
)

var tenth = split.Scheme{Kind: split.Random, Share: 0.1}

func ofLinks(name string, repeat int, classes ...metrics.LinkScores) Outcome {
	outcome := Outcome{Predictor: name, Repeat: repeat}
	for _, class := range classes {
		outcome.Measures = append(outcome.Measures, LinkMetrics{Hits: []int{100}, Bootstrap: true}.Of(class)...)
	}
	return outcome
}

// A tally counts how often each metric is called different.
type tally struct {
	studies int
	called  map[string]int
}

func (c *tally) add(sample Sample) {
	if c.studies++; c.called == nil {
		c.called = map[string]int{}
	}
	table := sample.Differences("b")
	for row, p := range numbers(table, "p_holm") {
		if p < 0.05 {
			c.called[table.Values("metric").([]string)[row]]++
		}
	}
}

// expectChance allows 5%, and two standard errors of that.
func (c *tally) expectChance(t *testing.T) {
	t.Logf("called different in %d studies: %v", c.studies, c.called)
	for metric, count := range c.called {
		if n := float64(c.studies); float64(count) > 0.05*n+2*math.Sqrt(0.05*0.95*n) {
			t.Errorf("%s differs in %d of %d studies", metric, count, c.studies)
		}
	}
}

// guess is a method with some skill, and with luck for each run, protein and pair.
func guess(network *interfaces.Sparse, rng *rand.Rand) interfaces.Matrix {
	luck, skill := make([]float64, network.Size()), 1+0.02*rng.NormFloat64()
	for p := range luck {
		luck[p] = 0.5 * rng.NormFloat64()
	}
	scores := make([]float64, len(luck)*len(luck))
	for e := range network.Edges() {
		scores[int(e.A)*len(luck)+int(e.B)] = skill
	}
	for i := range scores {
		scores[i] += luck[i/len(luck)] + luck[i%len(luck)] + rng.ExpFloat64()
	}
	return interfaces.PairScores(len(luck), func(a, b int32) float64 { return scores[int(min(a, b))*len(luck)+int(max(a, b))] })
}

func TestCopiesOfARandomLinkMethodDifferOnlyByChance(t *testing.T) {
	network := synthetic.Interactome(80, 1).Network
	for _, c := range []struct {
		scheme  split.Scheme
		repeats int
	}{{tenth, 3}, {split.Scheme{Kind: split.Sparse, Share: 0.25}, 1}, {split.Scheme{Kind: split.Proteins, Share: 0.2}, 3}} {
		t.Run(fmt.Sprint(c.scheme), func(t *testing.T) {
			rng, count := interfaces.Env{}.Rand(1), tally{}
			for range 150 {
				var trials []Outcome
				for repeat := range c.repeats {
					held, err := c.scheme.Apply(network, rng)
					if err != nil {
						t.Fatal(err)
					}
					for _, name := range []string{"a", "b"} {
						scores, err := metrics.Links(t.Context(), interfaces.Env{}, guess(network, rng), held.HeldOut)
						if err != nil {
							t.Fatal(err)
						}
						trials = append(trials, ofLinks(name, repeat, scores...))
					}
				}
				count.add(Sample{trials, c.scheme.TestOverTrain()})
			}
			count.expectChance(t)
		})
	}
}

func TestCopiesOfARandomComplexMethodDifferOnlyByChance(t *testing.T) {
	data, rng, count := synthetic.Interactome(600, 1), interfaces.Env{}.Rand(2), tally{}
	folds := split.GroupedComplexFolds(data.Complexes, 5, interfaces.Env{Seed: 1}.Rand(-1))
	for range 200 {
		var trials []Outcome
		for _, name := range []string{"a", "b"} {
			var found []interfaces.Complex
			for _, known := range slices.Repeat(data.Complexes, 2) {
				if rng.IntN(2) == 0 {
					members := append(slices.Clone(known.Members[rng.IntN(len(known.Members)):]), rng.Int32N(600), rng.Int32N(600))
					slices.Sort(members)
					found = append(found, interfaces.Complex{Members: slices.Compact(members)})
				}
			}
			trials = append(trials, Outcome{name, 1, OfComplexes(metrics.HeldOutComplexes(slices.Repeat([][]interfaces.Complex{found}, 5), data.Complexes, folds), 0)})
		}
		count.add(Sample{Outcomes: trials})
	}
	count.expectChance(t)
}

// planted ranks test edges among standard normal negatives, with luck for each protein and edge.
func planted(name string, repeat int, edges []interfaces.Pair, auroc float64, rng *rand.Rand) Outcome {
	luck := make([]float64, 5000)
	for p := range luck {
		luck[p] = 0.5 * rng.NormFloat64()
	}
	scores, shift := metrics.LinkScores{Class: metrics.AllPairs, Negatives: 1e7}, math.Sqrt2*distuv.UnitNormal.Quantile(auroc)
	for _, pair := range edges {
		share := distuv.UnitNormal.CDF(shift + luck[pair.A] + luck[pair.B] + rng.NormFloat64()/math.Sqrt2)
		scores.Edges = append(scores.Edges, metrics.EdgeScores{Pair: pair, AUROC: share, Precision: 1})
		scores.AUROC += share / float64(len(edges))
	}
	return ofLinks(name, repeat, scores)
}

// The sizes are those of a tenth of the yeast network, with the default of five repeats.
func TestAPlantedDifferenceIsFound(t *testing.T) {
	for _, scheme := range []split.Scheme{tenth, {Kind: split.Sparse, Share: 0.25}} {
		rng, count := interfaces.Env{}.Rand(3), tally{}
		for range 50 {
			var trials []Outcome
			for repeat := range 5 {
				edges := make([]interfaces.Pair, 2200)
				for i := range edges {
					// Squaring makes hubs of the first proteins.
					edges[i] = interfaces.Pair{A: int32(5000 * math.Pow(rng.Float64(), 2)), B: rng.Int32N(5000)}
				}
				trials = append(trials, planted("a", repeat, edges, 0.87, rng), planted("b", repeat, edges, 0.85, rng))
			}
			count.add(Sample{trials, scheme.TestOverTrain()})
		}
		t.Logf("%v: found in %d of %d studies", scheme, count.called["auroc"], count.studies)
		if count.called["auroc"] < count.studies*8/10 {
			t.Errorf("%v: too seldom", scheme)
		}
	}
}
