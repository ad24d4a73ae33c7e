package predict

import (
	"context"
	"slices"

	"github.com/ppilab/ppilab/framework/predict/rank"
	"github.com/ppilab/ppilab/interfaces"
)

// CoComplexLinks is the predictor of the chance that two proteins share a complex.
// It scores only the pairs that it has reason to look at, and gives the others 0.
const CoComplexLinks = "cocomplex-links"

// DefaultFor is [Job.Default] for data with the given inputs. Pull-downs and
// elution profiles tell which proteins share a complex, and not which touch.
func (j Job) DefaultFor(given []interfaces.Input) string {
	if j == FindLinks && (slices.Contains(given, interfaces.Elution) || slices.Contains(given, interfaces.Purifications)) {
		return CoComplexLinks
	}
	return j.Default()
}

// IsPulledDown reports whether every interaction is a bait with its prey. Most of those are background, and must not be called known.
func IsPulledDown(data *interfaces.Dataset) bool {
	purifications := data.Tables[interfaces.Purifications]
	if purifications == nil {
		return false
	}
	seen := func(bait, prey int32) bool {
		start, end := purifications.Find(interfaces.Pair{A: bait, B: prey})
		return start < end
	}
	for edge := range data.Network.Edges() {
		if !seen(edge.A, edge.B) && !seen(edge.B, edge.A) {
			return false
		}
	}
	return true
}

// IsCoComplex reports whether the method's links are a co-complex network.
func (m Method) IsCoComplex() bool { return m.Spec.Plugin == CoComplexLinks }

// CoComplex returns the first step of the default predictor of complexes, with
// that one's settings and model, as a method of its own.
func (m Method) CoComplex() (Method, error) {
	if m.Spec.Plugin != FindComplexes.Default() {
		return m, interfaces.Invalidf("%s has no co-complex network, as %s has", m.Spec.Name, FindComplexes.Default())
	}
	step := *m.Spec
	step.Plugin, step.Predicts = CoComplexLinks, interfaces.Links
	m.Spec = &step
	return m, nil
}

// CoComplexTable returns every pair of the co-complex network behind the method's complexes.
func (m Method) CoComplexTable(ctx context.Context, data *interfaces.Dataset) (interfaces.Table, error) {
	step, err := m.quiet().CoComplex()
	if err != nil {
		return nil, err
	}
	return step.Links(ctx, data, Query{Selection: rank.Selection{Top: MaxTop}})
}

// PairsWithin returns the probabilities of those pairs of the co-complex network
// that lie inside one of the complexes.
func (m Method) PairsWithin(ctx context.Context, data *interfaces.Dataset, complexes []interfaces.Complex) (*interfaces.Sparse, error) {
	network, err := m.quiet().coComplexNetwork(ctx, data)
	if err != nil {
		return nil, err
	}
	complexesOf := make([][]int, len(data.Proteins))
	for c, found := range complexes {
		for _, member := range found.Members {
			complexesOf[member] = append(complexesOf[member], c)
		}
	}
	var within []interfaces.Edge
	for edge := range network.Edges() {
		if slices.ContainsFunc(complexesOf[edge.A], func(c int) bool { return slices.Contains(complexesOf[edge.B], c) }) {
			within = append(within, edge)
		}
	}
	return interfaces.NewSparse(len(data.Proteins), within), nil
}

// coComplexNetwork returns the scored pairs, with their probabilities as weights.
func (m Method) coComplexNetwork(ctx context.Context, data *interfaces.Dataset) (*interfaces.Sparse, error) {
	step, err := m.CoComplex()
	if err != nil {
		return nil, err
	}
	prediction, err := step.Predict(ctx, data)
	if err != nil {
		return nil, err
	}
	defer prediction.Links.Close()
	scored, err := scoredPairs(ctx, prediction.Links)
	if err != nil {
		return nil, err
	}
	network := &interfaces.Sparse{Start: scored.Start, Index: scored.Index}
	for _, score := range scored.Value {
		network.Value = append(network.Value, prediction.Calibration.Probability(score))
	}
	return network, nil
}

// scoredPairs returns the pairs that a co-complex network has looked at, with their scores.
func scoredPairs(ctx context.Context, links interfaces.Matrix) (*interfaces.Sparse, error) {
	factors, err := interfaces.FactorsOf(ctx, links)
	if err != nil {
		return nil, err
	}
	return factors.Sparse, nil
}
