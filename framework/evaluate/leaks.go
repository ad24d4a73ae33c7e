package evaluate

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/ppilab/ppilab/framework/evaluate/leak"
	"github.com/ppilab/ppilab/framework/evaluate/metrics"
	"github.com/ppilab/ppilab/framework/input"
	"github.com/ppilab/ppilab/framework/output/provenance"
	"github.com/ppilab/ppilab/framework/plugin/catalog"
	"github.com/ppilab/ppilab/framework/predict"
	"github.com/ppilab/ppilab/interfaces"
)

const (
	knowBetter    = "If you know better, give --allow-leaks (in a study, allow-leaks: true in the experiment)"
	trainOnSplits = "Train it on what `ppilab split links` writes with the same flags and seed"
)

// CheckInputs refuses a side input, among those that some method reads, that has seen the test.
func (b *Benchmark) CheckInputs(ctx context.Context, read []interfaces.Input) error {
	if b.Split == string(Paper) { // which is there to repeat a protocol that leaks
		return nil
	}
	// A scheme may hide any interaction.
	task := leak.Task{Network: b.Dataset.Network, Hidden: b.Dataset.Network}
	what := "interactions"
	if b.Job == predict.FindComplexes {
		task, what = leak.OfComplexes(b.Dataset.Network, b.Dataset.Complexes), "pairs of one complex"
		// Real GO is next to perfect too. The baseline go-terms shows what it gives away.
		read = slices.DeleteFunc(slices.Clone(read), func(in interfaces.Input) bool { return in == interfaces.GO })
	} else if b.Split == GivenTest {
		held, err := b.cut(1)
		if err != nil {
			return err
		}
		task = leak.Task{Network: held.Train, Hidden: held.Test, Negatives: held.Pairs()[held.Test.EdgeCount():]}
	}
	refuse := func(in interfaces.Input, why string) error {
		cure := "Leave it out, or make it from data that does not hold the answer"
		if b.Dataset.Vectors[in] != nil && b.Job == predict.FindLinks {
			cure = "If they were made from the network, name the embedder in place of the file, as in -p node2vec, so that it sees only the training network"
		}
		return interfaces.Invalidf("%s %s gives the test away: %s. %s. %s", input.Flag(in), strings.Join(b.Request.Inputs[in], ", "), why, cure, knowBetter)
	}
	findings, err := task.Examine(ctx, b.Env, b.Dataset.Only(read))
	for _, found := range findings {
		if found.Leaks() {
			return refuse(found.Input, fmt.Sprintf("%s tells hidden %s from equally well-supported other pairs with AUROC %.2f, which is beyond real evidence",
				found.View, what, found.AUROC))
		}
		if share := task.Copied(b.Dataset, found.Input); share > 0 {
			return refuse(found.Input, fmt.Sprintf("it lists %.0f%% of the interactions that may be hidden, and hardly any other pair", 100*share))
		}
	}
	return err
}

// CheckModel refuses a method whose saved model has seen the test of a repeat.
func (b *Benchmark) CheckModel(method predict.Method, repeat int) error {
	if b.Job == predict.FindComplexes {
		return method.CheckUnseenComplexes(b.Loaded.Find, b.Dataset.Complexes)
	}
	held, err := b.cut(repeat)
	if err != nil {
		return err
	}
	return method.CheckUnseenLinks(b.Loaded.Find, b.Dataset.Network, held.Test)
}

// CheckMethod refuses a method that the protocol would test on its training data.
func (d Design) CheckMethod(spec *catalog.Spec) error {
	if d.Split == string(Plain) && spec.Supervised() {
		return interfaces.Invalidf("%s learns from the known complexes, so the protocol plain would test it on its training data; use grouped", spec.Name)
	}
	return nil
}

// checkUnlearned refuses a list that ppilab learned from known complexes. Its names
// say so in every format; a result of version 0.1.0 says so only in its metadata.
func (b *Benchmark) checkUnlearned(ctx context.Context, path string, complexes []interfaces.Complex) error {
	made, err := provenance.OfFile(ctx, path)
	marked := slices.ContainsFunc(complexes, func(c interfaces.Complex) bool { return strings.HasSuffix(c.Name, predict.SupervisedMark) })
	if (marked || made.Read(interfaces.Known)) && !b.AllowLeaks {
		return interfaces.Invalidf("%s was trained on known complexes, so they cannot judge it; name its method with -p in place of the file, which holds them out. %s",
			path, knowBetter)
	}
	return err
}

// checkCoverage refuses scores whose mere presence marks the test interactions. No
// method finds nearly all of them in a list this short, so the tool was handed them. Their absence marks them too.
func (b *Benchmark) checkCoverage(name string, positives, negatives int64, all metrics.LinkScores) error {
	const leastPositives, nearlyAll, fewOthers, mostEach = 30, 0.99, 0.1, 100
	handed := all.Positives >= leastPositives && float64(positives) >= nearlyAll*float64(all.Positives) &&
		float64(negatives) < fewOthers*float64(all.Negatives) && negatives <= mostEach*positives
	if handed && !b.AllowLeaks {
		return interfaces.Invalidf("%s scores the test interactions but only %d of the %d negatives, so being listed gives the answer away. Score every pair, or "+
			"write a split with `ppilab split links --negatives N` and score all rows of its test.tsv. %s", name, negatives, all.Negatives, knowBetter)
	}
	// A tool lists no interaction that it was trained on.
	const leastExpected, mostOfChance = 20, 0.25
	byChance := float64(all.Positives) * float64(negatives) / float64(all.Negatives)
	if byChance >= leastExpected && float64(positives) < mostOfChance*byChance && !b.AllowLeaks {
		return interfaces.Invalidf("%s scores %d of the %d test interactions, where as long a list of random pairs would hold %.0f, so they were known to its tool. %s. %s",
			name, positives, all.Positives, byChance, trainOnSplits, knowBetter)
	}
	return nil
}
