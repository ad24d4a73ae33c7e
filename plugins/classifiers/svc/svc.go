// Package svc is the support vector classifier.
package svc

import (
	"context"
	"fmt"
	"slices"
	"sync/atomic"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/classify"
	"github.com/ppilab/ppilab/plugins/internal/simd"
)

// Plugin describes [SVC].
var Plugin = interfaces.Define[SVC](interfaces.Description{
	Name:    "svc",
	Summary: "Support vector classifier with Platt probabilities",
	Details: "It trains a soft-margin machine for each pair of classes by SMO. The kernels are x·y, (gamma·x·y + coef0)^degree " +
		"and exp(−gamma·|x − y|²). A sigmoid fitted to five-fold cross-validated decision values gives a pair's probability, " +
		"which stays 1e-7 from 0 and 1 as in LIBSVM; more than two classes are coupled as by Wu, Lin and Weng (2004). " +
		"Unlike LIBSVM's, the folds are stratified, a class of under five rows is not cross-validated, and the sigmoid never " +
		"reverses the machine's ranking. Parameters mean what they do in scikit-learn, and the defaults are those of " +
		"Wang et al. 2022. Columns are not rescaled. Except with the linear kernel, fitting takes time quadratic in the rows, " +
		"and scoring a row takes time linear in them.",
	Abilities: []interfaces.Ability{interfaces.Saves},
	Citation: "Chang and Lin, LIBSVM: a library for support vector machines, ACM TIST, 2011; " +
		"Platt, Probabilistic outputs for support vector machines, Advances in Large Margin Classifiers, 1999",
})

// SVC maximises Σαᵢ − ½ΣΣ αᵢαⱼyᵢyⱼK(xᵢ, xⱼ) under 0 ≤ αᵢ ≤ C and Σαᵢyᵢ = 0.
type SVC struct {
	interfaces.Env
	C         float64 `param:"c" default:"3" range:"(0,1e9]" help:"cost of a row on the wrong side of the margin"`
	Kernel    string  `param:"kernel" default:"poly" choices:"linear,poly,rbf" help:"the kernel function"`
	Degree    int     `param:"degree" default:"4" range:"[1,10]" help:"degree of the polynomial kernel"`
	Gamma     string  `param:"gamma" default:"scale" help:"a positive number, auto for 1/columns, or scale for that over the variance of all values"`
	Coef0     float64 `param:"coef0" default:"0" range:"[-1e6,1e6]" help:"constant term of the polynomial kernel"`
	Tolerance float64 `param:"tol" default:"0.001" range:"[1e-6,1]" help:"violation of optimality at which to stop"`
	CacheSize float64 `param:"cache_size" default:"400" range:"[0,inf)" help:"most megabytes of kernel values to keep"`
	MaxIter   int     `param:"max_iter" default:"10000000" range:"[1,inf)" help:"most steps of SMO for one machine"`
}

// folds is the number of parts that cross-validation cuts the rows into.
const folds = 5

// batchRows is how many rows a thread scores at a time.
const batchRows = 4 * simd.StripRows

// A machine tells two classes apart. Its decision values are positive for the second.
type machine struct {
	classes [2]int
	expansion
	bias    float64
	sigmoid sigmoid
}

// Validate refuses a gamma that cannot be read.
func (s *SVC) Validate() error {
	_, err := s.gammaFor(1, 1)
	return err
}

// Fit implements [interfaces.Classifier].
func (s *SVC) Fit(ctx context.Context, x *interfaces.Vectors, y []int) (interfaces.Model, error) {
	m, err := s.fit(ctx, x, y)
	if err != nil {
		return nil, err
	}
	return classify.NewModel(s.Env, classify.Shape{Dim: x.Dim, Classes: m.classes}, batchRows, m), nil
}

func (s *SVC) fit(ctx context.Context, x *interfaces.Vectors, y []int) (*model, error) {
	counts, err := classify.Count(x, y)
	if err != nil {
		return nil, err
	}
	if err := s.checkSize(x); err != nil {
		return nil, err
	}
	m := &model{classes: len(counts)}
	if m.kernel, err = s.kernelFor(ctx, x, y, counts); err != nil {
		return nil, err
	}
	for second := range counts {
		for first := range second {
			machine, err := s.train(ctx, m.kernel, x, y, [2]int{first, second}, min(counts[first], counts[second]) >= folds)
			if err != nil {
				return nil, err
			}
			m.machines = append(m.machines, machine)
		}
	}
	return m, nil
}

