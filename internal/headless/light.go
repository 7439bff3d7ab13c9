package headless

import (
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/stage"
)

// LightEntity is an entity of a game that is nothing but its stage, which keeps the positions.
type LightEntity struct{ removed bool }

// Removed reports whether the stage has removed it.
func (e *LightEntity) Removed() bool { return e.removed }

// LightOptions set the stage of such a game up.
type LightOptions = stage.Options[*LightEntity]

// NewLightStage returns a stage with no ECS. Without physics it is the quickest to rewind.
func NewLightStage(options LightOptions) *stage.Stage[*LightEntity] {
	world := stage.World[*LightEntity]{
		Create:      func(string) *LightEntity { return &LightEntity{} },
		Remove:      func(e *LightEntity) { e.removed = true },
		Alive:       func(e *LightEntity) bool { return !e.removed },
		Position:    func(*LightEntity) (flow.Vec, bool) { return flow.Vec{}, false },
		SetPosition: func(*LightEntity, flow.Vec) {},
		// Only the stage removes or moves anything here, so it need not look for the game's edits.
		OnRemove:    func(stage.Removals[*LightEntity]) {},
		AppendMoved: func(moved []int, _ []*LightEntity, _ []flow.Vec) []int { return moved },
	}
	options.OwnCollisions = options.Physics == nil
	return stage.New(world, options)
}
