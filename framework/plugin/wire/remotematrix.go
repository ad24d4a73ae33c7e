package wire

import (
	"context"
	"fmt"

	"github.com/ppilab/ppilab/arrowio"
	"github.com/ppilab/ppilab/framework/plugin/assemble"
	"github.com/ppilab/ppilab/interfaces"
)

// A remoteMatrix checks every value as it arrives, so that a fault is laid at
// the door of the plugin that made it.
type remoteMatrix struct {
	held
	n int
}

func (m remoteMatrix) Size() int { return m.n }

func (m remoteMatrix) checkFinite(scores []float64) error {
	if i := assemble.FirstNotFinite(scores); i >= 0 {
		return m.blame(fmt.Errorf("returned %v as a score; scores must be finite", scores[i]))
	}
	return nil
}

func (m remoteMatrix) Rows(ctx context.Context, block interfaces.Block, dst []float64) error {
	req := request{Call: callRows, Handle: m.handle, Start: block.Start, End: block.End, Upper: block.Upper}
	_, output, err := m.call(ctx, req, nil)
	if err != nil {
		return err
	}
	first := firstColumn(block)
	width := m.n - first
	if err := arrowio.DecodeValues(output, dst[:block.Len()*width]); err != nil {
		return m.blame(err)
	}
	// Spread the packed rows out in place, the last one first.
	for i := block.Len() - 1; i >= 0; i-- {
		row := dst[i*m.n:][:m.n]
		copy(row[first:], dst[i*width:][:width])
		if err := m.checkFinite(row[block.FirstColumn(block.Start+i):]); err != nil {
			return err
		}
	}
	return nil
}

func (m remoteMatrix) Entries(ctx context.Context, pairs []interfaces.Pair, dst []float64) error {
	if len(pairs) == 0 {
		return nil
	}
	_, output, err := m.call(ctx, request{Call: callEntries, Handle: m.handle}, arrowio.EncodePairs(pairs, nil))
	if err != nil {
		return err
	}
	if err := arrowio.DecodeValues(output, dst[:len(pairs)]); err != nil {
		return m.blame(err)
	}
	return m.checkFinite(dst[:len(pairs)])
}

func (m remoteMatrix) Factors(ctx context.Context) (*interfaces.Factors, error) {
	reply, output, err := m.call(ctx, request{Call: callFactors, Handle: m.handle}, nil)
	if err != nil || reply.Unsupported {
		return nil, err
	}
	factors, err := arrowio.DecodeFactors(output, m.n)
	if err != nil {
		return nil, m.blame(err)
	}
	if factors.Sparse != nil {
		err = m.checkFinite(factors.Sparse.Value)
	}
	if factors.U != nil && err == nil {
		err = m.checkFinite(factors.U.RawMatrix().Data)
	}
	return factors, err
}

func (m remoteMatrix) Explain(ctx context.Context, pairs []interfaces.Pair) (interfaces.Table, error) {
	_, output, err := m.call(ctx, request{Call: callExplain, Handle: m.handle}, arrowio.EncodePairs(pairs, nil))
	if err != nil {
		return nil, err
	}
	evidence := arrowio.DecodeTable(output)
	return evidence, m.blame(assemble.CheckRows(evidence, len(pairs)))
}

func (m remoteMatrix) Top(ctx context.Context, known *interfaces.Sparse, k int) ([]interfaces.Edge, bool, error) {
	var excluded []interfaces.Pair
	for edge := range known.Edges() {
		excluded = append(excluded, edge.Pair)
	}
	reply, output, err := m.call(ctx, request{Call: callTop, Handle: m.handle, Count: k}, arrowio.EncodePairs(excluded, nil))
	if err != nil || reply.Unsupported {
		return nil, false, err
	}
	pairs, err := arrowio.DecodePairs(output, m.n)
	scores := make([]float64, len(pairs))
	if err == nil {
		err = arrowio.DecodeValues(output, scores)
	}
	if err != nil {
		return nil, false, m.blame(err)
	}
	top := make([]interfaces.Edge, len(pairs))
	for i, pair := range pairs {
		top[i] = interfaces.Edge{Pair: pair, Weight: scores[i]}
	}
	return top, true, m.checkFinite(scores)
}
