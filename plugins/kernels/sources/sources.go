// Package sources describes a pair by each of several networks apart, so that a
// learner finds out how far each one and its weights can be trusted.
package sources

import (
	"cmp"
	"context"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/evidence"
	"github.com/ppilab/ppilab/plugins/internal/features"
	"github.com/ppilab/ppilab/plugins/internal/graph"
	"github.com/ppilab/ppilab/plugins/internal/linalg"
	"github.com/ppilab/ppilab/plugins/internal/walk"
)

// Plugin is the kernel "sources".
var Plugin = interfaces.Define[Kernel](interfaces.Description{
	Name:    "sources",
	Summary: "Features: each of several networks by itself",
	Details: "For each network NAME, an interaction's confidence rises with the rank of its weight there. NAME.confidence " +
		"is the pair's own, NAME.cosine compares the two proteins' confidences, and NAME.2_steps is resource allocation " +
		"without the weights. The node feature NAME.strength sums a protein's confidences. Alone, it scores the sum of the cosines.",
	Requires: []interfaces.Input{interfaces.Sources},
})

// Kernel has no parameters.
type Kernel struct{}

// Similarity implements [interfaces.Kernel].
func (Kernel) Similarity(ctx context.Context, data *interfaces.Dataset) (interfaces.Matrix, error) {
	f, table := features.NewFamily(data.Network), data.Tables[interfaces.Sources]
	var cosines []string
	var all []interfaces.Named[walk.Step]
	for _, source := range table.Columns {
		network := graph.FromColumn(len(data.Proteins), table.Pairs, source.Values)
		plain, confident := walk.Symmetric(graph.Unweighted(network)), walk.Symmetric(graph.Confidences(network))
		unit := evidence.UnitRows(confident.Out)
		discounted := plain.Reweighted(func(_, to int32, _ float64) float64 { return 1 / float64(network.Degree(to)) })

		f.Add(source.Name+".confidence", linalg.FromSparse(confident.Out))
		f.Add(source.Name+".cosine", walk.New(unit, unit.Reversed()))
		f.Add(source.Name+".2_steps", walk.New(discounted, plain))
		f.AddNode(source.Name+".strength", confident.RowSums())
		cosines, all = append(cosines, source.Name+".cosine"), append(all, interfaces.Named[walk.Step]{Name: source.Name, Part: plain})
	}
	f.Evidence = func(ctx context.Context, pairs []interfaces.Pair) (interfaces.Table, error) {
		names, err := supporting(ctx, all, f.Partners, pairs)
		return interfaces.Table{{Name: "sources", Values: names}}, err
	}
	return f.Matrix(f.Sum(cosines...)), ctx.Err()
}

// supporting names, for each pair, the sources that have a step of its shortest
// paths of up to three steps. The source with the most such steps comes first.
func supporting(ctx context.Context, sources []interfaces.Named[walk.Step], union walk.Step, pairs []interfaces.Pair) ([][]string, error) {
	const longest = 3
	names := make([][]string, len(pairs))
	ordered, places := features.ByHub(union.Out, pairs)
	for length := 1; length <= longest; length++ {
		counts, ways := make([][]float64, len(sources)), make([]float64, len(pairs))
		for j, source := range sources {
			counts[j] = make([]float64, len(pairs))
			for own := range length {
				steps := slices.Repeat([]walk.Step{union}, length)
				steps[own] = source.Part
				if err := walk.New(steps...).Entries(ctx, ordered, ways); err != nil {
					return nil, err
				}
				floats.Add(counts[j], ways)
			}
		}
		for i, place := range places {
			if names[place] == nil {
				names[place] = mostFirst(sources, func(j int) float64 { return counts[j][i] })
			}
		}
	}
	return names, nil
}

// mostFirst names the sources whose count is positive.
func mostFirst(sources []interfaces.Named[walk.Step], count func(j int) float64) (names []string) {
	var order []int
	for j := range sources {
		if count(j) > 0 {
			order = append(order, j)
		}
	}
	slices.SortStableFunc(order, func(i, j int) int { return cmp.Compare(count(j), count(i)) })
	for _, j := range order {
		names = append(names, sources[j].Name)
	}
	return names
}
