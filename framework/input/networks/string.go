package networks

import (
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/ppilab/ppilab/framework/console/suggest"
	"github.com/ppilab/ppilab/framework/input/table"
	"github.com/ppilab/ppilab/interfaces"
)

// AllChannels is the value of [Options.Channels] that takes STRING's combined score.
const AllChannels = "all"

// channels gives the headings of each kind of STRING's evidence, as its
// detailed files, its full files and its website spell them.
var channels = map[string][]string{
	"experimental": {"experimental", "experiments", "experiments_transferred", "experimentally_determined_interaction"},
	"database":     {"database", "database_transferred", "database_annotated"},
	"textmining":   {"textmining", "textmining_transferred", "automated_textmining"},
	"coexpression": {"coexpression", "coexpression_transferred"},
	"neighborhood": {"neighborhood", "neighborhood_transferred", "neighborhood_on_chromosome"},
	"fusion":       {"fusion", "gene_fusion"},
	"cooccurrence": {"cooccurence", "cooccurrence", "phylogenetic_cooccurrence"},
}

// Channels returns the kinds of STRING's evidence.
func Channels() []string { return slices.Sorted(maps.Keys(channels)) }

// prior is STRING's probability that two random proteins are linked.
const prior = 0.041

func adaptSTRING(p *plan) error {
	for s := range p.ends {
		column := p.ends[s].id
		p.ends[s].species = func() string { return taxonPrefix(p.r.Text(column)) }
	}
	if p.WeightColumn != "" && p.WeightColumn != NoWeight {
		return p.r.Invalidf("choose STRING's evidence with --channels, which scales it; --weight-column needs --format %s here", Plain)
	}
	columns, err := p.evidenceColumns()
	if err != nil {
		return err
	}
	// The downloads give thousandths, the website fractions.
	scale := 1.0
	if p.r.Sample().AnyIn(p.r.Column(score), func(cell string) bool {
		value, _ := table.ParseNumber(cell)
		return value > 1
	}) {
		scale = 1000
	}
	p.scoresOptional = false
	p.score = func() (float64, error) { return combine(p.r, columns, scale) }
	return nil
}

// taxonPrefix returns the 9606 of 9606.ENSP00000000233.
func taxonPrefix(name string) string {
	for i := range len(name) {
		if name[i] == '.' {
			return name[:i]
		}
		if name[i] < '0' || name[i] > '9' {
			break
		}
	}
	return ""
}

// evidenceColumns returns the columns of the chosen channels.
func (p *plan) evidenceColumns() ([]int, error) {
	r := p.r
	if len(p.Channels) == 0 && p.RefuseCurated {
		return nil, r.Invalidf("STRING's combined score includes curated complexes, so scoring against them is circular; " +
			"use --channels experimental on a links.detailed file, or accept that with --channels all")
	}
	if len(p.Channels) == 0 || slices.Contains(p.Channels, AllChannels) {
		if r.Find(channels["fusion"]...) != table.None || strings.Contains(r.Source.Name, "protein.links") {
			r.Tally.Remarkf("STRING's protein.links are functional associations; its protein.physical.links hold the physical ones")
		}
		return []int{r.Column(score)}, nil
	}
	var columns []int
	for _, channel := range p.Channels {
		headings, known := channels[channel]
		if !known {
			return nil, interfaces.Invalidf("--channels: STRING has no channel %q; %s", channel,
				suggest.Hint(channel, Channels(), "choose all, or from "+strings.Join(Channels(), ", ")))
		}
		if r.Find(headings...) == table.None {
			return nil, r.Invalidf("no column for the channel %s; STRING's links.detailed and links.full files have the channels", channel)
		}
		for _, heading := range headings {
			if column := r.Find(heading); column != table.None && !slices.Contains(columns, column) {
				columns = append(columns, column)
			}
		}
	}
	if p.RefuseCurated && slices.Contains(p.Channels, "database") {
		r.Tally.Remarkf("the database channel holds curated complexes, so scoring against them is circular")
	}
	slices.Sort(columns)
	return columns, nil
}

// combine merges the current row's channels as STRING does: it takes the prior
// out of each, treats them as independent, and puts the prior back once.
func combine(r *table.Reader, columns []int, scale float64) (float64, error) {
	best, allWrong, sources := 0.0, 1.0, 0
	for _, column := range columns {
		value, err := r.Number(column)
		if err != nil {
			return 0, err
		}
		if !(value >= 0 && value <= scale) {
			return 0, r.Errorf("%s holds %q, which is not a score from 0 to %g", r.Label(column), r.Text(column), scale)
		}
		value /= scale
		if best = max(best, value); value > prior {
			allWrong *= (1 - value) / (1 - prior)
			sources++
		}
	}
	if sources <= 1 {
		return best, nil
	}
	return math.Round(1000*(1-allWrong*(1-prior))) / 1000, nil
}
