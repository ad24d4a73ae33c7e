// Package evaluate judges methods on what they were not shown. The split is made
// here, in the host, and depends only on the data, the seed and the repeat, so
// every method meets the same one.
package evaluate

import (
	"math/rand/v2"
	"slices"
	"time"

	"github.com/ppilab/ppilab/framework/predict"
	"github.com/ppilab/ppilab/interfaces"
)

// A Trial is one method on one split.
type Trial struct {
	Predictor string
	Repeat    int // from 1
	// Seconds includes streaming the scores, and the cost of cached parts.
	Seconds float64
	Records []predict.Record
}

// NewTrial returns a trial whose records say that they are from it.
func NewTrial(predictor string, repeat int, seconds float64, records []predict.Record) Trial {
	records = slices.Clone(records)
	for i := range records {
		records[i].Predictor, records[i].Repeat = predictor, repeat
	}
	return Trial{predictor, repeat, seconds, records}
}

// splitSource uses a negative stream, to share nothing with a plugin's streams.
func splitSource(seed uint64, repeat int) *rand.Rand { return interfaces.Env{Seed: seed}.Rand(-repeat) }

// timed runs work on the method as it is seeded for the repeat.
func timed(method predict.Method, repeat int, work func(predict.Method) error) (Trial, error) {
	method.Run.Seed += uint64(repeat - 1)
	method, journal := method.Journaled()
	began := time.Now()
	err := work(method)
	return NewTrial(method.Spec.Name, repeat, time.Since(began).Seconds()+journal.OwedSeconds(), journal.Records()), err
}
