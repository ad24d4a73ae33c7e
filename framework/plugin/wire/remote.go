package wire

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"sync/atomic"
	"time"

	"github.com/apache/arrow-go/v18/arrow"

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

func (r remote) callOn(ctx context.Context, req request, data *interfaces.Dataset) (result, arrowio.Batches, error) {
	input, err := arrowio.EncodeDataset(data)
	if err != nil {
		return result{}, arrowio.Batches{}, err
	}
	req.Spec = r.spec
	return r.call(ctx, req, input)
}

type remoteKernel struct{ remote }

func (k remoteKernel) Similarity(ctx context.Context, data *interfaces.Dataset) (interfaces.Matrix, error) {
	reply, output, err := k.callOn(ctx, request{Call: callSimilarity}, data)
	if err != nil {
		return nil, err
	}
	return k.matrix(reply, output)
}

type remoteEmbedder struct{ remote }

func (e remoteEmbedder) Embed(ctx context.Context, data *interfaces.Dataset) (*interfaces.Vectors, error) {
	_, output, err := e.callOn(ctx, request{Call: callEmbed}, data)
	if err != nil {
		return nil, err
	}
	return arrowio.DecodeVectors(output)
}

type remotePredictor struct{ remote }

func (p remotePredictor) Predict(ctx context.Context, data *interfaces.Dataset) (*interfaces.Prediction, error) {
	return p.predict(ctx, request{Call: callPredict}, data)
}

func (p remotePredictor) Learn(ctx context.Context, data *interfaces.Dataset) (interfaces.State, error) {
	reply, _, err := p.callOn(ctx, request{Call: callLearn}, data)
	return interfaces.State(reply.State), err
}

func (p remotePredictor) Apply(ctx context.Context, data *interfaces.Dataset, learned interfaces.State) (*interfaces.Prediction, error) {
	return p.predict(ctx, request{Call: callApply, State: state(learned)}, data)
}

func (p remotePredictor) predict(ctx context.Context, req request, data *interfaces.Dataset) (*interfaces.Prediction, error) {
	reply, output, err := p.callOn(ctx, req, data)
	if err != nil {
		return nil, err
	}
	if p.spec.Predicts == interfaces.Complexes {
		return arrowio.DecodeComplexes(output, len(data.Proteins))
	}
	links, err := p.matrix(reply, output)
	return &interfaces.Prediction{Links: links, Calibration: reply.Calibration}, err
}

type remoteClassifier struct{ remote }

func (c remoteClassifier) Fit(ctx context.Context, x *interfaces.Vectors, y []int) (interfaces.Model, error) {
	return c.FitExamples(ctx, interfaces.Examples{X: x, Y: y})
}

func (c remoteClassifier) FitExamples(ctx context.Context, examples interfaces.Examples) (interfaces.Model, error) {
	input, err := arrowio.EncodeExamples(examples)
	if err != nil {
		return nil, err
	}
	return c.model(c.call(ctx, request{Call: callFit, Spec: c.spec}, input))
}

func (c remoteClassifier) Load(ctx context.Context, saved interfaces.State) (interfaces.Model, error) {
	return c.model(c.call(ctx, request{Call: callLoad, Spec: c.spec, State: state(saved)}, nil))
}

func (c remoteClassifier) model(reply result, _ arrowio.Batches, err error) (interfaces.Model, error) {
	if err != nil {
		return nil, err
	}
	return remoteModel{c.hold(reply), reply.Classes}, nil
}

// held is something that stays in the server until it is closed.
type held struct {
	remote
	handle int64
	closed *atomic.Bool
	shared *sharedFiles // nil if the server uses only its socket
}

func (r remote) hold(reply result) held {
	h := held{remote: r, handle: reply.Handle, closed: new(atomic.Bool)}
	if reply.SharesMemory {
		// For a server that the host started, that folder is private and is removed after the run.
		h.shared = &sharedFiles{folder: filepath.Dir(r.spec.Socket)}
	}
	return h
}

func (h held) Close() error {
	if h.closed.Swap(true) {
		return nil
	}
	h.shared.close()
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

func (m remoteModel) Save(ctx context.Context) (interfaces.State, error) {
	reply, _, err := m.call(ctx, request{Call: callSave, Handle: m.handle}, nil)
	if reply.Unsupported {
		return nil, m.blame(interfaces.Invalidf("it does not offer to save what it learns"))
	}
	return interfaces.State(reply.State), err
}

func (m remoteModel) Probabilities(ctx context.Context, x *interfaces.Vectors) ([]float64, error) {
	if x.Rows == 0 {
		return nil, nil
	}
	if x.Missing != nil || m.shared == nil {
		return m.askBySocket(ctx, x)
	}
	return m.ProbabilitiesOf(ctx, x.Rows, x.Dim, func(values []float32) { copy(values, x.Data) })
}

// ProbabilitiesOf is Probabilities for rows that fill makes, where the server can read them.
func (m remoteModel) ProbabilitiesOf(ctx context.Context, rows, dim int, fill func(values []float32)) ([]float64, error) {
	file := m.shared.room(rows * dim * arrow.Float32SizeBytes)
	if file == nil {
		x := interfaces.NewVectors(rows, dim)
		fill(x.Data)
		return m.askBySocket(ctx, x)
	}
	values := arrow.GetData[float32](file.memory)[:rows*dim]
	fill(values)
	reply, output, err := m.call(ctx, request{Call: callProbabilities, Handle: m.handle, Shared: &sharedRows{file.path, rows, dim}}, nil)
	defer m.shared.giveBack(file, err != nil)
	if err != nil {
		return nil, err
	}
	if reply.Unsupported { // it cannot reach the file, as from another container
		m.shared.close()
		return m.askBySocket(ctx, &interfaces.Vectors{Rows: rows, Dim: dim, Data: slices.Clone(values)})
	}
	return m.decode(output, rows)
}

func (m remoteModel) askBySocket(ctx context.Context, x *interfaces.Vectors) ([]float64, error) {
	_, output, err := m.call(ctx, request{Call: callProbabilities, Handle: m.handle}, arrowio.EncodeVectors(x))
	if err != nil {
		return nil, err
	}
	return m.decode(output, x.Rows)
}

// decode returns the checked probabilities of so many rows.
func (m remoteModel) decode(output arrowio.Batches, rows int) ([]float64, error) {
	probabilities := make([]float64, rows*m.classes)
	if err := arrowio.DecodeValues(output, probabilities); err != nil {
		return nil, m.blame(assemble.WrongShape.Mark(err))
	}
	if i := assemble.FirstNotFinite(probabilities); i >= 0 {
		return nil, m.blame(assemble.NotFinite.Errorf("returned %v as a probability; it must be from 0 to 1", probabilities[i]))
	}
	const rounding = 1e-6
	if i := slices.IndexFunc(probabilities, func(p float64) bool { return p < -rounding || p > 1+rounding }); i >= 0 {
		return nil, m.blame(assemble.WrongShape.Errorf("returned %v as a probability; it must be from 0 to 1", probabilities[i]))
	}
	return probabilities, nil
}
