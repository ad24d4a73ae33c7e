package input

import (
	"regexp"
	"slices"

	"github.com/ppilab/ppilab/framework/input/annotations"
	"github.com/ppilab/ppilab/framework/input/blast"
	"github.com/ppilab/ppilab/framework/input/complexes"
	"github.com/ppilab/ppilab/framework/input/names"
	"github.com/ppilab/ppilab/framework/input/networks"
	"github.com/ppilab/ppilab/framework/input/ontology"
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
)

// A kindEntry ties a kind to its formats and to the flags that take it.
type kindEntry struct {
	kind    kind
	formats []string
	usage   string
	// matches recognises the kind's distinctive formats, and no plain table.
	matches func(*table.Reader) bool
}

var kinds = []kindEntry{
	{networkKind, networks.Formats(), "the network", networks.Matches},
	{annotationsKind, annotations.Formats(), "--go or --domains", annotations.Matches},
	{complexesKind, complexes.Formats(), "--known", complexes.Matches},
	{hitsKind, []string{blast.Format}, "--blast", blast.Matches},
	{aliasesKind, aliasFormats(), "--aliases", func(r *table.Reader) bool {
		_, found, _ := table.Choose(r, names.AliasFormats, "")
		return found
	}},
	{vectorsKind, vectors.Formats(), "--vectors or --expression", nil},
	{ontologyKind, []string{ontology.OBO}, "--ontology", nil},
	{proteinsKind, []string{names.PlainList}, "--proteins", nil},
}

func kindOfFormat(format string) kindEntry {
	if at := slices.IndexFunc(kinds, func(k kindEntry) bool { return slices.Contains(k.formats, format) }); at >= 0 {
		return kinds[at]
	}
	return kindEntry{}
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
	if err != nil || want == anyKind {
		return r, err
	}
	own := kinds[slices.IndexFunc(kinds, func(k kindEntry) bool { return k.kind == want })]
	if own.matches == nil || !own.matches(r) {
		if format := distinctiveFormat(r); format != "" {
			return nil, wrong(format)
		}
	}
	r.Ragged()
	return r, nil
}

// distinctiveFormat returns the program's or database's format that the table is
// in, or "". Formats that are known by a few common headings do not count.
func distinctiveFormat(r *table.Reader) string {
	for _, k := range kinds {
		if r.Tally.Format = ""; k.matches != nil && k.matches(r) {
			if format := r.Tally.Format; format != "" && !slices.Contains([]string{"complexes", "memberships", "cyc2008"}, format) {
				return format
			}
		}
	}
	return ""
}

// guessKind returns what a table most likely holds.
func guessKind(r *table.Reader) kind {
	for _, k := range kinds {
		if k.matches != nil && k.matches(r) {
			return k.kind
		}
	}
	switch {
	case !r.Typed() && r.Source.Ending() == ".gmt":
		return complexesKind
	case r.Plain() != nil || networks.LooksLikeSIF(r) || networks.HasPairHeadings(r):
		return networkKind
	case annotations.HasTermIDs(r):
		return annotationsKind
	case r.Find("alias") != table.None && r.Columns() == 2:
		return aliasesKind
	case vectors.Matches(r):
		return vectorsKind
	}
	if k := kindBesideNotes(r); k != anyKind {
		return k
	}
	sample := r.Sample()
	_, even := sample.Width()
	switch {
	case r.Columns() == 1 || r.Columns() == 2 && sample.MostIn(1, table.IsFraction):
		return proteinsKind
	case r.Header() == nil && r.LooksLikeGMT():
		return complexesKind
	case r.Header() == nil && !sample.AnyIn(2, table.IsFraction) && (r.Columns() > 2 || 10*even < 9*len(sample)) && even < len(sample):
		return complexesKind // rows of names, of all lengths
	}
	return networkKind
}

// kindBesideNotes recognises a list or a matrix whose notes would pass for a second column of names.
func kindBesideNotes(r *table.Reader) kind {
	var named, measured, notes int
	for column := range r.Columns() {
		switch {
		case r.CountsRows(column):
		case r.Sample().MostIn(column, table.IsNumber):
			measured++
		case holdsNotes(r, column):
			notes++
		default:
			named++
		}
	}
	switch {
	case named != 1 || notes == 0:
		return anyKind
	case measured > 1:
		return vectorsKind
	}
	return proteinsKind
}

var (
	notesHeading = regexp.MustCompile(`^(gene|protein)?(description|note|comment|remark|function|product)s?$`)
	prose        = regexp.MustCompile(`[a-z]{4} | [a-z]{4}`)
)

// holdsNotes goes by a column's heading. Without a header, notes follow a column
// in which no name repeats, and are phrases or come after measurements.
func holdsNotes(r *table.Reader, column int) bool {
	if header := r.Header(); header != nil {
		return notesHeading.MatchString(table.Key(header[column]))
	}
	sample := r.Sample()
	return column > 0 && len(sample.Values(0)) == len(sample) && !sample.AnyIn(0, prose.MatchString) &&
		(sample.MostIn(column, prose.MatchString) || sample.MostIn(1, table.IsFraction))
}
