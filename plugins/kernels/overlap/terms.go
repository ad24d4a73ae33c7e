package overlap

import (
	"context"
	"math"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/evidence"
	"github.com/ppilab/ppilab/plugins/internal/graph"
	"github.com/ppilab/ppilab/plugins/internal/paths"
)

// GOPlugin is the kernel go-overlap.
var GOPlugin = interfaces.Define[GOOverlap](interfaces.Description{
	Name:    "go-overlap",
	Summary: "Overlap of two proteins' specific GO terms, as features of sharing a complex",
	Details: "It reads the terms of at most a tenth of the proteins, weighted by information content. The score is the column " +
		"shared, the cosine of the two sets of terms. Each aspect also has its own, and the information of its most specific " +
		"shared term (Resnik's similarity). Rare sums 1/size over the shared terms, and low_information and high_information " +
		"say how well the proteins are annotated. " + aboutContext + " The estimate is the product of shared with the cosine of `overlap`.",
	Requires: []interfaces.Input{interfaces.GO},
})

// GOOverlap is the kernel of GO and the network.
type GOOverlap struct{ interfaces.Env }

const (
	aspects = len(evidence.Aspects)

	sharedTerms     = 0
	rareTerms       = 1
	lowInformation  = 2
	highInformation = 3
	sharedIn        = 4 // by aspect
	specificIn      = sharedIn + aspects
)

// unsharedTerms is what no shared term counts for in the estimate, since GO is incomplete.
const unsharedTerms = 0.1

// Similarity implements [interfaces.Kernel].
func (k GOOverlap) Similarity(ctx context.Context, data *interfaces.Dataset) (interfaces.Matrix, error) {
	names := []string{"shared", "rare", "low_information", "high_information"}
	for _, measure := range []string{"shared_", "specific_"} {
		for _, aspect := range evidence.Aspects {
			names = append(names, measure+aspect)
		}
	}
	g, terms := graph.Summarize(graph.Confidences(data.Network)), evidence.NewSpecificTerms(data)
	totals := make([][aspects]float64, g.Size())
	for v, own := range terms.Of {
		for _, id := range own {
			totals[v][terms.Aspect[id]] += terms.Weight[id]
		}
	}
	return inContext(ctx, k.Env, g.Sparse, terms, names, func() estimator {
		return &annotations{SpecificTerms: terms, totals: totals, network: newNeighbors(g), ofA: paths.NewReach(len(terms.Terms))}
	})
}

// annotations describes pairs by their terms.
type annotations struct {
	*evidence.SpecificTerms
	totals   [][aspects]float64 // each protein's information, by aspect
	network  *neighbors
	ofA      *paths.Reach
	nearness float64 // of the last pair, in the network
}

func (d *annotations) From(a int32) {
	d.network.From(a)
	d.ofA.Clear()
	d.ofA.Add(d.Of[a], 1)
}

func (d *annotations) To(b int32, row []float64) {
	a := d.network.a
	for _, id := range d.Of[b] {
		if d.ofA.Value[id] > 0 {
			aspect, information := int(d.Aspect[id]), d.Weight[id]
			row[specificIn+aspect] = max(row[specificIn+aspect], information)
			row[sharedIn+aspect] += information
			row[sharedTerms] += information
			row[rareTerms] += 1 / float64(len(d.Holders[id]))
		}
	}
	row[sharedTerms] = graph.Cosine(row[sharedTerms], d.Total[a], d.Total[b])
	for k := range aspects {
		row[sharedIn+k] = graph.Cosine(row[sharedIn+k], d.totals[a][k], d.totals[b][k])
	}
	row[lowInformation], row[highInformation] = math.Log1p(min(d.Total[a], d.Total[b])), math.Log1p(max(d.Total[a], d.Total[b]))
	var inNetwork [networkColumns]float64
	d.network.To(b, inNetwork[:])
	d.nearness = nearness(inNetwork[:])
}

func (d *annotations) estimate(row []float64) float64 {
	return d.nearness * (row[sharedTerms] + unsharedTerms)
}
