package input

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strconv"

	"github.com/ppilab/ppilab/framework/input/annotations"
	"github.com/ppilab/ppilab/framework/input/complexes"
	"github.com/ppilab/ppilab/framework/input/networks"
	"github.com/ppilab/ppilab/framework/input/ontology"
	"github.com/ppilab/ppilab/framework/input/sequences"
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
	case r.Format == sequences.FASTA || sequences.IsFASTA(src):
		return sequencesContent(src)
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
	case isRaw(rows, o, false):
		k = pulldownsKind.entry()
		rows.Tally.Remarkf(rawRemark)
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
	case pulldownsKind:
		return pulldownsContent(rows)
	case abundancesKind:
		return abundancesContent(rows)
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
