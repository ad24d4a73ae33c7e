package input

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/ppilab/ppilab/framework/input/annotations"
	"github.com/ppilab/ppilab/framework/input/blast"
	"github.com/ppilab/ppilab/framework/input/complexes"
	"github.com/ppilab/ppilab/framework/input/names"
	"github.com/ppilab/ppilab/framework/input/networks"
	"github.com/ppilab/ppilab/framework/input/ontology"
	"github.com/ppilab/ppilab/framework/input/source"
	"github.com/ppilab/ppilab/framework/input/table"
	"github.com/ppilab/ppilab/framework/input/tally"
	"github.com/ppilab/ppilab/framework/input/vectors"
	"github.com/ppilab/ppilab/interfaces"
)

// Content is what one file holds, read on its own.
type Content struct {
	Record
	// Table returns what was read, as ppilab writes such data.
	Table func() interfaces.Table

	kind   kind
	counts []count
	tally  *tally.Sheet
}

type count struct {
	what string
	n    int
}

// Inspect reads a file of any kind. Of the request it uses the format and the
// choices of columns and rows.
func Inspect(ctx context.Context, path string, r Request) (*Content, error) {
	if err := r.check(); err != nil {
		return nil, err
	}
	var record Record
	var content *Content
	err := record.read(ctx, "input", path, func(src *source.Source) (err error) {
		if content, err = r.Inspect(src); err == nil {
			record.note(src.Name, content.tally, "%s %s", tally.Number(content.counts[0].n), content.counts[0].what)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	content.Record = record
	return content, record.checkTaxon(r.Taxon)
}

// Summary returns the file's format and counts, and the count of each kind of
// thing that was dropped.
func (c *Content) Summary() interfaces.Table {
	measures, values := []string{"content", "format"}, []string{string(c.kind), c.tally.Format}
	counts := append([]count{{"rows", c.tally.Rows}}, c.counts...)
	for _, what := range c.tally.Kinds() {
		counts = append(counts, count{"dropped: " + what, c.tally.Dropped[what]})
	}
	for _, count := range counts {
		measures, values = append(measures, count.what), append(values, strconv.Itoa(count.n))
	}
	return interfaces.Table{{Name: "measure", Values: measures}, {Name: "value", Values: values}}
}

// Format returns the name of the file's format.
func (c *Content) Format() string { return c.tally.Format }

// IsComplexes reports whether the file holds complexes.
func (c *Content) IsComplexes() bool { return c.kind == complexesKind }

// IsVectors reports whether the file holds a row of numbers for each protein.
func (c *Content) IsVectors() bool { return c.kind == vectorsKind }

// Remarks returns what the user should know beside the [Content.Summary].
func (c *Content) Remarks() []string { return c.tally.Remarks }

// Empty reports whether nothing was left of the file.
func (c *Content) Empty() bool { return c.counts[0].n == 0 }

// Inspect is the function [Inspect] for a source that is open. It leaves the Record empty.
func (r Request) Inspect(src *source.Source) (*Content, error) {
	o, err := r.networkOptions()
	if err != nil {
		return nil, err
	}
	role := r.chooseFor(src)
	switch {
	case r.Format == ontology.OBO || ontology.IsOBO(src):
		return ontologyContent(src)
	case networks.IsGraph(src, r.Format):
		return networkContent(networks.ReadGraph(src, o))
	case src.Kind == source.NumPy:
		return vectorsContent(vectors.Read(src, vectors.Options{}))
	}
	rows, err := table.Open(src)
	if err != nil {
		return nil, err
	}
	k := kindOfFormat(r.Format)
	switch {
	case role != "":
		k = findKind(func(k kindEntry) bool { return slices.Contains(k.roles, role) })
	case k.kind != anyKind || len(src.Choices.Columns) > 0:
	default:
		if k, err = kindOf(rows); err != nil {
			return nil, err
		}
	}
	if k.kind != networkKind && k.kind != anyKind {
		src.Choices.Scope = cmp.Or(role, k.roles[0]) + "="
	}
	switch k.kind {
	case complexesKind:
		return complexesContent(rows, complexes.Options{Format: r.Format, Taxon: r.Taxon})
	case annotationsKind:
		return annotationsContent(rows, annotations.Options{Format: r.Format, Taxon: r.Taxon, Domains: role == "domains" || role != "go" && !annotations.HasGO(rows)})
	case hitsKind:
		return hitsContent(rows)
	case vectorsKind:
		return vectorsContent(vectors.ReadTable(rows, vectors.Options{Format: r.Format, Gaps: true}))
	case aliasesKind:
		return aliasesContent(rows, r.Format)
	case proteinsKind:
		return proteinsContent(rows)
	}
	return networkContent(networks.Read(rows, o))
}

// chooseFor gives a file on its own all of the request's choices, and returns the
// role that its columns were aimed at, which says what it holds.
func (r Request) chooseFor(src *source.Source) (role string) {
	c := r.choices()
	all := func(by aimed) (values []string) {
		for _, aim := range slices.Sorted(maps.Keys(by)) {
			values = by[aim]
		}
		return values
	}
	src.Choices = source.Choices{Sheet: last(all(c.sheet)), Header: last(all(c.header)), Columns: all(c.columns)}
	for _, k := range kinds {
		if at := slices.IndexFunc(k.roles, func(role string) bool { return c.columns[role] != nil }); at >= 0 {
			return k.roles[at]
		}
	}
	return ""
}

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

func distinct(texts []string) []string { return slices.Compact(slices.Sorted(slices.Values(texts))) }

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
