package host

import (
	"context"
	"errors"
	"slices"

	"github.com/ppilab/ppilab/framework/plugin/catalog"
)

// Afresh returns a new host with new processes of only those programs that the
// spec needs, and the spec as that host serves it. h may be closed. An attached
// server cannot be started, so the new host attaches to the same one.
func (h *Host) Afresh(ctx context.Context, spec *catalog.Spec) (*Host, *catalog.Spec, error) {
	folder, err := makeRunFolder()
	if err != nil {
		return nil, nil, err
	}
	fresh := &Host{options: h.options, folder: folder, served: map[string][]string{}}
	needs := func(socket string) bool {
		return slices.ContainsFunc(spec.All(), func(part *catalog.Spec) bool { return part.Socket == socket })
	}
	for _, p := range h.processes {
		// The built-in process also removes the folder, should this one be killed.
		if err == nil && (p.builtin || needs(p.socket)) {
			err = fresh.launch(ctx, p.program)
		}
	}
	for _, socket := range h.attached {
		if err == nil && needs(socket) {
			err = fresh.attach(ctx, AttachPrefix+socket, socket)
		}
	}
	rebound := fresh.Catalog.Rebind(spec)
	if err == nil && rebound.Key() != spec.Key() {
		err = errors.New("a plugin's code has changed since this run began; run it again")
	}
	if err != nil {
		fresh.Close()
		return nil, nil, fresh.Explain(err)
	}
	return fresh, rebound, nil
}
