package networks

import (
	"maps"
	"math"
	"path/filepath"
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
	"experimental": {"experimental", "experiments", "experiments_transferred", "experimentally_determined_interaction", "escore"},
	"database":     {"database", "database_transferred", "database_annotated", "dscore"},
	"textmining":   {"textmining", "textmining_transferred", "automated_textmining", "tscore"},
	"coexpression": {"coexpression", "coexpression_transferred", "ascore"},
	"neighborhood": {"neighborhood", "neighborhood_transferred", "neighborhood_on_chromosome", "nscore"},
	"fusion":       {"fusion", "gene_fusion", "fscore"},
	"cooccurrence": {"cooccurence", "cooccurrence", "phylogenetic_cooccurrence", "pscore"},
}

// Channels returns the kinds of STRING's evidence.
func Channels() []string { return slices.Sorted(maps.Keys(channels)) }

// prior is STRING's probability that two random proteins are linked.
const prior = 0.041

// The headings of STRING's combined score in its own files, and in Cytoscape's stringApp.
// ppilab writes the score under the first, so that it stays known for what it is.
const combinedScore, stringAppScore = "combined_score", "stringdb::score"

// markCurated notes that the pairs rest on STRING's combined score, and refuses that where it is circular.
func (p *plan) markCurated() error {
	if p.isCurated = true; p.RefuseCurated && !slices.Contains(p.Channels, AllChannels) {
		return p.r.Invalidf("STRING's combined score includes curated complexes, so scoring against them is circular; " +
			"use --channels experimental on a links.detailed file, or accept that with --channels all")
	}
	return nil
}

func refuseRegulatory(p *plan) error {
	return p.r.Invalidf("these are STRING's regulatory links, which say that one protein acts on another and not that they bind; " +
		"use its protein.physical.links")
}

func adaptSTRING(p *plan) error {
	name := filepath.Base(p.r.Source.Name)
	if strings.Contains(name, "protein.regulatory") {
		return refuseRegulatory(p)
	}
	if p.r.Find(channels["fusion"]...) != table.None && p.r.Find("protein1") != table.None || strings.Contains(name, "protein.links") {
		p.r.Tally.Remarkf("STRING's protein.links are functional associations; its protein.physical.links hold the physical ones")
	} else if p.r.Find(channels["fusion"]...) != table.None {
		p.r.Tally.Remarkf("STRING's exports hold functional associations, unless the physical subnetwork was chosen")
	}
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
	scale := ScaleOfSTRING(p.r, p.r.Column(score))
	p.scoresOptional, p.scoreColumn = false, table.None
	if p.WeightColumn == "" {
		p.r.Uses("weights", columns...)
	}
	p.score = func() (float64, error) { return combine(p.r, columns, scale) }
	return nil
}

// ScaleOfSTRING returns what stands for certainty in a column of STRING's scores: its
// downloads give thousandths, and its website fractions.
func ScaleOfSTRING(r *table.Reader, column int) float64 {
	if r.Sample().AnyIn(column, func(cell string) bool {
		value, _ := table.ParseNumber(cell)
		return value > 1
	}) {
		return 1000
	}
	return 1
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
	if len(p.Channels) == 0 || slices.Contains(p.Channels, AllChannels) {
		return []int{r.Column(score)}, p.markCurated()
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

// ChannelOf returns the kind of STRING's evidence that a column holds, or "".
func ChannelOf(heading string) string {
	for channel, headings := range channels {
		if table.OneOf(heading, headings) {
			return channel
		}
	}
	return ""
}
