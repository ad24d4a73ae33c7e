package study

import (
	"context"
	"fmt"

	"github.com/ppilab/ppilab/framework/input"
	"github.com/ppilab/ppilab/framework/predict"
)

// CheckLeaks refuses a side input or a saved model that has seen the test.
func (p *Plan) CheckLeaks(ctx context.Context) error {
	type subject struct {
		*input.Loaded
		split, reads string
	}
	passed := map[subject]bool{}
	for _, c := range p.study.comparisons {
		jobs := where(p.jobs, func(j *job) bool { return j.comparison == c })
		if len(jobs) == 0 || c.AllowLeaks {
			continue
		}
		for _, j := range where(jobs, func(j *job) bool { return j.model != nil }) {
			if err := j.bench.CheckModel(predict.Method{Spec: j.specs[0], Model: j.model}, j.repeat); err != nil {
				return p.study.at(p.study.path+": "+c.title(), fmt.Errorf("%s: %w", j.variant.model, err))
			}
		}
		reads := readBy(jobs)
		// One check serves every scheme, as each may hide any interaction.
		if at := (subject{jobs[0].bench.Loaded, c.Test, hash(reads)}); !passed[at] {
			if err := jobs[0].bench.CheckInputs(ctx, reads); err != nil {
				return p.study.at(p.study.path+": "+c.title(), err)
			}
			passed[at] = true
		}
	}
	return nil
}
