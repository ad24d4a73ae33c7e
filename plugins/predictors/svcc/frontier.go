package svcc

import (
	"slices"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/sets"
	"github.com/ppilab/ppilab/plugins/internal/simd"
)

// A frontier holds the neighbours that are most strongly tied to a growing set. A new member
// changes only the ties of its own partners, so the rest carries over from step to step.
// Neighbours that join the same members tend to follow one another.
type frontier struct {
	room      int // the most neighbours that it holds
	floor     tie // every neighbour that reaches it is held
	neighbors []neighbor
	links     []link
}

type neighbor struct {
	tie        tie
	start, end int32 // of its links
}

func (f *frontier) linksOf(n neighbor) []link { return f.links[n.start:n.end] }

// lacks reports whether the frontier holds fewer than count neighbours, and the set may have more.
func (f *frontier) lacks(count int) bool { return len(f.neighbors) < count && f.floor > noTie+1 }

// A surveyor keeps frontiers up to date. It is not safe for concurrent use.
type surveyor struct {
	network   *interfaces.Sparse
	isPartner []uint8 // 1 for a partner of the new member; zero between calls, and small enough for the fastest cache
	place     []int32 // of such a protein among those partners
	latest    []int32 // for each of those places, the partner's last edge
	edges     []partnerEdge
	ties      []tie // of each partner

	// Buffers:
	found  []int32
	ranked []tie
}

func newSurveyor(network *interfaces.Sparse) *surveyor {
	return &surveyor{network: network, isPartner: make([]uint8, network.Size()), place: make([]int32, network.Size())}
}

// A partnerEdge leads from a partner of the new member to an earlier member. The first is a blank.
type partnerEdge struct {
	link
	partner, previous int32   // its place, and its edge before this one
	sum               float64 // of the weights of its edges up to this one
}

// reset makes f the frontier of the members.
func (s *surveyor) reset(f *frontier, members []int32, room int) {
	*f = frontier{room: room, floor: noTie + 1, neighbors: f.neighbors[:0], links: f.links[:0]}
	for newest := range members {
		s.include(f, members, newest)
	}
}

// include brings the edges of one member into the frontier, which has those of the members before it.
func (s *surveyor) include(f *frontier, members []int32, newest int) {
	v, isPartner, place := members[newest], s.isPartner, s.place
	partners, weights := s.network.Neighbors(v), s.network.Weights(v)
	simd.Prefetch(weights)
	for k, u := range partners {
		isPartner[u], place[u] = 1, int32(k)
	}
	s.findEdges(partners, members[:newest])
	s.ties = slices.Grow(s.ties[:0], len(partners))
	ties, latest, edges := s.ties[:len(partners)], s.latest[:len(partners)], s.edges
	for k, u := range partners {
		ties[k] = newTie(u, edges[latest[k]].sum+weights[k])
	}
	for _, member := range members {
		if isPartner[member] == 1 {
			ties[place[member]] = noTie
		}
	}

	// The new member leaves the frontier, and so do its partners, to return with their new ties.
	isPartner[v] = 1
	f.neighbors = keep(f.neighbors, func(n neighbor) bool { return isPartner[n.tie.protein()] == 0 })
	isPartner[v] = 0
	for _, u := range partners {
		isPartner[u] = 0
	}
	floor := f.floor
	s.ranked = keep(append(s.ranked[:0], ties...), func(t tie) bool { return t >= floor })
	if len(s.ranked)+len(f.neighbors) > f.room {
		s.ranked = appendTies(s.ranked, f.neighbors)
		f.floor = nthStrongest(s.ranked, f.room)
		f.neighbors = reaching(f.neighbors, f.floor)
	}
	s.admit(f, newest, weights)
}

// admit adds the new member's partners that reach the floor: first those that join no other
// member, then those that join one, in the order of that one, and then the rest.
func (s *surveyor) admit(f *frontier, newest int, weights []float64) {
	ties, latest, edges, floor := s.ties[:len(weights)], s.latest[:len(weights)], s.edges, f.floor
	admitted, count := slices.Grow(s.found[:0], len(ties)+1)[:len(ties)+1], 0
	for k, t := range ties {
		admitted[count] = int32(k)
		count += oneIf(t >= floor) & oneIf(latest[k] == 0)
	}
	for several := range 2 {
		for at := 1; at < len(edges); at++ {
			k := edges[at].partner
			admitted[count] = k
			count += oneIf(ties[k] >= floor) & oneIf(latest[k] == int32(at)) & oneIf(oneIf(edges[at].previous > 0) == several)
		}
	}
	s.found = admitted[:count]
	for _, k := range s.found {
		start := len(f.links)
		f.links = append(f.links, link{newest, weights[k]})
		for at := latest[k]; at > 0; at = edges[at].previous {
			f.links = append(f.links, edges[at].link)
		}
		f.neighbors = append(f.neighbors, neighbor{ties[k], int32(start), int32(len(f.links))})
	}
}

// findEdges lists the edges from the members to the partners, whose places are set.
func (s *surveyor) findEdges(partners, members []int32) {
	const searchRatio = 16 // how many times as many partners a member must have before they are searched and not read
	s.edges, s.latest = append(s.edges[:0], partnerEdge{}), zeroed(s.latest, len(partners))
	for i, member := range members {
		own, weights := s.network.Neighbors(member), s.network.Weights(member)
		if len(own) > searchRatio*len(partners) {
			s.found = s.found[:0]
			sets.Match(own, partners, func(j, _ int) { s.found = append(s.found, int32(j)) })
		} else {
			s.found = marked(s.found, own, s.isPartner)
		}
		for _, j := range s.found {
			k := s.place[own[j]]
			previous := s.latest[k]
			s.latest[k] = int32(len(s.edges))
			s.edges = append(s.edges, partnerEdge{link{i, weights[j]}, k, previous, s.edges[previous].sum + weights[j]})
		}
	}
}

// marked returns the indices of the proteins whose mark is 1. On its own, its loop keeps to registers.
//
//go:noinline
func marked(buffer, proteins []int32, marks []uint8) []int32 {
	found, count := slices.Grow(buffer[:0], len(proteins))[:len(proteins)], 0
	for j, u := range proteins {
		found[count] = int32(j)
		count += int(marks[u])
	}
	return found[:count]
}

// strongest returns up to count of the frontier's most strongly tied neighbours in the buffer.
func (s *surveyor) strongest(buffer []neighbor, f *frontier, count int) []neighbor {
	if buffer = append(buffer[:0], f.neighbors...); len(buffer) <= count {
		return buffer
	}
	s.ranked = appendTies(s.ranked[:0], buffer)
	return reaching(buffer, nthStrongest(s.ranked, count))
}

func appendTies(ties []tie, neighbors []neighbor) []tie {
	for _, n := range neighbors {
		ties = append(ties, n.tie)
	}
	return ties
}

func reaching(neighbors []neighbor, floor tie) []neighbor {
	return keep(neighbors, func(n neighbor) bool { return n.tie >= floor })
}
