package arrowio

import (
	"bytes"
	"errors"
	"maps"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/ppilab/ppilab/interfaces"
)

func TestAStateComesBackWholeOrIsRefused(t *testing.T) {
	array := rapid.Custom(func(t *rapid.T) interfaces.Array {
		return interfaces.Array{Numbers: rapid.SliceOf(rapid.Float64()).Draw(t, "numbers"), Texts: rapid.SliceOf(rapid.String()).Draw(t, "texts")}
	})
	same := func(a, b interfaces.Array) bool {
		return slices.Equal(a.Numbers, b.Numbers) && slices.Equal(a.Texts, b.Texts)
	}
	rapid.Check(t, func(t *rapid.T) {
		want := rapid.MapOf(rapid.String(), array).Draw(t, "state")
		var file bytes.Buffer
		if err := WriteState(&file, want, map[string]string{"key": "value"}); err != nil {
			t.Fatal(err)
		}
		if got, metadata, err := ReadState(file.Bytes()); err != nil || !maps.EqualFunc(got, want, same) || metadata["key"] != "value" {
			t.Fatalf("got %v, %v, %v", got, metadata, err)
		}
		got, _, err := ReadState(file.Bytes()[:rapid.IntRange(0, file.Len()-1).Draw(t, "length")])
		if !errors.Is(err, interfaces.ErrInvalid) {
			t.Fatalf("cut short, it gives %v, %v", got, err)
		}
	})
}
