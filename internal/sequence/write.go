package sequence

import (
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
)

// This file writes property tracks in the general way. Between moments, cursors do the same more quickly (cursor.go).
//
// A write may call the game's code, which may end the run. So each loop checks the root's ticket before each write.

// writeTracks writes each track of a sequence and its sub-sequences that is not over, as of fieldTime.
func (p *playback) writeTracks() {
	if !p.seq.animates() {
		return
	}
	s := p.s
	s.writtenPositions = s.appendPositions(s.writtenPositions[:0], p.anchor(), -p.direction())
	for _, at := range s.writtenPositions {
		s.writeAt(at, at.seq.properties)
	}
}

// writeAt writes those of some tracks of a run that are not over at its position.
func (s *Sequencer) writeAt(at position, tracks []*propertyTrack) {
	for _, track := range tracks {
		if at.time <= track.end && at.root.Ticket == at.ticket {
			s.write(at.root, track, at.time, false)
		}
	}
}

// writeMovingTracks writes what the cursors would at the end of a tick, for a skip, whose ticks have no cursors.
// Unlike writeTracks it leaves out a track that has just ended, since a key at that time may have set its target since.
func (p *playback) writeMovingTracks() {
	if !p.seq.animates() || p.get(fieldPace) == 0 {
		return
	}
	s, direction := p.s, p.direction()
	s.writtenPositions = s.appendPositions(s.writtenPositions[:0], p.anchor(), direction)
	for _, at := range s.writtenPositions {
		backward := at.rate*float64(direction) < 0
		for _, track := range at.seq.properties {
			moving := at.time < track.end || at.time == track.end && backward
			if moving && at.root.Ticket == at.ticket {
				s.write(at.root, track, at.time, false)
			}
		}
	}
}

// cutTo writes all the tracks of one run as of a time to which it did not play, as at its start or when it loops.
// The tracks that are over by then go first, in the order in which they would have ended.
func (s *Sequencer) cutTo(root *core.Thread, time int64) {
	seq, ticket := s.sequenceOf(root), root.Ticket
	for _, track := range seq.propertiesByEnd {
		if track.end < time && root.Ticket == ticket {
			s.write(root, track, time, true)
		}
	}
	for _, track := range seq.properties {
		if track.end >= time && root.Ticket == ticket {
			s.write(root, track, time, true)
		}
	}
}

// write writes one track as of a time.
func (s *Sequencer) write(root *core.Thread, track *propertyTrack, time int64, cut bool) {
	if value, ok := track.sample(s.engine, root, track.segmentAt(time)); ok {
		s.store(root, track, value, cut)
	}
}

// store gives a track's target a value. In a cut, an actor jumps to its new position rather than moving there.
func (s *Sequencer) store(root *core.Thread, track *propertyTrack, value flow.Value, cut bool) {
	e := s.engine
	actor, ok := track.actorOf(e, root)
	switch {
	case !ok:
	case track.target == toVariable:
		e.Store(root, track.variable, value)
	case track.target == toEntityVariable:
		e.SetEntityVar(e.Entity(actor), track.variable, value)
	case !value.IsSet():
		// Only a variable can be restored to having no value.
	case track.target == toGame:
		e.CallGame(track.place, func() {
			if track.property.Set != nil {
				track.property.Set(actor, value)
			}
		})
	default:
		s.moveActor(root, actor, track.target, value, cut)
	}
}

// moveActor sets an actor's position or rotation.
//
// The sequence has to hand each actor that it has moved back to the world when it ends. It remembers them in the
// engine's EachQueue, which is saved, and forgets entities that are removed.
func (s *Sequencer) moveActor(root *core.Thread, actor flow.EntityID, part target, value flow.Value, cut bool) {
	e := s.engine
	visitor := e.Visit(root) // keeps the run from ending while the game's position hooks are called
	pose := e.World.Pose(actor)
	if part == toRotation {
		pose.Rotation = value.Float()
	} else if pose.At != value.Vec() {
		pose.At = value.Vec()
		if cut {
			e.World.Teleport(actor, pose.At)
		}
	}
	top := s.topPlayback(root)
	if e.EachQueue.Find(top.root.ID, core.Index(actor)) == 0 {
		e.QueueForEach(top.root, top.seq.playing, core.Index(actor))
	}
	e.World.Drive(actor, pose, top.seq.ambient)
	e.Leave(visitor)
}

// teleportActors tells the world that the actors which the sequence moves have jumped to where they are.
func (p *playback) teleportActors() {
	e := p.s.engine
	visitor := e.Visit(p.root)
	for _, index := range e.EachQueue.From(core.Left, p.root.ID) {
		if actor := e.Entities.At(index).ID; e.Alive(actor) {
			pose := e.World.Pose(actor)
			e.World.Teleport(actor, pose.At)
			e.World.Drive(actor, pose, p.seq.ambient)
		}
	}
	e.Leave(visitor)
}

// releaseActors hands the actors that a sequence has moved back to the world.
func (s *Sequencer) releaseActors(root *core.Thread) {
	e := s.engine
	for edge, index := range e.EachQueue.From(core.Left, root.ID) {
		// Other entries are those of an `each` step, in a key that has stopped its own sequence.
		if e.EachQueue.At(edge).N == root.Step {
			e.EachQueue.Remove(edge)
			e.World.Release(e.Entities.At(index).ID)
		}
	}
}
