package assemble

import (
	"sync/atomic"
	"time"

	"github.com/ppilab/ppilab/interfaces"
)

// An Event is one thing that a plugin tells. Beside Plugin, one field is set.
type Event struct {
	Plugin   string    `json:"plugin,omitempty"`
	Progress *Progress `json:"progress,omitempty"`
	Note     string    `json:"note,omitempty"`
	Record   *Record   `json:"-"`
	Cost     *Cost     `json:"cost,omitempty"`
}

// Below puts a method's name before that of its part, since two methods may have the same part.
func (e Event) Below(method string) Event {
	if e.Plugin != method && e.Plugin != "" {
		e.Plugin = method + ": " + e.Plugin
	}
	return e
}

// Progress is how far a stage has come.
type Progress struct {
	Stage string `json:"stage"`
	Done  int    `json:"done"`
	Total int    `json:"total"`
}

// A Record is a named table.
type Record struct {
	Name  string
	Table interfaces.Table
}

// A Cost is what a cacheable result took to compute, so that a method is not
// timed as faster for finding it in the cache.
type Cost struct {
	Key     string  `json:"key"`
	Seconds float64 `json:"seconds"`
	Reused  bool    `json:"reused"`
	// Waited is the time spent in getting a reused result.
	Waited float64 `json:"waited,omitempty"`
}

// A Listener hears events, from several goroutines at once. It may be nil.
type Listener func(Event)

// Tell passes an event on.
func (l Listener) Tell(event Event) {
	if l != nil {
		l(event)
	}
}

// Sink returns the sink through which the named plugin reaches the listener.
func (l Listener) Sink(plugin string) interfaces.Sink { return &sink{plugin: plugin, listener: l} }

// progressInterval keeps a busy loop from flooding the wire.
const progressInterval = 100 * time.Millisecond

type sink struct {
	plugin       string
	listener     Listener
	lastProgress atomic.Int64
}

func (s *sink) Progress(stage string, done, total int) {
	now := time.Now().UnixNano()
	if done < total && now-s.lastProgress.Load() < int64(progressInterval) {
		return
	}
	s.lastProgress.Store(now)
	s.listener.Tell(Event{Plugin: s.plugin, Progress: &Progress{stage, done, total}})
}

func (s *sink) Note(text string) { s.listener.Tell(Event{Plugin: s.plugin, Note: text}) }

func (s *sink) Record(name string, table interfaces.Table) {
	s.listener.Tell(Event{Plugin: s.plugin, Record: &Record{name, table}})
}
