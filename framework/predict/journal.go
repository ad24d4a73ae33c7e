package predict

import (
	"cmp"
	"slices"
	"sync"

	"github.com/ppilab/ppilab/framework/plugin/assemble"
	"github.com/ppilab/ppilab/interfaces"
)

// A Record is a table that a plugin, or the host, recorded during a run.
type Record struct {
	Name   string
	Plugin string
	// Predictor and Repeat say where in an evaluation it was made.
	Predictor string
	Repeat    int
	Table     interfaces.Table
}

// A Journal keeps what plugins tell that belongs with a result.
type Journal struct {
	mutex    sync.Mutex
	records  []Record
	examples map[string]interfaces.Table // by plugin
	// counted marks the cached parts whose cost has been seen, and cachedSeconds sums that of the reused ones.
	counted       map[string]bool
	cachedSeconds float64
}

// Journaled returns the same method, with a new journal listening too.
func (m Method) Journaled() (Method, *Journal) {
	journal, listener := &Journal{examples: map[string]interfaces.Table{}, counted: map[string]bool{}}, m.Listener
	m.Listener = func(event assemble.Event) {
		journal.hear(event)
		listener.Tell(event)
	}
	return m, journal
}

func (j *Journal) hear(event assemble.Event) {
	j.mutex.Lock()
	defer j.mutex.Unlock()
	if record := event.Record; record != nil && record.Name == interfaces.TrainingTable {
		j.examples[event.Plugin] = record.Table
	} else if record != nil {
		j.records = append(j.records, Record{Name: record.Name, Plugin: event.Plugin, Table: record.Table})
	}
	if cost := event.Cost; cost != nil && !j.counted[cost.Key] {
		j.counted[cost.Key] = true
		if cost.Reused {
			j.cachedSeconds += max(0, cost.Seconds-cost.Waited)
		}
	}
}

// Records returns the recorded tables, by plugin and name.
func (j *Journal) Records() []Record {
	j.mutex.Lock()
	defer j.mutex.Unlock()
	return slices.SortedStableFunc(slices.Values(j.records), func(a, b Record) int {
		return cmp.Or(cmp.Compare(a.Plugin, b.Plugin), cmp.Compare(a.Name, b.Name))
	})
}

// Examples returns a plugin's training table, which is too large to be one of the records.
func (j *Journal) Examples(plugin string) interfaces.Table {
	j.mutex.Lock()
	defer j.mutex.Unlock()
	return j.examples[plugin]
}

// CachedSeconds returns the time that the method saved by finding others' work in the cache.
func (j *Journal) CachedSeconds() float64 {
	j.mutex.Lock()
	defer j.mutex.Unlock()
	return j.cachedSeconds
}
