// Package overlap describes a pair by how far its proteins' neighbourhoods, and their
// GO terms, coincide. Members of one complex have most of both in common.
package overlap

import (
	"context"
	"math"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/evidence"
	"github.com/ppilab/ppilab/plugins/internal/graph"
	"github.com/ppilab/ppilab/plugins/internal/paths"
)

// Plugin is the kernel overlap.
var Plugin = interfaces.Define[Overlap](interfaces.Description{
	Name:    "overlap",
	Summary: "Weighted overlap of two neighbourhoods, as features of sharing a complex",
	Details: "Weights count only by their order, as confidences up to 1. The score is the column cosine, of the two " +
		"neighbourhoods with each protein in its own. The others are contained (the share of the smaller one that lies in " +
		"the other), common (neighbours), allocation (those, each divided by its degree), the pair's own confidence, and " +
		"low_degree and high_degree. " + aboutContext + " The estimate is the squared cosine, raised by the confidence.",
})

// Overlap is the kernel of the network alone.
type Overlap struct{ interfaces.Env }

// The columns. Low and high are the two proteins' values in order.
const (
	cosine = iota
	contained
	common
	allocation
	confidence
	lowDegree
	highDegree
	networkColumns
)

var networkNames = []string{"cosine", "contained", "common", "allocation", "confidence", "low_degree", "high_degree"}

// Similarity implements [interfaces.Kernel].
func (k Overlap) Similarity(ctx context.Context, data *interfaces.Dataset) (interfaces.Matrix, error) {
	g := graph.Summarize(graph.Confidences(data.Network))
	noTerms := evidence.NewSpecificTerms(data.Only(nil))
	return inContext(ctx, k.Env, g.Sparse, noTerms, networkNames, func() estimator { return newNeighbors(g) })
}

// neighbors describes pairs by the network.
type neighbors struct {
	*graph.Summary
	a     int32
	ofA   *paths.Reach
	scale []float64 // for a neighbour of a: 1 over its weighted degree
}

func newNeighbors(g *graph.Summary) *neighbors {
	return &neighbors{Summary: g, ofA: paths.NewReach(g.Size()), scale: make([]float64, g.Size())}
}

func (d *neighbors) From(a int32) {
	d.a = a
	d.ofA.SetRow(d.Sparse, a)
	for _, u := range d.Neighbors(a) {
		d.scale[u] = 1 / d.Strength[u]
	}
}

func (d *neighbors) To(b int32, row []float64) {
	var shared, allocated float64
	weights := d.Weights(b)
	for k, u := range d.Neighbors(b) {
		both := d.ofA.Value[u] * weights[k]
		shared, allocated = shared+both, allocated+both*d.scale[u]
	}
	row[common], row[allocation], row[confidence] = shared, allocated, d.ofA.Value[b]
	closed := shared + 2*row[confidence]
	row[cosine] = graph.Cosine(closed, d.Squares[d.a]+1, d.Squares[b]+1)
	row[contained] = closed / (min(d.Squares[d.a], d.Squares[b]) + 1)
	row[lowDegree], row[highDegree] = math.Log1p(min(d.Strength[d.a], d.Strength[b])), math.Log1p(max(d.Strength[d.a], d.Strength[b]))
}

func (*neighbors) estimate(row []float64) float64 { return nearness(row) * (row[cosine] + floor) }

// nearness is the cosine, of which a pair that is no interaction keeps a third.
func nearness(row []float64) float64 { return (row[cosine] + floor) * (1 + 2*row[confidence]) / 3 }
