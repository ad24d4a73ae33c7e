package stack_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/ppilab/ppilab/framework/evaluate/metrics"
	"github.com/ppilab/ppilab/framework/input"
	"github.com/ppilab/ppilab/plugins/kernels/l3"
)

func TestOnYeast(t *testing.T) {
	folder := os.Getenv("PPILAB_DATA")
	if folder == "" {
		t.Skip("PPILAB_DATA does not name the folder of real data")
	}
	data := must(input.Load(t.Context(), input.Request{Networks: []string{filepath.Join(folder, "yeast", "dip2014.tsv")}})).Dataset
	links := holdOut(data, "random:0.1")
	baseline := must(metrics.Links(t.Context(), env, must(l3.Kernel{}.Similarity(t.Context(), data.WithNetwork(links.Train))), links.HeldOut))[0]
	if got := evaluate(t, data, "random:0.1")[0]; got.AUROC < 0.925 || got.AUPRC < 2*baseline.AUPRC {
		t.Errorf("AUROC is %.3f, and AUPRC %.3f where l3 has %.3f", got.AUROC, got.AUPRC, baseline.AUPRC)
	}
}
