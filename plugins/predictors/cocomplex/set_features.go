package cocomplex

import (
	"context"
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/graph"
	"github.com/ppilab/ppilab/plugins/internal/sets"
)

// The features of a set.
const (
	setSize = iota

	// From the ties. A member's loyalty is the share of its weight that stays inside.
	setTieDensity
	setLoosest // member's mean tie to the others
	setTightest
	setBestTie    // of the members, inside or not
	setBestInside // the share of members whose best partner is one too
	setCohesion   // inner weight over inner and boundary weight
	setPenalised  // the same, with unseen boundary weight for each member
	setMeanLoyalty
	setLeastLoyalty
	setOutsider // the greatest mean tie of another protein
	setGap      // the loosest member against that outsider
	setRivals   // all outsiders' ties against those inside

	// From the network's own edges.
	setDensity
	setConfidence
	setLeastDegree // inside the set
	setMostDegree
	setEdgeCohesion
	setEdgeLoyalty
	setLowDegree // in the whole network
	setMeanDegree
	setHighDegree

	// From GO.
	setTermFitP // the best affinity with a term's proteins, by aspect and overall
	setTermFitF
	setTermFitC
	setTermFit
	setEnrichedP // the best product of a term's information and its share of the members
	setEnrichedF
	setEnrichedC
	setCommonTerm // the most specific that all have
	setTermsShared
	setRareTerms  // Σ 1/holders over a pair's shared terms
	setRareCommon // the same over those that all have
	setLeastAnnotated
	setAnnotated

	// From the generators, in their order.
	setVotesLinkage
	setVotesTerm
	setVotesPredictor
	setFeatures
)

type setDescriber struct {
	*interactome
	ties            *ties
	scanner         *graph.Scanner
	links, termHits *tally
}

func (p *Predictor) describeSets(ctx context.Context, in *interactome, t *ties, candidates []candidate) (*interfaces.Vectors, error) {
	x := interfaces.NewVectors(len(candidates), setFeatures)
	newDescriber := func() *setDescriber {
		return &setDescriber{in, t, graph.NewScanner(in.network), newTally(t.Size()), newTally(len(in.terms))}
	}
	_, err := graph.Map(ctx, p.Env, "describing sets", len(candidates), newDescriber, func(d *setDescriber, i int) struct{} {
		var row [setFeatures]float64
		c := candidates[i]
		row[setSize] = math.Log(float64(len(c.members)))
		graph.Warm(t.Sparse, c.members)
		graph.Warm(in.network, c.members)
		d.describeTies(&row, c.members)
		d.describeEdges(&row, c.members)
		d.describeTerms(&row, c.members)
		for generator, votes := range c.votes {
			row[setVotesLinkage+generator] = math.Sqrt(float64(votes) / float64(len(c.members)))
		}
		for k, value := range row {
			x.Row(i)[k] = float32(value)
		}
		return struct{}{}
	})
	return x, err
}

func (d *setDescriber) describeTies(row *[setFeatures]float64, members []int32) {
	t, size := d.ties, float64(len(members))
	defer d.links.clear()
	for _, v := range members {
		d.links.addRow(t.Sparse, v, 1)
	}
	var inside, loyalty, best spread
	var volume, bestInside float64
	for _, v := range members {
		inside.add(d.links.sum[v] / (size - 1))
		loyalty.add(ratio(d.links.sum[v], t.strengths[v]))
		best.add(t.best[v])
		volume += t.strengths[v]
		if sets.Contains(members, t.partner[v]) {
			bestInside++
		}
	}
	for _, v := range members {
		d.links.sum[v] = 0
	}
	var outsider, rivals float64
	for _, u := range d.links.used {
		tie := d.links.sum[u]
		if rivals += tie * tie; tie > outsider {
			outsider = tie
		}
	}
	outsider, rivals = outsider/size, rivals/(size*size)
	inner := inside.sum * (size - 1) / 2
	row[setTieDensity], row[setLoosest], row[setTightest] = math.Sqrt(inside.mean()), math.Sqrt(inside.min), math.Sqrt(inside.max)
	row[setBestTie], row[setBestInside] = math.Sqrt(best.mean()), bestInside/size
	row[setCohesion], row[setPenalised] = ratio(inner, volume-inner), ratio(inner, volume-inner+size/2)
	row[setMeanLoyalty], row[setLeastLoyalty] = loyalty.mean(), loyalty.min
	row[setOutsider], row[setGap] = math.Sqrt(outsider), ratio(inside.min, inside.min+outsider)
	row[setRivals] = math.Log1p(ratio(rivals, size*inside.mean()*inside.mean()))
}

func (d *setDescriber) describeEdges(row *[setFeatures]float64, members []int32) {
	sub, size := d.scanner.Induced(members), float64(len(members))
	var inside, degree, loyalty spread
	var volume float64
	for i, v := range members {
		own := floats.Sum(sub.Weights(int32(i)))
		inside.add(own / (size - 1))
		degree.add(math.Log1p(d.strengths[v]))
		loyalty.add(ratio(own, d.strengths[v]))
		volume += d.strengths[v]
	}
	inner := inside.sum * (size - 1) / 2
	row[setDensity], row[setLeastDegree], row[setMostDegree] = inside.mean(), inside.min, inside.max
	row[setConfidence] = ratio(inner, float64(sub.EdgeCount()))
	row[setEdgeCohesion], row[setEdgeLoyalty] = ratio(inner, volume-inner+size), loyalty.mean()
	row[setLowDegree], row[setMeanDegree], row[setHighDegree] = degree.min, degree.mean(), degree.max
}

func (d *setDescriber) describeTerms(row *[setFeatures]float64, members []int32) {
	defer d.termHits.clear()
	size, information := float64(len(members)), spread{}
	d.count(members, d.termHits)
	for _, v := range members {
		information.add(d.information(v))
	}
	var shared float64
	for _, id := range d.termHits.used {
		hits := d.termHits.sum[id]
		if hits < 2 {
			continue
		}
		t := &d.terms[id]
		row[setTermFitP+t.aspect] = max(row[setTermFitP+t.aspect], hits*hits/(size*float64(len(t.holders))))
		row[setEnrichedP+t.aspect] = max(row[setEnrichedP+t.aspect], t.information*(hits-1)/(size-1))
		shared += t.information * hits * (hits - 1) / (size - 1)
		row[setRareTerms] += hits * (hits - 1) / (size * (size - 1) * float64(len(t.holders)))
		if hits == size {
			row[setRareCommon] += size / float64(len(t.holders))
			row[setCommonTerm] = max(row[setCommonTerm], t.information)
		}
	}
	row[setTermFit] = max(row[setTermFitP], row[setTermFitF], row[setTermFitC])
	row[setTermsShared], row[setAnnotated] = ratio(shared, information.sum), math.Log1p(information.mean())
	row[setLeastAnnotated] = information.min
}

// A spread summarises values that are not negative.
type spread struct{ count, sum, min, max float64 }

func (s *spread) add(x float64) {
	if s.count == 0 || x < s.min {
		s.min = x
	}
	s.count, s.sum, s.max = s.count+1, s.sum+x, max(s.max, x)
}

func (s *spread) mean() float64 { return s.sum / s.count }
