package stack

import (
	"context"
	"errors"
	"math"

	"github.com/ppilab/ppilab/interfaces"
)

// The names in a saved state.
const (
	savedFeatures   = "features"
	savedIntercept  = "intercept"
	savedClassifier = "classifier"
	savedScreen     = "screen"
)

func (m *model) save(ctx context.Context) (interfaces.State, error) {
	state := interfaces.State{savedFeatures: {Texts: m.features}, savedIntercept: {Numbers: []float64{m.intercept}}}
	for name, each := range map[string]interfaces.Model{savedClassifier: m.fitted, savedScreen: m.screen} {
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
	if len(m.features) == 0 || !(math.Abs(m.intercept) <= math.MaxFloat32) {
		return nil, errDamaged
	}
	saved := state.Nested(savedClassifier)
	if len(saved) == 0 {
		s.Notef("the model's network was too small to learn from, so pairs are ranked by their degrees and short paths alone")
		return m, nil
	}
	loader, loads := s.Classifier.(interfaces.Loader)
	if !loads {
		return nil, errDamaged
	}
	if m.fitted, err = m.loadPart(ctx, loader, saved); err != nil || isBulk(m.fitted) {
		return m, err
	}
	builtin, err := s.builtin()
	if err == nil {
		m.screen, err = m.loadPart(ctx, builtin, state.Nested(savedScreen))
	}
	if err != nil {
		return nil, errors.Join(err, m.close())
	}
	return m, nil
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
