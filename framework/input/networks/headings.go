package networks

import (
	"regexp"
	"slices"
	"strings"

	"github.com/ppilab/ppilab/framework/input/table"
)

// The whole headings that a plain table's columns are known by.
const (
	nameWords = `(` + table.NameWords + `|index)*`

	speciesWords = `(ncbi|organism|species|taxon(omy)?|tax)+(id|name)?(interactor)?`
)

var (
	// weightHeadings are in order of preference.
	weightHeadings = []string{"weight", "score", "confidence", "probability", combinedScore, "w", "value", stringAppScore}
	// isOtherWeight knows further ones, which count where a table has just one of them.
	isOtherWeight = table.Whole(`conf|prob|freq|adjacency|strength|reliability|mist|avgp|pint|n?wd|(interaction|edge|link|ppi|final|total|combined|mean|avg|` +
		`confidence|reliability|enrichment|association|predict(ed|ion)|intact|mi|mist|saint|n?wd|pe|hippie|string|conf|similarity|svm|rf|model|normali[sz]ed)*(scores?|weights?|confidence(value)?|probability)`)
	studyHeadings = []string{"study", "pmid", "pubmed", "pubmed_id", "publication", "publication_source"}

	isRelationHeading = table.Whole(`(shared)?interaction(types?)?|relation(ship)?(type)?|(edge|evidence|experiment|link)?type|mode|mechanism|networkgroup|` +
		`experimentalsystem(type)?|(interaction)?(detection)?method|evidence|assay`)
	// isFactHeading knows the columns that say something else about a row.
	isFactHeading = table.Whole(`id|interactionid|suid|selected|(source)?(database|db)|source|authors?|year|date|doi|references?|` + speciesWords +
		`[ab12]?|tissue|cell(line|type)|condition|sample|replicate|experiment|exp|screen|batch|label|category|count|rank|throughput|status`)

	isStem        = table.Whole(nameWords + `|[pvx]`)
	isTypeStem    = table.Whole(`(entity|molecule|interactor|node|participant)?type(interactor)?`)
	isSpeciesStem = table.Whole(speciesWords)
	// The two proteins of a pair may be headed by their parts in it.
	isFirstPart  = table.Whole(nameWords + `(baits?|kinase|ligand|tf|regulator|enzyme|query)` + nameWords + `|(viral|virus|pathogen)(` + table.NameWords + `)+`)
	isSecondPart = table.Whole(nameWords + `(preys?|partners?|interactors?|interacting|hits?|targets?|substrates?|receptors?|binders?)` + nameWords +
		`|host(` + table.NameWords + `)+`)
)

// opposites are the words by which twin headings differ.
var opposites = [][2]string{
	{"a", "b"}, {"1", "2"}, {"x", "y"}, {"u", "v"}, {"i", "j"}, {"source", "target"}, {"from", "to"}, {"bait", "prey"}, {"src", "dst"},
	{"query", "subject"}, {"first", "second"}, {"left", "right"}, {"head", "tail"},
	{"db", "ad"}, {"gene", "partner"}, {"protein", "partner"}, {"target", "interactor"},
}

// twins returns the pairs of columns, such as gene_1 and gene_2, whose headings
// are opposites around a stem that passes the test.
func twins(r *table.Reader, isStem func(string) bool) (found [][2]int) {
	keys, columns := make([]string, len(r.Header())), map[string]int{}
	for column, heading := range slices.Backward(r.Header()) {
		keys[column] = table.Key(heading)
		columns[keys[column]] = column
	}
	for column, key := range keys {
		for at := range key {
			for _, pair := range opposites {
				after, starts := strings.CutPrefix(key[at:], pair[0])
				if !starts {
					continue
				}
				twin, exists := columns[key[:at]+pair[1]+after]
				// With a third, they number the members of a complex or the samples of a series.
				_, goesOn := columns[key[:at]+map[string]string{"1": "3", "a": "c"}[pair[0]]+after]
				if exists && isStem(key[:at]+after) && (!goesOn || pair[0] != "1" && pair[0] != "a") {
					found = append(found, [2]int{column, twin})
				}
			}
		}
	}
	return found
}

