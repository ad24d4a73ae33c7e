package evaluate

import (
	"math/bits"
	"slices"

	"github.com/ppilab/ppilab/framework/evaluate/metrics"
	"github.com/ppilab/ppilab/interfaces"
)

// A Stratum is some of the test interactions, ranked against all the negatives.
// The strata of one kind, weighted by their interactions, average to the whole's metrics.
type Stratum struct {
	By, Group    string
	Positives    int
	AUROC, AUPRC float64
}

// groupsBy lists the strata: by the lower of a pair's two degrees in the training
// network, and by the length of the shortest path there.
var groupsBy = [...]struct {
	by     string
	groups []string
}{
	{"degree", []string{"0", "1", "2-3", "4-7", "8-15", "16-31", "32 or more"}},
	{"distance", []string{"2", "3", "4 or more", "no path"}},
}

// strata are a test interaction's places in groupsBy.
type strata [len(groupsBy)]int

// stratify returns those of each edge of Test, in order.
func stratify(held metrics.HeldOut) (all []strata) {
	train := held.Train
	component, _ := train.Components()
	// near[p] == a marks the neighbours of the protein a.
	near, last := slices.Repeat([]int32{-1}, train.Size()), int32(-1)
	for e := range held.Test.Edges() {
		if e.A != last {
			for _, p := range train.Neighbors(e.A) {
				near[p] = e.A
			}
			last = e.A
		}
		touches := func(p int32) bool {
			return slices.ContainsFunc(train.Neighbors(p), func(q int32) bool { return near[q] == e.A })
		}
		distance := 2
		switch {
		case component[e.A] != component[e.B]:
			distance = 3
		case touches(e.B):
			distance = 0
		case slices.ContainsFunc(train.Neighbors(e.B), touches):
			distance = 1
		}
		degree := bits.Len(uint(min(train.Degree(e.A), train.Degree(e.B))))
		all = append(all, strata{min(degree, len(groupsBy[0].groups)-1), distance})
	}
	return all
}

// breakDown returns the strata that hold an interaction.
func breakDown(places []strata, edges []metrics.EdgeScores) (filled []Stratum) {
	for k, kind := range groupsBy {
		all := make([]Stratum, len(kind.groups))
		for i, edge := range edges {
			all[places[i][k]].merge(Stratum{Positives: 1, AUROC: edge.AUROC, AUPRC: edge.Precision})
		}
		for g, stratum := range all {
			if stratum.By, stratum.Group = kind.by, kind.groups[g]; stratum.Positives > 0 {
				filled = append(filled, stratum)
			}
		}
	}
	return filled
}

func (s *Stratum) merge(other Stratum) {
	s.Positives += other.Positives
	share := float64(other.Positives) / float64(s.Positives)
	s.AUROC += share * (other.AUROC - s.AUROC)
	s.AUPRC += share * (other.AUPRC - s.AUPRC)
}

// Breakdown has each predictor's strata, pooled over the repeats.
func (c Comparison) Breakdown() interfaces.Table {
	type row struct {
		predictor string
		Stratum
	}
	pooled := map[[3]string]Stratum{}
	for _, trial := range c.Trials {
		for _, stratum := range trial.Breakdown {
			at := [3]string{trial.Predictor, stratum.By, stratum.Group}
			sum := pooled[at]
			sum.merge(stratum)
			sum.By, sum.Group = stratum.By, stratum.Group
			pooled[at] = sum
		}
	}
	var rows []row
	for _, kind := range groupsBy {
		for _, group := range kind.groups {
			for _, predictor := range c.Predictors() {
				if stratum, found := pooled[[3]string{predictor, kind.by, group}]; found {
					rows = append(rows, row{predictor, stratum})
				}
			}
		}
	}
	return c.named(interfaces.Table{
		interfaces.ColumnOf("predictor", rows, func(r row) string { return r.predictor }),
		interfaces.ColumnOf("by", rows, func(r row) string { return r.By }),
		interfaces.ColumnOf("group", rows, func(r row) string { return r.Group }),
		interfaces.ColumnOf("positives", rows, func(r row) int64 { return int64(r.Positives) }),
		interfaces.ColumnOf("auroc", rows, func(r row) float64 { return r.AUROC }),
		interfaces.ColumnOf("auprc", rows, func(r row) float64 { return r.AUPRC }),
	})
}
