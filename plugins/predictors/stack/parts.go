package stack

import (
	"context"
	"errors"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/paths"
	"github.com/ppilab/ppilab/plugins/kernels/cosine"
)

// parts is what the listed kernels and embedders contribute. What does not
// depend on the network is worked out once, for all rounds.
type parts struct {
	// kernels read the network, so each round computes them afresh.
	kernels []interfaces.Kernel
	sides   []side
	terms   []termSteps
	// likeness joins the lookalikes of all sides. It is nil without a side.
	likeness *interfaces.Sparse
	weighted bool
}

// A side is a kernel that does not read the network.
type side struct {
	name   string
	scores interfaces.Matrix
	alike  step
}

// termSteps leads from proteins to their GO terms or domains.
type termSteps struct {
	input              interfaces.Input
	has                step
	direct, propagated []float64 // how many terms each protein has
}

func (s *Stack) prepareParts(ctx context.Context, data *interfaces.Dataset, probe round) (*parts, error) {
	listed := slices.Clone(s.Kernels)
	for _, embedder := range s.Embedders {
		listed = append(listed, interfaces.Named[interfaces.Kernel]{Name: embedder.Name, Part: &cosine.Cosine{Env: quiet(s.Env), Of: embedder.Part}})
	}
	p := &parts{weighted: data.Network.Weighted()}
	for _, kernel := range listed {
		if err := p.add(ctx, s.Env, kernel, data, probe); err != nil {
			return nil, errors.Join(err, p.close())
		}
	}
	// The host passes on annotations only if a listed part reads them.
	for _, input := range []interfaces.Input{interfaces.GO, interfaces.Domains} {
		if sets := data.Terms[input]; sets != nil {
			p.terms = append(p.terms, newTermSteps(input, sets))
		}
	}
	if len(p.sides) == 0 {
		return p, nil
	}
	if n := data.Network.Size(); comparedRows(n) < n {
		s.Notef("only the %d best-connected of %d proteins get lookalikes by side data, since all pairs are too many to compare", comparedRows(n), n)
	}
	var err error
	if p.likeness, err = p.joinLookalikes(ctx, s.Env, data.Network); err != nil {
		return nil, errors.Join(err, p.close())
	}
	return p, nil
}

func (p *parts) add(ctx context.Context, env interfaces.Env, kernel interfaces.Named[interfaces.Kernel], data *interfaces.Dataset, probe round) error {
	scores, err := kernel.Part.Similarity(ctx, data)
	if err != nil {
		return err
	}
	if reads, err := readsNetwork(ctx, kernel.Part, scores, data, probe); reads || err != nil {
		p.kernels = append(p.kernels, kernel.Part)
		return errors.Join(err, scores.Close())
	}
	alike, err := lookalikesByKernel(ctx, env, "comparing by "+kernel.Name, scores, data.Network)
	p.sides = append(p.sides, side{kernel.Name, scores, stepOf(alike)})
	return err
}

// readsNetwork reports whether hiding edges changes their scores. A kernel that
// has seen an edge must not be asked about it in training.
func readsNetwork(ctx context.Context, kernel interfaces.Kernel, whole interfaces.Matrix, data *interfaces.Dataset, probe round) (bool, error) {
	visible, hidden := probe.split(data.Network)
	partial, err := kernel.Similarity(ctx, data.WithNetwork(visible))
	if err != nil {
		return false, err
	}
	with, without := make([]float64, len(hidden)), make([]float64, len(hidden))
	err = errors.Join(whole.Entries(ctx, hidden, with), partial.Entries(ctx, hidden, without), partial.Close())
	return !slices.Equal(with, without), err
}

// newTermSteps weights a term of c proteins by c^−¼, and scales each protein's
// terms to length 1. Terms of many proteins are left to the kernel.
func newTermSteps(input interfaces.Input, sets *interfaces.TermSets) termSteps {
	const mostProteins = 500
	t, sizes := termSteps{input: input}, termSizes(sets)
	rows := make([][]arc, len(sets.Direct))
	for x, terms := range sets.Direct {
		t.direct, t.propagated = append(t.direct, float64(len(terms))), append(t.propagated, float64(len(sets.Propagated[x])))
		var squares float64
		for _, term := range terms {
			if size := float64(sizes[term]); size > 1 && size <= mostProteins {
				rows[x] = append(rows[x], arc{term, float32(math.Pow(size, -0.25))})
				squares += 1 / math.Sqrt(size)
			}
		}
		for i := range rows[x] {
			rows[x][i].weight /= float32(math.Sqrt(squares))
		}
	}
	t.has = stepOf(arcsOf(rows, len(sizes)))
	return t
}

// termSizes counts the proteins that are annotated with each term.
func termSizes(sets *interfaces.TermSets) []int {
	sizes := make([]int, len(sets.Terms))
	for _, terms := range sets.Direct {
		for _, term := range terms {
			sizes[term]++
		}
	}
	return sizes
}

// joinLookalikes merges the lookalikes by every side and by shared terms into one
// network. Each kind counts as much as its lookalikes tend to interact.
func (p *parts) joinLookalikes(ctx context.Context, env interfaces.Env, network *interfaces.Sparse) (*interfaces.Sparse, error) {
	const kept, edgesWorth = 12, 2 // lookalikes of a protein, and their weight together
	n := network.Size()
	var kinds []arcs
	for _, s := range p.sides {
		kinds = append(kinds, s.alike.out)
	}
	for _, t := range p.terms {
		shared := newWalkScores(walk{t.has, t.has.reversed()}, newReaches(max(n, t.has.out.columns)))
		alike, err := lookalikesByKernel(ctx, env, "comparing terms of "+string(t.input), shared, network)
		if err != nil {
			return nil, err
		}
		kinds = append(kinds, alike)
	}
	worth := make([]float64, len(kinds))
	for i, alike := range kinds {
		interacting := alike.reweighted(func(x, y int32, weight float32) float32 {
			if network.Has(x, y) {
				return weight
			}
			return 0
		})
		worth[i] = (floats.Sum(interacting.rowSums()) + 1e-6) / (floats.Sum(alike.rowSums()) + 1)
	}
	floats.Scale(1/slices.Max(worth), worth)
	merged, err := strongest(ctx, env, n, kept, func(x int32, reach *paths.Reach) {
		for i, alike := range kinds {
			to, weight := alike.from(x)
			reach.AddScaled(to, weight, worth[i])
		}
	})
	var edges []interfaces.Edge
	for x, sum := range merged.rowSums() {
		to, weight := merged.from(int32(x))
		for i, y := range to {
			// Faint lookalikes stay faint.
			edges = append(edges, interfaces.Edge{Pair: interfaces.Pair{A: int32(x), B: y}, Weight: edgesWorth * float64(weight[i]) / (sum + 0.5)})
		}
	}
	return interfaces.NewSparse(n, edges), err
}

func (p *parts) mostTerms() (most int) {
	for _, t := range p.terms {
		most = max(most, t.has.out.columns)
	}
	return most
}

func (p *parts) close() error {
	var err error
	for _, s := range p.sides {
		err = errors.Join(err, s.scores.Close())
	}
	return err
}
