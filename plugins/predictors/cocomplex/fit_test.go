package cocomplex

import (
	"flag"
	"math"
	"reflect"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/ppilab/ppilab/framework/plugin/assemble"
	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/classify"
	"github.com/ppilab/ppilab/plugins/internal/graph"
	"github.com/ppilab/ppilab/plugins/predictors/ewca"
)

var species = flag.String("fit", "", "fit the priors to the data of this species in PPILAB_DATA: human or yeast")

// TestFitPriors fits the pair models, and then the set models on the ties that
// those give. Of prior.go it reads only which features each model has. It prints
// the weights in the order of the features, and fails if prior.go has others.
func TestFitPriors(t *testing.T) {
	networks := trainingNetworks(t, *species)
	library := func() ([]interfaces.Plugin, []interfaces.Preset) { return []interfaces.Plugin{ewca.Plugin}, nil }
	generator, err := assemble.Local[interfaces.Predictor](library, "ewca", interfaces.Env{})
	check(t, err)
	p := &Predictor{Gaps: 4, MinSize: 3, Generators: []interfaces.Named[interfaces.Predictor]{{Name: "ewca", Part: generator}}}

	var plain, annotated []*lesson
	for _, data := range networks {
		plain = append(plain, newLesson(t, p, data.Only([]interfaces.Input{interfaces.Known})))
		annotated = append(annotated, newLesson(t, p, data))
	}
	refit := func(name string, shipped prior, given map[int]float64, rows func(*lesson) sample) prior {
		fitted := prior{regress(t, shipped.plain, given, plain, rows), regress(t, shipped.annotated, given, annotated, rows), shipped.depth}
		t.Log(name, "plain", fitted.plain.bias, used(fitted.plain.weights))
		t.Log(name, "annotated", fitted.annotated.bias, used(fitted.annotated.weights))
		if !reflect.DeepEqual(fitted, shipped) {
			t.Errorf("prior.go has another %s", name)
		}
		return fitted
	}
	pairs := refit("pairPrior", pairPrior, nil, func(l *lesson) sample { return l.pairs })
	// Without real confidences, this feature would only learn whether a set has an
	// edge. Sure edges must count for a set, so it is given a plain weight of 1.
	refit("setPrior", setPrior, map[int]float64{setConfidence: 1}, func(l *lesson) sample { return l.sets(t, p, pairs) })
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func used(weights []float64) []float64 {
	return slices.DeleteFunc(slices.Clone(weights), func(w float64) bool { return w == 0 })
}

// A sample is rows of features with what each teaches.
type sample struct {
	x        *interfaces.Vectors
	examples []example
}

// A lesson is one network with all its complexes known.
type lesson struct {
	data  *interfaces.Dataset
	in    *interactome
	known *knowledge
	pool  *interfaces.Sparse
	pairs sample
}

func newLesson(t *testing.T, p *Predictor, data *interfaces.Dataset) *lesson {
	data = data.WithNetwork(graph.Confidences(data.Network))
	in := newInteractome(data)
	pool, err := p.pool(t.Context(), in)
	check(t, err)
	pairs := slices.Collect(pool.Edges())
	x, guesses, err := p.describePairs(t.Context(), in, pool, pairs)
	check(t, err)
	l := &lesson{data, in, p.newKnowledge(data, in.connected), pool, sample{x: x}}
	l.known.settle(guesses, p.Rand(1))
	for _, pair := range pairs {
		l.pairs.examples = append(l.pairs.examples, l.known.pairExample(pair.A, pair.B))
	}
	return l
}

// sets returns the candidates. Few are chosen from any one place, so those that
// crowd on the same proteins share their weight. A protein of no known complex
// says little, as it may only be unstudied.
func (l *lesson) sets(t *testing.T, p *Predictor, pairs prior) sample {
	const unstudied = 0.1
	tied := newTies(l.pool, probabilities(pairs.logOdds(l.pairs.x)))
	candidates, err := p.propose(t.Context(), l.data, l.in, tied)
	check(t, err)
	x, err := p.describeSets(t.Context(), l.in, tied, candidates)
	check(t, err)
	holding := make([]float32, tied.Size())
	for _, c := range candidates {
		for _, v := range c.members {
			holding[v]++
		}
	}
	for v, own := range l.known.holding {
		if len(own) == 0 {
			holding[v] /= unstudied
		}
	}
	s := sample{x: x}
	for _, c := range candidates {
		best, _ := l.known.index.BestMatch(c.members)
		e := example{target: reward(best)}
		for _, v := range c.members {
			e.weight += 1 / (holding[v] * float32(len(c.members)))
		}
		s.examples = append(s.examples, e)
	}
	return s
}

// regress is ridge logistic regression on the features of like, by Newton's method
// from zero, with the given weights held. Each network's positives weigh the same.
// Each has its own intercept, since their references are not equally complete, and
// the bias is the mean one.
func regress(t *testing.T, like logistic, given map[int]float64, lessons []*lesson, rows func(*lesson) sample) logistic {
	const ridge, holding, steps, longestStep = 1e-3, 1e6, 30, 2
	var features []int
	for feature, weight := range like.weights {
		if weight != 0 {
			features = append(features, feature)
		}
	}
	var samples []sample
	for _, l := range lessons {
		samples = append(samples, rows(l))
	}
	n := len(features) + len(samples)
	beta, step := make([]float64, n), mat.NewVecDense(n, nil)
	for range steps {
		gradient, hessian := make([]float64, n), make([]float64, n*n)
		for k, feature := range features {
			gradient[k], hessian[k*n+k] = ridge*beta[k], ridge
			if weight, held := given[feature]; held {
				gradient[k], hessian[k*n+k] = holding*(beta[k]-weight), holding
			}
		}
		for k, s := range samples {
			s.addDerivatives(features, len(features)+k, beta, gradient, hessian)
		}
		check(t, step.SolveVec(mat.NewDense(n, n, hessian), mat.NewVecDense(n, gradient)))
		length := mat.Norm(step, math.Inf(1))
		if floats.AddScaled(beta, -min(1, longestStep/length), step.RawVector().Data); length < 1e-4 {
			round := func(x float64) float64 { return math.Round(100*x) / 100 }
			fitted := logistic{round(floats.Sum(beta[len(features):]) / float64(len(samples))), make([]float64, len(like.weights))}
			for k, feature := range features {
				fitted.weights[feature] = round(beta[k])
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
