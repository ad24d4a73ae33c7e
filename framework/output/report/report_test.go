package report

import (
	"encoding/xml"
	"errors"
	"io"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/plot/plotter"

	"github.com/ppilab/ppilab/framework/evaluate"
	"github.com/ppilab/ppilab/framework/evaluate/metrics"
	"github.com/ppilab/ppilab/framework/predict"
	"github.com/ppilab/ppilab/interfaces"
)

var hostile = []string{"<script>alert(1)</script>", "a_b & c%"}

func comparison(seconds float64) Comparison {
	c := Comparison{Title: "../" + hostile[0], Leaderboard: interfaces.Table{
		{Name: "predictor", Values: hostile}, {Name: "metric", Values: []string{"auprc", "auprc"}},
		{Name: "mean", Values: []float64{0.25, 0.5}}, {Name: "low", Values: []float64{0.2, math.NaN()}}, {Name: "high", Values: []float64{0.3, math.NaN()}},
	}}
	weights := predict.Record{Name: "weights", Table: interfaces.Table{{Name: "kernel", Values: hostile}, {Name: "weight", Values: []float64{1, 2}}}}
	for _, name := range hostile {
		c.Links = append(c.Links, evaluate.LinkTrial{
			Trial:  evaluate.Trial{Predictor: name, Repeat: 1, Seconds: seconds, Records: []predict.Record{weights}},
			Scores: []metrics.LinkScores{{Curves: metrics.Curves{Curve: []metrics.CurvePoint{{Precision: 1}, {FalsePositiveRate: 1, Recall: 1}}}}},
		})
	}
	return c
}

func written(t *testing.T, c Comparison) func(pattern string) []string {
	folder := t.TempDir()
	if err := (Page{Title: hostile[0], Sections: []Section{c.Section()}, Config: hostile[0]}).WriteFolder(folder); err != nil {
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
			texts = append(texts, string(text))
		}
	}
}

func TestNamesStayText(t *testing.T) {
	read := written(t, comparison(1))
	if page := read("report.html")[0]; strings.Count(page, "<script") != 1 || !strings.Contains(page, "a_b &amp; c%") {
		t.Error("the page does not hold the names as text")
	}
	figures := read("figures/*.svg")
	if len(figures) != 6 {
		t.Fatalf("%d figures", len(figures))
	}
	for _, svg := range figures {
		if texts := svgTexts(t, svg); !slices.Contains(texts, hostile[0]) || !slices.Contains(texts, hostile[1]) {
			t.Errorf("a figure's texts are %q", texts)
		}
	}
	want := `a\_b \& c\% & \textbf{0.500}`
	if got := read("tables/*.tex"); len(got) != 1 || !strings.Contains(strings.ReplaceAll(got[0], `\raggedright `, ""), want) {
		t.Errorf("got %s", got)
	}
}

func TestFiguresWithoutValuesAreDrawnEmpty(t *testing.T) {
	for _, svg := range written(t, comparison(math.NaN()))("figures/*.svg") {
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

func TestTheLeaderboardExplainsItsColumns(t *testing.T) {
	if page := written(t, comparison(1))("report.html")[0]; !strings.Contains(page, `title="Average precision`) || strings.Contains(page, "matching ratio") {
		t.Error("the page does not explain its own metrics alone")
	}
}
