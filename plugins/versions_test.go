package plugins

import (
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"golang.org/x/sys/cpu"
	"gonum.org/v1/gonum/floats"

	"github.com/ppilab/ppilab/framework/plugin/assemble"
	"github.com/ppilab/ppilab/framework/plugin/catalog"
	"github.com/ppilab/ppilab/interfaces"
)

var updateVersions = flag.Bool("update", false, "record the results of new methods and of new versions")

// A fingerprint is a few random projections of what one version of a method gives.
type fingerprint struct {
	Versions   map[string]string `json:"versions"` // of the method and its parts
	Arithmetic string            `json:"arithmetic"`
	Sums       []float64         `json:"sums"`
}

// arithmetic names the processors that round alike. Training and ties turn other
// rounding into other results, so a fingerprint holds only for its own kind.
var arithmetic = fmt.Sprintf("%s, vectors %t", runtime.GOARCH, cpu.X86.HasAVX2 && cpu.X86.HasFMA)

// A study reuses a cell for as long as its method's version stays, so other results need another version.
func TestResultsChangeOnlyWithVersions(t *testing.T) {
	plugins, presets := Builtin()
	var known catalog.Catalog
	if err := known.Add(catalog.Origin{}, assemble.Descriptions(plugins), presets); err != nil {
		t.Fatal(err)
	}
	resolver, _ := known.With(nil)
	for _, plugin := range plugins {
		t.Run(plugin.Name, func(t *testing.T) {
			data := frozenData()
			spec, err := resolver.Resolve(plugin.Name, data.Inputs())
			if err != nil {
				data = frozenExperiments()
				spec, err = resolver.Resolve(plugin.Name, data.Inputs())
			}
			if err != nil {
				t.Fatal(err)
			}
			values, err := resultsOf(t.Context(), assemble.Builder{Plugins: plugins}, spec, data)
			if err != nil {
				t.Fatal(err)
			}
			checkFingerprint(t, filepath.Join("testdata", "versions", plugin.Name+".json"), fingerprintOf(spec, values))
		})
	}
}

func checkFingerprint(t *testing.T, path string, got fingerprint) {
	const rounding = 1e-5
	var want fingerprint
	if text, err := os.ReadFile(path); err == nil && json.Unmarshal(text, &want) != nil {
		t.Fatalf("%s is damaged", path)
	}
	switch sameVersions := maps.Equal(got.Versions, want.Versions); {
	case !sameVersions && *updateVersions:
		text, err := json.Marshal(got)
		if err := errors.Join(err, os.WriteFile(path, append(text, '\n'), 0o644)); err != nil {
			t.Fatal(err)
		}
	case !sameVersions:
		t.Errorf("no results are recorded for %v; run: go test ./plugins -run Versions -update", got.Versions)
	case got.Arithmetic != want.Arithmetic:
		t.Skipf("recorded on %s", want.Arithmetic)
	case !floats.EqualApprox(got.Sums, want.Sums, rounding):
		t.Errorf("the results have changed from %.6g to %.6g; raise the plugin's Version, or delete %s if this version was never released, "+
			"and run: go test ./plugins -run Versions -update", want.Sums, got.Sums, path)
	}
}

func fingerprintOf(spec *catalog.Spec, values []float64) fingerprint {
	made := fingerprint{Versions: map[string]string{}, Arithmetic: arithmetic, Sums: make([]float64, 3)}
	for _, part := range spec.All() {
		made.Versions[part.Plugin] = part.Version
	}
	rng := rand.New(rand.NewPCG(1, 1))
	for _, value := range values {
		for i := range made.Sums {
			made.Sums[i] += (rng.Float64() - 0.5) * value
		}
	}
	return made
}

func resultsOf(ctx context.Context, builder assemble.Builder, spec *catalog.Spec, data *interfaces.Dataset) (values []float64, err error) {
	run := assemble.Run{Seed: 1, Threads: 1}
	switch spec.Kind {
	case interfaces.KindEmbedder:
		embedder, err := assemble.As[interfaces.Embedder](builder, spec, run, nil)
		if err != nil {
			return nil, err
		}
		vectors, err := embedder.Embed(ctx, data)
		for i := 0; err == nil && i < len(vectors.Data); i++ {
			values = append(values, math.Abs(float64(vectors.Data[i]))) // an eigenvector's sign is arbitrary
		}
		return values, err
	case interfaces.KindClassifier:
		classifier, err := assemble.As[interfaces.Classifier](builder, spec, run, nil)
		if err != nil {
			return nil, err
		}
		x, y := data.Vectors[interfaces.GivenVectors], make([]int, len(data.Proteins))
		for p := range y {
			y[p] = p / frozenGroup % 2
		}
		model, err := classifier.Fit(ctx, x, y)
		if err != nil {
			return nil, err
		}
		defer model.Close()
		return model.Probabilities(ctx, data.Vectors[interfaces.Expression])
	}
	predictor, err := builder.Predictor(spec, run, nil)
	if err != nil {
		return nil, err
	}
	prediction, err := predictor.Predict(ctx, data)
	if err != nil {
		return nil, err
	}
	return predictedValues(ctx, prediction, len(data.Proteins))
}

// predictedValues returns a value for each pair: its score, or that of the complexes which hold it.
func predictedValues(ctx context.Context, prediction *interfaces.Prediction, n int) (values []float64, err error) {
	square := make([]float64, n*n)
	for _, c := range prediction.Complexes {
		for _, a := range c.Members {
			for _, b := range c.Members {
				square[int(a)*n+int(b)] += 1 + c.Score
			}
		}
	}
	if prediction.Links != nil {
		defer prediction.Links.Close()
		err = prediction.Links.Rows(ctx, interfaces.Block{End: n}, square)
	}
	for a := range n {
		values = append(values, square[a*n+a+1:(a+1)*n]...)
	}
	return values, err
}
