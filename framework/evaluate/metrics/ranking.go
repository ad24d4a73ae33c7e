package metrics

import (
	"math"

	"github.com/ppilab/ppilab/interfaces"
)

// A ranking counts the pairs on each level of a [ladder], best first. The pairs
// of a level that holds a positive are tied.
type ranking []level

type level struct {
	positives, negatives int64
	weight               int64 // of the negatives, by degree
}

func (l level) size() int64 { return l.positives + l.negatives }

func (l *level) add(other level) {
	l.positives += other.positives
	l.negatives += other.negatives
	l.weight += other.weight
}

func (r ranking) add(other ranking) {
	for i, l := range other {
		r[i].add(l)
	}
}

// merge returns a new ranking that holds the pairs of all the parts.
func merge(parts []ranking, steps *ladder) ranking {
	merged := make(ranking, steps.levels())
	for _, part := range parts {
		merged.add(part)
	}
	return merged
}

// enter adds positives, whose weights are their scores.
func (r ranking) enter(steps *ladder, positives []interfaces.Edge) {
	for _, e := range positives {
		r[steps.level(e.Weight)].positives++
	}
}

func (r ranking) total() (sum level) {
	for _, l := range r {
		sum.add(l)
	}
	return sum
}

// shares returns what a positive earns on each level, if a negative stands for
// the given number of pairs.
func (r ranking) shares(pairsPerNegative float64) []EdgeScores {
	shares, total := make([]EdgeScores, len(r)), r.total()
	var seen level
	for i, l := range r {
		seen.add(l)
		shares[i] = EdgeScores{
			AUROC:       1 - (float64(seen.negatives)-float64(l.negatives)/2)/float64(total.negatives),
			AUROCDegree: 1 - (float64(seen.weight)-float64(l.weight)/2)/float64(total.weight),
			Precision:   float64(seen.positives) / (float64(seen.positives) + pairsPerNegative*float64(seen.negatives)),
			Rank:        float64(seen.size()) - float64(l.size()-1)/2,
			Above:       seen.negatives - l.negatives,
			Tied:        l.negatives,
		}
	}
	return shares
}

// means averages the shares over the positives.
func (r ranking) means(shares []EdgeScores) (auroc, aurocDegree, auprc float64) {
	for i, l := range r {
		if count := float64(l.positives); count > 0 {
			auroc += count * shares[i].AUROC
			aurocDegree += count * shares[i].AUROCDegree
			auprc += count * shares[i].Precision
		}
	}
	positives := float64(r.total().positives)
	return auroc / positives, aurocDegree / positives, auprc / positives
}

// precisionAt returns the expected share of positives among the best k pairs,
// or NaN if there are fewer.
func (r ranking) precisionAt(k int64) float64 {
	var seen level
	for _, l := range r {
		if room := k - seen.size(); l.size() >= room {
			return (float64(seen.positives) + float64(l.positives)*float64(room)/float64(l.size())) / float64(k)
		}
		seen.add(l)
	}
	return math.NaN()
}

// ndcg returns the expected discounted gain of the whole ranking over that of a perfect one.
func (r ranking) ndcg() float64 {
	var seen level
	var gain float64
	for _, l := range r {
		if l.positives > 0 {
			gain += float64(l.positives) / float64(l.size()) * discounts(seen.size()+1, seen.size()+l.size())
		}
		seen.add(l)
	}
	return gain / discounts(1, seen.positives)
}

// discounts returns the sum of 1/log₂(rank+1) from the first rank to the last.
func discounts(first, last int64) float64 {
	// Past the early ranks, a long sum is within 1e-7 of its integral, and that is far larger.
	const earlyRanks, shortSum = 10_000, 64
	var sum float64
	for ; first <= last && (first < earlyRanks || last-first < shortSum); first++ {
		sum += 1 / math.Log2(float64(first)+1)
	}
	if first > last {
		return sum
	}
	return sum + math.Ln2*(logIntegral(float64(last)+1.5)-logIntegral(float64(first)+0.5))
}

// logIntegral is an antiderivative of 1/ln x for x > 1, by its series in ln x.
func logIntegral(x float64) float64 {
	u := math.Log(x)
	sum := math.Log(u)
	for k, power := 1.0, u; power > 1e-17*sum; k, power = k+1, power*u/(k+1) {
		sum += power / k
	}
	return sum
}
