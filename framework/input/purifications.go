package input

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/ppilab/ppilab/framework/input/names"
	"github.com/ppilab/ppilab/framework/input/networks"
	"github.com/ppilab/ppilab/framework/input/pairtable"
	"github.com/ppilab/ppilab/framework/input/purifications"
	"github.com/ppilab/ppilab/framework/input/table"
	"github.com/ppilab/ppilab/framework/input/tally"
	"github.com/ppilab/ppilab/interfaces"
)

// placedPulldowns are a file of purifications, and where its proteins are in the data set.
type placedPulldowns struct {
	*purifications.File
	path string
	// isNetwork makes its pairs of bait and prey known interactions.
	isNetwork bool
	baits     []int32 // by purification
	at        placement
}

// readPulldowns reads a file of --purifications. Its proteins are added later, since SAINT's files explain each other.
func (l *Loaded) readPulldowns(ctx context.Context, path string) error {
	return l.readTable(ctx, string(interfaces.Purifications), path, anyKind, func(r *table.Reader) error {
		if len(r.Source.Choices.Columns) == 0 && networks.Matches(r) {
			return r.Invalidf("it is in the format %s, whose interactions are already scored; pass it as the network", r.Tally.Format)
		}
		return l.keepPulldowns(r, path, len(l.request.Networks) == 0)
	})
}

func (l *Loaded) keepPulldowns(r *table.Reader, path string, isNetwork bool) error {
	read, err := purifications.Read(r)
	l.pulldowns = append(l.pulldowns, &placedPulldowns{File: read, path: path, isNetwork: isNetwork})
	return err
}

// isRaw reports whether a network's file holds raw counts, unless the user has said how to read it.
func isRaw(r *table.Reader, o networks.Options, afterSAINT bool) bool {
	defer r.Ragged() // which unsettles it again
	instructed := len(o.Columns) > 0 || len(r.Source.Choices.Columns) > 0 || o.WeightColumn != "" || (o.MinScore > 0 || o.MaxFDR != nil) && !o.Lenient ||
		kindOfFormat(o.Format).kind == networkKind
	return o.Format == purifications.List || !instructed && !networks.Matches(r) && purifications.IsRaw(r, afterSAINT)
}

func (l *Loaded) hasPulldowns(format string) bool {
	return slices.ContainsFunc(l.pulldowns, func(p *placedPulldowns) bool { return p.Tally.Format == format })
}

// readCompanions reads the bait and prey files beside SAINT's interaction files, if
// none was named. Without them, controls would pass for baits.
func (l *Loaded) readCompanions(ctx context.Context) error {
	if l.hasPulldowns(purifications.SAINTBaits) {
		return nil
	}
	for _, p := range l.pulldowns {
		if p.Tally.Format != purifications.SAINTInter {
			continue
		}
		for _, path := range purifications.Beside(p.path) {
			if err := l.readPulldowns(ctx, path); err != nil {
				return err
			}
		}
	}
	return nil
}

// placePulldowns adds the baits and preys of all purifications.
func (l *Loaded) placePulldowns(ctx context.Context) (err error) {
	if err := l.readCompanions(ctx); err != nil || len(l.pulldowns) == 0 {
		return err
	}
	files := make([]*purifications.File, len(l.pulldowns))
	for i, p := range l.pulldowns {
		if files[i] = p.File; p.Describes() {
			l.note(p.Name, p.Tally, "%s rows", tally.Number(p.Tally.Rows))
		}
	}
	if l.pulldowns = slices.DeleteFunc(l.pulldowns, (*placedPulldowns).Describes); len(l.pulldowns) == 0 {
		return interfaces.Invalidf("%s only describes baits or preys; give SAINT's interaction file to --purifications too", files[0].Name)
	}
	for _, p := range l.pulldowns {
		if len(p.Hits) == 0 {
			return interfaces.Invalidf("%s: no prey is left; %s", p.Name, cmp.Or(p.Tally.Losses(), "it has no rows"))
		}
		if p.baits, err = p.Complete(files); err == nil {
			p.at, err = l.adoptRoster(&p.Roster, p.Tally)
		}
		if err != nil {
			return interfaces.Invalidf("%s: %w", p.Name, err)
		}
		tests := slices.DeleteFunc(slices.Clone(p.baits), func(bait int32) bool { return bait == names.None })
		l.note(p.Name, p.Tally, "%s purifications of %s baits and %s controls, with %s proteins", tally.Number(len(tests)),
			tally.Number(len(distinct(tests))), tally.Number(len(p.baits)-len(tests)), tally.Number(len(p.Proteins)))
		if err := l.loadAliasesOnce(ctx); err != nil {
			return err
		}
	}
	return nil
}

