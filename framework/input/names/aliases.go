package names

import (
	"regexp"
	"slices"
	"strings"

	"github.com/ppilab/ppilab/framework/input/table"
)

// The ranks of an entity's names. Where a name is one protein's preferred name
// and another's alias, it means the first.
const (
	rankID int8 = iota
	rankPreferred
	rankAlias
)

// Aliases groups names into entities, each one protein of some database.
type Aliases struct {
	entities map[string]int32 // by id
	names    claims[string]
	// genes lists the entities of each accession. Genes with the same product, such as a histone's, share one.
	genes     map[string][]int32
	preferred map[int32]string
	plain     []Alias
}

// NewAliases returns an empty set of aliases.
func NewAliases() *Aliases {
	return &Aliases{entities: map[string]int32{}, names: claims[string]{}, genes: map[string][]int32{}, preferred: map[int32]string{}}
}

// genesOf returns the entities that share an accession.
func (a *Aliases) genesOf(accession string) []int32 {
	if a == nil {
		return nil
	}
	return a.genes[accession]
}

func (a *Aliases) find(name string) (claim, bool) {
	if a == nil {
		return claim{}, false
	}
	held, ok := a.names[name]
	return held, ok
}

// Add records another name of the entity with the given id.
func (a *Aliases) Add(alias Alias) {
	entity, ok := a.entities[alias.ID]
	if !ok {
		id := strings.Clone(alias.ID)
		entity = int32(len(a.entities))
		a.entities[id] = entity
		a.names.add(id, entity, rankID)
		a.names.add(Core(id), entity, rankID)
	}
	name, rank := strings.Clone(alias.Name), rankAlias
	if alias.Preferred {
		rank, a.preferred[entity] = rankPreferred, name
	}
	a.names.add(name, entity, rank)
	if IsAccession(name) && !slices.Contains(a.genes[name], entity) {
		a.genes[name] = append(a.genes[name], entity)
	}
	if alias.Plain {
		a.plain = append(a.plain, alias)
	}
}

// An Alias is another name of the protein with an id.
type Alias struct {
	ID, Name  string
	Preferred bool
	// Plain marks a row of two names, which the user may have written.
	Plain bool
}

const (
	idRole        table.Role = "id"
	preferredRole table.Role = "preferred"
)

// listed are the roles whose cells hold aliases.
var listed = []table.Role{"alias", "refseq", "entrez", "uniprot"}

// PlainAliases is the format of a table of two names a row.
const PlainAliases = "aliases"

// AliasFormats are the databases' tables of names.
var AliasFormats = []*table.Layout{
	{Name: "string-aliases", OneLine: true, Columns: []table.Column{
		{Role: idRole, Headings: []string{"string_protein_id"}},
		{Role: "alias", Headings: []string{"alias"}},
	}},
	{Name: "string-info", OneLine: true, Columns: []table.Column{
		{Role: idRole, Headings: []string{"string_protein_id", "protein_external_id"}},
		{Role: preferredRole, Headings: []string{"preferred_name"}},
	}},
	{Name: "hprd-mappings", OneLine: true, Telltale: true, Columns: []table.Column{
		{Role: idRole, At: 1, Like: regexp.MustCompile(`^\d{5}$`)},
		{Role: preferredRole, At: 2},
		{Role: "refseq", At: 4, Like: regexp.MustCompile(`^[A-Z]P_\d+`)},
		{Role: "entrez", At: 5, Like: regexp.MustCompile(`^(\d+|-)$`)},
		{Role: "uniprot", At: 7},
	}},
}

// ReadAliases reads a table of names. In a plain one, the column that meets
// the index better holds the ids.
func ReadAliases(r *table.Reader, format string, index *Index, add func(Alias)) error {
	_, known, err := table.Choose(r, AliasFormats, format)
	if err != nil {
		return err
	}
	if !known || format == PlainAliases {
		return readPlainAliases(r, index, add)
	}
	id, preferred, uniprot := r.Column(idRole), r.Column(preferredRole), r.Column("uniprot")
	var columns []int
	for _, role := range append([]table.Role{preferredRole}, listed...) {
		if column := r.Column(role); column != table.None {
			columns = append(columns, column)
		}
	}
	return r.Each(func() error {
		for _, column := range columns {
			names := []string{r.Text(column)}
			if column == uniprot {
				names = strings.Split(names[0], ",")
			}
			for _, name := range names {
				if !IsPlaceholder(name) {
					add(Alias{ID: r.Text(id), Name: name, Preferred: column == preferred})
				}
			}
		}
		return nil
	})
}

func readPlainAliases(r *table.Reader, index *Index, add func(Alias)) error {
	r.Tally.Format = PlainAliases
	pairs, err := ReadMapping(r, index)
	for _, pair := range pairs {
		add(Alias{ID: pair.Ours, Name: pair.Theirs, Plain: true})
	}
	return err
}
