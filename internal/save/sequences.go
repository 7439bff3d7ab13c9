package save

import (
	"strconv"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/sequence"
)

// sequenceProgress notes which keys the sequences that play have passed.
func (c *capturer) sequenceProgress() {
	state := sequence.NewSavedState(c.Engine)
	for run := range c.Runs.All() {
		if run.ID == 0 || c.ScriptOf(run).Kind != flow.KindSequence {
			continue
		}
		if fingerprint, backward, passed := state.Progress(run); fingerprint != nil {
			saved := &c.image.Runs[c.runs[core.Index(run.ID)]-1]
			script := &c.image.Scripts[saved.Script-1]
			saved.Passed = passed
			if backward {
				script.Backward = fingerprint
			} else {
				script.Forward = fingerprint
			}
		}
	}
}

// correctSequences has each key that an edit has moved across a playhead still fire once in this pass.
func (m *migrator) correctSequences() {
	state := sequence.NewSavedState(m.Engine)
	for i := range m.image.Runs {
		saved := &m.image.Runs[i]
		script, run := &m.image.Scripts[saved.Script-1], m.runs[i+1]
		if run != nil && (script.Forward != nil || script.Backward != nil) {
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
