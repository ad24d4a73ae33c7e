package coach

import (
	"cmp"
	"slices"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/graph"
	"github.com/ppilab/ppilab/plugins/internal/sets"
)

func (m *COACH) isDense(edges, size int) bool {
	return graph.AtLeast(float64(edges), m.Density*float64(size*(size-1)/2))
}

// coreVertices returns the members of at least the mean degree in their subgraph.
func coreVertices(sub *interfaces.Sparse, members []int32) []int32 {
	return withDegree(sub, members, float64(2*sub.EdgeCount())/float64(len(members)))
}

func withDegree(sub *interfaces.Sparse, members []int32, least float64) (kept []int32) {
	for i, v := range members {
		if float64(sub.Degree(int32(i))) >= least {
			kept = append(kept, v)
		}
	}
	return kept
}

// trim removes a member of least degree until the subgraph is dense.
func (m *COACH) trim(sub *interfaces.Sparse, members []int32) (kept []int32) {
	const removed = -1
	// A member is pushed again whenever its degree falls; stale entries are skipped.
	degree, withDegree := make([]int, len(members)), make([][]int32, len(members))
	for v := range int32(len(members)) {
		degree[v] = sub.Degree(v)
		withDegree[degree[v]] = append(withDegree[degree[v]], v)
	}
	for edges, size, least := sub.EdgeCount(), len(members), 0; !m.isDense(edges, size); {
		stack := withDegree[least]
		if len(stack) == 0 {
			least++
			continue
		}
		v := stack[len(stack)-1]
		if withDegree[least] = stack[:len(stack)-1]; degree[v] != least {
			continue
		}
		edges, size, degree[v], least = edges-least, size-1, removed, max(least-1, 0)
		for _, u := range sub.Neighbors(v) {
			if degree[u] != removed {
				degree[u]--
				withDegree[degree[u]] = append(withDegree[degree[u]], u)
			}
		}
	}
	for i, v := range members {
		if degree[i] != removed {
			kept = append(kept, v)
		}
	}
	return kept
}

// extend adds the best connected outsider for as long as the core stays dense.
func (m *COACH) extend(s *graph.Scanner, core []int32) []int32 {
	edges := s.Induced(core).EdgeCount()
	for {
		outsiders := s.Outsiders(core, 1)
		if len(outsiders) == 0 {
			return core
		}
		best := slices.MaxFunc(outsiders, func(a, b graph.Outsider) int { return cmp.Compare(a.Edges, b.Edges) })
		if edges += best.Edges; !m.isDense(edges, len(core)+1) {
			return core
		}
		core = sets.With(core, best.Protein)
	}
}
