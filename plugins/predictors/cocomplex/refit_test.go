package cocomplex

import (
	"bytes"
	"flag"
	"math"
	"os"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/ppilab/ppilab/arrowio"
	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/candidates"
	"github.com/ppilab/ppilab/plugins/internal/classify"
	"github.com/ppilab/ppilab/plugins/internal/features"
	"github.com/ppilab/ppilab/plugins/kernels/overlap"
	"github.com/ppilab/ppilab/plugins/predictors/ewca"
)

var (
	species = flag.String("species", "", "fit the fixed models to the data of this species in PPILAB_DATA: human or yeast")
	output  = flag.String("start", "start.arrow", "the file to write them to")
)

// The features of the fixed models are few, so that they carry over to other networks.
var (
	pairFeatures = [2][]string{{
		"overlap.confidence", "overlap.contained", "overlap.low_relative", "overlap.low_strength", "overlap.high_strength",
		"overlap.crowding", "overlap.second_common", "overlap.second_cosine",
	}, {
		"overlap.confidence", "overlap.low_degree", "go-overlap.specific_process", "go-overlap.shared", "go-overlap.high_information",
		"go-overlap.high_relative", "go-overlap.second_common", "go-overlap.second_cosine",
	}}
	rankerFeatures = [2][]string{{
		"size", "least_linkage", "best_partner", "cohesiveness", "penalised_cohesiveness", "rivals", "density", "confidence",
		"edges_inside", "mean_degree", "votes_generator",
	}, {
		"size", "least_linkage", "best_partner", "penalised_cohesiveness", "outsider", "rivals", "density", "mean_degree",
		"high_degree", "enriched_component", "votes_generator",
	}}
)

