// Package svcc is the supervised complex predictor of Wang, Zhang, Zhou and Liu
// (2022). One classifier grows cliques into candidates by their shape, and a
// second keeps those that lie where known complexes lie in an embedding.
package svcc

import (
	"context"
	"errors"
	"slices"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/graph"
	"github.com/ppilab/ppilab/plugins/internal/sets"
)

// Plugin is the predictor svcc.
var Plugin = interfaces.Define[Predictor](interfaces.Description{
	Name:    "svcc",
	Summary: "Grows cliques under a classifier of their shape, and filters them by their embedding",
	Details: "The kernel weights the edges, and those at 0 or below are dropped. The scorer learns to tell known " +
		"complexes from random sets of the remaining proteins by 16 features of their subgraphs. Maximal cliques that share no pair with a " +
		"better one are the seeds; each takes the neighbour that raises its probability most, while that rises. Of two " +
		"sets that overlap too much the union stays if it scores higher, and else the better one; that this overlap is " +
		"Jaccard's is inferred. The classifier then keeps the sets whose mean embedding it classes as a complex, and " +
		"its probability is their score. With three classes, the middle one holds the sets of another predictor that " +
		"match no known complex. The limits max_size and neighbors are not in the paper.",
	Citation: "Wang, Zhang, Zhou and Liu, A supervised protein complex prediction method with network representation " +
		"learning and gene ontology knowledge, BMC Bioinformatics, 2022",
	Predicts: interfaces.Complexes,
	Requires: []interfaces.Input{interfaces.Known},
})

// Predictor is SVCC.
type Predictor struct {
	interfaces.Env
	Weights    interfaces.Kernel     `param:"weights" default:"go-hocn" help:"weights the edges"`
	Scorer     interfaces.Classifier `param:"scorer" default:"svc" help:"scores a set by its 16 features"`
	Embedder   interfaces.Embedder   `param:"embedder" default:"node2vec" nullable:"true" help:"gives the vectors that the classifier reads"`
	Classifier interfaces.Classifier `param:"classifier" default:"rf" nullable:"true" help:"filters the candidates; none keeps them all"`
	Middle     interfaces.Predictor  `param:"middle" default:"coach" predicts:"complexes" nullable:"true" help:"predicts the middle class; runs only for three classes"`

	ScorerClasses     int     `param:"scorer_classes" default:"2" range:"[2,3]" help:"classes that the scorer learns"`
	ClassifierClasses int     `param:"classifier_classes" default:"2" range:"[2,3]" help:"classes that the classifier learns"`
	Negatives         int     `param:"negatives" default:"1" range:"[1,100]" help:"random sets for each known complex"`
	Overlap           float64 `param:"overlap" default:"0.8" range:"[0,1]" help:"Jaccard overlap above which two candidates are merged"`
	MinSize           int     `param:"min_size" default:"3" range:"[2,inf)" help:"least size of a complex; seeds have at least three proteins"`
	MaxSize           int     `param:"max_size" default:"30" range:"[3,inf)" help:"size at which growth ends"`
	Neighbors         int     `param:"neighbors" default:"300" range:"[1,inf)" help:"most neighbours tried in one step, the most strongly tied first"`
}

// Validate refuses parts that do not fit together.
func (p *Predictor) Validate() error {
	if p.Classifier != nil && p.Embedder == nil {
		return errors.New("the classifier reads an embedding: name an embedder, or set classifier=none too")
	}
	if p.needsMiddle() && p.Middle == nil {
		return errors.New("three classes need a predictor for the middle one, such as middle=coach")
	}
	return nil
}

func (p *Predictor) needsMiddle() bool {
	return p.ScorerClasses == 3 || p.Classifier != nil && p.ClassifierClasses == 3
}

// Predict follows the paper's steps in order.
func (p *Predictor) Predict(ctx context.Context, data *interfaces.Dataset) (*interfaces.Prediction, error) {
	known, err := p.known(data)
	if err != nil {
		return nil, err
	}
	weighted, err := p.weigh(ctx, data)
	if err != nil {
		return nil, err
	}
	const smallestSeed = 3
	cliques, err := graph.Cliques(ctx, p.Env, weighted, smallestSeed)
	if err != nil {
		return nil, err
	}
	if len(cliques) == 0 {
		return nil, p.noTriangle(ctx, data.Network)
	}
	examples, err := p.examples(ctx, data, known, graph.Partnered(weighted))
	if err != nil {
		return nil, err
	}
	scorer, err := p.trainScorer(ctx, weighted, examples.upTo(p.ScorerClasses))
	if err != nil {
		return nil, err
	}
	defer scorer.Close()
	seeds, err := p.seeds(ctx, scorer, cliques)
	if err != nil {
		return nil, err
	}
	grown, err := p.grow(ctx, scorer, seeds)
	if err != nil {
		return nil, err
	}
	candidates, err := p.merge(ctx, scorer, sets.Distinct(grown, p.MinSize))
	if err != nil || p.Classifier == nil || len(candidates) == 0 {
		return &interfaces.Prediction{Complexes: candidates}, err
	}
	return p.classify(ctx, data, examples.upTo(p.ClassifierClasses), candidates)
}

