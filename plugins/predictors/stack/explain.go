package stack

import (
	"cmp"
	"context"
	"slices"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/paths"
	"github.com/ppilab/ppilab/plugins/internal/sets"
)

// mostNamed is how many shared partners the evidence names for one pair.
const mostNamed = 5

// Explain implements [interfaces.Explainer]. It gives what the network says of
// each pair, each similarity's score, each kernel's own evidence, and which counted most.
func (s *scores) Explain(ctx context.Context, pairs []interfaces.Pair) (interfaces.Table, error) {
	evidence, err := s.networkEvidence(ctx, pairs)
	if err != nil {
		return nil, err
	}
	for _, similarity := range s.parts.similarities {
		values := make([]float64, len(pairs))
		if err := similarity.Part.Entries(ctx, pairs, values); err != nil {
			return nil, err
		}
		evidence = append(evidence, interfaces.Column{Name: similarity.Name + "_similarity", Values: values})
	}
	for _, result := range s.table.Results() {
		own, err := interfaces.Explain(ctx, result.Part, pairs)
		if err != nil {
			return nil, err
		}
		for _, column := range own {
			evidence = withColumn(evidence, column)
		}
	}
	top, err := s.topFeatures(ctx, pairs)
	return append(evidence, interfaces.Column{Name: "top_features", Values: top}), err
}

// withColumn adds a column. If the table has one of that name, it only fills its empty texts.
func withColumn(table interfaces.Table, column interfaces.Column) interfaces.Table {
	earlier := table.Values(column.Name)
	if earlier == nil {
		return append(table, column)
	}
	texts, _ := earlier.([]string)
	more, _ := column.Values.([]string)
	for i := range min(len(texts), len(more)) {
		texts[i] = cmp.Or(texts[i], more[i])
	}
	return table
}

func (s *scores) networkEvidence(ctx context.Context, pairs []interfaces.Pair) (interfaces.Table, error) {
	network := s.given.Network
	sharedCount, via := make([]int64, len(pairs)), make([][]string, len(pairs))
	for i := 0; i < len(pairs) && ctx.Err() == nil; i++ {
		shared := sets.Intersection(network.Neighbors(pairs[i].A), network.Neighbors(pairs[i].B))
		slices.SortStableFunc(shared, func(a, b int32) int { return network.Degree(a) - network.Degree(b) })
		sharedCount[i], via[i] = int64(len(shared)), s.data.Names(shared[:min(len(shared), mostNamed)])
	}
	threeSteps, err := s.countThreeSteps(ctx, pairs)
	return interfaces.Table{
		interfaces.ColumnOf("known", pairs, func(p interfaces.Pair) bool { return network.Has(p.A, p.B) }),
		interfaces.ColumnOf("degree_a", pairs, func(p interfaces.Pair) int64 { return int64(network.Degree(p.A)) }),
		interfaces.ColumnOf("degree_b", pairs, func(p interfaces.Pair) int64 { return int64(network.Degree(p.B)) }),
		{Name: "shared_partners", Values: sharedCount},
		{Name: "paths_of_3", Values: threeSteps},
		// The kernels of nearest neighbours fill these two.
		{Name: "like_a", Values: make([]string, len(pairs))},
		{Name: "like_b", Values: make([]string, len(pairs))},
		{Name: "via", Values: via},
	}, err
}

func (s *scores) countThreeSteps(ctx context.Context, pairs []interfaces.Pair) ([]int64, error) {
	network := s.given.Network
	counts, reach := make([]int64, len(pairs)), paths.NewReach(s.Size())
	for _, fan := range paths.Fans(network, pairs) {
		if ctx.Err() != nil {
			break
		}
		reach.TwoSteps(network, fan.Source, 0, nil)
		for i, y := range fan.Targets {
			walks := int(reach.Sum(network.Neighbors(y)))
			if network.Has(fan.Source, y) {
				walks -= network.Degree(fan.Source) + network.Degree(y) - 1 // those that use the edge itself
			}
			counts[fan.Places[i]] = int64(walks)
		}
	}
	return counts, ctx.Err()
}
