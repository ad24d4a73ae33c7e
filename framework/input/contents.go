package input

import (
	"cmp"
	"slices"
	"strings"

	"github.com/ppilab/ppilab/framework/input/abundance"
	"github.com/ppilab/ppilab/framework/input/annotations"
	"github.com/ppilab/ppilab/framework/input/blast"
	"github.com/ppilab/ppilab/framework/input/complexes"
	"github.com/ppilab/ppilab/framework/input/names"
	"github.com/ppilab/ppilab/framework/input/networks"
	"github.com/ppilab/ppilab/framework/input/ontology"
	"github.com/ppilab/ppilab/framework/input/purifications"
	"github.com/ppilab/ppilab/framework/input/sequences"
	"github.com/ppilab/ppilab/framework/input/source"
	"github.com/ppilab/ppilab/framework/input/table"
	"github.com/ppilab/ppilab/framework/input/vectors"
	"github.com/ppilab/ppilab/interfaces"
)

func networkContent(network *networks.Network, err error) (*Content, error) {
	if err != nil {
		return nil, err
	}
	component, components := network.Graph.Components()
	sizes := make([]int, components+1)
	for _, c := range component {
		sizes[c]++
	}
	return &Content{kind: networkKind, tally: network.Tally, Table: network.Table, counts: []count{
		{"pairs", network.Graph.EdgeCount()}, {"proteins", len(network.Proteins)},
		{"components", components}, {"largest component", slices.Max(sizes)},
	}}, nil
}

func complexesContent(r *table.Reader, o complexes.Options) (*Content, error) {
	read, err := complexes.Read(r, o)
	if err != nil {
		return nil, err
	}
	var members []string
	large, largest := 0, 0
	for _, c := range read {
		members, largest = append(members, c.Members...), max(largest, len(c.Members))
		if len(c.Members) >= DefaultMinSize {
			large++
		}
	}
	members = distinct(members)
	names.RemarkOnDates(r.Tally, members)
	return &Content{kind: complexesKind, tally: r.Tally, Table: func() interfaces.Table { return complexes.Table(read) }, counts: []count{
		{"complexes", len(read)}, {"proteins", len(members)}, {"complexes of 3 or more", large}, {"largest complex", largest},
	}}, nil
}

func annotationsContent(r *table.Reader, o annotations.Options) (*Content, error) {
	read, err := annotations.Read(r, o)
	if err != nil {
		return nil, err
	}
	all := read.Table()
	names.RemarkOnDates(r.Tally, distinct(all.Values("protein").([]string)))
	return &Content{kind: annotationsKind, tally: r.Tally, Table: func() interfaces.Table { return all }, counts: []count{
		{"annotations", all.Len()}, {"proteins", len(read.Entities)}, {"terms", len(distinct(all.Values("term").([]string)))},
	}}, nil
}

func ontologyContent(src *source.Source) (*Content, error) {
	read, sheet, err := ontology.Read(src)
	if err != nil {
		return nil, err
	}
	all, links := read.Table(), 0
	for _, parents := range all.Values("parents").([][]string) {
		links += len(parents)
	}
	return &Content{kind: ontologyKind, tally: sheet, Table: func() interfaces.Table { return all }, counts: []count{
		{"terms", len(read.Terms)}, {"is_a and part_of links", links},
	}}, nil
}

func hitsContent(r *table.Reader) (*Content, error) {
	proteins, pairs, err := blast.ReadAll(r)
	if err != nil {
		return nil, err
	}
	return &Content{
		kind: hitsKind, tally: r.Tally, counts: []count{{"pairs", pairs.EdgeCount()}, {"proteins", len(proteins)}},
		Table: func() interfaces.Table { return networks.PairTable(proteins, pairs, "bitscore") },
	}, nil
}

func vectorsContent(read *vectors.Named, err error) (*Content, error) {
	if err != nil {
		return nil, err
	}
	proteins := distinct(read.Names)
	names.RemarkOnDates(read.Tally, proteins)
	return &Content{kind: vectorsKind, tally: read.Tally, Table: read.Table, counts: []count{
		{"vectors", len(read.Rows)}, {"proteins", len(proteins)}, {"dimensions", read.Dim},
	}}, nil
}

func aliasesContent(r *table.Reader, format string) (*Content, error) {
	var ids, aliases []string
	err := names.ReadAliases(r, format, nil, func(alias names.Alias) {
		ids, aliases = append(ids, strings.ToValidUTF8(alias.ID, "\ufffd")), append(aliases, strings.ToValidUTF8(alias.Name, "\ufffd"))
	})
	return &Content{
		kind: aliasesKind, tally: r.Tally, counts: []count{{"aliases", len(distinct(aliases))}, {"proteins", len(distinct(ids))}},
		Table: func() interfaces.Table {
			return interfaces.Table{{Name: "protein", Values: ids}, {Name: "alias", Values: aliases}}
		},
	}, err
}

func proteinsContent(r *table.Reader) (*Content, error) {
	list, err := names.ReadList(r)
	return &Content{
		kind: proteinsKind, tally: r.Tally, counts: []count{{"proteins", len(list)}},
		Table: func() interfaces.Table { return interfaces.Table{{Name: "protein", Values: list}} },
	}, err
}

func pulldownsContent(r *table.Reader) (*Content, error) {
	read, err := purifications.Read(r)
	if err != nil {
		return nil, err
	}
	read.Account(r.Tally)
	return &Content{kind: pulldownsKind, tally: r.Tally, Table: read.Table, counts: []count{
		{"hits", len(read.Hits)}, {"purifications", len(read.Purifications)}, {"preys", len(read.Proteins)},
	}}, nil
}

func abundancesContent(r *table.Reader) (*Content, error) {
	read, err := abundance.Read(r)
	if err != nil {
		return nil, err
	}
	read.Account(r.Tally)
	return &Content{kind: abundancesKind, tally: r.Tally, Table: read.Columns, counts: []count{
		{"proteins", len(read.Proteins)}, {"samples", len(read.Samples)}, {"replicates", len(read.Replicates)},
	}}, nil
}

func sequencesContent(src *source.Source) (*Content, error) {
	records, sheet, err := sequences.Read(src)
	proteins, residues := make([]string, len(records)), make([]string, len(records))
	for i, record := range records {
		proteins[i], residues[i] = record.Names[0], record.Residues
	}
	return &Content{kind: sequencesKind, tally: sheet, counts: []count{{"sequences", len(records)}}, Table: func() interfaces.Table {
		return interfaces.Table{{Name: "protein", Values: proteins}, {Name: "sequence", Values: residues}}
	}}, err
}

func distinct[T cmp.Ordered](values []T) []T {
	return slices.Compact(slices.Sorted(slices.Values(values)))
}
