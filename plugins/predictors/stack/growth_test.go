package stack_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/ppilab/ppilab/framework/demo/synthetic"
	"github.com/ppilab/ppilab/framework/evaluate/metrics"
	"github.com/ppilab/ppilab/framework/evaluate/split"
	"github.com/ppilab/ppilab/framework/plugin/assemble"
	"github.com/ppilab/ppilab/framework/predict/rank"
	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins"
	"github.com/ppilab/ppilab/plugins/internal/graphtest"
)

func auprc(t *testing.T, kernel string, data *interfaces.Dataset, links *split.Links) float64 {
	t.Helper()
	scores := must(must(assemble.Local[interfaces.Kernel](plugins.Builtin, kernel, env)).Similarity(t.Context(), data))
	return must(metrics.Links(t.Context(), env, scores, links.HeldOut))[0].AUPRC
}

// partialScreen has every third protein as a bait, and is tested on what the others would add.
func partialScreen() (*interfaces.Dataset, *split.Links) {
	data, baits := graphtest.Complexes(600, 16), &interfaces.PairTable{}
	hidden := make([]bool, len(data.Proteins))
	for x := range int32(len(hidden)) {
		hidden[x] = x%3 != 0
		for _, y := range data.Network.Neighbors(x) {
			baits.Pairs = append(baits.Pairs, interfaces.Pair{A: x, B: y})
		}
	}
	data.Tables = map[interfaces.Input]*interfaces.PairTable{interfaces.Baits: baits}
	links := split.SourceOf(data).HideBaits(hidden)
	links.LeastUnseen = 0 // a later release is judged on all pairs
	return links.Shown(data), links
}

func TestAPartialScreenIsCompletedWithOrWithoutItsBaits(t *testing.T) {
	directed, links := partialScreen()
	baseline := max(auprc(t, "l3", directed, links), auprc(t, "mps", directed, links))
	for note, data := range map[string]*interfaces.Dataset{"is taken for a pull-down": directed, "has the shape of a pull-down": directed.Only(nil)} {
		heard, listening := listen()
		got := must(metrics.Links(t.Context(), env, predict(t, listening, data), links.HeldOut))[0].AUPRC
		if notes := strings.Join(heard.Notes, "\n"); got < 1.5*baseline || !strings.Contains(notes, note) {
			t.Errorf("AUPRC is %.3f against %.3f, and the notes lack %q: %s", got, baseline, note, notes)
		}
	}
	if got := must(metrics.Links(t.Context(), env, predict(t, env, directed, "stack.growth=edges"), links.HeldOut))[0].AUPRC; got > baseline {
		t.Errorf("hiding single edges has AUPRC %.3f against %.3f, so this screen tests nothing", got, baseline)
	}
}

// screenOf returns what the first proteins see as baits, each of its preys that passes.
func screenOf(data *interfaces.Dataset, baits int32, passes func(prey int32) bool) *interfaces.Dataset {
	var seen []interfaces.Edge
	table := &interfaces.PairTable{}
	for bait := range baits {
		for _, prey := range slices.DeleteFunc(slices.Clone(data.Network.Neighbors(bait)), func(x int32) bool { return !passes(x) }) {
			pair := interfaces.Pair{A: bait, B: prey}
			seen, table.Pairs = append(seen, interfaces.Edge{Pair: pair, Weight: 1}), append(table.Pairs, pair)
		}
	}
	screen := data.WithNetwork(interfaces.NewSparse(len(data.Proteins), seen))
	screen.Tables = map[interfaces.Input]*interfaces.PairTable{interfaces.Baits: table}
	return screen
}

func TestTheNotesOnOddScreens(t *testing.T) {
	data := synthetic.Interactome(600, 16).Only(nil)
	for note, screen := range map[string]*interfaces.Dataset{
		"it is taken for a":          screenOf(data, 20, func(int32) bool { return true }), // few baits are still not guessed
		"there are no probabilities": screenOf(data, 200, func(prey int32) bool { return prey >= 200 }),
	} {
		heard, listening := listen()
		predict(t, listening, screen)
		if notes := strings.Join(heard.Notes, "\n"); !strings.Contains(notes, note) {
			t.Errorf("the notes lack %q: %s", note, notes)
		}
	}
}

