// Package evaluate judges methods on what they were not shown.
//
// A [Design] says how, and holds every default. With a data set it makes a
// [Benchmark], whose splits depend only on the data, the seed and the repeat, so
// every method meets the same ones. [Benchmark.Try] gives a [Trial], and the trials
// of several methods are a [Comparison]. The package study lays them out and runs them.
package evaluate

import (
	"slices"
	"time"

	"github.com/ppilab/ppilab/framework/evaluate/metrics"
	"github.com/ppilab/ppilab/framework/evaluate/stats"
	"github.com/ppilab/ppilab/framework/predict"
	"github.com/ppilab/ppilab/framework/predict/pace"
)

// An Entrant is what is judged: a method, or another tool's results.
type Entrant struct {
	Name string
	// Points holds one method, or those of a grid, among which the metric Choose
	// decides on the validation set.
	Points []Point
	Choose string
	// Predicted takes the place of Points.
	Predicted *Predicted
	// Pace, unless it is the zero Job, stops scoring that is too slow.
	Pace pace.Job
}

// A Point is a method with one choice of its settings.
type Point struct {
	predict.Method
	Label string
}

// A Trial is one entrant on one split.
type Trial struct {
	Predictor string
	Repeat    int // from 1
	// Among the Measures, "seconds" includes streaming the scores, and the cost of cached parts.
	Measures []stats.Measure
	Records  []predict.Record
	LinkDetails
}

// LinkDetails are what a trial of links has beside its metrics. Studies store them as JSON.
type LinkDetails struct {
	metrics.Curves
	Split SplitCounts `json:",omitzero"`
	// Negatives names what the test interactions were ranked against.
	Negatives string    `json:",omitempty"`
	Breakdown []Stratum `json:",omitempty"`
}

// Called returns the trial under a name and a repeat, which its records then carry too.
func (t Trial) Called(predictor string, repeat int) Trial {
	t.Predictor, t.Repeat, t.Records = predictor, repeat, slices.Clone(t.Records)
	for i := range t.Records {
		t.Records[i].Predictor, t.Records[i].Repeat = predictor, repeat
	}
	return t
}

// An attempt is a method at work on one repeat, with its seed for it.
type attempt struct {
	predict.Method
	journal *predict.Journal
	began   time.Time
}

func begin(method predict.Method, repeat int) attempt {
	method.Run.Seed += uint64(repeat - 1)
	method, journal := method.Journaled()
	return attempt{method, journal, time.Now()}
}

func (a attempt) seconds() float64 { return time.Since(a.began).Seconds() + a.journal.CachedSeconds() }
