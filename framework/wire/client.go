package wire

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"sync"

	"github.com/apache/arrow-go/v18/arrow"
	"github.com/apache/arrow-go/v18/arrow/flight"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/grpc/status"

	"github.com/ppilab/ppilab/arrowio"
	"github.com/ppilab/ppilab/framework/assemble"
	"github.com/ppilab/ppilab/framework/catalog"
)

// LostConnection is in the text of every error that comes of a server's going away.
const LostConnection = "the connection to its process was lost"

// A Client calls plugin servers, keeping one connection to each socket. The zero
// value is ready, and it is safe for concurrent use.
type Client struct {
	mutex       sync.Mutex
	connections map[string]*grpc.ClientConn
}

func (c *Client) service(socket string) (flight.FlightServiceClient, error) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	connection := c.connections[socket]
	if connection == nil {
		var err error
		connection, err = grpc.NewClient("unix:"+socket,
			grpc.WithTransportCredentials(insecure.NewCredentials()),
			grpc.WithDefaultCallOptions(grpc.MaxCallRecvMsgSize(maxMessageBytes)),
			grpc.WithStaticStreamWindowSize(windowBytes), grpc.WithStaticConnWindowSize(windowBytes),
			grpc.WithReadBufferSize(bufferBytes), grpc.WithWriteBufferSize(bufferBytes))
		if err != nil {
			return nil, err
		}
		if c.connections == nil {
			c.connections = map[string]*grpc.ClientConn{}
		}
		c.connections[socket] = connection
	}
	return flight.NewClientFromConn(connection, nil), nil
}

// Close ends all connections.
func (c *Client) Close() {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	for _, connection := range c.connections {
		_ = connection.Close()
	}
	c.connections = nil
}

func (c *Client) act(ctx context.Context, socket, action string) ([]byte, error) {
	service, err := c.service(socket)
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	results, err := service.DoAction(ctx, &flight.Action{Type: action})
	if err != nil {
		return nil, transportError(ctx, err)
	}
	reply, err := results.Recv()
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, transportError(ctx, err)
	}
	return reply.GetBody(), nil
}

// Describe asks a server what it offers.
func (c *Client) Describe(ctx context.Context, socket string) (Offer, error) {
	var offer Offer
	body, err := c.act(ctx, socket, actionDescribe)
	if err != nil {
		return offer, err
	}
	if err := json.Unmarshal(body, &offer); err != nil {
		return offer, fmt.Errorf("its description cannot be read: %w", err)
	}
	if offer.Protocol != Version {
		return offer, fmt.Errorf("it speaks protocol %d and this ppilab speaks %d; update the older one", offer.Protocol, Version)
	}
	return offer, nil
}

// Ping returns the number of calls that a server is still working on.
func (c *Client) Ping(ctx context.Context, socket string) (running int, err error) {
	var answer pong
	body, err := c.act(ctx, socket, actionPing)
	if len(body) > 0 {
		err = json.Unmarshal(body, &answer)
	}
	return answer.Running, err
}

// Shutdown asks a server to exit.
func (c *Client) Shutdown(ctx context.Context, socket string) error {
	_, err := c.act(ctx, socket, actionShutdown)
	return err
}

// Validate has every plugin of the tree check its parameters.
func (c *Client) Validate(ctx context.Context, spec *catalog.Spec, run assemble.Run) error {
	for _, part := range spec.All() {
		if _, _, err := (remote{c, part, run, nil}).call(ctx, request{Call: callValidate, Spec: part}, nil); err != nil {
			return err
		}
	}
	return nil
}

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
		err = last.Error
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
		return errors.New(LostConnection)
	}
	return err
}
