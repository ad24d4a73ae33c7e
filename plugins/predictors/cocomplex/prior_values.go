package cocomplex

var pairPrior = prior{
	plain: logistic{-0.9, []float64{
		pairConfidence:    0.46,
		pairContained:     0.96,
		pairLowRelative:   -0.9,
		pairLowStrength:   0.39,
		pairHighStrength:  0.57,
		pairCrowding:      -0.66,
		pairContext:       0.93,
		pairContextCosine: 2.2,
	}},
	annotated: logistic{-4.3, []float64{
		pairConfidence:    1.0,
		pairLowDegree:     -0.49,
		pairSpecificP:     2.1,
		pairShared:        3.8,
		pairManyTerms:     0.45,
		pairHighRelative:  -1.5,
		pairContext:       0.9,
		pairContextCosine: 2.5,
	}},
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
		setVotesPredictor: 1.0,
	}},
}
