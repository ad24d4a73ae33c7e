package evaluate

import (
	"context"

	"github.com/ppilab/ppilab/framework/input"
	"github.com/ppilab/ppilab/framework/provenance"
	"github.com/ppilab/ppilab/interfaces"
)

// CheckRequest refuses files with which an evaluation would leak.
func CheckRequest(request input.Request) error {
	if request.GO != "" && request.Ontology == "" {
		return interfaces.Invalidf("an evaluation with --go needs --ontology, to hide the annotations that give the answer away; `ppilab fetch go` downloads it")
	}
	return nil
}

// CheckVectors refuses vectors that record having been made from the network that is about to be split.
func CheckVectors(ctx context.Context, path string, evaluation provenance.Run) error {
	made, err := provenance.OfFile(ctx, path)
	if len(made.Methods) > 0 && !made.Read(interfaces.GivenVectors) && made.Shares("network", evaluation) {
		return interfaces.Invalidf("%s was made from the whole network, test interactions included; "+
			"name its embedder in place of the file, as in --set embed.embedder=%s, so that it sees only the training network", path, made.Methods[0].Name)
	}
	return err
}

// CheckPredicted refuses complexes that record having been learned from the references.
func CheckPredicted(ctx context.Context, path string, evaluation provenance.Run) error {
	made, err := provenance.OfFile(ctx, path)
	if made.Read(interfaces.Known) && made.Shares(string(interfaces.Known), evaluation) {
		return interfaces.Invalidf("%s was trained on these known complexes, so they cannot judge it; "+
			"use -p %s in place of the file, which holds them out", path, made.Methods[0].Name)
	}
	return err
}
