package predict

import (
	"cmp"
	"math"
	"slices"

	"github.com/ppilab/ppilab/interfaces"
)

const (
	// leastCandidates is how many outsiders of a set are looked at closely.
	leastCandidates = 30
	// spareProbability keeps a protein with one unlikely pair from seeming to belong wholly to its set.
	spareProbability = 0.1
	// The prior log odds of being a set's missing member are a line in the logarithm of a
	// candidate's share of all fit. It lies between those fitted on yeast and on human complexes.
	priorIntercept, priorSlope = 0.4, 1.2
)

// A candidate is an outsider that may belong to a set.
type candidate struct {
	protein int32
	// sum and best are of its probabilities of sharing a complex with the members.
	sum, best  float64
	bestMember int32
	weight     float64 // of its interactions with the members
	// fit is the sum, discounted where much of the protein's probability lies outside the set.
	fit   float64
	prior float64
}

// candidateFeatures names what [surroundings.describe] gives.
var candidateFeatures = []string{"sum", "mean", "best", "share_of_own", "share_of_best", "weight", "share_of_weight", "size", "known_complexes"}

// surroundings find the candidates of sets.
type surroundings struct {
	network, coComplex *interfaces.Sparse // the second has probabilities as weights
	// Each protein's summed weight in the two, and its known complexes.
	weights, probabilities []float64
	holding                [][]string
}

func newSurroundings(network, coComplex *interfaces.Sparse, known []interfaces.Complex) *surroundings {
	s := &surroundings{network: network, coComplex: coComplex, weights: strengths(network), probabilities: strengths(coComplex)}
	s.holding = make([][]string, network.Size())
	for _, c := range known {
		for _, member := range c.Members {
			s.holding[member] = append(s.holding[member], c.Name)
		}
	}
	return s
}

func strengths(network *interfaces.Sparse) []float64 {
	sums := make([]float64, network.Size())
	for protein := range sums {
		for _, weight := range network.Weights(int32(protein)) {
			sums[protein] += weight
		}
	}
	return sums
}

// candidates returns the outsiders that fit a sorted set best.
func (s *surroundings) candidates(set []int32, count int) (all []candidate) {
	place := map[int32]int{}
	for _, member := range set {
		for k, protein := range s.coComplex.Neighbors(member) {
			if _, inside := slices.BinarySearch(set, protein); inside {
				continue
			}
			if _, met := place[protein]; !met {
				place[protein], all = len(all), append(all, candidate{protein: protein})
			}
			c, probability := &all[place[protein]], s.coComplex.Weights(member)[k]
			c.sum, c.weight = c.sum+probability, c.weight+s.network.At(member, protein)
			if probability > c.best {
				c.best, c.bestMember = probability, member
			}
		}
	}
	total := 0.0
	for i, c := range all {
		all[i].fit = c.sum * math.Sqrt(s.shareOfOwn(c))
		total += all[i].fit
	}
	slices.SortFunc(all, func(a, b candidate) int { return cmp.Or(cmp.Compare(b.fit, a.fit), cmp.Compare(a.protein, b.protein)) })
	all = all[:min(len(all), count)]
	for i, c := range all {
		all[i].prior = priorIntercept + priorSlope*math.Log(c.fit/total)
	}
	return all
}

func (s *surroundings) shareOfOwn(c candidate) float64 {
	return c.sum / (s.probabilities[c.protein] + spareProbability)
}

// describe appends a row for each candidate of a set. The hidden one has left a known complex.
func (s *surroundings) describe(x *interfaces.Vectors, candidates []candidate, size int, hidden int32) {
	for _, c := range candidates {
		complexes := len(s.holding[c.protein])
		if c.protein == hidden {
			complexes--
		}
		for _, value := range []float64{
			c.sum, c.sum / float64(size), c.best, s.shareOfOwn(c), c.fit / candidates[0].fit,
			c.weight, c.weight / max(s.weights[c.protein], math.SmallestNonzeroFloat32), float64(size), float64(complexes),
		} {
			x.Data = append(x.Data, float32(value))
		}
		x.Rows++
	}
}
