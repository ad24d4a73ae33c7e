package mlp

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/classify"
	"github.com/ppilab/ppilab/plugins/internal/simd"
)

// An ensemble is the fitted networks.
type ensemble struct {
	scaling  scaling
	networks []*network
	margins  int
	buffers  sync.Pool // of *[][]float32: a batch of scaled rows, then each layer's outputs
}

func newModel(env interfaces.Env, shape classify.Shape, s scaling, networks []*network) interfaces.Model {
	e := &ensemble{scaling: s, networks: networks, margins: classify.Margins(shape.Classes)}
	e.buffers.New = func() any {
		buffers := slices.Insert(networks[0].newOutputs(), 0, make([]float32, batchRows*len(s.inner)))
		return &buffers
	}
	return classify.NewAdditiveModel(env, shape, e)
}

// AddMargins implements [classify.Additive].
func (e *ensemble) AddMargins(x *interfaces.Vectors, dst []float64) {
	buffers, width := e.buffers.Get().(*[][]float32), len(e.scaling.inner)
	defer e.buffers.Put(buffers)
	share := 1 / float64(len(e.networks))
	for first := 0; first < x.Rows; first += batchRows {
		count := min(batchRows, x.Rows-first)
		rows := (*buffers)[0][:roundUp(count, simd.LayerRows)*width]
		for i := range count {
			copy(rows[i*width:], x.Row(first+i))
		}
		e.scaling.apply(rows)
		for _, net := range e.networks {
			top, stride := net.forward(rows, len(rows)/width, (*buffers)[1:]), net.top().units
			for k := range e.margins {
				for i := range count {
					dst[(first+i)*e.margins+k] += share * float64(top[i*stride+k])
				}
			}
		}
	}
}

// State implements [classify.Additive].
func (e *ensemble) State() interfaces.State {
	var hidden []int
	for _, l := range e.networks[0].layers {
		hidden = append(hidden, l.units)
	}
	state := interfaces.State{
		"hidden": classify.Array(hidden[:len(hidden)-1]), "networks": classify.Array([]int{len(e.networks)}),
		"inner": classify.Array(e.scaling.inner), "outer": classify.Array(e.scaling.outer), "shift": classify.Array(e.scaling.shift),
	}
	for i, net := range e.networks {
		for j, l := range net.layers {
			state[layerName(i, j)] = classify.Array(l.weights)
		}
	}
	return state
}

func layerName(network, layer int) string { return fmt.Sprintf("weights/%d/%d", network, layer) }

// Load implements [interfaces.Loader].
func (m *MLP) Load(_ context.Context, state interfaces.State) (interfaces.Model, error) {
	const mostNetworks, mostUnits = 64, 1024 // the ranges of the parameters
	s := classify.Open(state)
	saved, width := MLP{Hidden: s.Ints("hidden", classify.AnyCount, simd.LayerColumns, mostUnits)}, paddedWidth(s.Dim)
	count, scaling := s.Ints("networks", 1, 1, mostNetworks), scaling{s.Float32s("inner", width), s.Float32s("outer", width), s.Float32s("shift", width)}
	_, moreLayers := state[layerName(0, len(saved.Hidden)+1)]
	if !s.Require(saved.Validate() == nil && !moreLayers, "hidden") {
		return nil, s.Err
	}
	networks := make([]*network, count[0])
	for i := range networks {
		networks[i] = newNetwork(s.Shape, saved.Hidden)
		for j, l := range networks[i].layers {
			networks[i].layers[j].weights = s.Float32s(layerName(i, j), (l.inputs+1)*l.units)
		}
	}
	if s.Err != nil {
		return nil, s.Err
	}
	return newModel(m.Env, s.Shape, scaling, networks), nil
}
