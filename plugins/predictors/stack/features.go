package stack

import (
	"context"
	"errors"
	"math"
	"slices"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/linalg"
	"github.com/ppilab/ppilab/plugins/internal/paths"
)

// Where [describer.addPaths] puts what the prior reads.
const (
	resourceAllocationColumn = 1
	l3Column                 = 2

	degreeTrait = 0
)

// A describer adds the features of one network to a table.
type describer struct {
	*table
	env      interfaces.Env
	partners step // A, the adjacency matrix
	degrees  []float64
}

// describe returns the features of data's network. This is the list of all that
// the model sees.
func describe(ctx context.Context, env interfaces.Env, data *interfaces.Dataset, parts *parts) (*table, error) {
	network, n := data.Network, data.Network.Size()
	t := &table{network: network, traits: make([][]float32, n), reaches: newReaches(max(n, parts.mostTerms()))}
	edges := edgesOf(network)
	d := describer{t, env, step{edges, edges}, edges.rowSums()}
	d.addPaths()
	if err := d.addLookalikes(ctx); err != nil {
		return nil, err
	}
	if parts.weighted {
		d.addConfidence()
	}
	unweighted := linalg.MapSparse(network, func(_, _ int32, _ float64) float64 { return 1 })
	const degreePower, rank = 0.35, 80
	if err := d.addFilters(ctx, unweighted, degreePower, rank); err != nil {
		return nil, err
	}
	if err := d.addSideData(ctx, parts); err != nil {
		return nil, err
	}
	if err := d.addKernels(ctx, data, parts.kernels); err != nil {
		return nil, err
	}
	return d.table, nil
}

// discounted is a step to a partner that counts its degree to a negative power.
func (d describer) discounted(power float64) step {
	worth := paths.ByDegree(d.network, func(k float64) float64 { return math.Pow(k, -power) })
	return step{
		d.partners.out.reweighted(func(_, y int32, _ float32) float32 { return float32(worth[y]) }),
		d.partners.out.reweighted(func(x, _ int32, _ float32) float32 { return float32(worth[x]) }),
	}
}

// addPaths adds the classic scores: common neighbours, resource allocation and L3.
func (d describer) addPaths() {
	d.addPartnerTrait(d.degrees)
	d.addWalk(d.partners, d.partners)
	d.addWalk(d.discounted(1), d.partners)
	d.markHard()
	root := d.discounted(0.5)
	d.addWalk(root, root, d.partners)
	d.markHard()
	d.addPartnerTrait(d.perPartner(d.partners.out.times(d.degrees)))
}

// addLookalikes asks whether the proteins that have partners like x's bind y.
func (d describer) addLookalikes(ctx context.Context) error {
	lookalikes, err := lookalikesByPartners(ctx, d.env, d.network)
	if err != nil {
		return err
	}
	regressed, err := regressOnLookalikes(ctx, d.env, d.network, lookalikes)
	if err != nil {
		return err
	}
	alike := stepOf(lookalikes)
	closest := stepOf(lookalikes.reweighted(func(_, _ int32, w float32) float32 { return w * w }))
	d.addVotes(alike)
	d.addPartnerTrait(alike.out.rowSums())
	d.addPartnerTrait(d.typicalDegree(alike.out))
	d.addBothWays(closest, d.partners)
	d.markHard()
	d.addPartnerTrait(closest.out.rowSums())
	d.addBothWays(stepOf(regressed), d.partners)
	d.markHard()
	return d.addTrust(ctx, alike)
}

// addTrust adds the votes for each protein's known partners and for all others,
// which tell how far its lookalikes can be trusted.
func (d describer) addTrust(ctx context.Context, alike step) error {
	votes, err := d.votesOnEdges(ctx, alike)
	if err != nil {
		return err
	}
	own, received := votes.rowSums(), votes.transposed().rowSums()
	d.addPartnerTrait(d.perPartner(own))
	d.addPartnerTrait(d.perPartner(received))
	d.addPartnerTrait(excess(alike.out.times(d.degrees), own))
	d.addPartnerTrait(excess(d.partners.out.times(alike.in.rowSums()), received))
	return nil
}

