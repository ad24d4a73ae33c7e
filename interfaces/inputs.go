package interfaces

import (
	"fmt"
	"slices"
)

// An Input names something that a [Dataset] may hold beside its network. The
// name of a built-in one is that of the flag which supplies it.
type Input string

// The built-in inputs. [BuiltinInputs] gives their shapes.
const (
	Known         Input = "known"
	GO            Input = "go"
	Domains       Input = "domains"
	Expression    Input = "expression"
	GivenVectors  Input = "vectors"
	BLAST         Input = "blast"
	Sequences     Input = "sequences"
	Evidence      Input = "evidence"
	Interologs    Input = "interologs"
	Elution       Input = "elution"
	Purifications Input = "purifications"
	Baits         Input = "baits"
	Sources       Input = "sources"
	Studies       Input = "studies"
)

// A Shape says what an input looks like, and so where a [Dataset] keeps it.
type Shape string

// The shapes, with the field of [Dataset] for each.
const (
	ShapeComplexes  Shape = "complexes"  // Complexes; only for [Known]
	ShapeTerms      Shape = "terms"      // Terms
	ShapeVectors    Shape = "vectors"    // Vectors
	ShapeSimilarity Shape = "similarity" // Pairs: one score for a pair
	ShapePairs      Shape = "pairs"      // Tables: named columns for a pair
	ShapeSequences  Shape = "sequences"  // Sequences
)

// An InputKind describes an input: a built-in one, or one that a plugin declares.
type InputKind struct {
	Name  Input  `json:"name"`
	Shape Shape  `json:"shape"`
	Help  string `json:"help,omitempty"`
	// OfNetwork says that its rows are the observations behind the network's
	// interactions, so that hiding an interaction hides its rows too.
	OfNetwork bool `json:"-"`
	// Derived says that it comes from the network's own files, and so has no flag.
	Derived bool `json:"-"`
}

var builtinInputs = []InputKind{
	{Name: Known, Shape: ShapeComplexes, Help: "known complexes"},
	{Name: GO, Shape: ShapeTerms, Help: "GO annotations"},
	{Name: Domains, Shape: ShapeTerms, Help: "each protein's domains"},
	{Name: Expression, Shape: ShapeVectors, Help: "expression values, a row for each gene"},
	{Name: GivenVectors, Shape: ShapeVectors, Help: "protein vectors made elsewhere"},
	{Name: BLAST, Shape: ShapeSimilarity, Help: "BLAST or DIAMOND hits"},
	{Name: Sequences, Shape: ShapeSequences, Help: "protein sequences, as FASTA"},
	{Name: Evidence, Shape: ShapePairs, Help: "pairs with numeric columns, such as AlphaFold's scores"},
	{Name: Interologs, Shape: ShapePairs, Help: "another species' interactions"},
	{Name: Elution, Shape: ShapeVectors, Help: "co-fractionation profiles"},
	{Name: Purifications, Shape: ShapePairs, OfNetwork: true, Help: "unscored pull-downs of baits and preys"},
	{Name: Baits, Shape: ShapePairs, OfNetwork: true, Help: "the proteins that were baits, where no column says so"},
	{Name: Sources, Shape: ShapePairs, OfNetwork: true, Derived: true, Help: "each interaction's weight in each of several networks"},
	{Name: Studies, Shape: ShapePairs, OfNetwork: true, Derived: true, Help: "the studies that reported each interaction"},
}

// BuiltinInputs returns the registry of built-in inputs, from which the flags,
// the config keys, Python's keywords and the masking in a split follow.
func BuiltinInputs() []InputKind { return slices.Clone(builtinInputs) }

// Inputs lists every built-in [Input].
func Inputs() []Input {
	names := make([]Input, len(builtinInputs))
	for i, kind := range builtinInputs {
		names[i] = kind.Name
	}
	return names
}

// Builtin returns the input's entry in [BuiltinInputs], if it has one.
func (in Input) Builtin() (InputKind, bool) {
	if i := slices.IndexFunc(builtinInputs, func(kind InputKind) bool { return kind.Name == in }); i >= 0 {
		return builtinInputs[i], true
	}
	return InputKind{}, false
}

// OfNetwork reports whether the input holds the observations behind the network.
func (in Input) OfNetwork() bool {
	kind, _ := in.Builtin()
	return kind.OfNetwork
}

// SortInputs returns the distinct inputs: the built-in ones in their order, then the others by name.
func SortInputs(inputs []Input) []Input {
	sorted := slices.DeleteFunc(Inputs(), func(in Input) bool { return !slices.Contains(inputs, in) })
	for _, in := range slices.Sorted(slices.Values(inputs)) {
		if !slices.Contains(sorted, in) {
			sorted = append(sorted, in)
		}
	}
	return sorted
}

// check refuses what a plugin cannot declare.
func (k InputKind) check() error {
	if err := CheckName(string(k.Name)); err != nil {
		return err
	}
	// The last three are columns of every dataset on the wire.
	if _, taken := k.Name.Builtin(); taken || slices.Contains([]Input{"protein", "network", "complexes"}, k.Name) {
		return fmt.Errorf("the input %q is built in; give yours another name", k.Name)
	}
	shapes := []Shape{ShapeTerms, ShapeVectors, ShapeSimilarity, ShapePairs, ShapeSequences}
	if !slices.Contains(shapes, k.Shape) {
		return fmt.Errorf("the input %q has the shape %q, which is none of %v", k.Name, k.Shape, shapes)
	}
	return nil
}
