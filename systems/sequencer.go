package systems

import "github.com/mlange-42/arche/ecs"

// Sequencer advances the sequences that play, starts those that were requested, and ends the tick.
type Sequencer struct{ part }

// Update runs the system.
func (s *Sequencer) Update(*ecs.World) {
	s.stage().Engine.EndTick()
	s.stage().AfterTick()
}
