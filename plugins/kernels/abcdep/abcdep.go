// Package abcdep chooses the weights of a kernel fusion by approximate Bayesian
// computation with differential evolution, as Huang, Liao and Wu (2018) outline it.
package abcdep

import (
	"context"
	"math/rand/v2"

	"gonum.org/v1/gonum/floats"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/fuse"
)

// Plugin is the kernel "abcdep".
var Plugin = interfaces.Define[ABCDEP](interfaces.Description{
	Name:    "abcdep",
	Summary: "The fusion of several kernels that best finds hidden training interactions",
	Details: "The method is inferred from the paper's outline. Each fold of the training interactions is hidden in turn, " +
		"and the kernels are rebuilt without it. A population of weight vectors then evolves: wᵢ gives way to " +
		"wᵢ + γ(wⱼ − wₖ) + noise if that ranks the hidden interactions higher among sampled pairs, by AUROC. " +
		"The ranking is that of rl, with paths of two steps and more taken at their expected value. " +
		"The result is the population's mean. " + fuse.Details,
	Citation: fuse.Citation,
})

// ABCDEP searches for the weights of a fusion.
type ABCDEP struct {
	interfaces.Env
	Kernels     fuse.Kernels `param:"kernels" default:"adjacency,jaccard,neighbor-sum,blast?,expression?,domains?,go?" help:"the kernels to fuse"`
	Population  int          `param:"population" default:"24" range:"[3,10000]" help:"weight vectors that evolve"`
	Generations int          `param:"generations" default:"60" range:"[0,inf)" help:"proposals for each of them"`
	Folds       int          `param:"folds" default:"5" range:"[2,100]" help:"parts of the training interactions that are hidden in turn"`
	Pairs       int          `param:"pairs" default:"10000" range:"[1,1e7]" help:"other pairs that are sampled in each fold, and the most hidden ones that are ranked"`
}

// Validate refuses an empty list of kernels.
func (a *ABCDEP) Validate() error { return fuse.Validate(a.Kernels) }

// Similarity implements [interfaces.Kernel].
func (a *ABCDEP) Similarity(ctx context.Context, data *interfaces.Dataset) (interfaces.Matrix, error) {
	folds, err := a.hideInTurn(ctx, data)
	if err != nil {
		return nil, err
	}
	weights := make([]float64, len(a.Kernels))
	if len(folds) > 0 {
		if weights, err = a.evolve(ctx, func(weights []float64) float64 { return meanAUROC(folds, weights) }); err != nil {
			return nil, err
		}
	}
	kernels, err := fuse.Build(ctx, a.Env, a.Kernels, data)
	if err != nil {
		return nil, err
	}
	defer kernels.Close()
	return kernels.Fuse(ctx, weights)
}

// A particle is weights that add up to 1, and how well they do.
type particle struct {
	weights []float64
	fitness float64
}

// evolve returns the mean weights of the last generation.
func (a *ABCDEP) evolve(ctx context.Context, fitness func(weights []float64) float64) ([]float64, error) {
	rng := a.Rand(0)
	population, proposals := make([]particle, a.Population), make([]particle, a.Population)
	for generation := 0; generation <= a.Generations; generation++ {
		for i := range proposals {
			if generation == 0 {
				proposals[i].weights = fromPrior(len(a.Kernels), rng)
			} else {
				proposals[i].weights = propose(population, i, rng)
			}
		}
		err := a.Parallel(ctx, len(proposals), func(_, i int) error {
			if proposals[i].fitness = fitness(proposals[i].weights); proposals[i].fitness >= population[i].fitness {
				population[i] = proposals[i]
			}
			return nil
		})
		if err != nil {
			return nil, err
		}
		a.Progress("searching for weights", generation, a.Generations)
	}
	mean := make([]float64, len(a.Kernels))
	for _, p := range population {
		floats.AddScaled(mean, 1/float64(len(population)), p.weights)
	}
	return mean, nil
}

// fromPrior draws evenly from all weights that add up to 1.
func fromPrior(kernels int, rng *rand.Rand) []float64 {
	weights := make([]float64, kernels)
	for k := range weights {
		weights[k] = rng.ExpFloat64()
	}
	floats.Scale(1/floats.Sum(weights), weights)
	return weights
}

// propose returns wᵢ + γ(wⱼ − wₖ) + noise, with negative weights cut to 0.
func propose(population []particle, i int, rng *rand.Rand) []float64 {
	const gamma, noise = 0.6, 0.002
	j, k := population[rng.IntN(len(population))], population[rng.IntN(len(population))]
	weights := make([]float64, len(j.weights))
	for kernel, weight := range population[i].weights {
		weights[kernel] = max(0, weight+gamma*(j.weights[kernel]-k.weights[kernel])+noise*rng.NormFloat64())
	}
	floats.Scale(1/floats.Sum(weights), weights)
	return weights
}
