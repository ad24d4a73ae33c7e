package main

import (
	"cmp"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/ppilab/ppilab/framework/output"
	"github.com/ppilab/ppilab/framework/output/report"
	"github.com/ppilab/ppilab/framework/predict"
	"github.com/ppilab/ppilab/interfaces"
)

type complexesCommand struct {
	predictCommand
	byMember, bestOfFamily bool
	networkOut             string
	minProbability         float64
}

func newComplexes(a *app) *cobra.Command {
	c := &complexesCommand{}
	c.app, c.hostReads = a, []interfaces.Input{interfaces.Known}
	cmd := &cobra.Command{
		Use:     "complexes NETWORK...",
		GroupID: groupPredict,
		Short:   "Predict protein complexes",
		Long: `Predict the protein complexes in a network, best first.

With --purifications or --elution they come from the experiment itself, and NETWORK
may be left out. Known complexes and GO annotations are optional, and both help.`,
		Example: `  ppilab complexes network.tsv -o found.gmt
  ppilab complexes network.tsv --known complexes.gmt --go go.gaf.gz --ontology go-basic.obo
  ppilab complexes --purifications pulldowns.tsv --report found.html
  ppilab complexes --elution run1.tsv --elution run2.tsv --known complexes.gmt`,
		Args: cobra.ArbitraryArgs,
		RunE: c.execute,
	}
	c.addPredictorFlags(cmd, "the `NAME` of a complex predictor (default "+predict.FindComplexes.Default()+")")
	cmd.Flags().BoolVar(&c.bestOfFamily, "best-of-family", false, "leave out the variants of a better complex")
	cmd.Flags().Float64Var(&c.minProbability, "min-probability", 0, "leave out the complexes below this probability, `P`")
	cmd.Flags().BoolVar(&c.byMember, "by-member", false, "give a row for each member of each complex")
	cmd.Flags().StringVar(&c.networkOut, "network-out", "", "also write the co-complex network, with each pair's probability, to `FILE`")
	markOutputs(cmd, "network-out")
	addKnownFlags(cmd, &c.request)
	addInputFlags(cmd, &c.request)
	c.addReportFlag(cmd)
	c.addOutputFlag(cmd, ", .gmt, .graphml, .cx2")
	return cmd
}

func (c *complexesCommand) execute(cmd *cobra.Command, args []string) error {
	content := output.Complexes
	if c.byMember {
		content = output.AnyTable
	}
	if err := cmp.Or(checkProbability(c.minProbability), c.check(cmd, args, content)); err != nil {
		return err
	}
	data, err := c.start(cmd, predict.FindComplexes)
	if err != nil {
		return err
	}
	if _, err := c.method.CoComplex(); err != nil && c.networkOut != "" {
		return fmt.Errorf("%w; leave out --network-out", err)
	}
	found, err := c.answer(cmd, data)
	if err != nil {
		return err
	}
	if err := cmp.Or(c.keepTraining(cmd), c.writeNetwork(cmd, data), c.findEdges(cmd, data, found)); err != nil {
		return err
	}
	table := predict.ComplexTable(data, found)
	if c.byMember {
		table = output.ByMember(table)
	}
	return c.deliverWith(cmd, table, c.methods(), c.journal.Records(), func() error {
		section, err := report.Complexes(cmd.Context(), c.method, c.namedProteins(), found, c.journal.Records())
		if err != nil {
			return err
		}
		return c.writeReport(cmd, c.methods(), section)
	})
}

func (c *complexesCommand) answer(cmd *cobra.Command, data *interfaces.Dataset) (*interfaces.Prediction, error) {
	if err := c.fit(cmd, data); err != nil {
		return nil, err
	}
	found, err := c.method.Complexes(cmd.Context(), data, c.request.MinSize)
	if err != nil {
		return nil, err
	}
	if len(found.Complexes) == 0 {
		c.console().Sayf("%s found no complex of %d or more proteins", c.method.Spec.Name, c.request.MinSize)
	}
	if c.minProbability > 0 {
		if found, err = c.method.LikelyComplexes(found, c.minProbability); err != nil {
			return nil, err
		}
	}
	if c.bestOfFamily {
		found = predict.BestOfFamilies(c.method.Env(), found)
	}
	if known := c.loaded.KnownSets; known != nil {
		predict.CompareWithKnown(data, found, known)
	}
	return found, nil
}

// findEdges gives drawings and graphs the co-complex network's edges. Elution has none of its own, and pull-downs none between preys.
func (c *complexesCommand) findEdges(cmd *cobra.Command, data *interfaces.Dataset, found *interfaces.Prediction) (err error) {
	_, lacksNetwork := c.method.CoComplex()
	drawn := c.report != "" || output.IsGraph(c.output)
	if drawn && lacksNetwork == nil && (data.Has(interfaces.Elution) || data.Has(interfaces.Purifications)) {
		c.coComplex, err = c.method.PairsWithin(cmd.Context(), data, found.Complexes)
	}
	return err
}

func (c *complexesCommand) writeNetwork(cmd *cobra.Command, data *interfaces.Dataset) error {
	if c.networkOut == "" {
		return nil
	}
	table, err := c.method.CoComplexTable(cmd.Context(), data)
	if err != nil {
		return err
	}
	return c.save(cmd, c.networkOut, table, c.methods(), nil)
}
