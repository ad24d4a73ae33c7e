package input

import (
	"context"
	"slices"

	"github.com/ppilab/ppilab/framework/input/names"
	"github.com/ppilab/ppilab/interfaces"
)

// Loaded is a data set with the account of its reading.
type Loaded struct {
	Dataset *interfaces.Dataset
	Record

	request Request
	others  map[string][]string // further names of each protein, from the files that brought it
	aliases *names.Aliases
	index   *names.Index
	taxon   string

	// The files that bring proteins are held until all proteins are known.
	placements []placement
	networks   []placedNetwork

	orthologs *translation
}

// HasProteins reports whether the request names a file that says which proteins there are.
func (r Request) HasProteins() bool {
	return r.hasExperiments() || r.Proteins != "" || r.AllAnnotated && r.Has(interfaces.GO)
}

func (r Request) hasExperiments() bool { return len(r.Networks) > 0 }

// Load reads the request's files and joins them by name. The proteins are those
// of the networks and of Proteins; either may be absent.
func Load(ctx context.Context, r Request) (*Loaded, error) {
	if err := r.check(); err != nil {
		return nil, err
	}
	if !r.HasProteins() {
		return nil, interfaces.Invalidf("no network is given; name its file, or set network in the config file")
	}
	loaders := map[interfaces.Input]loader{}
	for _, in := range r.Given() {
		load, err := r.loaderOf(in)
		if err != nil {
			return nil, err
		}
		loaders[in] = load
	}
	l := newLoaded(r)
	if err := l.loadProteins(ctx); err != nil {
		return nil, err
	}
	// GO may add proteins, and the other inputs may need the network.
	if r.Has(interfaces.GO) {
		if err := l.loadTerms(ctx, interfaces.GO, r.Inputs[interfaces.GO]); err != nil {
			return nil, err
		}
	}
	l.joinNetworks()
	for _, in := range r.Without(interfaces.GO).Given() {
		if err := loaders[in](l, ctx, in, r.Inputs[in]); err != nil {
			return nil, err
		}
	}
	if r.Ontology != "" && !r.Has(interfaces.GO) {
		l.notef("--ontology is not read without --go")
	}
	l.placements, l.networks = nil, nil
	return l, nil
}

func newLoaded(r Request) *Loaded {
	scope := "the network"
	if !r.hasExperiments() {
		scope = "the background"
		if r.Names != "" { // There is nothing to rename, but the file still joins names.
			r.Aliases, r.Names = append(slices.Clip(r.Aliases), r.Names), ""
		}
	}
	return &Loaded{
		request: r, taxon: r.Taxon, others: map[string][]string{}, aliases: names.NewAliases(), index: names.NewIndex(scope, nil, nil, nil),
		Dataset: &interfaces.Dataset{
			Terms:     map[interfaces.Input]*interfaces.TermSets{},
			Vectors:   map[interfaces.Input]*interfaces.Vectors{},
			Pairs:     map[interfaces.Input]*interfaces.Sparse{},
			Tables:    map[interfaces.Input]*interfaces.PairTable{},
			Sequences: map[interfaces.Input][]string{},
		},
	}
}

// loadProteins reads the files that say which proteins there are, and what they are called.
func (l *Loaded) loadProteins(ctx context.Context) error {
	type step struct {
		path string
		load func(ctx context.Context, path string) error
	}
	steps := func(load func(context.Context, string) error, paths ...string) (steps []step) {
		for _, path := range paths {
			if path != "" {
				steps = append(steps, step{path, load})
			}
		}
		return steps
	}
	r := l.request
	experiments := steps(l.loadNetwork, r.Networks...)
	// The first file tells which of the aliases' columns is ours, and the others join through them.
	first := min(1, len(experiments))
	for _, step := range slices.Concat(experiments[:first], steps(l.loadAliases, r.Aliases...), experiments[first:],
		steps(l.loadNames, r.Names), steps(l.loadList, r.Proteins)) {
		if err := step.load(ctx, step.path); err != nil {
			return err
		}
	}
	return nil
}
