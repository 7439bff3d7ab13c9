package host

import (
	"cmp"
	"slices"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/dense"
	"github.com/stagecraft/stagecraft/internal/sense"
)

// sensors keeps a sense.Field in step with the entities, and tells the engine who enters and leaves volumes.
type sensors struct {
	engine  *core.Engine
	catalog *Catalog
	missing func(flow.EntityID) bool // a missing entity stays inside what it was inside

	field   sense.Field
	entries []sensorEntry // by the index of the id
	shapes  [2][]proxyShape
	stale   []flow.EntityID // entities whose placement the field has yet to learn
	tick    uint32          // counts the field's steps, from 1

	crossings []sense.Crossing
	admits    sense.Admits
	// occupantsStale is set when the engine knows who is inside what and the field does not, as after a restore.
	occupantsStale bool
}

type sensorEntry struct {
	proxies [2]sense.Proxy // by side; 0 if it is not on that side
	movedIn uint32         // the tick in which it last moved or changed, so that its next sweep may not be empty
	mode    sense.Mode
	staleAs flow.EntityID // its id, while that is in sensors.stale
}

// proxyShape is the shape that a proxy was last given.
type proxyShape struct {
	Volume
	set    bool
	figure *sense.Figure // memory for a figure that is not shared
}

func (s *sensors) start(engine *core.Engine, catalog *Catalog, missing func(flow.EntityID) bool) {
	s.engine, s.catalog, s.missing, s.tick = engine, catalog, missing, 1
	s.admits = func(actor flow.EntityID, text uint32) bool {
		tag, known := catalog.tag(Text(text))
		return known && engine.HasTag(engine.Entity(actor), tag)
	}
}

var noEntry sensorEntry

// entry returns an entity's entry, for reading only.
func (s *sensors) entry(id flow.EntityID) *sensorEntry {
	return dense.Peek(s.entries, core.Index(id), &noEntry)
}

// sensed reports whether the entity is on either side.
func (e *sensorEntry) sensed() bool { return e.proxies[sense.Actor]|e.proxies[sense.Volume] != 0 }

// touch returns an entity's entry, and notes that it has changed in this tick.
func (s *sensors) touch(id flow.EntityID) *sensorEntry {
	entry := dense.At(&s.entries, core.Index(id))
	entry.movedIn = s.tick
	return entry
}

// add puts an entity on one side of the field, unless it is there. It has no shape yet.
func (s *sensors) add(side sense.Side, id flow.EntityID, at sense.Pose, mode sense.Mode) {
	entry := s.touch(id)
	if entry.proxies[side] == 0 {
		proxy := s.field.Add(side, id, at)
		entry.proxies[side], entry.mode = proxy, mode
		dense.At(&s.shapes[side], proxy).set = false
		s.field.SetMode(side, proxy, mode)
	}
}

// drop takes an entity off one side of the field, which ends all that it is inside or holds unless it is back by
// the next step.
func (s *sensors) drop(side sense.Side, id flow.EntityID) {
	proxy, index := s.entry(id).proxies[side], core.Index(id)
	if proxy == 0 {
		return
	}
	s.occupantsStale = s.occupantsStale || s.engine.Inside.First(core.Side(side), index) != 0
	s.field.Remove(side, proxy)
	s.touch(id).proxies[side] = 0
}

// setShape gives an entity's proxy a shape and, for a volume, the tag that it admits.
func (s *sensors) setShape(side sense.Side, id flow.EntityID, volume Volume, declared *declaration) {
	proxy := s.entry(id).proxies[side]
	known := &s.shapes[side][proxy]
	if known.set && known.Volume == volume {
		return
	}
	known.set, known.Volume = true, volume
	figure := declared.sharedFigure(s.catalog, side, volume.Shape)
	if figure == nil {
		if known.figure == nil {
			known.figure = new(sense.Figure)
		}
		figure = s.catalog.figure(volume.Shape, known.figure)
	}
	s.field.Shape(side, proxy, figure)
	if side == sense.Volume {
		s.field.Label(proxy, uint32(volume.Tag))
	}
}

