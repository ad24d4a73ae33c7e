// Package adaboost is the classifier that boosts small trees by reweighting rows.
package adaboost

import (
	"context"
	"math"
	"slices"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/classify"
	"github.com/ppilab/ppilab/plugins/internal/trees"
)

// Plugin describes [AdaBoost].
var Plugin = interfaces.Define[AdaBoost](interfaces.Description{
	Name:    "adaboost",
	Summary: "AdaBoost (SAMME) over small decision trees",
	Details: "Each round grows a Gini tree on weighted rows. With e its weighted error and K classes, it gets the say " +
		"α = learning_rate·(ln((1 − e)/e) + ln(K − 1)), and the rows that it gets wrong weigh exp(α) times more. " +
		"Boosting ends early at a tree that is perfect or no better than chance. Probabilities are scikit-learn's softmax " +
		"of the votes: they rank well, but stay near 1/K. Each column is first cut into at most 256 bins. " +
		"The number of rounds and the rate are those of Wang et al. 2022, who give no depth; stumps are scikit-learn's default.",
	Abilities: []interfaces.Ability{interfaces.Saves},
	Citation:  "Zhu, Zou, Rosset and Hastie, Multi-class AdaBoost, Statistics and Its Interface, 2009",
})

// AdaBoost is SAMME (Zhu et al. 2009, Algorithm 2).
type AdaBoost struct {
	interfaces.Env
	Rounds       int     `param:"n_estimators" default:"350" range:"[1,100000]" help:"most trees"`
	LearningRate float64 `param:"learning_rate" default:"0.4" range:"(0,10]" help:"factor on each tree's say"`
	MaxDepth     int     `param:"max_depth" default:"1" range:"[1,8]" help:"most splits between root and leaf"`
}

// Fit implements [interfaces.Classifier].
func (a *AdaBoost) Fit(ctx context.Context, x *interfaces.Vectors, y []int) (interfaces.Model, error) {
	counts, err := classify.Count(x, y)
	if err != nil {
		return nil, err
	}
	grower, err := trees.NewVoters(ctx, a.Env, x, y, len(counts), a.MaxDepth)
	if err != nil {
		return nil, err
	}
	defer grower.Close()
	var voters []trees.Voter
	var says []float64
	k := float64(len(counts))
	weights, predicted := slices.Repeat([]float64{1 / float64(x.Rows)}, x.Rows), make([]int, x.Rows)
	for round := range a.Rounds {
		voter, err := grower.Grow(ctx, weights, predicted)
		if err != nil {
			return nil, err
		}
		right, wrong := tally(weights, predicted, y)
		if wrong == 0 {
			voters, says = append(voters, voter), append(says, 1)
			break
		}
		say := a.LearningRate * (math.Log(right) - math.Log(wrong) + math.Log(k-1))
		if say <= 0 {
			break
		}
		voters, says = append(voters, voter), append(says, say)
		reweigh(weights, predicted, y, say, right, wrong)
		a.Progress("boosting", round+1, a.Rounds)
	}
	// As in scikit-learn, a tree votes 1 for its class and -1/(K-1) for the others,
	// and the margins are the mean vote over K-1.
	says = classify.Shares(says)
	for i := range says {
		says[i] *= k / ((k - 1) * (k - 1))
	}
	return grower.Poll(voters, says).Model(a.Env), nil
}

// Load implements [interfaces.Loader].
func (a *AdaBoost) Load(_ context.Context, state interfaces.State) (interfaces.Model, error) {
	return trees.LoadEnsemble(a.Env, state)
}

// missed returns 1 if the classes differ, else 0, without a branch to mispredict.
func missed(predicted, class int) int { return min(predicted^class, 1) }

func tally(weights []float64, predicted, y []int) (right, wrong float64) {
	for row, weight := range weights {
		miss := float64(missed(predicted[row], y[row]))
		right, wrong = right+weight*(1-miss), wrong+weight*miss
	}
	return right, wrong
}

// reweigh makes the missed rows exp(say) times heavier, keeping the sum at 1.
func reweigh(weights []float64, predicted, y []int, say, right, wrong float64) {
	total := right*math.Exp(-say) + wrong
	factors := [2]float64{math.Exp(-say), 1}
	for row := range weights {
		weights[row] *= factors[missed(predicted[row], y[row])]
		weights[row] /= total
	}
}
