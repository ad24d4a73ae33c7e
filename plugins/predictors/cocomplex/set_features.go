package cocomplex

import (
	"context"
	"math"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/graph"
	"github.com/ppilab/ppilab/plugins/internal/sets"
)

// The features of a set.
const (
	setSize = iota
	setTieDensity
	setLoosest
	setTightest
	setBestTie
	setCohesion
	setMeanLoyalty
	setLeastLoyalty
	setBestInside
	setOutsider
	setGap
	setRivals
	setPenalised
	setDensity
	setConfidence
	setLeastDegree
	setMostDegree
	setEdgeCohesion
	setEdgeLoyalty
	setLowDegree
	setMeanDegree
	setHighDegree
	setTermFitP
	setTermFitF
	setTermFitC
	setEnrichedP
	setEnrichedF
	setEnrichedC
	setTermFit
	setCommonTerm
	setTermsShared
	setAnnotated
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
		own := sum(sub.Weights(int32(i)))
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
	size, information := float64(len(members)), 0.0
	d.count(members, d.termHits)
	for _, v := range members {
		information += sum(d.total[v][:])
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
		if hits == size {
			row[setCommonTerm] = max(row[setCommonTerm], t.information)
		}
	}
	row[setTermFit] = max(row[setTermFitP], row[setTermFitF], row[setTermFitC])
	row[setTermsShared], row[setAnnotated] = ratio(shared, information), math.Log1p(information/size)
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
