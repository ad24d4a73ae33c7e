package model

import (
	"bytes"
	"errors"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/ppilab/ppilab/arrowio"
	"github.com/ppilab/ppilab/framework/plugin/catalog"
	"github.com/ppilab/ppilab/interfaces"
)

func network(n int, pairs ...interfaces.Pair) *interfaces.Sparse {
	var edges []interfaces.Edge
	for _, pair := range pairs {
		edges = append(edges, interfaces.Edge{Pair: pair, Weight: 1})
	}
	return interfaces.NewSparse(n, edges)
}

var path = &interfaces.Dataset{
	Proteins:  []string{"a", "b", "c", "d"},
	Network:   network(4, interfaces.Pair{A: 0, B: 1}, interfaces.Pair{A: 1, B: 2}, interfaces.Pair{A: 2, B: 3}),
	Complexes: []interfaces.Complex{{Members: []int32{1, 2, 3}}},
}

func written(t testing.TB) (*Model, []byte) {
	t.Helper()
	m := &Model{
		Spec: &catalog.Spec{Name: "mine", Plugin: "stack"}, Seed: 1 << 63, Seen: NewSeen(path),
		State:       interfaces.State{"weights": {Numbers: []float64{0.1, -2}, Texts: []string{"x"}}},
		Importances: interfaces.Array{Texts: []string{"l3"}, Numbers: []float64{1}},
	}
	var file bytes.Buffer
	if err := m.Write(&file); err != nil {
		t.Fatal(err)
	}
	return m, file.Bytes()
}

func TestAModelReadsBack(t *testing.T) {
	want, file := written(t)
	if got, err := Read(file); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestEveryDamagedByteAndEveryCutIsRefused(t *testing.T) {
	_, file := written(t)
	for i := range file {
		damaged := slices.Clone(file)
		damaged[i] ^= 1 << (i % 8)
		for _, content := range [][]byte{damaged, file[:i]} {
			if _, err := Read(content); !errors.Is(err, interfaces.ErrInvalid) {
				t.Fatalf("byte %d of %d: %v", i, len(content), err)
			}
		}
	}
}

func TestALaterFormatIsRefusedAsSuch(t *testing.T) {
	var file bytes.Buffer
	if err := arrowio.WriteArrow(&file, interfaces.Table{{Name: "other", Values: []int64{1}}}, map[string]string{formatKey: "2"}); err != nil {
		t.Fatal(err)
	}
	if _, err := Read(file.Bytes()); err == nil || !strings.Contains(err.Error(), "format 2") {
		t.Errorf("got %v", err)
	}
}

func TestWhatWasSeenIsFoundByName(t *testing.T) {
	seen, other := NewSeen(path), &interfaces.Dataset{Proteins: []string{"b", "c", "d", "e"}}
	test := network(4, interfaces.Pair{A: 0, B: 1}, interfaces.Pair{A: 0, B: 2})
	if count := seen.Interactions(other.Index, test, test); count != 1 {
		t.Errorf("%d interactions were seen, and only b-c was", count)
	}
	if count := seen.Complexes(other.Index, []interfaces.Complex{{Members: []int32{0, 1, 3}}, {Members: []int32{2, 3}}}); count != 1 {
		t.Errorf("%d complexes were seen, and only b-c-e matches", count)
	}
	renamed := &interfaces.Dataset{Proteins: []string{"w", "x", "y", "z"}}
	if count := seen.Interactions(renamed.Index, path.Network, test); count != 1 {
		t.Errorf("%d interactions of the same network under other names were seen", count)
	}
}
