package interfaces

import (
	"context"
	"errors"
	"fmt"
	"slices"
)

// Features names the columns by which a [FeatureMatrix] describes a pair (A, B).
// A learner puts the kernel's name before each.
type Features struct {
	// Pair names the columns that depend on both proteins.
	Pair []string `json:"pair,omitempty"`
	// Reversed gives, for each of Pair, the column that holds its value for
	// (B, A). That is itself for a symmetric one, and nil says that all are.
	Reversed []int `json:"reversed,omitempty"`
	// Protein names the columns that depend on one protein, such as its degree.
	// A learner sees each for both proteins.
	Protein []string `json:"protein,omitempty"`
	// ProteinValues has a row for each protein and a column for each of Protein.
	ProteinValues *Vectors `json:"-"`
}

// A FeatureMatrix is the result of a kernel that gives several named columns.
// Learners read those; the [Matrix] is its score when it is used alone.
//
// All values are finite, so where one can be missing, another column says so.
type FeatureMatrix interface {
	Matrix
	Features() Features
	// FeatureRows is [Matrix.Rows] with one dst for each of [Features.Pair]. The row is A.
	FeatureRows(ctx context.Context, block Block, dst [][]float64) error
	// FeatureEntries is [Matrix.Entries] with one dst for each of [Features.Pair].
	FeatureEntries(ctx context.Context, pairs []Pair, dst [][]float64) error
}

// FeaturesOf returns the columns of m. A plain matrix is one column without a name.
func FeaturesOf(m Matrix) FeatureMatrix {
	if featured, ok := m.(FeatureMatrix); ok {
		return featured
	}
	return WithFeatures(m, Features{Pair: []string{""}}, m)
}

// WithFeatures returns score with columns, one for each of features.Pair. Score
// may be among them. Closing the result closes all, and score last.
func WithFeatures(score Matrix, features Features, columns ...Matrix) FeatureMatrix {
	return &featureMatrix{score, features, columns}
}

type featureMatrix struct {
	Matrix
	features Features
	columns  []Matrix
}

func (m *featureMatrix) Features() Features { return m.features }

func (m *featureMatrix) FeatureRows(ctx context.Context, block Block, dst [][]float64) error {
	for j, column := range m.columns {
		if err := column.Rows(ctx, block, dst[j]); err != nil {
			return err
		}
	}
	return nil
}

func (m *featureMatrix) FeatureEntries(ctx context.Context, pairs []Pair, dst [][]float64) error {
	for j, column := range m.columns {
		if err := column.Entries(ctx, pairs, dst[j]); err != nil {
			return err
		}
	}
	return nil
}

func (m *featureMatrix) Factors(ctx context.Context) (*Factors, error) {
	return FactorsOf(ctx, m.Matrix)
}

func (m *featureMatrix) Explain(ctx context.Context, pairs []Pair) (Table, error) {
	return Explain(ctx, m.Matrix, pairs)
}

func (m *featureMatrix) Close() (err error) {
	for _, column := range m.columns {
		err = errors.Join(err, column.Close())
	}
	return errors.Join(err, m.Matrix.Close())
}

// Check reports what is wrong with the features of a matrix over n proteins.
func (f Features) Check(n int) error {
	names := slices.Sorted(slices.Values(slices.Concat(f.Pair, f.Protein)))
	if len(names) == 0 || len(slices.Compact(slices.Clone(names))) < len(names) {
		return fmt.Errorf("returned the columns %q; there must be at least one, and their names must differ", names)
	}
	if f.Reversed != nil && len(f.Reversed) != len(f.Pair) {
		return fmt.Errorf("returned %d reversed columns for %d", len(f.Reversed), len(f.Pair))
	}
	for j, other := range f.Reversed {
		if other < 0 || other >= len(f.Pair) || f.Reversed[other] != j {
			return fmt.Errorf("the column %q is not the reverse of its own reverse", f.Pair[j])
		}
	}
	if v := f.ProteinValues; len(f.Protein) > 0 && (v == nil || v.Rows != n || v.Dim != len(f.Protein) || len(v.Data) != n*v.Dim) {
		return fmt.Errorf("returned the wrong shape: the columns %q need one value each for %d proteins", f.Protein, n)
	}
	return nil
}
