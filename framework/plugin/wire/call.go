package wire

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"github.com/apache/arrow-go/v18/arrow"
	"github.com/apache/arrow-go/v18/arrow/flight"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/ppilab/ppilab/arrowio"
	"github.com/ppilab/ppilab/framework/plugin/assemble"
	"github.com/ppilab/ppilab/framework/plugin/catalog"
)

// A remote is a plugin in another process.
type remote struct {
	client   *Client
	spec     *catalog.Spec
	run      assemble.Run
	listener assemble.Listener
}

// call sends a request with its table, if any, and passes events on until the reply is whole.
func (r remote) call(ctx context.Context, req request, input arrow.RecordBatch) (result, arrowio.Batches, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	stream, err := r.open(ctx, req, input)
	if err != nil {
		return result{}, arrowio.Batches{}, r.blame(transportError(ctx, err))
	}
	var last message
	output, err := receive(stream, func(text []byte) error {
		var m message
		if err := json.Unmarshal(text, &m); err != nil {
			return fmt.Errorf("sent a message that cannot be read: %w", err)
		}
		if m.Result != nil || m.Error != nil {
			last = m
			return nil
		}
		event, err := m.event()
		r.listener.Tell(event)
		return err
	})
	switch {
	case last.Error != nil && ctx.Err() == nil:
		err = last.Error.err()
	case err != nil || ctx.Err() != nil:
		err = transportError(ctx, err)
	case last.Result == nil:
		err = errors.New("ended a call without a result")
	default:
		return *last.Result, output, nil
	}
	return result{}, arrowio.Batches{}, r.blame(err)
}

func (r remote) open(ctx context.Context, req request, input arrow.RecordBatch) (flight.FlightService_DoExchangeClient, error) {
	req.Run = r.run
	command, err := json.Marshal(req)
	if err != nil {
		return nil, err
	}
	service, err := r.client.service(r.spec.Socket)
	if err != nil {
		return nil, err
	}
	stream, err := service.DoExchange(ctx)
	if err != nil {
		return nil, err
	}
	err = stream.Send(&flight.FlightData{FlightDescriptor: &flight.FlightDescriptor{Type: flight.DescriptorCMD, Cmd: command}})
	if err == nil {
		err = send(stream, input)
	}
	// EOF means that the server has ended the call; the reply says why.
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	return stream, stream.CloseSend()
}

func (r remote) blame(err error) error { return assemble.Blame(r.spec.Name, err) }

func transportError(ctx context.Context, err error) error {
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	if status.Code(err) == codes.Unavailable {
		return assemble.Lost.Errorf("the connection to its process was lost")
	}
	return err
}
