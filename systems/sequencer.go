package systems

import "github.com/mlange-42/arche/ecs"

// Sequencer advances the sequences that play, starts those that were requested, and ends the tick.
type Sequencer struct {
	part
	after func()
}

// Update runs the system.
func (s *Sequencer) Update(*ecs.World) {
	s.host.Engine.EndTick()
	if s.after != nil {
		s.after()
	}
}
