package wire

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/ppilab/ppilab/arrowio"
	"github.com/ppilab/ppilab/framework/plugin/assemble"
	"github.com/ppilab/ppilab/framework/plugin/catalog"
	"github.com/ppilab/ppilab/interfaces"
)

// closeTimeout keeps a stuck plugin from holding up an interrupted run.
const closeTimeout = 200 * time.Millisecond

// Remote returns a stand-in, with the interface of the spec's kind, for a plugin
// that another process serves.
func (c *Client) Remote(spec *catalog.Spec, run assemble.Run, listener assemble.Listener) (any, error) {
	r := remote{c, spec, run, listener}
	switch spec.Kind {
	case interfaces.KindKernel:
		return remoteKernel{r}, nil
	case interfaces.KindClassifier:
		return remoteClassifier{r}, nil
	case interfaces.KindPredictor:
		return remotePredictor{r}, nil
	case interfaces.KindEmbedder:
		// The caller holds the lock of this embedding's cache file.
		r.run.CacheDir = ""
		return remoteEmbedder{r}, nil
	default:
		return nil, fmt.Errorf("unknown kind %q", spec.Kind)
	}
}

func (r remote) callOn(ctx context.Context, call string, data *interfaces.Dataset) (result, arrowio.Batches, error) {
	input, err := arrowio.EncodeDataset(data)
	if err != nil {
		return result{}, arrowio.Batches{}, err
	}
	return r.call(ctx, request{Call: call, Spec: r.spec}, input)
}

type remoteKernel struct{ remote }

func (k remoteKernel) Similarity(ctx context.Context, data *interfaces.Dataset) (interfaces.Matrix, error) {
	reply, _, err := k.callOn(ctx, callSimilarity, data)
	if err != nil {
		return nil, err
	}
	return remoteMatrix{held{k.remote, reply.Handle}, reply.Size}, nil
}

type remoteEmbedder struct{ remote }

func (e remoteEmbedder) Embed(ctx context.Context, data *interfaces.Dataset) (*interfaces.Vectors, error) {
	_, output, err := e.callOn(ctx, callEmbed, data)
	if err != nil {
		return nil, err
	}
	vectors, _, err := arrowio.DecodeVectors(output)
	return vectors, err
}

type remotePredictor struct{ remote }

func (p remotePredictor) Predict(ctx context.Context, data *interfaces.Dataset) (*interfaces.Prediction, error) {
	reply, output, err := p.callOn(ctx, callPredict, data)
	if err != nil {
		return nil, err
	}
	if p.spec.Predicts == interfaces.Links {
		return &interfaces.Prediction{Links: remoteMatrix{held{p.remote, reply.Handle}, reply.Size}}, nil
	}
	return arrowio.DecodeComplexes(output, len(data.Proteins))
}

type remoteClassifier struct{ remote }

func (c remoteClassifier) Fit(ctx context.Context, x *interfaces.Vectors, y []int) (interfaces.Model, error) {
	reply, _, err := c.call(ctx, request{Call: callFit, Spec: c.spec}, arrowio.EncodeVectors(x, y))
	if err != nil {
		return nil, err
	}
	return remoteModel{held{c.remote, reply.Handle}, reply.Classes}, nil
}

// held is something that stays in the server until it is closed.
type held struct {
	remote
	handle int64
}

func (h held) Close() error {
	ctx, cancel := context.WithTimeout(context.Background(), closeTimeout)
	defer cancel()
	if _, _, err := h.call(ctx, request{Call: callClose, Handle: h.handle}, nil); ctx.Err() == nil {
		return err
	}
	return nil
}

type remoteModel struct {
	held
	classes int
}

func (m remoteModel) Classes() int { return m.classes }

func (m remoteModel) Probabilities(ctx context.Context, x *interfaces.Vectors) ([]float64, error) {
	if x.Rows == 0 {
		return nil, nil
	}
	_, output, err := m.call(ctx, request{Call: callProbabilities, Handle: m.handle}, arrowio.EncodeVectors(x, nil))
	if err != nil {
		return nil, err
	}
	probabilities := make([]float64, x.Rows*m.classes)
	if err := arrowio.DecodeValues(output, probabilities); err != nil {
		return nil, m.blame(err)
	}
	const rounding = 1e-6
	if i := slices.IndexFunc(probabilities, func(p float64) bool { return !(p >= -rounding && p <= 1+rounding) }); i >= 0 {
		return nil, m.blame(fmt.Errorf("returned %v as a probability; it must be from 0 to 1", probabilities[i]))
	}
	return probabilities, nil
}
