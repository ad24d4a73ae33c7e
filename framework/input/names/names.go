// Package names knows what proteins are called, and joins the names of one
// file to those of another.
package names

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/ppilab/ppilab/framework/input/cell"
	"github.com/ppilab/ppilab/framework/input/table"
	"github.com/ppilab/ppilab/framework/input/tally"
)

const (
	// MaxProteins limits the proteins of one data set. The largest proteomes,
	// such as wheat's, have about 130,000.
	MaxProteins = 1_000_000
	// MaxLength limits a name, in bytes. It leaves room for a protein group.
	MaxLength = 4096
)

// ErrTooMany is the refusal of more than [MaxProteins].
var ErrTooMany = errors.New("more than the limit of " + tally.Number(MaxProteins) +
	" proteins; check that the right columns are read, or cut the file to one species")

// invisible removes what word processors and joined files leave inside a name.
var invisible = strings.NewReplacer("\ufeff", "", "\u200b", "", "\u00ad", "", "\u00a0", " ")

// Spell returns a text in the one spelling that ppilab compares.
func Spell(text string) string { return strings.TrimSpace(norm.NFC.String(invisible.Replace(text))) }

// Clean is [Spell] in memory of its own. It refuses text that cannot be a name.
func Clean(name string) (string, error) {
	switch {
	case len(name) > MaxLength:
		return "", fmt.Errorf("the name %s is longer than the limit of %d bytes; check the columns and their separator", tally.Quote(name), MaxLength)
	case !utf8.ValidString(name):
		return "", fmt.Errorf("the name %s is not UTF-8; save the file as UTF-8 text", tally.Quote(name))
	case strings.ContainsFunc(name, unicode.IsControl):
		return "", fmt.Errorf("the name %s holds a line break, tab or other control character; remove it", tally.Quote(name))
	}
	return strings.Clone(Spell(name)), nil
}

// accession is the form of an accession, as UniProt documents it.
const accession = `[OPQ]\d[A-Z\d]{3}\d|[A-NR-Z]\d(?:[A-Z][A-Z\d]{2}\d){1,2}`

var (
	wholeAccession = regexp.MustCompile(`^(?:` + accession + `)$`)
	isoform        = regexp.MustCompile(`^((?:>?(?:sp|tr)\|)?(?i:uniprot(?:kb)?:)?(?:` + accession + `))-(?:\d+|PRO_\d+)(\|[^|]*)?$`)
	// wrapped finds the identifier inside a longer name.
	wrapped = []*regexp.Regexp{
		regexp.MustCompile(`^>?(?:sp|tr)\|([^|]+)`),
		regexp.MustCompile(`^(?:gi\|\d+\|)?(?:ref|sp|gb|emb|dbj)\|([^|.]+)`),
		regexp.MustCompile(`^(?i:uniprot(?:kb)?|sgd|ensembl|refseq|ncbigene|entrez):([^|]+)`),
		regexp.MustCompile(`^\d+\.(\D.*)`), // STRING puts the taxon first
		regexp.MustCompile(`^(ENS[A-Z]*\d{11}|[NXYW]P_\d+|` + accession + `)\.\d+$`),
	}
)

// IsAccession reports whether the name is a UniProt accession.
func IsAccession(name string) bool { return wholeAccession.MatchString(name) }

// Fold returns the protein of a UniProt isoform or chain, and any other name as
// it is: yeast's YBR084C-A is a gene of its own.
func Fold(name string) string {
	if strings.IndexByte(name, '-') >= 6 {
		if match := isoform.FindStringSubmatch(name); match != nil {
			return match[1] + match[2]
		}
	}
	return name
}

// compound matches DIP's names, such as DIP-310N|refseq:NP_009718|uniprotkb:P00546.
var compound = regexp.MustCompile(`^[^|]+(\|[A-Za-z]+:[^|]+)+$`)

// partsOf returns the identifiers in a compound name, the last and usually its accession first.
func partsOf(name string) (parts []string) {
	if !strings.Contains(name, "|") || !compound.MatchString(name) {
		return nil
	}
	for _, part := range slices.Backward(strings.Split(name, "|")) {
		parts = append(parts, Core(part[strings.Index(part, ":")+1:]))
	}
	return parts
}

// Core returns the identifier that a name is built around: P12345 for
// sp|P12345-2|NAME, and YAL001C for 4932.YAL001C.
func Core(name string) string {
	if strings.ContainsAny(name, "|:.") {
		for _, form := range wrapped {
			if match := form.FindStringSubmatch(name); match != nil {
				return Fold(match[1])
			}
		}
	}
	return Fold(table.WithoutPointZero(name))
}

// IsPlaceholder reports whether the text stands for "no protein".
func IsPlaceholder(text string) bool { return text == "" || text == "-" || cell.IsError(text) }

var contaminant = regexp.MustCompile(`^(CON__|REV__|(?i:contam_|decoy_|rev_(sp|tr)\|))`)

// IsContaminant reports whether a search engine for mass spectra marked the
// name as a contaminant or a decoy.
func IsContaminant(name string) bool {
	return strings.Contains(name, "_") && contaminant.MatchString(name)
}

// IsIsoform reports whether the name holds a UniProt isoform or chain.
func IsIsoform(name string) bool {
	core := Core(name)
	return IsAccession(core) && strings.Contains(name, core+"-")
}
