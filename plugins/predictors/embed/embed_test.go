package embed

import (
	"context"
	"errors"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"gonum.org/v1/gonum/floats"

	"github.com/ppilab/ppilab/framework/demo/synthetic"
	"github.com/ppilab/ppilab/framework/evaluate/metrics"
	"github.com/ppilab/ppilab/framework/evaluate/split"
	"github.com/ppilab/ppilab/framework/predict/rank"
	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/classifiers/gbdt"
	"github.com/ppilab/ppilab/plugins/classifiers/logistic"
	"github.com/ppilab/ppilab/plugins/classifiers/rf"
	"github.com/ppilab/ppilab/plugins/classifiers/svc"
	"github.com/ppilab/ppilab/plugins/embedders/precomputed"
	"github.com/ppilab/ppilab/plugins/internal/classify"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func predict(ctx context.Context, data *interfaces.Dataset, shuffle bool, classifier any, operators string) interfaces.Matrix {
	method := &Embed{
		Embedder:   &precomputed.Precomputed{Shuffle: shuffle},
		Classifier: classifier.(interfaces.Classifier),
		Operators:  strings.Split(operators, ","),
		MaxEdges:   5000,
	}
	return must(method.Predict(ctx, data)).Links
}

// formula is a classifier whose log-odds are a fixed function of the row.
type formula func(row []float32) float64

func (f formula) Fit(_ context.Context, x *interfaces.Vectors, _ []int) (interfaces.Model, error) {
	return classify.NewAdditiveModel(interfaces.Env{}, classify.Shape{Dim: x.Dim, Classes: 2}, f), nil
}

func (f formula) AddMargins(x *interfaces.Vectors, dst []float64) {
	for i := range x.Rows {
		dst[i] += f(x.Row(i))
	}
}

func (formula) State() interfaces.State { return nil }

// declaring gives a classifier the abilities that the host would.
type declaring struct {
	interfaces.Classifier
	abilities []interfaces.Ability
}

func (d declaring) Declaration() interfaces.Declaration {
	return interfaces.Declaration{Abilities: d.abilities}
}

func linear(row []float32) float64 {
	sum := -0.3
	for d, value := range row {
		sum += 0.1 * math.Sin(float64(d)) * float64(value)
	}
	return sum
}

func bent(row []float32) float64 { return linear(row) + 0.01*max(float64(row[3]), 2) }

func TestScoresAreTheModelsProbabilities(t *testing.T) {
	const n = 90
	data := synthetic.Interactome(n, 1)
	definitions := map[string]func(x, y float32) float32{
		"hadamard": func(x, y float32) float32 { return x * y },
		"average":  func(x, y float32) float32 { return (x + y) / 2 },
		"l1":       func(x, y float32) float32 { return max(x-y, y-x) },
		"l2":       func(x, y float32) float32 { return (x - y) * (x - y) },
	}
	for _, c := range []struct {
		operators         string
		model             formula
		declared, product bool
	}{
		{"hadamard", linear, true, true},
		{"l2,average,hadamard", linear, true, true},
		{"average,l1", linear, true, false},
		{"hadamard", bent, false, false},
	} {
		classifier := declaring{Classifier: c.model}
		if c.declared {
			classifier.abilities = []interfaces.Ability{interfaces.Linear}
		}
		links, vectors := predict(t.Context(), data, false, classifier, c.operators), data.Vectors[interfaces.GivenVectors]
		if _, product := links.(squashed); product != c.product {
			t.Errorf("%s: scored as a product: %t", c.operators, product)
		}
		var pairs []interfaces.Pair
		var want []float64
		for k := 40 * n; k < 43*n; k++ {
			var row []float32
			for name := range strings.SplitSeq(c.operators, ",") {
				for d, x := range vectors.Row(k / n) {
					row = append(row, definitions[name](x, vectors.Row(k % n)[d]))
				}
			}
			pairs, want = append(pairs, interfaces.Pair{A: int32(k % n), B: int32(k / n)}), append(want, classify.Sigmoid(c.model(row)))
		}
		rows, entries := make([]float64, len(want)), make([]float64, len(want))
		err := errors.Join(links.Rows(t.Context(), interfaces.Block{Start: 40, End: 43}, rows), links.Entries(t.Context(), pairs, entries))
		if err != nil || !floats.EqualApprox(rows, want, 1e-6) || !floats.Equal(rows, entries) {
			t.Errorf("%s: error %v, rows %v, entries %v, want %v", c.operators, err, rows[:3], entries[:3], want[:3])
		}
	}
}

func TestOnlyRealVectorsHelpWithUnseenProteins(t *testing.T) {
	data := synthetic.Interactome(900, 1)
	held := must(split.Scheme{Kind: split.Proteins, Share: 0.4}.Apply(data.Network, interfaces.Env{}.Rand(0)))
	for _, plugin := range []interfaces.Plugin{logistic.Plugin, gbdt.Plugin} {
		for shuffle, bounds := range map[bool][2]float64{true: {0.45, 0.55}, false: {0.62, 1}} {
			classifier := declaring{must(plugin.New(interfaces.Env{}, nil, nil)).(interfaces.Classifier), plugin.Abilities}
			links := predict(t.Context(), data.WithNetwork(held.Train), shuffle, classifier, "hadamard")
			if _, product := links.(squashed); product != (plugin.Name == "logistic") {
				t.Errorf("%s: scored as a product: %t", plugin.Name, product)
			}
			twoUnseen := must(metrics.Links(t.Context(), interfaces.Env{}, links, held.HeldOut))[2]
			if twoUnseen.AUROC < bounds[0] || twoUnseen.AUROC > bounds[1] {
				t.Errorf("%s, shuffle=%t: AUROC %.3f is outside %v", plugin.Name, shuffle, twoUnseen.AUROC, bounds)
			}
		}
	}
}

func TestExamplesAreEdgesAndNonEdgesOfProteinsWithPartners(t *testing.T) {
	network, m := synthetic.Interactome(300, 1).Network, &Embed{MaxEdges: 100}
	positives, negatives := m.sampleEdges(network), sampleNonEdges(network, 1000, m.Rand(1))
	if len(positives) != 100 || len(negatives) != 1000 {
		t.Fatalf("%d positives and %d negatives", len(positives), len(negatives))
	}
	for _, p := range positives {
		if !network.Has(p.A, p.B) {
			t.Errorf("%v is a positive", p)
		}
	}
	for _, p := range negatives {
		if p.A == p.B || network.Has(p.A, p.B) || network.Degree(p.A) == 0 || network.Degree(p.B) == 0 {
			t.Errorf("%v is a negative", p)
		}
	}
}

func TestWithNothingToLearnAllPairsTie(t *testing.T) {
	for _, edges := range [][]interfaces.Edge{nil, {{Pair: interfaces.Pair{A: 0, B: 1}, Weight: 1}}} {
		data, row := synthetic.Interactome(10, 1).WithNetwork(interfaces.NewSparse(10, edges)), make([]float64, 10)
		err := predict(t.Context(), data, false, formula(linear), "hadamard").Rows(t.Context(), interfaces.Block{End: 1}, row)
		if err != nil || floats.Min(row) != floats.Max(row) {
			t.Errorf("got %v and error %v", row, err)
		}
	}
}

func TestTheBestPairsAreThoseOfAFullRanking(t *testing.T) {
	data, env := synthetic.Interactome(700, 1), interfaces.Env{Threads: 2}
	for _, classifier := range []any{
		must(rf.Plugin.New(env, map[string]string{"n_estimators": "170", "max_depth": "6"}, nil)),
		must(svc.Plugin.New(env, map[string]string{"max_iter": "300"}, nil)),
		formula(func(row []float32) float64 { return 100 * linear(row) }), // many pairs tie at 1
	} {
		links := predict(t.Context(), data, false, classifier, "hadamard").(*classified)
		got, _, err := links.Top(t.Context(), rank.Omitted{Known: data.Network}, 100)
		want := must(rank.Top(t.Context(), env, struct{ interfaces.Matrix }{links}, rank.Omitted{Known: data.Network}, 100))
		if err != nil || !slices.Equal(got, want) {
			t.Errorf("%T: got %v, %v; want %v", classifier, got, err, want)
		}
	}
}

func TestHoursOfClassifyingAreRefused(t *testing.T) {
	for proteins, refused := range map[int]bool{5000: false, 50000: true} {
		m := &classified{describe: describer{vectors: &interfaces.Vectors{Rows: proteins}}, env: interfaces.Env{Threads: 2}}
		if err := m.checkPace(100_000, 10*time.Second, fairTrial); errors.Is(err, interfaces.ErrInvalid) != refused {
			t.Errorf("%d proteins: %v", proteins, err)
		}
	}
}
