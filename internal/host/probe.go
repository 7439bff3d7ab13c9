package host

import (
	"math"

	"github.com/stagecraft/stagecraft/components"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/dense"
	"github.com/stagecraft/stagecraft/internal/sense"
)

// sensing is the field of actors and volumes, with what it has been told.
type sensing struct {
	field   sense.Field
	proxies [][2]sense.Proxy   // by index and side
	probes  [2][]probe         // by side and proxy
	shapes  [2][]*sense.Figure // likewise: the memory for its figure, unless that is shared

	crossings      []sense.Crossing
	admits         sense.Admits
	occupantsStale bool
}

// probe is what the field knows of an actor or a volume.
type probe struct {
	pose sense.Pose
	components.Volume
	index  int32 // of its entity
	shaped bool  // whether the field has the figure of that shape
}

// probeFor returns an entity's proxy, which it makes at a pose if need be.
func (h *Host) probeFor(side sense.Side, id flow.EntityID, at sense.Pose) sense.Proxy {
	proxy := &dense.At(&h.proxies, core.Index(id))[side]
	if *proxy == 0 {
		*proxy = h.field.Add(side, id, at)
		*dense.At(&h.probes[side], *proxy) = probe{pose: at, index: core.Index(id)}
		h.spatial.doubt(core.Index(id))
		h.followFully(core.Index(id))
		h.field.SetMode(side, *proxy, h.mode(id))
	}
	return *proxy
}

// dropProbe takes an entity out of one side of the field, which ends all that it is inside or holds.
func (h *Host) dropProbe(side sense.Side, index int32) {
	proxy := dense.Get(h.proxies, index)[side]
	if proxy == 0 {
		return
	}
	for _, other := range h.Engine.Inside.From(core.Side(side), index) {
		pair := [2]int32{other, other}
		pair[side] = index
		h.leave(pair[sense.Actor], pair[sense.Volume])
	}
	h.sensed[side].doubt(index)
	h.spatial.doubt(index)
	h.followFully(index)
	h.field.Remove(side, proxy)
	h.proxies[index][side], h.probes[side][proxy] = 0, probe{}
}

// introduce has an entity sensed from where it is now, so that its first move is swept too.
func (h *Host) introduce(id flow.EntityID) {
	index := core.Index(id)
	for side := range h.sensed {
		if h.reread(sense.Side(side), id) {
			h.sensed[side].doubt(index)
		}
	}
	if entity, ok := h.Entity(id); ok && h.transform(entity) != nil {
		h.place(id) // for its last pose
		h.unsensed.doubt(index)
	}
	h.spatial.doubt(index)
}

// reread tells the field all about one entity's Actor or Volume, and reports whether it has one that counts.
func (h *Host) reread(side sense.Side, id flow.EntityID) (has bool) {
	entity, ok := h.Entity(id)
	b := h.bodyOf(id)
	if !ok || side == sense.Actor && b != nil {
		return false
	}
	var now components.Volume
	if volume := (*components.Volume)(h.world.Get(entity, h.ids.volume)); side == sense.Volume && volume != nil {
		now = *volume
	} else if actor := (*components.Actor)(h.world.Get(entity, h.ids.actor)); side == sense.Actor && actor != nil {
		now.Shape = actor.Shape
	} else {
		h.dropProbe(side, core.Index(id))
		return false
	}
	pose := h.actual(id)
	proxy := h.probeFor(side, id, pose)
	p := &h.probes[side][proxy]
	if !p.shaped || p.Volume != now {
		p.shaped, p.Volume = true, now
		h.field.Shape(side, proxy, h.figureFor(side, id, proxy, now.Shape))
		if side == sense.Volume {
			h.field.Label(proxy, uint32(now.Tag))
		}
	}
	h.notice(side, id, pose)
	return true
}

// figureFor returns the figure of a proxy's shape. All that have their template's shape share one.
func (h *Host) figureFor(side sense.Side, id flow.EntityID, proxy sense.Proxy, shape components.Shape) *sense.Figure {
	kit := h.kit(h.record(id).template)
	if declared := [...]components.Shape{sense.Actor: kit.shape, sense.Volume: kit.parts.Volume.Shape}; shape == declared[side] {
		if kit.figures[side] == nil {
			kit.figures[side] = h.figure(shape, new(sense.Figure))
		}
		return kit.figures[side]
	}
	own := dense.At(&h.shapes[side], proxy)
	if *own == nil {
		*own = new(sense.Figure)
	}
	return h.figure(shape, *own)
}

// near tells whether a move starts at a place, and ends within the teleport distance of it.
func near(from, to sense.Pose, limit float64) bool {
	x, y := to.At.X-from.At.X, to.At.Y-from.At.Y
	return x*x+y*y <= limit*limit && math.Abs(from.Angle) <= math.MaxFloat64
}

// jumped tells whether a move ends further than the teleport distance from anywhere that a velocity leads in a tick.
func (h *Host) jumped(from, to sense.Pose, velocity sense.Vec) bool {
	limit, way := h.Engine.Program.Settings.TeleportDistance, to.At.Sub(from.At)
	if way.LengthSq() <= limit*limit {
		return !near(from, to, limit)
	}
	return !(sense.FromSegment(way, velocity.Mult(h.stepTime())).LengthSq() <= limit*limit)
}

// relocate tells the field and the solids where an entity has gone.
func (h *Host) relocate(id flow.EntityID, to sense.Pose, teleported bool) {
	if b := h.bodyOf(id); b != nil {
		h.relocateBody(b, to, teleported)
		return
	}
	for side, proxy := range dense.Get(h.proxies, core.Index(id)) {
		if proxy != 0 {
			h.follow(sense.Side(side), proxy, to, teleported)
		}
	}
}

func (h *Host) relocateBody(b *body, to sense.Pose, teleported bool) {
	b.pose = to
	proxies := dense.Get(h.proxies, core.Index(b.id))
	if proxy := proxies[sense.Actor]; proxy != 0 {
		h.shift(sense.Actor, proxy, to, teleported)
	}
	if proxy := proxies[sense.Volume]; proxy != 0 {
		h.follow(sense.Volume, proxy, to, teleported)
	}
	if b.solid != (sense.Solid{}) {
		h.solids.Move(b.solid, to)
	}
}

func (h *Host) follow(side sense.Side, proxy sense.Proxy, to sense.Pose, teleported bool) {
	p := &h.probes[side][proxy]
	p.pose = to
	if h.GetPosition == nil {
		h.sensed[side].expect(p.index, to)
	}
	h.spatial.doubt(p.index)
	h.shift(side, proxy, to, teleported)
}

func (h *Host) shift(side sense.Side, proxy sense.Proxy, to sense.Pose, teleported bool) {
	if teleported {
		h.field.Place(side, proxy, to, true)
	} else {
		h.field.Move(side, proxy, to)
	}
}
