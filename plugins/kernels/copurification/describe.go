package copurification

import (
	"math"

	"github.com/ppilab/ppilab/plugins/internal/graph"
)

const (
	weightedCosine = iota
	shared
	surprise
	discounted
	cosine
	smallestShared
	lowFrequency
	highFrequency
	baits
	reciprocal
	lowSpoke
	highSpoke
	enrichment
	specificity
	recurrence
	count
	columns
)

var names = [columns]string{
	"weighted_cosine", "shared", "surprise", "discounted", "cosine", "smallest", "low_frequency", "high_frequency",
	"baits", "reciprocal", "low_spoke", "high_spoke", "enrichment", "specificity", "recurrence", "count",
}

type describer struct {
	*model
	a   int32
	ofA []*sighting // by bait
}

func (d *describer) From(a int32) {
	for _, x := range d.byPrey[d.a] {
		d.ofA[x.bait] = nil
	}
	d.a = a
	for _, x := range d.byPrey[a] {
		d.ofA[x.bait] = x
	}
}

func (d *describer) To(b int32, row []float64) {
	var spokes [2]float64
	var together float64
	for _, y := range d.byPrey[b] {
		x := d.ofA[y.bait]
		if x == nil {
			continue
		}
		row[shared]++
		together += x.weight * y.weight
		row[weightedCosine] += d.discount[y.bait] * x.part() * y.part()
		row[discounted] += x.weight * y.weight / d.size[y.bait]
		row[smallestShared] = max(row[smallestShared], 1/d.size[y.bait])
		for side, spoke := range [2]*sighting{x, y} {
			if spoke.bait == [2]int32{b, d.a}[side] && d.a != b {
				spokes[side] = spoke.weight / math.Sqrt(d.size[spoke.bait]*d.frequency[spoke.prey])
				row[reciprocal]++
				row[enrichment], row[specificity] = row[enrichment]+spoke.enrichment, row[specificity]+spoke.specificity
				row[recurrence], row[count] = row[recurrence]+spoke.recurrence, row[count]+math.Log1p(spoke.total)
			}
		}
	}
	ofA, ofB := d.frequency[d.a], d.frequency[b]
	row[weightedCosine] /= d.length[d.a] * d.length[b]
	// This is minus the logarithm of a Poisson tail, by Chernoff's bound.
	if expected := ofA * ofB * d.chance; together > expected {
		row[surprise] = together*math.Log(together/expected) - together + expected
	}
	row[cosine] = graph.Cosine(row[shared], float64(len(d.byPrey[d.a])), float64(len(d.byPrey[b])))
	row[lowFrequency], row[highFrequency] = math.Log1p(min(ofA, ofB)), math.Log1p(max(ofA, ofB))
	row[baits] = float64(min(len(d.byBait[d.a]), 1) + min(len(d.byBait[b]), 1))
	row[lowSpoke], row[highSpoke] = min(spokes[0], spokes[1]), max(spokes[0], spokes[1])
}
