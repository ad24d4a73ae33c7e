package main

import (
	"github.com/spf13/cobra"

	"github.com/ppilab/ppilab/framework/output"
	"github.com/ppilab/ppilab/framework/plugin/catalog"
	"github.com/ppilab/ppilab/framework/plugin/conformance"
)

type pluginsCheckCommand struct{ files }

func newPluginsCheck(a *app) *cobra.Command {
	c := &pluginsCheckCommand{files{app: a}}
	cmd := &cobra.Command{
		Use:   "check NAME_OR_PATH...",
		Short: "Check that a plugin keeps the promises of its role",
		Long: `Check, on synthetic data, that a plugin keeps the promises of its role.

A path has a slash or ends in .py, and stands for every plugin in that file.
The exit status is 1 if any check fails.`,
		Example: `  ppilab plugins check my_embedder.py
  ppilab plugins check ./my-kernel
  ppilab plugins check svcc --set svcc.embedder=hope`,
		Args: cobra.MinimumNArgs(1),
		RunE: c.execute,
	}
	c.addOutputFlag(cmd, "")
	return cmd
}

func (c *pluginsCheckCommand) execute(cmd *cobra.Command, args []string) (err error) {
	if err := c.checkOutputs(cmd, output.AnyTable); err != nil {
		return err
	}
	suite := conformance.Suite{Run: c.run}
	if suite.Settings, err = catalog.ParseSettings(c.settings...); err != nil {
		return err
	}
	if suite.Host, err = c.hostOptions(); err != nil {
		return err
	}
	var all conformance.Results
	for _, target := range args {
		results, err := suite.Check(cmd.Context(), target)
		if err != nil {
			return err
		}
		all = append(all, results...)
	}
	if err := c.deliver(cmd, all.Table(), nil, nil); err != nil {
		return err
	}
	return all.Err()
}
