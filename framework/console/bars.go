package console

import (
	"io"
	"strings"

	"github.com/vbauerster/mpb/v8"
	"github.com/vbauerster/mpb/v8/decor"

	"github.com/ppilab/ppilab/framework/output"
	"github.com/ppilab/ppilab/framework/plugin/assemble"
)

// bars shows one bar for each plugin that is at work.
type bars struct {
	container *mpb.Progress
	running   map[string]bar
}

type bar struct {
	*mpb.Bar
	stage string
	total int
}

func newBars(terminal io.Writer) *bars {
	return &bars{mpb.New(mpb.WithOutput(terminal), mpb.WithWidth(30)), map[string]bar{}}
}

func (b *bars) update(plugin string, progress assemble.Progress) {
	current, exists := b.running[plugin]
	finished := progress.Done >= progress.Total
	if exists && (finished || current.stage != progress.Stage || current.total != progress.Total) {
		current.Abort(true)
		delete(b.running, plugin)
		exists = false
	}
	if finished {
		return
	}
	if !exists {
		label := output.Printable(strings.TrimPrefix(plugin+": "+progress.Stage, ": "))
		current = bar{b.container.AddBar(int64(progress.Total),
			mpb.PrependDecorators(decor.Name(label, decor.WCSyncSpaceR)),
			mpb.AppendDecorators(decor.Percentage(decor.WCSyncSpace), decor.Elapsed(decor.ET_STYLE_GO, decor.WCSyncSpace)),
		), progress.Stage, progress.Total}
		b.running[plugin] = current
	}
	current.SetCurrent(int64(progress.Done))
}

func (b *bars) close() {
	for _, unfinished := range b.running {
		unfinished.Abort(true)
	}
	b.container.Wait()
}
