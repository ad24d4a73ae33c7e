// Package sdk turns Go plugins into a program that ppilab can start:
//
//	func main() {
//		sdk.Serve(interfaces.Define[sharedPartners](interfaces.Description{
//			Name:    "shared-partners",
//			Summary: "The number of partners that two proteins share",
//		}))
//	}
//
// What a plugin prints while it runs reaches the user on stderr.
package sdk

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"sync"

	"github.com/hashicorp/go-hclog"
	"github.com/hashicorp/go-plugin"
	"google.golang.org/grpc"

	"github.com/ppilab/ppilab/framework/plugin/wire"
	"github.com/ppilab/ppilab/interfaces"
)

// Serve serves the plugins until the host is done with them or gone. It does not return.
func Serve(plugins ...interfaces.Plugin) { ServeWithPresets(plugins, nil) }

// ServeWithPresets is [Serve] for a program that offers presets too.
func ServeWithPresets(plugins []interfaces.Plugin, presets []interfaces.Preset) {
	if os.Getenv(wire.Handshake.MagicCookieKey) != wire.Handshake.MagicCookieValue {
		fmt.Fprintf(os.Stderr, "This program is a plugin, which ppilab starts. Try: ppilab plugins list --plugin %s\n", os.Args[0])
		os.Exit(2)
	}
	if folder := os.Getenv(wire.RunFolderVariable); folder != "" {
		go exitWithHost(os.Stdin, folder)
	}
	// go-plugin redirects both streams into pipes that only its own client reads.
	stderr := os.Stderr
	reclaimOutput := sync.OnceFunc(func() { os.Stdout, os.Stderr = stderr, stderr })
	beforeCall := grpc.StreamInterceptor(func(service any, stream grpc.ServerStream, _ *grpc.StreamServerInfo, handle grpc.StreamHandler) error {
		reclaimOutput()
		return handle(service, stream)
	})
	server := &wire.Server{Plugins: plugins, Presets: presets, OnShutdown: func() { os.Exit(0) }}
	plugin.Serve(&plugin.ServeConfig{
		HandshakeConfig: wire.Handshake,
		Plugins:         plugin.PluginSet{"flight": flightPlugin{server: server}},
		GRPCServer: func(options []grpc.ServerOption) *grpc.Server {
			return grpc.NewServer(append(append(options, beforeCall), wire.ServerOptions()...)...)
		},
		Logger: hclog.New(&hclog.LoggerOptions{Level: hclog.Error, Output: stderr}),
	})
	os.Exit(0)
}

// exitWithHost cleans up after a host that was killed before it could.
func exitWithHost(lifeline io.Reader, runFolder string) {
	_, _ = io.Copy(io.Discard, lifeline)
	_ = os.RemoveAll(runFolder)
	os.Exit(1)
}

type flightPlugin struct {
	plugin.NetRPCUnsupportedPlugin
	server *wire.Server
}

func (p flightPlugin) GRPCServer(_ *plugin.GRPCBroker, registrar *grpc.Server) error {
	p.server.Register(registrar)
	return nil
}

// GRPCClient is never used, since plugins also call each other, through [wire.Client].
func (flightPlugin) GRPCClient(context.Context, *plugin.GRPCBroker, *grpc.ClientConn) (any, error) {
	return nil, errors.ErrUnsupported
}
