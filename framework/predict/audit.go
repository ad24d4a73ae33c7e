package predict

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/ppilab/ppilab/framework/plugin/assemble"
	"github.com/ppilab/ppilab/interfaces"
)

const (
	// auditFolds is how many parts the interactions are hidden in. More of them gain about 0.005
	// of AUROC, which is worth the time for a fitted model on up to smallNetwork interactions.
	auditFolds, finerFolds, smallNetwork = 10, 30, 30_000
	// leastFold is how many interactions such a finer part holds, so that its decoys differ.
	leastFold = 100
	// A second round of other folds, and several decoys for each interaction, steady
	// the result on a small network. Above largeNetwork interactions there is one of each.
	auditRounds, auditDecoys, largeNetwork = 2, 4, 200_000
)

// auditFeatures are what tells an interaction from a decoy.
// The last six are the [nodeFeatures] of the less and of the better connected protein.
var auditFeatures = []string{"score", "degree_b", "partner_degree_b", "closed_b", "degree_a", "partner_degree_a", "closed_a"}

// AuditClassifier is that of [Method.Audit]: trees too small to learn single pairs.
var AuditClassifier = Classifier{"gbdt", []string{"gbdt.n_estimators=80", "gbdt.max_depth=3", "gbdt.min_child_weight=10"}}

// An audit gathers hidden interactions and their decoys.
type audit struct {
	edges    []interfaces.Edge
	examples interfaces.Examples
	rowsOf   [][]int // each interaction's rows among the examples, one a round
}

// Audit returns the network's interactions, least supported first.
//
// Each is scored while it is hidden. A hub's pairs score high whether they are true
// or not, so the same is done for decoys: pairs of proteins of the same degrees,
// joined at random. The classifier learns to tell the two kinds apart from the score and
// the proteins' node features, and its log odds are the support. A method that can is trained only once.
func (m Method) Audit(ctx context.Context, data *interfaces.Dataset, classifier Method) (table interfaces.Table, err error) {
	if m.Model == nil && m.CheckSaves() == nil {
		if m, err = m.Fit(ctx, data); err != nil {
			return nil, err
		}
	}
	a := &audit{edges: slices.Collect(data.Network.Edges())}
	a.rowsOf, a.examples = make([][]int, len(a.edges)), interfaces.Examples{X: interfaces.NewVectors(0, len(auditFeatures)), Names: auditFeatures}
	rounds, folds, decoys := auditRounds, auditFolds, auditDecoys
	if len(a.edges) > largeNetwork {
		rounds, decoys = 1, 1
	} else if m.Model != nil && len(a.edges) <= smallNetwork {
		folds = max(folds, min(finerFolds, len(a.edges)/leastFold))
	}
	env := m.Env()
	rng := env.Rand(auditStream)
	for round := range rounds {
		order := rng.Perm(len(a.edges))
		for fold := range folds {
			hidden := order[fold*len(order)/folds : (fold+1)*len(order)/folds]
			if err := a.hide(ctx, m.quiet(), data, hidden, a.decoys(data.Network, hidden, decoys, rng)); err != nil {
				return nil, assemble.Blame(m.Spec.Name, err)
			}
			env.Progress("auditing", round*folds+fold+1, rounds*folds)
		}
	}
	if !slices.Contains(a.examples.Y, 0) {
		return nil, interfaces.Invalidf("a network of %d interactions is too small, or too complete, to audit", len(a.edges))
	}
	support, err := classifier.logOdds(ctx, a.examples, a.examples.X)
	if err != nil {
		return nil, err
	}
	return a.table(data, support), nil
}

// decoys joins the ends of the hidden interactions at random, so that their proteins
// have the same degrees, and have each lost a partner too.
func (a *audit) decoys(network *interfaces.Sparse, hidden []int, each int, rng *rand.Rand) (decoys []interfaces.Pair) {
	end := func() int32 {
		edge := a.edges[hidden[rng.IntN(len(hidden))]]
		return []int32{edge.A, edge.B}[rng.IntN(2)]
	}
	for range each * len(hidden) {
		if pair := (interfaces.Pair{A: end(), B: end()}); pair.A != pair.B && !network.Has(pair.A, pair.B) {
			decoys = append(decoys, pair)
		}
	}
	return decoys
}

