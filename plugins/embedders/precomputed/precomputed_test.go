package precomputed

import (
	"errors"
	"slices"
	"testing"

	"github.com/ppilab/ppilab/interfaces"
)

type notes []string

func (*notes) Progress(string, int, int)       {}
func (*notes) Record(string, interfaces.Table) {}
func (n *notes) Note(text string)              { *n = append(*n, text) }

func dataset(values []float32, missing []bool) *interfaces.Dataset {
	return &interfaces.Dataset{
		Proteins: []string{"A", "B", "C", "D", "E", "F"},
		Vectors:  map[interfaces.Input]*interfaces.Vectors{interfaces.GivenVectors: {Rows: 6, Dim: 1, Data: values, Missing: missing}},
	}
}

func TestMissingProteinsAreCountedAndGetTheMean(t *testing.T) {
	given := []float32{1, 2, 0, 4, 5, 8}
	for _, shuffle := range []bool{false, true} {
		var heard notes
		data := dataset(slices.Clone(given), []bool{false, false, true, false, false, false})
		got, err := (&Precomputed{interfaces.Env{Sink: &heard}, shuffle}).Embed(t.Context(), data)
		if err != nil {
			t.Fatal(err)
		}
		inOrder := []float32{1, 2, 4, 4, 5, 8}
		if got.Data[2] != 4 || slices.Equal(got.Data, inOrder) == shuffle || !slices.Equal(slices.Sorted(slices.Values(got.Data)), inOrder) {
			t.Errorf("shuffle=%t: got %v", shuffle, got.Data)
		}
		if want := (notes{"1 of 6 proteins have no vector and get the mean of the others, such as C"}); !slices.Equal(heard, want) {
			t.Errorf("heard %q", heard)
		}
		if !slices.Equal(data.Vectors[interfaces.GivenVectors].Data, given) {
			t.Error("the dataset was changed")
		}
	}
}

func TestNoVectorAtAllIsRefused(t *testing.T) {
	data := dataset(make([]float32, 6), slices.Repeat([]bool{true}, 6))
	if _, err := new(Precomputed).Embed(t.Context(), data); !errors.Is(err, interfaces.ErrInvalid) {
		t.Errorf("got %v", err)
	}
}
