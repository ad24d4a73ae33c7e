package catalog

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/ppilab/ppilab/interfaces"
)

func restoring(t *testing.T, saved *Spec, assignments ...string) (*Resolver, *Spec, error) {
	t.Helper()
	var c Catalog
	err := errors.Join(c.Add(Origin{Socket: "inside"}, []interfaces.Description{{
		Name: "learner", Kind: interfaces.KindPredictor, Predicts: interfaces.Links, Optional: []interfaces.Input{interfaces.Known, interfaces.GO},
		Params: []interfaces.Param{
			{Name: "folds", Type: interfaces.Int, Default: "10", Range: "[2,100]"},
			{Name: "width", Type: interfaces.String, Default: "auto"},
			{Name: "start", Type: interfaces.String},
			{Name: "features", Type: "kernel", List: true, Default: "none"},
		},
	}}, nil), c.Add(Origin{Socket: "outside"}, []interfaces.Description{{
		Name: "language", Kind: interfaces.KindKernel, Requires: []interfaces.Input{interfaces.Sequences},
		Params: []interfaces.Param{{Name: "folder", Type: interfaces.String, Default: "small"}},
	}}, nil))
	settings, _ := ParseSettings(assignments...)
	resolver, _ := c.With(settings)
	if err != nil {
		t.Fatal(err)
	}
	spec, err := resolver.Restore(saved, "learner")
	return resolver, spec, err
}

func learnerWith(params map[string]string, features ...*Spec) *Spec {
	return &Spec{Name: "learner", Plugin: "learner", Params: params, Parts: map[string][]*Spec{"features": features}}
}

func languageIn(folder string) *Spec {
	return &Spec{Name: "language", Plugin: "language", Params: map[string]string{"folder": folder}, Origin: Origin{Socket: "its own choice"}}
}

func TestASavedTreeNamesNoFileAndNoSocket(t *testing.T) {
	_, spec, err := restoring(t, learnerWith(map[string]string{"width": "wide", "start": "other.arrow"}, languageIn("small")))
	if err != nil || spec.Params["width"] != "wide" || spec.Params["start"] != "" || spec.Params["folds"] != "10" || spec.Parts["features"][0].Socket != "outside" {
		t.Fatalf("got %+v, %v", spec, err)
	}
	if _, _, err := restoring(t, learnerWith(nil, languageIn("elsewhere"))); err == nil || !strings.Contains(err.Error(), "--set language.folder=") {
		t.Errorf("text for an outside plugin: %v", err)
	}
	if _, _, err := restoring(t, learnerWith(nil, languageIn("elsewhere")), "language.folder=elsewhere"); err != nil {
		t.Errorf("text that the user sets too: %v", err)
	}
}

func TestAMalformedTreeIsRefused(t *testing.T) {
	for name, saved := range map[string]*Spec{
		"out of range":      learnerWith(map[string]string{"folds": "1"}),
		"unknown parameter": learnerWith(map[string]string{"depth": "1"}),
		"no part":           learnerWith(nil, nil),
		"wrong kind":        learnerWith(nil, learnerWith(nil)),
		"a path as a name":  learnerWith(nil, &Spec{Name: "mine", Plugin: "./mine.py"}),
	} {
		if _, _, err := restoring(t, saved); !errors.Is(err, interfaces.ErrInvalid) {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestASavedTreeLacksWhatItReadButNotWhatItWasTrainedOn(t *testing.T) {
	saved := learnerWith(nil, languageIn("small"))
	saved.Reads = []interfaces.Input{interfaces.Known, interfaces.GO}
	resolver, spec, err := restoring(t, saved)
	if lacks := resolver.Lacks(spec, nil); err != nil || !slices.Equal(lacks, []interfaces.Input{interfaces.GO, interfaces.Sequences}) {
		t.Errorf("got %v, %v", lacks, err)
	}
}
