package interfaces

import (
	"context"
	"math"
	"slices"
	"testing"
)

// A listener is a classifier that only keeps what it is given.
type listener struct {
	abilities []Ability
	given     Examples
}

func (l *listener) Declaration() Declaration { return Declaration{Abilities: l.abilities} }

func (l *listener) Fit(ctx context.Context, x *Vectors, y []int) (Model, error) {
	return l.FitExamples(ctx, Examples{X: x, Y: y})
}

func (l *listener) FitExamples(_ context.Context, e Examples) (Model, error) {
	l.given = e
	return nil, nil
}

// logOdds is what any sound classifier learns of the rows that hold the value.
func (l *listener) logOdds(value float32) float64 {
	var mass [2]float64
	offset := 0.0
	for i, class := range l.given.Y {
		if l.given.X.Row(i)[0] != value {
			continue
		}
		if mass[class]++; l.given.Weights != nil {
			mass[class] += float64(l.given.Weights[i]) - 1
		}
		if l.given.Offsets != nil {
			offset = float64(l.given.Offsets[i])
		}
	}
	return math.Log(mass[1]/mass[0]) - offset
}

func TestEveryClassifierLearnsTheLogOddsLessTheOffsets(t *testing.T) {
	const rows = 8000
	e := Examples{X: NewVectors(rows, 1), Names: []string{"group"}}
	weightOfClass1, offset := [2]float32{3, 0.5}, [2]float32{-1, 0.5}
	for i := range rows {
		group, class := i/(rows/2), i/(rows/4)%2
		e.X.Data[i] = float32(group)
		e.Y, e.Offsets = append(e.Y, class), append(e.Offsets, offset[group])
		e.Weights = append(e.Weights, [2]float32{1, weightOfClass1[group]}[class])
	}
	for _, abilities := range [][]Ability{nil, {Weights}, {Offsets}, {Weights, Offsets}} {
		l := &listener{abilities: abilities}
		if _, err := Fit(t.Context(), Env{Seed: 1}, l, e); err != nil {
			t.Fatal(err)
		}
		if l.Declaration().Can(Weights) != (l.given.Weights != nil) || l.Declaration().Can(Offsets) != (l.given.Offsets != nil) || !slices.Equal(l.given.Names, e.Names) {
			t.Errorf("with %v it is given %d weights, %d offsets and %v", abilities, len(l.given.Weights), len(l.given.Offsets), l.given.Names)
		}
		for group := range 2 {
			want := math.Log(float64(weightOfClass1[group])) - float64(offset[group])
			if got := l.logOdds(float32(group)); math.Abs(got-want) > 0.01 {
				t.Errorf("with %v, group %d has the log odds %v, want %v", abilities, group, got, want)
			}
		}
	}
}

func TestResamplingKeepsAClassThatWeighsNextToNothing(t *testing.T) {
	l := &listener{}
	e := Examples{X: NewVectors(4, 1), Y: []int{0, 0, 1, 2}, Weights: []float32{1, 1, 1e-9, 1}}
	if _, err := Fit(t.Context(), Env{}, l, e); err != nil || !slices.Equal(slices.Sorted(slices.Values(l.given.Y)), e.Y) {
		t.Errorf("got %v, %v", l.given.Y, err)
	}
}
