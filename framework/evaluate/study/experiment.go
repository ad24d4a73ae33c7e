package study

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/ppilab/ppilab/framework/evaluate"
	"github.com/ppilab/ppilab/framework/predict"
)

// addExperiment crosses its data sets, splits or protocols, repeats and methods.
func (s *Study) addExperiment(e experiment, job predict.Job, all []dataset) error {
	datasets, err := choose(all, e.Datasets)
	if err != nil {
		return err
	}
	names := e.Splits
	switch {
	case job == predict.FindLinks && e.Protocols != nil, job == predict.FindComplexes && e.Splits != nil:
		return errors.New("links take splits, and complexes take protocols")
	case job == predict.FindComplexes:
		names = e.Protocols
	}
	if len(names) == 0 {
		names = []string{""}
	}
	for _, d := range datasets {
		for _, name := range names {
			design := evaluate.Design{Job: job, Split: name, Request: d.Request, Files: d.Files, Options: e.Options}
			if err := s.addComparison(e, d.Name, design); err != nil {
				return s.at("data set "+d.Name, err)
			}
		}
	}
	return nil
}

func (s *Study) addComparison(e experiment, dataset string, design evaluate.Design) error {
	if !design.Validates() && slices.ContainsFunc(e.Methods, method.asksToChoose) {
		if design.Job == predict.FindComplexes {
			return errors.New("only links have a validation set to choose on")
		}
		design.ValidShare = evaluate.DefaultValidShare
	}
	variants, err := e.variants(dataset, design.Validates() && design.Job == predict.FindLinks)
	if err != nil {
		return err
	}
	if design, err = design.Settled(all(variants, func(v *variant) bool { return v.predicted != "" && !strings.Contains(v.predicted, evaluate.FoldMark) })); err != nil {
		return err
	}
	c := &comparison{Design: design, experiment: e.Name, dataset: dataset, baseline: variants[0].name}
	if design.Baseline() != "" {
		variants = including(variants, design.Baseline())
	}
	if design.Job == predict.FindLinks {
		c.baseline = design.Baseline()
	}
	chosen, err := find(variants, func(v *variant) string { return v.name }, cmp.Or(e.Baseline, c.baseline), "method")
	if err != nil {
		return fmt.Errorf("baseline: %w", err)
	}
	c.baseline = chosen.name
	return s.addCells(c, variants, e.Repeats)
}

func (s *Study) addCells(c *comparison, variants []*variant, asked *int) error {
	repeats := c.DefaultRepeats()
	if asked != nil {
		repeats = *asked
	} else if !all(variants, func(v *variant) bool { return v.predicted == "" || strings.Contains(v.predicted, evaluate.RepeatMark) }) {
		repeats = 1 // one file answers for one split
	}
	if repeats < 1 || repeats > (maxCells-len(s.cells))/len(variants)/c.Folds() {
		return fmt.Errorf("%d repeats of %d methods: repeats must be 1 or more, and a study has at most %d cells", repeats, len(variants), maxCells)
	}
	c.repeats = repeats * c.Folds()
	for repeat := 1; repeat <= c.repeats; repeat++ {
		for _, v := range variants {
			s.cells = append(s.cells, &cell{c, v, len(s.cells) + 1, repeat})
		}
	}
	s.comparisons = append(s.comparisons, c)
	return nil
}

func (e experiment) variants(dataset string, validates bool) (list []*variant, err error) {
	for _, m := range e.Methods {
		variants, err := m.variants(dataset, validates)
		if err != nil {
			return nil, err
		}
		list = append(list, variants...)
	}
	if len(list) == 0 {
		return nil, errors.New("list at least one entry under methods")
	}
	if name := repeated(list, func(v *variant) string { return v.name }); name != "" {
		return nil, fmt.Errorf("two methods are called %q; give each its own name, and say with `use` which plugin it is", name)
	}
	return list, nil
}

// including adds a baseline that every evaluation has.
func including(variants []*variant, baseline string) []*variant {
	if slices.ContainsFunc(variants, func(v *variant) bool { return strings.EqualFold(v.name, baseline) }) {
		return variants
	}
	return append(slices.Clip(variants), &variant{name: baseline, use: baseline, points: []point{{}}})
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
