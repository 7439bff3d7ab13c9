package systems

import "github.com/mlange-42/arche/ecs"

// Interactions finds what the actors that interact are nearest to. A paused stage drops their requests.
type Interactions struct{ part }

// Update runs the system.
func (s *Interactions) Update(*ecs.World) { s.stage().Host.SenseInteractions() }
