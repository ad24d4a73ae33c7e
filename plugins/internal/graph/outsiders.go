package graph

import (
	"cmp"
	"slices"

	"github.com/ppilab/ppilab/plugins/internal/sets"
)

// An Outsider is a neighbour of a set, with the number and the weight of its
// edges into the set.
type Outsider struct {
	Protein int32
	Edges   int
	Weight  float64
}

// Outsiders returns, in order, the proteins that are not in the set and have at
// least minEdges edges into it. The result is valid until the next call.
func (s *Scanner) Outsiders(members []int32, minEdges int) []Outsider {
	hub := int32(noHub)
	if minEdges > 1 { // whoever has two edges into the set is found without reading its greatest hub
		hub = s.hubOf(members)
	}
	kept := s.gather(members, hub)
	kept = slices.DeleteFunc(kept, func(o Outsider) bool { return o.Edges < minEdges })
	slices.SortFunc(kept, func(a, b Outsider) int { return cmp.Compare(a.Protein, b.Protein) })
	return kept
}

const noHub = -1

// hubOf returns the member that has far more partners than all the others together.
func (s *Scanner) hubOf(members []int32) int32 {
	const margin = 4 // looking an edge up costs as much as reading so many
	hub, most, volume := int32(noHub), 0, 0
	for _, v := range members {
		if volume += s.g.Degree(v); s.g.Degree(v) > most {
			hub, most = v, s.g.Degree(v)
		}
	}
	if most <= margin*(volume-most) {
		return noHub
	}
	return hub
}

// gather returns the outsiders, but not those that only the hub reaches.
func (s *Scanner) gather(members []int32, hub int32) []Outsider {
	const inside = -1
	for _, v := range members {
		s.mark[v] = inside
	}
	found := s.outsiders[:0]
	for _, v := range members {
		if v == hub {
			continue
		}
		weights := s.g.Weights(v)
		for k, u := range s.g.Neighbors(v) {
			if after := s.mark[u]; after == 0 {
				found = append(found, Outsider{u, 1, weights[k]})
				s.mark[u] = int32(len(found))
			} else if after != inside {
				found[after-1].Edges++
				found[after-1].Weight += weights[k]
			}
		}
	}
	for _, v := range members {
		s.mark[v] = 0
	}
	for i := range found {
		o := &found[i]
		if s.mark[o.Protein] = 0; hub != noHub {
			if w := s.g.At(o.Protein, hub); w > 0 {
				o.Edges, o.Weight = o.Edges+1, o.Weight+w
			}
		}
	}
	s.outsiders = found
	return found
}

// Attach returns the core with those of its outsiders that joins accepts, or
// with all of them if joins is nil.
func Attach(core []int32, outsiders []Outsider, joins func(Outsider) bool) []int32 {
	var attachments []int32
	for _, o := range outsiders {
		if joins == nil || joins(o) {
			attachments = append(attachments, o.Protein)
		}
	}
	return sets.Union(core, attachments)
}
