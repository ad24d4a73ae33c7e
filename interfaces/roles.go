// Package interfaces is ppilab's stable API: the four roles that a plugin can
// play, the data that they exchange, and the way a plugin describes itself.
//
// A plugin is a struct with the method of one role. Its tagged fields are its
// parameters, and [Define] turns it into a [Plugin].
//
// Every role keeps three promises. It does not change its arguments. It returns
// soon after its context ends. And it gives the same values for the same data
// and seed, whatever the thread count.
package interfaces

import "context"

// A Kernel measures how alike two proteins are. Any Kernel serves as a link
// predictor as it is. One that returns a [FeatureMatrix] gives learners several
// named columns.
type Kernel interface {
	// Similarity returns a finite score for every pair of data's proteins.
	Similarity(ctx context.Context, data *Dataset) (Matrix, error)
}

// An Embedder describes proteins by vectors.
type Embedder interface {
	// Embed returns one finite row for each of data's proteins, in their order.
	// The result may be cached and shared, so callers must not change it.
	Embed(ctx context.Context, data *Dataset) (*Vectors, error)
}

// A Classifier learns classes from labelled vectors.
type Classifier interface {
	// Fit learns that row i of x is of class y[i]. Classes are numbered from 0,
	// there are at least two, and each occurs. Every call starts afresh.
	Fit(ctx context.Context, x *Vectors, y []int) (Model, error)
}

// A Model is a fitted [Classifier]. It is safe for concurrent use.
type Model interface {
	// Classes returns the number of classes that the model was fitted on.
	Classes() int
	// Probabilities returns, for each row of x in turn, one probability a class.
	// A row's values do not depend on the other rows.
	Probabilities(ctx context.Context, x *Vectors) ([]float64, error)
	// Close frees the model, which may live in another process.
	Close() error
}

// A Predictor predicts links or complexes, as its [Description] says.
type Predictor interface {
	Predict(ctx context.Context, data *Dataset) (*Prediction, error)
}

// A Prediction holds either Links or Complexes.
type Prediction struct {
	// Links ranks every pair of proteins. The caller closes it.
	Links Matrix
	// Calibration may turn the scores of Links into the chance that a pair is found
	// when the network grows by a tenth.
	Calibration *Calibration
	// Complexes are in any order; a higher score is better.
	Complexes []Complex
	// Evidence may give further columns, with one row for each of Complexes.
	Evidence Table
}
