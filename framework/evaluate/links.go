package evaluate

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strings"

	"github.com/ppilab/ppilab/framework/evaluate/metrics"
	"github.com/ppilab/ppilab/framework/evaluate/split"
	"github.com/ppilab/ppilab/framework/evaluate/stats"
	"github.com/ppilab/ppilab/framework/plugin/assemble"
	"github.com/ppilab/ppilab/framework/predict"
	"github.com/ppilab/ppilab/framework/predict/pace"
	"github.com/ppilab/ppilab/interfaces"
)

// The K of Hits@K that the Open Graph Benchmark uses, with shared negatives and with each positive's own.
var sharedHits, ownHits = []int{20, 50, 100}, []int{1, 3, 10}

// A ranking is a prediction as it was judged.
type ranking struct {
	classes []metrics.LinkScores
	// listed has a score for each of the listed pairs, if there are any.
	listed []float64
}

// A fit is a method that has been trained on a split.
type fit struct {
	attempt
	*interfaces.Prediction
}

func (b *Benchmark) tryLinks(ctx context.Context, e Entrant, repeat int) (Trial, error) {
	held, err := b.linkSplit(ctx, repeat)
	if err != nil {
		return Trial{}, err
	}
	if e.Predicted != nil {
		return b.tryPredictedLinks(ctx, e, held, repeat)
	}
	best, seconds, choice, err := b.choose(ctx, e, held, repeat)
	if err != nil {
		return Trial{}, err
	}
	defer best.Links.Close()
	// A co-complex probability foretells no growth of the network.
	if !b.isOrdinaryGrowth(held.Links) || best.IsCoComplex() {
		best.Calibration = nil
	}
	before := best.seconds()
	ranked, err := judge(ctx, best.Env(), *best.Prediction, held.HeldOut, e.Pace)
	if err != nil {
		return Trial{}, assemble.Blame(best.Spec.Name, err)
	}
	trial := b.linkTrial(best.Env(), held, ranked, repeat, seconds+best.seconds()-before)
	trial.Records = slices.Concat(best.journal.Records(), choice, trial.Records)
	return trial, nil
}

// isOrdinaryGrowth reports whether the test is what a probability looks ahead to:
// about a tenth more interactions, among proteins that have some.
func (b *Benchmark) isOrdinaryGrowth(held *split.Links) bool {
	const least, most = 0.05, 0.15
	growth := float64(held.Test.EdgeCount()) / float64(held.Train.EdgeCount())
	return b.scheme.Kind == split.Baits && b.scheme.Share >= least && b.scheme.Share <= most ||
		held.Unseen == nil && growth >= least && growth <= most
}

// choose trains each point, and keeps the first that does best on the validation set.
// The seconds are those of all points.
func (b *Benchmark) choose(ctx context.Context, e Entrant, held *linkSplit, repeat int) (best fit, seconds float64, choice []predict.Record, err error) {
	values, chosen := make([]float64, len(e.Points)), 0
	for i, point := range e.Points {
		next := fit{attempt: begin(point.Method, b.seedRepeat(repeat))}
		if next.Prediction, err = next.Predict(ctx, held.shown); err != nil {
			break
		}
		if len(e.Points) > 1 {
			values[i], err = b.validate(ctx, next, held.Valid, e)
		}
		if seconds += next.seconds(); i == 0 || values[i] > values[chosen] {
			best, next, chosen = next, best, i
		}
		if next.Prediction != nil {
			_ = next.Links.Close()
		}
		if err != nil {
			break
		}
	}
	if err != nil && best.Prediction != nil {
		_ = best.Links.Close()
	}
	if err != nil || len(e.Points) == 1 {
		return best, seconds, nil, err
	}
	isChosen := make([]bool, len(values))
	isChosen[chosen] = true
	return best, seconds, []predict.Record{{Name: ChoiceRecord, Table: interfaces.Table{
		interfaces.ColumnOf("settings", e.Points, func(p Point) string { return p.Label }),
		{Name: "metric", Values: slices.Repeat([]string{e.Choose}, len(values))},
		{Name: "validation", Values: values}, {Name: "chosen", Values: isChosen},
	}}}, nil
}

