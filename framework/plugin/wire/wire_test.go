package wire

import (
	"context"
	"errors"
	"math"
	"net"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"google.golang.org/grpc"
	"pgregory.net/rapid"

	"github.com/ppilab/ppilab/framework/demo/synthetic"
	"github.com/ppilab/ppilab/framework/evaluate/metrics"
	"github.com/ppilab/ppilab/framework/evaluate/split"
	"github.com/ppilab/ppilab/framework/plugin/assemble"
	"github.com/ppilab/ppilab/framework/plugin/catalog"
	"github.com/ppilab/ppilab/framework/predict/rank"
	"github.com/ppilab/ppilab/interfaces"
)

type scrambler struct {
	interfaces.Env
	Fault string `param:"fault" default:""`
}

func scrambled(a, b int32) float64 { return float64(uint32(a<<16+b) * 2654435761) }

var weights = interfaces.Table{{Name: "kernel", Values: []string{"a", "b"}}, {Name: "weight", Values: []float64{0.25, 0.75}}}

func (s *scrambler) Similarity(_ context.Context, data *interfaces.Dataset) (interfaces.Matrix, error) {
	s.Notef("shown %v", data.Inputs())
	s.Record("weights", weights)
	switch s.Fault {
	case "invalid":
		return nil, interfaces.Invalidf("mend it")
	case "nan":
		return interfaces.PairScores(len(data.Proteins), func(_, _ int32) float64 { return math.NaN() }), nil
	case "panic":
		return interfaces.PairScores(len(data.Proteins), func(_, _ int32) float64 { panic("late") }), nil
	}
	return interfaces.PairScores(len(data.Proteins), scrambled), nil
}

// serve returns the socket of a server of the plugin, and a client.
func serve(t testing.TB, plugin interfaces.Plugin) (string, *Client) {
	folder, err := os.MkdirTemp("/tmp", "wire") //nolint:usetesting // a test's own folder can be too long for a socket
	if err != nil {
		t.Fatal(err)
	}
	socket, err := net.Listen("unix", filepath.Join(folder, "socket"))
	if err != nil {
		t.Fatal(err)
	}
	server, client := grpc.NewServer(ServerOptions()...), &Client{}
	(&Server{Plugins: []interfaces.Plugin{plugin}}).Register(server)
	go func() { _ = server.Serve(socket) }()
	t.Cleanup(func() {
		client.Close()
		server.Stop()
		os.RemoveAll(folder)
	})
	return socket.Addr().String(), client
}

// served returns the matrix of a scrambler that is reached through a socket.
func served(t testing.TB, data *interfaces.Dataset, fault string, listener assemble.Listener) (interfaces.Matrix, error) {
	socket, client := serve(t, interfaces.Define[scrambler](interfaces.Description{Name: "scrambler"}))
	spec := &catalog.Spec{
		Name: "mine", Plugin: "scrambler", Kind: interfaces.KindKernel, Reads: []interfaces.Input{interfaces.GO},
		Params: map[string]string{"fault": fault}, Origin: catalog.Origin{Socket: socket},
	}
	kernel, err := assemble.As[interfaces.Kernel](assemble.Builder{Remote: client.Remote}, spec, assemble.Run{}, listener)
	if err != nil {
		t.Fatal(err)
	}
	return kernel.Similarity(t.Context(), data)
}

func TestAnyBlockArrivesAsItWasComputed(t *testing.T) {
	const n = 700 // so that a block can take several batches
	m, err := served(t, synthetic.Interactome(n, 1), "", nil)
	if err != nil {
		t.Fatal(err)
	}
	rapid.Check(t, func(t *rapid.T) {
		start := rapid.IntRange(0, n-1).Draw(t, "start")
		block := interfaces.Block{Start: start, End: rapid.IntRange(start+1, n).Draw(t, "end"), Upper: rapid.Bool().Draw(t, "upper")}
		got, asked := make([]float64, block.Len()*n), m.(remoteMatrix)
		if rapid.Bool().Draw(t, "through the socket") {
			asked.shared = nil
		}
		if err := asked.Rows(t.Context(), block, got); err != nil {
			t.Fatal(err)
		}
		for a := block.Start; a < block.End; a++ {
			for b := block.FirstColumn(a); b < n; b++ {
				if got[(a-start)*n+b] != scrambled(int32(min(a, b)), int32(max(a, b))) {
					t.Fatalf("(%d, %d) is wrong", a, b)
				}
			}
		}
	})
}

