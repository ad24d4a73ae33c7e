package input

import (
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/ppilab/ppilab/framework/input/blast"
	"github.com/ppilab/ppilab/framework/input/diamond"
	"github.com/ppilab/ppilab/framework/input/names"
	"github.com/ppilab/ppilab/framework/input/pairtable"
	"github.com/ppilab/ppilab/framework/input/sequences"
	"github.com/ppilab/ppilab/framework/input/source"
	"github.com/ppilab/ppilab/framework/input/table"
	"github.com/ppilab/ppilab/framework/input/tally"
	"github.com/ppilab/ppilab/interfaces"
)

// A translation says which of the data set's proteins a file's names stand for.
type translation struct {
	index *names.Index
	// proteins has an entry for each of index's. It is nil if they are the data set's own.
	proteins [][]int32
}

func (t *translation) orthologuesOf(theirs []int32) (ours []int32) {
	if t.proteins == nil {
		return theirs
	}
	for _, protein := range theirs {
		ours = append(ours, t.proteins[protein]...)
	}
	slices.Sort(ours)
	return slices.Compact(ours)
}

// orthologues gives the data set's proteins for each name of another species.
type orthologues map[string][]int32

// readOrthologs reads the files of --orthologs, once. Without any it returns nil.
func (l *Loaded) readOrthologs(ctx context.Context) (*translation, error) {
	if l.orthologs != nil || len(l.request.Orthologs) == 0 {
		return l.orthologs, nil
	}
	all, others := orthologues{}, map[string][]string{}
	for _, path := range l.request.Orthologs {
		err := l.read(ctx, "orthologs", path, func(src *source.Source) error {
			found, sheet, err := l.findOrthologues(ctx, src, others)
			if err != nil {
				return err
			}
			if len(found) == 0 {
				return interfaces.Invalidf("%s: none of its proteins has an orthologue in %s", src.Name, l.index.Scope)
			}
			for name, ours := range found {
				all[name] = append(all[name], ours...)
			}
			l.note(src.Name, sheet, "%s proteins have an orthologue in %s", tally.Number(len(found)), l.index.Scope)
			return nil
		})
		if err != nil {
			return nil, err
		}
	}
	theirs := slices.Sorted(maps.Keys(all))
	l.orthologs = &translation{index: names.NewIndex("the orthologue table", theirs, others, l.aliases)}
	for _, name := range theirs {
		l.orthologs.proteins = append(l.orthologs.proteins, all[name])
	}
	return l.orthologs, nil
}

// findOrthologues reads a table of orthologues, a search's hits, or sequences to search.
func (l *Loaded) findOrthologues(ctx context.Context, src *source.Source, others map[string][]string) (orthologues, *tally.Sheet, error) {
	if sequences.IsFASTA(src) {
		return l.searchOrthologues(ctx, src, others)
	}
	r, err := openAs(src, anyKind)
	if err != nil {
		return nil, nil, err
	}
	read, join := listedOrthologues, l.index.Join()
	if blast.Matches(r) {
		read = orthologuesInHits
	}
	found, err := read(r, l.index, join)
	if err != nil {
		return nil, nil, err
	}
	if err := join.Close(r.Tally); err != nil {
		return nil, nil, r.Invalidf("%w", err)
	}
	return found, r.Tally, nil
}

// listedOrthologues reads two columns, whose cells may be lists as OrthoFinder writes them.
func listedOrthologues(r *table.Reader, index *names.Index, join *names.Join) (orthologues, error) {
	r.Tally.Format = "orthologs"
	pairs, err := names.ReadMapping(r, index)
	found := orthologues{}
	for _, pair := range pairs {
		for ours := range strings.SplitSeq(pair.Ours, ", ") {
			for theirs := range strings.SplitSeq(pair.Theirs, ", ") {
				if proteins := join.All(ours); len(proteins) > 0 {
					found[theirs] = append(found[theirs], proteins...)
				}
			}
		}
	}
	return found, err
}

func orthologuesInHits(r *table.Reader, index *names.Index, join *names.Join) (orthologues, error) {
	var theirs pairtable.Labels
	n := int32(len(index.Proteins()))
	hits, err := blast.Read(r, func(name string) []int32 {
		if join.Match(name) < names.ByCase {
			return join.All(name)
		}
		return []int32{n + int32(theirs.Of(name))}
	})
	var between []diamond.Hit
	for _, hit := range hits {
		if pair := hit.Sorted(); pair.A < n && pair.B >= n {
			between = append(between, diamond.Hit{Query: pair.A, Subject: pair.B - n, Bits: hit.Weight})
		}
	}
	return bestHits(between, theirs.Texts), err
}

func (l *Loaded) searchOrthologues(ctx context.Context, src *source.Source, others map[string][]string) (orthologues, *tally.Sheet, error) {
	ours := l.Dataset.Sequences[interfaces.Sequences]
	if ours == nil {
		return nil, nil, interfaces.Invalidf("%s: to find orthologues among its sequences, give the network's own with --sequences", src.Name)
	}
	records, sheet, err := sequences.Read(src)
	if err != nil {
		return nil, nil, err
	}
	theirs, residues := make([]string, len(records)), make([]string, len(records))
	for i, record := range records {
		theirs[i], residues[i], others[record.Names[0]] = record.Names[0], record.Residues, record.Names[1:]
	}
	hits, err := diamond.Search(ctx, ours, residues, l.request.Announce)
	if err != nil {
		return nil, nil, interfaces.Invalidf("%s: finding orthologues: %w", src.Name, err)
	}
	sheet.Remarkf("took the best hits of DIAMOND as orthologues")
	return bestHits(hits, theirs), sheet, nil
}

// nearBest is the share of a protein's best bit score that another hit needs to be an orthologue too, as a recent duplicate is.
const nearBest = 0.9

// bestHits takes each of our proteins' best hits as its orthologues.
func bestHits(hits []diamond.Hit, theirs []string) orthologues {
	best, found := map[int32]float64{}, orthologues{}
	for _, hit := range hits {
		best[hit.Query] = max(best[hit.Query], hit.Bits)
	}
	for _, hit := range hits {
		if hit.Bits >= nearBest*best[hit.Query] {
			found[theirs[hit.Subject]] = append(found[theirs[hit.Subject]], hit.Query)
		}
	}
	return found
}
