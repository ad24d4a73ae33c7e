package report

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/ppilab/ppilab/interfaces"
)

const (
	drawingRadius = 42
	// A drawing with more members or lines than these shows nothing but ink.
	labelledMembers = 12
	drawnLines      = 400
)

// A Drawing is a complex, with its members on a circle around the origin.
type Drawing struct {
	Nodes    []Node
	Lines    string // an SVG path
	Labelled bool
}

// A Node is one member.
type Node struct {
	Name   string
	X, Y   int
	Marked bool
}

// LabelX returns where the node's name starts, or on the left half ends.
func (n Node) LabelX() int { return n.X + int(math.Copysign(7, float64(n.X))) }

func drawComplex(data *interfaces.Dataset, members, marked []int32) *Drawing {
	drawing := &Drawing{Labelled: len(members) <= labelledMembers}
	for i, member := range members {
		// Half a step from the top, so that no two names meet there.
		sin, cos := math.Sincos(2 * math.Pi * (float64(i) + 0.5) / float64(len(members)))
		drawing.Nodes = append(drawing.Nodes, Node{data.Proteins[member], int(drawingRadius * sin), int(-drawingRadius * cos), slices.Contains(marked, member)})
	}
	var lines []string
	for i, member := range members {
		for _, partner := range data.Network.Neighbors(member) {
			if j, inside := slices.BinarySearch(members, partner); inside && i < j {
				a, b := drawing.Nodes[i], drawing.Nodes[j]
				lines = append(lines, fmt.Sprintf("M%d %dL%d %d", a.X, a.Y, b.X, b.Y))
			}
		}
	}
	var path strings.Builder
	for i := 0; i < len(lines); i += 1 + len(lines)/drawnLines {
		path.WriteString(lines[i])
	}
	drawing.Lines = path.String()
	return drawing
}
