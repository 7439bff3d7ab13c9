package stage

import (
	"github.com/stagecraft/stagecraft/cinematics"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/trigger"
)

// SetReplayPlayback tells whether the player is watching a replay, in which triggers that are not replay safe
// are refused. It only filters triggers, so run a replay on a restored copy. It does nothing before Load.
func (s *Base) SetReplayPlayback(on bool) {
	_ = s.command(core.Input{Op: trigger.OpReplay, Value: flow.Bool(on)}) // its only error is that of no project
}

// ReplayPlayback reports whether replay playback is on.
func (s *Base) ReplayPlayback() bool {
	return s.parts.Linked != nil && s.parts.Linked.Triggers.Replaying(s.engine)
}

// Evaluate tells which trigger would win if the subject entered a volume, used an interactable or got an event of
// that name now, and why the others would not. It changes nothing. A condition that reads `event` does not hold.
// The next call overwrites the result.
func (s Subject) Evaluate(kind cinematics.TriggerKind, name string) *cinematics.Evaluation {
	result := &s.stage.evaluation
	if linked := s.stage.parts.Linked; linked != nil {
		linked.Triggers.Evaluate(s.stage.engine, result, kind, name, s.id)
	}
	return result
}
