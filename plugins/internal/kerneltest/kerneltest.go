// Package kerneltest compares a kernel with its formula, for the kernels' tests.
package kerneltest

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strconv"
	"sync"
	"testing"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/linalg"
)

// Expect fails the test unless the kernel's rows, its entries and its factors, if
// it has any, all give want for every pair of distinct proteins.
func Expect(t *testing.T, kernel interfaces.Kernel, data *interfaces.Dataset, want func(a, b int32) float64) {
	t.Helper()
	m, err := kernel.Similarity(t.Context(), data)
	if err != nil {
		t.Fatal(err)
	}
	expectMatrix(t, "the matrix", m, want)
	factors, err := interfaces.FactorsOf(t.Context(), m)
	if err == nil && factors != nil {
		if m, err = linalg.FromFactors(t.Context(), interfaces.Env{}, m.Size(), *factors); err == nil {
			expectMatrix(t, "the factors", m, want)
		}
	}
	if err != nil {
		t.Fatal(err)
	}
}

func expectMatrix(t *testing.T, what string, m interfaces.Matrix, want func(a, b int32) float64) {
	t.Helper()
	n := m.Size()
	pairs, rows, entries := make([]interfaces.Pair, n*n), make([]float64, n*n), make([]float64, n*n)
	for i := range pairs {
		pairs[i] = interfaces.Pair{A: int32(i / n), B: int32(i % n)}
	}
	if err := cmp.Or(m.Rows(t.Context(), interfaces.Block{End: n}, rows), m.Entries(t.Context(), pairs, entries)); err != nil {
		t.Fatal(err)
	}
	for i, pair := range pairs {
		if pair.A == pair.B {
			continue
		}
		if value := want(pair.A, pair.B); !(math.Abs(rows[i]-value)+math.Abs(entries[i]-value) < 1e-9) {
			t.Fatalf("for %v, the rows of %s give %g and the entries %g, want %g", pair, what, rows[i], entries[i], value)
		}
	}
}

// A Log is a sink that keeps the notes, and the last table of each name.
type Log struct {
	mutex  sync.Mutex
	Notes  []string
	Tables map[string]interfaces.Table
}

// NewLog returns an empty log.
func NewLog() *Log { return &Log{Tables: map[string]interfaces.Table{}} }

// Progress implements [interfaces.Sink].
func (*Log) Progress(string, int, int) {}

// Note implements [interfaces.Sink].
func (l *Log) Note(text string) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	l.Notes = append(l.Notes, text)
}

// Record implements [interfaces.Sink].
func (l *Log) Record(name string, table interfaces.Table) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	l.Tables[name] = table
}

// Covered returns the count in the table "coverage".
func (l *Log) Covered() int64 { return l.Tables["coverage"].Values("covered").([]int64)[0] }

// Weights returns the weights in the table "weights".
func (l *Log) Weights() []float64 { return l.Tables["weights"].Values("weight").([]float64) }

// A Formula is a kernel without factors.
type Formula func(data *interfaces.Dataset, a, b int32) float64

// Similarity implements [interfaces.Kernel].
func (f Formula) Similarity(_ context.Context, data *interfaces.Dataset) (interfaces.Matrix, error) {
	return interfaces.PairScores(len(data.Proteins), func(a, b int32) float64 { return f(data, a, b) }), nil
}

// Scaled returns a kernel's values as a fusion takes them: from 0 to 1 off the diagonal.
func Scaled(t *testing.T, kernel interfaces.Kernel, data *interfaces.Dataset) func(a, b int32) float64 {
	t.Helper()
	m, err := kernel.Similarity(t.Context(), data)
	if err != nil {
		t.Fatal(err)
	}
	values, err := linalg.ToDense(t.Context(), interfaces.Env{}, m)
	if err != nil {
		t.Fatal(err)
	}
	var offDiagonal []float64
	for a := range m.Size() {
		offDiagonal = append(offDiagonal, values.RawRowView(a)[:a]...)
	}
	low, high := slices.Min(offDiagonal), slices.Max(offDiagonal)
	return func(a, b int32) float64 { return (values.At(int(a), int(b)) - low) / cmp.Or(high-low, 1) }
}

// List names kernels by their position.
func List(kernels ...interfaces.Kernel) (list []interfaces.Named[interfaces.Kernel]) {
	for i, kernel := range kernels {
		list = append(list, interfaces.Named[interfaces.Kernel]{Name: strconv.Itoa(i), Part: kernel})
	}
	return list
}
