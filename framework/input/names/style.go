package names

import (
	"regexp"
	"slices"
)

// styles are the databases' identifiers: UniProt, Ensembl's genes and proteins,
// RefSeq, Entrez, and the ORFs of budding yeast.
var styles = []*regexp.Regexp{
	wholeAccession,
	regexp.MustCompile(`^ENS[A-Z]*G\d{11}$`),
	regexp.MustCompile(`^ENS[A-Z]*P\d{11}$`),
	regexp.MustCompile(`^[NXYW]P_\d+$`),
	regexp.MustCompile(`^\d+$`),
	regexp.MustCompile(`^Y[A-P][LR]\d{3}[WC]`),
}

// SameStyle reports whether most names of both lists are the same database's, or neither's are any's.
func SameStyle(some, others []string) bool { return style(some) == style(others) }

// style returns the position in styles of most of the names, or -1 for any others, such as symbols.
func style(names []string) int {
	return slices.IndexFunc(styles, func(form *regexp.Regexp) bool {
		fitting := 0
		for _, name := range names {
			if form.MatchString(Core(name)) {
				fitting++
			}
		}
		return 2*fitting > len(names)
	})
}
