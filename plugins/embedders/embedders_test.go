// Package embedders_test holds what every embedder of the network must do.
package embedders_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/ppilab/ppilab/framework/plugin/assemble"
	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins"
)

// Each method is a name and settings, small enough to be quick.
var methods = []string{
	"node2vec node2vec.walks=4 node2vec.walk_length=30 node2vec.sample=0 node2vec.dimensions=12 node2vec.q=2",
	"deepwalk node2vec.walks=4 node2vec.walk_length=30 node2vec.sample=0 node2vec.dimensions=12",
	"line line.dimensions=12 line.epochs=30",
	"line line.dimensions=12 line.epochs=30 line.order=1",
	"line line.dimensions=12 line.epochs=30 line.order=2 line.expand=10",
	"hope hope.dimensions=12",
	"hope hope.dimensions=12 hope.proximity=rooted-pagerank",
	"sdne sdne.dimensions=12 sdne.hidden=32 sdne.batch_size=50",
}

func eachMethod(t *testing.T, test func(t *testing.T, method string)) {
	for _, method := range methods {
		t.Run(method, func(t *testing.T) { test(t, method) })
	}
}

func embed(ctx context.Context, method string, env interfaces.Env, network *interfaces.Sparse) (*interfaces.Vectors, error) {
	words := strings.Fields(method)
	embedder, err := assemble.Local[interfaces.Embedder](plugins.Builtin, words[0], env, words[1:]...)
	if err != nil {
		return nil, err
	}
	data := &interfaces.Dataset{Network: network}
	for i := range network.Size() {
		data.Proteins = append(data.Proteins, fmt.Sprintf("P%05d", i))
	}
	return embedder.Embed(ctx, data)
}

func mustEmbed(t *testing.T, method string, env interfaces.Env, network *interfaces.Sparse) *interfaces.Vectors {
	t.Helper()
	vectors, err := embed(t.Context(), method, env, network) // assemble checks shape and finiteness
	if err != nil {
		t.Fatal(err)
	}
	return vectors
}

func network(n int32, weight func(a, b int32) float64) *interfaces.Sparse {
	var edges []interfaces.Edge
	for b := range n {
		for a := range b {
			if w := weight(a, b); w > 0 {
				edges = append(edges, interfaces.Edge{Pair: interfaces.Pair{A: a, B: b}, Weight: w})
			}
		}
	}
	return interfaces.NewSparse(int(n), edges)
}

const communities = 4

// planted puts protein i in community i mod 4. Pairs across them are 15 times as rare.
func planted() *interfaces.Sparse {
	rng := interfaces.Env{}.Rand(0)
	return network(280, func(a, b int32) float64 {
		if chance := rng.Float64(); chance < 0.015 || chance < 0.225 && a%communities == b%communities {
			return 1
		}
		return 0
	})
}

// recovered returns the share of proteins whose nearest other is of their community.
func recovered(vectors *interfaces.Vectors) float64 {
	right, distances := 0.0, make([]float64, vectors.Rows)
	for i := range vectors.Rows {
		clear(distances)
		for j := range distances {
			for d, x := range vectors.Row(i) {
				distances[j] += float64((x - vectors.Row(j)[d]) * (x - vectors.Row(j)[d]))
			}
		}
		distances[i] = math.Inf(1)
		if floats.MinIdx(distances)%communities == i%communities {
			right++
		}
	}
	return right / float64(vectors.Rows)
}

func TestCommunitiesAreRecoveredAlikeAtAnyThreadCount(t *testing.T) {
	eachMethod(t, func(t *testing.T, method string) {
		one := mustEmbed(t, method, interfaces.Env{Threads: 1}, planted())
		if share := recovered(one); share < 0.95 {
			t.Errorf("%.2f of the proteins lie next to their own community", share)
		}
		if three := mustEmbed(t, method, interfaces.Env{Threads: 3}, planted()); !slices.Equal(one.Data, three.Data) {
			t.Error("three threads give other values than one")
		}
	})
}

func when(condition bool, weight float64) float64 {
	if condition {
		return weight
	}
	return 0
}

func TestAwkwardNetworksGiveFiniteVectors(t *testing.T) {
	networks := map[string]*interfaces.Sparse{
		"one protein":         interfaces.NewSparse(1, nil),
		"no edge":             interfaces.NewSparse(5, nil),
		"one edge":            network(2, func(_, _ int32) float64 { return 1 }),
		"pairs and loners":    network(30, func(a, b int32) float64 { return when(a%3 == 0 && b == a+1, 1) }),
		"star":                network(150, func(a, _ int32) float64 { return when(a == 0, 1) }),
		"clique":              network(9, func(_, _ int32) float64 { return 2 }),
		"huge weights":        network(9, func(a, _ int32) float64 { return 1e308 / float64(1+a%2) }),
		"weights of any size": network(12, func(a, b int32) float64 { return when(b-a < 3, math.Pow(10, float64(300-60*a))) }),
	}
	eachMethod(t, func(t *testing.T, method string) {
		for name, network := range networks {
			if _, err := embed(t.Context(), method, interfaces.Env{Threads: 2}, network); err != nil {
				t.Errorf("%s: %v", name, err)
			}
		}
	})
}

func TestHubsAndHighRatesDoNotMakeTrainingDiverge(t *testing.T) {
	star := network(1500, func(a, _ int32) float64 { return when(a == 0, 1) })
	for _, method := range []string{
		"node2vec node2vec.walks=2",
		"node2vec node2vec.walks=1 node2vec.sample=0 node2vec.learning_rate=0.1",
		"line line.epochs=30 line.learning_rate=0.1",
	} {
		if largest := slices.Max(mustEmbed(t, method, interfaces.Env{Threads: 2}, star).Data); largest > 3 {
			t.Errorf("%s: a value of %g", method, largest)
		}
	}
}

func TestCancellingAndLackOfMemoryEndTheRun(t *testing.T) {
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	eachMethod(t, func(t *testing.T, method string) {
		if _, err := embed(cancelled, method, interfaces.Env{}, planted()); !errors.Is(err, context.Canceled) {
			t.Errorf("after cancelling: %v", err)
		}
		if _, err := embed(t.Context(), method, interfaces.Env{Memory: 1000}, planted()); !errors.Is(err, interfaces.ErrInvalid) {
			t.Errorf("with 1,000 bytes: %v", err)
		}
	})
}