func (b *Benchmark) validate(ctx context.Context, f fit, valid *split.Links, e Entrant) (float64, error) {
	ranked, err := judge(ctx, f.Env(), interfaces.Prediction{Links: f.Links}, valid.HeldOut, e.Pace)
	if err != nil {
		return 0, assemble.Blame(f.Spec.Name, err)
	}
	var defined []string
	for _, class := range ranked.classes {
		for _, measure := range b.linkMetrics(valid.HeldOut).Of(class) {
			if math.IsNaN(measure.Value) {
				continue
			} else if measure.Metric == e.Choose {
				return measure.Value, nil
			}
			defined = append(defined, measure.Metric)
		}
	}
	return 0, interfaces.Invalidf("the validation set gives no %q to choose by; it gives %s", e.Choose, cmp.Or(strings.Join(defined, ", "), "no metric"))
}

// judge ranks the hidden interactions by the prediction, among all candidates or the listed
// pairs. Those are shuffled, so that their order tells a plugin nothing of their labels.
func judge(ctx context.Context, env interfaces.Env, prediction interfaces.Prediction, held metrics.HeldOut, job pace.Job) (r ranking, err error) {
	prediction.Links = job.Watch(env, prediction.Links)
	if held.Negatives == nil {
		r.classes, err = metrics.Predicted(ctx, env, prediction, held)
		return r, err
	}
	pairs := held.Pairs()
	asked := askingOrder(pairs)
	scores, err := predict.ScorePairs(ctx, env, prediction.Links, held.Train, asked)
	if err != nil {
		return r, err
	}
	scoreOf := make(map[interfaces.Pair]float64, len(asked))
	for i, pair := range asked {
		scoreOf[pair] = scores[i]
	}
	r.listed = make([]float64, len(pairs))
	for i, pair := range pairs {
		r.listed[i] = scoreOf[pair]
	}
	r.classes = metrics.Listed(held, r.listed)
	return r, nil
}

// askingOrder returns the distinct pairs in an order that depends on nothing but their set.
func askingOrder(pairs []interfaces.Pair) []interfaces.Pair {
	asked := slices.Compact(slices.SortedFunc(slices.Values(pairs), interfaces.Pair.Compare))
	interfaces.Env{}.Rand(0).Shuffle(len(asked), func(i, j int) { asked[i], asked[j] = asked[j], asked[i] })
	return asked
}

func (b *Benchmark) linkMetrics(held metrics.HeldOut) stats.LinkMetrics {
	asked := stats.LinkMetrics{Hits: b.Hits, OwnNegatives: held.OwnNegatives(), Bootstrap: b.scheme.TestOverTrain() == 0}
	switch {
	case len(asked.Hits) > 0:
	case asked.OwnNegatives:
		asked.Hits = ownHits
	case held.Negatives != nil:
		asked.Hits = sharedHits
	}
	return asked
}

func (b *Benchmark) linkTrial(env interfaces.Env, held *linkSplit, ranked ranking, repeat int, seconds float64) Trial {
	all, asked := ranked.classes[0], b.linkMetrics(held.HeldOut)
	trial := Trial{
		Measures:    append(asked.Of(all), stats.Measure{Metric: "seconds", Value: seconds}),
		LinkDetails: LinkDetails{Curves: all.Curves, Split: held.counts(all), Negatives: b.negativesName(), Breakdown: breakDown(held.strata, all.Edges)},
	}
	for i, class := range ranked.classes {
		if i > 0 {
			trial.Measures = append(trial.Measures, asked.Of(class)...)
		}
		if class.Reason != "" {
			env.Notef("some metrics of the pairs %q are empty: %s", class.Class, class.Reason)
		}
	}
	if b.sampledUniformly() {
		estimate, low, high := all.EstimateAUPRC(held.CountNegatives(), b.rand(forEstimate, b.seedRepeat(repeat)))
		trial.add("auprc_all_pairs", estimate).add("auprc_all_pairs_low", low).add("auprc_all_pairs_high", high)
	}
	if all.Reliability != nil {
		trial.add("calibration_ratio", metrics.CalibrationRatio(all.Reliability)).add("calibration_error", metrics.CalibrationError(all.Reliability))
	}
	if b.Scores {
		trial.Records = []predict.Record{{Name: ScoresRecord, Table: scoreTable(b.Dataset, held.HeldOut, ranked)}}
	}
	return trial
}

func (b *Benchmark) sampledUniformly() bool {
	return b.Sampling == string(split.Uniform) || b.written != nil && b.written.Uniform && b.Loaded.Test.Negatives != nil
}

func (t *Trial) add(metric string, value float64) *Trial {
	t.Measures = append(t.Measures, stats.Measure{Metric: metric, Value: value})
	return t
}
