package networks

import (
	"cmp"
	"math"
	"regexp"
	"strings"

	"github.com/ppilab/ppilab/framework/input/names"
	"github.com/ppilab/ppilab/framework/input/table"
	"github.com/ppilab/ppilab/framework/input/tally"
)

// adaptBioPlex knows that its rows have passed its own filter. A table that only
// shares its common headings has no baits, and may have weights of its own.
func adaptBioPlex(p *plan) error {
	if p.isFiltered = p.r.Column(score) != table.None; p.isFiltered {
		return nil
	}
	if p.r.Find("GeneID1") == table.None {
		p.bait = nil
	}
	if p.isConfidence = false; p.WeightColumn == "" {
		p.scoreFrom(p.findWeights(table.None))
	}
	return nil
}

func adaptSAINT(p *plan) error {
	p.namePreysAsBaits(p.ends[1].label)
	if p.isFiltered = true; p.MaxFDR == nil && p.MinScore == 0 {
		p.r.Tally.Remarkf("SAINT lists every prey seen, likely or not; --max-fdr 0.05 keeps the significant ones")
	}
	return nil
}

var databaseID = regexp.MustCompile(`^(\d+|[NXY]P_\d+|ENS[A-Z]*\d{11})$`)

// namePreysAsBaits names preys by accession or by gene, as the baits are named,
// so that a protein which is both is one protein.
func (p *plan) namePreysAsBaits(genes int) {
	bait, prey := &p.ends[0], &p.ends[1]
	accessions, sample := prey.id, p.r.Sample()
	preys := sample.Values(accessions)
	prey.label, prey.others = table.None, []int{accessions, genes}
	if sample.MostIn(bait.id, func(name string) bool {
		return preys[name] > 0 || names.IsAccession(names.Core(name)) || databaseID.MatchString(names.Core(name))
	}) {
		return
	}
	p.r.Uses("the preys' names", genes)
	prey.identify = func() string {
		if gene := p.r.Text(genes); !names.IsPlaceholder(gene) {
			return gene
		}
		return p.r.Text(accessions)
	}
}

// adaptHIPPIE calls a protein without a gene by its entry name.
func adaptHIPPIE(p *plan) error {
	for s := range p.ends {
		e := &p.ends[s]
		genes, entries := e.id, e.label
		e.others = []int{genes}
		e.identify = func() string { return cmp.Or(p.r.Text(genes), p.r.Text(entries)) }
	}
	p.unnamed = "rows without a name on both sides"
	return nil
}

// adaptNetworkX finds the weight among the attributes that follow a pair, as in {'weight': 0.3}.
func adaptNetworkX(p *plan) error {
	p.isConfidence = false
	keys, chosen := weightHeadings, p.WeightColumn
	if chosen == NoWeight {
		return nil
	} else if chosen != "" {
		keys, p.WeightColumn = []string{chosen}, ""
	}
	for _, key := range keys {
		value := regexp.MustCompile(`(?i)'` + regexp.QuoteMeta(key) + `':[ ,]*(?:np\.\w+\()?([^,})]*)`)
		if !value.MatchString(p.r.Source.Head()) {
			continue
		}
		p.r.Tally.Remarkf("took weights from the attribute %s", tally.Quote(key))
		p.score = func() (float64, error) {
			match := value.FindStringSubmatch(strings.Join(p.r.Cells()[2:], ","))
			if match == nil {
				return math.NaN(), nil
			}
			if weight, isNumber := table.ParseNumber(match[1]); isNumber {
				return weight, nil
			}
			return 0, p.r.Errorf("the weight %s is not a number; --weight-column none ignores the weights", tally.Quote(match[1]))
		}
		return nil
	}
	if chosen != "" {
		return p.r.Invalidf("edges have no attribute %s for --weight-column", tally.Quote(chosen))
	}
	return nil
}

// studyOf returns the PubMed id in a cell, or else its first reference.
func studyOf(cell string) string {
	const database = "pubmed:"
	for reference := range strings.SplitSeq(cell, "|") {
		if len(reference) > len(database) && strings.EqualFold(reference[:len(database)], database) {
			return reference[len(database):]
		}
	}
	if first, _, _ := strings.Cut(cell, "|"); !table.IsMissing(first) {
		return first
	}
	return ""
}
