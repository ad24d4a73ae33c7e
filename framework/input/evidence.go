package input

import (
	"context"
	"slices"
	"strings"

	"github.com/ppilab/ppilab/framework/input/evidence"
	"github.com/ppilab/ppilab/framework/input/names"
	"github.com/ppilab/ppilab/framework/input/networks"
	"github.com/ppilab/ppilab/framework/input/pairtable"
	"github.com/ppilab/ppilab/framework/input/source"
	"github.com/ppilab/ppilab/framework/input/table"
	"github.com/ppilab/ppilab/framework/input/tally"
	"github.com/ppilab/ppilab/interfaces"
)

// loadPairs sets the files' columns side by side. Where files share a heading, each one's name goes before it.
func (l *Loaded) loadPairs(ctx context.Context, in interfaces.Input, paths []string) error {
	files, tables, uses := shortNames(paths), make([]*interfaces.PairTable, len(paths)), map[string]int{}
	for i, path := range paths {
		err := l.read(ctx, string(in), path, func(src *source.Source) (err error) {
			tables[i], err = l.readScores(src, files[i])
			return err
		})
		if err != nil {
			return err
		}
		for _, column := range tables[i].Columns {
			uses[column.Name]++
		}
	}
	var taken []string
	for i, table := range tables {
		for c, column := range table.Columns {
			if uses[column.Name] > 1 {
				column.Name = files[i] + "_" + column.Name
			}
			table.Columns[c].Name = pairtable.DistinctFrom(taken, column.Name)
			taken = append(taken, table.Columns[c].Name)
		}
	}
	all := pairtable.Beside(tables...)
	// So that results do not depend on the order of the columns.
	slices.SortFunc(all.Columns, func(a, b interfaces.PairColumn) int { return strings.Compare(a.Name, b.Name) })
	l.Dataset.Tables[in] = all
	return nil
}

func (l *Loaded) readScores(src *source.Source, name string) (pairs *interfaces.PairTable, err error) {
	var sheet *tally.Sheet
	isTable := func(r *table.Reader) bool {
		return evidence.IsSTRING(r) || len(src.Choices.Columns) > 0 || !networks.Matches(r)
	}
	network, r, err := networkOrTable(src, l.sideOptions(), anyKind, isTable)
	if err != nil {
		return nil, err
	}
	if network != nil { // A database's file has one score, and rules about its rows.
		edges, err := l.joinEdges(network)
		if err != nil {
			return nil, interfaces.Invalidf("%s: %w", src.Name, err)
		}
		pairs, sheet = pairtable.Of(interfaces.NewSparse(len(l.Dataset.Proteins), edges), name), network.Tally
	} else {
		join := l.index.Join()
		pairs, err = evidence.Read(r, evidence.Options{
			Name: name, Ends: l.precedent().ColumnsFor, Channels: l.sideOptions().Channels, RefuseCurated: l.request.ScoresComplexes, Locate: join.All,
		})
		if err != nil {
			return nil, err
		}
		sheet = r.Tally
		if err := join.Close(sheet); err != nil {
			return nil, r.Invalidf("%w", err)
		}
	}
	if len(pairs.Pairs) == 0 {
		return nil, interfaces.Invalidf("%s: none of its %s rows pairs two of the network's proteins", src.Name, tally.Number(sheet.Rows))
	}
	headings := make([]string, len(pairs.Columns))
	for c, column := range pairs.Columns {
		headings[c] = column.Name
	}
	l.note(src.Name, sheet, "%s pairs with %s", tally.Number(len(pairs.Pairs)), tally.List(headings, 10))
	return pairs, nil
}

// joinEdges returns a further network's edges between the data set's proteins.
func (l *Loaded) joinEdges(network *networks.Network) (edges []interfaces.Edge, err error) {
	join := l.index.Join()
	proteins := join.Entities(names.EntitiesOf(network.Proteins, network.Others))
	for p, met := range proteins {
		if len(met) > 1 { // by a shared accession, and not by several synonyms
			proteins[p], _ = l.index.All(network.Proteins[p])
		}
	}
	for edge := range network.Graph.Edges() {
		_ = names.EachPair(proteins[edge.A], proteins[edge.B], network.Tally, func(pair interfaces.Pair) error {
			edges = append(edges, interfaces.Edge{Pair: pair, Weight: edge.Weight})
			return nil
		})
	}
	return edges, join.Close(network.Tally)
}
