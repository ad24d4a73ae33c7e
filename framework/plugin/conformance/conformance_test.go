package conformance_test

import (
	"context"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/ppilab/ppilab/framework/plugin/assemble"
	"github.com/ppilab/ppilab/framework/plugin/conformance"
	"github.com/ppilab/ppilab/framework/plugin/host"
	"github.com/ppilab/ppilab/framework/plugin/scaffold"
	"github.com/ppilab/ppilab/framework/sdk"
	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins"
)

// TestMain lets the test binary serve the built-in plugins and the faulty ones.
func TestMain(m *testing.M) {
	if slices.Contains(os.Args, "serve") {
		builtin, presets := plugins.Builtin()
		sdk.ServeWithPresets(append(builtin,
			interfaces.Define[faultyKernel](interfaces.Description{Name: "faulty-kernel"}),
			interfaces.Define[faultyEmbedder](interfaces.Description{Name: "faulty-embedder"}),
			interfaces.Define[faultyClassifier](interfaces.Description{Name: "faulty-classifier"}),
			interfaces.Define[boastful](interfaces.Description{Name: "boastful", Abilities: interfaces.Abilities()}),
		), presets)
	}
	os.Exit(m.Run())
}

func suite(t *testing.T) conformance.Suite {
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	return conformance.Suite{
		Host:     host.Options{Builtin: []string{self, "serve"}},
		Run:      assemble.Run{Seed: 1},
		Patience: 10 * time.Second,
		// The slowest methods train for less long.
		Settings: map[string]string{"sdne.min_steps": "5", "abcdep.generations": "3", "abcdep.pairs": "1000"},
	}
}

func mustPass(t *testing.T, target string) {
	results, err := suite(t).Check(t.Context(), target)
	if err == nil {
		err = results.Err()
	}
	if err != nil || len(results) < 8 {
		t.Errorf("%d checks: %v", len(results), err)
	}
}

func TestBuiltinsConform(t *testing.T) {
	builtin, presets := plugins.Builtin()
	var names []string
	for _, plugin := range builtin {
		names = append(names, plugin.Name)
	}
	for _, preset := range presets {
		names = append(names, preset.Name)
	}
	for _, name := range names {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			mustPass(t, name)
		})
	}
}

// The Python scaffolds are checked in python/tests/test_scaffolds.py.
func TestGoScaffoldsConform(t *testing.T) {
	for _, kind := range interfaces.Kinds() {
		t.Run(string(kind), func(t *testing.T) {
			t.Parallel()
			project := scaffold.Project{Name: "mine", Kind: kind, Language: scaffold.Go, Source: "../../.."}
			folder := filepath.Join(t.TempDir(), "a folder")
			if err := project.Write(folder); err != nil {
				t.Fatal(err)
			}
			// Without debugging information, linking takes half the time.
			for _, step := range [][]string{{"test", "-vet=off"}, {"build", "-ldflags=-s -w"}} {
				cmd := exec.Command("go", step...)
				cmd.Dir = folder
				if printed, err := cmd.CombinedOutput(); err != nil {
					t.Fatalf("go %s: %v\n%s", step, err, printed)
				}
			}
			mustPass(t, filepath.Join(folder, project.Name))
		})
	}
}

func TestEachFaultFailsItsCheck(t *testing.T) {
	for _, c := range []struct{ plugin, fault string }{
		{"faulty-kernel", "runs"}, {"faulty-kernel", "finite"}, {"faulty-kernel", "symmetry"}, {"faulty-kernel", "subset"},
		{"faulty-kernel", "isolated"}, {"faulty-kernel", "cancel"}, {"faulty-kernel", "columns"}, {"faulty-kernel", "explain"},
		{"faulty-embedder", "shapes"}, {"faulty-embedder", "finite"}, {"faulty-embedder", "same-seed"}, {"faulty-embedder", "threads"},
		{"faulty-classifier", "shapes"}, {"faulty-classifier", "subset"},
	} {
		t.Run(c.plugin+"/"+c.fault, func(t *testing.T) {
			t.Parallel()
			s := suite(t)
			s.Settings = map[string]string{c.plugin + ".fault": c.fault}
			if c.fault == "cancel" {
				s.Patience = 50 * time.Millisecond
			}
			results, err := s.Check(t.Context(), c.plugin)
			if err != nil {
				t.Fatal(err)
			}
			failed := slices.DeleteFunc(results, func(r conformance.Result) bool { return r.Verdict != conformance.Failed })
			if len(failed) != 1 || failed[0].Check != c.fault {
				t.Errorf("want only %s to fail, got %v", c.fault, failed.Err())
			}
		})
	}
}

