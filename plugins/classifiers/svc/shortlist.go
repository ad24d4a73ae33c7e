package svc

type candidate struct {
	row   int
	value float64
}

// A shortlist keeps the rows with the largest values, in time linear in the offers.
type shortlist struct {
	size       int
	floor      float64 // only a value above it is worth offering
	candidates []candidate
}

func newShortlist(size int, floor float64) *shortlist {
	return &shortlist{size, floor, make([]candidate, 0, 2*size)}
}

func (s *shortlist) offer(row int, value float64) {
	if s.candidates = append(s.candidates, candidate{row, value}); len(s.candidates) == 2*s.size {
		s.floor = s.best()[s.size-1].value
	}
}

// best cuts the list to its size by quickselect. If it was longer, the least
// value that remains comes last.
func (s *shortlist) best() []candidate {
	c, last := s.candidates, s.size-1
	if len(c) <= s.size {
		return c
	}
	for low, high := 0, len(c)-1; low < high; {
		pivot, i, j := c[last].value, low, high
		for i <= j {
			for c[i].value > pivot {
				i++
			}
			for c[j].value < pivot {
				j--
			}
			if i <= j {
				c[i], c[j] = c[j], c[i]
				i, j = i+1, j-1
			}
		}
		if j < last {
			low = i
		}
		if last < i {
			high = j
		}
	}
	s.candidates = c[:s.size]
	return s.candidates
}
