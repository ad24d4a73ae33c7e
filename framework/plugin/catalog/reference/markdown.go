package reference

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ppilab/ppilab/framework/plugin/catalog"
	"github.com/ppilab/ppilab/interfaces"
)

const introduction = `# Plugin reference

<!-- Generated from the plugins' descriptions by "make docs". -->

` + "`ppilab plugins show NAME` prints the same. [Choosing methods](methods.md) explains parameters, parts and presets.\n"

var prose = strings.NewReplacer("*", `\*`, "<", `\<`, "|", `\|`)

// Markdown returns the reference page.
func Markdown(listings []catalog.Listing) string {
	var page strings.Builder
	page.WriteString(introduction + "\n| Kind | Names |\n|---|---|\n")
	byKind := map[interfaces.Kind][]catalog.Listing{}
	for _, l := range listings {
		byKind[l.Kind] = append(byKind[l.Kind], l)
	}
	for _, kind := range interfaces.Kinds() {
		var links []string
		for _, l := range byKind[kind] {
			links = append(links, fmt.Sprintf("[%s](#%s)", l.Name, l.Name))
		}
		fmt.Fprintf(&page, "| %s | %s |\n", kind, strings.Join(links, ", "))
	}
	for _, kind := range interfaces.Kinds() {
		fmt.Fprintf(&page, "\n## %s%ss\n", strings.ToUpper(string(kind[:1])), kind[1:])
		for _, l := range byKind[kind] {
			writeSection(&page, l)
		}
	}
	return page.String()
}

func writeSection(page *strings.Builder, l catalog.Listing) {
	fmt.Fprintf(page, "\n### %s\n\n%s.\n", l.Name, prose.Replace(strings.TrimSuffix(l.Summary, ".")))
	if l.Preset != nil {
		fmt.Fprintf(page, "\n%s\n", presetOf(l))
		return
	}
	for _, paragraph := range slices.DeleteFunc([]string{l.Details, reads(l), abilities(l), citation(l)}, func(p string) bool { return p == "" }) {
		fmt.Fprintf(page, "\n%s\n", prose.Replace(paragraph))
	}
	if len(l.Params) > 0 {
		page.WriteString("\n| Parameter | Type | Default | Meaning |\n|---|---|---|---|\n")
	}
	for _, p := range l.Params {
		fmt.Fprintf(page, "| `%s` | %s | `%s` | %s |\n", p.Name, prose.Replace(allowed(p)), p.Default, prose.Replace(p.Help))
	}
}
