package interfaces

import (
	"context"

	"gonum.org/v1/gonum/mat"
)

// A Matrix is a symmetric protein-by-protein score, handed out in pieces so
// that nobody need hold n² values. Its values are finite, and the diagonal
// means nothing to a ranking.
//
// It is safe for concurrent use. Callers ask from several goroutines at once, so
// Rows and Entries have no need of threads of their own. A value does not depend
// on what else was asked for with it, and the two agree up to rounding.
type Matrix interface {
	// Size returns the number of proteins, n.
	Size() int
	// Rows overwrites dst with the block's rows, each n long.
	Rows(ctx context.Context, block Block, dst []float64) error
	// Entries overwrites dst with the score of each pair. Callers put first the
	// protein that pairs share, so a matrix that pays by the row should take A's.
	Entries(ctx context.Context, pairs []Pair, dst []float64) error
	// Close frees the matrix, which may live in another process. It may be called again.
	Close() error
}

// A Block is the rows from Start up to End.
type Block struct {
	Start, End int
	// Upper says that the caller reads each row from the diagonal on, so that
	// the values before it may be left as they are.
	Upper bool
}

// Len returns the number of rows.
func (b Block) Len() int { return b.End - b.Start }

// FirstColumn returns where the caller starts to read the given row.
func (b Block) FirstColumn(row int) int {
	if b.Upper {
		return row
	}
	return 0
}

// Blocks cuts the n rows of a matrix into blocks of a few megabytes.
func Blocks(n int, upper bool) []Block {
	// Large enough to pay for a call to another process, small enough to stay in cache.
	const valuesPerBlock = 1 << 19
	rows := max(1, valuesPerBlock/max(n, 1))
	var blocks []Block
	for start := 0; start < n; start += rows {
		blocks = append(blocks, Block{start, min(start+rows, n), upper})
	}
	return blocks
}

// Factors is a matrix in the form Sparse + U·C·Uᵀ, its diagonal included.
type Factors struct {
	Sparse *Sparse       // nil if there is no sparse part
	U      *mat.Dense    // n by rank; nil if there is no low-rank part
	C      *mat.SymDense // rank by rank; nil when U is
}

// A Factored matrix can hand over its structure, which spares its users n² work.
type Factored interface {
	// Factors returns nil if the matrix turns out to have none.
	Factors(ctx context.Context) (*Factors, error)
}

// FactorsOf returns the factors of m, or nil if it has none.
func FactorsOf(ctx context.Context, m Matrix) (*Factors, error) {
	if factored, ok := m.(Factored); ok {
		return factored.Factors(ctx)
	}
	return nil, nil
}

// An Explainer is a matrix that can give the evidence for its scores.
type Explainer interface {
	// Explain returns columns with one row for each pair.
	Explain(ctx context.Context, pairs []Pair) (Table, error)
}

// Explain returns the evidence that m has for the pairs, which may be none.
func Explain(ctx context.Context, m Matrix, pairs []Pair) (Table, error) {
	if explainer, ok := m.(Explainer); ok {
		return explainer.Explain(ctx, pairs)
	}
	return nil, nil
}

// PairScores returns the n by n matrix whose entries score gives. The function
// is called with a ≤ b, from several goroutines at once.
func PairScores(n int, score func(a, b int32) float64) Matrix { return pairScores{n, score} }

type pairScores struct {
	n     int
	score func(a, b int32) float64
}

func (m pairScores) Size() int    { return m.n }
func (m pairScores) Close() error { return nil }

func (m pairScores) Rows(ctx context.Context, block Block, dst []float64) error {
	for a := block.Start; a < block.End && ctx.Err() == nil; a++ {
		row := dst[(a-block.Start)*m.n:][:m.n]
		for b := block.FirstColumn(a); b < m.n; b++ {
			row[b] = m.score(int32(min(a, b)), int32(max(a, b)))
		}
	}
	return ctx.Err()
}

func (m pairScores) Entries(ctx context.Context, pairs []Pair, dst []float64) error {
	for i, p := range pairs {
		dst[i] = m.score(min(p.A, p.B), max(p.A, p.B))
	}
	return ctx.Err()
}
