package evaluate

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/ppilab/ppilab/framework/evaluate/split"
	"github.com/ppilab/ppilab/framework/input"
	"github.com/ppilab/ppilab/framework/predict"
	"github.com/ppilab/ppilab/interfaces"
)

// The baselines that join every evaluation that they fit. The first keeps anyone
// from mistaking hubs for interactions, and the second shows how much GO gives away.
const (
	LinkBaseline = "degree"
	GOBaseline   = "go-terms"
)

// The splits of links that apply unless another is named.
const (
	DefaultSplit = "random:0.1"
	ScreenSplit  = "baits:0.1"
	GivenTest    = "test"
)

const (
	defaultRepeats = 5
	// DefaultValidShare is cut from training for a grid that has no validation set to choose on.
	DefaultValidShare = 0.1
	// MostNegativesEach is the largest --negatives that counts for each test interaction. A larger one is the total.
	MostNegativesEach = 1000
	// maxNegatives take about 2 GB while they are drawn.
	maxNegatives = 20_000_000
)

// Files are those that a data set has only for being evaluated. The tags here and in [Options] are the flags' names.
type Files struct {
	Test     string `mapstructure:"test"`
	Valid    string `mapstructure:"valid"`
	Families string `mapstructure:"families"`
}

// Options are an experiment's choices beside its split.
type Options struct {
	Negatives  int     `mapstructure:"negatives"`
	Sampling   string  `mapstructure:"sampling"`
	Hits       []int   `mapstructure:"hits"`
	ValidShare float64 `mapstructure:"valid-share"`
	Scores     bool    `mapstructure:"scores"`
	Calibrate  bool    `mapstructure:"calibrate"`
	AllowLeaks bool    `mapstructure:"allow-leaks"`
}

// A Design is how methods are compared on one data set.
type Design struct {
	Job predict.Job
	// Split is a scheme of links, [GivenTest] or a protocol of complexes. It is
	// empty where it depends on whether the network turns out to be a screen.
	Split   string
	Request input.Request
	Files
	Options
}

// Settled returns the design with its defaults and one spelling of each value, or
// what is wrong with it. onlyFiles says that no entrant can be trained on a fold.
func (d Design) Settled(onlyFiles bool) (Design, error) {
	d.Split = strings.ToLower(strings.TrimSpace(d.Split))
	if d.Request.Has(interfaces.GO) && d.Request.Ontology == "" {
		return d, interfaces.Invalidf("an evaluation with --go needs --ontology, to hide the annotations that give the answer away; `ppilab fetch go` downloads it")
	}
	if d.Job == predict.FindComplexes {
		return d.settledComplexes(onlyFiles)
	}
	// Known complexes would give test interactions away.
	d.Request = d.Request.Without(interfaces.Known)
	d.Request.MinSize = 0
	if d.Split == "" && d.Test != "" {
		d.Split = GivenTest
	}
	switch {
	case d.Split == GivenTest && d.Test == "":
		return d, interfaces.Invalidf("the split %s needs a file `test`", GivenTest)
	case d.Split != GivenTest && d.Split != "":
		scheme, err := split.Parse(d.Split)
		if err != nil {
			return d, err
		}
		d.Split, d.Test = scheme.String(), ""
	}
	err := d.settleOptions()
	return d, err
}

func (d Design) settledComplexes(onlyFiles bool) (Design, error) {
	if d.Split == "" && onlyFiles {
		d.Split = string(Plain)
	}
	d.Split, d.Files = cmp.Or(d.Split, string(Grouped)), Files{}
	d.Request.MinSize = cmp.Or(d.Request.MinSize, input.DefaultMinSize)
	// Only paper keeps the annotations that give the answer away.
	d.Request.ScoresComplexes, d.Request.KeepCircular = true, d.Split == string(Paper)
	switch {
	case !slices.Contains([]ComplexProtocol{Grouped, Paper, Plain}, ComplexProtocol(d.Split)):
		return d, interfaces.Invalidf("the protocol %q is not grouped, paper or plain", d.Split)
	case d.Request.MinSize < 2:
		return d, interfaces.Invalidf("--min-size is 2 or more, not %d: a complex has at least two proteins", d.Request.MinSize)
	case !d.Request.Has(interfaces.Known):
		return d, interfaces.Invalidf("there are no known complexes to compare with; name them with --known FILE, or `known` in a data set")
	case d.Negatives != 0 || d.Sampling != "" || d.Hits != nil || d.ValidShare != 0 || d.Scores || d.Calibrate:
		return d, interfaces.Invalidf("negatives, sampling, hits, valid-share, scores and calibrate are for links")
	}
	return d, nil
}

func (d *Design) settleOptions() error {
	d.Sampling, d.Hits = strings.ToLower(d.Sampling), slices.Compact(slices.Sorted(slices.Values(d.Hits)))
	if d.Negatives > 0 {
		d.Sampling = cmp.Or(d.Sampling, string(split.Uniform))
	}
	switch {
	case d.Negatives < 0 || d.Negatives > maxNegatives:
		return interfaces.Invalidf("--negatives is from 1 to %d, not %d", maxNegatives, d.Negatives)
	case d.Negatives == 0 && d.Sampling != "":
		return interfaces.Invalidf("--sampling says how to draw negatives, and needs their number too, as in --negatives 10")
	case !slices.Contains([]split.Sampling{"", split.Uniform, split.ByDegree, split.Hard}, split.Sampling(d.Sampling)):
		return interfaces.Invalidf("--sampling is random, degree or hard, not %q", d.Sampling)
	case len(d.Hits) > 0 && d.Hits[0] < 1:
		return interfaces.Invalidf("--hits takes ranks of 1 or more, such as 20,50")
	case !(d.ValidShare >= 0 && d.ValidShare < 1):
		return interfaces.Invalidf("--valid-share is above 0 and below 1, not %g", d.ValidShare)
	case d.ValidShare > 0 && d.Valid != "":
		return interfaces.Invalidf("--valid takes the place of --valid-share; give one of them")
	}
	return nil
}

// Validates reports whether there is a validation set.
func (d Design) Validates() bool { return d.Valid != "" || d.ValidShare > 0 }

// DefaultRepeats returns how often to split and run, unless that is said.
func (d Design) DefaultRepeats() int {
	if d.Job == predict.FindComplexes || d.Split == GivenTest || d.Folds() > 1 {
		return 1
	}
	return defaultRepeats
}

// Folds returns the number of trials in one repeat, which are numbered as repeats.
func (d Design) Folds() int {
	scheme, _ := split.Parse(d.Split)
	return scheme.Folds()
}

// Baseline returns the method that joins the comparison, or "".
func (d Design) Baseline() string {
	switch {
	case d.Job == predict.FindLinks:
		return LinkBaseline
	case d.Request.Has(interfaces.GO):
		return GOBaseline
	}
	return ""
}

// sampled names the negatives that are drawn.
func (o Options) sampled() string {
	kind := map[split.Sampling]string{split.Uniform: "random", split.ByDegree: "degree-matched", split.Hard: "hard"}[split.Sampling(o.Sampling)]
	if o.Negatives > MostNegativesEach {
		return fmt.Sprintf("%d %s pairs", o.Negatives, kind)
	}
	return fmt.Sprintf("%d %s per positive", o.Negatives, kind)
}
