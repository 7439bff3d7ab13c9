package systems

import "github.com/mlange-42/arche/ecs"

// Volumes senses who has left and who has entered a volume, along the whole way that each has moved.
type Volumes struct{ part }

// Update runs the system.
func (s *Volumes) Update(*ecs.World) {
	if s.stage().Engine.Ticking {
		s.stage().Host.SenseVolumes()
	}
}
