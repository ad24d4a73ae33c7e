package stack

import (
	"context"
	"errors"
	"math"
	"strconv"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/classifiers/mlp"
	"github.com/ppilab/ppilab/plugins/internal/features"
)

// fewestExamples is how many hidden edges, and other pairs, it takes to learn anything.
const fewestExamples = 30

// A model is what stack has learned: log odds to add to the prior.
type model struct {
	features  []string
	intercept float64
	// fitted is the classifier's model. It is nil if there was too little to learn from.
	fitted interfaces.Model
	// screen picks the pairs that fitted is asked about, if that is too slow for all. Else it is nil.
	screen interfaces.Model
}

// fit trains the classifier on the examples, and records what it made of them.
func (s *Stack) fit(ctx context.Context, data *interfaces.Dataset, e examples) (*model, error) {
	m, positives := &model{features: e.Names}, 0
	for _, class := range e.Y {
		positives += class
	}
	learns := min(positives, len(e.Y)-positives) >= fewestExamples
	if learns {
		m.intercept = centre(e.Examples, positives)
	}
	if s.WantsExamples {
		s.Record(interfaces.TrainingTable, features.TrainingTable(data, e.pairs, e.Examples))
	}
	if !learns {
		s.Notef("the network is too small to learn from, so pairs are ranked by their degrees and short paths alone")
		return m, nil
	}
	if err := s.train(ctx, m, e.Examples); err != nil {
		return nil, errors.Join(err, m.close())
	}
	importances, err := features.Importances(ctx, s.Env, m.fitted, e.Examples)
	if err != nil {
		return nil, errors.Join(err, m.close())
	}
	s.Record(interfaces.Importances, features.ImportanceTable(m.features, importances))
	return m, nil
}

// centre shifts the offsets so that they alone predict about as many positives
// as there are, and returns the shift. Any classifier then starts from a fair guess.
func centre(e interfaces.Examples, positives int) float64 {
	var odds float64
	for i, class := range e.Y {
		if class == 0 {
			odds += math.Exp(float64(e.Offsets[i]))
		}
	}
	shift := math.Log(float64(positives) / odds)
	for i := range e.Offsets {
		e.Offsets[i] += float32(shift)
	}
	return shift
}

func (s *Stack) train(ctx context.Context, m *model, e interfaces.Examples) error {
	builtin, err := s.builtin()
	if err != nil {
		return err
	}
	if (s.Networks != nil || s.Epochs != nil) && interfaces.Declared(s.Classifier).Name == mlp.Plugin.Name {
		m.fitted, err = builtin.FitExamples(ctx, e)
		return err
	}
	fitted, err := interfaces.Fit(ctx, s.Env, s.Classifier, e)
	if err != nil {
		return err
	}
	if m.fitted = fitted; !isBulk(fitted) {
		m.screen, err = builtin.FitExamples(ctx, e)
	}
	return err
}

func isBulk(m interfaces.Model) bool {
	_, bulk := m.(interfaces.BulkModel)
	return bulk
}

// builtin returns mlp with stack's own settings of it.
func (s *Stack) builtin() (*mlp.MLP, error) {
	settings := map[string]string{}
	for name, value := range map[string]*int{"networks": s.Networks, "epochs": s.Epochs} {
		if value != nil {
			settings[name] = strconv.Itoa(*value)
		}
	}
	built, err := mlp.Plugin.New(s.Env, settings, nil)
	classifier, _ := built.(*mlp.MLP)
	return classifier, err
}

func (m *model) close() (err error) {
	for _, each := range []interfaces.Model{m.fitted, m.screen} {
		if each != nil {
			err = errors.Join(err, each.Close())
		}
	}
	return err
}
