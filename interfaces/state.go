package interfaces

import "strings"

// State is what a plugin has learned, as named arrays. It is data alone, so that
// opening a saved model runs no code.
type State map[string]Array

// An Array holds numbers, or texts, or both.
type Array struct {
	Numbers []float64
	Texts   []string
}

// Nest adds the state of a part, with "name/" before each of its names.
func (s State) Nest(name string, part State) {
	for key, array := range part {
		s[name+"/"+key] = array
	}
}

// Nested undoes [State.Nest].
func (s State) Nested(name string) State {
	part := State{}
	for key, array := range s {
		if rest, inside := strings.CutPrefix(key, name+"/"); inside {
			part[rest] = array
		}
	}
	return part
}

// Numbers returns the named array, and refuses one that is not count long.
func (s State) Numbers(name string, count int) ([]float64, error) {
	numbers := s[name].Numbers
	if len(numbers) != count {
		return nil, Invalidf("the saved model has %d values of %q where %d are needed; fit and save it again", len(numbers), name, count)
	}
	return numbers, nil
}
