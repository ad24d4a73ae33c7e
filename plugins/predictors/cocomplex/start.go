package cocomplex

import (
	_ "embed"
	"maps"
	"math"
	"os"
	"slices"
	"strings"

	"github.com/ppilab/ppilab/arrowio"
	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/classify"
)

// builtinStart holds the fixed models. They are fitted to human data, with CORUM's
// complexes as labels; TestRefitStart says how, and `make cocomplex-start` repeats it.
//
//go:embed start.arrow
var builtinStart []byte

// start is the fixed models of pairs and of sets.
type start struct{ pairs, sets fixedModel }

// A fixedModel is two logistic models, of which the second reads GO.
type fixedModel struct {
	plain, annotated logistic
	// information is the feature that holds log(1 + the proteins' information in GO).
	information string
}

// A logistic model has a weight for each named feature, and then its intercept.
type logistic = interfaces.Array

// arrays gives each logistic model under its name in a state.
func (s *start) arrays() map[string]*logistic {
	return map[string]*logistic{
		"start/pairs": &s.pairs.plain, "start/pairs_with_go": &s.pairs.annotated,
		"start/sets": &s.sets.plain, "start/sets_with_go": &s.sets.annotated,
	}
}

// keepStart copies the fixed models into a state, so that a saved model is whole.
func (m *PairModel) keepStart(state interfaces.State) (err error) {
	content := builtinStart
	if m.Start != "" {
		if content, err = os.ReadFile(m.Start); err != nil {
			return interfaces.Invalidf("start: %w", err)
		}
	}
	file, _, err := arrowio.ReadState(content)
	if err != nil {
		return interfaces.Invalidf("start: %s is no model file: %w", m.Start, err)
	}
	state.Nest("start", file.Nested("state/start"))
	return nil
}

func readStart(state interfaces.State) (start, error) {
	s := start{fixedModel{information: "go-overlap.low_information"}, fixedModel{information: setFeatureNames[setInformation]}}
	arrays := s.arrays()
	for _, name := range slices.Sorted(maps.Keys(arrays)) {
		l := state[name]
		if *arrays[name] = l; len(l.Numbers) != len(l.Texts)+1 || !within(l.Numbers, -math.MaxFloat32, math.MaxFloat32) {
			return s, damaged(name)
		}
	}
	return s, nil
}

// halfInformation is the information at which the two models count alike. That
// thinly annotated proteins share no term says little, so GO must not rule them.
const halfInformation = 3

// logOdds scores rows with the named columns. A feature that they lack counts for nothing.
func (f fixedModel) logOdds(x *interfaces.Vectors, names []string) []float64 {
	plain, annotated, column := bind(f.plain, names), bind(f.annotated, names), slices.Index(names, f.information)
	odds := make([]float64, x.Rows)
	for i := range odds {
		row := x.Row(i)
		probability := plain(row)
		if column >= 0 {
			information := math.Expm1(float64(row[column]))
			share := information * information / (information*information + halfInformation*halfInformation)
			probability += share * (annotated(row) - probability)
		}
		odds[i] = logOdds(probability)
	}
	return odds
}

// reads reports whether the model works on the given columns, and reads the feature's kernel.
func (f fixedModel) reads(feature string, columns []string) bool {
	kernel, _, _ := strings.Cut(feature, ".")
	return f.readsKernel(kernel) && !slices.ContainsFunc(f.plain.Texts, func(name string) bool { return !slices.Contains(columns, name) })
}

func (f fixedModel) readsKernel(kernel string) bool {
	return slices.ContainsFunc(slices.Concat(f.plain.Texts, f.annotated.Texts), func(name string) bool { return strings.HasPrefix(name, kernel+".") })
}

// bind returns the model's probability for a row with the named columns.
func bind(l logistic, names []string) func(row []float32) float64 {
	columns := make([]int, len(l.Texts))
	for k, feature := range l.Texts {
		columns[k] = slices.Index(names, feature)
	}
	return func(row []float32) float64 {
		odds := l.Numbers[len(columns)]
		for k, column := range columns {
			if column >= 0 {
				odds += l.Numbers[k] * float64(row[column])
			}
		}
		return classify.Sigmoid(odds)
	}
}

func logOdds(probability float64) float64 {
	const margin = 1e-9
	return math.Log((probability + margin) / (1 - probability + margin))
}

func probabilities(odds []float64) []float64 {
	chances := make([]float64, len(odds))
	for i, x := range odds {
		chances[i] = classify.Sigmoid(x)
	}
	return chances
}
