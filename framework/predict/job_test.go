package predict

import (
	"errors"
	"strings"
	"testing"

	"github.com/ppilab/ppilab/framework/plugin/catalog"
	"github.com/ppilab/ppilab/interfaces"
)

func resolverWith(t *testing.T, settings catalog.Settings) *catalog.Resolver {
	var known catalog.Catalog
	err := known.Add(catalog.Origin{}, []interfaces.Description{
		{Name: "usual", Kind: interfaces.KindEmbedder},
		{Name: "mine", Kind: interfaces.KindEmbedder, Params: []interfaces.Param{{Name: "dimensions", Type: interfaces.Int, Default: "8"}}},
		{Name: "paths", Kind: interfaces.KindKernel},
		{Name: "forest", Kind: interfaces.KindClassifier},
		{Name: "embed", Kind: interfaces.KindPredictor, Predicts: interfaces.Links, Params: []interfaces.Param{{Name: "embedder", Type: "embedder", Default: "usual"}}},
	}, nil)
	resolver, settingsErr := known.With(settings)
	if err := errors.Join(err, settingsErr); err != nil {
		t.Fatal(err)
	}
	return resolver
}

func TestAnEmbedderPredictsLinksInsideEmbed(t *testing.T) {
	resolver := resolverWith(t, catalog.Settings{"mine.dimensions": "4", "embed.embedder": "usual"})
	short, err := FindLinks.Resolve(resolver, "Mine", nil)
	long, longErr := FindLinks.Resolve(resolverWith(t, catalog.Settings{"mine.dimensions": "4", "embed.embedder": "mine"}), "embed", nil)
	if err := errors.Join(err, longErr); err != nil {
		t.Fatal(err)
	}
	if short.Name != "mine" || short.Key() != long.Key() {
		t.Errorf("got %+v, want %+v called mine", short, long)
	}
}

func TestAMethodThatCannotDoTheJobIsRefused(t *testing.T) {
	for _, c := range []struct {
		job        Job
		name, want string
	}{
		{Embed, "paths", "not an embedder"},
		{FindComplexes, "paths", "predicts links, not complexes"},
		{FindComplexes, "mine", "--set svcc.embedder=mine"},
		{FindLinks, "forest", "--set embed.classifier=forest"},
	} {
		if _, err := c.job.Resolve(resolverWith(t, nil), c.name, nil); !errors.Is(err, interfaces.ErrInvalid) || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s for %s: got %v", c.name, c.job, err)
		}
	}
}
