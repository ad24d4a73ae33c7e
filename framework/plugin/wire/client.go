package wire

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"sync"

	"github.com/apache/arrow-go/v18/arrow/flight"
	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials/insecure"

	"github.com/ppilab/ppilab/framework/plugin/assemble"
	"github.com/ppilab/ppilab/framework/plugin/catalog"
)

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
	var reply pong
	body, err := c.act(ctx, socket, actionPing)
	if len(body) > 0 {
		err = json.Unmarshal(body, &reply)
	}
	return reply.Running, err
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
