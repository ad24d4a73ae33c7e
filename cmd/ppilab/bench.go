package main

import (
	"strconv"

	"github.com/spf13/cobra"

	"github.com/ppilab/ppilab/framework/evaluate/study"
	"github.com/ppilab/ppilab/interfaces"
)

type benchCommand struct {
	*app
	folder string
	rerun  []string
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
		c.withRerun(benchStep("run CONFIG", "Run the cells that have no current result, and write the report", cobra.ExactArgs(1), c.runAll)),
		benchStep("plan CONFIG", "Check the config, and list the cells with their status", cobra.ExactArgs(1), c.list),
		c.withRerun(benchStep("cell CONFIG NUMBER", "Run one cell of the plan, as a job on a cluster", cobra.ExactArgs(2), c.runOne)),
		benchStep("collect [CONFIG]", "Write the report of the cells that are finished; without CONFIG, from the folder alone", cobra.MaximumNArgs(1), c.collect))
	cmd.PersistentFlags().StringVarP(&c.folder, "output", "o", "", "the study's `FOLDER`")
	markPaths(cmd, "output")
	return cmd
}

func benchStep(use, short string, args cobra.PositionalArgs, run func(*cobra.Command, []string) error) *cobra.Command {
	return &cobra.Command{Use: use + " -o FOLDER", Short: short, Args: args, RunE: run}
}

func (c *benchCommand) withRerun(cmd *cobra.Command) *cobra.Command {
	cmd.Flags().StringArrayVar(&c.rerun, "rerun", nil, "first delete the results of the method, or of all with the part, called `NAME`; repeatable")
	return cmd
}

// setUp reads the config, if there is one, and starts the plugins.
func (c *benchCommand) setUp(cmd *cobra.Command, args []string) (read *study.Study, setup study.Setup, err error) {
	if c.folder == "" {
		return nil, setup, interfaces.Invalidf("name the study's folder, as in: -o study/")
	}
	if len(args) == 0 {
		setup, err = c.studySetup(cmd, c.folder)
		return nil, setup, err
	}
	if read, err = study.Read(args[0]); err != nil {
		return nil, setup, err
	}
	if read.Seed != nil && !cmd.Flag("seed").Changed {
		c.run.Seed = *read.Seed
	}
	if setup, err = c.studySetup(cmd, c.folder, read.Plugins...); err == nil && len(args) > 1 {
		if setup.Cell, err = strconv.Atoi(args[1]); err != nil || setup.Cell < 1 {
			err = interfaces.Invalidf("%q is no cell; they are numbered from 1, and `ppilab bench plan` lists them", args[1])
		}
	}
	return read, setup, err
}

// plan refuses all that a cell would, and then stops the plugins: each cell starts its own.
func (c *benchCommand) plan(cmd *cobra.Command, args []string) (*study.Plan, error) {
	read, setup, err := c.setUp(cmd, args)
	if err != nil {
		return nil, err
	}
	plan, err := read.Plan(cmd.Context(), setup)
	if err != nil {
		return nil, err
	}
	c.host.Close()
	return plan, plan.CheckLeaks(cmd.Context())
}

func (c *benchCommand) list(cmd *cobra.Command, args []string) error {
	plan, err := c.plan(cmd, args)
	if err != nil {
		return err
	}
	return c.print(plan.Cells())
}

func (c *benchCommand) runAll(cmd *cobra.Command, args []string) error {
	plan, err := c.plan(cmd, args)
	if err != nil {
		return err
	}
	if err := plan.CheckFolder(); err != nil {
		return err
	}
	if err := plan.Run(cmd.Context(), c.rerun); err != nil {
		return err
	}
	return c.write(cmd, plan.Results())
}

func (c *benchCommand) runOne(cmd *cobra.Command, args []string) error {
	plan, err := c.plan(cmd, args)
	if err != nil {
		return err
	}
	if err := plan.Run(cmd.Context(), c.rerun); err != nil {
		return err
	}
	return plan.Err()
}

func (c *benchCommand) collect(cmd *cobra.Command, args []string) error {
	read, setup, err := c.setUp(cmd, args)
	var plan *study.Plan
	if err == nil && read != nil {
		plan, err = read.Plan(cmd.Context(), setup)
	}
	if plan == nil || err != nil {
		return c.collectFolder(cmd, read, err)
	}
	if plan.Err() != nil {
		if earlier, err := study.Open(cmd.Context(), c.env(), c.folder, c.host); err == nil && earlier.Predates(plan) {
			c.console().Sayf("this release lays the study out in another way, so it is reported as it was last collected")
			return c.write(cmd, earlier)
		}
	}
	if plan.Results().Empty() { // an earlier report stays
		return plan.Err()
	}
	if err := plan.CheckFolder(); err != nil {
		return err
	}
	return c.write(cmd, plan.Results())
}

// collectFolder needs no data or plugins. So it also serves a config whose own are gone.
func (c *benchCommand) collectFolder(cmd *cobra.Command, read *study.Study, failure error) error {
	if read == nil && failure != nil {
		return failure
	}
	results, err := study.Open(cmd.Context(), c.env(), c.folder, c.host)
	if read != nil {
		if err != nil || !results.HasConfig(read) {
			return failure
		}
		c.console().Sayf("%v\nThe folder holds this study, so it is reported as it was last collected", failure)
	} else if err != nil {
		return err
	}
	return c.write(cmd, results)
}

func (c *benchCommand) write(cmd *cobra.Command, results *study.Results) error {
	return results.Write(c.commandToRepeat(cmd, "output"), c.console().Show)
}
