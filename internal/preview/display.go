package preview

import (
	"slices"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/dense"
	"github.com/stagecraft/stagecraft/internal/sense"
	"github.com/stagecraft/stagecraft/internal/sequence"
	"github.com/stagecraft/stagecraft/internal/stageparts"
)

// outOfSight is how far an entity of the game is moved when the preview has despawned it, since it must not be removed.
const outOfSight = 1e6

// display is what the preview has changed in the game's world, so that the game draws it.
type display struct {
	showing bool
	calling bool // the preview is running the game's code

	lastOwnIndex int32           // an entity with a higher index exists only in the copy
	own          []ownEntity     // the game's, as the preview found them
	spawned      []flow.EntityID // by index, from lastOwnIndex on: those of the copy that stand in the game's world
	shownMoves   uint64          // the copy's count of moves, when its poses were last shown

	written      []writtenProperty
	writtenIndex map[propertyOf]int
}

type ownEntity struct {
	id   flow.EntityID
	pose sense.Pose
}

// propertyOf is one of the game's properties at one entity.
type propertyOf struct {
	property *sequence.Property
	entity   flow.EntityID
}

type writtenProperty struct {
	propertyOf
	// other is the value that the world does not hold now: the game's while the preview shows, and else the preview's.
	other flow.Value
}

// connectDisplay has the game's world follow the copy from now on.
func (p *Preview) connectDisplay() {
	e := p.copied.Engine
	for entity := range e.Entities.All() {
		if entity.ID != 0 {
			p.own = append(p.own, ownEntity{entity.ID, p.poseOf(entity.ID)})
		}
	}
	p.lastOwnIndex, p.writtenIndex = e.SetIndicesApart(), map[propertyOf]int{}
	// An entity is made at once, since a track may start from a property that the game's Dress gives it.
	p.copied.Host.Hooks.Dress, p.copied.Host.Gone = p.spawn, p.despawn
	p.setShowing(true)
}

// poseOf returns where an entity is in the copy, which has no world but its placements.
func (p *Preview) poseOf(id flow.EntityID) sense.Pose { return p.copied.Host.Placement(id).Pose }

func (p *Preview) setShowing(showing bool) {
	p.showing = showing
	p.game.SetPreview(p)
}

// Shown implements stageparts.Preview.
func (p *Preview) Shown() (copied stageparts.Stage, lastOwnIndex int32) {
	if !p.showing {
		return nil, 0
	}
	return p.stage, p.lastOwnIndex
}

// Calling implements stageparts.Preview.
func (p *Preview) Calling() bool { return p.calling }

// Call implements stageparts.Preview. No recording sees what it runs.
func (p *Preview) Call(code func()) {
	e, outer := p.game.Engine, p.calling
	tap := e.Tap
	p.calling, e.Tap = true, nil
	defer func() {
		p.calling = outer
		e.SetTap(tap)
	}()
	code()
}

// spawn puts an entity that the copy has made into the game's world, unless it is there.
func (p *Preview) spawn(id flow.EntityID) {
	index := core.Index(id) - p.lastOwnIndex
	if index <= 0 || dense.Get(p.spawned, index) == id {
		return
	}
	p.despawn(dense.Get(p.spawned, index))
	e := p.copied.Engine
	if template := p.game.Engine.Program.Keyed(e.TemplateOf(e.Entity(id)).Key); template != nil {
		*dense.At(&p.spawned, index) = id
		p.game.Host.Create(id, template, p.copied.Host.Pose(id))
	}
}

// despawn undoes spawn.
func (p *Preview) despawn(id flow.EntityID) {
	if index := core.Index(id) - p.lastOwnIndex; index > 0 && dense.Get(p.spawned, index) == id {
		p.spawned[index] = 0
		p.game.Host.Destroy(id)
	}
}

// callThrough makes a function of the copy call the game's own. That may read positions from the game's world, which
// otherwise follows only at the end of a seek.
func (p *Preview) callThrough(copied, own *core.Function) {
	if own.Call == nil {
		return
	}
	copied.Call = func(args []flow.Value) flow.Value {
		if p.showing && p.shownMoves != p.copied.Host.Moves() {
			p.showPoses()
		}
		return own.Call(args)
	}
}

// writeThrough makes a property of the copy read and write the game's own, and notes what it has changed.
func (p *Preview) writeThrough(copied, own *sequence.Property) {
	if own.Set == nil {
		return
	}
	copied.Get = own.Get
	copied.Set = func(id flow.EntityID, value flow.Value) {
		key := propertyOf{own, id}
		if _, known := p.writtenIndex[key]; !known {
			p.writtenIndex[key], p.written = len(p.written), append(p.written, writtenProperty{key, own.Get(id)})
		}
		own.Set(id, value)
	}
}

// swapProperties exchanges the game's values of the written properties for the preview's, or the other way round.
func (p *Preview) swapProperties() {
	for i := range p.written {
		w := &p.written[i]
		now := w.property.Get(w.entity)
		if w.other.IsSet() && w.other != now {
			w.property.Set(w.entity, w.other)
		}
		w.other = now
	}
}

// showEntities makes the game's world have the copy's entities, where they are in the copy.
func (p *Preview) showEntities() {
	e := p.copied.Engine
	for _, id := range p.spawned {
		if e.Entity(id) == nil {
			p.despawn(id)
		}
	}
	for index := p.lastOwnIndex + 1; index <= e.Entities.Last(); index++ {
		p.spawn(e.Entities.At(index).ID)
	}
	p.showPoses()
	p.game.Host.HoldBodies()
}

func (p *Preview) showPoses() {
	e, world := p.copied.Engine, p.game.Host
	p.shownMoves = p.copied.Host.Moves()
	for _, own := range p.own {
		pose := p.poseOf(own.id)
		if e.Entity(own.id) == nil {
			pose = sense.Pose{At: own.pose.At.Add(sense.Vec{X: outOfSight, Y: outOfSight})}
		}
		if pose == own.pose {
			world.PutBack(own.id)
		} else {
			world.Displace(own.id, pose)
		}
	}
	for _, id := range p.spawned {
		world.ShowSpawned(id, p.poseOf(id))
	}
}

// Withdraw implements stageparts.Preview.
func (p *Preview) Withdraw() {
	if !p.showing {
		return
	}
	p.Call(func() {
		p.game.Host.HoldBodies()
		p.swapProperties()
		for _, id := range slices.Backward(p.spawned) {
			p.despawn(id)
		}
		p.game.Host.PutAllBack()
	})
	p.setShowing(false)
}

// Resume implements stageparts.Preview.
func (p *Preview) Resume() {
	if p.showing || p.Outdated() {
		return
	}
	p.setShowing(true)
	p.Call(func() {
		p.showEntities()
		p.swapProperties()
	})
}
