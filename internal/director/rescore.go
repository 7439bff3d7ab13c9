package director

import (
	"slices"
	"strings"

	"github.com/stagecraft/stagecraft/internal/core"
)

// Archive reads and mends the sequences of a state that is being saved or restored, and so is not the game's.
type Archive struct {
	d     *Director
	edits map[[2]*Score][]int32 // what motifs have become; nil where nothing has changed
}

// NewArchive returns the archive of an engine's state.
func NewArchive(e *core.Engine) *Archive {
	a := &Archive{d: &Director{e: e}, edits: map[[2]*Score][]int32{}}
	if d, ok := e.Program.Director.(*Director); ok {
		a.d.sequences = d.sequences
	}
	return a
}

func (a *Archive) playing(run *core.Run) (p player, ok bool) {
	root := a.d.e.Threads.At(run.Root)
	if seq := a.d.sequenceOf(root); seq == nil || root.Step != seq.playing.Index || root.Flags&core.FlagIdle != 0 {
		return p, false
	}
	return a.d.player(root), true
}

// Progress returns the score of a sequence that plays, and how many of its moments are passed. For any other run,
// and for a sub-sequence, the score is nil.
func (a *Archive) Progress(run *core.Run) (score *Score, backward bool, passed int) {
	p, ok := a.playing(run)
	if !ok {
		return nil, false, 0
	}
	return p.seq.score(p.is(flagBackward)), p.is(flagBackward), p.passed()
}

// Rescore takes what Progress gave for a run. If an edit has moved moments across the playhead, it sees to it that
// each still happens once in this pass.
func (a *Archive) Rescore(run *core.Run, forward, backward *Score, passed int) {
	p, ok := a.playing(run)
	old := forward
	if ok && p.is(flagBackward) {
		old = backward
	}
	if !ok || old == nil {
		return
	}
	score := p.seq.score(p.is(flagBackward))
	become := a.edit(old, score)
	if become == nil {
		return
	}
	tallies := make([]tally, len(score.Motifs))
	for i, done := range p.errata().apply(len(old.Order), passed) {
		if motif := become[old.Order[i]]; motif >= 0 {
			tallies[motif].count(done, 1)
		}
	}
	// What is new before the playhead does not happen, so that must be noted where it really is.
	p.move(abs(p.spot().time - p.get(fieldTime)))
	p.set(fieldClock, a.d.e.Now(p.root))
	passed = p.passed()
	for i, motif := range score.Order {
		tallies[motif].count(i < passed, -1)
	}
	p.setErrata(errataOf(p.seq.schedule(p.is(flagBackward)), score.Order, passed, tallies))
}

// edit returns what the motifs of an old score have become, or nil if it is the same, or makes no sense.
func (a *Archive) edit(old, score *Score) []int32 {
	become, known := a.edits[[2]*Score{old, score}]
	if known {
		return become
	}
	same := old.Timing == score.Timing && slices.Equal(old.Order, score.Order) &&
		slices.EqualFunc(old.Motifs, score.Motifs, func(a, b Motif) bool { return a.Sum == b.Sum })
	if !same && !slices.ContainsFunc(old.Order, func(motif int32) bool { return motif < 0 || int(motif) >= len(old.Motifs) }) {
		become = score.motifsIn(old)
	}
	a.edits[[2]*Score{old, score}] = become
	return become
}

// apply tells, for each of so many moments, whether it has happened.
func (list errata) apply(moments, passed int) []bool {
	done := make([]bool, moments)
	for i := range done {
		done[i] = i < passed
	}
	for i := range list.len() {
		if kind, moment := list.at(i); moment >= 0 && moment < moments {
			done[moment] = kind == fired
		}
	}
	return done
}

// tally is how many more of a motif's moments lay on each side of the playhead than do now. Where one side has lost
// some and the other has gained, those have moved. The rest were added or removed.
type tally struct{ behind, ahead int }

func (t *tally) count(behind bool, by int) {
	if behind {
		t.behind += by
	} else {
		t.ahead += by
	}
}

func errataOf(moments []moment, order []int32, passed int, tallies []tally) errata {
	var list strings.Builder
	for i := passed; i < len(order); i++ {
		// Only what starts something does harm a second time.
		if t, kind := &tallies[order[i]], moments[i].kind; t.behind > 0 && t.ahead < 0 && (kind == fire || kind == enter) {
			t.behind, t.ahead = t.behind-1, t.ahead+1
			list.WriteString(erratum(fired, i))
		}
	}
	for i := passed - 1; i >= 0; i-- {
		if t := &tallies[order[i]]; t.behind < 0 && t.ahead > 0 {
			t.behind, t.ahead = t.behind+1, t.ahead-1
			list.WriteString(erratum(owed, i))
		}
	}
	return errata(list.String())
}
