package main

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/ppilab/ppilab/framework/plugin/scaffold"
	"github.com/ppilab/ppilab/interfaces"
)

type pluginsNewCommand struct {
	*app
	kind, language, source string
}

func newPluginsNew(a *app) *cobra.Command {
	c := &pluginsNewCommand{app: a}
	cmd := &cobra.Command{
		Use:   "new --kind KIND --lang go|python DIR",
		Short: "Write a working plugin with its test",
		Long:  "Write a working plugin with its test into a folder, after which it is named.",
		Example: `  ppilab plugins new --kind embedder --lang python my-embedder
  ppilab plugins new --kind kernel --lang go my-kernel`,
		Args: cobra.ExactArgs(1),
		RunE: c.execute,
	}
	flags := cmd.Flags()
	flags.StringVar(&c.kind, "kind", "", "the `KIND` of plugin: predictor, kernel, embedder or classifier")
	flags.StringVar(&c.language, "lang", scaffold.Python, "go or python")
	flags.StringVar(&c.source, "source", "", "the `FOLDER` of ppilab's source, for a Go plugin (default the one that this program came from)")
	markPaths(cmd, "source")
	return cmd
}

func (c *pluginsNewCommand) execute(cmd *cobra.Command, args []string) error {
	resolver, err := c.resolver(cmd.Context())
	if err != nil {
		return err
	}
	project := scaffold.Project{
		Name:     scaffold.NameFor(args[0], resolver.Names()),
		Kind:     interfaces.Kind(strings.ToLower(c.kind)),
		Language: strings.ToLower(c.language),
		Source:   cmp.Or(c.source, scaffold.FindSource()),
	}
	if err := project.Write(args[0]); err != nil {
		return err
	}
	_, err = fmt.Printf("Wrote the %s %s to %s. In that folder, run:\n\n  %s\n", project.Kind, project.Name, args[0], strings.Join(project.Steps(), "\n  "))
	return err
}
