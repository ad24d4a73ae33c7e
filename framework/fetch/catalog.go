// Package fetch downloads public networks, complexes and annotations into a
// folder, with a config file that names them and a record of where they are from.
package fetch

import (
	"cmp"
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

// annotations names the Gene Ontology's file for each model organism, by taxon.
var annotations = map[string]string{
	yeast: "YEAST-mod", human: "HUMAN-uniprot", "10090": "MOUSE-mod", "10116": "RAT-mod", "7955": "DANRE-mod", "7227": "DROME-mod",
	"6239": "CAEEL-mod", "3702": "ARATH-mod", "284812": "SCHPO-mod", "44689": "DICDI-mod",
	"9031": "CHICK-uniprot", "9615": "CANLF-uniprot", "9823": "PIG-uniprot", "9913": "BOVIN-uniprot",
}

const yeast, yeastInSTRING, human = "559292", "4932", "9606"

// DefaultRelease is STRING's newest.
const DefaultRelease = "12.5"

var releaseName = regexp.MustCompile(`^v?(\d+)(\.\d+[a-z]?)?$`)

var taxonNumber = regexp.MustCompile(`^[1-9]\d*$`)

// downloads returns the files for "go", a species' name or an NCBI taxon.
func downloads(name, release string) ([]download, error) {
	if strings.EqualFold(name, "go") {
		return []download{ontology}, nil
	}
	taxon := species.Parse(name)
	if !taxonNumber.MatchString(taxon) {
		return nil, interfaces.Invalidf("cannot fetch %q; choose yeast, human, go, a model organism such as mouse, or any species of STRING by its NCBI taxon", name)
	}
	version := releaseName.FindStringSubmatch(cmp.Or(release, DefaultRelease))
	if version == nil {
		return nil, interfaces.Invalidf("--release takes one of STRING's, such as 12.0, not %q", release)
	}
	release = version[1] + cmp.Or(version[2], ".0")
	gaf, hasAnnotations := annotations[taxon]
	stringTaxon := taxon
	if taxon == yeast {
		stringTaxon = yeastInSTRING
	} else if !hasAnnotations && taxonNumber.MatchString(name) {
		stringTaxon = name // STRING may file the species under this strain
	}
	fromSTRING := func(kind, format, flag string) download {
		address := fmt.Sprintf("https://stringdb-downloads.org/download/%[1]s.v%[3]s/%[2]s.%[1]s.v%[3]s.txt.gz", kind, stringTaxon, release)
		return download{address: address, licence: attribution, format: format, flag: flag}
	}
	files := []download{
		fromSTRING("protein.physical.links.detailed", "string", "network"),
		fromSTRING("protein.info", "string-info", "names"),
		fromSTRING("protein.aliases", "string-aliases", "aliases"),
		{
			address: "https://ftp.ebi.ac.uk/pub/databases/intact/complex/current/complextab/" + taxon + ".tsv",
			licence: "CC0", format: "complexportal", flag: "known", optional: taxon != yeast && taxon != human,
		},
	}
	if hasAnnotations {
		address := "https://current.geneontology.org/annotations/gaf/" + gaf + ".gaf.gz"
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
