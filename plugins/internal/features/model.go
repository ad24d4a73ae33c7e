package features

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/classify"
)

// AddLogOdds adds to dst the log odds of class 1 that any model of two classes gives each row.
func AddLogOdds(ctx context.Context, model interfaces.Model, x *interfaces.Vectors, dst []float64) error {
	if bulk, ok := model.(interfaces.BulkModel); ok {
		bulk.AddLogOdds(x, dst)
		return ctx.Err()
	}
	probabilities, err := model.Probabilities(ctx, x)
	if err != nil {
		return err
	}
	// A forest's 0 and 1 mean that no tree dissents, and not certainty.
	const doubt = 1e-3
	for i := range x.Rows {
		dst[i] += math.Log((probabilities[2*i+1] + doubt) / (probabilities[2*i] + doubt))
	}
	return nil
}

// Importances returns each column's permutation importance: its share of the rise
// in log loss when one column at a time is shuffled among a sample of the examples.
// Columns that say the same can stand in for each other, so each may get little.
func Importances(ctx context.Context, env interfaces.Env, model interfaces.Model, examples interfaces.Examples) ([]float64, error) {
	sample := balancedSample(env, examples)
	if sample.X.Rows == 0 {
		return make([]float64, sample.X.Dim), nil
	}
	unshuffled, err := logLoss(ctx, model, sample, sample.X)
	if err != nil {
		return nil, err
	}
	rises, partners := make([]float64, sample.X.Dim), env.Rand(shuffleStream).Perm(sample.X.Rows)
	copies := make([]*interfaces.Vectors, env.Workers())
	err = env.Parallel(ctx, len(rises), func(worker, j int) error {
		if copies[worker] == nil {
			copies[worker] = &interfaces.Vectors{Rows: sample.X.Rows, Dim: sample.X.Dim, Data: slices.Clone(sample.X.Data)}
		}
		x := copies[worker]
		for i, partner := range partners {
			x.Row(i)[j] = sample.X.Row(partner)[j]
		}
		loss, err := logLoss(ctx, model, sample, x)
		for i := range partners {
			x.Row(i)[j] = sample.X.Row(i)[j]
		}
		rises[j] = max(0, loss-unshuffled)
		return err
	})
	return classify.Shares(rises), err
}

// The streams of the seed, apart from those that learners use.
const sampleStream, shuffleStream = -100, -101

// balancedSample takes about as many rows of either class, weighted to stand for all.
func balancedSample(env interfaces.Env, all interfaces.Examples) interfaces.Examples {
	const rowsPerClass = 2048
	var counts [2]float64
	for _, class := range all.Y {
		counts[class]++
	}
	var rows []int
	var sample interfaces.Examples
	rng := env.Rand(sampleStream)
	for i, class := range all.Y {
		standsFor := max(1, counts[class]/rowsPerClass)
		if rng.Float64()*standsFor >= 1 {
			continue
		}
		weight, offset := float32(standsFor), float32(0)
		if all.Weights != nil {
			weight *= all.Weights[i]
		}
		if all.Offsets != nil {
			offset = all.Offsets[i]
		}
		rows, sample.Y = append(rows, i), append(sample.Y, class)
		sample.Weights, sample.Offsets = append(sample.Weights, weight), append(sample.Offsets, offset)
	}
	sample.X = all.X.Take(rows)
	return sample
}

func logLoss(ctx context.Context, model interfaces.Model, labels interfaces.Examples, x *interfaces.Vectors) (loss float64, err error) {
	odds := make([]float64, x.Rows)
	err = AddLogOdds(ctx, model, x, odds)
	for i, class := range labels.Y {
		against := float64(1-2*class) * (odds[i] + float64(labels.Offsets[i]))
		loss += float64(labels.Weights[i]) * (max(against, 0) + math.Log1p(math.Exp(-math.Abs(against))))
	}
	return loss, err
}

// ImportanceTable returns the table [interfaces.Importances], with the most important feature first.
func ImportanceTable(names []string, importances []float64) interfaces.Table {
	order := make([]int, len(names))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(i, j int) int { return cmp.Compare(importances[j], importances[i]) })
	return interfaces.Table{{Name: "feature", Values: names}, {Name: "importance", Values: importances}}.Take(order)
}

// TrainingTable returns the table [interfaces.TrainingTable] for examples that describe the pairs.
func TrainingTable(data *interfaces.Dataset, pairs []interfaces.Pair, examples interfaces.Examples) interfaces.Table {
	table := interfaces.Table{
		interfaces.ColumnOf("protein_a", pairs, func(p interfaces.Pair) string { return data.Proteins[p.A] }),
		interfaces.ColumnOf("protein_b", pairs, func(p interfaces.Pair) string { return data.Proteins[p.B] }),
		interfaces.ColumnOf("label", examples.Y, func(class int) int64 { return int64(class) }),
	}
	if examples.Weights != nil {
		table = append(table, interfaces.Column{Name: "weight", Values: examples.Weights})
	}
	if examples.Offsets != nil {
		table = append(table, interfaces.Column{Name: "offset", Values: examples.Offsets})
	}
	for j, name := range examples.Names {
		values := make([]float32, examples.X.Rows)
		for i := range values {
			values[i] = examples.X.Row(i)[j]
		}
		table = append(table, interfaces.Column{Name: name, Values: values})
	}
	return table
}
