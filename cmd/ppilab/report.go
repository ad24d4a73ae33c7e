package main

import (
	"fmt"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/ppilab/ppilab/framework/output/report"
	"github.com/ppilab/ppilab/framework/predict"
	"github.com/ppilab/ppilab/interfaces"
)

func (f *files) addReportFlag(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.report, "report", "", "also write a report to `FILE`.html")
	markOutputs(cmd, "report")
}

// namedProteins returns the data with the names that a reader can look its proteins up by.
func (f *files) namedProteins() report.Proteins {
	return report.Proteins{Data: f.loaded.Dataset, GeneNames: f.loaded.GeneNames(), OtherNames: f.loaded.OtherNames(), CoComplex: f.coComplex}
}

func (f *files) writeReport(cmd *cobra.Command, methods []predict.Method, section report.Section) error {
	r := f.request
	main := slices.Concat(r.Networks, r.Inputs[interfaces.Purifications], r.Inputs[interfaces.Elution])
	title := cmd.CommandPath() + ": " + filepath.Base(append(main, r.Paths()...)[0])
	if len(main) > 1 {
		title += fmt.Sprintf(" and %d more", len(main)-1)
	}
	return f.writePage(cmd, title, methods, section)
}

func (f *files) page(cmd *cobra.Command, title string, methods []predict.Method, sections ...report.Section) report.Page {
	return report.Page{Title: title, Sections: sections, Command: f.commandToRepeat(cmd), Run: f.provenance(cmd, methods), Notes: f.loaded.Notes}
}

func (f *files) writePage(cmd *cobra.Command, title string, methods []predict.Method, sections ...report.Section) error {
	if err := f.page(cmd, title, methods, sections...).WriteHTML(f.report); err != nil {
		return err
	}
	f.console().Sayf("wrote the report to %s", f.report)
	return nil
}
