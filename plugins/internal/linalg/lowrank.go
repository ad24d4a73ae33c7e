package linalg

import (
	"context"
	"math"
	"slices"
	"sync"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/simd"
)

// lowRank is U·C·Uᵀ written as left·rightᵀ, in a way that rounds (i, j) and
// (j, i) alike. Proteins with equal rows of U therefore get equal scores.
type lowRank struct {
	left, right *mat.Dense
	packed      func() *panels // right, packed when the first rows are asked for
}

func newLowRank(ctx context.Context, env interfaces.Env, u *mat.Dense, c *mat.SymDense) (*lowRank, error) {
	middle := mat.DenseCopyOf(c)
	if isWhole(middle) && isWhole(u) {
		// Nothing is rounded, so sums such as kᵢ + kⱼ tie exactly.
		left, err := Product(ctx, env, u, middle)
		return lowRankOf(left, u), err
	}
	root, signs, err := signedRoot(ctx, middle, columnSizes(u))
	if err != nil {
		return nil, err
	}
	right, err := Product(ctx, env, u, root.T())
	if err != nil {
		return nil, err
	}
	return lowRankOf(withSigns(right, signs), right), nil
}

func lowRankOf(left, right *mat.Dense) *lowRank {
	return &lowRank{left, right, sync.OnceValue(func() *panels {
		var p panels
		p.pack(viewOf(right), simd.TileColumns)
		return &p
	})}
}

// SignedProducts returns U·diag(signs)·Uᵀ, and keeps u. Nil signs are all 1.
func SignedProducts(u *mat.Dense, signs []float64) interfaces.Matrix {
	// The wrapper hides the factors, which are not filled in.
	return struct{ interfaces.Matrix }{&factored{n: u.RawMatrix().Rows, lowRank: lowRankOf(withSigns(u, signs), u)}}
}

// withSigns returns u with each column times its sign, which may be u itself.
func withSigns(u *mat.Dense, signs []float64) *mat.Dense {
	if !slices.Contains(signs, -1) {
		return u
	}
	signed := mat.DenseCopyOf(u)
	for i := range signed.RawMatrix().Rows {
		floats.Mul(signed.RawRowView(i), signs)
	}
	return signed
}

func isWhole(m *mat.Dense) bool {
	for i := range m.RawMatrix().Rows {
		if slices.ContainsFunc(m.RawRowView(i), func(x float64) bool { return x != math.Trunc(x) }) {
			return false
		}
	}
	return true
}

// columnSizes returns for each column a power of two near its largest magnitude.
func columnSizes(u *mat.Dense) []float64 {
	rows, rank := u.Dims()
	sizes := make([]float64, rank)
	for i := range rows {
		for j, x := range u.RawRowView(i) {
			if x = math.Abs(x); x > sizes[j] {
				sizes[j] = x
			}
		}
	}
	for j, size := range sizes {
		_, exponent := math.Frexp(size)
		sizes[j] = math.Ldexp(1, exponent)
	}
	return sizes
}

func (m *lowRank) rows(block interfaces.Block, dst []float64) {
	n, _ := m.right.Dims()
	var left panels
	for start := block.Start; start < block.End; start += blockRows {
		end := min(start+blockRows, block.End)
		left.pack(viewOf(m.left).rowRange(start, end), simd.TileRows)
		rows := view{dst[(start-block.Start)*n:], end - start, n, n, 1}
		multiplyPanels(rows, &left, m.packed(), block.FirstColumn(start), n, false)
	}
}

// entries gives the same bits as rows.
func (m *lowRank) entries(pairs []interfaces.Pair, dst []float64) {
	var a, b [4][]float64
	var dots [4]float64
	for start := 0; start < len(pairs); start += len(dots) {
		for i := range dots {
			pair := pairs[min(start+i, len(pairs)-1)]
			a[i], b[i] = m.left.RawRowView(int(pair.A)), m.right.RawRowView(int(pair.B))
		}
		simd.FourDots(&dots, &a, &b)
		copy(dst[start:len(pairs)], dots[:])
	}
}
