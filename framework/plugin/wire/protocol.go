// Package wire is the plugin protocol: Arrow Flight on go-plugin's gRPC server.
// It holds both ends, so that one package is all that docs/protocol.md describes.
//
// A [Client] makes stand-ins for plugins (remote.go, remotematrix.go), each of whose
// methods is one call (call.go). A [Server] answers it with the real plugin
// (answers.go, matrixanswers.go).
package wire

import (
	"bytes"
	"encoding/json"
	"errors"
	"math"

	"github.com/hashicorp/go-plugin"

	"github.com/ppilab/ppilab/arrowio"
	"github.com/ppilab/ppilab/framework/plugin/assemble"
	"github.com/ppilab/ppilab/framework/plugin/catalog"
	"github.com/ppilab/ppilab/interfaces"
)

// Version is the protocol's version, which the handshake and the offer both carry.
const Version = 1

// Handshake is what a host and a plugin process first agree on.
var Handshake = plugin.HandshakeConfig{
	ProtocolVersion:  Version,
	MagicCookieKey:   "PPILAB_PLUGIN_COOKIE",
	MagicCookieValue: "arrow-flight",
}

// RunFolderVariable names the private folder of a run's sockets. A plugin that
// finds it set watches its stdin, which only the host's end can close, and then
// removes the folder and exits.
const RunFolderVariable = "PPILAB_RUN_FOLDER"

const (
	// batchBytes keeps a message well below the 4 MiB that gRPC accepts by default.
	batchBytes = 2 << 20
	// maxMessageBytes admits a single huge row, or a peer that does not cut its batches.
	maxMessageBytes = math.MaxInt32
	// windowBytes lets a block of scores flow without waiting for acknowledgements.
	windowBytes = 16 << 20
	bufferBytes = 256 << 10
)

// The Flight actions.
const (
	actionDescribe = "describe"
	actionPing     = "ping"
	actionShutdown = "shutdown"
)

// An Offer answers the describe action.
type Offer struct {
	Protocol int                      `json:"protocol"`
	Plugins  []interfaces.Description `json:"plugins"`
	Presets  []interfaces.Preset      `json:"presets,omitempty"`
	// Digest identifies the code, if that is more than the file that was started.
	Digest string `json:"digest,omitempty"`
	// Digests takes its place for plugins that are edited apart, as a notebook's are.
	Digests map[string]string `json:"digests,omitempty"`
	// Software gives the versions of the interpreter and of the libraries in use.
	Software map[string]string `json:"software,omitempty"`
}

// A pong answers the ping action.
type pong struct {
	Running int `json:"running"`
}

// The calls, each one DoExchange. The first eight name a spec, the others a handle.
const (
	callValidate      = "validate"
	callSimilarity    = "similarity"
	callEmbed         = "embed"
	callFit           = "fit"
	callPredict       = "predict"
	callLearn         = "learn"
	callApply         = "apply"
	callLoad          = "load"
	callProbabilities = "probabilities"
	callSave          = "save"
	callRows          = "rows"
	callEntries       = "entries"
	callFactors       = "factors"
	callExplain       = "explain"
	callTop           = "top"
	callEach          = "each"
	callClose         = "close"
)

// A request is the command of a call's Flight descriptor.
type request struct {
	Call   string        `json:"call"`
	Spec   *catalog.Spec `json:"spec,omitempty"`
	Run    assemble.Run  `json:"run"`
	Handle int64         `json:"handle,omitempty"`
	Start  int           `json:"start"`
	End    int           `json:"end"`
	Upper  bool          `json:"upper"`
	Count  int           `json:"count,omitempty"`
	// Without lists, in order, the proteins whose pairs top and each leave out.
	Without []int32 `json:"without,omitempty"`
	// Features asks rows and entries for the named columns in place of the score.
	Features bool  `json:"features,omitempty"`
	State    state `json:"state,omitempty"`
	// Shared is for a handle that came with SharesMemory. It holds the vectors of
	// probabilities, or has room for the values of rows.
	Shared *sharedRows `json:"shared,omitempty"`
}

// A message is the JSON of a reply that carries no batch. The last one of a call
// has a Result or an Error.
type message struct {
	assemble.Event
	Record *record  `json:"record,omitempty"`
	Result *result  `json:"result,omitempty"`
	Error  *failure `json:"error,omitempty"`
}

type record struct {
	Name  string `json:"name"`
	Table []byte `json:"table"` // an Arrow IPC file
}

type result struct {
	Handle       int64 `json:"handle,omitempty"`
	Size         int   `json:"size,omitempty"`
	Classes      int   `json:"classes,omitempty"`
	Unsupported  bool  `json:"unsupported,omitempty"`
	SharesMemory bool  `json:"shares_memory,omitempty"`
	Written      int   `json:"written,omitempty"` // values in the shared file

	Features    *interfaces.Features    `json:"features,omitempty"`
	Calibration *interfaces.Calibration `json:"calibration,omitempty"`
	State       state                   `json:"state,omitempty"`
}

// A state travels in JSON as an Arrow IPC file in base64.
type state interfaces.State

func (s state) MarshalJSON() ([]byte, error) {
	var file bytes.Buffer
	if err := arrowio.WriteState(&file, interfaces.State(s), nil); err != nil {
		return nil, err
	}
	return json.Marshal(file.Bytes())
}

func (s *state) UnmarshalJSON(text []byte) error {
	var file []byte
	if err := json.Unmarshal(text, &file); err != nil {
		return err
	}
	read, _, err := arrowio.ReadState(file)
	*s = state(read)
	return err
}

type failure struct {
	Message string         `json:"message"`
	Invalid bool           `json:"invalid,omitempty"`
	Cause   assemble.Cause `json:"cause,omitempty"`
}

func failureOf(err error) *failure {
	f := &failure{Message: err.Error(), Invalid: errors.Is(err, interfaces.ErrInvalid)}
	errors.As(err, &f.Cause)
	return f
}

// err undoes failureOf.
func (f *failure) err() error {
	err := errors.New(f.Message)
	if f.Invalid {
		err = interfaces.Invalidf("%w", err)
	}
	if f.Cause != "" {
		err = f.Cause.Mark(err)
	}
	return err
}

func eventMessage(event assemble.Event) message {
	if event.Record == nil {
		return message{Event: event}
	}
	var file bytes.Buffer
	if err := arrowio.WriteArrow(&file, event.Record.Table, nil); err != nil {
		return message{Event: assemble.Event{Plugin: event.Plugin, Note: "could not record " + event.Record.Name + ": " + err.Error()}}
	}
	return message{Event: event, Record: &record{event.Record.Name, file.Bytes()}}
}

func (m message) event() (assemble.Event, error) {
	if m.Record == nil {
		return m.Event, nil
	}
	table, _, err := arrowio.Read(m.Record.Table)
	return assemble.Event{Plugin: m.Plugin, Record: &assemble.Record{Name: m.Record.Name, Table: table}}, err
}

// firstColumn is where each row of a block starts on the wire. An upper block
// travels as the rectangle from its first diagonal entry on.
func firstColumn(block interfaces.Block) int { return block.FirstColumn(block.Start) }
