// Package elution divides a table of abundances into the runs of a co-fractionation
// experiment, and puts each run's fractions in order.
package elution

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/ppilab/ppilab/framework/input/abundance"
	"github.com/ppilab/ppilab/framework/input/tally"
)

// MinFractions is the fewest fractions in which two profiles can be said to agree.
const MinFractions = 4

// A Run is one separation.
type Run struct {
	// Name tells it from the table's other runs, and is empty if there are none.
	Name string
	// Replicate is that of the table's rows, and Fractions are positions among its samples.
	Replicate int32
	Fractions []int
}

// Runs returns the table's runs: those that its headings show, for each replicate.
func Runs(t *abundance.Table, sheet *tally.Sheet) ([]Run, error) {
	if len(t.Samples) < MinFractions {
		return nil, fmt.Errorf("it has %d fractions, and a profile needs at least %d", len(t.Samples), MinFractions)
	}
	byHeading := divide(t.Samples, sheet)
	var runs []Run
	for replicate, name := range t.Replicates {
		for _, run := range byHeading {
			runs = append(runs, Run{strings.Trim(name+"_"+run.Name, "_"), int32(replicate), run.Fractions})
		}
	}
	slices.SortStableFunc(runs, func(a, b Run) int { return strings.Compare(a.Name, b.Name) })
	return runs, nil
}

// A heading is a sample's name, cut at the number of its fraction.
type heading struct {
	sample        int
	before, after string
	fraction      float64
}

var (
	number = regexp.MustCompile(`\d+(?:\.\d+)?`)
	// marked is a number after a word for a fraction, as in rep1_F07 or PT1541S1F07.
	marked = regexp.MustCompile(`(?i)(?:fraction|frac|slice|band|(?:^|[^a-z])(?:fxn|fr|f))[ ._-]?(\d+)`)
	// well is a place in a plate of 96, whose letter is no run.
	well = regexp.MustCompile(`^[A-H](0?[1-9]|1[0-2])$`)
)

// divide finds the fraction's number in each heading. Where numbers repeat, the
// text around them names the runs. Programs sort their columns as text, so that F10
// comes before F2, and only headings without such numbers stay in the file's order.
func divide(samples []string, sheet *tally.Sheet) []Run {
	asWritten := Run{Fractions: make([]int, len(samples))}
	for sample := range samples {
		asWritten.Fractions[sample] = sample
	}
	headings := cutAtFractions(samples)
	if headings == nil || areWells(samples) {
		return []Run{asWritten}
	}
	slices.SortStableFunc(headings, func(a, b heading) int { return cmp.Compare(a.fraction, b.fraction) })
	for _, runOf := range []func(heading) string{
		func(heading) string { return "" },
		func(h heading) string { return h.before + h.after },
		func(h heading) string { return h.before },
		func(h heading) string { return h.after },
	} {
		if runs := group(headings, runOf); runs != nil {
			remarkOnUnused(samples, headings, sheet)
			return runs
		}
	}
	sheet.Remarkf("took the columns as one run, in the file's order; for several, head them as in rep1_F01")
	return []Run{asWritten}
}

func areWells(samples []string) bool {
	return !slices.ContainsFunc(samples, func(name string) bool { return !well.MatchString(name) }) &&
		slices.ContainsFunc(samples, func(name string) bool { return name[0] != samples[0][0] })
}

// cutAtFractions returns the headings that number a fraction, or nil unless most do.
func cutAtFractions(samples []string) []heading {
	cut := func(find func(name string) []int) (headings []heading, distinct int) {
		fractions := map[float64]bool{}
		for sample, path := range samples {
			name := path[strings.LastIndexAny(path, `/\`)+1:] // DIA-NN heads a column by its raw file
			if at := find(name); at != nil {
				fraction, _ := strconv.ParseFloat(name[at[0]:at[1]], 64)
				headings, fractions[fraction] = append(headings, heading{sample, path[:len(path)-len(name)+at[0]], name[at[1]:], fraction}), true
			}
		}
		if 4*len(headings) < 3*len(samples) || len(fractions) < MinFractions {
			return nil, 0
		}
		return headings, len(fractions)
	}
	best, most := cut(func(name string) []int {
		if all := marked.FindAllStringSubmatchIndex(name, -1); all != nil {
			return all[len(all)-1][2:]
		}
		return nil
	})
	// Without a word for it, the fraction is the number that varies most.
	const mostNumbers = 10
	for fromEnd, isMarked := 1, best != nil; !isMarked && fromEnd <= mostNumbers; fromEnd++ {
		headings, distinct := cut(func(name string) []int {
			if all := number.FindAllStringIndex(name, -1); len(all) >= fromEnd {
				return all[len(all)-fromEnd]
			}
			return nil
		})
		if distinct > most {
			best, most = headings, distinct
		}
	}
	return best
}

// group divides sorted headings into runs, or returns nil if one would be too short or repeat a fraction.
func group(headings []heading, runOf func(heading) string) (runs []Run) {
	position, last := map[string]int{}, map[string]float64{}
	for _, h := range headings {
		name := runOf(h)
		if _, known := position[name]; !known {
			position[name], runs = len(runs), append(runs, Run{Name: tidy(name)})
		} else if last[name] == h.fraction {
			return nil
		}
		run := &runs[position[name]]
		run.Fractions, last[name] = append(run.Fractions, h.sample), h.fraction
	}
	if slices.ContainsFunc(runs, func(run Run) bool { return len(run.Fractions) < MinFractions }) {
		return nil
	}
	return runs
}

var clutter = regexp.MustCompile(`(?i)^.*[/\\]|[ ._-]*(fraction|frac|[ ._-]f)?[ ._-]*(\.(raw|mzml|d|wiff|dia))?$`)

func tidy(run string) string { return clutter.ReplaceAllString(run, "") }

func remarkOnUnused(samples []string, headings []heading, sheet *tally.Sheet) {
	unused := slices.Clone(samples)
	for _, h := range headings {
		unused[h.sample] = ""
	}
	sheet.RemarkOn("ignored columns without a fraction's number", slices.DeleteFunc(unused, func(name string) bool { return name == "" }))
}
