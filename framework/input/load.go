package input

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/ppilab/ppilab/framework/input/names"
	"github.com/ppilab/ppilab/framework/input/networks"
	"github.com/ppilab/ppilab/framework/input/source"
	"github.com/ppilab/ppilab/framework/input/table"
	"github.com/ppilab/ppilab/framework/input/tally"
	"github.com/ppilab/ppilab/interfaces"
)

// Loaded is a data set with the account of its reading.
type Loaded struct {
	Dataset *interfaces.Dataset
	Record

	request Request
	others  map[string][]string // further names from the network's file
	aliases *names.Aliases
	index   *names.Index
	taxon   string
}

// Load reads the request's files and joins them by name. The proteins are those
// of the network and of Proteins; either may be absent.
func Load(ctx context.Context, r Request) (*Loaded, error) {
	if err := r.check(); err != nil {
		return nil, err
	}
	switch {
	case r.Network == "" && r.Proteins == "" && (!r.AllAnnotated || r.GO == ""):
		return nil, interfaces.Invalidf("no network is given; name its file, or set network in the config file")
	case r.Orthologs != "" && r.Known == "":
		return nil, interfaces.Invalidf("--orthologs carries the complexes of --known over, and needs that flag too")
	}
	scope := "the network"
	if r.Network == "" {
		// There is nothing to rename, but the file still joins names.
		scope, r.Aliases, r.Names = "the background", append(slices.Clip(r.Aliases), r.Names), ""
	}
	l := &Loaded{request: r, taxon: r.Taxon, aliases: names.NewAliases(), index: names.NewIndex(scope, nil, nil, nil), Dataset: &interfaces.Dataset{
		Network: interfaces.NewSparse(0, nil),
		Terms:   map[interfaces.Input]*interfaces.TermSets{},
		Vectors: map[interfaces.Input]*interfaces.Vectors{},
		Pairs:   map[interfaces.Input]*interfaces.Sparse{},
	}}
	// The steps up to GO may add proteins, so the others come after them.
	for _, step := range []struct {
		paths []string
		load  func(ctx context.Context, path string) error
	}{
		{[]string{r.Network}, l.loadNetwork},
		{r.Aliases, l.loadAliases},
		{[]string{r.Names}, l.loadNames},
		{[]string{r.Proteins}, l.loadProteins},
		{[]string{r.GO}, l.loadGO},
		{[]string{r.Known}, l.loadKnown},
		{[]string{r.Domains}, l.loadDomains},
		{[]string{r.Expression}, l.loadExpression},
		{[]string{r.Vectors}, l.loadVectors},
		{[]string{r.BLAST}, l.loadBLAST},
	} {
		for _, path := range step.paths {
			if path == "" {
				continue
			}
			if err := step.load(ctx, path); err != nil {
				return nil, err
			}
		}
	}
	if r.Ontology != "" && r.GO == "" {
		l.Notes = append(l.Notes, "--ontology is not read without --go")
	}
	return l, nil
}

// readNetwork reads a network that has at least one interaction.
func (l *Loaded) readNetwork(ctx context.Context, role, path string, o networks.Options) (network *networks.Network, name string, err error) {
	err = l.read(ctx, role, path, func(src *source.Source) error {
		name = src.Name
		if o.Format == networks.GraphML || networks.IsGraphML(src) {
			network, err = networks.ReadGraphML(src, o)
			return err
		}
		want := networkKind
		if len(o.Columns) > 0 || kindOfFormat(o.Format).kind == networkKind {
			want = anyKind // the user has said what it is
		}
		r, err := openAs(src, want)
		if err == nil {
			network, err = networks.Read(r, o)
		}
		return err
	})
	if err == nil && network.Graph.EdgeCount() == 0 {
		why := cmp.Or(network.Tally.Losses(), "it has no rows of two proteins")
		if o.MinScore > 1 {
			why += "; databases' scores are read on a scale of 0 to 1, so STRING's 700 is --min-score 0.7"
		}
		err = interfaces.Invalidf("%s: no interactions are left; %s", name, why)
	}
	return network, name, err
}

func (l *Loaded) loadNetwork(ctx context.Context, path string) error {
	o, err := l.request.networkOptions()
	if err != nil {
		return err
	}
	network, name, err := l.readNetwork(ctx, "network", path, o)
	if err != nil {
		return err
	}
	if len(o.Channels) > 0 && network.Tally.Format != networks.STRING {
		network.Tally.Remarkf("--channels has no effect, since this is no STRING file")
	}
	l.Dataset.Proteins, l.Dataset.Network = network.Proteins, network.Graph
	l.others, l.taxon = network.Others, cmp.Or(l.taxon, network.Taxon)
	l.reindex()
	weighted := ""
	if network.Graph.Weighted() {
		weighted = "weighted "
	}
	l.note(name, network.Tally, "%s proteins, %s %sinteractions", tally.Number(len(network.Proteins)), tally.Number(network.Graph.EdgeCount()), weighted)
	return nil
}

func (l *Loaded) reindex() {
	l.index = names.NewIndex(l.index.Scope, l.Dataset.Proteins, l.others, l.aliases)
}

func (l *Loaded) loadAliases(ctx context.Context, path string) error {
	return l.readTable(ctx, "aliases", path, aliasesKind, func(r *table.Reader) error {
		count := 0
		err := names.ReadAliases(r, l.request.Format, l.index, func(alias names.Alias) {
			l.aliases.Add(alias)
			count++
		})
		if err != nil {
			return err
		}
		l.reindex()
		l.note(r.Source.Name, r.Tally, "%s aliases", tally.Number(count))
		return nil
	})
}

func (l *Loaded) loadProteins(ctx context.Context, path string) error {
	return l.readTable(ctx, "proteins", path, anyKind, func(r *table.Reader) error {
		listed, err := names.ReadList(r)
		if err != nil {
			return err
		}
		if len(listed) == 0 {
			return r.Invalidf("no proteins")
		}
		added, err := l.addProteins(listed)
		if err != nil {
			return r.Invalidf("%w", err)
		}
		summary := fmt.Sprintf("%s proteins", tally.Number(len(listed)))
		if l.request.Network != "" {
			summary += fmt.Sprintf(", %s of them new to the network", tally.Number(added))
		}
		l.note(r.Source.Name, r.Tally, "%s", summary)
		return nil
	})
}

// addProteins adds, without partners, the proteins that no name yet stands for.
func (l *Loaded) addProteins(listed []string) (added int, err error) {
	old := l.Dataset.Proteins
	all := slices.Clone(old)
	for _, name := range listed {
		if _, match := l.index.Find(name); match >= names.ByCase {
			all = append(all, name)
		}
	}
	slices.Sort(all)
	if all = slices.Compact(all); len(all) > names.MaxProteins {
		return 0, names.ErrTooMany
	}
	l.Dataset.Proteins, l.Dataset.Network = all, widen(l.Dataset.Network, old, all)
	l.reindex()
	return len(all) - len(old), nil
}

// widen renumbers a network, in place, from sorted proteins to a sorted superset.
func widen(network *interfaces.Sparse, from, to []string) *interfaces.Sparse {
	position, start, next := make([]int32, len(from)), make([]int, len(to)+1), 0
	for p, name := range to {
		if next < len(from) && from[next] == name {
			position[next] = int32(p)
			next++
		}
		start[p+1] = network.Start[next]
	}
	for k, p := range network.Index {
		network.Index[k] = position[p]
	}
	network.Start = start
	return network
}
