package stack

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/features"
	"github.com/ppilab/ppilab/plugins/kernels/association"
	"github.com/ppilab/ppilab/plugins/kernels/confidence"
)

// parts is the listed kernels and embedders, with all that ignores the network worked out.
type parts struct {
	*features.Set
	// trusted is the data without the interactions that only sources of noise have.
	trusted *interfaces.Dataset
	// similarities ignore the network, and say which proteins are alike.
	similarities []features.Result
}

// embedderKernels returns the columns of each embedder. One that ignores the network needs
// no components by default, since association regresses on many more of them.
func (s *Stack) embedderKernels() (kernels []features.Kernel) {
	const usualComponents = 4 // later ones change places from one round to the next
	for i, embedder := range s.Embedders {
		components := usualComponents
		if s.Components != nil {
			components = *s.Components
		} else if interfaces.Declared(embedder.Part).IgnoresNetwork {
			components = 0
		}
		kernels = append(kernels, features.OfEmbedders(s.Env, s.Embedders[i:i+1], components)...)
	}
	return kernels
}

func hasFeatureOf(names []string, kernel string) bool {
	return slices.ContainsFunc(names, func(name string) bool { return name == kernel || strings.HasPrefix(name, kernel+".") })
}

// prepare readies the parts. A saved model gives the features that it needs, and otherwise they are nil.
func (s *Stack) prepare(ctx context.Context, data *interfaces.Dataset, needed []string) (*parts, error) {
	data, err := s.withoutNoise(ctx, data)
	if err != nil {
		return nil, err
	}
	kernels := slices.Concat(s.Features, s.Kernels, s.embedderKernels())
	kernels = slices.DeleteFunc(kernels, func(kernel features.Kernel) bool {
		if needed == nil { // without weights, this one would only repeat the paths
			return kernel.Name == confidence.Plugin.Name && !data.Network.Weighted()
		}
		// Side data is shown even if it was not learned from.
		return !hasFeatureOf(needed, kernel.Name) && !interfaces.Declared(kernel.Part).IgnoresNetwork
	})
	if len(kernels) == 0 && needed == nil {
		return nil, interfaces.Invalidf("it has nothing to learn from; list a kernel in stack.features")
	}
	set, err := features.Prepare(ctx, data, kernels...)
	if err != nil {
		return nil, err
	}
	p := &parts{Set: set, trusted: data}
	for _, result := range set.Fixed() {
		if _, embedded := result.Part.(features.Embedded); embedded || slices.Equal(result.Part.Features().Pair, []string{""}) {
			p.similarities = append(p.similarities, result)
		}
	}
	if len(p.similarities) == 0 {
		return p, nil
	}
	neighbors, err := association.FindNeighbors(ctx, s.Env, data, p.similarities)
	if err == nil {
		err = set.Add(ctx, data, features.Kernel{Name: association.Plugin.Name, Part: neighbors})
	}
	if err != nil {
		return nil, errors.Join(err, set.Close())
	}
	return p, nil
}
