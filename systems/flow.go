package systems

import "github.com/mlange-42/arche/ecs"

// Flow hands scripts the events and completions that were queued since the last tick, and then what was sensed.
type Flow struct{ part }

// Update runs the system.
func (s *Flow) Update(*ecs.World) { s.stage().Engine.Flow() }
