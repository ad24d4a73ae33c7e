package stack

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"
	"strconv"

	"github.com/ppilab/ppilab/framework/evaluate/metrics"
	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/classifiers/mlp"
	"github.com/ppilab/ppilab/plugins/internal/classify"
	"github.com/ppilab/ppilab/plugins/internal/features"
)

// fewestExamples is how many hidden edges, and other pairs, it takes to learn anything.
const fewestExamples = 30

// exampleWeight is what one example counts against a classifier's penalties. The rounds
// share most of the network, so their examples are far from independent. With a weight
// of 1, boosted trees fit chance, and lose an eighth of their AUPRC on DIP.
const exampleWeight = 0.05

func enoughToLearn(classes []int) bool {
	positives := classify.Sum(classes)
	return min(positives, len(classes)-positives) >= fewestExamples
}

// A model is what stack has learned: log odds to add to the prior.
type model struct {
	features []string
	// intercept is for the pairs of two connected proteins. The prior sets the level of the others.
	intercept   float64
	byClass     [classes]correction
	calibration *interfaces.Calibration
}

// A correction is the classifier's model for one class of pairs.
type correction struct {
	// fitted is nil if there was too little to learn from.
	fitted interfaces.Model
	// screen picks the pairs that fitted is asked about, if that is too slow for all. Else it is nil.
	screen interfaces.Model
}

// fit trains the classifier on the examples, and records what it made of them.
func (s *Stack) fit(ctx context.Context, data *interfaces.Dataset, p practice) (_ *model, err error) {
	m, main := &model{features: p.training[noneUnseen].Names}, p.training[noneUnseen]
	defer func() {
		if err != nil {
			err = errors.Join(err, m.close())
		}
	}()
	var shifts [classes]float64
	for class, e := range p.training {
		if shifts[class], err = s.train(ctx, &m.byClass[class], e.Examples); err != nil {
			return nil, err
		}
	}
	if s.WantsExamples {
		s.Record(interfaces.TrainingTable, features.TrainingTable(data, main.pairs, main.Examples))
	}
	fitted := m.byClass[noneUnseen].fitted
	if fitted == nil {
		s.Notef("the network is too small to learn from, so pairs are ranked by their degrees and short paths alone")
		return m, nil
	}
	m.intercept = shifts[noneUnseen]
	importances, err := features.Importances(ctx, s.Env, fitted, main.Examples)
	if err != nil {
		return nil, err
	}
	s.Record(interfaces.Importances, features.ImportanceTable(m.features, importances))
	return m, m.calibrate(ctx, p.heldOut)
}

// calibrate learns how often pairs of each score were hidden interactions.
func (m *model) calibrate(ctx context.Context, heldOut examples) error {
	if len(heldOut.Y) == 0 {
		return nil
	}
	odds, outcomes := make([]float64, len(heldOut.Y)), make([]metrics.Outcome, len(heldOut.Y))
	err := features.AddLogOdds(ctx, m.byClass[noneUnseen].fitted, heldOut.X, odds)
	for i, class := range heldOut.Y {
		outcomes[i] = metrics.Outcome{Score: float64(heldOut.Offsets[i]) + m.intercept + odds[i], Weight: heldOut.standsFor[i], Found: class == 1}
	}
	m.calibration = metrics.GrowthCalibration(outcomes)
	return err
}

// centre shifts the offsets so that they alone predict about as many positives
// as there are, and returns the shift. Any classifier then starts from a fair guess.
func centre(e interfaces.Examples) float64 {
	var odds float64
	for i, class := range e.Y {
		if class == 0 {
			odds += math.Exp(float64(e.Offsets[i]))
		}
	}
	shift := math.Log(float64(classify.Sum(e.Y)) / odds)
	for i := range e.Offsets {
		e.Offsets[i] += float32(shift)
	}
	return shift
}

// train fits a correction if there are enough examples, and returns what it added to their offsets.
func (s *Stack) train(ctx context.Context, c *correction, e interfaces.Examples) (shift float64, err error) {
	if !enoughToLearn(e.Y) {
		return 0, nil
	}
	shift = centre(e)
	builtin, err := s.builtin()
	if err != nil {
		return 0, err
	}
	if (s.Networks != nil || s.Epochs != nil) && interfaces.Declared(s.Classifier).Name == mlp.Plugin.Name {
		c.fitted, err = builtin.FitExamples(ctx, e)
		return shift, err
	}
	e.Weights = slices.Repeat([]float32{exampleWeight}, len(e.Y))
	fitted, err := interfaces.Fit(ctx, s.Env, s.Classifier, e)
	if err != nil {
		return 0, err
	}
	if c.fitted = fitted; !isBulk(fitted) {
		c.screen, err = builtin.FitExamples(ctx, e)
	}
	return shift, err
}

// bulk returns the model that scores all pairs of the class, or nil.
func (c correction) bulk() interfaces.Model { return cmp.Or(c.screen, c.fitted) }

// needsShortlist reports whether the classifier is too slow for all pairs.
func (m *model) needsShortlist() bool {
	return slices.ContainsFunc(m.byClass[:], func(c correction) bool { return c.screen != nil })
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
	for _, c := range m.byClass {
		for _, each := range []interfaces.Model{c.fitted, c.screen} {
			if each != nil {
				err = errors.Join(err, each.Close())
			}
		}
	}
	return err
}
