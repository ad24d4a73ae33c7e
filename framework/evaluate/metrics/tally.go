package metrics

import "math"

// ComplexScores compare predicted complexes with references. A score that is
// undefined is NaN, and Undefined then says why.
type ComplexScores struct {
	Predictions float64 // fractional when several runs are averaged
	Precision   float64 // the share of the predictions that match a reference
	Recall      float64 // the share of the references that a prediction matches
	F           float64 // their harmonic mean; 0 when nothing matches
	FMatched    float64 // F of the largest one-to-one matching, which padding cannot raise
	MMR         float64 // affinity in the best one-to-one matching, per reference
	Sn          float64 // the share of the references' members that their best prediction holds
	PPV         float64 // the share of all overlap that lies with a prediction's best reference
	Accuracy    float64 // √(Sn·PPV)
	Undefined   string
}

// A ComplexTally holds the sums that [ComplexScores] are ratios of. Tallies
// add up, so a bootstrap can resample them.
type ComplexTally struct {
	References, Found float64 // all references, and those that a prediction matches
	Right, Wrong      float64 // predictions with and without a match
	Paired, Affinity  float64 // the size and the weight of the best one-to-one matchings
	Members, Covered  float64 // the denominator and numerator of Sn
	Shared, BestShare float64 // the denominator and numerator of PPV
}

// Add adds another tally to t.
func (t *ComplexTally) Add(other ComplexTally) {
	t.References += other.References
	t.Found += other.Found
	t.Right += other.Right
	t.Wrong += other.Wrong
	t.Paired += other.Paired
	t.Affinity += other.Affinity
	t.Members += other.Members
	t.Covered += other.Covered
	t.Shared += other.Shared
	t.BestShare += other.BestShare
}

// Scores returns the ratios.
func (t ComplexTally) Scores() ComplexScores {
	predictions := t.Right + t.Wrong
	s := ComplexScores{
		Predictions: predictions,
		Precision:   t.Right / predictions,
		Recall:      t.Found / t.References,
		FMatched:    2 * t.Paired / (predictions + t.References),
		MMR:         t.Affinity / t.References,
		Sn:          t.Covered / t.Members,
		PPV:         t.BestShare / t.Shared,
	}
	s.Accuracy = math.Sqrt(s.Sn * s.PPV)
	if t.Found > 0 {
		s.F = 2 * s.Precision * s.Recall / (s.Precision + s.Recall)
	}
	switch {
	case t.References == 0:
		s.F, s.FMatched, s.Undefined = math.NaN(), math.NaN(), "there is no reference complex"
	case predictions == 0:
		s.Undefined = "no prediction is left to score"
	case t.Shared == 0:
		s.Undefined = "no prediction shares a protein with a reference"
	}
	return s
}

// GroupedTallies are the outcome of [HeldOutComplexes], cut into the units that
// are independent of each other.
type GroupedTallies struct {
	// Groups has a tally for each of the references' [ComplexGroups], in an order
	// that depends on neither the method nor the folds.
	Groups []ComplexTally
	// Unmatched holds the predictions that match no reference.
	Unmatched ComplexTally
}

// Total returns the sum of all the tallies.
func (g GroupedTallies) Total() ComplexTally {
	total := g.Unmatched
	for _, tally := range g.Groups {
		total.Add(tally)
	}
	return total
}

// Scores returns the scores of the total.
func (g GroupedTallies) Scores() ComplexScores { return g.Total().Scores() }
