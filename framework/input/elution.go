package input

import (
	"context"
	"slices"
	"strings"

	"github.com/ppilab/ppilab/framework/input/abundance"
	"github.com/ppilab/ppilab/framework/input/elution"
	"github.com/ppilab/ppilab/framework/input/pairtable"
	"github.com/ppilab/ppilab/framework/input/table"
	"github.com/ppilab/ppilab/framework/input/tally"
	"github.com/ppilab/ppilab/interfaces"
)

// placedProfiles are a file of elution profiles, and where its proteins are in the data set.
type placedProfiles struct {
	rows []abundance.Row
	runs []elution.Run
	at   placement
}

// readProfiles reads a file of --elution, and adds its proteins.
func (l *Loaded) readProfiles(ctx context.Context, path string) error {
	return l.readTable(ctx, string(interfaces.Elution), path, anyKind, func(r *table.Reader) error {
		read, err := abundance.Read(r)
		if err != nil {
			return err
		}
		runs, err := elution.Runs(read, r.Tally)
		if err != nil {
			return r.Invalidf("%w", err)
		}
		at, err := l.adoptRoster(&read.Roster, r.Tally)
		if err != nil {
			return r.Invalidf("%w", err)
		}
		l.profiles = append(l.profiles, placedProfiles{read.Rows, runs, at})
		sizes := make([]string, len(runs))
		for i, run := range runs {
			if sizes[i] = tally.Number(len(run.Fractions)) + " fractions"; run.Name != "" {
				sizes[i] += " of the run " + tally.Quote(run.Name)
			}
		}
		l.note(r.Source.Name, r.Tally, "%s proteins in %s", tally.Number(len(read.Proteins)), strings.Join(sizes, ", "))
		return nil
	})
}

// joinProfiles sets all runs side by side, a group for each.
func (l *Loaded) joinProfiles(_ context.Context, in interfaces.Input, paths []string) error {
	var groups []string
	var parts []*interfaces.Vectors
	for i, file := range shortNames(paths) {
		for _, run := range l.profiles[i].runs {
			groups = append(groups, pairtable.DistinctFrom(groups, strings.TrimSuffix(file+"_"+run.Name, "_")))
			parts = append(parts, l.profiles[i].of(run, len(l.Dataset.Proteins)))
		}
	}
	l.Dataset.Vectors[in] = sideBySide(parts, groups, true)
	return nil
}

// of returns each protein's profile in one run. Where names were merged, it takes the larger values.
func (p placedProfiles) of(run elution.Run, proteins int) *interfaces.Vectors {
	profiles := interfaces.NewVectors(proteins, len(run.Fractions))
	profiles.Missing = slices.Repeat([]bool{true}, proteins)
	for _, row := range p.rows {
		if row.Replicate != run.Replicate || !slices.ContainsFunc(run.Fractions, func(sample int) bool { return row.Values[sample] > 0 }) {
			continue
		}
		protein := int(p.at[row.Protein])
		profile := profiles.Row(protein)
		for f, sample := range run.Fractions {
			if value := row.Values[sample]; !profiles.Has(protein) || value > profile[f] || table.IsGap(profile[f]) {
				profile[f] = value
			}
		}
		profiles.Missing[protein] = false
	}
	return profiles
}
