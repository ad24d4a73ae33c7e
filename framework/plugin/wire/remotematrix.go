package wire

import (
	"cmp"
	"context"

	"github.com/apache/arrow-go/v18/arrow"

	"github.com/ppilab/ppilab/arrowio"
	"github.com/ppilab/ppilab/framework/plugin/assemble"
	"github.com/ppilab/ppilab/framework/predict/rank"
	"github.com/ppilab/ppilab/interfaces"
)

// A remoteMatrix checks every value as it arrives, so that a fault is laid at
// the door of the plugin that made it.
type remoteMatrix struct {
	held
	n int
}

// matrix returns the stand-in for the matrix of a reply.
func (r remote) matrix(reply result, output arrowio.Batches) (m interfaces.Matrix, err error) {
	score := remoteMatrix{r.hold(reply), reply.Size}
	if reply.Features == nil {
		return score, nil
	}
	if len(reply.Features.Protein) > 0 {
		reply.Features.ProteinValues, err = arrowio.DecodeVectors(output)
	}
	return remoteFeatures{score, *reply.Features}, err
}

// remoteFeatures is a remoteMatrix with named columns.
type remoteFeatures struct {
	remoteMatrix
	features interfaces.Features
}

func (m remoteFeatures) Features() interfaces.Features { return m.features }

func (m remoteFeatures) FeatureRows(ctx context.Context, block interfaces.Block, dst [][]float64) error {
	return m.rows(ctx, block, true, dst)
}

func (m remoteFeatures) FeatureEntries(ctx context.Context, pairs []interfaces.Pair, dst [][]float64) error {
	return m.entries(ctx, pairs, true, dst)
}

func (m remoteMatrix) Size() int { return m.n }

func (m remoteMatrix) checkFinite(scores []float64) error {
	if i := assemble.FirstNotFinite(scores); i >= 0 {
		return m.blame(assemble.NotFinite.Errorf("returned %v as a score; scores must be finite", scores[i]))
	}
	return nil
}

func (m remoteMatrix) Rows(ctx context.Context, block interfaces.Block, dst []float64) error {
	return m.rows(ctx, block, false, [][]float64{dst})
}

func (m remoteMatrix) Entries(ctx context.Context, pairs []interfaces.Pair, dst []float64) error {
	return m.entries(ctx, pairs, false, [][]float64{dst})
}

func (m remoteMatrix) rows(ctx context.Context, block interfaces.Block, features bool, dst [][]float64) error {
	var rows [][]float64
	for _, column := range dst {
		for i := range block.Len() {
			rows = append(rows, column[i*m.n+firstColumn(block):(i+1)*m.n])
		}
	}
	req := request{Call: callRows, Handle: m.handle, Start: block.Start, End: block.End, Upper: block.Upper, Features: features}
	if err := m.rowValues(ctx, req, rows, m.n-firstColumn(block)); err != nil {
		return err
	}
	for i, row := range rows {
		if err := m.checkFinite(row[block.FirstColumn(block.Start+i%block.Len())-firstColumn(block):]); err != nil {
			return err
		}
	}
	return nil
}

// rowValues fills rows of one width, through a shared file if that pays.
func (m remoteMatrix) rowValues(ctx context.Context, req request, rows [][]float64, width int) error {
	file := m.shared.room(len(rows) * width * arrow.Float64SizeBytes)
	if file == nil {
		return m.values(ctx, req, nil, rows)
	}
	req.Shared = &sharedRows{file.path, len(rows), width}
	reply, output, err := m.call(ctx, req, nil)
	defer m.shared.giveBack(file, err != nil)
	if err != nil {
		return err
	}
	if reply.Written != len(rows)*width { // a server that cannot reach the file sends a table
		return m.blame(assemble.WrongShape.Mark(arrowio.DecodeValues(output, rows...)))
	}
	for i, row := range rows {
		copy(row, arrow.GetData[float64](file.memory)[i*width:])
	}
	return nil
}

func (m remoteMatrix) entries(ctx context.Context, pairs []interfaces.Pair, features bool, dst [][]float64) error {
	if len(pairs) == 0 {
		return nil
	}
	columns := make([][]float64, len(dst))
	for j := range dst {
		columns[j] = dst[j][:len(pairs)]
	}
	err := m.values(ctx, request{Call: callEntries, Handle: m.handle, Features: features}, arrowio.EncodePairs(pairs, nil), columns)
	for _, column := range columns {
		err = cmp.Or(err, m.checkFinite(column))
	}
	return err
}

// values makes a call whose values fill the slices of dst in turn.
func (m remoteMatrix) values(ctx context.Context, req request, input arrow.RecordBatch, dst [][]float64) error {
	if len(dst) == 0 {
		return nil
	}
	_, output, err := m.call(ctx, req, input)
	if err != nil {
		return err
	}
	return m.blame(assemble.WrongShape.Mark(arrowio.DecodeValues(output, dst...)))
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

func (m remoteMatrix) Top(ctx context.Context, omitted rank.Omitted, k int) ([]interfaces.Edge, bool, error) {
	return m.ranked(ctx, callTop, omitted, k)
}

func (m remoteMatrix) Each(ctx context.Context, omitted rank.Omitted, k int) ([][]interfaces.Edge, bool, error) {
	all, done, err := m.ranked(ctx, callEach, omitted, k)
	lists := make([][]interfaces.Edge, m.n)
	for _, edge := range all {
		lists[edge.A] = append(lists[edge.A], edge)
	}
	return lists, done, err
}

// ranked makes a call that is answered by scored pairs, or not at all.
func (m remoteMatrix) ranked(ctx context.Context, call string, omitted rank.Omitted, k int) ([]interfaces.Edge, bool, error) {
	excluded := make([]interfaces.Pair, 0, omitted.Known.EdgeCount())
	for edge := range omitted.Known.Edges() {
		excluded = append(excluded, edge.Pair)
	}
	reply, output, err := m.call(ctx, request{Call: call, Handle: m.handle, Count: k, Without: omitted.Proteins}, arrowio.EncodePairs(excluded, nil))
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
	edges := make([]interfaces.Edge, len(pairs))
	for i, pair := range pairs {
		if omitted.Has(pair.A, pair.B) { // a server need not know of Without
			return nil, false, nil
		}
		edges[i] = interfaces.Edge{Pair: pair, Weight: scores[i]}
	}
	return edges, true, m.checkFinite(scores)
}
