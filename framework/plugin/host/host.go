// Package host starts plugin processes, lists what they offer, and lets the rest
// of the framework call them as plain interfaces.
package host

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/ppilab/ppilab/framework/plugin/assemble"
	"github.com/ppilab/ppilab/framework/plugin/catalog"
	"github.com/ppilab/ppilab/framework/plugin/wire"
	"github.com/ppilab/ppilab/interfaces"
)

// DefaultStartTimeout leaves time for a Python plugin's heavy imports.
const DefaultStartTimeout = 30 * time.Second

// AttachPrefix marks the socket of a server that is already running.
const AttachPrefix = "unix:"

// BuiltinDigest stands for the code of the built-in plugins. Their versions change
// with their results, so a study can be resumed by any build.
const BuiltinDigest = "built-in"

// Options say which plugins a host has.
type Options struct {
	// Builtin is the command that serves the built-in plugins.
	Builtin []string
	// Plugins are executables, .py files, and sockets behind [AttachPrefix].
	Plugins []string
	// SearchPath lists folders whose executables and .py files are all plugins.
	SearchPath []string
	// Python runs .py files and entry points. By default it is the python3 beside
	// this program, as in a virtual environment, or else the one on the PATH.
	Python       string
	Threads      int
	StartTimeout time.Duration
	// Identify hashes each plugin's code, so that results can be cached on disk.
	Identify bool
	// Printed, if set, hears each line that an outside plugin prints.
	Printed func(plugin, line string)
}

// A Host owns a set of plugin processes.
type Host struct {
	Catalog catalog.Catalog

	options     Options
	client      wire.Client
	folder      string
	processes   []*process
	attached    []string            // the sockets of servers that were already running
	served      map[string][]string // the names that each of Options.Plugins offers
	entryPoints func() []string
	closeOnce   sync.Once
}

// Start launches the built-in plugins and the outside ones. The context also
// bounds the later start of entry points.
func Start(ctx context.Context, options Options) (*Host, error) {
	options.StartTimeout = cmp.Or(options.StartTimeout, DefaultStartTimeout)
	options.Python = cmp.Or(options.Python, defaultPython())
	folder, err := makeRunFolder()
	if err != nil {
		return nil, err
	}
	h := &Host{options: options, folder: folder, served: map[string][]string{}}
	h.entryPoints = sync.OnceValue(func() []string { return listEntryPoints(ctx, options.Python) })
	h.Catalog.Search = func(name string) error { return h.addEntryPoint(ctx, name) }
	if err := h.addAll(ctx); err != nil {
		h.Close()
		return nil, h.Explain(err)
	}
	return h, nil
}

// makeRunFolder makes a private folder whose path leaves room for a socket's
// name: the whole must fit in 104 bytes.
func makeRunFolder() (string, error) {
	const longestParent = 55
	parent := os.TempDir()
	if len(parent) > longestParent || !filepath.IsAbs(parent) || strings.ContainsAny(parent, "|%?# ") {
		parent = "/tmp"
	}
	folder, err := os.MkdirTemp(parent, "ppilab-")
	if err != nil {
		return "", fmt.Errorf("no folder can be made for the plugins' sockets: %w; set TMPDIR to one that you can write to", err)
	}
	return folder, nil
}

