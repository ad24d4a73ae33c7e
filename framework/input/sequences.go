package input

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/ppilab/ppilab/framework/input/diamond"
	"github.com/ppilab/ppilab/framework/input/names"
	"github.com/ppilab/ppilab/framework/input/sequences"
	"github.com/ppilab/ppilab/framework/input/source"
	"github.com/ppilab/ppilab/framework/input/tally"
	"github.com/ppilab/ppilab/interfaces"
)

// loadSequences gives each protein its sequence from the first file that has one.
// If nothing else says which proteins there are, these files do.
func (l *Loaded) loadSequences(ctx context.Context, in interfaces.Input, paths []string) error {
	files, sheets, called := make([][]sequences.Record, len(paths)), make([]*tally.Sheet, len(paths)), make([]string, len(paths))
	for i, path := range paths {
		err := l.read(ctx, string(in), path, func(src *source.Source) (err error) {
			called[i] = src.Name
			files[i], sheets[i], err = sequences.Read(src)
			return err
		})
		if err != nil {
			return err
		}
	}
	if len(l.Dataset.Proteins) == 0 {
		var listed []string
		for _, record := range slices.Concat(files...) {
			listed = append(listed, names.Core(record.Names[0]))
		}
		if _, err := l.addProteins(listed); err != nil {
			return interfaces.Invalidf("%s: %w", called[0], err)
		}
	}
	all := make([]string, len(l.Dataset.Proteins))
	for i, records := range files {
		own, err := l.joinSequences(records, sheets[i])
		if err != nil {
			return interfaces.Invalidf("%s: %w", called[i], err)
		}
		for p, residues := range own {
			if all[p] = cmp.Or(all[p], residues); residues != "" && residues != all[p] {
				sheets[i].Drop("sequences that differ from an earlier file's", 1)
			}
		}
		l.note(called[i], sheets[i], "sequences for %s", l.covering(func(p int32) bool { return own[p] != "" }))
	}
	l.Dataset.Sequences[in] = all
	return nil
}

// joinSequences takes for each protein the record that is named most like it:
// its own before an isoform's, and that before its gene's. Of equals it takes the longest.
func (l *Loaded) joinSequences(records []sequences.Record, sheet *tally.Sheet) ([]string, error) {
	chosen, ranks, join := make([]string, len(l.Dataset.Proteins)), make([]int, len(l.Dataset.Proteins)), l.index.Join()
	for _, record := range records {
		naming := max(0, slices.IndexFunc(record.Names, l.index.Knows))
		name, rank := record.Names[naming], 2*naming
		if names.IsIsoform(record.Names[0]) {
			rank++
		}
		for _, p := range join.All(name) {
			if chosen[p] != "" {
				sheet.Drop("further sequences of a protein, such as its isoforms", 1)
			}
			if chosen[p] == "" || cmp.Or(ranks[p]-rank, len(record.Residues)-len(chosen[p]), cmp.Compare(record.Residues, chosen[p])) > 0 {
				chosen[p], ranks[p] = record.Residues, rank
			}
		}
	}
	return chosen, join.Close(sheet)
}

// Searches reports whether the BLAST input is to be made from the sequences.
func (r Request) Searches() bool {
	return r.Has(interfaces.Sequences) && !r.Has(interfaces.BLAST) && !r.NoSearch
}

// searchSequences makes the BLAST input with DIAMOND, if that is installed.
func (l *Loaded) searchSequences(ctx context.Context) error {
	all := l.Dataset.Sequences[interfaces.Sequences]
	hits, err := diamond.Search(ctx, all, all, l.request.Announce)
	if errors.Is(err, diamond.ErrMissing) {
		l.notef("the sequences are not searched for similar proteins, as %v, or give hits with --blast", err)
		return nil
	}
	if err != nil {
		return err
	}
	var edges []interfaces.Edge
	for _, hit := range hits {
		if hit.Query != hit.Subject {
			edges = append(edges, interfaces.Edge{Pair: interfaces.Pair{A: hit.Query, B: hit.Subject}, Weight: hit.Bits})
		}
	}
	similar := interfaces.NewSparse(len(all), edges)
	if l.notef("DIAMOND found %s", l.pairsAmong(slices.Collect(similar.Edges()))); len(edges) > 0 {
		l.Dataset.Pairs[interfaces.BLAST] = similar
	}
	return nil
}
