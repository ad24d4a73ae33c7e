package copurification_test

import (
	"math"
	"slices"
	"testing"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/kernels/copurification"
)

const (
	baitA = iota
	baitB
	baitC
	partner
	sticky
	proteins
)

// screen has a control, two purifications of baitA, and one of each other bait.
func screen(unit float32) *interfaces.Dataset {
	table := &interfaces.PairTable{Columns: []interfaces.PairColumn{{Name: "purification"}, {Name: "count"}, {Name: "control"}}}
	for _, row := range [][5]float32{
		{baitA, baitB, 1, 30, 0}, {baitA, partner, 1, 20, 0}, {baitA, partner, 2, 40, 0}, {baitA, sticky, 1, 50, 0}, {baitA, sticky, 2, 50, 0},
		{baitB, baitA, 3, 10, 0}, {baitB, partner, 3, 20, 0}, {baitB, sticky, 3, 50, 0},
		{baitC, partner, 4, 1, 0}, {baitC, sticky, 4, 1, 0}, {sticky, sticky, 0, 50, 1},
	} {
		table.Pairs = append(table.Pairs, interfaces.Pair{A: int32(row[0]), B: int32(row[1])})
		for j, value := range []float32{row[2], row[3] * unit, row[4]} {
			table.Columns[j].Values = append(table.Columns[j].Values, value)
		}
	}
	return &interfaces.Dataset{
		Proteins: make([]string, proteins), Network: interfaces.NewSparse(proteins, nil),
		Tables: map[interfaces.Input]*interfaces.PairTable{interfaces.Purifications: table},
	}
}

func TestAWorkedScreenInAnyUnit(t *testing.T) {
	for _, unit := range []float32{1, 1 << 20} {
		m, err := copurification.Kernel{Neighbors: 4}.Similarity(t.Context(), screen(unit))
		if err != nil {
			t.Fatal(err)
		}
		described := interfaces.FeaturesOf(m)
		names := described.Features().Pair
		for pair, want := range map[interfaces.Pair]map[string]float64{
			{A: baitA, B: baitB}:    {"reciprocal": 2, "baits": 2, "shared": 2, "recurrence": 0.5 + 1},
			{A: baitA, B: partner}:  {"reciprocal": 1, "enrichment": math.Log(30 / 0.1), "specificity": math.Log(3.0 / 2)},
			{A: sticky, B: baitA}:   {"enrichment": math.Log(50 / 50.1)},
			{A: partner, B: sticky}: {"reciprocal": 0, "baits": 0, "shared": 3, "cosine": 1},
		} {
			row := make([]float64, len(names))
			if err := described.FeatureEntries(t.Context(), []interfaces.Pair{pair}, slices.Collect(slices.Chunk(row, 1))); err != nil {
				t.Fatal(err)
			}
			for name, value := range want {
				if got := row[slices.Index(names, name)]; math.Abs(got-value) > 1e-9 {
					t.Errorf("unit %v, %v: %s = %v, want %v", unit, pair, name, got, value)
				}
			}
		}
		scores := make([]float64, 2)
		if err := m.Entries(t.Context(), []interfaces.Pair{{A: baitA, B: partner}, {A: baitA, B: sticky}}, scores); err != nil || scores[0] < 0.5 || scores[1] > 0.1 {
			t.Errorf("a partner and a sticky prey score %v (%v)", scores, err)
		}
	}
}

func TestATidiedListKeepsItsPartners(t *testing.T) {
	for name, tidy := range map[string]func(float32) float32{
		"without low counts": func(count float32) float32 { return max(count, 20) },
		"of ones":            func(float32) float32 { return 1 },
	} {
		// Two baits bring down each other and a partner, which a third lacks.
		table := &interfaces.PairTable{
			Pairs: []interfaces.Pair{{A: baitA, B: baitB}, {A: baitA, B: partner}, {A: baitB, B: baitA}, {A: baitB, B: partner}, {A: baitC, B: sticky}},
			Columns: []interfaces.PairColumn{
				{Name: "purification", Values: []float32{0, 0, 1, 1, 2}},
				{Name: "count", Values: []float32{tidy(30), tidy(10), tidy(25), tidy(15), tidy(40)}},
				{Name: "control", Values: make([]float32, 5)},
			},
		}
		data, score := screen(1), make([]float64, 1)
		data.Tables[interfaces.Purifications] = table
		m, err := copurification.Kernel{Neighbors: 4}.Similarity(t.Context(), data)
		if err != nil {
			t.Fatal(err)
		}
		if err := m.Entries(t.Context(), []interfaces.Pair{{A: baitA, B: partner}}, score); err != nil || score[0] < 0.25 {
			t.Errorf("%s: a prey of both baits scores %v (%v)", name, score, err)
		}
	}
}
