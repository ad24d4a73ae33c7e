// Package species chooses one species' rows from a file that mixes several.
package species

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/ppilab/ppilab/framework/input/table"
	"github.com/ppilab/ppilab/framework/input/tally"
)

// All is the value of --taxon that keeps every row.
const All = "all"

// commonNames gives the NCBI taxon of the species that CORUM and users name in words.
var commonNames = map[string]string{
	"human": "9606", "mouse": "10090", "rat": "10116", "yeast": "559292", "fly": "7227", "worm": "6239",
	"zebrafish": "7955", "arabidopsis": "3702", "bovine": "9913", "pig": "9823", "rabbit": "9986", "dog": "9615",
	"chicken": "9031", "pombe": "284812", "dictyostelium": "44689",
}

// latinNames are their binomials.
var latinNames = map[string]string{
	"homo sapiens": "9606", "mus musculus": "10090", "rattus norvegicus": "10116", "saccharomyces cerevisiae": "559292",
	"drosophila melanogaster": "7227", "caenorhabditis elegans": "6239", "danio rerio": "7955", "arabidopsis thaliana": "3702",
	"schizosaccharomyces pombe": "284812",
}

// sameSpecies gives one taxon to the species that databases file under several:
// baker's yeast, fission yeast and E. coli K-12.
var sameSpecies = map[string]string{"4932": "559292", "4896": "284812", "511145": "83333", "316407": "83333"}

var taxonPrefix = regexp.MustCompile(`^(taxid|taxon|ncbitaxon)[:_]`)

// Parse returns the taxon in texts such as "9606", "taxid:9606(human)" and
// "Human", or "" if the text names no species.
func Parse(text string) string {
	if text != "" && text[0] > '9' {
		text = strings.ToLower(text)
		text = taxonPrefix.ReplaceAllString(text, "")
		if end := strings.IndexAny(text, "(|"); end >= 0 {
			text = strings.TrimSpace(text[:end])
		}
		text = cmp.Or(commonNames[text], byBinomial(text), text)
	}
	if strings.HasPrefix(text, "-") || table.IsMissing(text) {
		return ""
	}
	text = table.WithoutPointZero(text)
	return cmp.Or(sameSpecies[text], text)
}

// byBinomial knows the [latinNames] with a short genus or a strain too, as in "s. cerevisiae s288c".
func byBinomial(text string) string {
	words := strings.FieldsFunc(text, func(c rune) bool { return c == ' ' || c == '_' || c == '.' })
	for name, taxon := range latinNames {
		if genus, epithet, _ := strings.Cut(name, " "); len(words) > 1 && words[1] == epithet && (words[0] == genus || words[0] == genus[:1]) {
			return taxon
		}
	}
	return ""
}

// Label words a taxon for a message.
func Label(taxon string) string {
	for name, id := range commonNames {
		if id == taxon {
			return taxon + " (" + name + ")"
		}
	}
	return taxon
}

// A Census counts a file's rows by the species that occur in them.
type Census struct {
	rows    int
	entries map[string]*entry // by taxon
	byText  map[string]*entry
	// Rows of one species come in runs, so the last answer is mostly the next.
	lastText string
	last     *entry
}

type entry struct {
	taxon string
	rows  int
}

// Count counts a row that names two species, or one twice, and returns their
// taxa. If only one is given, the other is taken to be the same.
func (c *Census) Count(textA, textB string) (a, b string) {
	c.rows++
	first, second := c.entry(textA), c.entry(textB)
	if first.taxon == "" {
		first = second
	}
	first.rows++
	if second == first || second.taxon == "" {
		return first.taxon, first.taxon
	}
	second.rows++
	return first.taxon, second.taxon
}

func (c *Census) entry(text string) *entry {
	if c.last != nil && text == c.lastText {
		return c.last
	}
	if c.entries == nil {
		c.entries, c.byText = map[string]*entry{}, map[string]*entry{}
	}
	c.lastText, c.last = text, c.byText[text]
	if c.last == nil {
		text = strings.Clone(text)
		taxon := Parse(text)
		if c.entries[taxon] == nil {
			c.entries[taxon] = &entry{taxon: taxon}
		}
		c.last = c.entries[taxon]
		c.byText[text] = c.last
	}
	return c.last
}

// Choose returns the taxon whose rows to keep, or "" to keep all. That is the
// one asked for, or else the one in most rows, which it says on the sheet.
func (c *Census) Choose(asked string, sheet *tally.Sheet) (string, error) {
	ranked := c.ranked()
	sheet.NamesSpecies = len(ranked) > 0
	switch asked = Parse(asked); {
	case len(ranked) == 0 || asked == All:
		return "", nil
	case asked != "" && c.entries[asked] == nil:
		return "", fmt.Errorf("no row is of taxon %s; rows by taxon are %s", Label(asked), list(ranked))
	case asked != "":
		return asked, nil
	case len(ranked) == 1:
		return ranked[0].taxon, nil
	case 2*ranked[0].rows <= c.rows || ranked[0].rows == ranked[1].rows:
		return "", fmt.Errorf("it mixes species, and no one of them is in most rows; choose with --taxon. Rows by taxon are %s", list(ranked))
	}
	sheet.Remarkf("mixes %d species; took taxon %s, which is in %s of %s rows (--taxon chooses another)",
		len(ranked), Label(ranked[0].taxon), tally.Number(ranked[0].rows), tally.Number(c.rows))
	return ranked[0].taxon, nil
}

// ChooseBeside is [Census.Choose] for a file that goes with a network of the
// given taxon. One of a single species is kept whole, since databases disagree
// about strains; its names then decide whether it fits.
func (c *Census) ChooseBeside(taxon string, sheet *tally.Sheet) (string, error) {
	ranked, taxon := c.ranked(), Parse(taxon)
	if len(ranked) != 1 {
		return c.Choose(taxon, sheet)
	}
	if sheet.NamesSpecies = true; taxon != "" && taxon != All && taxon != ranked[0].taxon {
		sheet.Remarkf("is of taxon %s, not %s", Label(ranked[0].taxon), Label(taxon))
	}
	return "", nil
}

func (c *Census) ranked() []*entry {
	ranked := slices.SortedFunc(maps.Values(c.entries), func(a, b *entry) int {
		return cmp.Or(b.rows-a.rows, strings.Compare(a.taxon, b.taxon))
	})
	return slices.DeleteFunc(ranked, func(e *entry) bool { return e.taxon == "" })
}

func list(ranked []*entry) string {
	const most = 12
	var parts []string
	for _, e := range ranked[:min(len(ranked), most)] {
		parts = append(parts, fmt.Sprintf("%s: %s", Label(e.taxon), tally.Number(e.rows)))
	}
	if len(ranked) > most {
		parts = append(parts, fmt.Sprintf("and %d more", len(ranked)-most))
	}
	return strings.Join(parts, ", ")
}

// Keeps reports whether a row of the taxon belongs to what [Census.Choose] chose.
func Keeps(chosen, taxon string) bool { return chosen == "" || taxon == "" || taxon == chosen }
