package main

import (
	"cmp"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/ppilab/ppilab/framework/console/suggest"
	"github.com/ppilab/ppilab/framework/output"
	"github.com/ppilab/ppilab/framework/output/report"
	"github.com/ppilab/ppilab/framework/predict"
	"github.com/ppilab/ppilab/interfaces"
)

// givenSet is the name of the set that --protein makes.
const givenSet = "given"

type membersCommand struct {
	predictCommand
	proteinChoice
	query     predict.MemberQuery
	complexes []string
}

func newMembers(a *app) *cobra.Command {
	c := &membersCommand{}
	c.app, c.hostReads = a, []interfaces.Input{interfaces.Known}
	cmd := &cobra.Command{
		Use:     "members NETWORK...",
		GroupID: groupPredict,
		Short:   "Predict further members of known complexes",
		Long: `Predict further members of each known complex, or of a set of proteins.

A probability is the chance that the protein is the missing member, if one is missing.
It rests on cocomplex's co-complex network, so it takes the same inputs and settings.`,
		Example: `  ppilab members network.tsv --known complexes.gmt -o members.tsv
  ppilab members network.tsv --known complexes.gmt --protein INO80 --protein ACTR5 --protein ACTR8`,
		Args: cobra.ArbitraryArgs,
		RunE: c.execute,
	}
	flags := cmd.Flags()
	flags.StringArrayVar(&c.complexes, "complex", nil, "ask only about the known complex of this `NAME`; repeatable")
	c.addProteinFlags(cmd, "ask about a set of your own, which holds")
	flags.IntVar(&c.query.Each, "each", 5, "give the best `N` candidates for each complex")
	flags.Float64Var(&c.query.MinProbability, "min-probability", 0, "leave out the candidates below this probability, `P`")
	c.addModelFlag(cmd)
	addKnownFlags(cmd, &c.request)
	addInputFlags(cmd, &c.request)
	c.addReportFlag(cmd)
	c.addOutputFlag(cmd, "")
	return cmd
}

func (c *membersCommand) execute(cmd *cobra.Command, args []string) error {
	err := cmp.Or(checkCount(cmd, "each"), checkProbability(c.query.MinProbability), c.check(cmd, args, output.AnyTable))
	if err != nil {
		return err
	}
	if !c.request.Has(interfaces.Known) && c.proteins == nil && c.proteinFile == "" {
		return interfaces.Invalidf("name the complexes with --known FILE, or the members of one with --protein or --protein-file")
	}
	data, err := c.start(cmd, predict.FindComplexes)
	if err != nil {
		return err
	}
	if c.query.Sets, err = c.sets(cmd); err != nil {
		return err
	}
	classifier, err := c.ownMethod(predict.MemberClassifier)
	if err != nil {
		return err
	}
	table, err := c.method.Members(cmd.Context(), data, c.query, classifier)
	if err != nil {
		return err
	}
	return c.deliverWith(cmd, table, c.methods(), c.journal.Records(), func() error {
		return c.writeReport(cmd, c.methods(), report.Members(c.namedProteins(), table, c.journal.Records()))
	})
}

// sets returns those that the flags name, or else all known ones.
func (c *membersCommand) sets(cmd *cobra.Command) (sets []interfaces.Complex, err error) {
	defer c.showNotes()
	proteins, err := c.chosenProteins(cmd, c.loaded)
	if err != nil {
		return nil, err
	}
	if proteins != nil {
		sets = append(sets, interfaces.Complex{Name: givenSet, Members: slices.Compact(slices.Sorted(slices.Values(proteins)))})
	}
	for _, name := range c.complexes {
		var others []string
		before := len(sets)
		for _, known := range c.loaded.KnownSets {
			if others = append(others, known.Name); strings.EqualFold(known.Name, name) {
				sets = append(sets, known)
			}
		}
		if len(sets) == before {
			return nil, interfaces.Invalidf("--known has no complex %q with two or more members in the network; %s", name, suggest.Hint(name, others, "leave out --complex to see all"))
		}
	}
	if sets == nil {
		return c.loaded.KnownSets, nil
	}
	return sets, nil
}
