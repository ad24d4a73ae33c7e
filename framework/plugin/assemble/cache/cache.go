// Package cache computes an embedding once for all the folds, methods and
// benchmark cells that ask for the same one.
package cache

import (
	"context"
	"crypto/sha256"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/ppilab/ppilab/arrowio"
	"github.com/ppilab/ppilab/framework/plugin/assemble"
	"github.com/ppilab/ppilab/framework/plugin/catalog"
	"github.com/ppilab/ppilab/interfaces"
)

// keptValues bounds the embeddings held in memory, beside the newest, to 128 MB.
const keptValues = 32 << 20

// Embeddings is one process's cache. The zero value is ready.
type Embeddings struct {
	mutex  sync.Mutex
	recent []*entry // the newest first
}

type entry struct {
	key     string
	vectors *interfaces.Vectors
	seconds float64
}

// Wrap returns an embedder that looks in the cache first: in memory, and in the
// run's folder if it has one and the plugin's code can be identified.
func (e *Embeddings) Wrap(embedder interfaces.Embedder, spec *catalog.Spec, run assemble.Run, listener assemble.Listener) interfaces.Embedder {
	return cached{e, embedder, spec, run, listener}
}

func (e *Embeddings) find(key string) *entry {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	if i := slices.IndexFunc(e.recent, func(kept *entry) bool { return kept.key == key }); i >= 0 {
		return e.recent[i]
	}
	return nil
}

func (e *Embeddings) keep(newest *entry) {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	kept, values := []*entry{newest}, 0
	for _, older := range e.recent {
		if older.key == newest.key {
			continue
		}
		if values += len(older.vectors.Data); values <= keptValues {
			kept = append(kept, older)
		}
	}
	e.recent = kept
}

type cached struct {
	cache    *Embeddings
	embedder interfaces.Embedder
	spec     *catalog.Spec
	run      assemble.Run
	listener assemble.Listener
}

func (c cached) Embed(ctx context.Context, data *interfaces.Dataset) (*interfaces.Vectors, error) {
	began, reused := time.Now(), true
	key, err := keyOf(c.spec, c.run.Seed, c.spec.Shown(data))
	if err != nil {
		return nil, err
	}
	compute := func() (*entry, error) {
		began := time.Now()
		vectors, err := c.embedder.Embed(ctx, data)
		reused = false
		return &entry{key, vectors, time.Since(began).Seconds()}, err
	}
	found := c.cache.find(key)
	switch {
	case found != nil:
	case c.run.CacheDir != "" && c.spec.Repeatable():
		found, err = fromFolder(ctx, c.run.CacheDir, key, compute)
	default:
		found, err = compute()
	}
	if err != nil {
		return nil, err
	}
	c.cache.keep(found)
	cost := assemble.Cost{Key: key, Seconds: found.seconds, Reused: reused}
	if reused {
		cost.Waited = time.Since(began).Seconds()
	}
	c.listener.Tell(assemble.Event{Plugin: c.spec.Name, Cost: &cost})
	return found.vectors, nil
}

// keyOf identifies all that determines an embedding.
func keyOf(spec *catalog.Spec, seed uint64, data *interfaces.Dataset) (string, error) {
	digest, err := arrowio.Digest(data)
	return fmt.Sprintf("%x", sha256.Sum256(fmt.Appendln(nil, spec.Key(), seed, digest))), err
}
