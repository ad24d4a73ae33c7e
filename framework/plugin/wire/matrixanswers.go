package wire

import (
	"context"
	"fmt"
	"slices"

	"github.com/apache/arrow-go/v18/arrow"

	"github.com/ppilab/ppilab/arrowio"
	"github.com/ppilab/ppilab/framework/predict/rank"
	"github.com/ppilab/ppilab/interfaces"
)

func answerMatrix(ctx context.Context, call exchange, m interfaces.Matrix) (answer, error) {
	switch call.Call {
	case callRows:
		return answerRows(ctx, call, m)
	case callFactors:
		return answerFactors(ctx, m)
	case callEntries, callExplain, callTop, callEach:
		pairs, err := arrowio.DecodePairs(call.input, m.Size())
		if err != nil {
			return answer{}, err
		}
		table, err := answerPairs(ctx, call, m, pairs)
		return answer{table: table}, err
	default:
		return unsupported, nil
	}
}

func answerRows(ctx context.Context, call exchange, m interfaces.Matrix) (answer, error) {
	n, block := m.Size(), interfaces.Block{Start: call.Start, End: call.End, Upper: call.Upper}
	if block.Start < 0 || block.End < block.Start || block.End > n {
		return answer{}, fmt.Errorf("rows %d to %d are outside a matrix of size %d", block.Start, block.End, n)
	}
	featured := call.columnsOf(m)
	rows, columns := call.room(featured, block.Len()*n)
	if err := featured.FeatureRows(ctx, block, columns); err != nil {
		return answer{}, err
	}
	first, packed := firstColumn(block), 0
	for i := range len(columns) * block.Len() {
		packed += copy(rows[packed:], rows[i*n+first:(i+1)*n])
	}
	if call.Shared != nil && call.Shared.write(rows[:packed]) == nil {
		return answer{result: result{Written: packed}}, nil
	}
	return answer{table: arrowio.EncodeValues(rows[:packed])}, nil
}

// columnsOf returns what the call asks of m: its named columns, or its score as the only one.
func (call exchange) columnsOf(m interfaces.Matrix) interfaces.FeatureMatrix {
	if call.Features {
		return interfaces.FeaturesOf(m)
	}
	return interfaces.FeaturesOf(struct{ interfaces.Matrix }{m})
}

// room returns the call's buffer, whole and cut into a slice of count values for each column.
func (call exchange) room(m interfaces.FeatureMatrix, count int) (values []float64, columns [][]float64) {
	columns = make([][]float64, len(m.Features().Pair))
	values = slices.Grow((*call.buffer)[:0], len(columns)*count)[:len(columns)*count]
	for j := range columns {
		columns[j] = values[j*count:][:count]
	}
	*call.buffer = values
	return values, columns
}

func answerFactors(ctx context.Context, m interfaces.Matrix) (answer, error) {
	factors, err := interfaces.FactorsOf(ctx, m)
	if err != nil || factors == nil {
		return unsupported, err
	}
	table, err := arrowio.EncodeFactors(factors)
	return answer{table: table}, err
}

func answerPairs(ctx context.Context, call exchange, m interfaces.Matrix, pairs []interfaces.Pair) (arrow.RecordBatch, error) {
	switch call.Call {
	case callEntries:
		featured := call.columnsOf(m)
		values, columns := call.room(featured, len(pairs))
		err := featured.FeatureEntries(ctx, pairs, columns)
		return arrowio.EncodeValues(values), err
	case callExplain:
		evidence, err := interfaces.Explain(ctx, m, pairs)
		if err != nil || len(evidence) == 0 {
			return nil, err
		}
		return arrowio.EncodeTable(evidence, nil)
	default:
		return answerRanking(ctx, call, m, pairs)
	}
}

func answerRanking(ctx context.Context, call exchange, m interfaces.Matrix, excluded []interfaces.Pair) (arrow.RecordBatch, error) {
	edges := make([]interfaces.Edge, len(excluded))
	for i, pair := range excluded {
		edges[i].Pair = pair
	}
	env, omitted := call.Run.Env("", call.listener), rank.Omitted{Known: interfaces.NewSparse(m.Size(), edges), Proteins: call.Without}
	if call.Call == callEach {
		lists, err := rank.Each(ctx, env, m, omitted, call.Count)
		return arrowio.EncodePairs(rank.Unzip(slices.Concat(lists...))), err
	}
	top, err := rank.Top(ctx, env, m, omitted, call.Count)
	return arrowio.EncodePairs(rank.Unzip(top)), err
}
