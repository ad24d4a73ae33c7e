package input

import (
	"cmp"
	"context"
	"slices"

	"github.com/ppilab/ppilab/framework/input/networks"
	"github.com/ppilab/ppilab/framework/input/purifications"
	"github.com/ppilab/ppilab/framework/input/source"
	"github.com/ppilab/ppilab/framework/input/table"
	"github.com/ppilab/ppilab/framework/input/tally"
	"github.com/ppilab/ppilab/interfaces"
)

const (
	networkRole = "network"
	rawRemark   = "raw counts are no confidences, so it is read as --purifications; --columns with --weight-column reads it as a network"
)

// A placedNetwork is a network's file, and where its proteins are in the data set.
type placedNetwork struct {
	*networks.Network
	path string
	at   placement
}

// readNetwork reads a network that has at least one interaction. It is nil for
// one of the networks that turns out to hold purifications.
func (l *Loaded) readNetwork(ctx context.Context, role, path string, o networks.Options) (network *networks.Network, name string, err error) {
	err = l.read(ctx, role, path, func(src *source.Source) error {
		name = src.Name
		want := networkKind
		if len(o.Columns) > 0 || len(src.Choices.Columns) > 0 || kindOfFormat(o.Format).kind == networkKind {
			want = anyKind // the user has said what it is
		}
		var raw *table.Reader
		network, raw, err = networkOrTable(src, o, want, func(r *table.Reader) bool {
			return role == networkRole && isRaw(r, o, l.hasPulldowns(purifications.SAINTInter))
		})
		if raw == nil {
			return err
		}
		raw.Tally.Remarkf(rawRemark)
		return l.keepPulldowns(raw, path, true)
	})
	if err == nil && network != nil && network.Graph.EdgeCount() == 0 {
		why := cmp.Or(network.Tally.Losses(), "it has no rows of two proteins")
		if o.MinScore > 1 {
			why += "; databases' scores are read on a scale of 0 to 1, so STRING's 700 is --min-score 0.7"
		}
		if network.Tally.Dropped[networks.AcrossSpecies] > 0 {
			why += "; --taxon all keeps rows across species"
		}
		err = interfaces.Invalidf("%s: no interactions are left; %s", name, why)
	}
	return network, name, err
}

// networkOrTable reads a network, unless it is a table that the caller claims and gets unread.
func networkOrTable(src *source.Source, o networks.Options, want kind, claims func(*table.Reader) bool) (*networks.Network, *table.Reader, error) {
	if networks.IsGraph(src, o.Format) {
		network, err := networks.ReadGraph(src, o)
		return network, nil, err
	}
	r, err := openAs(src, want)
	if err != nil {
		return nil, nil, err
	}
	if claims(r) {
		return nil, r, nil
	}
	if want == networkKind {
		if err := refuseOtherPlain(r); err != nil {
			return nil, nil, err
		}
	}
	r.Ragged()
	network, err := networks.Read(r, o)
	return network, nil, err
}

// sideOptions apply the filters on species and scores to a further network, where it has the columns for them.
func (l *Loaded) sideOptions() networks.Options {
	o, _ := l.request.networkOptions() // checked by now
	return networks.Options{Taxon: l.taxon, MinScore: o.MinScore, MaxFDR: o.MaxFDR, Channels: o.Channels, Lenient: true, Precedent: l.precedent()}
}

func (l *Loaded) loadNetwork(ctx context.Context, path string) error {
	o, err := l.request.networkOptions()
	if err != nil {
		return err
	}
	// Of several networks, the flags about columns and scores apply to those that
	// they fit. Only the first one's proteins can tell whether a column's number does.
	o.Lenient = len(l.request.Networks) > 1
	if len(l.networks) > 0 || o.Lenient && !slices.ContainsFunc(append(slices.Clip(o.Columns), o.WeightColumn, o.FDRColumn), table.IsNumber) {
		o.Columns, o.FDRColumn, o.Precedent = nil, "", l.precedent()
		if o.WeightColumn != networks.NoWeight {
			o.WeightColumn = ""
		}
	}
	position := len(l.networks) + len(l.pulldowns)
	o.Taxon, o.SmallerIsBetter = l.taxon, l.request.orderOf(position) == smallerOrder
	network, name, err := l.readNetwork(ctx, networkRole, path, o)
	if err != nil || network == nil {
		return err
	}
	if len(o.Channels) > 0 && network.Tally.Format != networks.STRING && len(l.request.Networks) == 1 && !l.request.Has(interfaces.Evidence) {
		network.Tally.Remarkf("--channels has no effect, since this is no STRING file")
	}
	if err := l.request.checkWeights(network, position); err != nil {
		return interfaces.Invalidf("%s: %w", name, err)
	}
	at, err := l.adopt(network.Proteins, network.Others, network.Tally)
	if err != nil {
		return interfaces.Invalidf("%s: %w", name, err)
	}
	l.networks, l.taxon = append(l.networks, placedNetwork{network, path, at}), cmp.Or(l.taxon, network.Taxon)
	weighted := ""
	if network.Graph.Weighted() {
		weighted = "weighted "
	}
	l.note(name, network.Tally, "%s proteins, %s %sinteractions", tally.Number(len(network.Proteins)), tally.Number(network.Graph.EdgeCount()), weighted)
	return nil
}
