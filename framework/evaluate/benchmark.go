package evaluate

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"strings"

	"github.com/ppilab/ppilab/framework/evaluate/split"
	"github.com/ppilab/ppilab/framework/input"
	"github.com/ppilab/ppilab/framework/predict"
	"github.com/ppilab/ppilab/interfaces"
)

// AllPairs names the negatives of the default protocol.
const AllPairs = "all pairs"

// A Benchmark is a design on its data. It is not safe for concurrent use.
type Benchmark struct {
	Design
	Loaded  *input.Loaded
	Dataset *interfaces.Dataset
	Env     interfaces.Env

	scheme  split.Scheme
	source  split.Source
	written *writtenSplit
	// Entrants take turns on one split, so the last one is kept.
	last       *linkSplit
	lastRepeat int
}

// Reading returns what to load for a settled design.
func (d Design) Reading() (input.Request, input.Judged) {
	request := d.Request
	// Sequences are searched for homologues only on demand.
	request.NoSearch = !strings.HasPrefix(d.Split, string(split.Families)) || d.Families != ""
	if folder := d.writtenFolder(); folder != "" && request.Proteins == "" {
		request.Proteins = proteinsIn(folder)
	}
	return request, input.Judged{Test: d.Test, Valid: d.Valid}
}

// On returns the benchmark of the files that [Design.Reading] named, or says why they cannot be split.
func (d Design) On(ctx context.Context, env interfaces.Env, loaded *input.Loaded) (b *Benchmark, err error) {
	b = &Benchmark{Design: d, Loaded: loaded, Dataset: loaded.Dataset, Env: env}
	if d.Job == predict.FindComplexes {
		_, err := b.complexSplit(1)
		return b, err
	}
	if b.Dataset.Network.EdgeCount() == 0 && d.Test == "" {
		return nil, interfaces.Invalidf("there is no network whose interactions could be hidden; name one, give the pairs to find with --test, " +
			"or judge by known complexes with `ppilab evaluate complexes`")
	}
	if d.Test == "" && predict.IsPulledDown(b.Dataset) {
		env.Notef("the hidden pairs are baits with any prey, so sticky preys count as right; `ppilab evaluate complexes` judges by known complexes")
	}
	if b.written, err = readWritten(env, d.writtenFolder(), loaded); err != nil {
		return nil, err
	}
	if b.source = split.SourceOf(b.Dataset); b.Split == "" && b.source.IsScreen() {
		b.Split = ScreenSplit
		env.Notef("the network is a screen of baits and preys, so whole baits are hidden (%s); --split %s hides single interactions", ScreenSplit, DefaultSplit)
	}
	b.Split = cmp.Or(b.Split, DefaultSplit)
	b.scheme, _ = split.Parse(b.Split)
	if b.scheme.Kind == split.Families {
		if b.source.Family, err = b.families(ctx); err != nil {
			return nil, err
		}
	}
	if d.Negatives > 0 && d.Test != "" && loaded.Test.Negatives != nil {
		return nil, interfaces.Invalidf("%s has labels, so it is scored on exactly its pairs; leave out --negatives, or the file's negative rows", d.Test)
	}
	_, err = b.cut(1)
	return b, err
}

// families joins the BLAST hits, or the listed groups, into families. It returns nil without either.
func (b *Benchmark) families(ctx context.Context) ([]int32, error) {
	homologues := b.Dataset.Pairs[interfaces.BLAST]
	if b.Families != "" {
		var err error
		if homologues, err = b.Loaded.Homologues(ctx, b.Families); err != nil {
			return nil, err
		}
	}
	if homologues == nil {
		return nil, nil
	}
	family, _ := homologues.Components()
	return family, nil
}

// Try runs the entrant on the split of one repeat, counted from 1, and judges the result.
func (b *Benchmark) Try(ctx context.Context, e Entrant, repeat int) (Trial, error) {
	try := b.tryLinks
	if b.Job == predict.FindComplexes {
		try = b.tryComplexes
	}
	trial, err := try(ctx, e, repeat)
	return trial.Called(e.Name, repeat), err
}

// Identity is the benchmark's part of a study's keys: its split and options. An option
// enters only if it is not the default, so that the keys of earlier releases stay valid.
func (b *Benchmark) Identity() string {
	identity, options := b.Split, b.Options
	options.AllowLeaks = false
	if text := fmt.Sprint(options); text != fmt.Sprint(Options{}) {
		identity += text
	}
	if b.Job == predict.FindComplexes {
		return identity
	}
	if b.scheme.Kind == split.Baits {
		identity += fmt.Sprint(b.source.Baits.Pairs)
	}
	first, _ := b.cut(1)
	if b.source.Family != nil || b.Valid != "" || b.Split == GivenTest && (first.LeftOut.Known > 0 || first.Unseen != nil || first.Negatives != nil || b.written != nil) {
		identity += fmt.Sprint(b.source.Family, b.Loaded.Valid, b.Loaded.Test.Negatives, first.Candidate, first.Unseen, first.Degree, b.seedRepeat(1))
	}
	return identity
}

// negativesName says what the test interactions are ranked against, and is empty for complexes.
func (b *Benchmark) negativesName() string {
	switch {
	case b.Job == predict.FindComplexes:
		return ""
	case b.Negatives > 0:
		return b.sampled()
	case b.Test != "" && b.Loaded.Test.Negatives != nil:
		return "listed pairs"
	}
	return AllPairs
}

// The purposes for which a repeat draws, each from a stream of its own.
const (
	forSplit = iota
	forValid
	forNegatives
	forValidNegatives
	forEstimate
)

// rand uses negative streams, to share nothing with a plugin's.
func (b *Benchmark) rand(purpose, repeat int) *rand.Rand {
	return interfaces.Env{Seed: b.Env.Seed}.Rand(-repeat - purpose<<32)
}

// seedRepeat is the repeat whose randomness a trial gets: a split that was written out keeps its own.
func (b *Benchmark) seedRepeat(repeat int) int {
	if b.written != nil {
		return b.written.Repeat + repeat - 1
	}
	return repeat
}
