package evaluate

import (
	"context"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/ppilab/ppilab/framework/predict"
	"github.com/ppilab/ppilab/framework/predict/pace"
	"github.com/ppilab/ppilab/interfaces"
)

// The words in the path of another tool's results that stand for a number, from 1.
const (
	RepeatMark = "{repeat}"
	FoldMark   = "{fold}"
)

// Predicted is another tool's results, for each repeat.
type Predicted struct {
	scores    []*interfaces.Sparse
	complexes [][][]interfaces.Complex // for one run, or for each fold
}

// Digest identifies the results of one repeat.
func (p *Predicted) Digest(repeat int) string {
	hash := sha256.New()
	if p.scores == nil {
		fmt.Fprint(hash, p.complexes[repeat-1])
	} else {
		scores := p.scores[repeat-1]
		fmt.Fprint(hash, scores.Start)
		_, _ = binary.Write(hash, binary.LittleEndian, scores.Index), binary.Write(hash, binary.LittleEndian, scores.Value)
	}
	return fmt.Sprintf("%x", hash.Sum(nil))
}

// ReadPredicted reads another tool's results for so many repeats.
func (b *Benchmark) ReadPredicted(ctx context.Context, pattern string, repeats int) (p *Predicted, err error) {
	p = &Predicted{}
	var byRepeat map[int]*interfaces.Sparse
	for repeat := 1; repeat <= repeats; repeat++ {
		path := strings.ReplaceAll(pattern, RepeatMark, strconv.Itoa(repeat))
		isNew := repeat == 1 || path != pattern
		if b.Job == predict.FindComplexes {
			if err := b.addComplexes(ctx, p, path, isNew); err != nil {
				return nil, err
			}
			continue
		}
		if isNew {
			if byRepeat, err = b.Loaded.PairScores(ctx, path); err != nil {
				return nil, err
			}
		}
		scores := byRepeat[repeat]
		if sameSplit := b.Split == GivenTest && b.Negatives == 0 && b.ValidShare == 0; scores == nil && (isNew || sameSplit) {
			scores = byRepeat[0]
		}
		if scores == nil {
			return nil, interfaces.Invalidf("%s has no scores for repeat %d, and each repeat has a training network of its own; "+
				"write %s in the path for the number, give the file a column `repeat`, or lower --repeats", path, repeat, RepeatMark)
		}
		p.scores = append(p.scores, scores)
	}
	if len(byRepeat) > repeats {
		b.Env.Notef("%s has scores for %d repeats, of which %d are judged; --repeats says how many", pattern, len(byRepeat), repeats)
	}
	return p, nil
}

func (b *Benchmark) addComplexes(ctx context.Context, p *Predicted, pattern string, isNew bool) error {
	runs := make([][]interfaces.Complex, 1)
	switch byFold := strings.Contains(pattern, FoldMark); {
	case byFold && b.Split == string(Plain):
		return interfaces.Invalidf("%s names a file for each fold, and the protocol plain has none; use grouped", pattern)
	case byFold && !isNew:
		return interfaces.Invalidf("each repeat has folds of its own, so %s needs %s too", pattern, RepeatMark)
	case !isNew:
		p.complexes = append(p.complexes, p.complexes[0])
		return nil
	case byFold:
		runs = make([][]interfaces.Complex, foldCount)
	}
	for k := range runs {
		path := strings.ReplaceAll(pattern, FoldMark, strconv.Itoa(k+1))
		complexes, err := b.Loaded.Complexes(ctx, path)
		if err != nil {
			return err
		}
		runs[k] = predict.Distinct(b.Env, &interfaces.Prediction{Complexes: complexes}, b.Request.MinSize).Complexes
		// A list that every fold shares was not trained on each.
		if k == len(runs)-1 && !slices.ContainsFunc(runs[:k], func(run []interfaces.Complex) bool { return fmt.Sprint(run) != fmt.Sprint(runs[k]) }) {
			if err := b.checkUnlearned(ctx, path, complexes); err != nil {
				return err
			}
		}
	}
	p.complexes = append(p.complexes, runs)
	return nil
}

// tryPredictedLinks lets the pairs that the tool left out tie for last place.
func (b *Benchmark) tryPredictedLinks(ctx context.Context, e Entrant, held *linkSplit, repeat int) (Trial, error) {
	scores := e.Predicted.scores[repeat-1]
	lowest := slices.Min(scores.Value)
	matrix := sparseScores{scores, max(lowest-1-math.Abs(lowest), -math.MaxFloat64)}
	ranked, err := judge(ctx, b.Env, interfaces.Prediction{Links: matrix}, held.HeldOut, pace.Job{})
	if err != nil {
		return Trial{}, err
	}
	var positives, negatives int64
	for edge := range scores.Edges() {
		if held.Test.Has(edge.A, edge.B) {
			positives++
		} else if held.Negatives == nil && held.CanBeNegative(edge.Pair) {
			negatives++
		}
	}
	for _, negative := range held.Negatives {
		if scores.Has(negative.A, negative.B) {
			negatives++
		}
	}
	all := ranked.classes[0]
	if err := b.checkCoverage(e.Name, positives, negatives, all); err != nil {
		return Trial{}, err
	}
	unscored := all.Positives + all.Negatives - positives - negatives
	if unscored > 0 {
		b.Env.Notef("%s leaves out %d of %d test interactions and %d of %d negatives, which tie for last place",
			e.Name, all.Positives-positives, all.Positives, all.Negatives-negatives, all.Negatives)
	}
	if positives == 0 {
		b.Env.Notef("%s scores no test interaction, as if its tool had known them. %s", e.Name, trainOnSplits)
	}
	trial := b.linkTrial(b.Env, held, ranked, repeat, math.NaN())
	return *trial.add("unscored", float64(unscored)), nil
}

// sparseScores is a matrix with one score for all the pairs that are not listed.
type sparseScores struct {
	*interfaces.Sparse
	otherwise float64
}

func (m sparseScores) Close() error { return nil }

func (m sparseScores) Rows(ctx context.Context, block interfaces.Block, dst []float64) error {
	for i := range dst {
		dst[i] = m.otherwise
	}
	for i := range block.Len() {
		a := int32(block.Start + i)
		for k, b := range m.Neighbors(a) {
			dst[i*m.Size()+int(b)] = m.Weights(a)[k]
		}
	}
	return ctx.Err()
}

func (m sparseScores) Entries(ctx context.Context, pairs []interfaces.Pair, dst []float64) error {
	for i, pair := range pairs {
		if dst[i] = m.otherwise; m.Has(pair.A, pair.B) {
			dst[i] = m.At(pair.A, pair.B)
		}
	}
	return ctx.Err()
}
