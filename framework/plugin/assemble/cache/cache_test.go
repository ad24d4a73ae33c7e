package cache

import (
	"context"
	"reflect"
	"testing"

	"github.com/ppilab/ppilab/framework/demo/synthetic"
	"github.com/ppilab/ppilab/framework/plugin/assemble"
	"github.com/ppilab/ppilab/framework/plugin/catalog"
	"github.com/ppilab/ppilab/interfaces"
)

type counting struct{ calls int }

func (c *counting) Embed(_ context.Context, data *interfaces.Dataset) (*interfaces.Vectors, error) {
	c.calls++
	return data.Vectors[interfaces.GivenVectors], nil
}

func TestAnEmbeddingIsComputedAgainOnlyIfWhatDeterminesItChanges(t *testing.T) {
	data, folder := synthetic.Interactome(50, 1), t.TempDir()
	var embedder counting
	first, second := &Embeddings{}, &Embeddings{}
	for _, step := range []struct {
		what   string
		cache  *Embeddings
		digest string
		seed   uint64
		data   *interfaces.Dataset
		reused bool
	}{
		{"at first", first, "v1", 1, data, false},
		{"in another fold", first, "v1", 1, data.WithComplexes(data.Complexes[1:]), true},
		{"in another process", second, "v1", 1, data, true},
		{"with another seed", first, "v1", 2, data, false},
		{"on another network", first, "v1", 1, data.WithNetwork(synthetic.Interactome(50, 2).Network), false},
		{"after an edit", first, "v2", 1, data, false},
		{"from a notebook", first, "", 1, data, false},
		{"from a notebook in another process", second, "", 1, data, false},
	} {
		before := embedder.calls
		var cost assemble.Cost
		spec := &catalog.Spec{Plugin: "counting", Origin: catalog.Origin{Digest: step.digest}}
		wrapped := step.cache.Wrap(&embedder, spec, assemble.Run{Seed: step.seed, CacheDir: folder}, func(e assemble.Event) { cost = *e.Cost })
		got, err := wrapped.Embed(t.Context(), step.data)
		if err != nil || !reflect.DeepEqual(got, data.Vectors[interfaces.GivenVectors]) {
			t.Fatalf("%s: wrong vectors, or %v", step.what, err)
		}
		if (embedder.calls == before) != step.reused || cost.Reused != step.reused || cost.Seconds <= 0 {
			t.Errorf("%s: %d calls, cost %+v", step.what, embedder.calls-before, cost)
		}
	}
}