// TestRefitStart fits the pair models, and then the set models on the co-complex
// networks that those give, each without GO and with it. It writes a model file.
func TestRefitStart(t *testing.T) {
	var plain, annotated []*search
	for _, data := range trainingNetworks(t, *species) {
		plain, annotated = append(plain, newSearch(t, data.Only([]interfaces.Input{interfaces.Known}))), append(annotated, newSearch(t, data))
	}
	fitted := plain[0].start // for its shape: every weight is replaced
	each := func(searches []*search, rows func(*search) sample) (samples []sample) {
		for _, s := range searches {
			samples = append(samples, rows(s))
		}
		return samples
	}
	pairs := func(s *search) sample { rows, _ := pairSample(t, s); return rows }
	fitted.pairs.plain = regress(t, pairFeatures[0], nil, each(plain, pairs))
	fitted.pairs.annotated = regress(t, pairFeatures[1], nil, each(annotated, pairs))
	// The networks have no real confidences, so this feature would only learn whether a
	// set has an edge. Sure edges must count for a set, so it is given its weight.
	given, sets := map[string]float64{"confidence": 2}, func(s *search) sample { return setSample(t, s, fitted.pairs) }
	fitted.sets.plain = regress(t, rankerFeatures[0], given, each(plain, sets))
	fitted.sets.annotated = regress(t, rankerFeatures[1], given, each(annotated, sets))

	state := interfaces.State{}
	for name, model := range fitted.arrays() {
		state["state/"+name] = *model
		t.Log(name, *model)
	}
	var file bytes.Buffer
	check(t, arrowio.WriteState(&file, state, map[string]string{"fitted_on": *species}))
	check(t, os.WriteFile(*output, file.Bytes(), 0o644))
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// A sample is rows of features with what each teaches.
type sample task

// newSearch starts a run with the default parts on a network whose complexes are all known.
func newSearch(t *testing.T, data *interfaces.Dataset) *search {
	generator, err := ewca.Plugin.New(interfaces.Env{}, nil, nil)
	check(t, err)
	parts := map[string][]interfaces.Named[any]{
		"generators": {{Name: "ewca", Part: generator}}, "features": {{Name: "overlap", Part: overlap.Overlap{}}},
	}
	if data.Has(interfaces.GO) {
		parts["features"] = append(parts["features"], interfaces.Named[any]{Name: "go-overlap", Part: overlap.GOOverlap{}})
	}
	p, err := Plugin.New(interfaces.Env{}, nil, parts)
	check(t, err)
	r, err := p.(*Predictor).newRun(data, &memory{State: interfaces.State{}})
	check(t, err)
	r.known.settle(r.network.Partner)
	return &search{run: r, options: p.(*Predictor)}
}

func pairSample(t *testing.T, s *search) (sample, *scoredPairs) {
	pool, err := candidates.Around(t.Context(), s.Env, s.network.Sparse, s.terms, s.Gaps)
	check(t, err)
	set, err := features.Prepare(t.Context(), s.data, s.Features...)
	check(t, err)
	table, err := set.Describe(t.Context(), s.data)
	check(t, err)
	scored := newScoredPairs(pool)
	rows, err := s.describePairs(t.Context(), "pairs", table, scored)
	check(t, err)
	for _, pair := range scored.pairs {
		rows.examples = append(rows.examples, s.known.pairExample(pair))
	}
	return sample(rows), scored
}

// setSample returns the candidates. Few are chosen from any one place, so those that
// crowd on the same proteins share their weight. A protein of no known complex
// says little, as it may only be unstudied.
func setSample(t *testing.T, s *search, pairs fixedModel) sample {
	const unstudied = 0.1
	rows, scored := pairSample(t, s)
	s.coComplex = scored.backbone(pairs.logOdds(rows.x, rows.columns))
	proposed, err := s.propose(t.Context())
	check(t, err)
	x, err := s.describeSets(t.Context(), proposed)
	check(t, err)
	holding := make([]float32, s.network.Size())
	for _, c := range proposed {
		for _, v := range c.members {
			holding[v]++
		}
	}
	for v, own := range s.known.holding {
		if len(own) == 0 {
			holding[v] /= unstudied
		}
	}
	sets := sample{x: x, columns: setFeatureNames[:]}
	for _, c := range proposed {
		e := example{target: s.known.setExample(c.members).target}
		for _, v := range c.members {
			e.weight += 1 / (holding[v] * float32(len(c.members)))
		}
		sets.examples = append(sets.examples, e)
	}
	return sets
}

// regress is ridge logistic regression on the named features, by Newton's method
// from zero, with the given weights held. Each network's positives weigh the same.
// Each has its own intercept, since their references are not equally complete, and
// the bias is the mean one.
func regress(t *testing.T, names []string, given map[string]float64, samples []sample) logistic {
	const ridge, holding, steps, longestStep = 1e-3, 1e6, 30, 2
	var features []int
	for _, name := range names {
		features = append(features, slices.Index(samples[0].columns, name))
	}
	n := len(features) + len(samples)
	beta, step := make([]float64, n), mat.NewVecDense(n, nil)
	for range steps {
		gradient, hessian := make([]float64, n), make([]float64, n*n)
		for k, name := range names {
			gradient[k], hessian[k*n+k] = ridge*beta[k], ridge
			if weight, held := given[name]; held {
				gradient[k], hessian[k*n+k] = holding*(beta[k]-weight), holding
			}
		}
		for k, s := range samples {
			s.addDerivatives(features, len(features)+k, beta, gradient, hessian)
		}
		check(t, step.SolveVec(mat.NewDense(n, n, hessian), mat.NewVecDense(n, gradient)))
		length := mat.Norm(step, math.Inf(1))
		if floats.AddScaled(beta, -min(1, longestStep/length), step.RawVector().Data); length < 1e-4 {
			fitted := logistic{Texts: names, Numbers: append(beta[:len(names)], floats.Sum(beta[len(names):])/float64(len(samples)))}
			for k, weight := range fitted.Numbers {
				fitted.Numbers[k] = math.Round(100*weight) / 100 // so that any processor gives the same
			}
			return fitted
		}
	}
	t.Fatal("the fit does not converge")
	return logistic{}
}

// addDerivatives adds those of the sample's cross-entropy, per unit of positives.
func (s sample) addDerivatives(features []int, intercept int, beta, gradient, hessian []float64) {
	positives, row := 0.0, make([]float64, len(beta))
	for _, e := range s.examples {
		positives += float64(e.weight * e.target)
	}
	row[intercept] = 1
	for i, e := range s.examples {
		for k, feature := range features {
			row[k] = float64(s.x.Row(i)[feature])
		}
		q, weight := classify.Sigmoid(floats.Dot(beta, row)), float64(e.weight)/positives
		floats.AddScaled(gradient, weight*(q-float64(e.target)), row)
		for k, value := range row {
			if value != 0 {
				floats.AddScaled(hessian[k*len(row):][:len(row)], weight*q*(1-q)*value, row)
			}
		}
	}
}
