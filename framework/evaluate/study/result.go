package study

import (
	"bytes"
	"encoding/json"

	"github.com/ppilab/ppilab/arrowio"
	"github.com/ppilab/ppilab/framework/evaluate"
	"github.com/ppilab/ppilab/framework/evaluate/metrics"
	"github.com/ppilab/ppilab/framework/evaluate/stats"
	"github.com/ppilab/ppilab/framework/output/provenance"
	"github.com/ppilab/ppilab/framework/predict"
	"github.com/ppilab/ppilab/interfaces"
)

// A cell's file has one row. Each metric is a column, with its bootstrap in
// METRIC.draws, and the curves are lists too. The rest is schema metadata.
const (
	// cellFormat is the version of that layout. Fields may be added to it,
	// but every later release must read what an earlier one wrote.
	cellFormat  = "1"
	formatKey   = "ppilab.cell.format"
	detailsKey  = "ppilab.cell"
	drawsSuffix = ".draws"
)

var curveColumns = [3]string{"curve.false_positive_rate", "curve.recall", "curve.precision"}

// A result is what is kept of a cell. It holds no name from the config.
type result struct {
	measures []stats.Measure
	records  []predict.Record
	made     provenance.Run
	details
}

type details struct {
	Failure string `json:",omitempty"`
	Threads int
	// Revision is that of the evaluation's own code; see [revision].
	Revision int `json:",omitempty"`
	evaluate.LinkDetails
	Units   map[string]int `json:",omitempty"`
	Records []storedRecord `json:",omitempty"`
}

type storedRecord struct {
	Name, Plugin string
	Arrow        []byte
}

func resultOf(trial evaluate.Trial) *result {
	return &result{measures: trial.Measures, records: trial.Records, details: details{LinkDetails: trial.LinkDetails}}
}

func (r *result) trial() evaluate.Trial {
	return evaluate.Trial{Measures: r.measures, Records: r.records, LinkDetails: r.LinkDetails}
}

func (r *result) encode(metadata map[string]string) (interfaces.Table, error) {
	table, stored := interfaces.Table{{Name: "failure", Values: []string{r.Failure}}}, r.details
	stored.Units = map[string]int{}
	for _, m := range r.measures {
		table = append(table, interfaces.Column{Name: m.Metric, Values: []float64{m.Value}})
		if m.Draws != nil {
			table, stored.Units[m.Metric] = append(table, listColumn(m.Metric+drawsSuffix, m.Draws)), m.Units
		}
	}
	if len(r.Curve) > 0 {
		var axes [3][]float64
		for _, at := range r.Curve {
			axes = [3][]float64{append(axes[0], at.FalsePositiveRate), append(axes[1], at.Recall), append(axes[2], at.Precision)}
		}
		for i, name := range curveColumns {
			table = append(table, listColumn(name, axes[i]))
		}
	}
	for _, record := range r.records {
		var file bytes.Buffer
		if err := arrowio.WriteArrow(&file, record.Table, nil); err != nil {
			return nil, err
		}
		stored.Records = append(stored.Records, storedRecord{record.Name, record.Plugin, file.Bytes()})
	}
	text, err := json.Marshal(stored)
	metadata[formatKey], metadata[detailsKey] = cellFormat, string(text)
	return table, err
}

func (r *result) decode(table interfaces.Table) error {
	for _, column := range table {
		if values, isMetric := column.Values.([]float64); isMetric {
			r.measures = append(r.measures, stats.Measure{
				Metric: column.Name, Value: values[0], Draws: list(table, column.Name+drawsSuffix), Units: r.Units[column.Name],
			})
		}
	}
	rate, recall, precision := list(table, curveColumns[0]), list(table, curveColumns[1]), list(table, curveColumns[2])
	r.Curve = make([]metrics.CurvePoint, min(len(rate), len(recall), len(precision)))
	for i := range r.Curve {
		r.Curve[i] = metrics.CurvePoint{FalsePositiveRate: rate[i], Recall: recall[i], Precision: precision[i]}
	}
	for _, stored := range r.Records {
		recorded, _, err := arrowio.Read(stored.Arrow)
		if err != nil {
			return err
		}
		r.records = append(r.records, predict.Record{Name: stored.Name, Plugin: stored.Plugin, Table: recorded})
	}
	return nil
}

func listColumn(name string, values []float64) interfaces.Column {
	row := interfaces.NewVectors(1, len(values))
	for i, value := range values {
		row.Data[i] = float32(value)
	}
	return interfaces.Column{Name: name, Values: row}
}

func list(table interfaces.Table, name string) []float64 {
	row, found := table.Values(name).(*interfaces.Vectors)
	if !found {
		return nil
	}
	values := make([]float64, len(row.Data))
	for i, value := range row.Data {
		values[i] = float64(value)
	}
	return values
}
