package node2vec

import (
	"testing"

	"github.com/ppilab/ppilab/framework/synthetic"
	"github.com/ppilab/ppilab/interfaces"
)

func BenchmarkEmbed(b *testing.B) {
	data := synthetic.Interactome(5000, 1)
	method, _ := Plugin.New(interfaces.Env{Threads: 1}, nil, nil)
	for b.Loop() {
		if _, err := method.(*Node2Vec).Embed(b.Context(), data); err != nil {
			b.Fatal(err)
		}
	}
}