func (s *sensors) setBodyFigure(id flow.EntityID, figure *sense.Figure) {
	s.field.Shape(sense.Actor, s.entry(id).proxies[sense.Actor], figure)
}

// setMode switches an entity that is on either side. It also has the volumes ask again whether they admit it as an actor.
func (s *sensors) setMode(id flow.EntityID, mode sense.Mode) {
	entry := &s.entries[core.Index(id)]
	actor, volume := entry.proxies[sense.Actor], entry.proxies[sense.Volume]
	if actor != 0 {
		s.field.SetMode(sense.Actor, actor, mode)
	}
	if volume != 0 && mode != entry.mode {
		s.field.SetMode(sense.Volume, volume, mode)
	}
	entry.mode = mode
}

// move tells the field where an entity has gone.
func (s *sensors) move(id flow.EntityID, to sense.Pose, teleported bool) {
	index := core.Index(id)
	if int(index) >= len(s.entries) {
		return
	}
	entry := &s.entries[index]
	entry.movedIn = s.tick
	// Nearly all that moves is only an actor, and this spares it the loop and a call.
	if actor := entry.proxies[sense.Actor]; actor != 0 && entry.proxies[sense.Volume] == 0 && !teleported {
		s.field.Move(sense.Actor, actor, to)
		return
	}
	for side, proxy := range entry.proxies {
		if proxy != 0 {
			s.moveProxy(sense.Side(side), proxy, to, teleported)
		}
	}
}

func (s *sensors) moveProxy(side sense.Side, proxy sense.Proxy, to sense.Pose, teleported bool) {
	if teleported {
		s.field.Place(side, proxy, to, true)
	} else {
		s.field.Move(side, proxy, to)
	}
}

// step tells the engine who has left and who has entered a volume: exits first, and each group by actor and volume.
func (s *sensors) step() {
	if s.occupantsStale {
		s.reloadOccupants()
	}
	s.crossings = s.field.Step(s.crossings, s.admits)
	s.tick++
	if len(s.crossings) == 0 {
		return
	}
	slices.SortFunc(s.crossings, func(a, b sense.Crossing) int {
		switch {
		case a.Enter != b.Enter && a.Enter:
			return 1
		case a.Enter != b.Enter:
			return -1
		case a.Actor != b.Actor:
			return cmp.Compare(a.Actor, b.Actor)
		default:
			return cmp.Compare(a.Volume, b.Volume)
		}
	})
	for _, c := range s.crossings {
		if c.Enter {
			s.engine.Sense(core.Sensed{Kind: core.SensedEnter, A: c.Actor, B: c.Volume, Teleported: c.Teleported})
		}
		if c.Exit {
			s.engine.Sense(core.Sensed{Kind: core.SensedExit, A: c.Actor, B: c.Volume, Teleported: c.Teleported && !c.Enter})
		}
	}
	s.crossings = s.crossings[:0]
}

// reloadOccupants tells the field who is inside what, as the engine knows it.
func (s *sensors) reloadOccupants() {
	s.occupantsStale = false
	s.field.ClearInside()
	inside, entities := &s.engine.Inside, &s.engine.Entities
	for actor := int32(1); actor <= entities.Last(); actor++ {
		if inside.First(core.Left, actor) == 0 {
			continue
		}
		for _, volume := range inside.From(core.Left, actor) {
			a, v := dense.Get(s.entries, actor).proxies[sense.Actor], dense.Get(s.entries, volume).proxies[sense.Volume]
			if a != 0 && v != 0 {
				s.field.SetInside(a, v)
				continue
			}
			exit := sense.Crossing{Actor: entities.At(actor).ID, Volume: entities.At(volume).ID, Exit: true}
			if !s.missing(exit.Actor) && !s.missing(exit.Volume) {
				s.crossings = append(s.crossings, exit)
			}
		}
	}
}
