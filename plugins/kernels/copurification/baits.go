package copurification

import (
	"math"
	"slices"

	"github.com/ppilab/ppilab/interfaces"
)

// A sighting is a protein in the purifications of one bait, its replicates taken together.
type sighting struct {
	bait, prey int32
	total      float64 // its summed counts; without counts, [listed] for each purification
	mean       float64 // that for each of the bait's purifications
	recurrence float64 // the share of those that hold it
	// enrichment is the logarithm of its mean over that of the controls.
	enrichment float64
	// specificity is minus the logarithm of the share of baits that bring down at least half as much.
	specificity float64
	// weight, up to 1, says how surely the bait binds it.
	weight float64
}

// A screen is all the purifications.
type screen struct {
	byBait, byPrey [][]*sighting // by protein; a bait is its own prey
	size           []float64     // by bait: its summed weights
	frequency      []float64     // by prey: the same
	baits          float64
}

const (
	// halfSure is the total at which a sighting is as likely real as not: a few spectra are often chance.
	halfSure = 8
	// listed is what a prey without a count stands for: its authors have dropped the faintest.
	listed = 4
	// A prey is as likely bound as not at this many times its mean in the controls, or with the
	// other baits. The second is mild, because the baits of a screen often share a complex.
	overControls, overBaits = 5, 2
	// highestCut is above any count of spectra that a list is cut at, and below a faint intensity.
	highestCut = 100
	// unseen stands for the mean of a protein that no control holds.
	unseen = 0.1
)

func readScreen(n int, table *interfaces.PairTable) *screen {
	s := &screen{byBait: make([][]*sighting, n), byPrey: make([][]*sighting, n), size: make([]float64, n), frequency: make([]float64, n)}
	background, controls := s.gather(table)
	for prey, sightings := range s.byPrey {
		var means []float64
		sum := 0.0
		for _, x := range sightings {
			if x.bait != x.prey {
				means, sum = append(means, x.mean), sum+x.mean
			}
		}
		slices.Sort(means)
		for _, x := range sightings {
			if x.weight = 1; x.bait != x.prey {
				less, _ := slices.BinarySearch(means, x.mean/2)
				x.specificity = math.Log(s.baits / float64(len(means)-less))
				level := overBaits * (sum - x.mean) / max(s.baits-1, 1)
				if controls > 0 {
					x.enrichment = math.Log(x.mean / (background[prey] + unseen))
					level = max(level, overControls*background[prey])
				}
				x.weight = x.total / (x.total + halfSure) * x.mean * x.mean / (x.mean*x.mean + level*level)
				// A trace of a protein that another bait brings down in plenty is bound indirectly.
				x.weight *= math.Sqrt(x.mean / means[len(means)-1])
			}
			s.size[x.bait] += x.weight
			s.frequency[prey] += x.weight
		}
	}
	return s
}

// gather lists the sightings. It returns each protein's mean in the controls, and their number.
func (s *screen) gather(table *interfaces.PairTable) (background []float64, controls int) {
	purification, isControl, amounts := table.Column("purification").Values, table.Column("control").Values, amountsOf(table)
	// The purifications of each bait, and under -1 the controls.
	seen, count := map[[2]int32]bool{}, map[int32]int{}
	for row, pair := range table.Pairs {
		if isControl[row] == 1 {
			pair.A = -1
		}
		if key := [2]int32{pair.A, int32(purification[row])}; !seen[key] {
			seen[key] = true
			count[pair.A]++
		}
	}
	background = make([]float64, len(s.byBait))
	see := func(bait, prey int32) *sighting {
		x := &sighting{bait: bait, prey: prey}
		s.byBait[bait], s.byPrey[prey] = append(s.byBait[bait], x), append(s.byPrey[prey], x)
		return x
	}
	var last *sighting
	for row, pair := range table.Pairs {
		if isControl[row] == 1 {
			background[pair.B] += amounts[row] / float64(count[-1])
			continue
		}
		if s.byBait[pair.A] == nil {
			see(pair.A, pair.A)
			s.baits++
		}
		if pair.A == pair.B {
			continue
		}
		if last == nil || last.bait != pair.A || last.prey != pair.B {
			last = see(pair.A, pair.B)
		}
		last.total += amounts[row]
		last.mean += amounts[row] / float64(count[pair.A])
		last.recurrence += 1 / float64(count[pair.A])
	}
	return background, count[-1]
}

// amountsOf returns the counts in spectra.
func amountsOf(table *interfaces.PairTable) []float64 {
	counts := table.Column("count").Values
	given := slices.Sorted(slices.Values(slices.DeleteFunc(slices.Clone(counts), func(c float32) bool { return !(c > 0) })))
	amounts := slices.Repeat([]float64{listed}, len(counts))
	if len(given) == 0 || given[0] == given[len(given)-1] { // one value throughout only marks presence
		return amounts
	}
	unit := oneSpectrum(given)
	for row, count := range counts {
		if count > 0 {
			amounts[row] = float64(count) / unit
		}
	}
	return amounts
}

// oneSpectrum returns what one spectrum amounts to among the sorted values. Spectral counts
// are taken as they are, even if the low ones were cut. Of intensities, the faintest tenth
// stand for one spectrum, as they do in raw counts.
func oneSpectrum(sorted []float32) float64 {
	faint := float64(sorted[len(sorted)/10])
	if faint <= highestCut && !slices.ContainsFunc(sorted, func(value float32) bool { return float64(value) != math.Trunc(float64(value)) }) {
		return 1
	}
	return faint
}
