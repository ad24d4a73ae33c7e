package split

import (
	"math"
	"slices"
	"testing"

	"github.com/ppilab/ppilab/framework/demo/synthetic"
	"github.com/ppilab/ppilab/framework/evaluate/metrics"
	"github.com/ppilab/ppilab/interfaces"
)

var interactome = synthetic.Interactome(600, 1)

func cut(t *testing.T, text string, source Source, fold int) *Links {
	t.Helper()
	scheme, err := Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	source.Network = interactome.Network
	links, err := scheme.Fold(source, fold, interfaces.Env{}.Rand(0))
	if err != nil {
		t.Fatal(err)
	}
	return links
}

func TestFoldsHideEachInteractionOnce(t *testing.T) {
	hidden := map[interfaces.Pair]int{}
	for fold := range 3 {
		for _, e := range without(interactome.Network, cut(t, "folds:3", Source{}, fold).Train) {
			if hidden[e.Pair]++; hidden[e.Pair] > 1 {
				t.Fatalf("%v is hidden twice", e.Pair)
			}
		}
	}
	if len(hidden) != interactome.Network.EdgeCount() {
		t.Errorf("%d of %d interactions are hidden", len(hidden), interactome.Network.EdgeCount())
	}
}

func TestNoHomologuesCrossASplitOfFamilies(t *testing.T) {
	homologues := interactome.Pairs[interfaces.BLAST]
	family, _ := homologues.Components()
	links := cut(t, "families:0.3", Source{Family: family}, 0)
	for e := range homologues.Edges() {
		if links.Test.Degree(e.A) > 0 && links.Train.Degree(e.B) > 0 || links.Train.Degree(e.A) > 0 && links.Test.Degree(e.B) > 0 {
			t.Errorf("%v crosses", e.Pair)
		}
	}
	for e := range links.Test.Edges() {
		if links.Train.Degree(e.A)+links.Train.Degree(e.B) > 0 {
			t.Errorf("%v has a protein from training", e.Pair)
		}
	}
}

func TestAHiddenBaitTakesItsExperimentAlong(t *testing.T) {
	pair := func(a, b int32) interfaces.Pair { return interfaces.Pair{A: a, B: b} }
	// Bait 0 is hidden. Bait 1 saw it too, and 4 is known only as its prey.
	rows := &interfaces.PairTable{Pairs: []interfaces.Pair{pair(0, 1), pair(0, 2), pair(0, 4), pair(1, 0), pair(1, 2), pair(1, 3)}}
	data := &interfaces.Dataset{Network: listOf(rows.Pairs...).graph(5), Tables: map[interfaces.Input]*interfaces.PairTable{interfaces.Baits: rows}}
	links := SourceOf(data).HideBaits([]bool{true, false, false, false, false})
	if got := links.Shown(data).Tables[interfaces.Baits].Pairs; !slices.Equal(got, rows.Pairs[3:]) || len(data.Tables[interfaces.Baits].Pairs) != 6 {
		t.Errorf("a method is shown %v", got)
	}
	if !slices.Equal(links.Pairs(), rows.Pairs[1:2]) || !links.Train.Has(0, 1) || links.LeftOut.Edges != 1 {
		t.Errorf("the test is %v", links.Pairs())
	}
	if links.CountNegatives() != 1 || !links.CanBeNegative(pair(0, 3)) || links.CanBeNegative(pair(2, 3)) {
		t.Error("a pair that the hidden bait did not test is a negative")
	}
}

func TestATestOnUnseenProteinsIsRankedAmongTheirPairs(t *testing.T) {
	network := interfaces.NewSparse(8, slices.Collect(clique(4).Edges())[1:])
	for want, test := range map[int64][]interfaces.Pair{
		6 - 2:      {{A: 4, B: 5}, {A: 6, B: 7}},
		22 - 2:     {{A: 0, B: 5}, {A: 6, B: 7}},
		28 - 5 - 2: {{A: 0, B: 1}, {A: 6, B: 7}},
	} {
		if links, err := Given(network, listOf(test...)); err != nil || links.CountNegatives() != want {
			t.Errorf("%v has %d negatives, want %d (%v)", test, links.CountNegatives(), want, err)
		}
	}
}

