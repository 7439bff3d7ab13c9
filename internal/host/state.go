package host

import (
	"github.com/mlange-42/arche/ecs"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/sense"
)

// State is what the world adds to a core.State, whose ids it uses. Its exported fields are plain data, and all that
// another process needs. It holds only what differs from the declarations, so that an edit of them reaches all else.
type State struct {
	Guests []Member // the engine's other entities are the stage's own, stand-ins too
	Stills []Still
	Places []Place
	Orders []Order
	Asking []flow.EntityID // actors that interact in the next tick

	// What the handles in Places stand for. Element 0 is not used. They may be shared, and are never changed.
	Texts    []string
	Outlines []flow.Shape

	origin
}

// origin spares, within one process, the work on entities that have not changed.
type origin struct {
	host    *Host
	program *core.Program
	clock   uint64

	roster, guests, stills, places uint64 // the versions of those
	settled                        int    // how many of Places are the ledger's
}

// Member is one of the game's own entities. One with neither a name nor a key is matched by its Place.
type Member struct {
	ID  flow.EntityID
	Key string

	entity ecs.Entity
}

// Still is an entity that differs from its declaration only in its pose, as most that were spawned do.
type Still struct {
	ID   flow.EntityID
	Pose sense.Pose
}

// Place tells how an entity stands, moves and is sensed.
type Place struct {
	ID       flow.EntityID
	Moved    bool // whether Pose holds, rather than the declared one
	Pose     sense.Pose
	Velocity sense.Vec
	Spin     float64
	Edited   bool // whether Parts hold, rather than the declared ones
	Parts    Parts
	Trails   [2]Trail // as an actor, and as a volume
}

// Trail tells where an entity's next sweep starts. The zero Trail starts it at the entity's pose.
type Trail struct {
	Unseen     bool // it has its component only since the last tick, and the next sweeps nothing
	Behind     bool // it starts at From
	From       sense.Pose
	Swept      bool // the way from there is swept however long it is
	Teleported bool // it was teleported to the start
}

func (t *Trail) zero() bool { return !t.Unseen && !t.Behind && !t.Teleported }

// over returns the pose and the parts that a place, which may be nil, gives an entity of that kit.
func (p *Place) over(k *kit) (sense.Pose, *Parts) {
	pose, parts := k.pose, &k.parts
	if p != nil && p.Moved {
		pose = p.Pose
	}
	if p != nil && p.Edited {
		parts = &p.Parts
	}
	return pose, parts
}
