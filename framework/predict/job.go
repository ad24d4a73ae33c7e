package predict

import (
	"github.com/ppilab/ppilab/framework/plugin/catalog"
	"github.com/ppilab/ppilab/interfaces"
)

// A Job is what a method is asked to do.
type Job string

// The jobs.
const (
	FindLinks     = Job(interfaces.Links)
	FindComplexes = Job(interfaces.Complexes)
	Embed         = Job("embed")
)

// Default returns the method that does the job unless another is named.
func (j Job) Default() string {
	return map[Job]string{FindLinks: "stack", FindComplexes: "cocomplex", Embed: "node2vec"}[j]
}

// whole returns the predictor that does the job with an embedder and a classifier as parts.
func (j Job) whole() string {
	return map[Job]string{FindLinks: "embed", FindComplexes: "svcc"}[j]
}

// Resolve resolves the named method, and refuses one that cannot do the job. An
// embedder predicts links as a part of embed.
func (j Job) Resolve(resolver *catalog.Resolver, name string, given []interfaces.Input) (*catalog.Spec, error) {
	spec, err := resolver.Resolve(name, given)
	switch {
	case err != nil:
		return nil, err
	case Job(spec.Task()) == j || j == Embed && spec.Kind == interfaces.KindEmbedder:
		return spec, nil
	case j == FindLinks && spec.Kind == interfaces.KindEmbedder:
		return resolver.ResolveInside(name, j.whole(), string(spec.Kind), given)
	case j == Embed:
		return nil, interfaces.Invalidf("%s is a %s, not an embedder; `ppilab plugins list --kind embedder` shows those", spec.Name, spec.Kind)
	case spec.Task() != "":
		return nil, interfaces.Invalidf("%s predicts %s, not %s", spec.Name, spec.Task(), j)
	default:
		return nil, interfaces.Invalidf("the %s %s predicts no %s by itself; use it as a part: -p %s --set %s.%s=%s",
			spec.Kind, spec.Name, j, j.whole(), j.whole(), spec.Kind, spec.Name)
	}
}
