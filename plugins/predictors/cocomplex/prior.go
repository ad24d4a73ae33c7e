package cocomplex

import (
	"math"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/classify"
)

// A prior is two fixed logistic models, of which one reads GO. Their weights are
// fitted to human data, with CORUM's complexes as labels: HPRD 9, altered copies of
// it, and HuRI, beside one generated interactome. An evaluation on curated human
// complexes is therefore slightly optimistic. No yeast data enters the fit, though
// the features were chosen with yeast networks in view.
//
// These networks have no confidences: pairConfidence learns from made-up ones, and
// setConfidence is set by hand. With the data in PPILAB_DATA, this repeats the fit:
//
//	go test ./plugins/predictors/cocomplex -run FitPriors -v -fit=human
type prior struct {
	plain, annotated logistic
	// depth is the feature that holds log(1 + the proteins' information in GO).
	depth int
}

type logistic struct {
	bias    float64
	weights []float64 // by feature
}

var pairPrior = prior{
	plain: logistic{-1.34, []float64{
		pairConfidence:                0.89,
		pairContained:                 0.47,
		byNetwork + guessLowRelative:  -1.08,
		byNetwork + guessLowStrength:  0.68,
		byNetwork + guessHighStrength: 0.71,
		byNetwork + guessCrowding:     -0.8,
		byNetwork + guessCommon:       0.55,
		byNetwork + guessCosine:       2.37,
	}},
	annotated: logistic{-1.93, []float64{
		pairConfidence:             1.17,
		pairLowDegree:              -0.11,
		pairSpecificP:              2.45,
		pairShared:                 1.99,
		pairHighTerms:              0.07,
		byBoth + guessHighRelative: -0.8,
		byBoth + guessCommon:       0.92,
		byBoth + guessCosine:       1.38,
	}},
	depth: pairLowTerms,
}

var setPrior = prior{
	plain: logistic{-3.26, []float64{
		setSize:           -1.28,
		setLoosest:        -0.97,
		setBestTie:        2.64,
		setCohesion:       -1.73,
		setPenalised:      8.5,
		setRivals:         -0.5,
		setDensity:        1.21,
		setConfidence:     1,
		setEdgeLoyalty:    -0.67,
		setMeanDegree:     0.23,
		setVotesPredictor: 0.66,
	}},
	annotated: logistic{-3.24, []float64{
		setSize:           -1.42,
		setLoosest:        -0.63,
		setBestTie:        4.06,
		setPenalised:      5.26,
		setOutsider:       1.29,
		setRivals:         -0.71,
		setDensity:        -0.86,
		setMeanDegree:     0.31,
		setHighDegree:     0.18,
		setEnrichedC:      0.66,
		setVotesPredictor: 1.55,
	}},
	depth: setAnnotated,
}

// halfInformation is the information at which the two models count alike. That
// thinly annotated proteins share no term says little, so GO must not rule them.
const halfInformation = 3

func (p prior) logOdds(x *interfaces.Vectors) []float64 {
	odds := make([]float64, x.Rows)
	for i := range odds {
		row := x.Row(i)
		information := math.Expm1(float64(row[p.depth]))
		share := information * information / (information*information + halfInformation*halfInformation)
		odds[i] = logOdds((1-share)*p.plain.probability(row) + share*p.annotated.probability(row))
	}
	return odds
}

func (l logistic) probability(row []float32) float64 {
	odds := l.bias
	for feature, weight := range l.weights {
		odds += weight * float64(row[feature])
	}
	return classify.Sigmoid(odds)
}

func logOdds(probability float64) float64 {
	const margin = 1e-9
	return math.Log((probability + margin) / (1 - probability + margin))
}
