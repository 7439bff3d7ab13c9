package host

import (
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/physics"
)

// Host ties an engine's entities to those of a game's world.
type Host struct {
	Hooks
	Catalog
	Engine *core.Engine
	// TreeRunners, if set, follows the scripts that the game starts by components.
	TreeRunners TreeRunners

	world World
	space physics.Space // nil if the game has none

	roster       roster
	placements   placements
	sensors      sensors
	contacts     contacts
	interactions interactions
	orders       orders
	reattachment reattachment
	displacing

	unfinished []flow.EntityID // entities whose making or moving a lock has put off
	bodies     int             // how many entities have one
	moves      uint64          // how many poses it has written
	stepTime   float64         // by how much the game was last seen to advance the space in one tick

	// Memory that is used again.
	movedBodies []flow.EntityID
	restored    []bool
}

// New returns a host, and makes it the engine's World. The space may be nil.
func New(engine *core.Engine, world World, space physics.Space) *Host {
	h := &Host{Engine: engine, world: world, space: space}
	h.start(engine, h.MakesBodies())
	h.sensors.start(engine, &h.Catalog, h.IsMissing)
	h.contacts.engine, h.contacts.mode = engine, h.mode
	engine.World, engine.BeforeUnload = h, h.beforeUnload
	world.Connect(h)
	return h
}

// Space returns the game's physics, or nil.
func (h *Host) Space() physics.Space { return h.space }

// MakesBodies reports whether the bodies that scripts declare are made.
func (h *Host) MakesBodies() bool { return h.space != nil && h.space.MakesBodies() }

// Locked reports whether the world is in a query, or the space in a step or a query.
func (h *Host) Locked() bool { return h.world.Locked() || h.space != nil && h.space.Locked() }

// Follow catches up with what the game has done since the last tick: it finds the entities that have come and gone,
// and reads the bodies. It also runs while the stage is paused.
func (h *Host) Follow() {
	if h.Engine.Ticking {
		h.reviewMissing()
	}
	h.findEntities()
	h.followBodies()
	if !h.Engine.Ticking {
		h.contacts.endReports()
	}
}

// findEntities does what a lock has put off, and tells the engine of the entities that have come and gone.
func (h *Host) findEntities() {
	for i := 0; i < len(h.unfinished); i++ {
		if rec := h.roster.find(h.unfinished[i]); rec != nil {
			rec.flags &^= flagUnfinished
			h.finish(rec.id)
		}
	}
	h.unfinished = h.unfinished[:0]
	h.attachReturning()
	h.world.FindEntities()
	h.reportLost()
}

func (h *Host) tickTime() float64 { return 1 / float64(h.Engine.Program.Settings.TickRate) }

// physicsTime returns by how much the game advances the space between two ticks.
func (h *Host) physicsTime() float64 {
	if h.stepTime > 0 {
		return h.stepTime
	}
	return h.tickTime()
}
