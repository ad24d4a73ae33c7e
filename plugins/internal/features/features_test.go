package features_test

import (
	"context"
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/features"
	"github.com/ppilab/ppilab/plugins/internal/graphtest"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// directed scores (a, b) as weightA·a + weightB·b.
type directed struct {
	interfaces.Matrix
	weightA, weightB float64
}

func (d directed) Rows(_ context.Context, block interfaces.Block, dst []float64) error {
	for i := range block.Len() * d.Size() {
		dst[i] = d.weightA*float64(block.Start+i/d.Size()) + d.weightB*float64(i%d.Size())
	}
	return nil
}

func (d directed) Entries(_ context.Context, pairs []interfaces.Pair, dst []float64) error {
	for i, p := range pairs {
		dst[i] = d.weightA*float64(p.A) + d.weightB*float64(p.B)
	}
	return nil
}

// digits gives the pair as a number of two digits, both ways round, and each protein's position.
type digits struct {
	ignoresNetwork bool
	calls          *int
}

func (d digits) Declaration() interfaces.Declaration {
	return interfaces.Declaration{IgnoresNetwork: d.ignoresNetwork}
}

func (d digits) Similarity(context.Context, *interfaces.Dataset) (interfaces.Matrix, error) {
	*d.calls++
	score := interfaces.PairScores(4, func(_, _ int32) float64 { return 0 })
	return interfaces.WithFeatures(score, interfaces.Features{
		Pair: []string{"ab", "ba"}, Reversed: []int{1, 0},
		Protein: []string{"position"}, ProteinValues: &interfaces.Vectors{Rows: 4, Dim: 1, Data: []float32{0, 1, 2, 3}},
	}, directed{score, 10, 1}, directed{score, 1, 10}), nil
}

func describe(t *testing.T, kernels ...features.Kernel) *features.Table {
	data := graphtest.Data("ac bc cd")
	set := must(features.Prepare(t.Context(), data, kernels...))
	must(set.Describe(t.Context(), data))
	return must(set.Describe(t.Context(), data))
}

func TestARowStartsFromTheHubHoweverItIsAskedFor(t *testing.T) {
	table := describe(t, features.Kernel{Name: "k", Part: digits{calls: new(int)}})
	if want := []string{"k.ab", "k.ba", "k.position_a", "k.position_b"}; !slices.Equal(table.Names(), want) {
		t.Errorf("the names are %v", table.Names())
	}
	x := must(table.Rows(t.Context(), interfaces.Env{}, []interfaces.Pair{{A: 1, B: 2}, {A: 3, B: 1}}))
	if want := []float32{21, 12, 2, 1, 13, 31, 1, 3}; !slices.Equal(x.Data, want) {
		t.Errorf("the rows are %v", x.Data)
	}
	err := table.Scan(t.Context(), interfaces.Block{Start: 1, End: 2, Upper: true}, func(b features.Batch) {
		if b.Place != 1 || !slices.Equal(b.X.Data[4:], x.Data) {
			t.Errorf("the batch at %d is %v", b.Place, b.X.Data)
		}
	})
	if err != nil {
		t.Fatal(err)
	}
}

func TestOnlyAKernelThatReadsTheNetworkIsRunAgain(t *testing.T) {
	var once, twice int
	fixed := features.Kernel{Name: "fixed", Part: digits{true, &once}}
	table := describe(t, fixed, features.Kernel{Name: "other", Part: digits{false, &twice}}, fixed)
	if once != 1 || twice != 2 || table.Width() != 8 {
		t.Errorf("the kernels ran %d and %d times, for %v", once, twice, table.Names())
	}
}

func TestColumnsAreSelectedByName(t *testing.T) {
	table := describe(t, features.Kernel{Name: "k", Part: digits{calls: new(int)}})
	if err := table.Select([]string{"k.ba", "go"}); !errors.Is(err, interfaces.ErrInvalid) || !strings.Contains(err.Error(), ": go;") {
		t.Errorf("a missing column gives %v", err)
	}
	if err := table.Select([]string{"k.ba"}); err != nil {
		t.Fatal(err)
	}
	if x := must(table.Rows(t.Context(), interfaces.Env{}, []interfaces.Pair{{A: 1, B: 2}})); !slices.Equal(x.Data, []float32{12}) {
		t.Errorf("the row is %v", x.Data)
	}
}

type given []float32

func (g given) Embed(context.Context, *interfaces.Dataset) (*interfaces.Vectors, error) {
	return &interfaces.Vectors{Rows: 4, Dim: 2, Data: g}, nil
}

func TestAnEmbedderGivesItsCosineAndComponents(t *testing.T) {
	// The first component is ±1, and the second axis does not vary.
	embedders := []interfaces.Named[interfaces.Embedder]{{Name: "e", Part: given{3, 4, -3, 4, 3, 4, -3, 4}}}
	table := describe(t, features.OfEmbedders(interfaces.Env{}, embedders, 3)...)
	row := must(table.Rows(t.Context(), interfaces.Env{}, []interfaces.Pair{{A: 0, B: 1}})).Data
	if !slices.EqualFunc(row, []float32{7.0 / 25, -1, 2, 0, 0, 0, 0}, func(a, b float32) bool { return math.Abs(float64(a-b)) < 1e-6 }) {
		t.Errorf("%v are %v", table.Names(), row)
	}
}

// secondColumn is a model that takes that column for the class.
type secondColumn struct{ interfaces.Model }

func (secondColumn) Probabilities(_ context.Context, x *interfaces.Vectors) (p []float64, _ error) {
	for i := range x.Rows {
		p = append(p, float64(1-x.Row(i)[1]), float64(x.Row(i)[1]))
	}
	return p, nil
}

func TestOnlyAColumnThatTheModelReadsIsImportant(t *testing.T) {
	examples := interfaces.Examples{X: interfaces.NewVectors(100, 2), Y: make([]int, 100)}
	for i := range examples.Y {
		examples.Y[i] = i % 2
		copy(examples.X.Row(i), []float32{float32(i), float32(i % 2)})
	}
	table := features.ImportanceTable([]string{"idle", "read"}, must(features.Importances(t.Context(), interfaces.Env{}, secondColumn{}, examples)))
	if !slices.Equal(table[0].Values.([]string), []string{"read", "idle"}) || !slices.Equal(table[1].Values.([]float64), []float64{1, 0}) {
		t.Errorf("got %v", table)
	}
}
