package save

import (
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/director"
)

// scores notes which keys the sequences that play have passed.
func (c *capturer) scores() {
	archive := director.NewArchive(c.Engine)
	for run := range c.Runs.All() {
		if run.ID == 0 || c.ScriptOf(run).Kind != flow.KindSequence {
			continue
		}
		if score, backward, passed := archive.Progress(run); score != nil {
			saved := &c.image.Runs[c.runs[core.Index(run.ID)]-1]
			script := &c.image.Scripts[saved.Script-1]
			if saved.Passed = passed; backward {
				script.Backward = score
			} else {
				script.Forward = score
			}
		}
	}
}

func (f *fitter) scores() {
	archive := director.NewArchive(f.Engine)
	for i := range f.image.Runs {
		saved := &f.image.Runs[i]
		if script, run := &f.image.Scripts[saved.Script-1], f.runs[i+1]; run != nil && (script.Forward != nil || script.Backward != nil) {
			archive.Rescore(run, script.Forward, script.Backward, saved.Passed)
		}
	}
}
