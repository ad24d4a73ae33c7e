package wire

import (
	"context"
	"errors"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"testing"

	"github.com/ppilab/ppilab/arrowio"
	"github.com/ppilab/ppilab/framework/demo/synthetic"
	"github.com/ppilab/ppilab/framework/plugin/assemble"
	"github.com/ppilab/ppilab/framework/plugin/catalog"
	"github.com/ppilab/ppilab/interfaces"
)

var calibration = &interfaces.Calibration{Scores: []float64{0, 1}, Probabilities: []float64{0.1, 0.2}}

// A learner learns the digest of its data, and applies a state as columns that are filled with its numbers.
type learner struct{}

func (l learner) Predict(ctx context.Context, data *interfaces.Dataset) (*interfaces.Prediction, error) {
	return l.Apply(ctx, data, nil)
}

func (learner) Learn(_ context.Context, data *interfaces.Dataset) (interfaces.State, error) {
	digest, err := arrowio.Digest(data)
	return interfaces.State{"digest": {Texts: []string{digest}}}, err
}

func (learner) Apply(_ context.Context, data *interfaces.Dataset, state interfaces.State) (*interfaces.Prediction, error) {
	n := len(data.Proteins)
	features := interfaces.Features{Pair: state["columns"].Texts, Protein: []string{"zero"}, ProteinValues: interfaces.NewVectors(n, 1)}
	var columns []interfaces.Matrix
	for _, factor := range state["columns"].Numbers {
		columns = append(columns, interfaces.PairScores(n, func(a, b int32) float64 { return factor * scrambled(a, b) }))
	}
	return &interfaces.Prediction{Links: interfaces.WithFeatures(interfaces.PairScores(n, scrambled), features, columns...), Calibration: calibration}, nil
}

// A keeper's model is the examples that it was given.
type keeper struct{ state interfaces.State }

func (k *keeper) Fit(ctx context.Context, x *interfaces.Vectors, y []int) (interfaces.Model, error) {
	return k.FitExamples(ctx, interfaces.Examples{X: x, Y: y})
}

func (*keeper) FitExamples(_ context.Context, e interfaces.Examples) (interfaces.Model, error) {
	kept := interfaces.Array{Texts: e.Names}
	for i := range e.Weights {
		kept.Numbers = append(kept.Numbers, float64(e.Weights[i]), float64(e.Offsets[i]))
	}
	return &keeper{state: interfaces.State{"kept": kept}}, nil
}

func (*keeper) Load(_ context.Context, state interfaces.State) (interfaces.Model, error) {
	return &keeper{state: state}, nil
}

func (k *keeper) Save(context.Context) (interfaces.State, error) { return k.state, nil }
func (*keeper) Classes() int                                     { return 2 }

func (*keeper) Close() error { return nil }

func (*keeper) Probabilities(_ context.Context, x *interfaces.Vectors) (probabilities []float64, err error) {
	for i := range x.Rows {
		p := float64(x.Row(i)[x.Dim-1])
		probabilities = append(probabilities, 1-p, p)
	}
	return probabilities, nil
}

