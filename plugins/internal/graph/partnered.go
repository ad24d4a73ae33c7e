package graph

import "github.com/ppilab/ppilab/interfaces"

// Partnered returns the proteins that have at least one partner, in order.
func Partnered(g *interfaces.Sparse) []int32 {
	var proteins []int32
	for protein := range int32(g.Size()) {
		if g.Degree(protein) > 0 {
			proteins = append(proteins, protein)
		}
	}
	return proteins
}
