package svcc

import (
	"math"
	"slices"
)

// sortedValues gives the median of the members' values after a newcomer has raised
// some and added its own. That many changes move the median by no more than as many
// places, so only a window about the middle is kept in order.
//
// The values are held as their bits, which are in the same order and compare without branches.
type sortedValues struct {
	count   int
	largest float64
	upper   []uint64 // from the place below the middle on, and then infinities
	window  []uint64
}

func (s *sortedValues) reset(nodes []node, of func(*node) float64) {
	all := zeroed(s.window, 1) // a zero stands below the least value
	for i := range nodes {
		all = append(all, math.Float64bits(of(&nodes[i])))
	}
	slices.Sort(all)
	s.largest = math.Float64frombits(all[len(nodes)])
	for range len(nodes) + 2 {
		all = append(all, math.Float64bits(math.Inf(1)))
	}
	s.count, s.upper, s.window = len(nodes), append(s.upper[:0], all[len(nodes)/2:]...), all
}

// begin returns the window for a trial with so many calls of [window.raise].
func (s *sortedValues) begin(raises int) window {
	w := s.window[:raises+3]
	for i := range w {
		w[i] = s.upper[i]
	}
	return w
}

// A window is consecutive sorted values.
type window []uint64

// raise replaces a value by a greater one, and loses the window's last place.
func (w window) raise(from, to float64) window {
	old, raised := math.Float64bits(from), math.Float64bits(to)
	for i := range len(w) - 1 {
		value := w[i]
		if moved := max(value, min(w[i+1], raised)); value >= old {
			value = moved
		}
		w[i] = value
	}
	return w[:len(w)-1]
}

// medianWith ends a trial with the newcomer's value.
func (s *sortedValues) medianWith(w window, value float64) float64 {
	added, odd := math.Float64bits(value), s.count%2
	lower, upper := max(w[0], min(w[1], added)), max(w[odd], min(w[odd+1], added))
	return (math.Float64frombits(lower) + math.Float64frombits(upper)) / 2
}
