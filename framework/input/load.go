package input

import (
	"context"
	"slices"

	"github.com/ppilab/ppilab/framework/evaluate/split"
	"github.com/ppilab/ppilab/framework/input/names"
	"github.com/ppilab/ppilab/framework/input/purifications"
	"github.com/ppilab/ppilab/interfaces"
)

// Loaded is a data set with the account of its reading.
type Loaded struct {
	Dataset *interfaces.Dataset
	// KnownSets are all known complexes of two or more proteins, also those under --min-size.
	KnownSets []interfaces.Complex
	// Test and Valid are the pairs of the [Judged] files.
	Test, Valid split.List
	Record

	request Request
	others  map[string][]string // further names of each protein, from the files that brought it
	genes   map[string]string   // by protein, where a file has said
	aliases *names.Aliases
	index   *names.Index
	taxon   string

	// The files that bring proteins are held until all proteins are known.
	placements []placement
	networks   []placedNetwork
	pulldowns  []*placedPulldowns
	profiles   []placedProfiles

	orthologs *translation
}

// HasProteins reports whether the request names a file that says which proteins there are.
func (r Request) HasProteins() bool {
	return r.hasExperiments() || r.Proteins != "" || r.Has(interfaces.Sequences) || r.AllAnnotated && r.Has(interfaces.GO)
}

func (r Request) hasExperiments() bool {
	return len(r.Networks) > 0 || r.Has(interfaces.Purifications) || r.Has(interfaces.Elution)
}

// Load reads the request's files and joins them by name. The proteins are those
// of the networks, the purifications, the elution profiles and Proteins.
func Load(ctx context.Context, r Request) (*Loaded, error) { return LoadJudged(ctx, r, Judged{}) }

// LoadJudged is [Load] for an evaluation that is given its test or its validation set.
func LoadJudged(ctx context.Context, r Request, judged Judged) (*Loaded, error) {
	if err := r.check(); err != nil {
		return nil, err
	}
	if !r.HasProteins() {
		return nil, interfaces.Invalidf("no network is given; name its file, or set network in the config file")
	}
	loaders := map[interfaces.Input]loader{}
	for _, in := range r.Without(interfaces.Purifications).Given() {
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
	if err := l.loadJudged(ctx, judged); err != nil {
		return nil, err
	}
	load := func(inputs ...interfaces.Input) error {
		for _, in := range inputs {
			if loaders[in] == nil {
				continue
			}
			if err := loaders[in](l, ctx, in, r.Inputs[in]); err != nil {
				return err
			}
			delete(loaders, in)
		}
		return nil
	}
	// These two may add proteins, and the others may need the network.
	if err := load(interfaces.Sequences, interfaces.GO); err != nil {
		return nil, err
	}
	if err := l.joinPulldowns(); err != nil {
		return nil, err
	}
	l.joinNetworks()
	if err := load(r.Given()...); err != nil {
		return nil, err
	}
	if r.Searches() {
		if err := l.searchSequences(ctx); err != nil {
			return nil, err
		}
	}
	if r.Ontology != "" && !r.Has(interfaces.GO) {
		l.notef("--ontology is not read without --go")
	}
	l.placements, l.networks, l.pulldowns, l.profiles = nil, nil, nil, nil
	if r.ComplexesFollow {
		return l, nil
	}
	return l, l.checkTaxon(r.Taxon)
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
		Record:  Record{choices: r.choices()},
		request: r, taxon: r.Taxon, others: map[string][]string{}, genes: map[string]string{}, index: names.NewIndex(scope, nil, nil, nil),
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
	r := l.request
	var pulldowns []string
	for _, path := range r.Inputs[interfaces.Purifications] {
		pulldowns = append(pulldowns, purifications.InFolder(path)...)
	}
	if err := l.each(ctx, r.Networks, l.loadNetwork); err != nil {
		return err
	}
	if err := l.each(ctx, pulldowns, l.readPulldowns); err != nil {
		return err
	}
	if err := l.placePulldowns(ctx); err != nil {
		return err
	}
	if err := l.each(ctx, r.Inputs[interfaces.Elution], l.readProfiles); err != nil {
		return err
	}
	if err := l.loadAliasesOnce(ctx); err != nil {
		return err
	}
	l.mergeAliased()
	if err := l.each(ctx, []string{r.Names}, l.loadNames); err != nil {
		return err
	}
	if err := l.each(ctx, []string{r.Proteins}, l.loadList); err != nil {
		return err
	}
	return l.each(ctx, []string{r.GeneNames}, l.loadGeneNames)
}

// each loads the files in turn, and the aliases as soon as there are proteins.
// These tell which of the aliases' columns is ours, and later files join through them.
func (l *Loaded) each(ctx context.Context, paths []string, load func(ctx context.Context, path string) error) error {
	for _, path := range paths {
		if path == "" {
			continue
		}
		if err := load(ctx, path); err != nil {
			return err
		}
		if len(l.Dataset.Proteins) == 0 {
			continue
		}
		if err := l.loadAliasesOnce(ctx); err != nil {
			return err
		}
	}
	return nil
}
