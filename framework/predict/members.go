package predict

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/ppilab/ppilab/framework/input"
	"github.com/ppilab/ppilab/interfaces"
)

const (
	// hiddenMembers is how many members of each known complex are hidden in turn,
	// so that the largest ones do not teach everything.
	hiddenMembers = 4
	// leastFoundAgain is the fewest hidden members that are worth learning from.
	leastFoundAgain = 100
)

// MemberClassifier is that of [Method.Members]. It is small, since it only corrects a prior.
var MemberClassifier = Classifier{"gbdt", []string{"gbdt.n_estimators=50", "gbdt.max_depth=3", "gbdt.reg_lambda=20", "gbdt.min_child_weight=3"}}

// A MemberQuery asks for the likeliest further members of some sets.
type MemberQuery struct {
	Sets []interfaces.Complex
	// Each is the most candidates for a set, and MinProbability leaves out those below it.
	Each           int
	MinProbability float64
}

// A member is a row of the answer.
type member struct {
	candidate
	set     interfaces.Complex
	logOdds float64
	rank    int64
}

func (m member) probability() float64 { return 1 / (1 + math.Exp(-m.logOdds)) }

// Members returns each set's likeliest further members, by the method's co-complex network.
//
// The classifier learns what a missing member looks like, by hiding members of the known
// complexes. No pair's probability rests on its own complex, so that needs no new run.
func (m Method) Members(ctx context.Context, data *interfaces.Dataset, query MemberQuery, classifier Method) (interfaces.Table, error) {
	coComplex, err := m.coComplexNetwork(ctx, data)
	if err != nil {
		return nil, err
	}
	s := newSurroundings(data.Network, coComplex, data.Complexes)
	x, lists := interfaces.NewVectors(0, len(candidateFeatures)), make([][]candidate, len(query.Sets))
	for i, set := range query.Sets {
		lists[i] = s.candidates(set.Members, max(leastCandidates, query.Each))
		s.describe(x, lists[i], len(set.Members), input.NoProtein)
	}
	corrections := make([]float64, x.Rows)
	if examples, found := s.examples(data.Complexes, m.Env()); found < leastFoundAgain || found == len(examples.Y) {
		m.Env().Notef("too few complexes are known to learn from, so the probabilities are a fixed rule's, and rough")
	} else if corrections, err = classifier.logOdds(ctx, examples, x); err != nil {
		return nil, err
	}
	var members []member
	empty := 0
	for i, candidates := range lists {
		best := query.best(query.Sets[i], candidates, corrections)
		members, corrections = append(members, best...), corrections[len(candidates):]
		if len(best) == 0 {
			empty++
		}
	}
	if empty > 0 {
		m.Env().Notef("no further member is given for %d of the %d sets", empty, len(lists))
	}
	return s.table(data, members), nil
}

// examples makes training rows by hiding members of the known complexes, and counts those that are among the candidates.
func (s *surroundings) examples(known []interfaces.Complex, env interfaces.Env) (e interfaces.Examples, found int) {
	e.X, e.Names = interfaces.NewVectors(0, len(candidateFeatures)), candidateFeatures
	rng := env.Rand(memberStream)
	for _, c := range known {
		for _, i := range rng.Perm(len(c.Members))[:min(len(c.Members), hiddenMembers)] {
			rest := slices.Delete(slices.Clone(c.Members), i, i+1)
			candidates := s.candidates(rest, leastCandidates)
			s.describe(e.X, candidates, len(rest), c.Members[i])
			for _, candidate := range candidates {
				e.Y, e.Offsets = append(e.Y, 0), append(e.Offsets, float32(candidate.prior))
				if candidate.protein == c.Members[i] {
					e.Y[len(e.Y)-1], found = 1, found+1
				}
			}
		}
	}
	return e, found
}

// best ranks a set's candidates by their corrected priors.
func (q MemberQuery) best(set interfaces.Complex, candidates []candidate, corrections []float64) (best []member) {
	for i, c := range candidates {
		if m := (member{candidate: c, set: set, logOdds: c.prior + corrections[i]}); m.probability() >= q.MinProbability {
			best = append(best, m)
		}
	}
	slices.SortStableFunc(best, func(a, b member) int { return cmp.Compare(b.logOdds, a.logOdds) })
	for i := range best {
		best[i].rank = int64(i + 1)
	}
	return best[:min(len(best), q.Each)]
}

func (s *surroundings) table(data *interfaces.Dataset, members []member) interfaces.Table {
	return interfaces.Table{
		interfaces.ColumnOf("complex", members, func(m member) string { return m.set.Name }),
		interfaces.ColumnOf("protein", members, func(m member) string { return data.Proteins[m.protein] }),
		interfaces.ColumnOf("score", members, func(m member) float64 { return m.logOdds }),
		interfaces.ColumnOf(probabilityColumn, members, member.probability),
		interfaces.ColumnOf("rank", members, func(m member) int64 { return m.rank }),
		interfaces.ColumnOf("partners", members, func(m member) []string {
			return data.Names(slices.DeleteFunc(slices.Clone(m.set.Members), func(p int32) bool { return !s.network.Has(p, m.protein) }))
		}),
		interfaces.ColumnOf("best_member", members, func(m member) string { return data.Proteins[m.bestMember] }),
		interfaces.ColumnOf("best_member_probability", members, func(m member) float64 { return m.best }),
		interfaces.ColumnOf("also_in", members, func(m member) []string { return s.holding[m.protein] }),
	}
}
