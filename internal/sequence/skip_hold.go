package sequence

import (
	"slices"

	"github.com/stagecraft/stagecraft/cinematics"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/verbs"
)

// holdSurvey tells what the threads of a hold key are waiting for. It is zero if the sequence is not held.
type holdSurvey struct {
	thread *core.Thread // the hold key's own

	choice    bool         // one waits for the player to pick an option
	oldest    *core.Thread // the oldest that a skip can finish at once: at a say, or at an action that can be skipped
	nextTimer int64        // the time until the first timer is due, or never
	waking    bool         // one is about to go on
	blocked   int          // how many wait for something that a skip cannot bring about, such as an event
	stuck     *core.Thread // one of those, other than a sequence
	// sequence is the root of an ambient sequence, if the hold waits for the end of that and for nothing else.
	sequence *core.Thread
}

func (p *playback) surveyHold() (survey holdSurvey) {
	if p.is(flagHolding) {
		survey.thread, survey.nextTimer = p.s.holdThread(p.root), never
	}
	if survey.thread != nil {
		survey.add(p.s, survey.thread)
	}
	if survey.blocked != 1 || survey.nextTimer != never {
		survey.sequence = nil
	}
	return survey
}

// add looks at a thread and all below it.
func (h *holdSurvey) add(s *Sequencer, t *core.Thread) {
	e, step := s.engine, s.engine.StepOf(t)
	if seq := s.sequenceOf(t); seq != nil && step == seq.playing {
		h.addSequence(s.playbackOf(t))
		return
	}
	for child := range e.Children(t) {
		h.add(s, child)
	}
	hasTimer := t.Due != 0 && !step.Polls
	if hasTimer {
		h.nextTimer = min(h.nextTimer, t.Due-e.Now(t))
	}
	completed := step.Call != nil && t.Flags&core.FlagCalling == 0
	verb := verbs.For(step.Place.Spec).Name
	switch {
	case t.Flags&(core.FlagIdle|core.FlagWoken) != 0 || completed:
		h.waking = true
	case t.Child != 0:
		// It waits for its children.
	case verb == "ask":
		h.choice = true
	case verb == "say" && !hasTimer:
		h.addLine(e, s.dialogue.NextToAnswer(e, t))
	case step.Call != nil && step.Call.Action.Skippable:
		h.addFinishable(t)
	case !hasTimer || step.Hear != nil:
		h.blocked++
		h.stuck = t
	}
}

// addLine looks at the line that is up, which may be another conversation's that the hold has to wait for.
// The question before options is a part of the choice.
func (h *holdSurvey) addLine(e *core.Engine, t *core.Thread) {
	spec := e.StepOf(t).Place.Spec
	if say, isSay := spec.(flow.Say); isSay && slices.Contains(say.Tags, flow.LastLineTag) || verbs.For(spec).Name == "ask" {
		h.choice = true
	} else {
		h.addFinishable(t)
	}
}

func (h *holdSurvey) addFinishable(t *core.Thread) {
	if h.oldest == nil || t.Ticket < h.oldest.Ticket {
		h.oldest = t
	}
}

// addSequence looks at an ambient sequence that the hold plays. That has a playhead of its own, so it is skipped on its own.
func (h *holdSurvey) addSequence(inner playback) {
	h.blocked++
	h.choice = h.choice || inner.surveyHold().choice
	if inner.loop() == cinematics.LoopNone {
		h.sequence = inner.root
	}
}

// canHurry reports whether extra ticks may be played. They may not while a thread waits for something from outside,
// since a timer beside it, as of a timeout, would then always win.
func (h holdSurvey) canHurry() bool { return h.blocked == 0 || h.oldest != nil || h.waking }

// finishOldest dismisses a line or skips an action, if there is one.
func (h holdSurvey) finishOldest(e *core.Engine) {
	if h.oldest == nil {
		return
	}
	switch step := e.StepOf(h.oldest); {
	case step.Call != nil:
		e.SkipCall(h.oldest)
	case step.Wake != nil:
		e.Resume(h.oldest, step.Wake)
	default:
		e.Resume(h.oldest, done)
	}
	e.Drain()
}

func done(*core.Engine, *core.Thread) flow.Status { return flow.Done }
