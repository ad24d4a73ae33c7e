package cocomplex

import "github.com/ppilab/ppilab/interfaces"

// A prior is a fixed logistic model, in one version without GO and one with it.
type prior struct{ plain, annotated logistic }

type logistic struct {
	bias    float64
	weights []float64 // by feature
}

func (p prior) logOdds(in *interactome, x *interfaces.Vectors) []float64 {
	model := p.plain
	if len(in.terms) > 0 {
		model = p.annotated
	}
	odds := make([]float64, x.Rows)
	for i := range odds {
		odds[i] = model.bias
		for feature, weight := range model.weights {
			odds[i] += weight * float64(x.Row(i)[feature])
		}
	}
	return odds
}
