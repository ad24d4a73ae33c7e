package evaluate

import (
	"context"
	"slices"

	"github.com/ppilab/ppilab/framework/input"
	"github.com/ppilab/ppilab/framework/output/provenance"
	"github.com/ppilab/ppilab/framework/plugin/catalog"
	"github.com/ppilab/ppilab/interfaces"
)

// CheckRequest refuses files with which an evaluation would leak.
func CheckRequest(request input.Request) error {
	if request.Has(interfaces.GO) && request.Ontology == "" {
		return interfaces.Invalidf("an evaluation with --go needs --ontology, to hide the annotations that give the answer away; `ppilab fetch go` downloads it")
	}
	return nil
}

// Reading returns the request that reads files for the protocol. Only paper keeps
// the annotations that give the answer away.
func (p ComplexProtocol) Reading(request input.Request) input.Request {
	request.ScoresComplexes, request.KeepCircular = true, p == Paper
	return request
}

// passesVectorsOn is the one embedder that is known to ignore the network.
const passesVectorsOn = "precomputed"

// CheckVectors refuses vectors that record having been made from the test interactions.
func (p LinkProtocol) CheckVectors(ctx context.Context, paths []string, network *interfaces.Sparse, evaluation provenance.Run) error {
	for _, path := range paths {
		if err := p.checkVectors(ctx, path, network, evaluation); err != nil {
			return err
		}
	}
	return nil
}

func (p LinkProtocol) checkVectors(ctx context.Context, path string, network *interfaces.Sparse, evaluation provenance.Run) error {
	made, err := provenance.OfFile(ctx, path)
	if err != nil || len(made.Methods) == 0 || made.Methods[0].Plugin == passesVectorsOn {
		return err
	}
	holdsTest := p.Test == nil || slices.ContainsFunc(p.Test, func(pair interfaces.Pair) bool { return network.Has(pair.A, pair.B) })
	if made.Shares("network", evaluation, "network") && holdsTest || made.Shares("network", evaluation, "test") {
		return interfaces.Invalidf("%s was made from the whole network, test interactions included; "+
			"name its embedder in place of the file, as in --set embed.embedder=%s, so that it sees only the training network", path, made.Methods[0].Name)
	}
	return nil
}

// CheckMethod refuses a method that the protocol would test on its training data.
func (p ComplexProtocol) CheckMethod(spec *catalog.Spec) error {
	if p == Plain && spec.Supervised() {
		return interfaces.Invalidf("%s learns from the known complexes, so the protocol plain would test it on its training data; use grouped", spec.Name)
	}
	return nil
}

// CheckPredicted refuses complexes that record having been learned from the references.
func CheckPredicted(ctx context.Context, path string, evaluation provenance.Run) error {
	made, err := provenance.OfFile(ctx, path)
	if made.Read(interfaces.Known) && made.Shares("known", evaluation, "known") {
		return interfaces.Invalidf("%s was trained on these known complexes, so they cannot judge it; "+
			"use -p %s in place of the file, which holds them out", path, made.Methods[0].Name)
	}
	return err
}