// isBare knows the twins that may as well head coordinates, or a row's database.
var isBare = table.Whole(`[a1xui]|[pvx]1|source|from|first|left|head`)

// headedEnds returns the two columns that are headed as the proteins of a pair.
// Of several twins, which name the same proteins in other ways, it takes the first.
func headedEnds(r *table.Reader) (ends [2]int, found bool) {
	if r.Unheaded() {
		return ends, false
	}
	all := twins(r, isStem)
	if at := slices.IndexFunc(all, func(twin [2]int) bool { return !isBare(r.Heading(twin[0])) }); at >= 0 {
		return all[at], true
	}
	// Two columns may be headed alike, where pandas calls the second one "gene.1".
	for _, first := range r.Headed(namesOnlyProteins) {
		key := table.Key(r.Heading(first))
		if alike := r.Headed(func(heading string) bool { return table.Key(heading) == key || heading == r.Heading(first)+".1" }); len(alike) == 2 {
			return [2]int(alike), true
		} else if len(alike) > 2 {
			break
		}
	}
	firsts, seconds := r.Headed(isFirstPart), r.Headed(isSecondPart)
	others := r.Headed(func(heading string) bool {
		return namesOnlyProteins(heading) && !isSecondPart(heading)
	})
	for _, twin := range all {
		if holdsNames(r, twin[0]) && holdsNames(r, twin[1]) && (len(others) == 0 || r.Holds(twin[0]) == table.Words) {
			return twin, true
		}
	}
	isNoName := func(column int) bool { return !holdsNames(r, column) || isLabel(r, column) }
	firsts, seconds = slices.DeleteFunc(firsts, isNoName), slices.DeleteFunc(seconds, isNoName)
	parts := slices.Concat(firsts, seconds)
	if len(parts) == 1 {
		parts = slices.Concat(firsts, others, seconds)
	} else if len(firsts) != 1 {
		return ends, false
	}
	if len(parts) != 2 {
		return ends, false
	}
	return [2]int{slices.Min(parts), slices.Max(parts)}, true
}

// isRepeated reports whether another column has the same heading.
func isRepeated(r *table.Reader, column int) bool {
	return len(r.Headed(func(heading string) bool { return heading == r.Heading(column) })) > 1
}

// namesOnlyProteins leaves out the headings under which anything may be named.
func namesOnlyProteins(heading string) bool {
	return table.NamesProteins(heading) && !table.OneOf(heading, []string{"id", "name"})
}

func holdsNames(r *table.Reader, column int) bool {
	holds := r.Holds(column)
	return holds == table.Words || holds == table.Wholes
}

// HasPairHeadings reports whether two columns are headed as the proteins of a pair.
func HasPairHeadings(r *table.Reader) bool {
	_, found := headedEnds(r)
	return found || edgeNames(r) != table.None
}

// edgeName matches what Cytoscape calls an edge, such as "A (pp) B".
var edgeName = regexp.MustCompile(`^(.+?) \(([a-zA-Z _-]+)\) (.+)$`)

// edgeNames returns the column of Cytoscape's edge table that names both proteins, or [table.None].
func edgeNames(r *table.Reader) int {
	if column := r.Find("name", "shared name"); r.Sample().MostIn(column, edgeName.MatchString) {
		return column
	}
	return table.None
}

// isKnownOther reports whether a heading is known as something other than proteins'.
func isKnownOther(heading string) bool {
	return isFactHeading(heading) || isRelationHeading(heading) || IsSignificance(heading) ||
		isWeightHeading(heading) || table.OneOf(heading, studyHeadings)
}

func isWeightHeading(heading string) bool {
	return table.OneOf(heading, weightHeadings) || isOtherWeight(heading)
}
