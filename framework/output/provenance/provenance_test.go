package provenance

import (
	"errors"
	"path/filepath"
	"reflect"
	"testing"

	"github.com/ppilab/ppilab/framework/input"
	"github.com/ppilab/ppilab/framework/output"
	"github.com/ppilab/ppilab/framework/plugin/catalog"
	"github.com/ppilab/ppilab/framework/predict"
	"github.com/ppilab/ppilab/interfaces"
)

var (
	example = Run{
		Version: Version, Command: "ppilab complexes", Seed: 1<<64 - 1, Options: map[string]string{"min-size": "3"},
		Methods: []*catalog.Spec{{Name: "mine", Plugin: "svcc", Reads: []interfaces.Input{interfaces.Known}}},
		Inputs:  []input.File{{Role: "network", Path: "a.tsv", SHA256: "aa"}, {Role: "known", Path: "b.gmt", SHA256: "bb"}},
	}
	weights = interfaces.Table{{Name: "weight", Values: []float64{0.5}}}
)

func TestOnlyColumnarResultsGiveTheirRunBack(t *testing.T) {
	for name, want := range map[string]Run{"result.arrow": example, "result.parquet": example, "result.tsv": {}} {
		path := filepath.Join(t.TempDir(), name)
		metadata, err := Metadata(example, []predict.Record{{Name: "fusion", Table: weights}})
		if err := errors.Join(err, output.Write(path, weights, metadata)); err != nil {
			t.Fatal(err)
		}
		if got, err := OfFile(t.Context(), path); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s gives %+v, %v", name, got, err)
		}
	}
}

func TestRecordedTablesAreStoredAsRows(t *testing.T) {
	metadata, err := Metadata(example, []predict.Record{{Name: "fusion", Predictor: "mine", Repeat: 2, Table: weights}})
	if want := `[{"name":"fusion","predictor":"mine","repeat":2,"rows":[{"weight":0.5}]}]`; err != nil || metadata["ppilab.tables"] != want {
		t.Errorf("got %v, %v", metadata, err)
	}
}