// joinPulldowns makes the table of all purifications, and a network of each file that stands for one.
func (l *Loaded) joinPulldowns() error {
	if len(l.pulldowns) == 0 {
		return nil
	}
	paths := make([]string, len(l.pulldowns))
	for i, p := range l.pulldowns {
		paths[i] = p.path
	}
	var tables []*interfaces.PairTable
	for i, file := range shortNames(paths) {
		p := l.pulldowns[i]
		if err := p.checkBaits(l.Dataset.Proteins); err != nil {
			return err
		}
		if tables = append(tables, p.table(file)); !p.isNetwork {
			continue
		}
		if network := p.network(); network.Graph.EdgeCount() > 0 {
			l.networks = append(l.networks, placedNetwork{network, p.path, p.at})
		}
	}
	if len(l.networks) == 0 {
		return interfaces.Invalidf("%s: no bait has a prey other than itself", l.pulldowns[0].Name)
	}
	// Of a prey's several rows in one purification, the last has the largest count.
	all := pairtable.Stack(tables...)
	runs := all.Column("purification").Values
	kept := all.Filter(func(row int) bool {
		return row+1 == len(runs) || all.Pairs[row] != all.Pairs[row+1] || runs[row] != runs[row+1]
	})
	if repeated := len(all.Pairs) - len(kept.Pairs); repeated > 0 {
		l.notef("  took the largest count where a purification lists a prey again (%s)", tally.Number(repeated))
	}
	l.Dataset.Tables[interfaces.Purifications] = kept
	return nil
}

// checkBaits refuses baits that go by another kind of name than the preys, which would make two proteins of each.
func (p *placedPulldowns) checkBaits(proteins []string) error {
	isPrey := map[int32]bool{}
	var baits, preys []string
	for _, hit := range p.Hits {
		if prey := p.at[hit.Prey]; !isPrey[prey] {
			isPrey[prey], preys = true, append(preys, proteins[prey])
		}
	}
	for _, bait := range p.baits {
		if bait != names.None && isPrey[p.at[bait]] {
			return nil
		} else if bait != names.None {
			baits = append(baits, proteins[p.at[bait]])
		}
	}
	if len(baits) == 0 || names.SameStyle(baits, preys) {
		return nil
	}
	return interfaces.Invalidf("%s: no bait is among the preys, and they are named differently: %s, and %s; join them with --aliases, or with SAINT's prey file",
		p.Name, tally.Examples(slices.Compact(baits)), tally.Examples(preys))
}

func (p *placedPulldowns) table(file string) *interfaces.PairTable {
	labels := make([]string, len(p.Purifications))
	for i, run := range p.Purifications {
		labels[i] = strings.Join([]string{file, run.Bait, run.Name}, "/")
	}
	table := &interfaces.PairTable{Columns: []interfaces.PairColumn{{Name: "purification", Labels: labels}, {Name: "count"}, {Name: "control"}}}
	for _, hit := range p.Hits {
		bait, control := p.baits[hit.Purification], float32(0)
		if bait == names.None {
			bait, control = hit.Prey, 1
		}
		pairtable.Add(table, p.at.pair(interfaces.Pair{A: bait, B: hit.Prey}), float32(hit.Purification), hit.Count, control)
	}
	return table
}

// network returns the pairs of bait and prey, by the file's own numbers.
func (p *placedPulldowns) network() *networks.Network {
	var edges []interfaces.Edge
	baits := &interfaces.PairTable{}
	for _, hit := range p.Hits {
		if pair := (interfaces.Pair{A: p.baits[hit.Purification], B: hit.Prey}); pair.A != names.None && pair.A != pair.B {
			edges, baits.Pairs = append(edges, interfaces.Edge{Pair: pair, Weight: 1}), append(baits.Pairs, pair)
		}
	}
	return &networks.Network{Graph: interfaces.NewSparse(len(p.Proteins), edges), Baits: baits}
}
