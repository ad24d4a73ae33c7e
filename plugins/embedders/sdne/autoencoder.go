package sdne

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"gorgonia.org/gorgonia"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/classify"
	"github.com/ppilab/ppilab/plugins/internal/neural"
	"github.com/ppilab/ppilab/plugins/internal/sets"
)

const adamBeta2 = 0.999

type layer struct {
	inputs, outputs int
	weights, biases []float32
}

type autoencoder struct{ encoder, decoder []layer }

func newAutoencoder(widths []int, rng *rand.Rand) autoencoder {
	newLayer := func(inputs, outputs int) layer {
		return layer{inputs, outputs, neural.Glorot(rng, inputs, outputs), make([]float32, outputs)}
	}
	var a autoencoder
	for i, width := range widths[1:] {
		a.encoder = append(a.encoder, newLayer(widths[i], width))
		a.decoder = append(a.decoder, newLayer(width, widths[i]))
	}
	slices.Reverse(a.decoder)
	return a
}

// startAtBaseRates sets each output to the best constant for its column.
// From ½, the first steps would saturate every unit just to bring the outputs down.
func (a autoencoder) startAtBaseRates(network *interfaces.Sparse, beta float64) {
	biases := a.decoder[len(a.decoder)-1].biases
	for j := range biases {
		edges := float64(network.Degree(int32(j)))
		biases[j] = float32(math.Log(beta * beta * (edges + 0.5) / (float64(len(biases)) - edges)))
	}
}

// A stack adds layers to a Gorgonia graph.
type stack struct {
	*neural.Net
	wide    neural.Wide
	ones    *gorgonia.Node // a column, which spreads biases over the batch
	weights gorgonia.Nodes
}

func (m *SDNE) newStack(ctx context.Context, rows *batch) *stack {
	net := neural.New()
	return &stack{Net: net, wide: neural.NewWide(ctx, m.Env), ones: net.Input(slices.Repeat([]float32{1}, rows.size), rows.size, 1)}
}

// activate is the sigmoid less ½. That only shifts the next layer's biases, but
// without it Adam moves all of a unit's weights one way and soon saturates it.
func activate(logits *gorgonia.Node) *gorgonia.Node {
	return gorgonia.Must(gorgonia.Sub(gorgonia.Must(gorgonia.Sigmoid(logits)), gorgonia.NewConstant(float32(0.5))))
}

func (s *stack) encode(rows *batch, layers []layer) (code *gorgonia.Node) {
	code = activate(s.affine(s.Input(rows.dense, rows.size, rows.network.Size()), layers[0], s.wide.SparseProduct))
	for _, l := range layers[1:] {
		code = activate(s.affine(code, l, s.wide.Product))
	}
	return code
}

// decode stops before the last sigmoid.
func (s *stack) decode(code *gorgonia.Node, layers []layer) (logits *gorgonia.Node) {
	logits = s.affine(code, layers[0], s.wide.Product)
	for _, l := range layers[1:] {
		logits = s.affine(activate(logits), l, s.wide.Product)
	}
	return logits
}

func (s *stack) affine(x *gorgonia.Node, l layer, product func(a, b *gorgonia.Node) *gorgonia.Node) *gorgonia.Node {
	weights, biases := s.Weights(l.weights, l.inputs, l.outputs), s.Weights(l.biases, 1, l.outputs)
	s.weights = append(s.weights, weights)
	return gorgonia.Must(gorgonia.Add(product(x, weights), s.wide.SparseProduct(s.ones, biases)))
}

// trainer gives Gorgonia the derivative of each term of the loss, and leaves
// the way back through the layers to it.
func (m *SDNE) trainer(ctx context.Context, model autoencoder, rows *batch) (*neural.Trainer, error) {
	s := m.newStack(ctx, rows)
	code := s.encode(rows, model.encoder)
	logits := s.decode(code, model.decoder)

	secondOrder := s.wide.Each(logits, func(start int, logits, slopes []float32) {
		for k, logit := range logits {
			x, output := float64(rows.dense[start+k]), classify.Sigmoid(float64(max(logit, -20)))
			slope := 2 * (output - x) * output * (1 - output)
			if x > 0 {
				slope *= m.Beta * m.Beta
			}
			slopes[k] = float32(slope)
		}
	})
	// Σ Xᵢⱼ‖yᵢ − yⱼ‖² is 2·tr(YᵀLY).
	firstOrder := gorgonia.Must(gorgonia.Mul(
		gorgonia.NewConstant(float32(4*m.Alpha)), s.wide.SparseProduct(s.Input(rows.laplacian, rows.size, rows.size), code)))

	outputs, slopes := gorgonia.Nodes{logits, code}, gorgonia.Nodes{secondOrder, firstOrder}
	for _, weights := range s.weights {
		outputs, slopes = append(outputs, weights), append(slopes, s.wide.Each(weights, m.penaltySlopes))
	}
	return s.Trainer(outputs, slopes, adamBeta2)
}

func (m *SDNE) penaltySlopes(_ int, weights, slopes []float32) {
	for k, weight := range weights {
		slopes[k] = float32(math.Copysign(m.Nu1, float64(weight)) + m.Nu2*float64(weight))
	}
}

// encodeAll runs the encoder on every protein.
func (m *SDNE) encodeAll(ctx context.Context, model autoencoder, rows *batch) (*interfaces.Vectors, error) {
	s := m.newStack(ctx, rows)
	var codes gorgonia.Value
	gorgonia.Read(s.encode(rows, model.encoder), &codes)
	machine := gorgonia.NewTapeMachine(s.ones.Graph())
	vectors := interfaces.NewVectors(rows.network.Size(), m.Dimensions)
	for proteins := range slices.Chunk(sets.All(vectors.Rows), rows.size) {
		rows.load(proteins)
		machine.Reset()
		if err := machine.RunAll(); err != nil {
			return nil, cmp.Or(ctx.Err(), err)
		}
		copy(vectors.Data[int(proteins[0])*m.Dimensions:], neural.Floats(codes))
	}
	return vectors, nil
}

// A batch holds the inputs of one step.
type batch struct {
	network   *interfaces.Sparse
	size      int
	dense     []float32 // the proteins' rows of the adjacency matrix
	laplacian []float32 // of the network among them
}

func newBatch(network *interfaces.Sparse, size int) *batch {
	return &batch{network, size, make([]float32, size*network.Size()), make([]float32, size*size)}
}

func (b *batch) load(proteins []int32) {
	clear(b.dense)
	for i, protein := range proteins {
		row, weights := b.dense[i*b.network.Size():], b.network.Weights(protein)
		for k, partner := range b.network.Neighbors(protein) {
			row[partner] = float32(weights[k])
		}
		degree := float32(0)
		for j, other := range proteins {
			b.laplacian[i*b.size+j] = -row[other]
			degree += row[other]
		}
		b.laplacian[i*b.size+i] = degree
	}
}
