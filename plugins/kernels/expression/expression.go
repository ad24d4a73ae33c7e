// Package expression scores a pair by the correlation of its expression profiles.
package expression

import (
	"context"
	"math"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/evidence"
	"github.com/ppilab/ppilab/plugins/internal/linalg"
)

// Plugin is the kernel "expression".
var Plugin = interfaces.Define[Expression](interfaces.Description{
	Name:    "expression",
	Summary: "Correlation of expression profiles",
	Details: "The score is (1 + r)/2, for Pearson's r over the conditions. A missing measurement counts as the mean " +
		"of its profile, which draws r towards 0. A protein with no profile, a constant one, or fewer than three " +
		"measurements has r = 0 with every other, and does not count as covered.",
	Requires:       []interfaces.Input{interfaces.Expression},
	IgnoresNetwork: true,
})

// Expression is (1 + r)/2.
type Expression struct{ interfaces.Env }

// Similarity returns ½·U·Uᵀ, where a row of U is 1 followed by the standardised profile.
func (e Expression) Similarity(ctx context.Context, data *interfaces.Dataset) (interfaces.Matrix, error) {
	profiles := data.Vectors[interfaces.Expression]
	u, err := evidence.NewFactor(e.Env, profiles.Rows, 1+profiles.Dim)
	if err != nil {
		return nil, err
	}
	usable := make([]bool, profiles.Rows)
	for protein := range usable {
		u.Set(protein, 0, 1)
		usable[protein] = standardize(u.RawRowView(protein)[1:], profiles.Row(protein))
	}
	evidence.Report(e.Env, "expression", usable)
	return linalg.FromFactors(ctx, e.Env, profiles.Rows, evidence.Gram(u, 0.5))
}

// standardize centres the profile and scales it to length 1. If the profile has
// no correlation to give, it leaves dst zero and reports false.
func standardize(dst []float64, profile []float32) bool {
	const fewestMeasurements = 3 // any two points lie on a line
	var sum, count float64
	for _, value := range profile {
		if !math.IsNaN(float64(value)) {
			sum, count = sum+float64(value), count+1
		}
	}
	if count < fewestMeasurements {
		return false
	}
	for i, value := range profile {
		if !math.IsNaN(float64(value)) {
			dst[i] = float64(value) - sum/count
		}
	}
	return evidence.Normalize(dst)
}
