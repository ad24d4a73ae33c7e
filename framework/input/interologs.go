package input

import (
	"context"
	"math"

	"github.com/ppilab/ppilab/framework/input/names"
	"github.com/ppilab/ppilab/framework/input/networks"
	"github.com/ppilab/ppilab/framework/input/pairtable"
	"github.com/ppilab/ppilab/framework/input/tally"
	"github.com/ppilab/ppilab/interfaces"
)

// maxCarried is the most pairs that one interaction is carried to. Two families of
// over twenty each, such as zinc fingers and kinases, say nothing about any one pair.
const maxCarried = 400

// loadInterologs carries other species' interactions over to their proteins' orthologues.
func (l *Loaded) loadInterologs(ctx context.Context, in interfaces.Input, paths []string) error {
	orthologs, err := l.readOrthologs(ctx)
	if err != nil {
		return err
	}
	o := l.sideOptions()
	o.Taxon = "" // the one in most of its rows
	tables := make([]*interfaces.PairTable, len(paths))
	for i, source := range shortNames(paths) {
		network, name, err := l.readNetwork(ctx, string(in), paths[i], o)
		if err != nil {
			return err
		}
		network.Tally.NamesSpecies = false // none that --taxon could choose
		if tables[i], err = orthologs.carry(network, source); err != nil {
			return interfaces.Invalidf("%s: %w", name, err)
		}
		if len(tables[i].Pairs) == 0 {
			return interfaces.Invalidf("%s: no interaction is carried over; %s", name, network.Tally.Losses())
		}
		l.note(name, network.Tally, "%s interactions, carried over to %s pairs", tally.Number(network.Graph.EdgeCount()), tally.Number(len(tables[i].Pairs)))
	}
	l.Dataset.Tables[in] = pairtable.Stack(tables...)
	return nil
}

// carry lists each interaction once for each pair of its proteins' orthologues.
// Its weight is 1 over the square root of the number of those.
func (t *translation) carry(network *networks.Network, source string) (*interfaces.PairTable, error) {
	join := t.index.Join()
	ours := make([][]int32, len(network.Proteins))
	for p, theirs := range join.Entities(names.EntitiesOf(network.Proteins, network.Others)) {
		ours[p] = t.orthologuesOf(theirs)
	}
	if err := join.Close(network.Tally); err != nil {
		return nil, err
	}
	carried := &interfaces.PairTable{Columns: []interfaces.PairColumn{
		{Name: "weight"}, {Name: "source", Labels: []string{source}}, {Name: "from_a", Labels: network.Proteins}, {Name: "from_b", Labels: network.Proteins},
	}}
	for edge := range network.Graph.Edges() {
		pairs := len(ours[edge.A]) * len(ours[edge.B])
		if pairs == 0 {
			network.Tally.Drop("interactions without an orthologue for each protein", 1)
			continue
		}
		if pairs > maxCarried {
			network.Tally.Drop("interactions between two large families", 1)
			continue
		}
		weight := float32(1 / math.Sqrt(float64(pairs)))
		for _, a := range ours[edge.A] {
			for _, b := range ours[edge.B] {
				switch {
				case a < b:
					pairtable.Add(carried, interfaces.Pair{A: a, B: b}, weight, 0, float32(edge.A), float32(edge.B))
				case a > b:
					pairtable.Add(carried, interfaces.Pair{A: b, B: a}, weight, 0, float32(edge.B), float32(edge.A))
				default:
					network.Tally.Drop("self-pairs", 1)
				}
			}
		}
	}
	return carried, nil
}
