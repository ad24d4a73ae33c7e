package host

import (
	"context"
	"errors"
	"slices"

	"github.com/ppilab/ppilab/framework/plugin/catalog"
)

// Afresh returns a new host with new processes of only those programs that the
// spec needs, and the spec as that host serves it. h may be closed. The spec must
// not use an attached server, which cannot be started.
func (h *Host) Afresh(ctx context.Context, spec *catalog.Spec) (*Host, *catalog.Spec, error) {
	folder, err := makeRunFolder()
	if err != nil {
		return nil, nil, err
	}
	fresh := &Host{options: h.options, folder: folder, served: map[string][]string{}}
	for _, p := range h.processes {
		serves := func(part *catalog.Spec) bool { return part.Socket == p.socket }
		// The built-in process also removes the folder, should this one be killed.
		if err == nil && (p.builtin || slices.ContainsFunc(spec.All(), serves)) {
			err = fresh.launch(ctx, p.program)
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