func TestValidationInteractionsAreNeitherTrainedOnNorNegatives(t *testing.T) {
	for _, text := range []string{"random:0.1", "sparse:0.5", "proteins:0.2", "classes:0.2"} {
		scheme, _ := Parse(text)
		links := cut(t, text, Source{}, 0)
		if err := links.CutValid(Source{}, scheme, 0.2, interfaces.Env{}.Rand(1)); err != nil {
			t.Fatal(err)
		}
		for e := range interactome.Network.Edges() {
			inValid := links.Valid.Test.Has(e.A, e.B)
			if links.CanBeNegative(e.Pair) || inValid && (links.Train.Has(e.A, e.B) || links.Test.Has(e.A, e.B)) {
				t.Fatalf("%s: %v has two roles", text, e.Pair)
			}
		}
		if links.Valid.LeastUnseen != links.LeastUnseen {
			t.Errorf("%s: the validation set is of another kind", text)
		}
	}
}

func sampled(t *testing.T, text string, how Sampling, each, threads int) *Links {
	links := cut(t, text, Source{}, 0)
	if err := links.Sample(t.Context(), interfaces.Env{Threads: threads}, how, each*links.Test.EdgeCount(), interfaces.Env{}.Rand(2)); err != nil {
		t.Fatal(err)
	}
	return links
}

func TestSampledNegativesAreDistinctCandidates(t *testing.T) {
	for _, text := range []string{"random:0.2", "proteins:0.2"} {
		for _, how := range []Sampling{Uniform, ByDegree, Hard} {
			links, seen := sampled(t, text, how, 5, 1), map[metrics.Negative]bool{}
			for _, negative := range links.Negatives {
				sharesOne := negative.A == negative.Of.A || negative.A == negative.Of.B || negative.B == negative.Of.A || negative.B == negative.Of.B
				if seen[negative] || !links.CanBeNegative(negative.Pair) || how == Hard && !sharesOne {
					t.Fatalf("%s, %s: drew %v", text, how, negative)
				}
				seen[negative] = true
			}
			if len(seen) != 5*links.Test.EdgeCount() || !slices.Equal(links.Negatives, sampled(t, text, how, 5, 3).Negatives) {
				t.Errorf("%s, %s: %d negatives for %d interactions, or other ones on three threads", text, how, len(seen), links.Test.EdgeCount())
			}
		}
	}
	if links := sampled(t, "proteins:0.2", Uniform, 1000, 1); int64(len(links.Negatives)) != links.CountNegatives() {
		t.Errorf("%d of all %d negatives", len(links.Negatives), links.CountNegatives())
	}
}

func TestEachSamplingTakesAwayItsShortcut(t *testing.T) {
	auroc := func(how Sampling, score func(*interfaces.Sparse, interfaces.Pair) float64) float64 {
		links := sampled(t, "random:0.2", how, 10, 1)
		var scores []float64
		for _, pair := range links.Pairs() {
			scores = append(scores, score(links.Train, pair))
		}
		return metrics.Listed(links.HeldOut, scores)[0].AUROC
	}
	degrees := func(g *interfaces.Sparse, p interfaces.Pair) float64 { return float64(g.Degree(p.A) * g.Degree(p.B)) }
	shared := func(g *interfaces.Sparse, p interfaces.Pair) float64 { return resourceAllocation(g, p.A)[p.B] }
	if random, matched := auroc(Uniform, degrees), auroc(ByDegree, degrees); random < 0.65 || math.Abs(matched-0.5) > 0.02 {
		t.Errorf("degrees earn %v against random negatives, and %v against matched ones", random, matched)
	}
	if random, hard := auroc(Uniform, shared), auroc(Hard, shared); random < 0.7 || hard > 0.55 {
		t.Errorf("shared partners earn %v against random negatives, and %v against hard ones", random, hard)
	}
}
