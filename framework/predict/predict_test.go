package predict

import (
	"context"
	"errors"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/ppilab/ppilab/framework/demo/synthetic"
	"github.com/ppilab/ppilab/framework/input"
	"github.com/ppilab/ppilab/framework/plugin/assemble"
	"github.com/ppilab/ppilab/framework/plugin/catalog"
	"github.com/ppilab/ppilab/interfaces"
)

// A ledger is a kernel that keeps the pairs of each call for entries.
type ledger struct {
	interfaces.Matrix
	mutex   sync.Mutex
	calls   [][]interfaces.Pair
	failure error
}

func (l *ledger) Similarity(context.Context, *interfaces.Dataset) (interfaces.Matrix, error) {
	return l, nil
}

func (l *ledger) Entries(ctx context.Context, pairs []interfaces.Pair, dst []float64) error {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	l.calls = append(l.calls, pairs)
	return errors.Join(l.failure, l.Matrix.Entries(ctx, pairs, dst))
}

func (l *ledger) method(threads int) Method {
	return Method{
		Spec:    &catalog.Spec{Name: "ledger", Kind: interfaces.KindKernel, Origin: catalog.Origin{Socket: "elsewhere"}},
		Builder: assemble.Builder{Remote: func(*catalog.Spec, assemble.Run, assemble.Listener) (any, error) { return l, nil }},
		Run:     assemble.Run{Threads: threads},
	}
}

func listing(pairs ...interfaces.Pair) Query { return Query{Listed: &input.PairList{Pairs: pairs}} }

func TestListedPairsAreSharedAmongThreadsByTheirFirstProteins(t *testing.T) {
	const n = 60
	data, rng := synthetic.Interactome(n, 1), interfaces.Env{}.Rand(0)
	score := func(a, b int32) float64 { return float64(a*n + b) }
	pairs, want := make([]interfaces.Pair, 500), make([]float64, 500)
	for i := range pairs {
		a, b := 2*rng.Int32N(n/2), 2*rng.Int32N(n/2)+1
		pairs[i], want[i] = interfaces.Pair{A: a, B: b}, score(min(a, b), max(a, b))
	}
	for _, threads := range []int{1, 2, 7} {
		kernel := &ledger{Matrix: interfaces.PairScores(n, score)}
		table, err := kernel.method(threads).Links(t.Context(), data, listing(pairs...))
		if err != nil || !slices.Equal(table.Values("score").([]float64), want) || len(kernel.calls) != threads {
			t.Fatalf("%d threads: %d calls gave %v, %v", threads, len(kernel.calls), table, err)
		}
		callOf := map[int32]int{}
		for call, asked := range kernel.calls {
			for _, pair := range asked {
				if earlier, met := callOf[pair.A]; met && earlier != call {
					t.Fatalf("%d threads: the row of %d is needed by two calls", threads, pair.A)
				}
				callOf[pair.A] = call
			}
		}
	}
}

func TestABaitAgainstAllOthersAsksForOneRow(t *testing.T) {
	const n, bait = 60, 41
	var pairs []interfaces.Pair
	for prey := range int32(n) {
		pairs = append(pairs, interfaces.Pair{A: min(prey, bait), B: max(prey, bait)})
	}
	kernel := &ledger{Matrix: interfaces.PairScores(n, func(_, _ int32) float64 { return 0 })}
	if _, err := kernel.method(2).Links(t.Context(), synthetic.Interactome(n, 1), listing(pairs...)); err != nil {
		t.Fatal(err)
	}
	if asked := slices.Concat(kernel.calls...); len(asked) != n-1 || slices.ContainsFunc(asked, func(p interfaces.Pair) bool { return p.A != bait }) {
		t.Errorf("asked for %v", asked)
	}
}

func TestAFailureToScoreNamesThePlugin(t *testing.T) {
	kernel := &ledger{Matrix: interfaces.PairScores(10, func(_, _ int32) float64 { return 0 }), failure: errors.New("no luck")}
	_, err := kernel.method(2).Links(t.Context(), synthetic.Interactome(10, 1), listing(interfaces.Pair{A: 1, B: 2}))
	if err == nil || err.Error() != "ledger: no luck" {
		t.Errorf("got %v", err)
	}
}

func TestDistinctKeepsTheBestCopyWithItsEvidence(t *testing.T) {
	found := &interfaces.Prediction{
		Complexes: []interfaces.Complex{
			{Members: []int32{0, 1, 2}, Score: 1},
			{Members: []int32{0, 1}, Score: 9},
			{Members: []int32{0, 1, 2}, Score: 2},
			{Members: []int32{1, 2, 3}, Score: 3, Name: "named"},
		},
		Evidence: interfaces.Table{{Name: "score", Values: []string{"worse copy", "small", "better copy", "best"}}},
	}
	var note string
	env := assemble.Run{}.Env("", func(event assemble.Event) { note = event.Note })
	got := ComplexTable(&interfaces.Dataset{Proteins: []string{"a", "b", "c", "d"}}, Distinct(env, found, 3))
	want := interfaces.Table{
		{Name: "complex", Values: []string{"named", "complex_2"}},
		{Name: "score", Values: []float64{3, 2}},
		{Name: "size", Values: []int64{3, 3}},
		{Name: "members", Values: [][]string{{"b", "c", "d"}, {"a", "b", "c"}}},
		{Name: "evidence_score", Values: []string{"best", "better copy"}},
	}
	if !reflect.DeepEqual(got, want) || !strings.HasPrefix(note, "dropped 2 ") {
		t.Errorf("got %v and the note %q", got, note)
	}
}

func TestAMethodOwesEachReusedEmbeddingOnce(t *testing.T) {
	method, journal := Method{}.Journaled()
	for _, cost := range []assemble.Cost{
		{Key: "its own", Seconds: 100},
		{Key: "its own", Seconds: 100, Reused: true},
		{Key: "another's", Seconds: 10, Reused: true, Waited: 3},
		{Key: "another's", Seconds: 10, Reused: true},
	} {
		method.Listener.Tell(assemble.Event{Cost: &cost})
	}
	if owed := journal.CachedSeconds(); owed != 7 {
		t.Errorf("it owes %v s", owed)
	}
}
