package wire

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"

	"github.com/apache/arrow-go/v18/arrow"

	"github.com/ppilab/ppilab/arrowio"
	"github.com/ppilab/ppilab/framework/plugin/assemble"
	"github.com/ppilab/ppilab/interfaces"
)

// An answer is what a call returns. Its table may be nil.
type answer struct {
	result
	table arrow.RecordBatch
}

var unsupported = answer{result: result{Unsupported: true}}

// answerSpec answers the calls that name a spec.
func (s *Server) answerSpec(ctx context.Context, call exchange) (answer, error) {
	builder := assemble.Builder{Socket: call.Spec.Socket, Plugins: s.Plugins, Remote: s.peers.Remote, Cached: s.embeddings.Wrap}
	switch call.Call {
	case callValidate:
		return answer{}, builder.Validate(call.Spec, call.Run)
	case callEmbed:
		return embed(ctx, builder, call)
	case callFit:
		return s.fit(ctx, builder, call)
	case callLoad:
		return s.load(ctx, builder, call)
	case callLearn:
		return learn(ctx, builder, call)
	case callSimilarity, callPredict, callApply:
		return s.predict(ctx, builder, call)
	default:
		return unsupported, nil
	}
}

func embed(ctx context.Context, builder assemble.Builder, call exchange) (answer, error) {
	embedder, buildErr := assemble.As[interfaces.Embedder](builder, call.Spec, call.Run, call.listener)
	data, err := takeDataset(call.input)
	if err := cmp.Or(buildErr, err); err != nil {
		return answer{}, err
	}
	vectors, err := embedder.Embed(ctx, data)
	if err != nil {
		return answer{}, err
	}
	return answer{table: arrowio.EncodeVectors(vectors)}, nil
}

func (s *Server) fit(ctx context.Context, builder assemble.Builder, call exchange) (answer, error) {
	fitter, buildErr := assemble.As[interfaces.ExampleFitter](builder, call.Spec, call.Run, call.listener)
	examples, err := arrowio.DecodeExamples(call.input)
	if err := cmp.Or(buildErr, err); err != nil {
		return answer{}, err
	}
	return s.holdModel(fitter.FitExamples(ctx, examples))
}

func (s *Server) load(ctx context.Context, builder assemble.Builder, call exchange) (answer, error) {
	loader, err := assemble.As[interfaces.Loader](builder, call.Spec, call.Run, call.listener)
	if err != nil {
		return answer{}, err
	}
	return s.holdModel(loader.Load(ctx, interfaces.State(call.State)))
}

func (s *Server) holdModel(model interfaces.Model, err error) (answer, error) {
	if err != nil {
		return answer{}, err
	}
	return answer{result: result{Handle: s.hold(model), Classes: model.Classes(), SharesMemory: true}}, nil
}

func learn(ctx context.Context, builder assemble.Builder, call exchange) (answer, error) {
	learner, buildErr := assemble.As[interfaces.Learner](builder, call.Spec, call.Run, call.listener)
	data, err := takeDataset(call.input)
	if err := cmp.Or(buildErr, err); err != nil {
		return answer{}, err
	}
	learned, err := learner.Learn(ctx, data)
	return answer{result: result{State: state(learned)}}, err
}

func (s *Server) predict(ctx context.Context, builder assemble.Builder, call exchange) (answer, error) {
	predictor, buildErr := builder.Predictor(call.Spec, call.Run, call.listener)
	if call.Call == callApply {
		predictor, buildErr = builder.Fitted(call.Spec, interfaces.State(call.State), call.Run, call.listener)
	}
	data, err := takeDataset(call.input)
	if err := cmp.Or(buildErr, err); err != nil {
		return answer{}, err
	}
	prediction, err := predictor.Predict(ctx, data)
	if err != nil {
		return answer{}, err
	}
	if call.Spec.Task() == interfaces.Complexes {
		table, err := arrowio.EncodeComplexes(prediction)
		return answer{table: table}, err
	}
	reply := answer{result: result{Handle: s.hold(prediction.Links), Size: prediction.Links.Size(), Calibration: prediction.Calibration, SharesMemory: true}}
	if featured, ok := prediction.Links.(interfaces.FeatureMatrix); ok {
		reply.Features = new(featured.Features())
		if len(reply.Features.Protein) > 0 {
			reply.table = arrowio.EncodeVectors(reply.Features.ProteinValues)
		}
	}
	return reply, nil
}

// answerHandle answers the calls that name a matrix or a model.
func (s *Server) answerHandle(ctx context.Context, call exchange) (answer, error) {
	held, found := s.held.Load(call.Handle)
	if found && call.Call == callClose {
		s.held.Delete(call.Handle)
		return answer{}, held.(io.Closer).Close()
	}
	switch held := held.(type) {
	case interfaces.Matrix:
		return answerMatrix(ctx, call, held)
	case interfaces.Model:
		return answerModel(ctx, call, held)
	default:
		return answer{}, fmt.Errorf("nothing has the handle %d", call.Handle)
	}
}

func answerModel(ctx context.Context, call exchange, model interfaces.Model) (answer, error) {
	if saver, ok := model.(interfaces.Saver); ok && call.Call == callSave {
		saved, err := saver.Save(ctx)
		return answer{result: result{State: state(saved)}}, err
	}
	if call.Call != callProbabilities {
		return unsupported, nil
	}
	x, release, err := call.vectors()
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, fs.ErrPermission) {
		return unsupported, nil // the client then sends a table in place of the shared file
	}
	if err != nil {
		return answer{}, err
	}
	defer release()
	probabilities, err := model.Probabilities(ctx, x)
	return answer{table: arrowio.EncodeValues(probabilities)}, err
}

func (call exchange) vectors() (x *interfaces.Vectors, release func(), err error) {
	if call.Shared != nil {
		return call.Shared.open()
	}
	x, err = arrowio.DecodeVectors(call.input)
	return x, func() {}, err
}
