package complexes

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/ppilab/ppilab/framework/input/names"
	"github.com/ppilab/ppilab/framework/input/species"
	"github.com/ppilab/ppilab/framework/input/table"
	"github.com/ppilab/ppilab/framework/input/tally"
)

// A plan says where a table keeps each part of a complex.
type plan struct {
	id, name, score, taxon int
	// namings are the ways in which it names the members, each in one column or several.
	namings [][]int
	// split returns the members in a cell. If it is nil, a cell is one member,
	// and the rows with one id make a complex.
	split func(r *table.Reader, column int) []string
	// runsOn says that the members go on to the end of the row, however long.
	runsOn bool
}

// A record is a complex with its members in each naming.
type record struct {
	Complex
	taxon   string
	namings [][]string
}

func (p *plan) read(r *table.Reader, o Options) ([]Complex, error) {
	var records []*record
	var census species.Census
	byID := map[string]*record{}
	r.Uses("complexes", slices.Compact([]int{p.id, p.name})...)
	r.Uses("members", p.namings[0]...)
	r.Uses("scores", p.score)
	add := func(label string) (err error) {
		key := labelKey(label)
		if p.split == nil && key != "" && (table.IsMissing(key) || key == noise) {
			r.Tally.Drop("proteins in no complex", 1)
			return nil
		}
		current := byID[key]
		if current == nil {
			if current, err = p.newRecord(r, label); err != nil {
				return err
			}
			current.taxon, _ = census.Count(r.Text(p.taxon), r.Text(p.taxon))
			if records = append(records, current); p.split == nil {
				byID[strings.Clone(key)] = current
			}
		}
		return p.addMembers(r, current)
	}
	labels := p.labels(r)
	err := r.Each(func() error {
		for _, label := range labels() {
			if label == "" && p.split == nil && p.id != table.None {
				_, err := r.Required(p.id)
				return err
			}
			if err := add(label); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	chosen, err := census.ChooseBeside(o.Taxon, r.Tally)
	if err != nil {
		return nil, r.Invalidf("%w", err)
	}
	records = tally.DropFunc(r.Tally, "complexes of other species", records, func(c *record) bool { return !species.Keeps(chosen, c.taxon) })
	best := p.bestNaming(records, o.Knows)
	if best > 0 {
		r.Tally.Remarkf("took the members from %s instead, which meets the network better", r.Label(p.namings[best][0]))
	}
	complexes := make([]Complex, len(records))
	for i, c := range records {
		complexes[i] = c.Complex
		complexes[i].Members = c.namings[best]
	}
	return complexes, nil
}

// labels returns how to read the ids of the current row's complexes.
func (p *plan) labels(r *table.Reader) func() []string {
	label := func() string { return r.Text(p.id) }
	if p.split != nil || p.id == table.None {
		return func() []string { return []string{label()} }
	}
	if r.Find("SUID", "shared name") != table.None { // Cytoscape leaves a lone node's cluster empty
		label = func() string { return cmp.Or(r.Text(p.id), noise) }
	} else if filled := r.FilledDown(p.id); filled != nil {
		label = filled
	}
	// A protein's row may list its complexes, which then occur on their own too.
	alone := r.Sample().Values(p.id)
	areListed := p.name == table.None && r.Sample().AnyIn(p.id, func(text string) bool {
		first, _, isList := strings.Cut(text, ";")
		return isList && alone[first] > 0
	})
	return func() []string {
		if areListed {
			return strings.Split(strings.TrimSuffix(strings.ReplaceAll(label(), "; ", ";"), ";"), ";")
		}
		return []string{label()}
	}
}

// noise is the cluster in which scikit-learn puts what belongs to none.
const noise = "-1"

// labelKey is the same for the ways in which one complex's label is typed. Clusters A and a differ.
func labelKey(label string) string {
	if label = table.WithoutPointZero(names.Spell(label)); len(label) > 2 {
		return strings.ToLower(label)
	}
	return label
}

func (p *plan) newRecord(r *table.Reader, label string) (*record, error) {
	value, err := r.Number(p.score)
	if math.IsNaN(value) {
		value = 0
	}
	name := strings.Clone(cmp.Or(r.Text(p.name), label))
	return &record{Complex: Complex{Name: name, Score: value, Line: r.Line()}, namings: make([][]string, len(p.namings))}, err
}

func (p *plan) addMembers(r *table.Reader, c *record) error {
	if p.split == nil {
		if _, err := r.Required(p.namings[0][0]); err != nil {
			return err
		}
	}
	for i, columns := range p.namings {
		for last := columns[len(columns)-1]; p.runsOn && last+1 < r.Width(); last++ {
			columns = append(slices.Clip(columns), last+1)
		}
		for _, column := range columns {
			if p.split == nil {
				c.namings[i] = append(c.namings[i], r.Text(column))
			} else {
				c.namings[i] = append(c.namings[i], p.split(r, column)...)
			}
		}
	}
	if first := p.namings[0][0]; r.IsList(first) && slices.Contains(r.List(first), "") {
		return r.Errorf("%s lists a member without a name (empty or null)", r.Label(first))
	}
	return nil
}

// bestNaming returns the first of the namings in which most members are known.
func (p *plan) bestNaming(records []*record, knows func(string) bool) int {
	known := make([]int, len(p.namings))
	for _, c := range records {
		for i, members := range c.namings {
			for _, member := range members {
				if knows(strings.TrimSpace(member)) {
					known[i]++
				}
			}
		}
	}
	return slices.Index(known, slices.Max(known))
}
