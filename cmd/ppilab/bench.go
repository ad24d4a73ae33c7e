package main

import (
	"context"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/ppilab/ppilab/framework/evaluate/study"
	"github.com/ppilab/ppilab/interfaces"
)

type benchCommand struct {
	*app
	folder string
}

func newBench(a *app) *cobra.Command {
	c := &benchCommand{app: a}
	cmd := parent(&cobra.Command{
		Use:     "bench",
		GroupID: groupCompare,
		Short:   "Run a whole study from one config, and write its tables and report",
		Long: `Run a whole study from one config, and write its tables and report.

A study is made of cells: one method, on one split of one data set, in one repeat.
Each result is kept in the folder, so a run resumes where the last one stopped, and
only what has changed runs again. A config can be as short as this:

  datasets:
    - {name: yeast, network: yeast.tsv}
  links:
    splits: [random:0.1, sparse:0.25]
    methods: [stack, l3, enn-rl]`,
		Example: `  ppilab bench run study.yaml -o study/`,
	},
		c.command("run CONFIG", "Run the cells that have no result yet, and write the report", 1, c.runAll),
		c.command("plan CONFIG", "Check the config, and list the cells with their status", 1, c.list),
		c.command("cell CONFIG NUMBER", "Run one cell of the plan, as a job on a cluster", 2, c.runOne),
		c.command("collect CONFIG", "Write the report of the cells that are finished", 1, c.collect))
	cmd.PersistentFlags().StringVarP(&c.folder, "output", "o", "", "the study's `FOLDER`")
	markPaths(cmd, "output")
	return cmd
}

func (c *benchCommand) command(use, short string, arguments int, act func(context.Context, *study.Plan) error) *cobra.Command {
	return &cobra.Command{
		Use: use + " -o FOLDER", Short: short, Args: cobra.ExactArgs(arguments),
		RunE: func(cmd *cobra.Command, args []string) error {
			plan, err := c.plan(cmd, args)
			if err != nil {
				return err
			}
			return act(cmd.Context(), plan)
		},
	}
}

func (c *benchCommand) plan(cmd *cobra.Command, args []string) (plan *study.Plan, err error) {
	if c.folder == "" {
		return nil, interfaces.Invalidf("name the study's folder, as in: -o study/")
	}
	setup := study.Setup{Folder: c.folder, Run: c.run, Settings: c.settings, Listener: c.console().Hear}
	if len(args) > 1 {
		if setup.Cell, err = strconv.Atoi(args[1]); err != nil || setup.Cell < 1 {
			return nil, interfaces.Invalidf("%q is no cell; they are numbered from 1, and `ppilab bench plan` lists them", args[1])
		}
	}
	if setup.Host, err = c.hostOptions(); err != nil {
		return nil, err
	}
	read, err := study.Read(args[0])
	if err != nil {
		return nil, err
	}
	if read.Seed != nil && !cmd.Flag("seed").Changed {
		setup.Run.Seed = *read.Seed
	}
	return read.Plan(cmd.Context(), setup)
}

func (c *benchCommand) runAll(ctx context.Context, plan *study.Plan) error {
	if err := plan.CheckFolder(); err != nil {
		return err
	}
	if err := plan.Run(ctx); err != nil {
		return err
	}
	return c.collect(ctx, plan)
}

func (c *benchCommand) list(_ context.Context, plan *study.Plan) error { return c.print(plan.Cells()) }

func (c *benchCommand) runOne(ctx context.Context, plan *study.Plan) error {
	if err := plan.Run(ctx); err != nil {
		return err
	}
	return plan.Err()
}

func (c *benchCommand) collect(_ context.Context, plan *study.Plan) error {
	if err := plan.Collect(c.console().Show); err != nil {
		return err
	}
	return plan.Err()
}