// hide scores some interactions and their decoys on the rest of the network.
func (a *audit) hide(ctx context.Context, m Method, data *interfaces.Dataset, hidden []int, decoys []interfaces.Pair) error {
	if len(hidden) == 0 {
		return nil
	}
	var pairs []interfaces.Pair
	isHidden := make([]bool, len(a.edges))
	for _, i := range hidden {
		a.rowsOf[i] = append(a.rowsOf[i], len(a.examples.Y))
		pairs, isHidden[i], a.examples.Y = append(pairs, a.edges[i].Pair), true, append(a.examples.Y, 1)
	}
	pairs, a.examples.Y = append(pairs, decoys...), append(a.examples.Y, make([]int, len(decoys))...)
	var shown []interfaces.Edge
	for i, edge := range a.edges {
		if !isHidden[i] {
			shown = append(shown, edge)
		}
	}
	rest := interfaces.NewSparse(len(data.Proteins), shown)
	links, err := m.Scores(ctx, data.WithNetwork(rest))
	if err != nil {
		return err
	}
	defer links.Close()
	scores, err := ScorePairs(ctx, m.Env(), links, rest, pairs)
	x, node := a.examples.X, nodeFeatures(rest)
	for i, pair := range pairs {
		pair = rest.HubFirst(pair)
		x.Rows, x.Data = x.Rows+1, append(x.Data, slices.Concat([]float32{float32(scores[i])}, node.Row(int(pair.B)), node.Row(int(pair.A)))...)
	}
	return err
}

// nodeFeatures say how much a low score means for each protein. They are its degree, its
// partners' mean log degree, and the share of its interactions that lie in a triangle.
func nodeFeatures(network *interfaces.Sparse) *interfaces.Vectors {
	all := interfaces.NewVectors(network.Size(), 3)
	for edge := range network.Edges() {
		pair := network.HubFirst(edge.Pair)
		closed := slices.ContainsFunc(network.Neighbors(pair.B), func(third int32) bool { return network.Has(pair.A, third) })
		for _, end := range []interfaces.Pair{pair, {A: pair.B, B: pair.A}} {
			row, degree := all.Row(int(end.A)), float32(network.Degree(end.A))
			row[0], row[1] = degree, row[1]+float32(math.Log1p(float64(network.Degree(end.B))))/degree
			if closed {
				row[2] += 1 / degree
			}
		}
	}
	return all
}

// table averages over the rounds. Support is counted from even odds, however many decoys there were.
func (a *audit) table(data *interfaces.Dataset, logOdds []float64) interfaces.Table {
	n, interactions := len(a.edges), len(a.edges)*len(a.rowsOf[0])
	evenOdds := math.Log(float64(interactions) / float64(len(logOdds)-interactions))
	pairs, support, hiddenScores := make([]interfaces.Pair, n), make([]float64, n), make([]float64, n)
	for i, rows := range a.rowsOf {
		pairs[i] = a.edges[i].Pair
		for _, row := range rows {
			support[i] += (logOdds[row] - evenOdds) / float64(len(rows))
			hiddenScores[i] += float64(a.examples.X.Row(row)[0]) / float64(len(rows))
		}
	}
	table := append(data.PairColumns(pairs),
		interfaces.Column{Name: "score", Values: support},
		interfaces.Column{Name: "hidden_score", Values: hiddenScores},
		interfaces.ColumnOf("weight", a.edges, func(e interfaces.Edge) float64 { return e.Weight }),
		interfaces.ColumnOf("degree_a", pairs, func(p interfaces.Pair) int64 { return int64(data.Network.Degree(p.A)) }),
		interfaces.ColumnOf("degree_b", pairs, func(p interfaces.Pair) int64 { return int64(data.Network.Degree(p.B)) }),
	)
	order := rowsWhere(n, func(int) bool { return true })
	slices.SortStableFunc(order, func(i, j int) int {
		return cmp.Or(cmp.Compare(support[i], support[j]), cmp.Compare(hiddenScores[i], hiddenScores[j]))
	})
	return table.Take(order)
}

// FirstRows returns the first Top rows of a table of pairs, among those with one of Proteins if there are any.
func (q Query) FirstRows(data *interfaces.Dataset, table interfaces.Table) interfaces.Table {
	asked, a, b := map[string]bool{}, table.Values("protein_a").([]string), table.Values("protein_b").([]string)
	for _, name := range data.Names(q.Proteins) {
		asked[name] = true
	}
	rows := rowsWhere(table.Len(), func(row int) bool { return q.Proteins == nil || asked[a[row]] || asked[b[row]] })
	return table.Take(rows[:min(len(rows), q.Top)])
}
