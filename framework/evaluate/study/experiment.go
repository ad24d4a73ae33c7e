package study

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/ppilab/ppilab/framework/console/suggest"
	"github.com/ppilab/ppilab/framework/evaluate"
	"github.com/ppilab/ppilab/framework/evaluate/split"
	"github.com/ppilab/ppilab/framework/predict"
	"github.com/ppilab/ppilab/interfaces"
)

// addExperiment crosses its data sets, splits or protocols, repeats and methods.
func (s *Study) addExperiment(e experiment, job predict.Job, all []dataset) error {
	datasets, err := choose(all, e.Datasets)
	if err != nil {
		return err
	}
	variants, err := e.variants()
	if err != nil {
		return err
	}
	for _, d := range datasets {
		comparisons, err := e.comparisons(job, d)
		if err != nil {
			return err
		}
		for _, c := range comparisons {
			if err := s.addCells(c, e, variants); err != nil {
				return err
			}
		}
	}
	return nil
}

func (s *Study) addCells(c *comparison, e experiment, variants []*variant) error {
	repeats, baseline := 1, variants[0].name
	switch {
	case c.job == predict.FindLinks:
		variants, baseline = including(variants, evaluate.LinkBaseline), evaluate.LinkBaseline
	case c.dataset.Has(interfaces.GO):
		variants = including(variants, evaluate.GOBaseline)
	}
	chosen, err := find(variants, func(v *variant) string { return v.name }, cmp.Or(e.Baseline, baseline), "method")
	if err != nil {
		return fmt.Errorf("baseline: %w", err)
	}
	c.baseline = chosen.name
	if e.Repeats != nil {
		repeats = *e.Repeats
	} else if c.scheme.Kind != "" {
		repeats = evaluate.DefaultRepeats
	}
	if repeats < 1 || repeats > (maxCells-len(s.cells))/len(variants) {
		return fmt.Errorf("%d repeats of %d methods: repeats must be 1 or more, and a study has at most %d cells", repeats, len(variants), maxCells)
	}
	for repeat := 1; repeat <= repeats; repeat++ {
		for _, v := range variants {
			added := &cell{c, v, len(s.cells) + 1, repeat}
			s.cells, c.cells = append(s.cells, added), append(c.cells, added)
		}
	}
	s.comparisons = append(s.comparisons, c)
	return nil
}

func (e experiment) variants() (all []*variant, err error) {
	for _, m := range e.Methods {
		variants, err := m.variants()
		if err != nil {
			return nil, err
		}
		all = append(all, variants...)
	}
	if len(all) == 0 {
		return nil, errors.New("list at least one entry under methods")
	}
	if name := repeated(all, func(v *variant) string { return v.name }); name != "" {
		return nil, fmt.Errorf("two methods are called %q; give each its own name, and say with `use` which plugin it is", name)
	}
	return all, nil
}

func (e experiment) comparisons(job predict.Job, d dataset) (all []*comparison, err error) {
	names, otherwise := e.Splits, evaluate.DefaultSplit
	switch {
	case job == predict.FindLinks && e.Protocols != nil, job == predict.FindComplexes && e.Splits != nil:
		return nil, errors.New("links take splits, and complexes take protocols")
	case job == predict.FindComplexes && !d.Has(interfaces.Known):
		return nil, fmt.Errorf("the data set %s has no known complexes; give it `known`, or list the others under this experiment's `datasets`", d.Name)
	case job == predict.FindComplexes:
		names, otherwise = e.Protocols, string(evaluate.Grouped)
	case d.Test != "":
		otherwise = givenTest
	}
	if len(names) == 0 {
		names = []string{otherwise}
	}
	for _, name := range names {
		c := &comparison{job: job, experiment: e.Name, dataset: d, split: strings.ToLower(name)}
		switch {
		case job == predict.FindComplexes:
			c.protocol, err = evaluate.ParseComplexProtocol(name)
		case c.split != givenTest:
			c.scheme, err = split.Parse(name)
			c.split = c.scheme.String()
		case d.Test == "":
			err = fmt.Errorf("the split %s needs a file `test` in the data set %s", givenTest, d.Name)
		}
		if err != nil {
			return nil, err
		}
		all = append(all, c)
	}
	return all, nil
}

// including adds a baseline that every evaluation has.
func including(variants []*variant, baseline string) []*variant {
	if slices.ContainsFunc(variants, func(v *variant) bool { return strings.EqualFold(v.name, baseline) }) {
		return variants
	}
	return append(slices.Clip(variants), &variant{name: baseline, use: baseline})
}

// choose returns the named data sets, or all if none is named.
func choose(all []dataset, names []string) (chosen []dataset, err error) {
	if len(names) == 0 {
		return all, nil
	}
	for _, name := range names {
		d, err := find(all, func(d dataset) string { return d.Name }, name, "data set")
		if err != nil {
			return nil, err
		}
		chosen = append(chosen, d)
	}
	return chosen, nil
}

func find[T any](items []T, nameOf func(T) string, name, what string) (found T, err error) {
	var names []string
	for _, item := range items {
		if strings.EqualFold(nameOf(item), name) {
			return item, nil
		}
		names = append(names, nameOf(item))
	}
	return found, fmt.Errorf("no %s is called %q; %s", what, name, suggest.Hint(name, names, "the first is "+names[0]))
}

// repeated returns a name that two items share, whatever its case, or "".
func repeated[T any](items []T, nameOf func(T) string) string {
	seen := map[string]bool{}
	for _, item := range items {
		name := strings.ToLower(nameOf(item))
		if seen[name] {
			return nameOf(item)
		}
		seen[name] = true
	}
	return ""
}
