package main

import (
	"os"
	"path/filepath"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/ppilab/ppilab/framework/input"
	"github.com/ppilab/ppilab/framework/predict"
	"github.com/ppilab/ppilab/interfaces"
)

func newSplit(a *app) *cobra.Command {
	return parent(&cobra.Command{
		Use:     "split",
		GroupID: groupCompare,
		Short:   "Write the splits of an evaluation, for other tools to train on",
	}, newSplitOf(a, predict.FindLinks, &cobra.Command{
		Use:   "links NETWORK... -o FOLDER",
		Short: "Write the training and test interactions of each repeat",
		Long: `Write the very splits that "ppilab evaluate links" makes with the same flags and seed.

FOLDER/1, FOLDER/2 and so on each hold train.tsv, test.tsv, proteins.txt and, if there
is a validation set, valid.tsv. With --negatives, test.tsv holds those too, with labels.

` + splitsHelp,
		Example: `  ppilab split links network.tsv -o splits
  ppilab evaluate links network.tsv -p stack --predicted 'splits/{repeat}/other.tsv'
  ppilab evaluate links splits/1/train.tsv --test splits/1/test.tsv -p stack`,
	}), newSplitOf(a, predict.FindComplexes, &cobra.Command{
		Use:   "complexes NETWORK... --known FILE -o FOLDER",
		Short: "Write the training and test complexes of each fold",
		Long: `Write the very folds that "ppilab evaluate complexes" makes with the same flags and seed.

FOLDER/REPEAT/FOLD holds train.gmt and test.gmt.`,
		Example: `  ppilab split complexes network.tsv --known complexes.gmt -o folds
  ppilab evaluate complexes network.tsv --known complexes.gmt --predicted 'folds/1/{fold}/other.txt'`,
	}))
}

type splitCommand struct{ evaluation }

func newSplitOf(a *app, job predict.Job, cmd *cobra.Command) *cobra.Command {
	c := &splitCommand{newEvaluation(a, job)}
	cmd.Args, cmd.RunE = cobra.ArbitraryArgs, c.execute
	c.addSplitFlags(cmd)
	cmd.Flags().StringVarP(&c.folder, "output", "o", "", "the `FOLDER` to write to")
	markPaths(cmd, "output")
	return cmd
}

func (c *splitCommand) execute(cmd *cobra.Command, args []string) error {
	if c.folder == "" {
		return interfaces.Invalidf("name the folder to write to, as in: -o splits/")
	}
	// Another tool's results may lie beside the old splits, and would not fit new ones.
	if _, err := os.Stat(filepath.Join(c.folder, "1")); err == nil {
		return interfaces.Invalidf("%s already holds splits; remove them, or choose another folder", c.folder)
	}
	if err := takeNetworks(cmd, args, &c.request); err != nil {
		return err
	}
	design, err := c.design(cmd)
	if err != nil {
		return err
	}
	if design, err = design.Settled(false); err != nil {
		return err
	}
	request, judged := design.Reading()
	if c.loaded, err = input.LoadJudged(cmd.Context(), request, judged); err != nil {
		return err
	}
	bench, err := design.On(cmd.Context(), c.env(), c.loaded)
	if err != nil {
		return err
	}
	c.showNotes()
	if c.asked.Repeats == nil {
		c.repeats = design.DefaultRepeats()
	}
	splits := c.repeats * design.Folds()
	for repeat := 1; repeat <= splits; repeat++ {
		if err := bench.Write(cmd.Context(), filepath.Join(c.folder, strconv.Itoa(repeat)), repeat); err != nil {
			return err
		}
		c.env().Progress("splits", repeat, splits)
	}
	c.console().Sayf("wrote the splits 1 to %d (%s) to %s", splits, bench.Split, c.folder)
	return nil
}
