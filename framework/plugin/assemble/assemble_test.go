package assemble

import (
	"context"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/ppilab/ppilab/framework/demo/synthetic"
	"github.com/ppilab/ppilab/framework/plugin/catalog"
	"github.com/ppilab/ppilab/interfaces"
)

// inner is an embedder that tells what it is shown, and goes wrong as it is told to.
type inner struct {
	interfaces.Env
	Fault string `param:"fault" default:"no"`
}

func (e *inner) Embed(_ context.Context, data *interfaces.Dataset) (*interfaces.Vectors, error) {
	e.Notef("inner sees %v", data.Inputs())
	vectors := interfaces.NewVectors(len(data.Proteins), 2)
	switch e.Fault {
	case "panic":
		panic("out of its depth")
	case "nothing":
		vectors = nil
	case "short":
		vectors = vectors.Slice(0, 3)
	case "nan":
		vectors.Row(4)[1] = float32(math.NaN())
	}
	return vectors, nil
}

// outer runs its part, and then predicts one complex of the members that it is given.
type outer struct {
	interfaces.Env
	Embedder interfaces.Embedder `param:"embedder" default:"inner"`
	Members  []int               `param:"members" default:"2,0,2,1"`
}

func (p *outer) Predict(ctx context.Context, data *interfaces.Dataset) (*interfaces.Prediction, error) {
	p.Notef("outer sees %v", data.Inputs())
	var found interfaces.Complex
	for _, member := range p.Members {
		found.Members = append(found.Members, int32(member))
	}
	_, err := p.Embedder.Embed(ctx, data)
	return &interfaces.Prediction{Complexes: []interfaces.Complex{found}}, err
}

func library() ([]interfaces.Plugin, []interfaces.Preset) {
	return []interfaces.Plugin{
		interfaces.Define[inner](interfaces.Description{Name: "inner", Optional: []interfaces.Input{interfaces.GO}}),
		interfaces.Define[outer](interfaces.Description{Name: "outer", Predicts: interfaces.Complexes, Requires: []interfaces.Input{interfaces.Known}}),
	}, nil
}

func predict(t *testing.T, listener Listener, settings ...string) (*interfaces.Prediction, error) {
	predictor, err := Local[interfaces.Predictor](library, "outer", Run{}.Env("", listener), settings...)
	if err != nil {
		t.Fatal(err)
	}
	return predictor.Predict(t.Context(), synthetic.Interactome(20, 1))
}

func TestAPluginSeesOnlyWhatItAndItsPartsRead(t *testing.T) {
	var notes []string
	_, err := predict(t, func(event Event) { notes = append(notes, event.Note) })
	if err != nil || !slices.Equal(notes, []string{"outer sees [known go]", "inner sees [go]"}) {
		t.Errorf("got %q, %v", notes, err)
	}
}

func TestMembersComeBackSortedAndDistinct(t *testing.T) {
	if found, err := predict(t, nil); err != nil || !slices.Equal(found.Complexes[0].Members, []int32{0, 1, 2}) {
		t.Errorf("got %v, %v", found, err)
	}
}

func TestAFaultNamesThePluginThatMadeIt(t *testing.T) {
	for setting, want := range map[string]string{
		"inner.fault=panic":   "outer: inner: panic: out of its depth",
		"inner.fault=nothing": "outer: inner: returned neither",
		"inner.fault=short":   "outer: inner: returned the wrong shape",
		"inner.fault=nan":     "outer: inner: returned NaN in the vector of SYN0000004",
		"outer.members=none":  "outer: returned a complex without members",
		"outer.members=1,20":  "outer: returned a complex with the members [1 20]",
	} {
		if _, err := predict(t, nil, setting); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%s gives %v", setting, err)
		}
	}
}

func TestOnlyATreeThatIgnoresTheNetworkIsShownNone(t *testing.T) {
	data := synthetic.WithEveryInput(synthetic.Interactome(20, 1), 1)
	over := func(part catalog.Spec) map[string][]*catalog.Spec { return map[string][]*catalog.Spec{"of": {&part}} }
	for name, c := range map[string]struct {
		spec catalog.Spec
		sees bool
	}{
		"an undeclared plugin":   {catalog.Spec{}, true},
		"a declared one":         {catalog.Spec{IgnoresNetwork: true}, false},
		"one with a classifier":  {catalog.Spec{IgnoresNetwork: true, Parts: over(catalog.Spec{Kind: interfaces.KindClassifier})}, false},
		"one with a kernel":      {catalog.Spec{IgnoresNetwork: true, Parts: over(catalog.Spec{Kind: interfaces.KindKernel})}, true},
		"one that reads a proxy": {catalog.Spec{IgnoresNetwork: true, Reads: []interfaces.Input{interfaces.Baits}}, true},
	} {
		if sees := c.spec.Shown(data).Network.EdgeCount() > 0; sees != c.sees || interfaces.Declared(guarded{spec: &c.spec}).IgnoresNetwork == sees {
			t.Errorf("%s sees the network: %v", name, sees)
		}
	}
}
