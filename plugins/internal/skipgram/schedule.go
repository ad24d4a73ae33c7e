package skipgram

import "context"

// A visit is the work on the block of part x of the first table and part y of the second.
type visit struct {
	x, y     int
	progress float64         // the share of the round that comes before it
	after    []chan struct{} // the done of the last visits to the same rows
	done     chan struct{}
}

// wait returns when the visit's rows are free.
func (v visit) wait(ctx context.Context) error {
	for _, earlier := range v.after {
		select {
		case <-earlier:
		case <-ctx.Done():
		}
	}
	return ctx.Err()
}

// schedule orders the visits of a round, given the numbers of the parts in any
// order. Each part x meets x XOR shift, one shift after another, so visits that
// share a part lie far apart and seldom wait for each other. Since they do wait,
// threads give the very values that a single one would.
//
// With tied tables, (x, y) and (y, x) have the same rows and make one visit.
func schedule(shifts []int, tied bool) []visit {
	lastOfX := make([]chan struct{}, len(shifts))
	lastOfY := lastOfX
	if !tied {
		lastOfY = make([]chan struct{}, len(shifts))
	}
	var visits []visit
	for step, shift := range shifts {
		for x := range shifts {
			v := visit{x: x, y: x ^ shift, progress: float64(step) / float64(len(shifts)), done: make(chan struct{})}
			if tied && v.x > v.y {
				continue
			}
			if step > 0 {
				v.after = []chan struct{}{lastOfX[v.x], lastOfY[v.y]}
			}
			lastOfX[v.x], lastOfY[v.y] = v.done, v.done
			visits = append(visits, v)
		}
	}
	return visits
}
