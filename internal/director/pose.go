package director

import (
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
)

// poseAll writes every track that is under way in a tree of sequences, as of fieldTime.
func (p *player) poseAll() {
	if !p.seq.animates() {
		return
	}
	d := p.d
	d.posed = d.spread(d.posed[:0], p.anchor(), float64(-p.heading()))
	for _, s := range d.posed {
		d.pose(s, s.seq.properties)
	}
}

func (d *Director) pose(s spot, tracks []*propertyTrack) {
	for _, track := range tracks {
		if s.time <= track.end && s.thread.Ticket == s.ticket {
			d.write(s.thread, track, s.time, false)
		}
	}
}

// jump writes all the tracks of one run as of a time to which it did not travel.
func (d *Director) jump(t *core.Thread, time int64) {
	seq, ticket := d.sequenceOf(t), t.Ticket
	for _, track := range seq.byEnd {
		if track.end < time && t.Ticket == ticket {
			d.write(t, track, time, true)
		}
	}
	for _, track := range seq.properties {
		if track.end >= time && t.Ticket == ticket {
			d.write(t, track, time, true)
		}
	}
}

// write may call the game's code, which may end the thread.
func (d *Director) write(t *core.Thread, track *propertyTrack, time int64, cut bool) {
	from, to, fraction := track.at(time)
	if value, ok := track.sample(d.e, t, from, to, fraction); ok {
		d.store(t, track, value, cut)
	}
}

// store writes a track's target. After a cut, an actor has not come along the way to its new position.
func (d *Director) store(t *core.Thread, track *propertyTrack, value flow.Value, cut bool) {
	e := d.e
	actor, there := track.actorOf(e, t)
	switch {
	case !there:
	case track.target == toVariable:
		e.Store(t, track.variable, value)
	case track.target == toEntityVariable:
		e.SetEntityVar(e.Entity(actor), track.variable, value)
	case !isSet(value):
	case track.target == toGame:
		e.CallGame(track.place, func() {
			if track.game.Set != nil {
				track.game.Set(actor, value)
			}
		})
	default:
		visitor := e.Visit(t) // so that it lasts, whatever the game's position hooks do
		d.drive(t, actor, track.target, value, cut)
		e.Leave(visitor)
	}
}

func (d *Director) drive(t *core.Thread, actor flow.EntityID, part target, value flow.Value, cut bool) {
	e := d.e
	pose := e.World.Pose(actor)
	if part == toRotation {
		pose.Rotation = value.Float()
	} else if pose.At != value.Vec() {
		if pose.At = value.Vec(); cut {
			e.World.Teleport(actor, pose.At)
		}
	}
	top := d.top(t)
	if e.EachQueue.Find(top.root.ID, core.Index(actor)) == 0 {
		e.QueueForEach(top.root, top.seq.playing, core.Index(actor))
	}
	e.World.Drive(actor, pose, top.seq.ambient)
}

// current returns what a track's target holds. The thread must be the executing one.
func (track *propertyTrack) current(e *core.Engine) flow.Value {
	actor, there := track.actorOf(e, e.Current)
	switch {
	case !there:
		return flow.Value{}
	case track.target == toVariable:
		return *e.Slot(e.Current, track.variable)
	case track.target == toEntityVariable:
		return e.EntityVar(e.Entity(actor), track.variable)
	case track.target == toPosition:
		return flow.Vector(e.World.Pose(actor).At)
	case track.target == toRotation:
		return flow.Float(e.World.Pose(actor).Rotation)
	}
	value := e.AskGame(func() core.Answer {
		if track.game.Get == nil {
			return core.Answer{Value: core.Zero(track.typ)}
		}
		return core.Answer{Value: track.game.Get(actor)}
	}).Value
	if !isSet(value) {
		e.Faultf(flow.CodeBadValue, "%s does not have the component that holds %s", e.Label(actor), track.game.Name)
	}
	return value
}

// land tells the world that the actors which a sequence moves have jumped to where they are.
func (d *Director) land(root *core.Thread) {
	e, ambient := d.e, d.sequenceOf(root).ambient
	defer e.Leave(e.Visit(root))
	for _, index := range e.EachQueue.From(core.Left, root.ID) {
		if actor := e.Entities.At(index).ID; e.Alive(actor) {
			pose := e.World.Pose(actor)
			e.World.Teleport(actor, pose.At)
			e.World.Drive(actor, pose, ambient)
		}
	}
}

// release hands the actors that a sequence has moved back to the world.
func (d *Director) release(root *core.Thread) {
	for edge, index := range d.e.EachQueue.From(core.Left, root.ID) {
		// An each in a key that has stopped its own sequence leaves picks too.
		if d.e.EachQueue.At(edge).N == root.Step {
			d.e.EachQueue.Remove(edge)
			d.e.World.Release(d.e.Entities.At(index).ID)
		}
	}
}
