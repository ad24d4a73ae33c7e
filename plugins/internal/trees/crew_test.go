package trees

import (
	"slices"
	"testing"

	"github.com/ppilab/ppilab/interfaces"
)

func TestCrewDoesEachTaskOnce(t *testing.T) {
	c := newCrew(interfaces.Env{Threads: 4})
	defer c.dismiss()
	for n := range 300 {
		calls := make([]int, n%23)
		if err := c.each(t.Context(), len(calls), func(i int) { calls[i]++ }); err != nil || !slices.Equal(calls, slices.Repeat([]int{1}, len(calls))) {
			t.Fatal(calls, err)
		}
	}
}

func TestCrewHandsAPanicToItsCaller(t *testing.T) {
	c := newCrew(interfaces.Env{Threads: 4})
	defer c.dismiss()
	defer func() {
		if cause := recover(); cause != "broken" {
			t.Errorf("recovered %v", cause)
		}
	}()
	_ = c.each(t.Context(), 50, func(int) { panic("broken") })
}
