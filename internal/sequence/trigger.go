package sequence

import (
	"github.com/stagecraft/stagecraft/cinematics"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
)

// Trigger is what the queue needs from the trigger that asked for a sequence.
type Trigger interface {
	// Spec gives its priority and its busy policy.
	Spec() *cinematics.Trigger
	// Recheck says why it no longer holds now that the sequence's turn has come, or returns "".
	Recheck(e *core.Engine, origin Origin) (whyNot string)
	// Started tells it that the sequence has started.
	Started(e *core.Engine, origin Origin)
	// Dropped tells it that the sequence will not play, and returns the place at which to report that.
	Dropped(e *core.Engine, origin Origin, why string) *core.Place
}

// Origin is what set a trigger off.
type Origin struct {
	Instigator flow.EntityID
	Event      int32 // an index in Engine.Events, or 0
}

// Request asks for a sequence on behalf of the trigger with an id. Until it starts, the run belongs to the level that
// set the trigger off, and so ends if that level is unloaded.
func (s *Sequencer) Request(e *core.Engine, script *core.Script, triggerID string, origin Origin, level int32) {
	s.engine = e
	root := e.NewRun(script, nil, mainLevel, nil)
	e.RunOf(root).Level = level
	p := s.playbackOf(root)
	*p.slot(fieldTrigger) = flow.Text(triggerID)
	*e.Slot(root, p.seq.instigator) = flow.Ref(origin.Instigator)
	e.SetEvent(root, origin.Event)
	e.StartThread(root)
}

// mainLevel is the index of the level that is never unloaded.
const mainLevel = 0

// IsUnderWay reports whether a trigger should leave a sequence alone, because it is queued or plays already. It does
// not count as a sub-sequence, nor, if it is ambient, while it plays on an entity.
func (s *Sequencer) IsUnderWay(e *core.Engine, script *core.Script) bool {
	s.engine = e
	run := s.Find(script, nil)
	return run != nil && (run.Self == 0 || !s.sequences[script.Index].ambient)
}

// trigger returns the trigger that asked for the sequence, or nil if none did, or an edit has deleted it.
func (p *playback) trigger() Trigger {
	if id := p.slot(fieldTrigger); id.IsSet() {
		return p.s.Triggers[id.Text()]
	}
	return nil
}

// priority is that of its trigger, or else 0.
func (p *playback) priority() int {
	if trigger := p.trigger(); trigger != nil {
		return trigger.Spec().Priority
	}
	return 0
}

func (p *playback) origin() Origin {
	return Origin{Instigator: p.s.engine.Slot(p.root, p.seq.instigator).Entity(), Event: p.root.Event}
}
