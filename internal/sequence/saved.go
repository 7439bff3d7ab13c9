package sequence

import (
	"iter"
	"slices"

	"github.com/stagecraft/stagecraft/internal/core"
)

// SavedState reads and corrects the sequences in a state that is being saved or restored, and so is not the game's.
type SavedState struct {
	s *Sequencer
	// matches caches Fingerprint.match by the old and the new fingerprint. It holds nil where nothing has changed.
	matches map[[2]*Fingerprint][]int32
}

// NewSavedState returns the sequences of an engine's state.
func NewSavedState(e *core.Engine) *SavedState {
	state := &SavedState{s: &Sequencer{engine: e}, matches: map[[2]*Fingerprint][]int32{}}
	if compiled, ok := e.Program.Sequencer.(*Sequencer); ok {
		state.s.sequences = compiled.sequences
	}
	return state
}

// playing returns the playback of a run, if that is a top sequence which has started.
func (state *SavedState) playing(run *core.Run) (p playback, ok bool) {
	root := state.s.engine.Threads.At(run.Root)
	seq := state.s.sequenceOf(root)
	if seq == nil || root.Step != seq.playing.Index || root.Flags&core.FlagIdle != 0 {
		return p, false
	}
	return state.s.playbackOf(root), true
}

// Progress returns the fingerprint of a sequence that plays, for its direction, and how many of its moments it has
// passed. For any other run, and for a sub-sequence, the fingerprint is nil.
func (state *SavedState) Progress(run *core.Run) (f *Fingerprint, backward bool, passed int) {
	p, ok := state.playing(run)
	if !ok {
		return nil, false, 0
	}
	backward = p.is(flagBackward)
	return p.seq.fingerprint(backward), backward, p.momentsPassed()
}

// Keys yields each key with steps of a sequence that plays, without those of its sub-sequences, and whether it has fired
// in this pass.
func (state *SavedState) Keys(run *core.Run) iter.Seq2[*core.Place, bool] {
	return func(yield func(*core.Place, bool) bool) {
		p, ok := state.playing(run)
		if !ok {
			return
		}
		moments := p.seq.schedule(p.is(flagBackward))
		for i, fired := range p.happened(len(moments), p.momentsPassed()) {
			m := &moments[i]
			if m.kind == keyFires && m.path == nil && m.key.block != nil && !yield(m.key.place, fired) {
				return
			}
		}
	}
}

// Correct takes what Progress gave for a run when it was saved. If an edit has moved moments across the playhead since,
// it sees to it that each still happens once in this pass.
func (state *SavedState) Correct(run *core.Run, forward, backward *Fingerprint, passed int) {
	p, ok := state.playing(run)
	if !ok {
		return
	}
	old := forward
	if p.is(flagBackward) {
		old = backward
	}
	current := p.seq.fingerprint(p.is(flagBackward))
	matches := state.match(old, current)
	if matches == nil {
		return
	}
	surpluses := make([]surplus, len(current.Signatures))
	for i, happened := range p.happened(len(old.Order), passed) {
		if signature := matches[old.Order[i]]; signature != noMatch {
			surpluses[signature].add(happened, 1)
		}
	}
	// A key that is new between the anchor and the playhead must not fire, so the anchor is moved up to the playhead.
	p.move(abs(p.position().time - p.get(fieldTime)))
	p.set(fieldClock, state.s.engine.Now(p.root))
	passed = p.momentsPassed()
	for i, signature := range current.Order {
		surpluses[signature].add(i < passed, -1)
	}
	p.correct(current, surpluses)
}

// match returns what the signatures of an old fingerprint have become, or nil if there is nothing to correct.
func (state *SavedState) match(old, current *Fingerprint) []int32 {
	pair := [2]*Fingerprint{old, current}
	matches, known := state.matches[pair]
	if !known {
		if old != nil && old.valid() && !old.equal(current) {
			matches = current.match(old)
		}
		state.matches[pair] = matches
	}
	return matches
}

// SetCorrections gives a restored run the corrections that an older save held in another form. Call it before Correct.
func (state *SavedState) SetCorrections(run *core.Run, fired, owed []int) {
	if p, ok := state.playing(run); ok {
		*p.slot(fieldFired) = momentList(slices.Sorted(slices.Values(fired)))
		*p.slot(fieldOwed) = momentList(slices.Sorted(slices.Values(owed)))
	}
}
