package predict

import (
	"context"
	"math"

	"github.com/ppilab/ppilab/framework/plugin/assemble"
	"github.com/ppilab/ppilab/interfaces"
)

// A Classifier names a built-in classifier that the host itself trains, with its settings as --set takes them.
type Classifier struct {
	Name     string
	Settings []string
}

// logOdds fits the method, which is a classifier, and returns its log odds of class 1 for the rows of x.
func (m Method) logOdds(ctx context.Context, examples interfaces.Examples, x *interfaces.Vectors) ([]float64, error) {
	classifier, err := assemble.As[interfaces.Classifier](m.Builder, m.Spec, m.Run, m.quiet().Listener)
	if err != nil {
		return nil, err
	}
	fitted, err := interfaces.Fit(ctx, m.Env(), classifier, examples)
	if err != nil {
		return nil, err
	}
	defer fitted.Close()
	probabilities, err := fitted.Probabilities(ctx, x)
	logOdds := make([]float64, len(probabilities)/2)
	for i := range logOdds {
		const least = 1e-15 // what is left of 1 − p in double precision
		logOdds[i] = math.Log(max(probabilities[2*i+1], least) / max(probabilities[2*i], least))
	}
	return logOdds, err
}
