package main

import (
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/ppilab/ppilab/framework/config"
	"github.com/ppilab/ppilab/framework/enrich"
	"github.com/ppilab/ppilab/framework/input"
	"github.com/ppilab/ppilab/framework/output"
	"github.com/ppilab/ppilab/framework/output/provenance"
	"github.com/ppilab/ppilab/interfaces"
)

// allAnnotated is the value of --background that names no file.
const allAnnotated = "annotated"

type enrichCommand struct {
	files
	background string
	top        int
	circular   bool
}

func newEnrich(a *app) *cobra.Command {
	c := &enrichCommand{files: files{app: a}}
	cmd := &cobra.Command{
		Use:     "enrich COMPLEXES --go FILE --ontology FILE (--network FILE | --background FILE|annotated)",
		GroupID: groupPredict,
		Short:   "Find the GO terms that each complex's members share",
		Long: `List each complex's best GO terms in each aspect: process (P), function (F) and component (C).

p is the upper tail of the hypergeometric distribution, and p_corrected is
Benjamini and Hochberg's correction over all the terms of the complex's members.
Only the annotated proteins of the background count. The background is the
network's proteins, unless --background names another.

With --known, each complex's best match is shown too.

Enrichment is no evidence for complexes that were predicted with GO. The column
circular marks them. Arrow and Parquet results record this; for other files it
is empty unless you give --circular or --circular=false.`,
		Example: `  ppilab enrich found.arrow --network network.tsv --go go.gaf.gz --ontology go-basic.obo
  ppilab enrich found.gmt --background annotated --go go.gaf.gz --ontology go-basic.obo --known corum.txt --top 1`,
		Args: cobra.ExactArgs(1),
		RunE: c.execute,
	}
	flags := cmd.Flags()
	flags.StringVar(&c.background, "background", "", "a `FILE` of the proteins that could have been found, one a line, or annotated for all in --go")
	flags.IntVar(&c.top, "top", 3, "the number of terms in each aspect; 0 for all")
	flags.BoolVar(&c.circular, "circular", false, "whether the complexes were predicted with GO, if their file does not say")
	markPaths(cmd, "background")
	addKnownFlags(cmd, &c.request)
	addInputFlags(cmd, &c.request)
	cmd.Flag("network").Usage = "the network `FILE`, whose proteins are the background"
	cmd.Flag("min-size").Usage = "the fewest members of a known complex"
	for _, kind := range input.Kinds() {
		cmd.Flag(string(kind.Name)).Hidden = unreadByEnrich(kind.Name)
	}
	cmd.Flag(config.DataFlag).Hidden = true
	c.addOutputFlag(cmd, "")
	return cmd
}

// backgrounds are the inputs whose proteins could have been found, as a network's could.
var backgrounds = []interfaces.Input{interfaces.Elution, interfaces.Purifications}

// unreadByEnrich reports whether an input is accepted only so that a config file can serve every command.
func unreadByEnrich(in interfaces.Input) bool {
	return in != interfaces.GO && in != interfaces.Known && !slices.Contains(backgrounds, in)
}

func (c *enrichCommand) execute(cmd *cobra.Command, args []string) error {
	if err := c.check(cmd); err != nil {
		return err
	}
	c.request.ComplexesFollow = true
	data, err := c.load(cmd)
	if err != nil {
		return err
	}
	complexes, err := c.loaded.Complexes(cmd.Context(), args[0])
	if err != nil {
		return err
	}
	c.showNotes()
	origin, err := c.origin(cmd, args[0])
	if err != nil {
		return err
	}
	result, err := enrich.Test(cmd.Context(), c.env(), data, complexes, c.top)
	if err != nil {
		return err
	}
	c.console().Sayf("the background is %d annotated proteins", result.Population)
	return c.deliver(cmd, result.Table(origin), nil, nil)
}

// check also makes the background the dataset's proteins.
func (c *enrichCommand) check(cmd *cobra.Command) error {
	r := &c.request
	switch {
	case !r.Has(interfaces.GO) || r.Ontology == "":
		return interfaces.Invalidf("enrichment needs both --go FILE and --ontology FILE")
	case len(r.Networks) == 0 && !slices.ContainsFunc(backgrounds, r.Has) && c.background == "":
		return interfaces.Invalidf("name the background: --network FILE, --background FILE or --background %s", allAnnotated)
	case c.top < 0:
		return interfaces.Invalidf("--top is 0 or more, not %d", c.top)
	}
	if err := c.checkOutputs(cmd, output.AnyTable); err != nil {
		return err
	}
	r.KeepCircular = true
	*r = r.Without(slices.DeleteFunc(r.Given(), func(in interfaces.Input) bool { return !unreadByEnrich(in) })...)
	if c.background != "" {
		*r = r.Without(backgrounds...)
	}
	if c.background == allAnnotated || !config.Typed(cmd.Flag("background")) && filepath.Base(c.background) == allAnnotated {
		r.Networks, r.Proteins, r.AllAnnotated = nil, "", true
	} else if c.background != "" {
		r.Networks, r.Proteins = nil, c.background
	}
	return nil
}

func (c *enrichCommand) origin(cmd *cobra.Command, path string) (enrich.Origin, error) {
	made, err := provenance.OfFile(cmd.Context(), path)
	origin := enrich.OriginOfRun(made)
	switch {
	case err != nil:
		return origin, err
	case origin == enrich.WithGO || c.circular:
		c.console().Sayf("these complexes were predicted with GO, so their enrichment is no evidence for them")
		return enrich.WithGO, nil
	case cmd.Flag("circular").Changed:
		return enrich.WithoutGO, nil
	case origin == enrich.Unknown:
		c.console().Sayf("%s does not say whether it was predicted with GO; if it was, enrichment is no evidence for it (--circular)", path)
	}
	return origin, nil
}