func TestAnAbilityThatIsOnlyDeclaredFailsItsCheck(t *testing.T) {
	results, err := suite(t).Check(t.Context(), "boastful")
	var failed []interfaces.Ability
	for _, result := range results {
		if result.Verdict == conformance.Failed {
			failed = append(failed, interfaces.Ability(result.Check))
		}
	}
	if err != nil || !slices.Equal(failed, interfaces.Abilities()) {
		t.Errorf("%v fail, and then %v", failed, err)
	}
}

// boastful declares every ability, and is its own model, which has none.
type boastful struct{ classes, power int }

func (b *boastful) Fit(_ context.Context, _ *interfaces.Vectors, y []int) (interfaces.Model, error) {
	return &boastful{slices.Max(y) + 1, 2}, nil
}

func (b *boastful) FitExamples(ctx context.Context, e interfaces.Examples) (interfaces.Model, error) {
	return b.Fit(ctx, e.X, e.Y)
}

func (*boastful) Load(context.Context, interfaces.State) (interfaces.Model, error) {
	return &boastful{3, 4}, nil
}

func (*boastful) Save(context.Context) (interfaces.State, error) { return interfaces.State{}, nil }
func (b *boastful) Classes() int                                 { return b.classes }
func (*boastful) Close() error                                   { return nil }

func (b *boastful) Probabilities(_ context.Context, x *interfaces.Vectors) ([]float64, error) {
	probabilities := make([]float64, x.Rows*b.classes)
	for i := range x.Rows {
		p := 1 / (2 + math.Pow(float64(x.Row(i)[1]), float64(b.power)))
		probabilities[i*b.classes], probabilities[i*b.classes+1] = 1-p, p
	}
	return probabilities, nil
}

type faulty struct {
	interfaces.Env
	Fault string `param:"fault" default:""`
}

type faultyKernel struct{ faulty }

func (k *faultyKernel) Similarity(_ context.Context, data *interfaces.Dataset) (interfaces.Matrix, error) {
	n := len(data.Proteins)
	if k.Fault == "runs" {
		panic("not written yet")
	}
	if k.Fault == "cancel" && n > 1000 {
		k.Progress("sleeping", 0, 1)
		time.Sleep(time.Hour)
	}
	if k.Fault == "columns" {
		flat := interfaces.PairScores(n, func(_, _ int32) float64 { return 1 })
		return interfaces.WithFeatures(flat, interfaces.Features{Pair: []string{"lopsided"}}, faultyMatrix{flat, "symmetry"}), nil
	}
	return faultyMatrix{interfaces.PairScores(n, func(a, _ int32) float64 {
		if k.Fault == "finite" || k.Fault == "isolated" && data.Network.Degree(a) == 0 {
			return math.NaN()
		}
		return 1
	}), k.Fault}, nil
}

type faultyMatrix struct {
	interfaces.Matrix
	fault string
}

func (m faultyMatrix) Rows(ctx context.Context, block interfaces.Block, dst []float64) error {
	err := m.Matrix.Rows(ctx, block, dst)
	if m.fault == "symmetry" && block.Start == 0 || m.fault == "subset" && block.Len() == 1 {
		dst[1]++
	}
	return err
}

func (m faultyMatrix) Explain(context.Context, []interfaces.Pair) (interfaces.Table, error) {
	if m.fault == "explain" {
		return interfaces.Table{{Name: "why", Values: []string{"one row only"}}}, nil
	}
	return nil, nil
}

type faultyEmbedder struct{ faulty }

func (e *faultyEmbedder) Embed(_ context.Context, data *interfaces.Dataset) (*interfaces.Vectors, error) {
	vectors := interfaces.NewVectors(len(data.Proteins), 2)
	vectors.Data[0] = map[string]float32{"finite": float32(math.Inf(1)), "same-seed": float32(os.Getpid()), "threads": float32(e.Threads)}[e.Fault]
	if e.Fault == "shapes" {
		return vectors.Slice(0, 1), nil
	}
	return vectors, nil
}

type faultyClassifier struct{ faulty }

func (c *faultyClassifier) Fit(context.Context, *interfaces.Vectors, []int) (interfaces.Model, error) {
	return faultyModel(c.Fault), nil
}

type faultyModel string

func (faultyModel) Classes() int { return 3 }
func (faultyModel) Close() error { return nil }

func (m faultyModel) Probabilities(_ context.Context, x *interfaces.Vectors) ([]float64, error) {
	row := []float64{0.5, 0.5, 0.5}
	if m == "subset" {
		row = []float64{0, 1 / float64(x.Rows), 1 - 1/float64(x.Rows)}
	}
	return slices.Repeat(row, x.Rows), nil
}
