package purifications

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/ppilab/ppilab/framework/input/names"
	"github.com/ppilab/ppilab/framework/input/tally"
)

var (
	// controlName matches what labs call a purification without a bait of their own.
	controlName = regexp.MustCompile(`(?i)^((neg(ative)?[ _-]?)?control|ctrl|e?gfp|igg|mock|untagged|beads|empty([ _-]?vector)?)s?([ ._-]?(r|rep)?\d+)?$`)
	// A condition follows a bait's name as in EZH2_mutant. A column's heading is freer, as in EZH2-2.raw.
	condition   = regexp.MustCompile(`_[^_]*$`)
	headingTail = regexp.MustCompile(`[ ._-][^ ._-]*$`)
)

// Complete settles which purifications are controls, with the help of any of SAINT's
// bait and prey files among the others. It returns each one's bait in the roster,
// or [names.None] for a control.
func (f *File) Complete(others []*File) ([]int32, error) {
	stated := f.consult(others)
	preys := names.NewIndex("", slices.Clone(f.Proteins), f.Others, nil)
	baits := make([]int32, len(f.Purifications))
	var byName, unlisted []string
	// A name is only a hint: CTRL is a human gene too.
	marked := slices.ContainsFunc(f.Purifications, func(p Purification) bool { return p.Control })
	for i := range f.Purifications {
		p := &f.Purifications[i]
		if len(stated) > 0 && !stated[i] {
			unlisted = append(unlisted, p.Name)
		}
		name, isPrey, isControl := identify(p.Bait, condition, preys)
		if p.Bait == "" {
			name, isPrey, isControl = identify(p.Name[strings.LastIndexAny(p.Name, `/\`)+1:], headingTail, preys)
		}
		if isControl && !marked && !stated[i] {
			p.Control, byName = true, append(byName, cmp.Or(p.Bait, p.Name))
		}
		if baits[i] = names.None; p.Control {
			continue
		}
		if p.Bait == "" && !isPrey {
			return nil, fmt.Errorf("the column %s names no bait that is among the proteins; give a second file to --purifications, "+
				"with a row for each column as in SAINT's bait.dat: its heading, its bait, and T for a test or C for a control", tally.Quote(p.Name))
		}
		var err error
		if baits[i], err = f.Number(name, f.Tally); err != nil {
			return nil, err
		}
		p.Control = baits[i] == names.None
	}
	if len(unlisted) > 0 && f.Tally.Format == SAINTInter {
		return nil, fmt.Errorf("the bait file lacks its purifications %s; add each with its bait, and T for a test or C for a control", tally.Examples(unlisted))
	}
	if len(byName) > 0 {
		slices.Sort(byName)
		f.Tally.Remarkf("took as controls, by their names: %s", tally.Examples(slices.Compact(byName)))
	}
	if !slices.Contains(baits, names.None) {
		f.Tally.Remarkf("it has no controls; SAINT's bait file, or a column headed control, says which they are")
	}
	return baits, nil
}

// consult takes over what bait and prey files say, and returns the purifications that they list.
func (f *File) consult(others []*File) map[int]bool {
	described := map[[2]string]Purification{}
	for _, other := range others {
		if !other.Describes() {
			continue
		}
		for _, p := range other.Purifications {
			described[[2]string{p.Name, p.Bait}], described[[2]string{p.Name, ""}] = p, p
		}
		for n, protein := range f.Proteins {
			f.Gene(int32(n), other.Genes[protein])
		}
	}
	stated := map[int]bool{}
	for i, p := range f.Purifications {
		listed, found := described[[2]string{p.Name, p.Bait}]
		if !found && f.Tally.Format == SAINTInter {
			listed, found = described[[2]string{p.Name, ""}]
		}
		if found {
			f.Purifications[i], stated[i] = listed, true
		}
	}
	return stated
}

// identify finds a bait among the preys, as it is or without what follows its name.
func identify(bait string, suffix *regexp.Regexp, preys *names.Index) (name string, isPrey, isControl bool) {
	for stem, longer := bait, ""; stem != longer; stem, longer = suffix.ReplaceAllString(stem, ""), stem {
		prey, match := preys.Find(stem)
		switch {
		case controlName.MatchString(stem), strings.EqualFold(stem, "C") && !match.Found(): // the CRAPome's mark
			return bait, false, true
		case match.Found():
			return preys.Proteins()[prey], true, false
		}
	}
	return bait, false, false
}
