package split

import (
	"errors"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/ppilab/ppilab/framework/demo/synthetic"
	"github.com/ppilab/ppilab/interfaces"
)

func TestParse(t *testing.T) {
	if got, err := Parse(" Sparse: .25"); err != nil || got.String() != "sparse:0.25" {
		t.Errorf("got %v, %v", got, err)
	}
	for _, text := range []string{"", "random", "random:0", "random:1", "random:NaN", "random:10%", "edges:0.1"} {
		if _, err := Parse(text); !errors.Is(err, interfaces.ErrInvalid) {
			t.Errorf("%q gives %v", text, err)
		}
	}
}

func TestEveryEdgeIsTrainedOnTestedOrCounted(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		seed := rapid.Uint64().Draw(t, "seed")
		network := synthetic.Interactome(200, seed).Network
		scheme := Scheme{rapid.SampledFrom([]Kind{Random, Folds, Sparse, Proteins, Classes}).Draw(t, "kind"), rapid.Float64Range(0.2, 0.5).Draw(t, "share")}
		links, err := scheme.Apply(network, interfaces.Env{Seed: seed}.Rand(0))
		if err != nil {
			t.Fatal(err)
		}
		if sum := links.Train.EdgeCount() + links.Test.EdgeCount() + links.LeftOut.Edges; sum != network.EdgeCount() {
			t.Fatalf("%d edges of %d are accounted for", sum, network.EdgeCount())
		}
		for e := range links.Test.Edges() {
			hidden := links.UnseenIn(e.Pair) >= links.LeastUnseen
			if links.Train.Has(e.A, e.B) || !network.Has(e.A, e.B) || !links.Candidate[e.A] || !links.Candidate[e.B] || !hidden {
				t.Fatalf("%v cannot be a test edge", e)
			}
		}
		for p := range int32(network.Size()) {
			trained, unseen := links.Train.Degree(p) > 0, links.Unseen != nil && links.Unseen[p]
			if links.Degree[p] != network.Degree(p) || trained && unseen || links.Candidate[p] != (trained || unseen || scheme.Kind == Sparse) {
				t.Fatalf("protein %d: trained %v, unseen %v, candidate %v", p, trained, unseen, links.Candidate[p])
			}
		}
	})
}

func clique(n int32) *interfaces.Sparse {
	var edges []interfaces.Edge
	for b := range n {
		for a := range b {
			edges = append(edges, interfaces.Edge{Pair: interfaces.Pair{A: a, B: b}, Weight: 2})
		}
	}
	return interfaces.NewSparse(int(n), edges)
}

func TestTrainingEdgesOfAClique(t *testing.T) {
	for scheme, want := range map[Scheme]int{
		{Random, 0.1}:   45 - 4,
		{Sparse, 0.25}:  2 + 2 + 1 + 1 + 1 + 1, // a quarter of 9, 8, 7, 6, 5 and 4
		{Proteins, 0.2}: 8 * 7 / 2,
	} {
		links, err := scheme.Apply(clique(10), interfaces.Env{}.Rand(0))
		if err != nil || links.Train.EdgeCount() != want || links.Train.Value[0] != 2 {
			t.Errorf("%v: got %+v and %v, want %d edges", scheme, links, err, want)
		}
	}
	if _, err := (Scheme{Random, 0.1}).Apply(clique(3), interfaces.Env{}.Rand(0)); !errors.Is(err, interfaces.ErrInvalid) {
		t.Errorf("an empty test gives %v", err)
	}
}

func listOf(pairs ...interfaces.Pair) List { return List{Interactions: pairs} }

func TestGivenEdgesLeaveTheTrainingNetwork(t *testing.T) {
	links, err := Given(clique(3), listOf(interfaces.Pair{A: 1, B: 0}, interfaces.Pair{A: 0, B: 1}, interfaces.Pair{A: 2, B: 2}))
	if err != nil || links.Train.Has(0, 1) || links.Test.EdgeCount() != 1 || links.LeftOut.Overlap != 1 || !slices.Equal(links.Degree, []int{2, 2, 2}) {
		t.Errorf("got %+v, %v", links, err)
	}
}

func TestGivenLeavesOutOnlyTheProteinsThatItIsolates(t *testing.T) {
	// Protein 5 has one edge, which is tested, and protein 6 never had any.
	edges := append(slices.Collect(clique(5).Edges()), interfaces.Edge{Pair: interfaces.Pair{A: 0, B: 5}, Weight: 1})
	network := interfaces.NewSparse(7, edges)
	links, err := Given(network, List{Interactions: []interfaces.Pair{{A: 0, B: 5}, {A: 1, B: 2}}})
	if err != nil || !slices.Equal(links.Candidate, []bool{true, true, true, true, true, false, true}) || links.LeftOut != (LeftOut{Proteins: 1, Edges: 1, Overlap: 2}) {
		t.Errorf("got %+v, %v", links, err)
	}
	if _, err := Given(network, listOf(interfaces.Pair{A: 0, B: 5})); !errors.Is(err, interfaces.ErrInvalid) {
		t.Errorf("an emptied test gives %v", err)
	}
}

func TestALaterReleaseIsTestedOnWhatItAdds(t *testing.T) {
	old := interfaces.NewSparse(6, slices.Collect(clique(5).Edges()))
	var release []interfaces.Pair
	for e := range old.Edges() {
		release = append(release, e.Pair)
	}
	if _, err := Given(old, listOf(release...)); !errors.Is(err, interfaces.ErrInvalid) {
		t.Errorf("a release that adds nothing gives %v", err)
	}
	for _, repeated := range []int{0, 2, 10} {
		links, err := Given(old, listOf(append(release[:repeated:repeated], interfaces.Pair{A: 0, B: 5})...))
		if err != nil || links.Train.EdgeCount() != 10 || links.Test.EdgeCount() != 1 || links.LeftOut != (LeftOut{Known: repeated}) {
			t.Errorf("with %d old interactions: got %+v, %v", repeated, links, err)
		}
	}
}
