package neighbors

import (
	"math"
	"testing"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/graphtest"
	"github.com/ppilab/ppilab/plugins/internal/walk"
)

func TestTwinsShareOneVote(t *testing.T) {
	weight := func(network string) float64 {
		sets := newPartnerSets(walk.Symmetric(graphtest.Data(network).Network))
		alike, _ := sets.nearest(t.Context(), interfaces.Env{})
		regressed, err := sets.regress(t.Context(), interfaces.Env{}, alike)
		if err != nil {
			t.Fatal(err)
		}
		return regressed.Out.Value[0] // of b for a
	}
	// Alone, b has both of a's partners, so its weight is 2/(2 + ridge).
	if alone, twinned := weight("ax ay bx by"), weight("ax ay bx by cx cy"); math.Abs(alone-2.0/22) > 1e-6 || twinned >= alone {
		t.Errorf("b weighs %v alone and %v beside its twin", alone, twinned)
	}
}
