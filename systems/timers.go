package systems

import "github.com/mlange-42/arche/ecs"

// Timers fires the timers that are due, oldest first.
type Timers struct{ part }

// Update runs the system.
func (s *Timers) Update(*ecs.World) { s.stage().Engine.FireTimers() }
