package cocomplex

import (
	"context"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/ppilab/ppilab/framework/evaluate/metrics"
	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/classify"
	"github.com/ppilab/ppilab/plugins/internal/graph"
)

// The features of a candidate that matches no known complex, beside those complexes.
const (
	nearOdds = iota
	nearSize
	nearAffinity
	nearContained
	nearMembers
	nearMemberships
	nearPairs
	nearPartners
	nearTerms
	nearFeatures
)

var nearFeatureNames = [nearFeatures]string{
	"odds", "size", "known_affinity", "known_contained", "known_members", "known_memberships", "known_pairs", "known_partners", "known_terms",
}

// noFold hides no known complex.
const noFold = folds

// A standing is what a candidate is to the known complexes that are shown.
type standing uint8

const (
	novel        standing = iota
	rediscovered          // it matches a complex that is shown
	fragment              // it matches none, and lies inside one
)

// reconsider rescores the new candidates by how they overlap known complexes. A
// near miss of one is usually wrong, while in some catalogues a protein of many
// complexes is likely to be in one more; hiding each fold in turn shows which
// holds. It returns the list for each hidden fold, and last that for [noFold].
func (s *search) reconsider(ctx context.Context, ranked []interfaces.Complex) ([][]interfaces.Complex, error) {
	if !s.known.present() { // as for a model of another species
		return slices.Repeat([][]interfaces.Complex{ranked}, folds+1), nil
	}
	n, rows := len(ranked), (folds+1)*len(ranked)
	t := s.newTask("novelty", nearFeatureNames[:])
	t.x, t.examples, t.odds = interfaces.NewVectors(rows, nearFeatures), make([]example, rows), make([]float64, rows)
	var views [folds + 1]view
	for hidden := range views {
		views[hidden] = s.hide(hidden)
	}
	standings := make([]standing, rows)
	_, err := graph.Map(ctx, s.Env, "comparing with known complexes", n, func() *knownComplexes { return s.known }, func(known *knownComplexes, i int) struct{} {
		overlaps, group := known.index.Overlaps(ranked[i].Members), known.setExample(ranked[i].Members).group
		for hidden := range views {
			row := hidden*n + i
			standings[row], t.examples[row] = views[hidden].describe(t.x.Row(row), ranked[i], overlaps)
			t.examples[row].group, t.odds[row] = group, float64(t.x.Row(row)[nearOdds])
		}
		return struct{}{}
	})
	if err != nil {
		return nil, err
	}
	if err := s.crossFit(ctx, t); err != nil {
		return nil, err
	}
	lists := make([][]interfaces.Complex, folds+1)
	for row, odds := range t.odds {
		c := ranked[row%n]
		if standings[row] == novel {
			c.Score = classify.Sigmoid(odds)
		}
		if standings[row] != fragment {
			lists[row/n] = append(lists[row/n], c)
		}
	}
	return lists, nil
}

// A view is what the known complexes outside one fold say about each protein.
type view struct {
	*knownComplexes
	hidden int
	// member is 1 for a protein of those complexes. The others are the shares of
	// members among its partners, and among the other proteins of its terms.
	member, partners, terms []float64
}

func (s *search) hide(hidden int) view {
	k, n := s.known, s.network.Size()
	w := view{k, hidden, make([]float64, n), make([]float64, n), make([]float64, n)}
	for v, own := range k.holding {
		if slices.ContainsFunc(own, func(id int32) bool { return k.fold[id] != hidden }) {
			w.member[v] = 1
		}
	}
	const smoothing = 2 // imagined proteins with the usual share
	usual := floats.Sum(w.member) / float64(n)
	count := func(proteins []int32) (members float64) {
		for _, v := range proteins {
			members += w.member[v]
		}
		return members + smoothing*usual
	}
	for v := range int32(n) {
		w.partners[v] = graph.Ratio(count(s.network.Neighbors(v)), float64(s.network.Degree(v)+smoothing)*usual)
	}
	for id, holders := range s.terms.Holders {
		members := count(holders)
		for _, v := range holders {
			share := (members - w.member[v]) / float64(len(holders)-1+smoothing)
			w.terms[v] += graph.Ratio(s.terms.Weight[id]*share, usual*s.terms.Total[v])
		}
	}
	return w
}

// describe writes a candidate's features beside the complexes that are not
// hidden, and says what it teaches about finding those that are.
func (w *view) describe(row []float32, c interfaces.Complex, overlaps []metrics.Overlap) (standing, example) {
	var shown, sought metrics.Overlap
	most, memberships, pairs, size := 0, 0, 0, len(c.Members)
	for _, o := range overlaps {
		nearest := &sought
		if w.fold[o.Complex] != w.hidden {
			nearest = &shown
			most, memberships, pairs = max(most, o.Shared), memberships+o.Shared, pairs+o.Shared*(o.Shared-1)
		}
		if o.Affinity > nearest.Affinity {
			*nearest = o
		}
	}
	switch {
	case shown.Matches():
		return rediscovered, example{}
	case most == size:
		return fragment, example{}
	}
	for _, v := range c.Members {
		row[nearMembers] += float32(w.member[v]) / float32(size)
		row[nearPartners] += float32(w.partners[v]) / float32(size)
		row[nearTerms] += float32(w.terms[v]) / float32(size)
	}
	row[nearOdds], row[nearSize] = float32(logOdds(c.Score)), float32(size)
	row[nearAffinity], row[nearContained] = float32(shown.Affinity), float32(most)/float32(size)
	row[nearMemberships] = float32(memberships) / float32(size)
	row[nearPairs] = float32(pairs) / float32(size*(size-1))
	switch {
	case w.hidden == noFold:
		return novel, example{}
	case sought.Matches():
		return novel, example{target: reward(sought), weight: 1}
	}
	// A wrong candidate appears in every fold, and a right one only in its own.
	return novel, example{weight: 1.0 / folds}
}
