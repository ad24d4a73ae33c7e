package input

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ppilab/ppilab/framework/input/networks"
	"github.com/ppilab/ppilab/framework/input/weights"
	"github.com/ppilab/ppilab/interfaces"
)

// The values of --weight-order, which say what weights are the better ones.
const (
	checkedOrder = "auto"
	largerOrder  = "larger"
	smallerOrder = "smaller"
)

func (r Request) checkOrders() error {
	for _, order := range r.WeightOrder {
		if !slices.Contains([]string{checkedOrder, largerOrder, smallerOrder}, order) {
			return interfaces.Invalidf("--weight-order is %s, %s or %s, not %q", largerOrder, smallerOrder, checkedOrder, order)
		}
	}
	if len(r.WeightOrder) > 1 && len(r.WeightOrder) != len(r.Networks) {
		return interfaces.Invalidf("--weight-order has %d values for %d networks; give one for all, or one for each", len(r.WeightOrder), len(r.Networks))
	}
	return nil
}

// orderOf returns what the user has said of one network's weights.
func (r Request) orderOf(network int) string {
	if len(r.WeightOrder) == 0 {
		return checkedOrder
	}
	return r.WeightOrder[min(network, len(r.WeightOrder)-1)]
}

// orderFlag words the flag that gives one network an order, and leaves the others as they are.
func (r Request) orderFlag(network int, order string) string {
	orders := make([]string, len(r.Networks))
	for i := range orders {
		orders[i] = r.orderOf(i)
	}
	orders[network] = order
	return "--weight-order " + strings.Join(orders, ",")
}

// checkWeights refuses weights that plainly run backwards, and sets aside those that say nothing.
func (r Request) checkWeights(network *networks.Network, position int) error {
	if network.OrderKnown || r.orderOf(position) != checkedOrder || !network.Graph.Weighted() {
		return nil
	}
	switch verdict, correlation := weights.Check(network.Graph); verdict {
	case weights.Falling:
		return fmt.Errorf("its weights seem to run backwards: the larger they are, the fewer partners the two proteins share (rank correlation %.2f). "+
			"If smaller is better, as for p-values, ranks and distances, give %s; if larger is, %s",
			correlation, r.orderFlag(position, smallerOrder), r.orderFlag(position, largerOrder))
	case weights.Unrelated:
		network.Tally.Remarkf("its weights say nothing about shared partners (rank correlation %.2f), as confidences would, so they are not used; %s keeps them",
			correlation, r.orderFlag(position, largerOrder))
		for k := range network.Graph.Value {
			network.Graph.Value[k] = 1
		}
	case weights.Rising, weights.Unchecked:
	}
	return nil
}
