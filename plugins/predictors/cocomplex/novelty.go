package cocomplex

import (
	"context"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/ppilab/ppilab/framework/evaluate/metrics"
	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/classify"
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
// near miss of one is usually wrong, while in some collections a protein of many
// complexes is likely to be in one more; hiding each fold in turn shows which
// holds. It returns the list for each hidden fold, and last that for [noFold].
func (p *Predictor) reconsider(ctx context.Context, in *interactome, known *knowledge, ranked []interfaces.Complex) ([][]interfaces.Complex, error) {
	n := len(ranked)
	x, standings := interfaces.NewVectors((folds+1)*n, nearFeatures), make([]standing, (folds+1)*n)
	examples, odds := make([]example, x.Rows), make([]float64, x.Rows)
	var views [folds + 1]view
	for hidden := range views {
		views[hidden] = known.hide(hidden, in)
	}
	err := p.eachRow(ctx, "comparing with known complexes", n, func(i int) {
		overlaps := known.index.Overlaps(ranked[i].Members)
		for hidden := range folds + 1 {
			row := hidden*n + i
			standings[row], examples[row] = views[hidden].describe(x.Row(row), ranked[i], overlaps)
			odds[row] = float64(x.Row(row)[nearOdds])
		}
	})
	if err != nil {
		return nil, err
	}
	correct, err := p.fit(ctx, noveltyTrees, x, examples, odds, noFold)
	if err != nil {
		return nil, err
	}
	lists := make([][]interfaces.Complex, folds+1)
	for row, correction := range correct(x) {
		c := ranked[row%n]
		if standings[row] == novel {
			c.Score = classify.Sigmoid(odds[row] + known.trust()*correction)
		}
		if standings[row] != fragment {
			lists[row/n] = append(lists[row/n], c)
		}
	}
	return lists, nil
}

// A view is what the known complexes outside one fold say about each protein.
type view struct {
	*knowledge
	hidden int
	// member is 1 for a protein of those complexes. The others are the shares of
	// members among its partners, and among the other proteins of its terms.
	member, partners, terms []float64
}

func (k *knowledge) hide(hidden int, in *interactome) view {
	n := len(k.holding)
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
		w.partners[v] = count(in.network.Neighbors(v)) / float64(in.network.Degree(v)+smoothing) / usual
	}
	for _, t := range in.terms {
		members := count(t.holders)
		for _, v := range t.holders {
			share := (members - w.member[v]) / float64(len(t.holders)-1+smoothing)
			w.terms[v] += ratio(t.information*share, usual*in.information(v))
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
		return rediscovered, example{fold: noFold}
	case most == size:
		return fragment, example{fold: noFold}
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
	if sought.Matches() {
		return novel, example{target: reward(sought), weight: 1, fold: w.hidden}
	}
	// A wrong candidate appears in every fold, and a right one only in its own.
	return novel, example{weight: 1.0 / folds, fold: w.hidden}
}
