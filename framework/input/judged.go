package input

import (
	"context"
	"os"
	"slices"
	"strings"

	"github.com/ppilab/ppilab/framework/evaluate/metrics"
	"github.com/ppilab/ppilab/framework/evaluate/split"
	"github.com/ppilab/ppilab/framework/input/names"
	"github.com/ppilab/ppilab/framework/input/networks"
	"github.com/ppilab/ppilab/framework/input/table"
	"github.com/ppilab/ppilab/framework/input/tally"
	"github.com/ppilab/ppilab/interfaces"
)

// RankingHeading heads the column that says which rows of a labelled file are
// ranked together: one interaction, and negatives of its own.
const RankingHeading = "ranking"

// Judged names the files of pairs that an evaluation judges methods by.
type Judged struct{ Test, Valid string }

// A judgedFile is such a file, before its names are joined.
type judgedFile struct {
	*networks.Network
	role, path, name string
}

// loadJudged reads the test and the validation set. It comes before the side data, since
// a file with labels is scored on exactly its pairs, and so brings its own proteins.
func (l *Loaded) loadJudged(ctx context.Context, judged Judged) error {
	files := map[*split.List]judgedFile{}
	lists := []*split.List{&l.Test, &l.Valid}
	for i, path := range []string{judged.Test, judged.Valid} {
		if path == "" {
			continue
		}
		file, err := l.readJudged(ctx, []string{"test", "valid"}[i], path)
		if err != nil {
			return err
		}
		if len(file.Negatives) > 0 {
			added, err := l.addProteins(file.Proteins)
			if err != nil {
				return interfaces.Invalidf("%s: %w", file.name, err)
			} else if added > 0 {
				file.Tally.Remarkf("%s of its %s proteins are not in the network, and are added without partners", tally.Number(added), tally.Number(len(file.Proteins)))
			}
		}
		files[lists[i]] = file
	}
	for _, list := range lists {
		if file, given := files[list]; given {
			var err error
			if *list, err = l.joinJudged(ctx, file); err != nil {
				return err
			}
		}
	}
	return nil
}

// readJudged reads a second network, in any format. The filters on species and
// scores apply to it too, where it has the columns for them.
func (l *Loaded) readJudged(ctx context.Context, role, path string) (judgedFile, error) {
	if _, err := os.Stat(path); role == "valid" && err != nil && table.IsNumber(path) {
		return judgedFile{}, interfaces.Invalidf("--valid names a file; to cut a validation set from the training network, give --valid-share %s", path)
	}
	o := l.sideOptions()
	o.KeepNegatives = true
	network, name, err := l.readNetwork(ctx, role, path, o)
	// The few negative rows of a database are results, and no benchmark's list.
	if err == nil && network.Tally.Format != networks.Plain {
		network.Tally.Drop("rows marked as negative", len(network.Negatives))
		network.Negatives = nil
	}
	return judgedFile{network, role, path, name}, err
}

// joinJudged returns the file's distinct pairs among the data set's proteins, sorted and with A < B.
func (l *Loaded) joinJudged(ctx context.Context, file judgedFile) (list split.List, err error) {
	join := l.index.Join()
	proteins := join.Entities(names.EntitiesOf(file.Proteins, file.Others))
	if err := join.Close(file.Tally); err != nil {
		return list, interfaces.Invalidf("%s: %w; if they are proteins that the network lacks, list them with --proteins", file.name, err)
	}
	place := func(pairs []interfaces.Pair) (placed []interfaces.Pair) {
		for _, pair := range pairs {
			switch a, b := proteins[pair.A], proteins[pair.B]; {
			case len(a) != 1 || len(b) != 1:
				file.Tally.Drop("pairs with a protein outside the network", 1)
			case a[0] == b[0]:
				file.Tally.Drop("self-pairs", 1)
			default:
				placed = append(placed, interfaces.Pair{A: a[0], B: b[0]}.Sorted())
			}
		}
		distinct := slices.Compact(slices.SortedFunc(slices.Values(placed), interfaces.Pair.Compare))
		file.Tally.Drop("repeated or reversed pairs", len(placed)-len(distinct))
		return distinct
	}
	for edge := range file.Graph.Edges() {
		list.Interactions = append(list.Interactions, edge.Pair)
	}
	if list.Interactions = place(list.Interactions); len(list.Interactions) == 0 {
		return list, interfaces.Invalidf("%s: no pair has both proteins in the network; --proteins adds those without known partners", file.name)
	}
	for _, pair := range place(file.Negatives) {
		if _, both := slices.BinarySearchFunc(list.Interactions, pair, interfaces.Pair.Compare); both {
			file.Tally.Drop("negatives that another row lists as an interaction", 1)
		} else {
			list.Negatives = append(list.Negatives, metrics.Negative{Pair: pair})
		}
	}
	if list.Negatives == nil {
		l.note(file.name, file.Tally, "%s %s pairs", tally.Number(len(list.Interactions)), file.role)
		return list, nil
	}
	if err := l.readRankings(ctx, file.path, &list); err != nil {
		return list, err
	}
	l.note(file.name, file.Tally, "%s %s interactions and %s negatives", tally.Number(len(list.Interactions)), file.role, tally.Number(len(list.Negatives)))
	return list, nil
}

// readRankings gives each interaction its own negatives, if the file has a column for that.
func (l *Loaded) readRankings(ctx context.Context, path string, list *split.List) error {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return nil // a pipe cannot be read again
	}
	return new(Record).readTable(ctx, "", path, anyKind, func(r *table.Reader) error {
		ends, err := l.plainEnds(r)
		column := r.Find(RankingHeading)
		if err != nil || column == table.None {
			return nil
		}
		var rankings []string
		var negatives []metrics.Negative
		positives := map[string]interfaces.Pair{}
		err = l.eachPair(r, ends, func(pair interfaces.Pair) error {
			ranking := strings.Clone(r.Text(column))
			if _, isPositive := slices.BinarySearchFunc(list.Interactions, pair, interfaces.Pair.Compare); !isPositive {
				rankings, negatives = append(rankings, ranking), append(negatives, metrics.Negative{Pair: pair})
			} else if _, taken := positives[ranking]; taken {
				return r.Errorf("the ranking %s has a second interaction; give each its own, or rename the column", tally.Quote(ranking))
			} else {
				positives[ranking] = pair
			}
			return nil
		})
		for i, ranking := range rankings {
			if negatives[i].Of = positives[ranking]; err == nil && negatives[i].Of == (interfaces.Pair{}) {
				err = r.Invalidf("the ranking %s has no interaction; give each one, or rename the column", tally.Quote(ranking))
			}
		}
		list.Negatives = negatives
		return err
	})
}

// Homologues reads groups of proteins, in any layout of complexes, and links the members of each.
func (l *Loaded) Homologues(ctx context.Context, path string) (*interfaces.Sparse, error) {
	groups, err := l.readComplexes(ctx, "families", path, nil,
		func(cut []interfaces.Complex, _ *tally.Sheet) []interfaces.Complex { return cut })
	var links []interfaces.Edge
	for _, group := range groups {
		for i := 1; i < len(group.Members); i++ {
			links = append(links, interfaces.Edge{Pair: interfaces.Pair{A: group.Members[0], B: group.Members[i]}, Weight: 1})
		}
	}
	if err == nil && len(links) == 0 {
		err = interfaces.Invalidf("%s puts no two of the network's proteins in one family; give a family a line, or two columns headed protein and cluster", path)
	}
	return interfaces.NewSparse(len(l.Dataset.Proteins), links), err
}
