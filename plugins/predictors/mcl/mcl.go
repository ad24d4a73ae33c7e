// Package mcl partitions a network by simulating flow: the Markov cluster algorithm.
//
// Van Dongen, SIAM Journal on Matrix Analysis and Applications 30:121, 2008.
package mcl

import (
	"context"
	"fmt"
	"math"
	"runtime"
	"slices"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/graph"
	"github.com/ppilab/ppilab/plugins/internal/sets"
)

// Plugin is the predictor mcl.
var Plugin = interfaces.Define[MCL](interfaces.Description{
	Name:     "mcl",
	Predicts: interfaces.Complexes,
	Summary:  "Disjoint clusters in which a random walk's flow collects",
	Details: "Each protein gets a loop as heavy as its heaviest edge, and the columns of the weighted adjacency matrix " +
		"are scaled to sum to 1. The matrix is then squared (expansion), pruned, and its entries are raised to the " +
		"power `inflation` and rescaled, until it stops changing. Proteins whose flow ends in the same attractors form " +
		"a cluster. Pruning has the defaults of the mcl program: a column loses its entries below `cutoff` and keeps at " +
		"most `select`, but keeps its `recover` largest if it would otherwise lose more than a tenth of its mass. " +
		"Flows under 3e-8 are never followed. MCL itself ranks nothing: the score is clusterone's cohesiveness.",
	Citation: "Van Dongen, Graph clustering via a discrete uncoupling process, SIAM Journal on Matrix Analysis and " +
		"Applications 30:121, 2008",
})

// MCL is the Markov cluster algorithm.
type MCL struct {
	interfaces.Env
	Inflation float64 `param:"inflation" default:"2" range:"[1.1,30]" help:"higher values give smaller clusters"`
	Cutoff    float64 `param:"cutoff" default:"0.0001" range:"[0,1)" help:"flow below which an entry is pruned"`
	Select    int     `param:"select" default:"1100" range:"[1,inf)" help:"most entries that a column keeps"`
	Recover   int     `param:"recover" default:"1400" range:"[1,inf)" help:"entries that a column keeps if pruning took too much"`
	MinSize   int     `param:"min_size" default:"3" range:"[2,inf)" help:"fewest proteins in a complex"`
}

const (
	// settled is the chaos below which the flow counts as having stopped changing.
	settled = 1e-4
	// Networks settle in tens of rounds, or a few hundred at the lowest inflation.
	maxRounds = 10_000
	// worthCollecting is the size of a matrix beside whose squaring a garbage collection costs nothing.
	worthCollecting = 16 << 20
)

// Predict alternates expansion and inflation, and reads clusters from the limit.
func (m *MCL) Predict(ctx context.Context, data *interfaces.Dataset) (*interfaces.Prediction, error) {
	g := data.Network
	flow := walk(g)
	for round := 1; round <= maxRounds; round++ {
		err := m.checkCost(flow, round)
		if err != nil {
			return nil, err
		}
		if flow, err = m.advance(ctx, flow, round); err != nil {
			return nil, err
		}
		if flow.chaos() < settled {
			break
		}
		if flow.bytes() > worthCollecting {
			runtime.GC() // so that the next matrix takes over the memory of the one before
		}
	}
	var found []interfaces.Complex
	scorer := graph.NewGrower(graph.Rescaled(g), graph.Growth{Penalty: 2})
	for _, members := range clusters(flow) {
		found = append(found, scorer.Score(members))
	}
	return &interfaces.Prediction{Complexes: sets.Distinct(found, m.MinSize)}, nil
}

func (m *MCL) checkCost(flow matrix, round int) error {
	const (
		productsPerMinute = 6e10 // on one thread
		remedy            = "lower mcl.select and mcl.recover, or raise mcl.inflation"
	)
	products, bytes := flow.costOfSquaring(max(m.Select, m.Recover))
	if err := m.CheckMemory(bytes, "the flow on this network", remedy); err != nil {
		return err
	}
	// The refusal ignores the thread count, which must not change the outcome.
	minutes := products / productsPerMinute
	if minutes > 120 {
		return interfaces.Invalidf("round %d would take about %.0f hours of processor time; %s", round, minutes/60, remedy)
	}
	if minutes /= float64(m.Workers()); minutes > 1 {
		m.Notef("round %d may take %.0f minutes; for less, %s", round, math.Ceil(minutes), remedy)
	}
	return nil
}

func (m *MCL) advance(ctx context.Context, flow matrix, round int) (matrix, error) {
	newExpander := func() *expander { return newExpander(len(flow)) }
	return graph.Map(ctx, m.Env, fmt.Sprintf("flow, round %d", round), len(flow), newExpander, func(e *expander, j int) column {
		expanded := e.expand(flow, flow[j], max(m.Select, m.Recover))
		return e.prune(expanded, float32(m.Cutoff), m.Select, m.Recover).inflated(m.Inflation)
	})
}

// walk returns the transition matrix of the network with loops.
func walk(g *interfaces.Sparse) matrix {
	flow := make(matrix, g.Size())
	for j := range int32(g.Size()) {
		flow[j] = append(make(column, 0, g.Degree(j)+1), entry{j, 1})
		if weights := g.Weights(j); len(weights) > 0 {
			loop := slices.Max(weights)
			for k, i := range g.Neighbors(j) {
				flow[j] = append(flow[j], entry{i, float32(weights[k] / loop)})
			}
		}
		flow[j] = flow[j].normalized()
	}
	return flow
}

// clusters joins each attractor, which keeps some of its own flow, with all
// that it flows to. Any other protein goes where most of its flow does, so
// that one torn between two clusters does not unite them.
func clusters(flow matrix) [][]int32 {
	const trace = 1e-3 // of a column's largest entry; less is on its way to 0
	var links []interfaces.Edge
	for j, c := range flow {
		most := c.largest()
		targets := slices.DeleteFunc(slices.Clone(c), func(e entry) bool { return e.value < trace*most.value })
		if !slices.ContainsFunc(targets, func(e entry) bool { return e.row == int32(j) }) {
			targets = column{most}
		}
		for _, e := range targets {
			links = append(links, interfaces.Edge{Pair: interfaces.Pair{A: int32(j), B: e.row}})
		}
	}
	return graph.Groups(interfaces.NewSparse(len(flow), links).Components())
}
