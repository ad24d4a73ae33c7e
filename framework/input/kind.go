package input

import (
	"slices"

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

// A kind is what a file holds.
type kind string

const (
	anyKind         kind = ""
	networkKind     kind = "network"
	complexesKind   kind = "complexes"
	annotationsKind kind = "annotations"
	ontologyKind    kind = "ontology"
	hitsKind        kind = "sequence hits"
	vectorsKind     kind = "vectors"
	aliasesKind     kind = "aliases"
	proteinsKind    kind = "proteins"
	pulldownsKind   kind = "purifications"
	abundancesKind  kind = "abundances"
	sequencesKind   kind = "sequences"
)

// A kindEntry ties a kind to its formats and to the flags that take it.
type kindEntry struct {
	kind    kind
	formats []string
	// roles are the flags that take it, and usage words them.
	roles []string
	usage string
	// matches recognises the kind's distinctive formats, and no plain table.
	matches func(*table.Reader) bool
}

var kinds = []kindEntry{
	{networkKind, networks.Formats(), []string{networkRole}, "the network", networks.Matches},
	{annotationsKind, annotations.Formats(), []string{"go", "domains"}, "--go or --domains", annotations.Matches},
	{complexesKind, complexes.Formats(), []string{"known", "complexes", "predicted"}, "--known", complexes.Matches},
	{hitsKind, []string{blast.Format}, []string{"blast"}, "--blast", blast.Matches},
	{aliasesKind, aliasFormats(), []string{"aliases", "names"}, "--aliases", func(r *table.Reader) bool {
		_, found, _ := table.Choose(r, names.AliasFormats, "")
		return found
	}},
	{vectorsKind, vectors.Formats(), []string{"expression", "vectors"}, "--vectors or --expression", nil},
	{ontologyKind, []string{ontology.OBO}, []string{"ontology"}, "--ontology", nil},
	{proteinsKind, []string{names.PlainList}, []string{"proteins"}, "--proteins", nil},
	{pulldownsKind, []string{purifications.List}, []string{"purifications"}, "--purifications", nil},
	{abundancesKind, abundance.Formats(), []string{"elution"}, "--elution or --purifications", nil},
	{sequencesKind, []string{sequences.FASTA}, []string{"sequences"}, "--sequences", nil},
}

func findKind(test func(kindEntry) bool) kindEntry {
	if at := slices.IndexFunc(kinds, test); at >= 0 {
		return kinds[at]
	}
	return kindEntry{}
}

func (k kind) entry() kindEntry { return findKind(func(e kindEntry) bool { return e.kind == k }) }

func kindOfFormat(format string) kindEntry {
	return findKind(func(k kindEntry) bool { return slices.Contains(k.formats, format) })
}

// openAs opens a table that should be of one kind. Read as a plain table, a
// database's file of another kind would give a plausible and wrong result.
func openAs(src *source.Source, want kind) (*table.Reader, error) {
	wrong := func(format string) error {
		k := kindOfFormat(format)
		return interfaces.Invalidf("%s is in the format %s, which holds no %s; pass it as %s", src.Name, format, want, k.usage)
	}
	if ontology.IsOBO(src) {
		return nil, wrong(ontology.OBO)
	}
	r, err := table.Open(src)
	if err != nil || want == anyKind || len(src.Choices.Columns) > 0 {
		return r, err
	}
	if own := want.entry(); own.matches == nil || !own.matches(r) {
		if format := distinctiveFormat(r); format != "" {
			return nil, wrong(format)
		}
	}
	r.Ragged()
	return r, nil
}

// distinctiveFormat returns the program's or database's format that the table is
// in, or "". CYC2008's few common headings do not count.
func distinctiveFormat(r *table.Reader) string {
	for _, k := range kinds {
		if r.Tally.Format = ""; k.matches != nil && k.matches(r) && r.Tally.Format != "" && r.Tally.Format != "cyc2008" {
			return r.Tally.Format
		}
	}
	return ""
}

// kindOf returns what a table holds, by a published layout, by what it says of
// itself or else by its shape. It asks where it does not know.
func kindOf(r *table.Reader) (kindEntry, error) {
	for _, k := range kinds {
		if k.matches != nil && k.matches(r) {
			return k, nil
		}
	}
	k, err := declaredKind(r)
	if k == anyKind && err == nil {
		k, err = kindByShape(r)
	}
	return k.entry(), err
}

// declaredKind returns what a plain table holds by its headings, its ending or its ids, if they say.
func declaredKind(r *table.Reader) (kind, error) {
	if !r.Typed() && r.Source.Ending() == ".gmt" {
		return complexesKind, nil
	}
	if networks.IsAdjacencyList(r) {
		return networkKind, nil
	}
	if abundance.FromProgram(r) && r.Columns() > 4 && !networks.HasPairHeadings(r) {
		return abundancesKind, nil
	}
	if vectors.IsWord2Vec(r) {
		return vectorsKind, nil
	}
	switch err := r.Plain(); {
	case err != nil:
		return anyKind, err
	case r.Heading(0) == "complex" && r.Heading(1) == "protein": // as ppilab lists members, with their partners
		return complexesKind, nil
	case networks.LooksLikeSIF(r) || networks.HasPairHeadings(r):
		return networkKind, nil
	case complexes.HasHeadings(r):
		return complexesKind, nil
	case annotations.HasTerms(r):
		return annotationsKind, nil
	case r.Find("alias") != table.None && r.Columns() == 2:
		return aliasesKind, nil
	}
	return anyKind, nil
}

// kindByShape knows the simplest tables that declare nothing. It prefers a
// network, so that a file which the jobs read as one is one here too.
func kindByShape(r *table.Reader) (kind, error) {
	_, isRagged := networks.Ragged(r)
	if networks.HasEnds(r) {
		return networkKind, nil
	}
	switch names := r.Holding(table.Words, table.Wholes); {
	case vectors.IsMatrix(r) && !isRagged:
		return vectorsKind, nil
	case !isRagged && len(r.Holding(table.Lists)) == 0 && (len(names) == 1 || r.Columns() == 1):
		return proteinsKind, nil
	case isRagged || complexes.IsGMT(r):
		return complexesKind, nil
	}
	return anyKind, r.Ask("it is unclear what this table holds. For a network, choose the proteins' columns with --columns A,B, by heading or number. "+
		"Otherwise give --columns known=COMPLEX,MEMBERS, go=PROTEIN,TERM or expression=PROTEIN,VALUES, or --format %s or %s if each is a complex",
		complexes.Lines, complexes.Columns)
}

// refuseOtherPlain refuses, as a network, a plain table that declares another kind.
func refuseOtherPlain(r *table.Reader) error {
	if networks.Matches(r) {
		return nil
	}
	if k, _ := declaredKind(r); k != anyKind && k != networkKind {
		return r.Ask("it holds %s and no network; pass it as %s, or choose two columns of proteins with %s", k, k.entry().usage, r.ColumnsFlag("A,B"))
	}
	return nil
}
