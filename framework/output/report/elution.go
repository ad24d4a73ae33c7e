package report

import (
	"math"

	"github.com/ppilab/ppilab/interfaces"
)

const (
	// viewedFractions bounds the values of all profiles, at about 4 MB. Later runs are left out.
	viewedFractions = 4_000_000
	// A profile's byte is its share of the run's peak, up to peakHeight, or else gapHeight.
	peakHeight, gapHeight = 100, 255
)

type viewedElution struct {
	Runs    []interfaces.Group `json:"runs"`
	AllRuns int                `json:"allRuns"`
	// Profiles has, for each member of a complex, a byte for each fraction of each run.
	Profiles map[int32][]byte `json:"profiles"`
}

func viewElution(elution *interfaces.Vectors, complexes []interfaces.Complex) *viewedElution {
	if elution == nil {
		return nil
	}
	runs := elution.Groups
	if runs == nil {
		runs = []interfaces.Group{{Name: "elution", Dim: elution.Dim}}
	}
	viewed := &viewedElution{AllRuns: len(runs), Profiles: map[int32][]byte{}}
	for _, c := range complexes {
		for _, member := range c.Members {
			if elution.Has(int(member)) {
				viewed.Profiles[member] = nil
			}
		}
	}
	start := 0
	for _, run := range runs {
		if start > 0 && (start+run.Dim)*len(viewed.Profiles) > viewedFractions {
			break
		}
		for member, profile := range viewed.Profiles {
			viewed.Profiles[member] = append(profile, heights(elution.Row(int(member))[start:start+run.Dim])...)
		}
		viewed.Runs, start = append(viewed.Runs, run), start+run.Dim
	}
	return viewed
}

func heights(profile []float32) []byte {
	var floor, peak float32
	for _, value := range profile {
		if !math.IsNaN(float64(value)) {
			floor, peak = min(floor, value), max(peak, value)
		}
	}
	scaled := make([]byte, len(profile))
	for i, value := range profile {
		if scaled[i] = gapHeight; peak > floor && !math.IsNaN(float64(value)) {
			scaled[i] = byte(math.Round(peakHeight * float64((value-floor)/(peak-floor))))
		}
	}
	return scaled
}
