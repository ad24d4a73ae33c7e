package main

import (
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// The sections that set a command's many flags about files apart from its own.
const (
	dataSection    = "Further data"
	readingSection = "Reading files"
	sectionNote    = "ppilab-section"
)

// addSection adds flags that the help lists under a title of their own.
func addSection(cmd *cobra.Command, title string, add func(*cobra.Command)) {
	section := &cobra.Command{}
	add(section)
	section.Flags().VisitAll(func(flag *pflag.Flag) {
		cmd.Flags().AddFlag(flag)
		_ = cmd.Flags().SetAnnotation(flag.Name, sectionNote, []string{title})
	})
}

func showHelpSections(root *cobra.Command) {
	cobra.AddTemplateFunc("bySection", func(flags *pflag.FlagSet) (text string) {
		for _, title := range []string{"", dataSection, readingSection} {
			var section pflag.FlagSet
			flags.VisitAll(func(flag *pflag.Flag) {
				if strings.Join(flag.Annotations[sectionNote], "") == title {
					section.AddFlag(flag)
				}
			})
			if title != "" && section.HasAvailableFlags() {
				text += "\n" + title + ":\n"
			}
			text += section.FlagUsages()
		}
		return text
	})
	root.SetUsageTemplate(strings.Replace(root.UsageTemplate(), ".LocalFlags.FlagUsages", "bySection .LocalFlags", 1))
}
