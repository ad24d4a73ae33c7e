package svc

import (
	"encoding/json"
	"math"
	"os"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/ppilab/ppilab/interfaces"
)

type table struct {
	Dim      int
	X        []float32
	Y        []int // of the first rows; the others are to be scored
	Machines []struct {
		Settings  map[string]string
		Decisions []float64
	}
}

// readTables reads what python/oracles/classifier_twins.py wrote.
func readTables(t *testing.T) (tables []table) {
	text, err := os.ReadFile("testdata/decisions.json")
	if err != nil {
		t.Fatal(err)
	}
	if err := json.Unmarshal(text, &tables); err != nil {
		t.Fatal(err)
	}
	return tables
}

func (t table) rows() *interfaces.Vectors {
	return &interfaces.Vectors{Rows: len(t.X) / t.Dim, Dim: t.Dim, Data: t.X}
}

func TestDecisionValuesEqualScikitLearns(t *testing.T) {
	for _, table := range readTables(t) {
		x := table.rows()
		for _, want := range table.Machines {
			s, err := Plugin.New(interfaces.Env{Threads: 2}, want.Settings, nil)
			if err != nil {
				t.Fatal(err)
			}
			m, err := s.(*SVC).fit(t.Context(), x.Slice(0, len(table.Y)), table.Y)
			if err != nil {
				t.Fatal(err)
			}
			if worst := floats.Distance(m.decisions(x.Slice(len(table.Y), x.Rows)), want.Decisions, math.Inf(1)); !(worst < 1e-2) {
				t.Errorf("%d classes, %v: a decision value differs by %.3g", m.classes, want.Settings, worst)
			}
		}
	}
}

func TestHoldingRowsOutEqualsTrainingWithoutThem(t *testing.T) {
	const kept = 500
	table, env := readTables(t)[0], interfaces.Env{}
	k := polynomial(table.rows(), 2, 0.05, 1)
	p := newProblem(k, table.rows(), table.Y, [2]int{0, 1}, 0, env.Rand(0))
	solved := func(s *solver, err error) []float64 {
		s.tolerance = 1e-4
		if converged, solveErr := s.solve(t.Context()); err != nil || solveErr != nil || !converged {
			t.Fatal(err, solveErr, converged)
		}
		return s.decisions()
	}
	full, fewer := p.newSolver(env, 1, 1e-4, 1e6), *p
	solved(full, nil)
	fewer.y, fewer.strips = p.y[:kept], p.strips[:(kept+63)/64]
	got := solved(full.without(t.Context(), func(row int) bool { return row >= kept }))
	if worst := floats.Distance(got[:kept], solved(fewer.newSolver(env, 1, 1e-4, 1e6), nil), math.Inf(1)); worst > 2e-3 {
		t.Errorf("a decision value differs by %.3g", worst)
	}
}

func TestCacheSizeChangesOnlyRounding(t *testing.T) {
	table := readTables(t)[0]
	x := &interfaces.Vectors{Rows: 241, Dim: 3 * table.Dim, Data: table.X[:241*3*table.Dim]}
	var want []float64
	for _, megabytes := range []float64{0, 0.05, 10} {
		s := SVC{C: 1, Kernel: "rbf", Gamma: "scale", Tolerance: 1e-5, MaxIter: 1e6, CacheSize: megabytes}
		m, err := s.fit(t.Context(), x, table.Y[:x.Rows])
		if err != nil {
			t.Fatal(err)
		}
		if got := m.decisions(x); want == nil {
			want = got
		} else if !floats.EqualApprox(got, want, 1e-4) {
			t.Errorf("a cache of %v MB changes the decision values", megabytes)
		}
	}
}

func TestTheScreenKeepsEveryRowAboveTheFloor(t *testing.T) {
	table, ruledOut := readTables(t)[0], 0
	x := table.rows()
	for _, s := range []SVC{{Kernel: "poly", Degree: 4, Gamma: "scale"}, {Kernel: "poly", Degree: 2, Gamma: "scale", Coef0: -1}, {Kernel: "rbf", Gamma: "1"}} {
		s.C, s.Tolerance, s.MaxIter = 1, 1e-3, 1e6
		m, err := s.fit(t.Context(), x.Slice(0, len(table.Y)), table.Y)
		if err != nil {
			t.Fatal(err)
		}
		p := make([]float64, 2*x.Rows)
		m.Score(x, p)
		for _, floor := range []float64{0.3, 0.6, 0.9, 0.999} {
			kept := m.Screens()[0](x, floor)
			ruledOut += x.Rows - len(kept)
			for row := range x.Rows {
				if p[2*row+1] > floor && !slices.Contains(kept, row) {
					t.Fatalf("%s: a row of probability %v is ruled out at %v", s.Kernel, p[2*row+1], floor)
				}
			}
		}
	}
	if ruledOut == 0 {
		t.Error("no row is ever ruled out")
	}
}

func TestCouplingRecoversConsistentProbabilities(t *testing.T) {
	want, got := []float64{0.5, 0.05, 0.3, 0.15}, make([]float64, 4)
	wins := slices.Collect(slices.Chunk(make([]float64, 16), 4))
	for i := range wins {
		for j := range wins {
			if i != j {
				wins[i][j] = want[i] / (want[i] + want[j])
			}
		}
	}
	if couple(wins, got); !floats.EqualApprox(got, want, 1e-6) {
		t.Errorf("got %v, want %v", got, want)
	}
}
