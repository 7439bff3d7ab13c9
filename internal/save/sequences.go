package save

import (
	"slices"
	"strconv"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/outline"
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
			for key, fired := range state.Keys(run) {
				if fired {
					saved.Fired = append(saved.Fired, c.scripts[run.Script].refs[key])
				}
			}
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
			m.skipFiredSteps(state, run, m.roots[i+1])
		}
	}
}

// skipFiredSteps keeps the steps that an edit has moved from a key that has fired to one that has not from running again.
func (m *migrator) skipFiredSteps(state *sequence.SavedState, run *core.Run, root *savedThread) {
	in := m.scriptOf(root)
	if in.Same || in.changedKind() {
		return
	}
	passed := m.progressOf(root).passed
	for key, hasFired := range state.Keys(run) {
		// Correct has dealt with the keys whose steps are all as they were.
		if node := in.nodeOf(key); !hasFired && !in.hasSameSteps(node) {
			m.skipPassed(m.Threads.At(run.Root), in, node+1, in.New.End(node), len(in.Forward), passed, everywhere, nil)
		}
	}
}

// hasSameSteps reports whether a new place holds what its old one held, word for word.
func (in *scriptMatch) hasSameSteps(node int) bool {
	old := in.Backward[node]
	return old != outline.None && slices.EqualFunc(in.Old.Outline[old+1:in.Old.End(old)], in.New.Outline[node+1:in.New.End(node)],
		func(a, b outline.Node) bool { return a.Kind == b.Kind && a.Words == b.Words })
}

func everywhere(int) bool { return true }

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
