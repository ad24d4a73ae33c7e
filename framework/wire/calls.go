package wire

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"github.com/apache/arrow-go/v18/arrow"

	"github.com/ppilab/ppilab/arrowio"
	"github.com/ppilab/ppilab/framework/assemble"
	"github.com/ppilab/ppilab/framework/rank"
	"github.com/ppilab/ppilab/interfaces"
)

var unsupported = result{Unsupported: true}

// start answers the calls that name a spec.
func (s *Server) start(ctx context.Context, call exchange) (result, arrow.RecordBatch, error) {
	builder := assemble.Builder{Socket: call.Spec.Socket, Plugins: s.Plugins, Remote: s.peers.Remote, Cached: s.embeddings.Wrap}
	method, err := builder.Build(call.Spec, call.Run, call.listener)
	if err != nil || call.Call == callValidate {
		return result{}, nil, err
	}
	if classifier, ok := method.(interfaces.Classifier); ok {
		return s.fit(ctx, classifier, call.input)
	}
	data, err := arrowio.DecodeDataset(call.input)
	if err != nil {
		return result{}, nil, err
	}
	prediction := &interfaces.Prediction{}
	switch method := method.(type) {
	case interfaces.Embedder:
		vectors, err := method.Embed(ctx, data)
		if err != nil {
			return result{}, nil, err
		}
		return result{}, arrowio.EncodeVectors(vectors, nil), nil
	case interfaces.Kernel:
		prediction.Links, err = method.Similarity(ctx, data)
	case interfaces.Predictor:
		prediction, err = method.Predict(ctx, data)
	}
	if err != nil {
		return result{}, nil, err
	}
	if call.Spec.Task() == interfaces.Links {
		return result{Handle: s.hold(prediction.Links), Size: prediction.Links.Size()}, nil, nil
	}
	output, err := arrowio.EncodeComplexes(prediction)
	return result{}, output, err
}

func (s *Server) fit(ctx context.Context, classifier interfaces.Classifier, input arrowio.Batches) (result, arrow.RecordBatch, error) {
	x, y, err := arrowio.DecodeVectors(input)
	if err != nil {
		return result{}, nil, err
	}
	model, err := classifier.Fit(ctx, x, y)
	if err != nil {
		return result{}, nil, err
	}
	return result{Handle: s.hold(model), Classes: model.Classes()}, nil, nil
}

func answerModel(ctx context.Context, call exchange, model interfaces.Model) (result, arrow.RecordBatch, error) {
	if call.Call != callProbabilities {
		return unsupported, nil, nil
	}
	x, _, err := arrowio.DecodeVectors(call.input)
	if err != nil {
		return result{}, nil, err
	}
	probabilities, err := model.Probabilities(ctx, x)
	return result{}, arrowio.EncodeValues(probabilities), err
}

func answerMatrix(ctx context.Context, call exchange, m interfaces.Matrix) (result, arrow.RecordBatch, error) {
	switch call.Call {
	case callRows:
		scores, err := packedRows(ctx, m, interfaces.Block{Start: call.Start, End: call.End, Upper: call.Upper})
		return result{}, arrowio.EncodeValues(scores), err
	case callFactors:
		factors, err := interfaces.FactorsOf(ctx, m)
		if err != nil || factors == nil {
			return unsupported, nil, err
		}
		output, err := arrowio.EncodeFactors(factors)
		return result{}, output, err
	case callEntries, callExplain, callTop:
		pairs, err := arrowio.DecodePairs(call.input, m.Size())
		if err != nil {
			return result{}, nil, err
		}
		output, err := answerPairs(ctx, call, m, pairs)
		return result{}, output, err
	default:
		return unsupported, nil, nil
	}
}

func answerPairs(ctx context.Context, call exchange, m interfaces.Matrix, pairs []interfaces.Pair) (arrow.RecordBatch, error) {
	switch call.Call {
	case callEntries:
		scores := make([]float64, len(pairs))
		err := m.Entries(ctx, pairs, scores)
		return arrowio.EncodeValues(scores), err
	case callExplain:
		evidence, err := interfaces.Explain(ctx, m, pairs)
		if err != nil || len(evidence) == 0 {
			return nil, err
		}
		return arrowio.EncodeTable(evidence, nil)
	default:
		known := make([]interfaces.Edge, len(pairs))
		for i, pair := range pairs {
			known[i].Pair = pair
		}
		top, err := rank.Top(ctx, call.Run.Env("", call.listener), m, interfaces.NewSparse(m.Size(), known), call.Count)
		return arrowio.EncodePairs(rank.Unzip(top)), err
	}
}

var rowBuffers = sync.Pool{New: func() any { return new([]float64) }}

func packedRows(ctx context.Context, m interfaces.Matrix, block interfaces.Block) ([]float64, error) {
	n := m.Size()
	if block.Start < 0 || block.End < block.Start || block.End > n {
		return nil, fmt.Errorf("rows %d to %d are outside a matrix of size %d", block.Start, block.End, n)
	}
	buffer := rowBuffers.Get().(*[]float64)
	defer rowBuffers.Put(buffer)
	*buffer = slices.Grow((*buffer)[:0], block.Len()*n)[:block.Len()*n]
	if err := m.Rows(ctx, block, *buffer); err != nil {
		return nil, err
	}
	rows := make([][]float64, block.Len())
	for i := range rows {
		rows[i] = (*buffer)[i*n+firstColumn(block) : (i+1)*n]
	}
	return slices.Concat(rows...), nil
}
