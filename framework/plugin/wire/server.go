package wire

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"runtime/debug"
	"sync"
	"sync/atomic"

	"github.com/apache/arrow-go/v18/arrow/flight"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/ppilab/ppilab/arrowio"
	"github.com/ppilab/ppilab/framework/plugin/assemble"
	"github.com/ppilab/ppilab/framework/plugin/assemble/cache"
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
	var body any
	switch action.GetType() {
	case actionDescribe:
		body = Offer{Protocol: Version, Plugins: assemble.Descriptions(s.Plugins), Presets: s.Presets}
	case actionPing:
		body = pong{int(s.running.Load())}
	case actionShutdown:
		s.OnShutdown()
		return nil
	default:
		return status.Errorf(codes.Unimplemented, "unknown action %q", action.GetType())
	}
	text, err := json.Marshal(body)
	if err != nil {
		return err
	}
	return stream.Send(&flight.Result{Body: text})
}

// An exchange is one call in progress.
type exchange struct {
	request
	input    arrowio.Batches
	listener assemble.Listener
	buffer   *[]float64 // its own until the answer is sent
}

var buffers = sync.Pool{New: func() any { return new([]float64) }}

// DoExchange runs one call.
func (s *Server) DoExchange(stream flight.FlightService_DoExchangeServer) error {
	s.running.Add(1)
	defer s.running.Add(-1)
	first, err := stream.Recv()
	if err != nil {
		return err
	}
	replies := &replier{stream: stream}
	call := exchange{listener: replies.tell, buffer: buffers.Get().(*[]float64)}
	defer buffers.Put(call.buffer)
	if err := json.Unmarshal(first.GetFlightDescriptor().GetCmd(), &call.request); err != nil {
		return status.Errorf(codes.InvalidArgument, "the request cannot be read: %v", err)
	}
	if call.input, err = receive(&replayed{first, stream}, func([]byte) error { return nil }); err != nil {
		return err
	}
	return replies.finish(s.answer(stream.Context(), call))
}

func (s *Server) answer(ctx context.Context, call exchange) (_ answer, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
		}
	}()
	if call.Spec != nil {
		return s.answerSpec(ctx, call)
	}
	return s.answerHandle(ctx, call)
}

func (s *Server) hold(value io.Closer) int64 {
	handle := s.lastHandle.Add(1)
	s.held.Store(handle, value)
	return handle
}
