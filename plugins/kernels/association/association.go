// Package association is guilt by association: it lends a protein the partners of
// the proteins that side data says are most like it. That is how a protein
// without known interactions is ranked.
package association

import (
	"context"
	"errors"
	"slices"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/features"
	"github.com/ppilab/ppilab/plugins/internal/nearest"
	"github.com/ppilab/ppilab/plugins/internal/walk"
)

// Plugin is the kernel "association".
var Plugin = interfaces.Define[Kernel](interfaces.Description{
	Name:    "association",
	Summary: "Features: votes of the nearest neighbours by side data",
	Details: "Each listed part gives a protein its 32 nearest neighbours. NAME_votes_ab counts those of A that bind B, and " +
		"NAME_mutual_votes those that bind the neighbours of B. Where a part reads GO terms or domains, further columns " +
		"count the terms that A shares with B and with B's partners. For an embedder, NAME_bilinear is a ridge regression " +
		"of the interactions on all products of the two proteins' leading components. The columns joined_* are paths and " +
		"low-rank filters of a network that holds the interactions and the neighbours together. Alone, it scores that network's paths. " +
		"stack adds this kernel by itself, over those of its own parts that ignore the network.",
})

// Kernel holds the parameters.
type Kernel struct {
	interfaces.Env
	Kernels   []interfaces.Named[interfaces.Kernel]   `param:"kernels" default:"go?,domains?,blast?,expression?" help:"kernels that say which proteins are alike"`
	Embedders []interfaces.Named[interfaces.Embedder] `param:"embedders" default:"precomputed?" help:"embedders whose cosines say so"`
}

// Similarity implements [interfaces.Kernel].
func (k *Kernel) Similarity(ctx context.Context, data *interfaces.Dataset) (m interfaces.Matrix, err error) {
	set, err := features.Prepare(ctx, data, slices.Concat(k.Kernels, features.OfEmbedders(k.Env, k.Embedders, 0))...)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, set.Close()) }()
	table, err := set.Describe(ctx, data)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, table.Close()) }()
	found, err := FindNeighbors(ctx, k.Env, data, table.Results())
	if err != nil {
		return nil, err
	}
	return found.Similarity(ctx, data)
}

// Neighbors is the kernel with its nearest neighbours found, which is the slow
// part. It serves for any network of the same proteins.
type Neighbors struct {
	env     interfaces.Env
	kinds   []interfaces.Named[walk.Step]
	terms   []termSteps
	vectors []directions
	// likeness is the nearest neighbours of all kinds, as one network.
	likeness *interfaces.Sparse
}

// FindNeighbors compares the proteins by each similarity, and by data's GO terms and domains.
func FindNeighbors(ctx context.Context, env interfaces.Env, data *interfaces.Dataset, similarities []features.Result) (*Neighbors, error) {
	found := &Neighbors{env: env}
	if n := len(data.Proteins); nearest.Compared(n) < n {
		env.Notef("only the %d best-connected of %d proteins get nearest neighbours by side data, since all pairs are too many to compare", nearest.Compared(n), n)
	}
	for _, similarity := range similarities {
		var scores interfaces.Matrix = similarity.Part
		if embedded, ok := similarity.Part.(features.Embedded); ok {
			reduced, err := newDirections(ctx, env, similarity.Name, embedded.Vectors)
			if err != nil {
				return nil, err
			}
			scores, found.vectors = reduced.cosines, append(found.vectors, reduced)
		}
		alike, err := nearest.ByKernel(ctx, env, "comparing by "+similarity.Name, scores, data.Network)
		if err != nil {
			return nil, err
		}
		found.kinds = append(found.kinds, interfaces.Named[walk.Step]{Name: similarity.Name, Part: alike})
	}
	// The host passes on annotations only if a listed part reads them.
	for _, input := range []interfaces.Input{interfaces.GO, interfaces.Domains} {
		if sets := data.Terms[input]; sets != nil {
			found.terms = append(found.terms, newTermSteps(input, sets))
		}
	}
	return found, found.merge(ctx, data.Network)
}

// Similarity implements [interfaces.Kernel].
func (n *Neighbors) Similarity(ctx context.Context, data *interfaces.Dataset) (interfaces.Matrix, error) {
	f := features.NewFamily(data.Network)
	for _, kind := range n.kinds {
		f.AddBothWays(kind.Name+"_votes", walk.New(kind.Part, f.Partners))
		f.Add(kind.Name+"_mutual_votes", walk.New(kind.Part, f.Partners, kind.Part.Reversed()))
		f.AddNode(kind.Name+"_typical_degree", nearest.TypicalDegree(kind.Part, data.Network))
	}
	for _, terms := range n.terms {
		terms.addTo(f)
	}
	for _, vectors := range n.vectors {
		if err := vectors.addRegression(ctx, n.env, f); err != nil {
			return nil, err
		}
	}
	if err := n.addJoined(ctx, f); err != nil {
		return nil, err
	}
	f.Evidence = func(ctx context.Context, pairs []interfaces.Pair) (interfaces.Table, error) {
		evidence := nearest.Explain(data, pairs, n.steps()...)
		for _, terms := range n.terms {
			evidence = append(evidence, terms.shared(pairs))
		}
		return evidence, ctx.Err()
	}
	return f.Matrix(f.Sum(joinedTwoSteps, joinedThreeSteps)), nil
}

func (n *Neighbors) steps() (steps []walk.Step) {
	for _, kind := range n.kinds {
		steps = append(steps, kind.Part)
	}
	return steps
}
