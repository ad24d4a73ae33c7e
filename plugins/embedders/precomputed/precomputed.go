// Package precomputed serves vectors that were made elsewhere as an embedding.
package precomputed

import (
	"context"
	"slices"
	"strings"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/rows"
)

// Plugin is the embedder precomputed.
var Plugin = interfaces.Define[Precomputed](interfaces.Description{
	Name:    "precomputed",
	Summary: "The vectors of --vectors, such as those of a protein language model",
	Details: "A protein that has no vector gets the mean of the others, and such proteins are counted. " +
		"With shuffle=true the vectors are dealt at random among the proteins that have one. That control keeps " +
		"what a classifier gains from merely recognising a protein, or from a vector being absent, so only the " +
		"difference between the two runs is owed to what the vectors say. Compare them under --split proteins:0.2.",
	Requires:       []interfaces.Input{interfaces.GivenVectors},
	IgnoresNetwork: true,
})

// Precomputed holds the parameters of the method.
type Precomputed struct {
	interfaces.Env
	Shuffle bool `param:"shuffle" default:"false" help:"give each protein a random protein's vector, as a control"`
}

// Embed returns the given vectors, with the gaps filled.
func (m *Precomputed) Embed(ctx context.Context, data *interfaces.Dataset) (*interfaces.Vectors, error) {
	given := data.Vectors[interfaces.GivenVectors]
	var covered, missing []int32
	for protein := range int32(len(data.Proteins)) {
		if given != nil && given.Has(int(protein)) {
			covered = append(covered, protein)
		} else {
			missing = append(missing, protein)
		}
	}
	if len(covered) == 0 {
		return nil, interfaces.Invalidf("no protein has a vector; pass --vectors a file whose names are those of the network")
	}
	m.report(data, missing)

	sources := slices.Clone(covered)
	if m.Shuffle {
		m.Rand(0).Shuffle(len(sources), func(i, j int) { sources[i], sources[j] = sources[j], sources[i] })
	}
	vectors, mean := interfaces.NewVectors(given.Rows, given.Dim), rows.Mean(given, given.Has)
	for i, protein := range covered {
		copy(vectors.Row(int(protein)), given.Row(int(sources[i])))
	}
	for _, protein := range missing {
		copy(vectors.Row(int(protein)), mean)
	}
	return vectors, ctx.Err()
}

func (m *Precomputed) report(data *interfaces.Dataset, missing []int32) {
	const examples = 3
	m.Record("coverage", interfaces.Table{
		{Name: "proteins", Values: []int64{int64(len(data.Proteins))}},
		{Name: "missing", Values: []int64{int64(len(missing))}},
	})
	if len(missing) > 0 {
		m.Notef("%d of %d proteins have no vector and get the mean of the others, such as %s",
			len(missing), len(data.Proteins), strings.Join(data.Names(missing[:min(examples, len(missing))]), ", "))
	}
}
