package input

import (
	"context"

	"github.com/ppilab/ppilab/framework/input/pairtable"
	"github.com/ppilab/ppilab/framework/input/table"
	"github.com/ppilab/ppilab/framework/input/tally"
	"github.com/ppilab/ppilab/interfaces"
)

// loadBaits gives a direction to the interactions whose files gave none: each
// listed protein was a bait, and found all its partners.
func (l *Loaded) loadBaits(ctx context.Context, in interfaces.Input, paths []string) error {
	isBait := make([]bool, len(l.Dataset.Proteins))
	for _, path := range paths {
		if err := l.markBaits(ctx, path, isBait); err != nil {
			return err
		}
	}
	stated := pairtable.Stack(l.Dataset.Tables[in])
	inferred, undirected := &interfaces.PairTable{}, 0
	for edge := range l.Dataset.Network.Edges() {
		ways := []interfaces.Pair{edge.Pair, {A: edge.B, B: edge.A}}
		if pairtable.Has(stated, ways[0]) || pairtable.Has(stated, ways[1]) {
			continue
		}
		for _, way := range ways {
			if isBait[way.A] {
				inferred.Pairs = append(inferred.Pairs, way)
			}
		}
		if !isBait[edge.A] && !isBait[edge.B] {
			undirected++
		}
	}
	if undirected == l.Dataset.Network.EdgeCount() {
		return interfaces.Invalidf("--baits: none of them has an interaction in the network")
	}
	if undirected > 0 {
		l.notef("  interactions without a bait (%s) stay without a direction", tally.Number(undirected))
	}
	l.Dataset.Tables[in] = pairtable.Stack(stated, inferred)
	return nil
}

func (l *Loaded) markBaits(ctx context.Context, path string, isBait []bool) error {
	headings := []string{"bait", "baits", "bait_name", "bait_id", "bait_gene", "bait_symbol"}
	return l.readList(ctx, string(interfaces.Baits), path, headings, func(r *table.Reader, listed []string) error {
		join := l.index.Join()
		for _, name := range listed {
			for _, protein := range join.All(name) {
				isBait[protein] = true
			}
		}
		if err := join.Close(r.Tally); err != nil {
			return r.Invalidf("%w", err)
		}
		l.note(r.Source.Name, r.Tally, "%s baits", tally.Number(len(listed)))
		return nil
	})
}
