package main

import (
	"context"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/ppilab/ppilab/framework/output"
	"github.com/ppilab/ppilab/framework/plugin/catalog"
	"github.com/ppilab/ppilab/framework/plugin/catalog/reference"
	"github.com/ppilab/ppilab/interfaces"
)

func newPlugins(a *app) *cobra.Command {
	return parent(&cobra.Command{Use: "plugins", GroupID: groupPlugins, Short: "List, describe, check and create plugins"},
		newPluginsList(a), newPluginsShow(a), newPluginsCheck(a), newPluginsNew(a), newPluginsInputs(a))
}

type pluginsListCommand struct {
	files
	kind string
}

func newPluginsList(a *app) *cobra.Command {
	c := &pluginsListCommand{files: files{app: a}}
	cmd := &cobra.Command{
		Use:   "list",
		Short: "List the plugins and presets",
		Example: `  ppilab plugins list --kind embedder
  ppilab plugins list --plugin my_kernel.py`,
		Args: cobra.NoArgs,
		RunE: c.execute,
	}
	cmd.Flags().StringVar(&c.kind, "kind", "", "list only this `KIND`: predictor, kernel, embedder or classifier")
	c.addOutputFlag(cmd, "")
	return cmd
}

func (c *pluginsListCommand) execute(cmd *cobra.Command, _ []string) error {
	kind := interfaces.Kind(strings.ToLower(c.kind))
	if kind != "" && !slices.Contains(interfaces.Kinds(), kind) {
		return interfaces.Invalidf("--kind is predictor, kernel, embedder or classifier, not %q", c.kind)
	}
	if err := c.checkOutputs(cmd, output.AnyTable); err != nil {
		return err
	}
	resolver, err := c.resolverOfAll(cmd.Context())
	if err != nil {
		return err
	}
	listings, err := resolver.DescribeAll()
	if err != nil {
		return err
	}
	listings = slices.DeleteFunc(listings, func(l catalog.Listing) bool { return kind != "" && l.Kind != kind })
	return c.deliver(cmd, reference.Table(listings), nil, nil)
}

// resolverOfAll also starts every entry point, which is otherwise left until it is named.
func (a *app) resolverOfAll(ctx context.Context) (*catalog.Resolver, error) {
	resolver, err := a.resolver(ctx)
	if err != nil {
		return nil, err
	}
	for _, name := range a.host.EntryPoints() {
		if _, err := resolver.Describe(name); err != nil {
			a.console().Sayf("left out %s: %v", name, err)
		}
	}
	return resolver, nil
}

func newPluginsShow(a *app) *cobra.Command {
	return &cobra.Command{
		Use:     "show NAME",
		Short:   "Describe a plugin or preset and its parameters",
		Example: "  ppilab plugins show enn-rl",
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			resolver, err := a.resolver(cmd.Context())
			if err != nil {
				return err
			}
			listing, err := resolver.Describe(args[0])
			if err != nil {
				return err
			}
			return reference.WriteText(os.Stdout, listing)
		},
	}
}
