package main

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/ppilab/ppilab/framework/demo"
	"github.com/ppilab/ppilab/framework/output"
)

type demoCommand struct {
	files
	folder string
}

func newDemo(a *app) *cobra.Command {
	c := &demoCommand{files: files{app: a}}
	cmd := &cobra.Command{
		Use:     "demo",
		GroupID: groupPredict,
		Short:   "Try the main jobs on a synthetic interactome",
		Long: `Generate a synthetic interactome with planted complexes, predict its interactions
and complexes, measure both, and write a report. The files stay, for you to go on with.`,
		Example: "  ppilab demo\n  ppilab links ppilab-demo/network.tsv --top 10",
		Args:    cobra.NoArgs,
		RunE:    c.execute,
	}
	cmd.Flags().StringVarP(&c.folder, "folder", "o", "ppilab-demo", "write the files to `DIR`")
	return cmd
}

func (c *demoCommand) execute(cmd *cobra.Command, _ []string) (err error) {
	if c.request, err = demo.Prepare(c.folder, c.run.Seed); err != nil {
		return err
	}
	c.console().Sayf("wrote a synthetic interactome to %s; none of it is biology", c.folder)
	if _, err := c.load(cmd); err != nil {
		return err
	}
	resolver, err := c.resolver(cmd.Context())
	if err != nil {
		return err
	}
	result, err := demo.Run(cmd.Context(), c.env(), c.namedProteins(), resolver, c.method)
	if err != nil {
		return err
	}
	for _, step := range result.Steps {
		c.console().Settle()
		fmt.Printf("\n%s\n", step.Title)
		if err := output.WriteAligned(os.Stdout, step.Table); err != nil {
			return err
		}
	}
	fmt.Println()
	c.report = filepath.Join(c.folder, "report.html")
	return c.writePage(cmd, "ppilab on a synthetic interactome", result.Methods, result.Sections...)
}
