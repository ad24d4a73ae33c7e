package networks

import (
	"slices"

	"github.com/ppilab/ppilab/framework/input/table"
)

// ChannelOf returns the kind of STRING's evidence that a column holds, or "".
func ChannelOf(heading string) string {
	for channel, headings := range channels {
		if slices.ContainsFunc(headings, func(own string) bool { return table.Key(own) == table.Key(heading) }) {
			return channel
		}
	}
	return ""
}