// weigh returns the edges to which the kernel gives a positive weight.
func (p *Predictor) weigh(ctx context.Context, data *interfaces.Dataset) (*interfaces.Sparse, error) {
	weights, err := graph.EdgeScores(ctx, p.Env, data, p.Weights, data.Network)
	if err != nil {
		return nil, err
	}
	weighted := graph.WithWeights(data.Network, graph.BothWays(data.Network, weights))
	p.Notef("the weighting keeps %d of %d proteins and %d of %d edges",
		len(graph.Partnered(weighted)), weighted.Size(), weighted.EdgeCount(), data.Network.EdgeCount())
	return weighted, nil
}

// noTriangle says whether the network or its weighting is the cause of having no seed.
func (p *Predictor) noTriangle(ctx context.Context, network *interfaces.Sparse) error {
	triangles, err := graph.CommonNeighbors(ctx, p.Env, network)
	if err != nil {
		return err
	}
	if !slices.ContainsFunc(triangles, func(count float64) bool { return count > 0 }) {
		return interfaces.Invalidf("growth starts from triangles, and the network has none; cocomplex needs none")
	}
	return interfaces.Invalidf("growth starts from triangles, and the weighting keeps none of the network's; go-hocn drops " +
		"an edge whose proteins share no specific GO term, so leave out --go, or set svcc.weights to another kernel")
}

// seeds returns the cliques that share no pair with a better one.
func (p *Predictor) seeds(ctx context.Context, scorer *scorer, cliques [][]int32) ([]interfaces.Complex, error) {
	scored, err := scorer.scoreAll(ctx, p.Env, cliques)
	if err != nil {
		return nil, err
	}
	return sets.WithoutSharedPairs(scored), nil
}

func (p *Predictor) merge(ctx context.Context, scorer *scorer, grown []interfaces.Complex) ([]interfaces.Complex, error) {
	alike := sets.Redundancy{Proteins: scorer.network.Size(), Overlap: sets.Jaccard, Above: p.Overlap}
	merged, err := alike.Merge(ctx, grown, func(better, worse interfaces.Complex) (interfaces.Complex, error) {
		members := sets.Union(better.Members, worse.Members)
		if len(members) == len(better.Members) || better.Score >= certain {
			return better, nil
		}
		union, err := scorer.scoreAll(ctx, interfaces.Env{}, [][]int32{members})
		if err != nil || union[0].Score <= better.Score {
			return better, err
		}
		return union[0], nil
	})
	return sets.Distinct(merged, p.MinSize), err
}

// classify keeps the candidates whose likeliest class is that of the known complexes.
func (p *Predictor) classify(
	ctx context.Context, data *interfaces.Dataset, train examples, candidates []interfaces.Complex,
) (*interfaces.Prediction, error) {
	vectors, err := p.Embedder.Embed(ctx, data)
	if err != nil {
		return nil, err
	}
	model, err := p.Classifier.Fit(ctx, meanVectors(vectors, train.sets), train.classes)
	if err != nil {
		return nil, err
	}
	defer model.Close()
	members := make([][]int32, len(candidates))
	for i, c := range candidates {
		members[i] = c.Members
	}
	probabilities, err := model.Probabilities(ctx, meanVectors(vectors, members))
	if err != nil {
		return nil, err
	}
	var kept []interfaces.Complex
	var byShape []float64
	for i, c := range candidates {
		if own := probabilities[i*model.Classes():][:model.Classes()]; own[complexClass] == slices.Max(own) {
			kept = append(kept, interfaces.Complex{Members: c.Members, Score: own[complexClass]})
			byShape = append(byShape, c.Score)
		}
	}
	p.Notef("the classifier keeps %d of %d candidates", len(kept), len(candidates))
	return &interfaces.Prediction{Complexes: kept, Evidence: interfaces.Table{{Name: "scorer_probability", Values: byShape}}}, nil
}

func meanVectors(proteins *interfaces.Vectors, sets [][]int32) *interfaces.Vectors {
	means := interfaces.NewVectors(len(sets), proteins.Dim)
	for i, members := range sets {
		mean := means.Row(i)
		for _, member := range members {
			for d, x := range proteins.Row(int(member)) {
				mean[d] += x / float32(len(members))
			}
		}
	}
	return means
}
