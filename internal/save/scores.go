package save

import (
	"strconv"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/sequence"
)

// scores notes which keys the sequences that play have passed.
func (c *capturer) scores() {
	state := sequence.NewSavedState(c.Engine)
	for run := range c.Runs.All() {
		if run.ID == 0 || c.ScriptOf(run).Kind != flow.KindSequence {
			continue
		}
		if fingerprint, backward, passed := state.Progress(run); fingerprint != nil {
			saved := &c.image.Runs[c.runs[core.Index(run.ID)]-1]
			script := &c.image.Scripts[saved.Script-1]
			if saved.Passed = passed; backward {
				script.Backward = fingerprint
			} else {
				script.Forward = fingerprint
			}
		}
	}
}

func (f *fitter) scores() {
	state := sequence.NewSavedState(f.Engine)
	for i := range f.image.Runs {
		saved := &f.image.Runs[i]
		if script, run := &f.image.Scripts[saved.Script-1], f.runs[i+1]; run != nil && (script.Forward != nil || script.Backward != nil) {
			if fired, owed := legacyCorrections(saved.Locals); len(fired)+len(owed) > 0 {
				state.SetCorrections(run, fired, owed)
			}
			state.Correct(run, script.Forward, script.Backward, saved.Passed)
		}
	}
}

// legacyCorrections reads a sequence's corrections as the first release saved them: in a hidden text variable, with eight
// characters for each, which are f for fired or o for owed, and then the index of the moment.
func legacyCorrections(locals []Variable) (fired, owed []int) {
	const name, width = "errata", 8
	for _, v := range locals {
		if v.Name != name || v.Place == 0 {
			continue
		}
		for text := v.Text; len(text) >= width; text = text[width:] {
			moment, err := strconv.Atoi(text[1:width])
			switch {
			case err != nil:
			case text[0] == 'f':
				fired = append(fired, moment)
			default:
				owed = append(owed, moment)
			}
		}
	}
	return fired, owed
}
