package predict

import (
	"context"
	"fmt"
	"slices"

	"github.com/ppilab/ppilab/framework/input"
	"github.com/ppilab/ppilab/framework/input/tally"
	"github.com/ppilab/ppilab/framework/plugin/assemble"
	"github.com/ppilab/ppilab/framework/predict/rank"
	"github.com/ppilab/ppilab/interfaces"
)

const (
	// MaxTop is the most pairs that can be asked for.
	MaxTop = 50_000_000
	// bytesPerRow is what a pair takes on its way to a file, in both processes,
	// and bytesPerThread what each thread's candidates add. Both are measured.
	bytesPerRow, bytesPerThread = 130, 40
)

// A Query says which pairs to return: those that it lists, or else the best new ones.
type Query struct {
	rank.Selection
	// Listed pairs are scored in their order, known interactions too.
	Listed *input.PairList
	// MinProbability leaves out the pairs below it.
	MinProbability float64
	// Tested pairs recalibrate the probabilities to their assay.
	Tested []input.TestedPair
}

// Scores returns the method's score of every pair. The caller closes it.
func (m Method) Scores(ctx context.Context, data *interfaces.Dataset) (interfaces.Matrix, error) {
	prediction, err := m.predict(ctx, data)
	if err != nil {
		return nil, err
	}
	return prediction.Links, nil
}

// CheckSize refuses a query whose answer among n proteins would not fit in memory.
func (q Query) CheckSize(env interfaces.Env, n int) error {
	rows, remedy := q.Rows(n), "lower --top"
	switch {
	case q.Listed != nil:
		rows, remedy = len(q.Listed.Pairs), "split the file of --pairs"
	case q.Each > 0:
		remedy = "lower --each, or name fewer proteins"
	}
	job := fmt.Sprintf("a list of %s pairs", tally.Number(rows))
	if rows > MaxTop {
		return interfaces.Invalidf("%s is over the limit of %s; %s", job, tally.Number(MaxTop), remedy)
	}
	candidates := min(float64(rows)*float64(env.Workers()), float64(n)*float64(n))
	return env.CheckMemory(float64(rows)*bytesPerRow+candidates*bytesPerThread, job, remedy)
}

// Links returns the table of the pairs asked for, with the method's evidence.
func (m Method) Links(ctx context.Context, data *interfaces.Dataset, query Query) (interfaces.Table, error) {
	table, _, err := m.LinksAndPartners(ctx, data, query, 0)
	return table, err
}

// LinksAndPartners is [Method.Links], and unless each is 0 gives that many partners of every protein too.
func (m Method) LinksAndPartners(ctx context.Context, data *interfaces.Dataset, query Query, each int) (table, partners interfaces.Table, err error) {
	m.Calibrates = m.Calibrates || query.MinProbability > 0 || query.Tested != nil
	prediction, err := m.Predict(ctx, data)
	if err != nil {
		return nil, nil, err
	}
	defer prediction.Links.Close()
	a := answer{Query: query, Prediction: prediction, env: m.Env(), data: data, known: data.Network}
	// A co-complex network says something new of a known interaction too.
	if a.coComplex = m.IsCoComplex(); a.coComplex {
		scored, err := scoredPairs(ctx, prediction.Links)
		if err != nil {
			return nil, nil, err
		}
		a.known, a.Top = interfaces.NewSparse(len(data.Proteins), nil), min(a.Top, scored.EdgeCount()+1)
	}
	if query.Tested != nil {
		if err := recalibrate(ctx, a.env, prediction, a.known, query.Tested); err != nil {
			return nil, nil, err
		}
	}
	if table, err = a.table(ctx); err == nil && each > 0 {
		// The notes would seem to be about the result, so nobody listens.
		a.Query, a.env = Query{Selection: rank.Selection{Each: each, Excluded: query.Excluded}}, m.Run.Env(m.Spec.Name, nil)
		partners, err = a.table(ctx)
	}
	return table, partners, assemble.Blame(m.Spec.Name, err)
}

// An answer is a query with the prediction that it is put to.
type answer struct {
	Query
	*interfaces.Prediction
	env       interfaces.Env
	data      *interfaces.Dataset
	known     *interfaces.Sparse
	coComplex bool
}

