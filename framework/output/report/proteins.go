package report

import (
	"cmp"
	"math"
	"slices"

	"github.com/ppilab/ppilab/framework/output"
	"github.com/ppilab/ppilab/framework/predict"
	"github.com/ppilab/ppilab/interfaces"
)

// viewedPartners bounds the entries of all proteins' lists of partners, at about 5 MB.
const viewedPartners = 1_500_000

// Proteins are what a result was predicted from, and the names to look them up by.
type Proteins struct {
	Data *interfaces.Dataset
	// GeneNames and OtherNames have an entry for each of Data's proteins, or are nil.
	GeneNames  []string
	OtherNames [][]string
	// CoComplex may hold, for pairs inside the result's complexes, the probability that they share one.
	CoComplex *interfaces.Sparse
}

type viewedProteins struct {
	IDs        []string   `json:"ids"`
	GeneNames  []string   `json:"geneNames"`
	OtherNames [][]string `json:"otherNames"`
	Degrees    []int      `json:"degrees"`
	// Partners may leave some out, which Degrees still count.
	Partners [][]int32   `json:"partners"`
	Weights  [][]float32 `json:"weights"`
	// PulledDown says that the network is no more than the pairs of bait and prey.
	PulledDown bool `json:"pulledDown"`
	// Companions are those that a protein likelier shares a complex with than not, less its partners.
	Companions [][]int32 `json:"companions"`
}

// view returns all proteins, each with the strongest of those partners that are wanted.
func (p Proteins) view(wanted func(protein, partner int32) bool) viewedProteins {
	network := p.Data.Network
	viewed := viewedProteins{IDs: p.Data.Proteins, GeneNames: p.GeneNames, OtherNames: p.OtherNames, PulledDown: predict.IsPulledDown(p.Data), Companions: p.companions()}
	for protein := range int32(network.Size()) {
		viewed.Degrees = append(viewed.Degrees, network.Degree(protein))
		viewed.Partners = append(viewed.Partners, slices.DeleteFunc(append([]int32{}, network.Neighbors(protein)...), func(partner int32) bool {
			return !wanted(protein, partner)
		}))
	}
	most, weighted := mostPartners(viewed.Partners), network.Weighted()
	for protein, partners := range viewed.Partners {
		// JSON has no infinity, which a weight such as a likelihood ratio could round to.
		weight := func(partner int32) float32 { return float32(min(network.At(int32(protein), partner), math.MaxFloat32)) }
		if len(partners) > most {
			slices.SortStableFunc(partners, func(a, b int32) int { return cmp.Compare(weight(b), weight(a)) })
			viewed.Partners[protein] = partners[:most]
		}
		if weighted {
			viewed.Weights = append(viewed.Weights, interfaces.ColumnOf("", viewed.Partners[protein], weight).Values.([]float32))
		}
	}
	return viewed
}

func (p Proteins) companions() [][]int32 {
	if p.CoComplex == nil {
		return nil
	}
	const evenChance = 0.5
	companions := make([][]int32, len(p.Data.Proteins))
	for edge := range p.CoComplex.Edges() {
		if edge.Weight > evenChance && !p.Data.Network.Has(edge.A, edge.B) {
			companions[edge.A], companions[edge.B] = append(companions[edge.A], edge.B), append(companions[edge.B], edge.A)
		}
	}
	return companions
}

// mostPartners returns the longest that any list may be for all to stay within viewedPartners.
func mostPartners(lists [][]int32) int {
	lengths := interfaces.ColumnOf("", lists, func(list []int32) int { return len(list) }).Values.([]int)
	slices.Sort(lengths)
	left := viewedPartners
	for i, length := range lengths {
		if share := left / (len(lengths) - i); length > share {
			return share
		}
		left -= length
	}
	return viewedPartners
}

// WithGeneNames returns the table with any gene names, so that what is saved has those that are shown.
func (p Proteins) WithGeneNames(table interfaces.Table) interfaces.Table {
	if p.GeneNames == nil {
		return table
	}
	return output.Result{Table: table, Data: p.Data, GeneNames: p.GeneNames}.WithGeneNames()
}

// positions returns those of the named proteins that the data has.
func (p Proteins) positions(names ...string) (positions []int32) {
	for _, name := range names {
		if position, found := p.Data.Index(name); found {
			positions = append(positions, position)
		}
	}
	return positions
}
