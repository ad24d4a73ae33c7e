package main

import (
	"github.com/spf13/cobra"

	"github.com/ppilab/ppilab/framework/output"
	"github.com/ppilab/ppilab/framework/output/report"
	"github.com/ppilab/ppilab/framework/predict"
)

type complexesCommand struct {
	files
	predictor string
	byMember  bool
}

func newComplexes(a *app) *cobra.Command {
	c := &complexesCommand{files: files{app: a}}
	cmd := &cobra.Command{
		Use:     "complexes NETWORK...",
		GroupID: groupPredict,
		Short:   "Predict protein complexes",
		Long: `Predict the protein complexes in a network, best first.

Known complexes and GO annotations are optional, and both help.`,
		Example: `  ppilab complexes network.tsv -o found.gmt
  ppilab complexes network.tsv --known complexes.gmt --go go.gaf.gz --ontology go-basic.obo
  ppilab complexes network.tsv --known complexes.gmt -p svcc --set svcc.embedder=hope`,
		Args: cobra.ArbitraryArgs,
		RunE: c.execute,
	}
	cmd.Flags().StringVarP(&c.predictor, "predictor", "p", predict.FindComplexes.Default(), "the `NAME` of a complex predictor")
	cmd.Flags().BoolVar(&c.byMember, "by-member", false, "give a row for each member of each complex")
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
	if err := c.check(cmd, args, content); err != nil {
		return err
	}
	methods, data, err := c.ready(cmd, c.predictor, predict.FindComplexes)
	if err != nil {
		return err
	}
	method, journal := methods[0].Journaled()
	found, err := method.Complexes(cmd.Context(), data, c.request.MinSize)
	if err != nil {
		return err
	}
	if len(found.Complexes) == 0 {
		c.console().Sayf("%s found no complex of %d or more proteins", method.Spec.Name, c.request.MinSize)
	}
	table := predict.ComplexTable(data, found)
	if c.byMember {
		table = output.ByMember(table)
	}
	if err := c.deliver(cmd, table, methods, journal.Records()); err != nil || c.report == "" {
		return err
	}
	section, err := report.Complexes(cmd.Context(), method, data, found, journal.Records())
	if err != nil {
		return err
	}
	return c.writeReport(cmd, methods, section)
}
