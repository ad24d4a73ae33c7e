package goterms

import (
	"reflect"
	"testing"

	"github.com/ppilab/ppilab/interfaces"
)

func TestEachDistinctTermOfFittingSizeIsAComplex(t *testing.T) {
	data := &interfaces.Dataset{Terms: map[interfaces.Input]*interfaces.TermSets{interfaces.GO: {
		Terms:      []interfaces.Term{{ID: "small"}, {ID: "fits"}, {ID: "repeats"}, {ID: "large"}},
		Propagated: [][]int32{{0, 3}, {0, 1, 2, 3}, {1, 2, 3}, {1, 2, 3}},
	}}}
	got, err := (&Predictor{MinSize: 3, MaxSize: 3}).Predict(t.Context(), data)
	if err != nil {
		t.Fatal(err)
	}
	want := []interfaces.Complex{{Members: []int32{1, 2, 3}, Score: 1.0 / 3}}
	if !reflect.DeepEqual(got.Complexes, want) || !reflect.DeepEqual(got.Evidence.Values("term"), []string{"fits"}) {
		t.Errorf("got %+v", got)
	}
}
