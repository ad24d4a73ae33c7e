package main

import (
	"cmp"
	"io"
	"maps"
	"slices"

	"github.com/spf13/cobra"

	"github.com/ppilab/ppilab/framework/config"
	"github.com/ppilab/ppilab/framework/output"
	"github.com/ppilab/ppilab/framework/output/report"
	"github.com/ppilab/ppilab/framework/predict"
	"github.com/ppilab/ppilab/interfaces"
)

type linksCommand struct {
	predictCommand
	proteinChoice
	query                         predict.Query
	pairs, exclude, tested, fasta string
	calibrate, audit              bool
}

func newLinks(a *app) *cobra.Command {
	c := &linksCommand{}
	c.app = a
	cmd := &cobra.Command{
		Use:     "links NETWORK...",
		GroupID: groupPredict,
		Short:   "Predict the interactions that a network lacks",
		Long: `Predict the interactions that a network lacks, best first.

A score ranks pairs. A probability is the chance that the pair turns up if the map
grows by a tenth, which is less than its chance of being true. NETWORK may be - for stdin.

With --elution or --purifications it gives the co-complex network instead: each
plausible pair with its chance of sharing a complex, which --known improves.`,
		Example: `  ppilab links network.tsv --top 500 -o new.tsv
  ppilab links network.tsv --go go.gaf.gz --ontology go-basic.obo --protein TP53 --protein MDM2 --each 10
  ppilab links network.tsv -p enn-rl --pairs candidates.tsv`,
		Args: cobra.ArbitraryArgs,
		RunE: c.execute,
	}
	c.addPredictorFlags(cmd, "the `NAME` of a link predictor or kernel (default "+predict.FindLinks.Default()+")")
	flags := cmd.Flags()
	flags.IntVar(&c.query.Top, "top", 1000, "how many of the best new pairs to give")
	flags.IntVar(&c.query.Each, "each", 0, "give the best `N` partners of each --protein instead, or of every protein")
	c.addProteinFlags(cmd, "give only pairs with")
	flags.StringVar(&c.exclude, "exclude", "", "give no pair with a protein of this `FILE`")
	flags.IntVar(&c.query.MostPerProtein, "most-per-protein", 0, "let no protein into more than `N` pairs")
	flags.StringVar(&c.pairs, "pairs", "", "score the pairs of this `FILE` instead, in its order and with its other columns")
	flags.BoolVar(&c.audit, "audit", false, "score the network's own interactions instead, each while it is hidden, least supported first")
	flags.Float64Var(&c.query.MinProbability, "min-probability", 0, "leave out the pairs below this probability, `P`")
	flags.BoolVar(&c.calibrate, "calibrate", false, "give probabilities for any predictor, or fit those of --model to this network")
	flags.StringVar(&c.tested, "tested", "", "fit the probabilities to an assay, from a `FILE` of pairs and their outcomes")
	flags.StringVar(&c.fasta, "fasta", "", "also write the pairs' --sequences to `FILE`, as ColabFold reads complexes")
	markPaths(cmd, "pairs", "exclude", "tested")
	markOutputs(cmd, "fasta")
	for flag, rivals := range linkRivals {
		config.MarkRivals(cmd, flag, rivals...)
	}
	known, _ := interfaces.Known.Builtin()
	addKindFlag(cmd, &c.request, known)
	addInputFlags(cmd, &c.request)
	c.addReportFlag(cmd)
	c.addOutputFlag(cmd, ", .graphml, .cx2")
	return cmd
}

// linkRivals lists, for each flag that says which pairs to give, those that it leaves no room for.
var linkRivals = map[string][]string{
	"pairs": {"protein", "protein-file", "each", "exclude", "most-per-protein"},
	"each":  {"top"},
	"audit": {"pairs", "each", "exclude", "most-per-protein", "min-probability", "calibrate", "tested"},
}

func (c *linksCommand) execute(cmd *cobra.Command, args []string) error {
	if err := c.checkFlags(cmd); err != nil {
		return err
	}
	if err := c.check(cmd, args, output.Links); err != nil {
		return err
	}
	if c.fasta != "" {
		c.hostReads = append(c.hostReads, interfaces.Sequences)
	}
	data, err := c.start(cmd, predict.FindLinks)
	if err != nil {
		return err
	}
	table, partners, err := c.answer(cmd, data)
	if err != nil {
		return err
	}
	// Stdout comes last, since a reader such as head ends the program.
	if err := cmp.Or(c.keepTraining(cmd), c.writeFASTA(data, table)); err != nil {
		return err
	}
	return c.deliverWith(cmd, table, c.methods(), c.journal.Records(), func() error {
		links := report.Links{Method: c.method.Spec, Proteins: c.namedProteins(), Table: table, Partners: partners, InAssay: c.tested != "", Audit: c.audit}
		return c.writeReport(cmd, c.methods(), links.Section(c.journal.Records()))
	})
}

