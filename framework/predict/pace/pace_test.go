package pace

import (
	"errors"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/ppilab/ppilab/interfaces"
)

type notes struct {
	interfaces.Sink
	lines []string
}

func (n *notes) Note(text string) { n.lines = append(n.lines, text) }

func TestScoresCountsFromTheDiagonal(t *testing.T) {
	if upper, whole := Scores(2000, interfaces.Blocks(2000, true)...), Scores(2000, interfaces.Blocks(2000, false)...); upper != 2000*2001/2 || whole != 2000*2000 {
		t.Errorf("got %v and %v", upper, whole)
	}
}

func TestAMillisecondAPairIsStoppedWithinHalfAMinute(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const n = 5000
		slow := interfaces.PairScores(n, func(_, _ int32) float64 { time.Sleep(time.Millisecond); return 0 })
		block, began := interfaces.Blocks(n, true)[0], time.Now()
		m := Job{Scores: 5 * n * n / 2}.Watch(interfaces.Env{}, slow)
		if err := m.Rows(t.Context(), block, make([]float64, block.Len()*n)); !errors.Is(err, interfaces.ErrInvalid) || time.Since(began) > 30*time.Second {
			t.Errorf("rows: %v after %v", err, time.Since(began))
		}
		m, began = Job{Scores: 5 * n * n / 2}.Watch(interfaces.Env{}, slow), time.Now()
		if err := m.Entries(t.Context(), make([]interfaces.Pair, 1e6), make([]float64, 1e6)); !errors.Is(err, interfaces.ErrInvalid) || time.Since(began) > 30*time.Second {
			t.Errorf("pairs: %v after %v", err, time.Since(began))
		}
	})
}

func TestALongJobIsPointedOutAndALongerOneRefused(t *testing.T) {
	// Each score takes a second of the test's own clock.
	slow := interfaces.PairScores(1, func(_, _ int32) float64 { time.Sleep(time.Second); return 0 })
	for _, c := range []struct {
		scores        float64
		note, refusal string
	}{
		{scores: 100},
		{scores: 3605, note: "counting will take about 60 minutes"},
		{scores: 36_005, refusal: "counting would take about 10 hours; count less"},
	} {
		synctest.Test(t, func(t *testing.T) {
			var heard notes
			var err error
			m := Job{Name: "counting", Remedy: "count less", Scores: c.scores}.Watch(interfaces.Env{Sink: &heard}, slow)
			for range 10 {
				if err = m.Rows(t.Context(), interfaces.Block{End: 1}, []float64{0}); err != nil {
					break
				}
			}
			refused := errors.Is(err, interfaces.ErrInvalid) && err.Error() == c.refusal
			if strings.Join(heard.lines, "|") != c.note || refused != (c.refusal != "") || err != nil && !refused {
				t.Errorf("%v scores: notes %q, error %v", c.scores, heard.lines, err)
			}
		})
	}
}
