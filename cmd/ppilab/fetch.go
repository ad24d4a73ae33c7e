package main

import (
	"cmp"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/ppilab/ppilab/framework/fetch"
)

type fetchCommand struct {
	*app
	fetcher fetch.Fetcher
}

func newFetch(a *app) *cobra.Command {
	c := &fetchCommand{app: a}
	cmd := &cobra.Command{
		Use:     "fetch SPECIES|go",
		GroupID: groupFiles,
		Short:   "Download a species' public network, complexes and annotations",
		Long: `Download STRING's physical network and names, Complex Portal, the Gene Ontology and
its annotations into a folder, with a config file that names them all.

SPECIES is yeast, human, mouse, rat, zebrafish, fly, worm, arabidopsis, pombe, or any
NCBI taxon of STRING; GO annotates only the model organisms. "go" is the ontology alone.
Files that are already there are not fetched again, and a broken download is resumed.`,
		Example: `  ppilab fetch yeast
  ppilab complexes --config yeast/ppilab.yaml
  ppilab fetch mouse --release 12.0`,
		Args: cobra.ExactArgs(1),
		RunE: c.execute,
	}
	cmd.Flags().StringVarP(&c.fetcher.Folder, "output", "o", "", "the `FOLDER` to download into (default named as the argument)")
	cmd.Flags().StringVar(&c.fetcher.Mirror, "mirror", "", "fetch https://HOST/PATH from `ADDRESS`/HOST/PATH instead")
	cmd.Flags().StringVar(&c.fetcher.Release, "release", fetch.DefaultRelease, "STRING's `RELEASE`")
	markPaths(cmd, "output")
	return cmd
}

func (c *fetchCommand) execute(cmd *cobra.Command, args []string) error {
	c.fetcher.Folder = cmp.Or(c.fetcher.Folder, args[0])
	c.fetcher.Sayf, c.fetcher.Progress = c.console().Sayf, c.env().Progress
	if err := c.fetcher.Fetch(cmd.Context(), args[0]); err != nil {
		return err
	}
	c.console().Sayf("done; use the files with --config %s", filepath.Join(c.fetcher.Folder, fetch.ConfigName))
	return nil
}