func (c *linksCommand) checkFlags(cmd *cobra.Command) error {
	for _, flag := range slices.Sorted(maps.Keys(linkRivals)) {
		for _, rival := range linkRivals[flag] {
			if cmd.Flag(flag).Changed && cmd.Flag(rival).Changed {
				return interfaces.Invalidf("--%s already says which pairs to score; leave out --%s", flag, rival)
			}
		}
	}
	switch q := c.query; {
	case q.Top < 1 || q.Top > predict.MaxTop:
		return interfaces.Invalidf("--top is from 1 to %d, not %d", predict.MaxTop, q.Top)
	case c.fasta != "" && !c.request.Has(interfaces.Sequences):
		return interfaces.Invalidf("--fasta needs the proteins' sequences; add --sequences FILE")
	}
	return cmp.Or(checkCount(cmd, "each"), checkCount(cmd, "most-per-protein"), checkProbability(c.query.MinProbability))
}

// checkCount refuses a number of rows that is out of range.
func checkCount(cmd *cobra.Command, flag string) error {
	if count, _ := cmd.Flags().GetInt(flag); cmd.Flag(flag).Changed && (count < 1 || count > predict.MaxTop) {
		return interfaces.Invalidf("--%s is from 1 to %d, not %d", flag, predict.MaxTop, count)
	}
	return nil
}

func checkProbability(least float64) error {
	if !(least >= 0 && least <= 1) {
		return interfaces.Invalidf("--min-probability is from 0 to 1, not %g", least)
	}
	return nil
}

func (c *linksCommand) answer(cmd *cobra.Command, data *interfaces.Dataset) (table, partners interfaces.Table, err error) {
	if err := c.readQuery(cmd); err != nil {
		return nil, nil, err
	}
	if err := c.query.CheckSize(c.env(), len(data.Proteins)); err != nil {
		return nil, nil, err
	}
	if m := c.method; data.Network.EdgeCount() == 0 && m.Model == nil && m.CheckSaves() == nil && !m.IsCoComplex() {
		return nil, nil, interfaces.Invalidf("%s has no interactions to learn from; apply a --model that was saved on another species, or name a kernel, as in -p interologs", m.Spec.Name)
	}
	if err := c.fit(cmd, data); err != nil {
		return nil, nil, err
	}
	if c.audit {
		table, err = c.auditTable(cmd, data)
		return table, nil, err
	}
	if c.method.IsCoComplex() && !cmd.Flag("top").Changed {
		c.query.Top = predict.MaxTop
	}
	c.method.Calibrates = c.calibrate
	return c.method.LinksAndPartners(cmd.Context(), data, c.query, c.partnersForReport(data))
}

// partnersForReport returns how many partners of every protein a report gets beside
// the list. They take another pass over all pairs, which is spared an outside plugin.
func (c *linksCommand) partnersForReport(data *interfaces.Dataset) int {
	if q := c.query; c.report == "" || len(c.plugins) > 0 || c.method.IsCoComplex() || q.Listed != nil || q.Proteins != nil || q.Each > 0 {
		return 0
	}
	return report.PartnersEach(data, c.query.Top)
}

// auditTable has every interaction, unless --protein or --top asks for fewer.
func (c *linksCommand) auditTable(cmd *cobra.Command, data *interfaces.Dataset) (interfaces.Table, error) {
	classifier, err := c.ownMethod(predict.AuditClassifier)
	if err != nil {
		return nil, err
	}
	table, err := c.method.Audit(cmd.Context(), data, classifier)
	if err != nil {
		return nil, err
	}
	if !config.Typed(cmd.Flag("top")) {
		c.query.Top = table.Len()
	}
	return c.query.FirstRows(data, table), nil
}

func (c *linksCommand) readQuery(cmd *cobra.Command) (err error) {
	defer c.showNotes()
	c.query.Proteins, err = c.chosenProteins(cmd, c.loaded)
	if err == nil && c.exclude != "" {
		c.query.Excluded, err = c.loaded.ProteinList(cmd.Context(), "exclude", c.exclude)
	}
	if q := c.query; err == nil && q.Proteins != nil && !slices.ContainsFunc(q.Proteins, func(p int32) bool { return !slices.Contains(q.Excluded, p) }) {
		err = interfaces.Invalidf("%s excludes every protein that was asked for", c.exclude)
	}
	if err == nil && c.pairs != "" {
		c.query.Listed, err = c.loaded.Pairs(cmd.Context(), c.pairs)
	}
	if err == nil && c.tested != "" {
		c.query.Tested, err = c.loaded.Tested(cmd.Context(), c.tested)
	}
	return err
}

func (c *linksCommand) writeFASTA(data *interfaces.Dataset, table interfaces.Table) error {
	if c.fasta == "" {
		return nil
	}
	var written, lacking int
	err := output.WriteFile(c.fasta, func(w io.Writer) (err error) {
		written, lacking, err = predict.WritePairedFASTA(w, data, table)
		return err
	})
	if err == nil {
		c.console().Sayf("wrote %d pairs of sequences to %s, and left out %d pairs that lack one", written, c.fasta, lacking)
	}
	return err
}
