// Package evidence holds what the kernels of side data share: the overlap of
// term sets, the angle between vectors, and the report of how many proteins the
// data covers.
package evidence

import "github.com/ppilab/ppilab/interfaces"

// Report records, as the table "coverage", how many proteins the named kernel has data for.
func Report(env interfaces.Env, kernel string, covered []bool) {
	n, count := len(covered), int64(0)
	for _, has := range covered {
		if has {
			count++
		}
	}
	env.Record("coverage", interfaces.Table{
		{Name: "kernel", Values: []string{kernel}},
		{Name: "covered", Values: []int64{count}},
		{Name: "proteins", Values: []int64{int64(n)}},
	})
	if count < 2 {
		env.Notef("%s has usable data for %d of the %d proteins, so it scores all pairs alike; check that the files use the same names", kernel, count, n)
	}
}
