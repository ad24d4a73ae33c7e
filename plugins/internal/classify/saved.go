package classify

import (
	"math"

	"github.com/ppilab/ppilab/interfaces"
)

const (
	shapeName = "shape"
	// mostColumns bounds the columns and the classes of a saved model, far above
	// any real one, so that a wrong file cannot ask for all memory.
	mostColumns = 1 << 20
	// AnyCount stands for an array of any length.
	AnyCount = -1
)

// Array returns values as part of a state.
func Array[T int | int32 | float32 | float64](values []T) interfaces.Array {
	numbers := make([]float64, len(values))
	for i, value := range values {
		numbers[i] = float64(value)
	}
	return interfaces.Array{Numbers: numbers}
}

// Saved reads a state that comes from a user's file, and so checks every number.
// After the first fault, which Err keeps, it gives empty arrays.
type Saved struct {
	Shape
	Err   error
	state interfaces.State
}

// Open starts to read the state that a model of this package has saved.
func Open(state interfaces.State) *Saved {
	s := &Saved{state: state}
	if shape := s.Ints(shapeName, 2, 1, mostColumns); s.Require(shape != nil && shape[1] >= 2, shapeName) {
		s.Shape = Shape{shape[0], shape[1]}
	}
	return s
}

// Require notes a fault in the named array unless it is sound, and reports
// whether all is well so far.
func (s *Saved) Require(sound bool, name string) bool {
	if !sound && s.Err == nil {
		s.Err = interfaces.Invalidf("the saved model's %q does not fit this classifier; fit and save it again", name)
	}
	return s.Err == nil
}

// Within returns an array of count numbers from low to high.
func (s *Saved) Within(name string, count int, low, high float64) []float64 {
	numbers := s.state[name].Numbers
	sound := len(numbers) == count || count == AnyCount
	for _, number := range numbers {
		sound = sound && number >= low && number <= high
	}
	if !s.Require(sound, name) {
		return nil
	}
	return numbers
}

// Floats returns an array of count finite numbers.
func (s *Saved) Floats(name string, count int) []float64 {
	return s.Within(name, count, -math.MaxFloat64, math.MaxFloat64)
}

// Float32s returns an array of count numbers that are finite in single precision.
func (s *Saved) Float32s(name string, count int) (values []float32) {
	for _, number := range s.Within(name, count, -math.MaxFloat32, math.MaxFloat32) {
		values = append(values, float32(number))
	}
	return values
}

// Ints returns an array of count whole numbers from low to high.
func (s *Saved) Ints(name string, count, low, high int) (values []int) {
	for _, number := range s.Within(name, count, float64(low), float64(high)) {
		if !s.Require(number == math.Trunc(number), name) {
			return nil
		}
		values = append(values, int(number))
	}
	return values
}

// Scaling returns what [Scaling.Array] has saved.
func (s *Saved) Scaling(name string) Scaling {
	if numbers := s.Within(name, 2, 0, math.MaxFloat64); numbers != nil {
		return Scaling{numbers[0], numbers[1]}
	}
	return Scaling{}
}

// Array returns the scaling as part of a state.
func (s Scaling) Array() interfaces.Array { return Array([]float64{s.Factor, s.Limit}) }

// Sum returns the sum of some counts.
func Sum(counts []int) (sum int) {
	for _, count := range counts {
		sum += count
	}
	return sum
}