func (a answer) table(ctx context.Context) (interfaces.Table, error) {
	if a.Listed != nil {
		return a.listed(ctx)
	}
	top, err := a.Best(ctx, a.env, a.Links, a.known)
	if err != nil {
		return nil, err
	}
	top = slices.DeleteFunc(top, func(edge interfaces.Edge) bool { return a.coComplex && edge.Weight == 0 })
	all := len(top)
	top = slices.DeleteFunc(top, func(edge interfaces.Edge) bool { return !a.likely(edge.Weight) })
	if a.MinProbability > 0 && a.Each == 0 && len(top) == a.Top {
		a.env.Notef("all %s pairs have a probability of %g or more; raise --top for the rest", tally.Number(all), a.MinProbability)
	}
	a.noteCut(all - len(top))
	pairs, scores := rank.Unzip(top)
	var ranks interfaces.Table
	if a.Each > 0 {
		ranks = interfaces.Table{{Name: "rank", Values: partnerRanks(pairs)}}
	} else {
		noteTie(a.env, scores)
	}
	a.noteExpected(pairs, scores)
	evidence, err := interfaces.Explain(ctx, a.Links, pairs)
	return withEvidence(slices.Concat(a.data.PairColumns(pairs), a.scoreColumns(scores), ranks), evidence), err
}

// listed keeps the rows and the other columns of the user's file.
func (a answer) listed(ctx context.Context) (interfaces.Table, error) {
	rows := len(a.Listed.Pairs)
	places := rowsWhere(rows, a.Listed.Scorable)
	pairs := make([]interfaces.Pair, len(places))
	for i, place := range places {
		pairs[i] = a.Listed.Pairs[place]
	}
	scores, err := ScorePairs(ctx, a.env, a.Links, a.data.Network, pairs)
	if err != nil {
		return nil, err
	}
	evidence, err := interfaces.Explain(ctx, a.Links, pairs)
	if err != nil {
		return nil, err
	}
	table := withEvidence(slices.Concat(a.Listed.Names, spread(a.scoreColumns(scores), places, rows)), spread(evidence, places, rows))
	table = withColumns(table, a.Listed.Others, "input_")
	if a.MinProbability > 0 {
		all := table.Values("score").([]float64)
		table = table.Take(rowsWhere(rows, func(row int) bool { return a.likely(all[row]) }))
		a.noteCut(rows - table.Len())
	}
	a.noteExpected(pairs, scores)
	return table, nil
}

func (a answer) scoreColumns(scores []float64) interfaces.Table {
	table := interfaces.Table{{Name: "score", Values: scores}}
	if a.Calibration != nil {
		table = append(table, interfaces.ColumnOf(probabilityColumn, scores, a.Calibration.Probability))
	}
	return table
}

// partnerRanks numbers from 1 the neighbouring pairs that have the same A.
func partnerRanks(pairs []interfaces.Pair) []int64 {
	ranks := make([]int64, len(pairs))
	for i, pair := range pairs {
		if ranks[i] = 1; i > 0 && pairs[i-1].A == pair.A {
			ranks[i] += ranks[i-1]
		}
	}
	return ranks
}

func (a answer) likely(score float64) bool {
	return a.MinProbability == 0 || a.Calibration.Probability(score) >= a.MinProbability
}

func (a answer) noteCut(count int) {
	if count > 0 {
		a.env.Notef("left out %s pairs without a probability of %g or more", tally.Number(count), a.MinProbability)
	}
}

// noteExpected adds up the probabilities of the distinct new pairs.
func (a answer) noteExpected(pairs []interfaces.Pair, scores []float64) {
	if a.Calibration == nil {
		return
	}
	count, expected, counted := 0, 0.0, map[interfaces.Pair]bool{}
	for i, pair := range pairs {
		if pair = pair.Sorted(); !counted[pair] && !a.known.Has(pair.A, pair.B) && a.likely(scores[i]) {
			count, expected = count+1, expected+a.Calibration.Probability(scores[i])
			if a.Each > 0 || a.Listed != nil { // only these can repeat a pair
				counted[pair] = true
			}
		}
	}
	what := "new pairs are expected to be confirmed if the map grows by a tenth"
	if a.Tested != nil {
		what = "new pairs are expected to be confirmed in the assay of --tested"
	} else if a.coComplex {
		what = "pairs are expected to share a complex"
	}
	if count > 1 {
		a.env.Notef("about %s of these %s %s", tally.Roughly(expected), tally.Number(count), what)
	}
}

// noteTie points out a long tie at the end of the list. One of a few pairs is no news.
func noteTie(env interfaces.Env, scores []float64) {
	if len(scores) == 0 {
		return
	}
	last := scores[len(scores)-1]
	if tied := len(scores) - slices.Index(scores, last); tied > max(1, len(scores)/100) {
		env.Notef("the last %d pairs all score %.4g, so only their names put them on the list and in that order", tied, last)
	}
}
