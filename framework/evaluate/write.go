package evaluate

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/ppilab/ppilab/arrowio"
	"github.com/ppilab/ppilab/framework/evaluate/metrics"
	"github.com/ppilab/ppilab/framework/evaluate/split"
	"github.com/ppilab/ppilab/framework/output"
	"github.com/ppilab/ppilab/framework/predict"
	"github.com/ppilab/ppilab/interfaces"
)

// Write puts the split of one repeat into a new folder, for other tools to train on.
func (b *Benchmark) Write(ctx context.Context, folder string, repeat int) error {
	if b.Job == predict.FindComplexes {
		return b.writeComplexes(folder, repeat)
	}
	held, err := b.linkSplit(ctx, repeat)
	if err != nil {
		return err
	}
	written := writtenSplit{
		Format: writtenFormat, Split: b.Split, Seed: b.Env.Seed, Repeat: b.seedRepeat(repeat),
		Uniform: b.Sampling == string(split.Uniform), Test: rolesOf(held.HeldOut, b.Dataset),
	}
	tables := trainingTables(held.shown)
	tables[testFile] = b.testTable(held.HeldOut)
	if held.Valid != nil {
		valid := rolesOf(held.Valid.HeldOut, b.Dataset)
		written.Valid, tables[validFile] = &valid, b.testTable(held.Valid.HeldOut)
	}
	if err := writeTables(folder, tables); err != nil {
		return err
	}
	if observations := observationsOf(held.shown); len(observations.Tables) > 0 {
		if err := output.WriteFile(filepath.Join(folder, observationsFile), func(w io.Writer) error { return arrowio.WriteDataset(w, observations) }); err != nil {
			return err
		}
	}
	if err := output.WriteFile(proteinsIn(folder), func(w io.Writer) error {
		_, err := fmt.Fprintln(w, strings.Join(b.Dataset.Proteins, "\n"))
		return err
	}); err != nil {
		return err
	}
	return output.WriteFile(filepath.Join(folder, rolesFile), func(w io.Writer) error { return json.NewEncoder(w).Encode(written) })
}

// testTable has labels only where there are negatives. Its rows are then shuffled.
func (b *Benchmark) testTable(held metrics.HeldOut) interfaces.Table {
	table := pairTable(b.Dataset, held)
	if held.Negatives == nil {
		return table[:2]
	}
	return table.Take(interfaces.Env{}.Rand(0).Perm(table.Len()))
}

// trainingTables returns the training network and, if it joins several, each of those.
func trainingTables(data *interfaces.Dataset) map[string]interfaces.Table {
	tables := map[string]interfaces.Table{trainFile: networkTable(data, data.Network)}
	if sources := data.Tables[interfaces.Sources]; sources != nil {
		for i, source := range sources.Columns {
			var edges []interfaces.Edge
			for row, weight := range source.Values {
				if !math.IsNaN(float64(weight)) {
					edges = append(edges, interfaces.Edge{Pair: sources.Pairs[row], Weight: float64(weight)})
				}
			}
			tables[fmt.Sprintf("train-%d.tsv", i+1)] = networkTable(data, interfaces.NewSparse(len(data.Proteins), edges))
		}
	}
	return tables
}

// networkTable has a row for each interaction or, where all their baits are known, for each observation.
func networkTable(data *interfaces.Dataset, network *interfaces.Sparse) interfaces.Table {
	edges, headings := slices.Collect(network.Edges()), [2]string{"protein_a", "protein_b"}
	if baits := data.Tables[interfaces.Baits]; baits != nil {
		var observed []interfaces.Edge
		for _, pair := range baits.Pairs {
			if network.Has(pair.A, pair.B) {
				observed = append(observed, interfaces.Edge{Pair: pair, Weight: network.At(pair.A, pair.B)})
			}
		}
		if interfaces.NewSparse(network.Size(), observed).EdgeCount() == len(edges) {
			edges, headings = observed, [2]string{"bait", "prey"}
		}
	}
	table := interfaces.Table{
		interfaces.ColumnOf(headings[0], edges, func(e interfaces.Edge) string { return data.Proteins[e.A] }),
		interfaces.ColumnOf(headings[1], edges, func(e interfaces.Edge) string { return data.Proteins[e.B] }),
	}
	if network.Weighted() {
		table = append(table, interfaces.ColumnOf("weight", edges, func(e interfaces.Edge) float64 { return e.Weight }))
	}
	return table
}

func (b *Benchmark) writeComplexes(folder string, repeat int) error {
	held, err := b.complexSplit(repeat)
	if held.protocol == Plain {
		return interfaces.Invalidf("the protocol plain hides nothing, so it has no split; use grouped or paper")
	}
	for k := 0; err == nil && k < foldCount; k++ {
		train, test := held.folds.Cut(held.references, k)
		err = writeTables(filepath.Join(folder, strconv.Itoa(k+1)), map[string]interfaces.Table{
			"train.gmt": predict.ComplexTable(b.Dataset, &interfaces.Prediction{Complexes: train}),
			"test.gmt":  predict.ComplexTable(b.Dataset, &interfaces.Prediction{Complexes: test}),
		})
	}
	return err
}

func writeTables(folder string, tables map[string]interfaces.Table) error {
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return interfaces.Invalidf("the folder cannot be made: %w; choose another with -o", err)
	}
	for name, table := range tables {
		if err := output.Write(filepath.Join(folder, name), table, nil); err != nil {
			return err
		}
	}
	return nil
}
