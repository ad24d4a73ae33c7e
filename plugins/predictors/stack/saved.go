package stack

import (
	"context"
	"errors"
	"math"

	"github.com/ppilab/ppilab/interfaces"
)

// The names in a saved state.
const (
	savedFeatures      = "features"
	savedIntercept     = "intercept"
	savedScores        = "calibration/scores"
	savedProbabilities = "calibration/probabilities"
	savedScreen        = "screen"
	savedClassifier    = "classifier"
)

var savedClasses = [classes]string{"none_unseen", "one_unseen", "two_unseen"}

func (m *model) save(ctx context.Context) (interfaces.State, error) {
	state := interfaces.State{savedFeatures: {Texts: m.features}, savedIntercept: {Numbers: []float64{m.intercept}}}
	if c := m.calibration; c != nil {
		state[savedScores], state[savedProbabilities] = interfaces.Array{Numbers: c.Scores}, interfaces.Array{Numbers: c.Probabilities}
	}
	for class, c := range m.byClass {
		part, err := c.save(ctx)
		if err != nil {
			return nil, err
		}
		state.Nest(savedClasses[class], part)
	}
	return state, nil
}

func (c correction) save(ctx context.Context) (interfaces.State, error) {
	state := interfaces.State{}
	for name, each := range map[string]interfaces.Model{savedClassifier: c.fitted, savedScreen: c.screen} {
		if each == nil {
			continue
		}
		saver, saves := each.(interfaces.Saver)
		if !saves {
			return nil, errors.New("the classifier declares that it saves its models, but this one has no method Save")
		}
		part, err := saver.Save(ctx)
		if err != nil {
			return nil, err
		}
		state.Nest(name, part)
	}
	return state, nil
}

func (s *Stack) load(ctx context.Context, state interfaces.State) (*model, error) {
	intercept, err := state.Numbers(savedIntercept, 1)
	if err != nil {
		return nil, err
	}
	m := &model{features: state[savedFeatures].Texts, intercept: intercept[0]}
	if len(state[savedScores].Numbers) > 0 {
		m.calibration = &interfaces.Calibration{Scores: state[savedScores].Numbers, Probabilities: state[savedProbabilities].Numbers}
	}
	if len(m.features) == 0 || !(math.Abs(m.intercept) <= math.MaxFloat32) || m.calibration != nil && m.calibration.Check() != nil {
		return nil, errDamaged
	}
	for class, name := range savedClasses {
		if m.byClass[class], err = s.loadCorrection(ctx, m, state.Nested(name)); err != nil {
			return nil, errors.Join(err, m.close())
		}
	}
	if m.byClass[noneUnseen].fitted == nil {
		s.Notef("the model's network was too small to learn from, so pairs are ranked by their degrees and short paths alone")
	}
	return m, nil
}

func (s *Stack) loadCorrection(ctx context.Context, m *model, state interfaces.State) (c correction, err error) {
	if len(state) == 0 {
		return c, nil
	}
	loader, loads := s.Classifier.(interfaces.Loader)
	if !loads {
		return c, errDamaged
	}
	if c.fitted, err = m.loadPart(ctx, loader, state.Nested(savedClassifier)); err != nil || isBulk(c.fitted) {
		return c, err
	}
	builtin, err := s.builtin()
	if err == nil {
		c.screen, err = m.loadPart(ctx, builtin, state.Nested(savedScreen))
	}
	return c, err
}

var errDamaged = interfaces.Invalidf("the saved model does not hold what stack learns; fit and save it again")

// loadPart also refuses a model of other rows or classes, which bulk scoring would not notice.
func (m *model) loadPart(ctx context.Context, loader interfaces.Loader, state interfaces.State) (interfaces.Model, error) {
	part, err := loader.Load(ctx, state)
	if err != nil {
		return nil, err
	}
	if _, err = part.Probabilities(ctx, interfaces.NewVectors(1, len(m.features))); err == nil && part.Classes() != 2 {
		err = errDamaged
	}
	if err != nil {
		return nil, errors.Join(err, part.Close())
	}
	return part, nil
}
