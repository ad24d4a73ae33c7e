package cocomplex

import (
	"math"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/classify"
)

// A prior is two fixed logistic models, of which one reads GO. Their weights were
// fitted to DIP's yeast network, thinned and densified copies of it, and HuRI,
// with curated complexes as labels; those of sets were then adjusted for
// f_matched on the same networks.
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
	plain: logistic{-0.9, []float64{
		pairConfidence:                0.46,
		pairContained:                 0.96,
		byNetwork + guessLowRelative:  -0.9,
		byNetwork + guessLowStrength:  0.39,
		byNetwork + guessHighStrength: 0.57,
		byNetwork + guessCrowding:     -0.66,
		byNetwork + guessCommon:       0.93,
		byNetwork + guessCosine:       2.2,
	}},
	annotated: logistic{-4.3, []float64{
		pairConfidence:             1,
		pairLowDegree:              -0.49,
		pairSpecificP:              2.1,
		pairShared:                 3.8,
		pairHighTerms:              0.45,
		byBoth + guessHighRelative: -1.5,
		byBoth + guessCommon:       0.9,
		byBoth + guessCosine:       2.5,
	}},
	depth: pairLowTerms,
}

var setPrior = prior{
	plain: logistic{-5.7, []float64{
		setSize:           -0.45,
		setLoosest:        -1.4,
		setBestTie:        4.5,
		setCohesion:       -3.3,
		setRivals:         -1.1,
		setPenalised:      7.9,
		setDensity:        2.1,
		setConfidence:     2.2,
		setEdgeLoyalty:    -1.5,
		setMeanDegree:     -0.3,
		setVotesPredictor: 1.5,
	}},
	annotated: logistic{-4.6, []float64{
		setSize:           -0.97,
		setLoosest:        -1.2,
		setBestTie:        3.6,
		setOutsider:       2.6,
		setRivals:         -0.93,
		setPenalised:      5.2,
		setDensity:        1.2,
		setMeanDegree:     -0.44,
		setHighDegree:     0.26,
		setEnrichedC:      -0.58,
		setVotesPredictor: 1,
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