func TestAMatrixAnswersAsItDoesAtHome(t *testing.T) {
	data, ctx := synthetic.Interactome(50, 1), t.Context()
	var heard []assemble.Event
	m, err := served(t, data, "", func(e assemble.Event) { heard = append(heard, e) })
	want := []assemble.Event{{Plugin: "mine", Note: "shown [go]"}, {Plugin: "mine", Record: &assemble.Record{Name: "weights", Table: weights}}}
	if err != nil || !reflect.DeepEqual(heard, want) {
		t.Fatalf("heard %v, and then %v", heard, err)
	}
	omitted := rank.Omitted{Known: data.Network, Proteins: []int32{0, 3, 7, 20, 41}}
	best, _ := rank.Top(ctx, interfaces.Env{}, interfaces.PairScores(50, scrambled), omitted, 20)
	if got, err := rank.Top(ctx, interfaces.Env{}, m, omitted, 20); err != nil || !slices.Equal(got, best) {
		t.Errorf("the best pairs are %v, %v", got, err)
	}
	partners, _ := rank.Each(ctx, interfaces.Env{}, interfaces.PairScores(50, scrambled), omitted, 3)
	if got, err := rank.Each(ctx, interfaces.Env{}, m, omitted, 3); err != nil || !slices.EqualFunc(got, partners, slices.Equal) {
		t.Errorf("each protein's best are %v, %v", got, err)
	}
	pairs, scores := rank.Unzip(best)
	got := make([]float64, len(pairs))
	if err := m.Entries(ctx, pairs, got); err != nil || !slices.Equal(got, scores) {
		t.Errorf("their entries are %v, %v", got, err)
	}
	factors, factorsErr := interfaces.FactorsOf(ctx, m)
	evidence, explainErr := interfaces.Explain(ctx, m, pairs)
	if err := errors.Join(factorsErr, explainErr, m.Close()); err != nil || factors != nil || len(evidence) > 0 {
		t.Errorf("got %v, %v, %v", factors, evidence, err)
	}
	if m.Entries(ctx, pairs, got) == nil {
		t.Error("a closed matrix still answers")
	}
}

func TestAFaultNamesItsPluginOnceAndKeepsItsKind(t *testing.T) {
	for fault, want := range map[string]string{"invalid": "mine: mend it", "nan": "mine: returned NaN", "panic": "mine: panic: late"} {
		m, err := served(t, synthetic.Interactome(10, 1), fault, nil)
		if err == nil {
			err = m.Rows(t.Context(), interfaces.Block{End: 1}, make([]float64, 10))
		}
		if err == nil || !strings.HasPrefix(err.Error(), want) || errors.Is(err, interfaces.ErrInvalid) != (fault == "invalid") {
			t.Errorf("%s: got %v", fault, err)
		}
	}
}

// BenchmarkLinkMetrics is an evaluation with both ends of the wire, of a kernel that costs little.
func BenchmarkLinkMetrics(b *testing.B) {
	const n = 12_000
	data := synthetic.Interactome(n, 1)
	held, splitErr := split.Scheme{Kind: split.Random, Share: 0.3}.Apply(data.Network, interfaces.Env{}.Rand(0))
	m, err := served(b, data, "", nil)
	if err := errors.Join(splitErr, err); err != nil {
		b.Fatal(err)
	}
	for b.Loop() {
		if _, err := metrics.Links(b.Context(), interfaces.Env{}, m, held.HeldOut); err != nil {
			b.Fatal(err)
		}
	}
	b.ReportMetric(float64(b.Elapsed())/float64(b.N)/(n*n/2), "ns/pair")
}
