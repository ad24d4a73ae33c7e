package graph

import (
	"cmp"
	"math"
	"slices"

	"github.com/ppilab/ppilab/plugins/internal/sets"
	"github.com/ppilab/ppilab/plugins/internal/shortlist"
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

// Strongest returns, in no useful order, up to count outsiders of a sorted set with the
// greatest weight of edges into it, none below least. The result is valid until the next call.
func (s *Scanner) Strongest(members []int32, count int, least float32) []shortlist.Item {
	hub := s.hubOf(members)
	s.list.ResetFrom(count, least)
	if hub == noHub {
		s.offerAll(members, least)
		return s.list.Items()
	}
	found := s.gather(members, hub)
	for _, o := range found {
		s.list.Offer(o.Protein, float32(o.Weight))
	}
	// Of those that only the hub reaches, its heaviest partners are the strongest.
	for _, o := range found {
		s.mark[o.Protein] = 1
	}
	for _, partner := range s.heaviestFirst(hub) {
		if s.mark[partner.ID()] == 0 && !sets.Contains(members, partner.ID()) {
			s.list.Offer(partner.ID(), partner.Value())
			if count--; count == 0 {
				break
			}
		}
	}
	for _, o := range found {
		s.mark[o.Protein] = 0
	}
	return s.list.Items()
}

// offerAll offers the list every outsider whose weight into the set reaches least.
// Its loops have no branch that depends on the weights.
func (s *Scanner) offerAll(members []int32, least float32) {
	if s.sums == nil {
		s.sums = make([]float64, s.g.Size())
	}
	sums, volume := s.sums, 0
	for _, v := range members {
		weights := s.g.Weights(v)
		for k, u := range s.g.Neighbors(v) {
			sums[u] += weights[k]
		}
		volume += len(weights)
	}
	for _, v := range members {
		sums[v] = 0
	}
	s.outsiders = slices.Grow(s.outsiders[:0], volume)
	found, count, bar := s.outsiders[:volume], 0, max(math.Float32bits(least), 1) // a positive number's bits are in its order
	for _, v := range members {
		for _, u := range s.g.Neighbors(v) {
			sum := sums[u]
			found[count].Protein, found[count].Weight, sums[u] = u, sum, 0
			count += int((bar - 1 - math.Float32bits(float32(sum))) >> 31)
		}
	}
	for _, o := range found[:count] {
		s.list.Offer(o.Protein, float32(o.Weight))
	}
}

func (s *Scanner) heaviestFirst(hub int32) []shortlist.Item {
	if s.heaviest[hub] == nil {
		var all shortlist.List
		all.Reset(s.g.Degree(hub))
		for k, partner := range s.g.Neighbors(hub) {
			all.Offer(partner, float32(s.g.Weights(hub)[k]))
		}
		s.heaviest[hub] = all.Ranked()
	}
	return s.heaviest[hub]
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
