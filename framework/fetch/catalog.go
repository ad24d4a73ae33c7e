// Package fetch downloads public networks, complexes and annotations into a
// folder, with a config file that names them and a record of where they are from.
package fetch

import (
	"fmt"
	"path"
	"regexp"
	"strings"

	"github.com/ppilab/ppilab/framework/input/species"
	"github.com/ppilab/ppilab/interfaces"
)

// A download is one public file.
type download struct {
	address, licence string
	format           string // that its content must turn out to have
	flag             string // that takes it
	// optional files do not exist for every species.
	optional bool
}

func (d download) name() string { return path.Base(d.address) }

const attribution = "CC BY 4.0"

var ontology = download{address: "https://purl.obolibrary.org/obo/go/go-basic.obo", licence: attribution, format: "obo", flag: "ontology"}

// annotated holds the species whose annotations' address is known, by taxon.
var annotated = map[string]struct{ stringTaxon, gaf string }{
	"559292": {"4932", "YEAST-mod"},
	"9606":   {"9606", "HUMAN-uniprot"},
}

var taxonNumber = regexp.MustCompile(`^[1-9]\d*$`)

// downloads returns the files for "go", a species' name or an NCBI taxon.
func downloads(name string) ([]download, error) {
	if strings.EqualFold(name, "go") {
		return []download{ontology}, nil
	}
	taxon := species.Parse(name)
	if !taxonNumber.MatchString(taxon) {
		return nil, interfaces.Invalidf("cannot fetch %q; choose yeast, human, go, or a species of STRING by its NCBI taxon, such as 10090", name)
	}
	known, hasAnnotations := annotated[taxon]
	stringTaxon := taxon
	if hasAnnotations {
		stringTaxon = known.stringTaxon
	} else if taxonNumber.MatchString(name) {
		stringTaxon = name // STRING may file the species under this strain
	}
	fromSTRING := func(kind, format, flag string) download {
		address := fmt.Sprintf("https://stringdb-downloads.org/download/%[1]s.v12.0/%[2]s.%[1]s.v12.0.txt.gz", kind, stringTaxon)
		return download{address: address, licence: attribution, format: format, flag: flag}
	}
	files := []download{
		fromSTRING("protein.physical.links.detailed", "string", "network"),
		fromSTRING("protein.info", "string-info", "names"),
		fromSTRING("protein.aliases", "string-aliases", "aliases"),
		{
			address: "https://ftp.ebi.ac.uk/pub/databases/intact/complex/current/complextab/" + taxon + ".tsv",
			licence: "CC0", format: "complexportal", flag: "known", optional: !hasAnnotations,
		},
	}
	if hasAnnotations {
		address := "https://current.geneontology.org/annotations/gaf/" + known.gaf + ".gaf.gz"
		files = append(files, download{address: address, licence: attribution, format: "gaf", flag: "go"}, ontology)
	}
	return files, nil
}

// networkSettings follow the network in the config file.
const networkSettings = `# STRING's combined score includes curated complexes, so only experiments count.
channels: experimental
# STRING's medium confidence.
min-score: 0.4
`

// configText returns a config file that passes each file to its flag.
func configText(files []download) string {
	text := "# For ppilab's --config. " + recordName + " says where the files are from.\n"
	for _, file := range files {
		text += fmt.Sprintf("%s: %s\n", file.flag, file.name())
		if file.flag == "network" {
			text += networkSettings
		}
	}
	return text
}
