package main

import (
	"context"
	"fmt"
	"math"
	"os"
	"os/exec"
	"testing"
	"time"

	"github.com/ppilab/ppilab/framework/sdk"
	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins"
)

func program(t *testing.T, name string) string {
	path, err := exec.LookPath(name)
	if err != nil {
		t.Fatal(err)
	}
	return path
}

// serveOutsidePlugins is the program "outside". It also serves a copy of every
// built-in as "outside-NAME", so that any part can be moved across the wire.
func serveOutsidePlugins() {
	served, _ := plugins.Builtin()
	for i := range served {
		served[i].Name = "outside-" + served[i].Name
	}
	sdk.Serve(append(served,
		interfaces.Define[faulty](interfaces.Description{Name: "faulty"}),
		interfaces.Define[spy](interfaces.Description{Name: "spy", Predicts: interfaces.Links, Optional: []interfaces.Input{interfaces.Domains}}),
		interfaces.Define[spy](interfaces.Description{
			Name: "localised", Predicts: interfaces.Links, Requires: []interfaces.Input{"places"}, Optional: []interfaces.Input{interfaces.Baits, interfaces.Sources},
			Inputs: []interfaces.InputKind{{Name: "places", Shape: interfaces.ShapeTerms}},
		}),
		interfaces.Define[parrot](interfaces.Description{Name: "parrot", Predicts: interfaces.Complexes, Requires: []interfaces.Input{interfaces.Known}}),
	)...)
}

var (
	_ interfaces.Kernel    = (*faulty)(nil)
	_ interfaces.Predictor = (*spy)(nil)
	_ interfaces.Predictor = parrot{}
)

type faulty struct {
	Fault string `param:"fault" default:"exit"`
}

func (f *faulty) Similarity(_ context.Context, data *interfaces.Dataset) (interfaces.Matrix, error) {
	fmt.Println("last words of", os.Getpid())
	n, score := len(data.Proteins), 0.0
	switch f.Fault {
	case "exit":
		os.Exit(3)
	case "panic":
		panic("out of cheese")
	case "hang":
		time.Sleep(time.Hour)
	case "shape":
		n--
	case "nan":
		score = math.NaN()
	}
	return interfaces.PairScores(n, func(int32, int32) float64 { return score }), nil
}

// A spy tells what it was shown and asked.
type spy struct {
	interfaces.Env
	interfaces.Matrix
}

func (s *spy) Predict(_ context.Context, data *interfaces.Dataset) (*interfaces.Prediction, error) {
	s.Notef("shown %d interactions and %v", data.Network.EdgeCount(), data.Inputs())
	s.Record("weights", interfaces.Table{{Name: "kernel", Values: []string{"mine"}}, {Name: "weight", Values: []float64{0.25}}})
	s.Matrix = interfaces.PairScores(len(data.Proteins), func(a, b int32) float64 { return float64(a + b) })
	return &interfaces.Prediction{Links: s}, nil
}

func (s *spy) Entries(ctx context.Context, pairs []interfaces.Pair, dst []float64) error {
	fmt.Println("asked for pairs")
	return s.Matrix.Entries(ctx, pairs, dst)
}

// A parrot offers its training complexes, whole and less one member.
type parrot struct{}

func (parrot) Predict(_ context.Context, data *interfaces.Dataset) (*interfaces.Prediction, error) {
	var p interfaces.Prediction
	for _, c := range data.Complexes {
		p.Complexes = append(p.Complexes, interfaces.Complex{Members: c.Members}, interfaces.Complex{Members: c.Members[1:]})
	}
	return &p, nil
}
