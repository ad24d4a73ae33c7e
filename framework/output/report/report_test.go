package report

import (
	"encoding/xml"
	"errors"
	"io"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/plot/plotter"

	"github.com/ppilab/ppilab/framework/evaluate"
	"github.com/ppilab/ppilab/framework/evaluate/metrics"
	"github.com/ppilab/ppilab/framework/evaluate/stats"
	"github.com/ppilab/ppilab/framework/predict"
	"github.com/ppilab/ppilab/interfaces"
)

var hostile = []string{"<script>x</script>", "a_b & c%"}

// comparison has, for each name, a trial with each of its AUPRCs.
func comparison(names []string, seconds float64, auprcs ...[]float64) evaluate.Comparison {
	c := evaluate.Comparison{Title: "../" + names[0], Split: "random:0.1"}
	weights := predict.Record{Name: "weights", Table: interfaces.Table{{Name: "kernel", Values: names}, {Name: "weight", Values: []float64{1, 2}}}}
	for i, name := range names {
		for repeat, auprc := range auprcs[i] {
			trial := evaluate.Trial{Records: []predict.Record{weights}, Measures: []stats.Measure{{Metric: "auprc", Value: auprc}, {Metric: "seconds", Value: seconds}}}
			trial.Split.Test = 10
			trial.Curve = []metrics.CurvePoint{{Precision: 1}, {FalsePositiveRate: 1, Recall: 1}}
			trial.Reliability = []metrics.ReliabilityPoint{{Pairs: 10, Predicted: 0.5, Observed: 0.4}, {Pairs: 10, Predicted: 0.01}}
			trial.Breakdown = []evaluate.Stratum{{By: "degree", Group: "1", Positives: 10, AUROC: 0.7}}
			c.Trials = append(c.Trials, trial.Called(name, repeat+1))
		}
	}
	return c
}

func written(t *testing.T, comparisons ...evaluate.Comparison) func(pattern string) []string {
	folder, page := t.TempDir(), Page{Title: hostile[0], Config: hostile[0]}
	for _, c := range comparisons {
		page.Sections = append(page.Sections, Comparison(c))
	}
	if err := page.WriteFolder(folder); err != nil {
		t.Fatal(err)
	}
	return func(pattern string) (contents []string) {
		paths, _ := filepath.Glob(filepath.Join(folder, pattern))
		for _, path := range paths {
			content, _ := os.ReadFile(path)
			contents = append(contents, string(content))
		}
		return contents
	}
}

func svgTexts(t *testing.T, svg string) (texts []string) {
	for decoder := xml.NewDecoder(strings.NewReader(svg)); ; {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return texts
		} else if err != nil {
			t.Fatal(err)
		}
		if text, isText := token.(xml.CharData); isText {
			texts = append(texts, strings.Trim(string(text), "\n"))
		}
	}
}

func TestNamesStayText(t *testing.T) {
	read := written(t, comparison(hostile, 1, []float64{0.25}, []float64{0.5}))
	if page := read("report.html")[0]; strings.Count(page, "<script") != 1 || !strings.Contains(page, "a_b &amp; c%") {
		t.Error("the page does not hold the names as text")
	}
	figures := read("figures/*.svg")
	if len(figures) != 7 {
		t.Fatalf("%d figures", len(figures))
	}
	for _, svg := range figures {
		if texts := svgTexts(t, svg); !slices.Contains(texts, hostile[0]) || !slices.Contains(texts, hostile[1]) {
			t.Errorf("a figure's texts are %q", texts)
		}
	}
	if got := read("tables/*-leaderboard.tex"); len(got) != 1 || !strings.Contains(got[0], `a\_b \& c\% & \textbf{0.500}`) {
		t.Errorf("got %s", got)
	}
}

func TestTheOpeningSentenceTestsTheLeaderAgainstTheRunnerUp(t *testing.T) {
	for want, auprcs := range map[string][][]float64{
		// The differences 0.2, 0.3 and 0.4 give t = 0.3 / √((1/3 + 1/9) · 0.01) = 4.5, on 2 degrees of freedom.
		"b leads with auprc 0.500, which is 0.300 above the runner-up, a. The lead is significant (p = 0.046; 95% interval 0.013 to 0.587).": {{0.2, 0.2, 0.2}, {0.4, 0.5, 0.6}},
		"a leads with auprc 0.0040, which is 0.0010 above the runner-up, b. The lead is not significant":                                     {{0.001, 0.007}, {0.003, 0.003}},
		"b leads with auprc 0.500, which is 0.250 above the runner-up, a. There is too little to test":                                       {{0.25}, {0.5}},
		"a and b tie for the lead":                            {{0.5, 0.25}, {0.5, 0.25}},
		"a reaches auprc 0.500, and there is no other method": {{0.5}, nil},
	} {
		if got := Comparison(comparison([]string{"a", "b"}, 1, auprcs...)).Summary; !strings.HasPrefix(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestAMethodKeepsItsColourWhereTheOrderChanges(t *testing.T) {
	names := []string{"a", "b"}
	figures := written(t, comparison(names, 1, []float64{0.1}, []float64{0.2}), comparison(names, 1, []float64{0.2}, []float64{0.1}))("figures/*-roc*.svg")
	if len(figures) != 2 {
		t.Fatalf("%d figures", len(figures))
	}
	sampleOfA := regexp.MustCompile(`stroke:(#\w+)[^>]*>\s*<text[^>]*>a</text>`)
	if first, second := sampleOfA.FindStringSubmatch(figures[0]), sampleOfA.FindStringSubmatch(figures[1]); first[1] != second[1] {
		t.Errorf("a is %s and then %s", first[1], second[1])
	}
}

func TestALegendSpellsOutLongNames(t *testing.T) {
	long := strings.Repeat("embed.embedder=node2vec,", 3)
	names := []string{long + "p=1," + long, long + "p=2," + long}
	legend := strings.Join(svgTexts(t, written(t, comparison(names, 1, []float64{0.1}, []float64{0.2}))("figures/*-roc.svg")[0]), "")
	if !strings.Contains(legend, names[0]) || !strings.Contains(legend, names[1]) {
		t.Errorf("the legend reads %q", legend)
	}
}

func TestFiguresWithoutValuesAreDrawnEmpty(t *testing.T) {
	nothing := []float64{math.NaN()}
	for _, svg := range written(t, comparison(hostile, math.NaN(), nothing, nothing))("figures/*.svg") {
		if strings.Contains(svg, "NaN") || strings.Contains(svg, "Inf") {
			t.Error(svg)
		}
	}
}

func TestMeanCurveInterpolates(t *testing.T) {
	got := meanCurve([]plotter.XYs{{{X: 0, Y: 0}, {X: 0.5, Y: 1}, {X: 1, Y: 1}}, {{X: 0, Y: 0}, {X: 1, Y: 1}}})
	if want := (plotter.XYs{{X: 0, Y: 0}, {X: 0.5, Y: 0.75}, {X: 1, Y: 1}}); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
