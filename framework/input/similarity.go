package input

import (
	"context"

	"github.com/ppilab/ppilab/framework/input/blast"
	"github.com/ppilab/ppilab/framework/input/networks"
	"github.com/ppilab/ppilab/framework/input/source"
	"github.com/ppilab/ppilab/framework/input/table"
	"github.com/ppilab/ppilab/framework/input/tally"
	"github.com/ppilab/ppilab/interfaces"
)

// loadSimilarity gives each pair its best score in any of the files.
func (l *Loaded) loadSimilarity(ctx context.Context, in interfaces.Input, paths []string) error {
	var all []interfaces.Edge
	for _, path := range paths {
		err := l.read(ctx, string(in), path, func(src *source.Source) error {
			edges, sheet, err := l.readSimilarity(src, in)
			if err != nil {
				return err
			}
			if len(edges) == 0 {
				return interfaces.Invalidf("%s: no hit joins two of the network's proteins; search them all against all (%s)", src.Name, sheet.Losses())
			}
			all = append(all, edges...)
			l.note(src.Name, sheet, "%s", l.pairsAmong(edges))
			return nil
		})
		if err != nil {
			return err
		}
	}
	l.Dataset.Pairs[in] = interfaces.NewSparse(len(l.Dataset.Proteins), all)
	return nil
}

// readSimilarity reads BLAST's hits or, for a plugin's own input, a weighted network.
func (l *Loaded) readSimilarity(src *source.Source, in interfaces.Input) (edges []interfaces.Edge, sheet *tally.Sheet, err error) {
	want, isHits := anyKind, blast.Matches
	if in == interfaces.BLAST {
		want, isHits = hitsKind, func(*table.Reader) bool { return true }
	}
	network, r, err := networkOrTable(src, networks.Options{Taxon: l.taxon}, want, isHits)
	if err != nil {
		return nil, nil, err
	}
	if network != nil {
		edges, err = l.joinEdges(network)
		sheet = network.Tally
	} else {
		join := l.index.Join()
		if edges, err = blast.Read(r, join.All); err != nil {
			return nil, nil, err
		}
		sheet, err = r.Tally, join.Close(r.Tally)
	}
	if err != nil {
		return nil, nil, interfaces.Invalidf("%s: %w", src.Name, err)
	}
	return edges, sheet, nil
}

func (l *Loaded) pairsAmong(edges []interfaces.Edge) string {
	paired := make([]bool, len(l.Dataset.Proteins))
	for _, edge := range edges {
		paired[edge.A], paired[edge.B] = true, true
	}
	return tally.Number(len(edges)) + " pairs among " + l.covering(func(p int32) bool { return paired[p] })
}