func (h *Host) addAll(ctx context.Context) error {
	if err := h.launch(ctx, program{label: "the built-in plugins", argv: h.options.Builtin, file: h.options.Builtin[0], builtin: true}); err != nil {
		return err
	}
	paths, err := discover(h.options.Plugins, h.options.SearchPath)
	if err != nil {
		return err
	}
	for _, path := range paths {
		if socket, attached := strings.CutPrefix(path, AttachPrefix); attached {
			err = h.attach(ctx, path, socket)
		} else {
			err = h.launchFile(ctx, path)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (h *Host) attach(ctx context.Context, label, socket string) error {
	socket, err := filepath.Abs(socket)
	if err != nil {
		return err
	}
	offer, err := h.describe(ctx, socket)
	if err != nil {
		return interfaces.Invalidf("no plugin server answers at %s: %w", label, err)
	}
	h.attached = append(h.attached, socket)
	return h.list(label, socket, offer)
}

func (h *Host) launch(ctx context.Context, prog program) error {
	p := newProcess(prog, h.options, h.folder)
	h.processes = append(h.processes, p)
	if err := p.start(ctx); err != nil {
		return fmt.Errorf("%s did not start as a plugin: %w", prog.label, err)
	}
	offer, err := h.describe(ctx, p.socket)
	if err != nil {
		return fmt.Errorf("%s did not describe itself: %w", prog.label, err)
	}
	if prog.builtin {
		offer.Digest = BuiltinDigest
	} else if h.options.Identify && offer.Digest == "" && prog.file != "" {
		if offer.Digest, err = FileDigest(prog.file); err != nil {
			return err
		}
	}
	return h.list(prog.label, p.socket, offer)
}

func (h *Host) describe(ctx context.Context, socket string) (wire.Offer, error) {
	ctx, cancel := context.WithTimeoutCause(ctx, h.options.StartTimeout, errors.New("it gave no answer in time"))
	defer cancel()
	return h.client.Describe(ctx, socket)
}

func (h *Host) list(label, socket string, offer wire.Offer) error {
	err := h.Catalog.Add(catalog.Origin{}, nil, offer.Presets)
	for _, plugin := range offer.Plugins {
		origin := catalog.Origin{Socket: socket, Software: offer.Software}
		if h.options.Identify {
			origin.Digest = cmp.Or(offer.Digests[plugin.Name], offer.Digest)
		}
		err = cmp.Or(err, h.Catalog.Add(origin, []interfaces.Description{plugin}, nil))
		h.served[label] = append(h.served[label], plugin.Name)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", label, err)
	}
	return nil
}

// Served returns the names of the plugins that one of Options.Plugins offers.
func (h *Host) Served(path string) []string { return h.served[path] }

// Validate has every plugin of the tree check its parameters.
func (h *Host) Validate(ctx context.Context, spec *catalog.Spec, run assemble.Run) error {
	return h.client.Validate(ctx, spec, run)
}

// Ping returns the number of calls that the server of the spec's plugin is working on.
func (h *Host) Ping(ctx context.Context, spec *catalog.Spec) (running int, err error) {
	return h.client.Ping(ctx, spec.Socket)
}

// Builder returns what builds stand-ins for the host's plugins; see [assemble.As].
func (h *Host) Builder() assemble.Builder { return assemble.Builder{Remote: h.client.Remote} }

// PeakMemory returns, after [Host.Close], the sum of the most bytes that each process held.
func (h *Host) PeakMemory() int64 {
	var total int64
	for _, p := range h.processes {
		total += p.peak
	}
	return total
}

// Explain adds to a plugin's error how processes ended and what they last printed.
// After [Host.Close], none of that is still on its way.
func (h *Host) Explain(err error) error {
	if err == nil || errors.Is(err, context.Canceled) {
		return err
	}
	if errors.Is(err, assemble.Lost) { // let the news of a crash catch up with the broken connection
		await(gracePeriod, func() bool { return slices.ContainsFunc(h.processes, (*process).hasExited) })
	}
	for _, p := range h.processes {
		if report := p.postMortem(); report != "" && (p.died() || !errors.Is(err, interfaces.ErrInvalid)) {
			err = fmt.Errorf("%w\n%s", err, report)
		}
	}
	return err
}

// Close stops every process that the host started. It returns the names of those
// that did not exit when asked, and had to be killed.
func (h *Host) Close() (killed []string) {
	h.closeOnce.Do(func() {
		exited := make([]bool, len(h.processes))
		var stopping sync.WaitGroup
		for i, p := range h.processes {
			stopping.Go(func() { exited[i] = p.stop(&h.client) })
		}
		stopping.Wait()
		for i, p := range h.processes {
			if !exited[i] {
				killed = append(killed, p.label)
			}
		}
		h.client.Close()
		_ = os.RemoveAll(h.folder)
	})
	return killed
}
