package evidence

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/ppilab/ppilab/framework/console/suggest"
	"github.com/ppilab/ppilab/framework/input/networks"
	"github.com/ppilab/ppilab/framework/input/pairtable"
	"github.com/ppilab/ppilab/framework/input/table"
)

var truths = map[string]float64{"true": 1, "false": 0, "yes": 1, "no": 0}

// isIdentifier knows the headings of columns whose numbers name something.
var isIdentifier = table.Whole(`id|pmid|pubmed(id)?|(ncbi)?tax(on|id).*|entrez.*|geneid.*`)

var stringLayout = &table.Layout{Name: networks.STRING, OneLine: true, Columns: []table.Column{
	{Role: "a", Headings: []string{"protein1", "node1_string_id", "node1"}},
	{Role: "b", Headings: []string{"protein2", "node2_string_id", "node2"}},
	{Role: "combined", Headings: []string{"combined_score"}},
}}

// IsSTRING reports whether the table is one of STRING's links.
func IsSTRING(r *table.Reader) bool { return r.Match(stringLayout) }

func findColumns(r *table.Reader, o Options) (ends [2]int, columns []*column, err error) {
	if IsSTRING(r) && len(r.Source.Choices.Columns) == 0 {
		columns, err = channelColumns(r, o)
		return [2]int{r.Column("a"), r.Column("b")}, columns, err
	}
	r.Tally.Format = Format
	if err := r.Plain(); err != nil {
		return ends, nil, err
	}
	scores, err := r.Chosen()
	if err != nil {
		return ends, nil, err
	}
	if len(scores) > len(ends) {
		ends, scores = [2]int(scores), scores[len(ends):]
		r.Uses("proteins", ends[:]...)
	} else {
		if ends, err = networks.Ends(r, o.Ends(r)); err != nil {
			return ends, nil, err
		}
		scores = scoreColumns(r, ends)
	}
	var taken []string
	for _, at := range scores {
		name := cmp.Or(strings.Clone(r.Heading(at)), fmt.Sprintf("%s_%d", o.Name, at+1))
		taken = append(taken, pairtable.DistinctFrom(taken, name))
		columns = append(columns, &column{name: taken[len(taken)-1], at: at, scale: 1, hasNumbers: r.Sample().AnyIn(at, isValue)})
	}
	return ends, columns, nil
}

func isValue(cell string) bool {
	_, isTruth := truths[strings.ToLower(cell)]
	return isTruth || table.IsNumber(cell)
}

// scoreColumns returns the columns whose first cells are mostly numbers, or all empty.
func scoreColumns(r *table.Reader, ends [2]int) (scores []int) {
	var ignored []string
	for at := range r.Columns() {
		filled := slices.DeleteFunc(r.Sample(), func(row table.Row) bool { return table.IsMissing(row.Cell(at)) })
		switch {
		case slices.Contains(ends[:], at) || r.CountsRows(at):
		case !isIdentifier(r.Heading(at)) && (len(filled) == 0 || filled.MostIn(at, isValue)):
			scores = append(scores, at)
		default:
			ignored = append(ignored, r.Label(at))
		}
	}
	if len(ignored) > 0 {
		r.Tally.Remarkf("ignored what holds no scores: %s", strings.Join(ignored, ", "))
	}
	return scores
}

// channelColumns returns STRING's chosen channels, on a scale of 0 to 1. The combined
// score adds nothing to them, and is taken only from a file without them.
func channelColumns(r *table.Reader, o Options) (columns []*column, err error) {
	if len(o.Channels) == 0 && o.RefuseCurated {
		return nil, r.Invalidf("STRING's evidence includes curated complexes, so scoring against them is circular; " +
			"choose others, as with --channels experimental,coexpression on a links.detailed file, or accept that with --channels all")
	}
	scale := networks.ScaleOfSTRING(r, r.Column("combined"))
	all, found := len(o.Channels) == 0 || slices.Contains(o.Channels, networks.AllChannels), []string{networks.AllChannels}
	for at, heading := range r.Header() {
		channel := networks.ChannelOf(heading)
		if channel != "" && !slices.Contains(found, channel) {
			found = append(found, channel)
		}
		if channel != "" && (all || slices.Contains(o.Channels, channel)) {
			columns = append(columns, &column{name: strings.Clone(heading), at: at, scale: scale, hasNumbers: true})
		}
	}
	for _, channel := range o.Channels {
		if !slices.Contains(found, channel) {
			return nil, r.Invalidf("no column for the channel %q; %s", channel,
				suggest.Hint(channel, found, "it has "+strings.Join(found, ", ")+", and STRING's links.detailed files have more"))
		}
	}
	if columns == nil {
		columns = []*column{{name: "combined_score", at: r.Column("combined"), scale: scale, hasNumbers: true}}
	}
	return columns, nil
}
