package cocomplex

import (
	"context"
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/evidence"
	"github.com/ppilab/ppilab/plugins/internal/graph"
	"github.com/ppilab/ppilab/plugins/internal/paths"
	"github.com/ppilab/ppilab/plugins/internal/sets"
)

// The features of a set.
const (
	setSize = iota

	// From the co-complex network. A protein's linkage is its mean probability with the members.
	setLinkage
	setLeastLinkage // of a member
	setMostLinkage
	setBestPartner // of the members, inside or not
	setBestInside  // the share of members whose best partner is one too
	setCohesion    // inner weight over inner and boundary weight
	setPenalised   // the same, with unseen boundary weight for each member
	setMeanInside  // the share of a member's weight that stays inside
	setLeastInside
	setOutsider // the greatest linkage of another protein
	setGap      // the least linked member against that outsider
	setRivals   // all outsiders' linkage against those inside

	// From the network's own edges.
	setDensity
	setConfidence
	setLeastDegree // inside the set
	setMostDegree
	setEdgeCohesion
	setEdgesInside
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
	setLeastInformation
	setInformation

	// From the sources of candidates, in their order.
	setVotesLinkage
	setVotesTerm
	setVotesGenerator
	setFeatures
)

var setFeatureNames = [setFeatures]string{
	"size", "linkage", "least_linkage", "most_linkage", "best_partner", "best_inside", "cohesiveness", "penalised_cohesiveness",
	"mean_inside", "least_inside", "outsider", "gap", "rivals",
	"density", "confidence", "least_inner_degree", "most_inner_degree", "edge_cohesiveness", "edges_inside", "low_degree", "mean_degree", "high_degree",
	"term_fit_process", "term_fit_function", "term_fit_component", "term_fit", "enriched_process", "enriched_function", "enriched_component",
	"common_term", "terms_shared", "rare_terms", "rare_common", "least_information", "information",
	"votes_linkage", "votes_term", "votes_generator",
}

// Cohesiveness is penalised as in ClusterONE, by boundary weight that each member is
// thought to have unseen. Probabilities run lower than confidences.
const unseenProbability, unseenConfidence = 0.5, 1

type setDescriber struct {
	*search
	scanner         *graph.Scanner
	links, termHits *paths.Reach
}

func (s *search) describeSets(ctx context.Context, candidates []candidate) (*interfaces.Vectors, error) {
	x := interfaces.NewVectors(len(candidates), setFeatures)
	newDescriber := func() *setDescriber {
		return &setDescriber{s, graph.NewScanner(s.network.Sparse), paths.NewReach(s.network.Size()), paths.NewReach(len(s.terms.Terms))}
	}
	_, err := graph.Map(ctx, s.Env, "describing sets", len(candidates), newDescriber, func(d *setDescriber, i int) struct{} {
		var row [setFeatures]float64
		c := candidates[i]
		row[setSize] = math.Log(float64(len(c.members)))
		graph.Warm(s.coComplex.Sparse, c.members)
		graph.Warm(s.network.Sparse, c.members)
		d.describeLinkage(&row, c.members)
		d.describeEdges(&row, c.members)
		d.describeTerms(&row, c.members)
		for source, votes := range c.votes {
			row[setVotesLinkage+source] = math.Sqrt(float64(votes) / float64(len(c.members)))
		}
		for k, value := range row {
			x.Row(i)[k] = float32(value)
		}
		return struct{}{}
	})
	return x, err
}