// across returns a stand-in for a plugin behind a socket, which reads every input.
func across[T, Role any](t *testing.T, description interfaces.Description) Role {
	plugin := interfaces.Define[T](description)
	socket, client := serve(t, plugin)
	spec := &catalog.Spec{
		Name: plugin.Name, Plugin: plugin.Name, Kind: plugin.Kind, Predicts: plugin.Predicts, Abilities: plugin.Abilities,
		Reads: interfaces.Inputs(), Origin: catalog.Origin{Socket: socket},
	}
	return must(assemble.As[Role](assemble.Builder{Remote: client.Remote}, spec, assemble.Run{}, nil))
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

var (
	saving = []interfaces.Ability{interfaces.Saves}
	learns = interfaces.Description{Name: "learner", Predicts: interfaces.Links, Abilities: saving}
)

func TestEveryShapeOfInputArrivesWhole(t *testing.T) {
	// So many proteins take several batches.
	data := synthetic.WithEveryInput(synthetic.Interactome(4000, 1), 1)
	learned := must(across[learner, interfaces.Learner](t, learns).Learn(t.Context(), data))
	if got, want := learned["digest"].Texts[0], must(arrowio.Digest(data)); got != want {
		t.Errorf("the data has the digest %s, and arrives with %s", want, got)
	}
}

func TestNamedColumnsAndACalibrationArriveAsTheyWereComputed(t *testing.T) {
	const n = 30
	data, ctx, remote := synthetic.Interactome(n, 1), t.Context(), across[learner, interfaces.Learner](t, learns)
	for _, columns := range []interfaces.Array{{}, {Texts: []string{"double", "minus"}, Numbers: []float64{2, -1}}} {
		prediction := must(remote.Apply(ctx, data, interfaces.State{"columns": columns}))
		m := interfaces.FeaturesOf(prediction.Links)
		want := interfaces.Features{Pair: columns.Texts, Protein: []string{"zero"}, ProteinValues: interfaces.NewVectors(n, 1)}
		if !reflect.DeepEqual(m.Features(), want) || !reflect.DeepEqual(prediction.Calibration, calibration) {
			t.Fatalf("got %v and %v", m.Features(), prediction.Calibration)
		}
		rows, entries, score := make([][]float64, len(want.Pair)), make([][]float64, len(want.Pair)), []float64{0}
		for j := range rows {
			rows[j], entries[j] = make([]float64, 3*n), []float64{0}
		}
		pair := []interfaces.Pair{{A: 7, B: 20}}
		if err := errors.Join(m.FeatureRows(ctx, interfaces.Block{Start: 5, End: 8, Upper: true}, rows), m.FeatureEntries(ctx, pair, entries), m.Entries(ctx, pair, score)); err != nil {
			t.Fatal(err)
		}
		for j, factor := range columns.Numbers {
			if value := factor * scrambled(7, 20); rows[j][2*n+20] != value || entries[j][0] != value || score[0] != scrambled(7, 20) {
				t.Errorf("%s is %v by rows and %v as a pair, and the score %v", want.Pair[j], rows[j][2*n+20], entries[j][0], score[0])
			}
		}
	}
}

func TestExamplesAndStatesCrossBothWays(t *testing.T) {
	type classifier interface {
		interfaces.ExampleFitter
		interfaces.Loader
	}
	ctx, remote := t.Context(), across[keeper, classifier](t, interfaces.Description{Name: "keeper", Abilities: saving})
	e := interfaces.Examples{X: interfaces.NewVectors(2, 1), Y: []int{0, 1}, Names: []string{"é\t"}, Weights: []float32{1, 2}, Offsets: []float32{-3, 4}}
	saved := must(must(remote.FitExamples(ctx, e)).(interfaces.Saver).Save(ctx))
	if want := (interfaces.State{"kept": {Numbers: []float64{1, -3, 2, 4}, Texts: e.Names}}); !reflect.DeepEqual(saved, want) {
		t.Errorf("it was given %v", saved)
	}
	for _, state := range []interfaces.State{nil, {"a/b": {Numbers: []float64{math.Inf(-1), math.SmallestNonzeroFloat64}, Texts: []string{""}}}} {
		if again := must(must(remote.Load(ctx, state)).(interfaces.Saver).Save(ctx)); !reflect.DeepEqual(again, state) {
			t.Errorf("%v comes back as %v", state, again)
		}
	}
	if _, err := across[keeper, classifier](t, interfaces.Description{Name: "keeper"}).Load(ctx, saved); !errors.Is(err, interfaces.ErrInvalid) {
		t.Errorf("loading without the ability gives %v", err)
	}
}

func TestRowsOfAnySizeReachAModelFromSeveralThreads(t *testing.T) {
	remote := across[keeper, interfaces.Classifier](t, interfaces.Description{Name: "keeper"})
	model := must(remote.Fit(t.Context(), interfaces.NewVectors(2, 1), []int{0, 1}))
	sizes := []int{1, 600, 5000, 700, 9000, 3, 5000, 800}
	err := interfaces.Env{Threads: 3}.Parallel(t.Context(), len(sizes), func(_, i int) error {
		x := interfaces.NewVectors(sizes[i], 64)
		for row := range x.Rows {
			x.Row(row)[x.Dim-1] = 1 / float32(1+i+row)
		}
		got, err := model.Probabilities(t.Context(), x)
		if !slices.Equal(got, must(new(keeper).Probabilities(t.Context(), x))) {
			t.Errorf("%d rows arrive changed", x.Rows)
		}
		return err
	})
	files := filepath.Join(model.(remoteModel).shared.folder, "rows*")
	inUse := len(must(filepath.Glob(files)))
	if err = errors.Join(err, model.Close()); err != nil || inUse < 1 || inUse > 3 || len(must(filepath.Glob(files))) > 0 {
		t.Errorf("%d files were in use, and %v are left: %v", inUse, must(filepath.Glob(files)), err)
	}
}

func TestRowsReachAModelThatCannotSeeTheSharedFile(t *testing.T) {
	remote := across[keeper, interfaces.Classifier](t, interfaces.Description{Name: "keeper"})
	model, x := must(remote.Fit(t.Context(), interfaces.NewVectors(2, 1), []int{0, 1})).(remoteModel), interfaces.NewVectors(600, 64)
	x.Data[x.Dim-1] = 0.5
	for range 2 {
		got, err := model.ProbabilitiesOf(t.Context(), x.Rows, x.Dim, func(values []float32) {
			copy(values, x.Data)
			for _, file := range must(filepath.Glob(filepath.Join(model.shared.folder, "rows*"))) {
				os.Remove(file)
			}
		})
		if err != nil || !slices.Equal(got, must(new(keeper).Probabilities(t.Context(), x))) {
			t.Errorf("the rows arrive changed, or not at all: %v", err)
		}
	}
}

func TestACauseOutlivesEachCrossing(t *testing.T) {
	client := &Client{}
	defer client.Close()
	_, lost := client.Describe(t.Context(), t.TempDir()+"/gone")
	passedOn := failureOf(assemble.Blame("outer", failureOf(lost).err())).err()
	if !errors.Is(passedOn, assemble.Lost) || errors.Is(passedOn, interfaces.ErrInvalid) || errors.Is(failureOf(errors.New(lost.Error())).err(), assemble.Lost) {
		t.Errorf("got %v", passedOn)
	}
}
