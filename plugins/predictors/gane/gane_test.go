package gane

import (
	"context"
	"testing"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/graphtest"
)

// plane embeds the proteins at the given points.
type plane []float32

func (p plane) Embed(context.Context, *interfaces.Dataset) (*interfaces.Vectors, error) {
	return &interfaces.Vectors{Rows: len(p) / 2, Dim: 2, Data: p}, nil
}

func TestWorkedExample(t *testing.T) {
	// abc is densest. That leaves def of cdef, with cosines 1, 0.8 and 0.8, and too
	// little of abg. The mean weight to abc is 2·0.6/3 for g and 0.6/3 for f; h has no vector.
	method := GANE{Embedder: plane{1, 0, 1, 0, 2, 0, 0, 1, 0, 1, 3, 4, 3, -4, 0, 0}, Attachment: 0.3, MinSize: 3}
	prediction, err := method.Predict(t.Context(), graphtest.Data("abc cdef abg deh"))
	if err != nil {
		t.Fatal(err)
	}
	if got, want := graphtest.Text(prediction.Complexes), "abcg:1 def:0.867"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