func (s *SVC) checkSize(x *interfaces.Vectors) error {
	if s.Kernel == "linear" {
		return nil
	}
	job, pairs := fmt.Sprintf("svc on %d rows", x.Rows), float64(x.Rows)*float64(x.Rows)
	if err := s.CheckMemory(min(s.CacheSize*1e6, 4*pairs)+12*float64(len(x.Data)), job, "lower cache_size"); err != nil {
		return err
	}
	// Noisy rows meet every other about ten times, at 20 ps a column.
	return classify.CheckTime(s.Env, 10*pairs*float64(x.Dim+16)*20e-12, job, "use kernel=linear, logistic or gbdt")
}

// train fits the machine of two classes, and its sigmoid.
func (s *SVC) train(ctx context.Context, k kernel, x *interfaces.Vectors, y []int, classes [2]int, crossValidate bool) (machine, error) {
	p := newProblem(k, x, y, classes, s.CacheSize*1e6, s.Rand(0))
	full := p.newSolver(s.Env, s.C*k.cost, s.Tolerance, s.MaxIter)
	converged, err := full.solve(ctx)
	if err != nil {
		return machine{}, err
	}
	if !converged {
		s.Notef("svc stopped at max_iter = %d before it converged; a lower c or degree, or columns of like scale, would help", s.MaxIter)
	}
	s.Progress("fitting svc", 100, 100)
	decisions := full.decisions()
	if crossValidate {
		if err := s.crossValidate(ctx, full, decisions); err != nil {
			return machine{}, err
		}
	}
	return machine{classes, p.expand(full.beta), full.bias(), fitSigmoid(decisions, p.y)}, nil
}

// crossValidate replaces each row's decision value by that of a machine trained
// without its fold. Each starts from the full solution, which is near its own.
func (s *SVC) crossValidate(ctx context.Context, full *solver, decisions []float64) error {
	fold, seen := make([]int, len(decisions)), map[float64]int{}
	for row, label := range full.y {
		fold[row] = seen[label] % folds
		seen[label]++
	}
	var done atomic.Int64
	return s.Parallel(ctx, folds, func(_, f int) error {
		part, err := full.without(ctx, func(row int) bool { return fold[row] == f })
		if err != nil {
			return err
		}
		if _, err := part.solve(ctx); err != nil {
			return err
		}
		for row, decision := range part.decisions() {
			if fold[row] == f {
				decisions[row] = decision
			}
		}
		s.Progress("calibrating svc", int(done.Add(1)), folds)
		return nil
	})
}

type model struct {
	classes  int
	kernel   kernel
	machines []machine
}

// decisions returns each machine's decision value for each row in turn.
func (m *model) decisions(x *interfaces.Vectors) []float64 {
	out, strip := make([]float64, x.Rows*len(m.machines)), make(simd.Strip, x.Dim)
	for first := 0; first < x.Rows; first += simd.StripRows {
		m.kernel.scaling.Fill(strip, x, first)
		for i, machine := range m.machines {
			var sums [simd.StripRows]float64
			m.kernel.add(sums[:], strip, machine.expansion, 1)
			for row, sum := range sums[:min(simd.StripRows, x.Rows-first)] {
				out[(first+row)*len(m.machines)+i] = sum + machine.bias
			}
		}
	}
	return out
}

// Score couples the machines' probabilities.
func (m *model) Score(x *interfaces.Vectors, out []float64) {
	decisions := m.decisions(x)
	if m.classes == 2 {
		// In two short loops, the processor overlaps the rows better than in one.
		for row, decision := range decisions {
			out[2*row] = m.machines[0].sigmoid.oddsAgainst(decision)
		}
		for row := range decisions {
			p := probabilityOf(out[2*row])
			out[2*row], out[2*row+1] = 1-p, p
		}
		return
	}
	wins := slices.Collect(slices.Chunk(make([]float64, m.classes*m.classes), m.classes))
	for row := range x.Rows {
		for i := range m.machines {
			machine := &m.machines[i]
			first, second := machine.classes[0], machine.classes[1]
			wins[second][first] = machine.sigmoid.at(decisions[row*len(m.machines)+i])
			wins[first][second] = 1 - wins[second][first]
		}
		couple(wins, out[row*m.classes:][:m.classes])
	}
}
