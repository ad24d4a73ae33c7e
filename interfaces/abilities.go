package interfaces

import (
	"context"
	"slices"
)

// An Ability is something optional that a plugin declares in its [Description].
type Ability string

// The abilities.
const (
	// Weights says that an [ExampleFitter] reads [Examples.Weights].
	Weights Ability = "weights"
	// Offsets says that an [ExampleFitter] reads [Examples.Offsets].
	Offsets Ability = "offsets"
	// Linear says that a classifier's log odds of two classes are linear in a row.
	Linear Ability = "linear"
	// Saves says that a classifier is a [Loader], or that a predictor is a [Learner].
	Saves Ability = "saves"
)

// Abilities lists every [Ability].
func Abilities() []Ability { return []Ability{Weights, Offsets, Linear, Saves} }

// A Declaration is what a plugin may know about one of its parts.
type Declaration struct {
	// Name is what the user calls the part.
	Name      string
	Abilities []Ability
	// IgnoresNetwork says that neither it nor its own parts read the network, so
	// that one result serves for every network of the same proteins.
	IgnoresNetwork bool
	// Reads lists the given inputs that it or its own parts read.
	Reads []Input
	// Outside says that it runs in another process, where each call has a price.
	Outside bool
}

// Can reports whether the ability is declared.
func (d Declaration) Can(ability Ability) bool { return slices.Contains(d.Abilities, ability) }

// Declared returns what a part declares. Of a value that the host did not
// build, nothing is known unless it has the method Declaration() Declaration.
func Declared(part any) Declaration {
	if declarer, ok := part.(interface{ Declaration() Declaration }); ok {
		return declarer.Declaration()
	}
	return Declaration{}
}

// A Loader is a [Classifier] whose models are each a [Saver].
type Loader interface {
	// Load returns the model that saved the state. The state comes from a user's
	// file, so one that does not fit is an error and never a panic.
	Load(ctx context.Context, state State) (Model, error)
}

// A Saver is a [Model] that can hand over what it has learned.
type Saver interface {
	Save(ctx context.Context) (State, error)
}

// A BulkModel is a [Model] of two classes that scores without allocating, fast
// enough to be asked about all pairs of proteins.
type BulkModel interface {
	// AddLogOdds adds the log odds of class 1 for each row of x to dst.
	AddLogOdds(x *Vectors, dst []float64)
}

// A Learner is a [Predictor] that can fit apart from applying. Predict gives
// what Apply gives with the state that Learn returns for the same data.
type Learner interface {
	Learn(ctx context.Context, data *Dataset) (State, error)
	// Apply predicts without training. The data may be of other proteins.
	Apply(ctx context.Context, data *Dataset, state State) (*Prediction, error)
}
