// Package blast reads the tables of hits that BLAST and DIAMOND write as their
// output formats 6 and 7.
package blast

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/ppilab/ppilab/framework/input/names"
	"github.com/ppilab/ppilab/framework/input/networks"
	"github.com/ppilab/ppilab/framework/input/pairtable"
	"github.com/ppilab/ppilab/framework/input/table"
	"github.com/ppilab/ppilab/interfaces"
)

// Format is the name of the format.
const Format = "blast"

// The roles of columns.
const (
	query   table.Role = "query"
	subject table.Role = "subject"
	bits    table.Role = "bits"
)

var (
	queryHeadings   = []string{"qseqid", "qacc", "qaccver", "query id", "query acc.ver", "query acc.", "query", "protein_a"}
	subjectHeadings = []string{"sseqid", "sacc", "saccver", "subject id", "subject acc.ver", "subject acc.", "subject", "target", "protein_b"}
	bitsHeadings    = []string{"bitscore", "bits"}

	whole  = regexp.MustCompile(`^\d+(\.0)?$`)
	number = regexp.MustCompile(`^\d+([.,]\d*)?([eE][-+]?\d+)?$`)
)

// The layouts are named columns, and the twelve that the programs write by default.
var layouts = []*table.Layout{
	{Name: Format, OneLine: true, Columns: []table.Column{
		{Role: query, Headings: queryHeadings}, {Role: subject, Headings: subjectHeadings}, {Role: bits, Headings: bitsHeadings},
	}},
	{Name: Format, OneLine: true, Columns: []table.Column{
		{Role: query, At: 1}, {Role: subject, At: 2}, {Role: "identity", At: 3, Like: number},
		{Role: "length", At: 4, Like: whole}, {Role: "mismatches", At: 5, Like: whole}, {Role: "gaps", At: 6, Like: whole},
		{Role: "query start", At: 7, Like: whole}, {Role: "subject end", At: 10, Like: whole},
		{Role: "E-value", At: 11, Like: number}, {Role: bits, At: 12, Like: number},
	}},
}

// fieldsLine is where format 7 lists its columns.
var fieldsLine = regexp.MustCompile(`(?m)^# Fields: (.*)$`)

// Matches reports whether the table holds hits.
func Matches(r *table.Reader) bool {
	_, found, _ := table.Choose(r, layouts, "")
	// A matrix of counts has the same shape, but numbers where the subjects stand.
	return fieldsLine.MatchString(r.Source.Head()) || found && (r.Header() != nil || !r.Sample().MostIn(1, table.IsNumber))
}

// columns returns the positions of query, subject and bit score.
func columns(r *table.Reader) ([3]int, error) {
	if len(r.Source.Choices.Columns) > 0 {
		return chosenColumns(r)
	}
	if match := fieldsLine.FindStringSubmatch(r.Source.Head()); match != nil && strings.Contains(match[1], ", ") {
		r.Name(&table.Layout{Name: Format, OneLine: true}, strings.Split(match[1], ", "))
		for _, headings := range [][]string{queryHeadings, subjectHeadings, bitsHeadings} {
			if r.Find(headings...) == table.None {
				return [3]int{}, r.Lacks(headings[0])
			}
		}
		r.Uses("proteins", r.Find(queryHeadings...), r.Find(subjectHeadings...))
		return [3]int{r.Find(queryHeadings...), r.Find(subjectHeadings...), r.Find(bitsHeadings...)}, nil
	}
	if _, found, _ := table.Choose(r, layouts, ""); found {
		r.Uses("proteins", r.Column(query), r.Column(subject))
		return [3]int{r.Column(query), r.Column(subject), r.Column(bits)}, nil
	}
	if err := r.Plain(); err != nil {
		return [3]int{}, err
	}
	r.Tally.Format = Format
	if r.Header() == nil {
		return [3]int{}, r.Ask("not the 12 standard columns of BLAST's format 6; choose with %s, or write format 7", r.ColumnsFlag(choice))
	}
	score := r.Find(slices.Concat(bitsHeadings, []string{"score", "weight"})...)
	if score == table.None {
		return [3]int{}, r.Lacks(bitsHeadings[0])
	}
	ends, err := networks.Ends(r, nil)
	return [3]int{ends[0], ends[1], score}, err
}

const choice = "QUERY,SUBJECT,BITSCORE"

func chosenColumns(r *table.Reader) (at [3]int, err error) {
	if err := r.Plain(); err != nil {
		return at, err
	}
	r.Tally.Format = Format
	chosen, err := r.Chosen()
	if err != nil || len(chosen) != len(at) {
		return at, cmp.Or(err, r.Ask("hits have three columns, as in %s", r.ColumnsFlag(choice)))
	}
	r.Uses("proteins", chosen[:2]...)
	return [3]int(chosen), nil
}

// Read returns the best bit score of each pair of proteins, in either direction.
// Locate gives the proteins that a name stands for.
func Read(r *table.Reader, locate func(name string) []int32) ([]interfaces.Edge, error) {
	at, err := columns(r)
	if err != nil {
		return nil, err
	}
	r.Need(at[:]...)
	r.Uses("bit scores", at[2])
	var hits networks.PairSet
	kept := 0
	err = r.Each(func() error {
		var proteins [2][]int32
		for s := range proteins {
			name, err := r.Required(at[s])
			if err != nil {
				return err
			}
			proteins[s] = locate(name)
		}
		score, err := r.Number(at[2])
		switch {
		case err != nil:
			return err
		case math.IsNaN(score) || score < 0:
			return r.Errorf("%s holds %q, which is no bit score", r.Label(at[2]), r.Text(at[2]))
		case len(proteins[0]) == 0 || len(proteins[1]) == 0:
			r.Tally.Drop("hits of proteins outside the network", 1)
		}
		for pair := range names.Across(proteins[0], proteins[1]) {
			switch {
			case pair.A == pair.B:
				r.Tally.Drop("self-hits", 1)
			case score == 0:
				r.Tally.Drop("hits of 0 bits", 1)
			default:
				hits.Add(pair.A, pair.B, score)
				kept++
			}
		}
		return nil
	})
	edges := hits.Edges()
	r.Tally.Drop("further hits of a pair", kept-len(edges))
	return edges, err
}

// ReadAll is [Read] for all of the file's proteins, which it returns in order.
func ReadAll(r *table.Reader) (proteins []string, pairs *interfaces.Sparse, err error) {
	var seen pairtable.Labels
	hits, err := Read(r, func(name string) []int32 { return []int32{int32(seen.Of(name))} })
	if err != nil {
		return nil, nil, err
	}
	proteins = slices.Sorted(slices.Values(seen.Texts))
	position := make([]int32, len(proteins))
	for at, name := range proteins {
		position[int(seen.Of(name))] = int32(at)
	}
	for i, hit := range hits {
		hits[i].Pair = interfaces.Pair{A: position[hit.A], B: position[hit.B]}
	}
	return proteins, interfaces.NewSparse(len(proteins), hits), nil
}
