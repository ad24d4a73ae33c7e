// Package node2vec embeds proteins by treating biased random walks as sentences.
package node2vec

import (
	"context"
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/floats"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/rows"
	"github.com/ppilab/ppilab/plugins/internal/skipgram"
)

// Plugin is the embedder node2vec.
var Plugin = interfaces.Define[Node2Vec](interfaces.Description{
	Name:    "node2vec",
	Summary: "Skip-gram vectors from biased random walks",
	Details: "A walk that came from t to v goes on to x in proportion to the weight of (v, x), divided by p if x is t " +
		"and by q if x is no partner of t. Steps are sampled as they are taken, so no table of transitions is held. " +
		"Skip-gram with negative sampling then learns from the walks as word2vec does, except that pairs share their " +
		"negatives (see negative_stride), which leaves the expected gradient as it is. " +
		"The vectors are then centred, which leaves distances as they are and makes dot products and " +
		"cosines better link scores. A protein without partners keeps a short random vector. Training uses up to " +
		"16 threads. The defaults of p, q, the walks and the dimensions are those that SVCC was published with.",
	Citation: "Grover and Leskovec, node2vec: Scalable feature learning for networks, KDD 2016",
})

// Node2Vec holds the parameters of the method.
type Node2Vec struct {
	interfaces.Env
	Dimensions   int     `param:"dimensions" default:"64" range:"[1,4096]" help:"length of a vector"`
	P            float64 `param:"p" default:"8" range:"[1e-6,1e6]" help:"return parameter: above 1, walks seldom step back"`
	Q            float64 `param:"q" default:"1" range:"[1e-6,1e6]" help:"in-out parameter: above 1 walks stay near, below 1 they move away"`
	Walks        int     `param:"walks" default:"10" range:"[1,10000]" help:"walks that start at each protein"`
	WalkLength   int     `param:"walk_length" default:"80" range:"[2,10000]" help:"proteins in a walk"`
	Window       int     `param:"window" default:"10" range:"[1,100]" help:"farthest context on each side; each position draws its own reach up to this"`
	Negatives    int     `param:"negatives" default:"5" range:"[1,100]" help:"negative samples for each pair"`
	Stride       int     `param:"negative_stride" default:"4" range:"[1,8]" help:"as few as one in so many pairs meet negatives, which then count that many times; 1 is word2vec's way, and slower"`
	Epochs       int     `param:"epochs" default:"1" range:"[1,1000]" help:"passes over the walks"`
	LearningRate float64 `param:"learning_rate" default:"0.025" range:"(0,1]" help:"first step size, which falls linearly to zero"`
	Sample       float64 `param:"sample" default:"0.001" range:"[0,1]" help:"proteins with more than this share of all visits, and more than the mean, are thinned, as in word2vec; 0 keeps all"`
	Center       bool    `param:"center" default:"true" help:"subtract the mean vector, which word2vec leaves in"`
}

// Embed simulates the walks and fits skip-gram to them.
func (m *Node2Vec) Embed(ctx context.Context, data *interfaces.Dataset) (*interfaces.Vectors, error) {
	n := data.Network.Size()
	bytes := 4*float64(n)*float64(m.Walks)*float64(m.WalkLength+1) + skipgram.Memory(n, m.Dimensions)
	if err := m.CheckMemory(bytes, "node2vec", "lower its walks, walk_length or dimensions"); err != nil {
		return nil, err
	}
	rng := m.Rand(0)
	walks, err := m.simulate(ctx, data.Network, rng)
	if err != nil {
		return nil, err
	}
	keep := m.keepChances(walks.visits)
	vectors, err := skipgram.Train(ctx, m.Env, rng, skipgram.Job{
		Stage:        "node2vec",
		Dimensions:   m.Dimensions,
		Negatives:    m.Negatives,
		Stride:       m.Stride,
		Rate:         m.LearningRate,
		Frequency:    walks.visits,
		Items:        m.Epochs * walks.count(),
		PairsPerItem: float64(m.WalkLength * min(m.Window+1, m.WalkLength)),
		Emit: func(start, end int, rng *rand.Rand, pairs *skipgram.Pairs) {
			sentence := make([]int32, 0, m.WalkLength)
			for i := start; i < end; i++ {
				m.addContexts(thin(sentence, walks.at(i%walks.count()), keep, rng), rng, pairs)
			}
		},
	})
	if err == nil && m.Center {
		center(vectors, data.Network)
	}
	return vectors, err
}

// center subtracts from the trained vectors their mean. Skip-gram spends that
// direction on saying that most pairs are negative, and it blurs dot products
// and cosines (Mu and Viswanath, ICLR 2018).
func center(vectors *interfaces.Vectors, network *interfaces.Sparse) {
	trained := func(protein int) bool { return network.Degree(int32(protein)) > 0 }
	mean := rows.Mean(vectors, trained)
	for protein := range vectors.Rows {
		if trained(protein) {
			for d, offset := range mean {
				vectors.Row(protein)[d] -= offset
			}
		}
	}
}

// addContexts pairs each protein with those within a random reach of it, so
// that near ones count more often.
func (m *Node2Vec) addContexts(sentence []int32, rng *rand.Rand, pairs *skipgram.Pairs) {
	for i, protein := range sentence {
		reach := 1 + rng.IntN(m.Window)
		pairs.Add(protein, sentence[max(i-reach, 0):i]...)
		pairs.Add(protein, sentence[i+1:min(i+1+reach, len(sentence))]...)
	}
}

// keepChances returns word2vec's chance of keeping a visit to each protein:
// √r + r, where r is Sample over the protein's share of all visits. In a small
// network the mean share stands in for Sample, or every protein would be thinned.
func (m *Node2Vec) keepChances(visits []float64) []float32 {
	common := max(m.Sample, 1/float64(len(visits))) * floats.Sum(visits)
	keep := make([]float32, len(visits))
	for protein, count := range visits {
		keep[protein] = 1
		if r := common / count; m.Sample > 0 && r < 1 {
			keep[protein] = float32(math.Sqrt(r) + r)
		}
	}
	return keep
}

// thin appends the visits of the walk that are kept.
func thin(sentence, walk []int32, keep []float32, rng *rand.Rand) []int32 {
	for _, protein := range walk {
		if keep[protein] >= 1 || rng.Float32() < keep[protein] {
			sentence = append(sentence, protein)
		}
	}
	return sentence
}
