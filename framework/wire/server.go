package wire

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"runtime/debug"
	"sync"
	"sync/atomic"

	"github.com/apache/arrow-go/v18/arrow"
	"github.com/apache/arrow-go/v18/arrow/flight"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/ppilab/ppilab/arrowio"
	"github.com/ppilab/ppilab/framework/assemble"
	"github.com/ppilab/ppilab/framework/cache"
	"github.com/ppilab/ppilab/interfaces"
)

// A Server serves plugins over Flight.
type Server struct {
	flight.BaseFlightServer

	Plugins []interfaces.Plugin
	Presets []interfaces.Preset
	// OnShutdown is called when the host asks the process to exit.
	OnShutdown func()

	peers      Client
	embeddings cache.Embeddings
	held       sync.Map // matrices and models, by handle
	lastHandle atomic.Int64
	running    atomic.Int64
}

// ServerOptions returns what the gRPC server of a [Server] is made with.
func ServerOptions() []grpc.ServerOption {
	return []grpc.ServerOption{
		grpc.MaxRecvMsgSize(maxMessageBytes),
		grpc.StaticStreamWindowSize(windowBytes), grpc.StaticConnWindowSize(windowBytes),
		grpc.ReadBufferSize(bufferBytes), grpc.WriteBufferSize(bufferBytes),
	}
}

// Register adds the Flight service to a gRPC server.
func (s *Server) Register(registrar *grpc.Server) { flight.RegisterFlightServiceServer(registrar, s) }

// DoAction answers describe, ping and shutdown.
func (s *Server) DoAction(action *flight.Action, stream flight.FlightService_DoActionServer) error {
	var answer any
	switch action.GetType() {
	case actionDescribe:
		answer = Offer{Protocol: Version, Plugins: assemble.Descriptions(s.Plugins), Presets: s.Presets}
	case actionPing:
		answer = pong{int(s.running.Load())}
	case actionShutdown:
		s.OnShutdown()
		return nil
	default:
		return status.Errorf(codes.Unimplemented, "unknown action %q", action.GetType())
	}
	body, err := json.Marshal(answer)
	if err != nil {
		return err
	}
	return stream.Send(&flight.Result{Body: body})
}

// An exchange is one call in progress.
type exchange struct {
	request
	input    arrowio.Batches
	listener assemble.Listener
}

// DoExchange runs one call.
func (s *Server) DoExchange(stream flight.FlightService_DoExchangeServer) error {
	s.running.Add(1)
	defer s.running.Add(-1)
	first, err := stream.Recv()
	if err != nil {
		return err
	}
	replies := &replier{stream: stream}
	call := exchange{listener: replies.tell}
	if err := json.Unmarshal(first.GetFlightDescriptor().GetCmd(), &call.request); err != nil {
		return status.Errorf(codes.InvalidArgument, "the request cannot be read: %v", err)
	}
	if call.input, err = receive(&replayed{first, stream}, func([]byte) error { return nil }); err != nil {
		return err
	}
	return replies.finish(s.answer(stream.Context(), call))
}

func (s *Server) answer(ctx context.Context, call exchange) (reply result, output arrow.RecordBatch, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
		}
	}()
	if call.Spec != nil {
		return s.start(ctx, call)
	}
	held, found := s.held.Load(call.Handle)
	if found && call.Call == callClose {
		s.held.Delete(call.Handle)
		return result{}, nil, held.(io.Closer).Close()
	}
	switch held := held.(type) {
	case interfaces.Matrix:
		return answerMatrix(ctx, call, held)
	case interfaces.Model:
		return answerModel(ctx, call, held)
	default:
		return result{}, nil, fmt.Errorf("nothing has the handle %d", call.Handle)
	}
}

func (s *Server) hold(value io.Closer) int64 {
	handle := s.lastHandle.Add(1)
	s.held.Store(handle, value)
	return handle
}

// replayed puts back the message that held the descriptor, as it may hold the schema too.
type replayed struct {
	first  *flight.FlightData
	stream flight.DataStreamReader
}

func (r *replayed) Recv() (*flight.FlightData, error) {
	if first := r.first; first != nil {
		r.first = nil
		return first, nil
	}
	return r.stream.Recv()
}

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

func (r *replier) finish(reply result, output arrow.RecordBatch, err error) error {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.finished = true
	if err != nil {
		return r.send(message{Error: &failure{err.Error(), errors.Is(err, interfaces.ErrInvalid)}})
	}
	if err := send(r.stream, output); err != nil {
		return err
	}
	return r.send(message{Result: &reply})
}

func (r *replier) send(m message) error {
	text, err := json.Marshal(m)
	if err != nil {
		return err
	}
	return r.stream.Send(&flight.FlightData{AppMetadata: text})
}