func TestAScreenTooSmallToLearnFromRanksThePreysOfOneBaitFirst(t *testing.T) {
	data := graphtest.Data("ac ad ae bf bg bh")
	data.Tables = map[interfaces.Input]*interfaces.PairTable{interfaces.Baits: {}}
	for e := range data.Network.Edges() {
		data.Tables[interfaces.Baits].Pairs = append(data.Tables[interfaces.Baits].Pairs, e.Pair)
	}
	for _, e := range must(rank.Top(t.Context(), env, predict(t, env, data), rank.Omitted{Known: data.Network}, 6)) {
		if !slices.Equal(data.Network.Neighbors(e.A), data.Network.Neighbors(e.B)) {
			t.Errorf("%s and %s are among the best", data.Proteins[e.A], data.Proteins[e.B])
		}
	}
}

func TestAnInteractionThatManyStudiesReportIsNeverHidden(t *testing.T) {
	const studies = 200
	data := synthetic.Interactome(300, 17).Only(nil)
	table := &interfaces.PairTable{Columns: []interfaces.PairColumn{{Name: "study", Labels: make([]string, studies)}}}
	confirmed := func(p interfaces.Pair) bool { return (p.A+p.B)%50 == 0 }
	for i, e := range slices.Collect(data.Network.Edges()) {
		for k := 0; k == 0 || k < 30 && confirmed(e.Pair); k++ {
			table.Pairs, table.Columns[0].Values = append(table.Pairs, e.Pair), append(table.Columns[0].Values, float32((i+k)%studies))
		}
	}
	data.Tables = map[interfaces.Input]*interfaces.PairTable{interfaces.Studies: table}
	heard, listening := listen()
	listening.WantsExamples = true
	predict(t, listening, data)
	examples, hidden := heard.Tables[interfaces.TrainingTable], 0
	for i, label := range examples.Values("label").([]int64) {
		a, _ := data.Index(examples.Values("protein_a").([]string)[i])
		b, _ := data.Index(examples.Values("protein_b").([]string)[i])
		if hidden += int(label); label == 1 && confirmed(interfaces.Pair{A: a, B: b}) {
			t.Fatalf("%d and %d were hidden", a, b)
		}
	}
	if hidden < data.Network.EdgeCount()/2 {
		t.Errorf("only %d of %d interactions were hidden", hidden, data.Network.EdgeCount())
	}
}

func TestWithoutSideDataUnseenProteinsAreRankedByDegree(t *testing.T) {
	data := synthetic.Interactome(500, 18).Only(nil)
	links := holdOut(data, "proteins:0.2")
	if got, want := evaluate(t, data, "proteins:0.2")[0].AUPRC, auprc(t, "degree", data.WithNetwork(links.Train), links); math.Abs(got-want) > 1e-12 {
		t.Errorf("AUPRC is %v, and %v for degree", got, want)
	}
}

func TestProbabilitiesAddUpToTheHiddenInteractions(t *testing.T) {
	data := graphtest.Complexes(900, 19)
	links := holdOut(data, "random:0.1")
	train := data.WithNetwork(links.Train)
	for _, classifier := range []string{"mlp", "gbdt"} {
		stack := must(assemble.LocalFor[interfaces.Predictor](train, plugins.Builtin, "stack", env, "stack.classifier="+classifier))
		prediction := must(stack.Predict(t.Context(), train))
		var expected, found float64
		for _, e := range must(rank.Top(t.Context(), env, prediction.Links, rank.Omitted{Known: links.Train}, 1000)) {
			expected, found = expected+prediction.Calibration.Probability(e.Weight), found+links.Test.At(e.A, e.B)
		}
		if err := prediction.Links.Close(); err != nil || math.Abs(expected-found) > 0.2*found {
			t.Errorf("with %s %.0f are expected, and %.0f were hidden (error %v)", classifier, expected, found, err)
		}
	}
}
