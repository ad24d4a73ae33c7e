package stack_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/ppilab/ppilab/framework/demo/synthetic"
	"github.com/ppilab/ppilab/framework/evaluate/metrics"
	"github.com/ppilab/ppilab/framework/predict/rank"
	"github.com/ppilab/ppilab/interfaces"
)

// withTable returns the data with one table, whose value function fills each named column.
func withTable(data *interfaces.Dataset, input interfaces.Input, pairs []interfaces.Pair, value func(column string, p interfaces.Pair) float64, columns ...string) *interfaces.Dataset {
	table, changed := &interfaces.PairTable{Pairs: slices.Compact(slices.SortedFunc(slices.Values(pairs), interfaces.Pair.Compare))}, *data
	for _, name := range columns {
		values := interfaces.ColumnOf(name, table.Pairs, func(p interfaces.Pair) float32 { return float32(value(name, p)) }).Values
		table.Columns = append(table.Columns, interfaces.PairColumn{Name: name, Values: values.([]float32)})
	}
	changed.Tables = map[interfaces.Input]*interfaces.PairTable{input: table}
	return &changed
}

func pairsOf(network *interfaces.Sparse) []interfaces.Pair {
	pairs, _ := rank.Unzip(slices.Collect(network.Edges()))
	return pairs
}

func TestASourceOfNoiseIsSetAside(t *testing.T) {
	data := synthetic.Interactome(500, 16).Only(nil)
	networks := map[string]*interfaces.Sparse{"real": data.Network, "noise": rewired(data.Network)}
	union := interfaces.NewSparse(500, slices.AppendSeq(slices.Collect(networks["real"].Edges()), networks["noise"].Edges()))
	both := withTable(data.WithNetwork(union), interfaces.Sources, pairsOf(union), func(name string, p interfaces.Pair) float64 {
		return map[bool]float64{true: 1, false: math.NaN()}[networks[name].Has(p.A, p.B)]
	}, "real", "noise")
	heard, listening := listen()
	settings := "stack.features=-sources"
	if !slices.Equal(allRows(t, predict(t, listening, both, settings)), allRows(t, predict(t, env, data, settings))) {
		t.Errorf("the noise changes the scores; the sources are %v", heard.Tables["sources"])
	}
}

func TestAChosenListOfPairsCountsOnlyByItsValues(t *testing.T) {
	whole := synthetic.Interactome(600, 17).Only(nil)
	links := holdOut(whole, "random:0.2")
	data, rng := whole.WithNetwork(links.Train), env.Rand(4)
	plain := predict(t, env, data)
	candidates, _ := rank.Unzip(must(rank.Top(t.Context(), env, plain, rank.Omitted{Known: links.Train}, 400)))
	controls, baseline := pairsOf(links.Train)[:300], must(metrics.Links(t.Context(), env, plain, links.HeldOut))[0].AUPRC
	for _, c := range []struct {
		pairs       []interfaces.Pair
		note        string
		least, most float64
	}{
		{candidates, "shown but not learned from", 0.95, 1.05},
		{slices.Concat(candidates, controls), "only their values count", 1.1, math.Inf(1)},
	} {
		heard, listening := listen()
		m := predict(t, listening, withTable(data, interfaces.Evidence, c.pairs, func(_ string, p interfaces.Pair) float64 {
			return rng.NormFloat64() + 2*min(whole.Network.At(p.A, p.B), 1)
		}, "iptm"))
		ratio := must(metrics.Links(t.Context(), env, m, links.HeldOut))[0].AUPRC / baseline
		if ratio < c.least || ratio > c.most || !strings.Contains(strings.Join(heard.Notes, "\n"), c.note) {
			t.Errorf("%d pairs multiply AUPRC by %.2f, with the notes %q", len(c.pairs), ratio, heard.Notes)
		}
	}
}

func TestASavedModelRanksProteinsThatHaveOnlyInterologs(t *testing.T) {
	data := synthetic.WithEveryInput(synthetic.Interactome(500, 18), 18).Only([]interfaces.Input{interfaces.Interologs})
	stack, bare := learner(data), data.WithNetwork(interfaces.NewSparse(500, nil))
	m := must(stack.Apply(t.Context(), bare, must(stack.Learn(t.Context(), data)))).Links
	top, found := must(rank.Top(t.Context(), env, m, rank.Omitted{Known: bare.Network}, 50)), 0
	for _, e := range top {
		if data.Network.Has(e.A, e.B) {
			found++
		}
	}
	if found < 25 {
		t.Errorf("%d of the best 50 pairs interact", found)
	}
}
