package wire

import (
	"encoding/json"
	"sync"

	"github.com/apache/arrow-go/v18/arrow/flight"

	"github.com/ppilab/ppilab/framework/plugin/assemble"
)

// A replier sends events from any goroutine until its call is finished. A matrix
// can outlive the call that made it, and what it tells then is dropped.
type replier struct {
	mutex    sync.Mutex
	stream   flight.DataStreamWriter
	finished bool
}

func (r *replier) tell(event assemble.Event) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if !r.finished {
		// A broken stream also cancels the call's context, which the plugin sees.
		_ = r.send(eventMessage(event))
	}
}

func (r *replier) finish(a answer, err error) error {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.finished = true
	if err != nil {
		return r.send(message{Error: failureOf(err)})
	}
	if err := send(r.stream, a.table); err != nil {
		return err
	}
	return r.send(message{Result: &a.result})
}

func (r *replier) send(m message) error {
	text, err := json.Marshal(m)
	if err != nil {
		return err
	}
	return r.stream.Send(&flight.FlightData{AppMetadata: text})
}
