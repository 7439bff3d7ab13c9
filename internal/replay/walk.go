package replay

import (
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
)

// WalkAround is core.World's.
func (r *Recorder) WalkAround(id flow.EntityID, to core.Destination, speed float64, tick core.WalkTick) (status flow.Status) {
	r.ask(opWorld)
	defer func() { r.answer().Status = status }()
	return r.world.WalkAround(id, to, speed, tick)
}

// WalkAround is core.World's. A replay has no solids, so it takes the recorded answer.
func (p *Player) WalkAround(flow.EntityID, core.Destination, float64, core.WalkTick) flow.Status {
	return p.ask(opWorld).Status
}