func (d *setDescriber) describeLinkage(row *[setFeatures]float64, members []int32) {
	t, size := d.coComplex, float64(len(members))
	defer d.links.Clear()
	for _, v := range members {
		d.links.AddRow(t.Sparse, v, 1)
	}
	var inside, kept, best spread
	var volume, bestInside float64
	for _, v := range members {
		inside.add(d.links.Value[v] / (size - 1))
		kept.add(graph.Ratio(d.links.Value[v], t.Strength[v]))
		best.add(t.Best[v])
		volume += t.Strength[v]
		if sets.Contains(members, t.Partner[v]) {
			bestInside++
		}
	}
	for _, v := range members {
		d.links.Value[v] = 0
	}
	var outsider, rivals float64
	for _, u := range d.links.Proteins {
		sum := d.links.Value[u]
		if rivals += sum * sum; sum > outsider {
			outsider = sum
		}
	}
	outsider, rivals = outsider/size, rivals/(size*size)
	inner := inside.sum * (size - 1) / 2
	row[setLinkage], row[setLeastLinkage], row[setMostLinkage] = math.Sqrt(inside.mean()), math.Sqrt(inside.min), math.Sqrt(inside.max)
	row[setBestPartner], row[setBestInside] = math.Sqrt(best.mean()), bestInside/size
	row[setCohesion], row[setPenalised] = graph.Ratio(inner, volume-inner), graph.Ratio(inner, volume-inner+unseenProbability*size)
	row[setMeanInside], row[setLeastInside] = kept.mean(), kept.min
	row[setOutsider], row[setGap] = math.Sqrt(outsider), graph.Ratio(inside.min, inside.min+outsider)
	row[setRivals] = math.Log1p(graph.Ratio(rivals, size*inside.mean()*inside.mean()))
}

func (d *setDescriber) describeEdges(row *[setFeatures]float64, members []int32) {
	sub, size := d.scanner.Induced(members), float64(len(members))
	var inside, degree, kept spread
	var volume float64
	for i, v := range members {
		own := floats.Sum(sub.Weights(int32(i)))
		inside.add(own / (size - 1))
		degree.add(math.Log1p(d.network.Strength[v]))
		kept.add(graph.Ratio(own, d.network.Strength[v]))
		volume += d.network.Strength[v]
	}
	inner := inside.sum * (size - 1) / 2
	row[setDensity], row[setLeastDegree], row[setMostDegree] = inside.mean(), inside.min, inside.max
	row[setConfidence] = graph.Ratio(inner, float64(sub.EdgeCount()))
	row[setEdgeCohesion], row[setEdgesInside] = graph.Ratio(inner, volume-inner+unseenConfidence*size), kept.mean()
	row[setLowDegree], row[setMeanDegree], row[setHighDegree] = degree.min, degree.mean(), degree.max
}

func (d *setDescriber) describeTerms(row *[setFeatures]float64, members []int32) {
	size, information := float64(len(members)), spread{}
	d.countTerms(members, d.termHits)
	for _, v := range members {
		information.add(d.terms.Total[v])
	}
	var shared, rare float64
	for _, id := range d.termHits.Proteins {
		hits := d.termHits.Value[id]
		if hits < 2 {
			continue
		}
		aspect, weight, share := int(d.terms.Aspect[id]), d.terms.Weight[id], hits/float64(len(d.terms.Holders[id]))
		if fit := hits * share; fit > row[setTermFitP+aspect] {
			row[setTermFitP+aspect] = fit
		}
		if enriched := weight * (hits - 1); enriched > row[setEnrichedP+aspect] {
			row[setEnrichedP+aspect] = enriched
		}
		shared, rare = shared+weight*hits*(hits-1), rare+share*(hits-1)
		if hits == size {
			row[setRareCommon] += share
			row[setCommonTerm] = max(row[setCommonTerm], weight)
		}
	}
	for aspect := range evidence.Aspects {
		row[setTermFitP+aspect] /= size
		row[setEnrichedP+aspect] /= size - 1
	}
	shared, row[setRareTerms] = shared/(size-1), rare/(size*(size-1))
	row[setTermFit] = max(row[setTermFitP], row[setTermFitF], row[setTermFitC])
	row[setTermsShared], row[setInformation] = graph.Ratio(shared, information.sum), math.Log1p(information.mean())
	row[setLeastInformation] = information.min
}

// countTerms replaces hits by the number of members that have each term.
func (s *search) countTerms(members []int32, hits *paths.Reach) {
	hits.Clear()
	for _, v := range members {
		hits.Add(s.terms.Of[v], 1)
	}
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
