package wolp

import (
	"cmp"
	"context"
	"slices"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/graph"
	"github.com/ppilab/ppilab/plugins/internal/linalg"
)

// barker returns Q(i, j) = min(pᵢ, pⱼ)/(pᵢ + pⱼ), Barker's acceptance rule made
// symmetric, on the pairs among a hub's partners and the proteins far from it.
func barker(ctx context.Context, env interfaces.Env, network *interfaces.Sparse, restart float64) (sample, error) {
	const mostPartners = 200 // with as many far proteins, 80,000 pairs
	hub := hubOfLargestComponent(network)
	p, err := walkWithRestart(ctx, env, network, hub, restart)
	if err != nil {
		return sample{}, err
	}
	var near, far []int32
	for protein := range int32(len(p)) {
		if network.Has(hub, protein) {
			near = append(near, protein)
		} else if p[protein] > 0 && protein != hub {
			far = append(far, protein)
		}
	}
	env.Rand(0).Shuffle(len(near), func(i, j int) { near[i], near[j] = near[j], near[i] })
	near = near[:min(len(near), mostPartners)]
	slices.SortStableFunc(far, func(a, b int32) int { return cmp.Compare(p[a], p[b]) })
	proteins := slices.Concat(near, far[:min(len(far), len(near))])

	var s sample
	for i, a := range proteins {
		for _, b := range proteins[i+1:] {
			s.pairs = append(s.pairs, interfaces.Pair{A: a, B: b})
			s.target, s.count = append(s.target, min(p[a], p[b])/(p[a]+p[b])), append(s.count, 1)
		}
	}
	return s, nil
}

func hubOfLargestComponent(network *interfaces.Sparse) (hub int32) {
	component, count := network.Components()
	size := make([]int, count)
	for _, c := range component {
		size[c]++
	}
	for protein := range int32(len(component)) {
		if cmp.Or(size[component[protein]]-size[component[hub]], network.Degree(protein)-network.Degree(hub)) > 0 {
			hub = protein
		}
	}
	return hub
}

// walkWithRestart returns where a walker is found who steps to a random partner
// or, with the chance restart, jumps back to the start.
func walkWithRestart(ctx context.Context, env interfaces.Env, network *interfaces.Sparse, start int32, restart float64) ([]float64, error) {
	const steps = 100 // at the usual chance, 1e-7 of the walkers go this far without a restart
	unweighted := interfaces.Factors{Sparse: graph.Unweighted(network)}
	p, perPartner := make([]float64, network.Size()), make([]float64, network.Size())
	p[start] = 1
	for range steps {
		for protein := range p {
			perPartner[protein] = (1 - restart) * p[protein] / float64(max(1, network.Degree(int32(protein))))
		}
		if err := linalg.MulVector(ctx, env, p, unweighted, perPartner); err != nil {
			return nil, err
		}
		p[start] += restart
	}
	return p, nil
}