// addVotes counts the lookalikes of x that bind y or a lookalike of y.
func (d describer) addVotes(alike step) {
	d.lookalikes = append(d.lookalikes, alike.out)
	d.addBothWays(alike, d.partners)
	d.addWalk(alike, d.partners, alike.reversed())
}

// typicalDegree returns about the geometric mean of the degrees of each protein's lookalikes.
func (d describer) typicalDegree(alike arcs) []float64 {
	typical := alike.times(paths.ByDegree(d.network, math.Log1p))
	for x, sum := range alike.rowSums() {
		typical[x] = math.Expm1(typical[x] / (sum + 0.01))
	}
	return typical
}

// votesOnEdges weights each edge (x, y) by the lookalikes of x that bind y.
func (d describer) votesOnEdges(ctx context.Context, alike step) (arcs, error) {
	votes := edgesOf(d.network)
	return votes, d.env.Parallel(ctx, votes.rows(), func(_, x int) error {
		reaches := d.reaches.Get().(*[2]*paths.Reach)
		defer d.reaches.Put(reaches)
		reach := walk{alike, d.partners}.follow(int32(x), reaches)
		to, weight := votes.from(int32(x))
		for i, y := range to {
			weight[i] = float32(reach.Value[y])
		}
		return nil
	})
}

func (d describer) perPartner(sums []float64) []float64 {
	means := make([]float64, len(sums))
	for x, sum := range sums {
		means[x] = sum / max(d.degrees[x], 1)
	}
	return means
}

// excess returns whole − part, and 0 where that is only rounding.
func excess(whole, part []float64) []float64 {
	for x := range whole {
		if whole[x] -= part[x]; whole[x] < 1e-5*part[x] {
			whole[x] = 0
		}
	}
	return whole
}

// addConfidence repeats the short paths with the file's weights, taken as ranks.
func (d describer) addConfidence() {
	sorted := slices.Sorted(slices.Values(d.network.Value))
	edges := edgesOf(d.network)
	for i, weight := range d.network.Value {
		below, _ := slices.BinarySearch(sorted, weight)
		rank := float32(below+1) / float32(len(sorted))
		edges.weight[i] = rank * rank
	}
	confident := step{edges, edges}
	d.addWalk(confident, confident)
	d.addBothWays(confident, d.partners)
	d.addPartnerTrait(d.perPartner(edges.rowSums()))
}

// addFilters adds low-rank filters, which see further than any short walk.
func (d describer) addFilters(ctx context.Context, network *interfaces.Sparse, power float64, rank int) error {
	filters, err := lowRankFilters(ctx, d.env, network, power, rank)
	for _, filter := range filters {
		d.add(filter)
	}
	return err
}

// addKernels adds the parts that read the network, each computed on this one.
func (d describer) addKernels(ctx context.Context, data *interfaces.Dataset, kernels []interfaces.Kernel) error {
	for _, kernel := range kernels {
		m, err := kernel.Similarity(ctx, data)
		if err != nil {
			return errors.Join(err, d.close())
		}
		d.owned = append(d.owned, m)
		d.add(m)
	}
	return nil
}

// prior is the log odds that the model starts from and is drawn back to: the
// edges that the degrees alone would give the pair, plus some for its short
// paths. It alone ranks a network that is too small to learn from.
func (t *table) prior(row []float32, pair interfaces.Pair) float64 {
	const pathWorth = 0.03
	expected := float64(t.traits[pair.A][degreeTrait]) * float64(t.traits[pair.B][degreeTrait]) / float64(len(t.network.Index)+1)
	return math.Log(expected + pathWorth*float64(row[resourceAllocationColumn]+row[l3Column]) + 1e-30)
}
