package sense

import "github.com/stagecraft/stagecraft/flow"

// Mode tells whether a proxy of a Field is sensed.
type Mode uint8

// The modes.
const (
	On   Mode = iota
	Held      // it stays inside what it is inside, and enters nothing
	Off       // it is inside nothing
)

// Field follows which actors are inside which volumes. The zero Field is ready to use.
type Field struct {
	broadphase
	dirty         [2][]Proxy
	step          uint64
	volumesMoving bool // set if over a quarter of the volumes changed before the last Step; more pairs then cost more

	// The arguments of the Step under way.
	crossings []Crossing
	admits    Admits
}

// paddingTicks returns how many ticks of motion the padded boxes of a side's proxies are to hold.
func (f *Field) paddingTicks(side Side) float64 {
	if side == Actor && !f.volumesMoving {
		return longPadding
	}
	return shortPadding
}

// Add makes a proxy, which has no figure yet.
func (f *Field) Add(side Side, owner flow.EntityID, at Pose) Proxy { return f.add(side, owner, at) }

// Remove forgets a proxy, and reports nothing.
func (f *Field) Remove(side Side, id Proxy) { f.remove(side, id) }

// current returns a proxy, after resetting its motion if that belongs to an earlier Step.
func (f *Field) current(side Side, id Proxy) *proxy {
	p := &f.proxies[side][id]
	if p.step != f.step {
		p.step, p.from = f.step, p.to
	}
	return p
}

// markDirty has the next Step look at a proxy again.
func (f *Field) markDirty(side Side, id Proxy) *proxy {
	p := f.current(side, id)
	p.safe = box{}
	if !p.dirty {
		p.dirty = true
		f.dirty[side] = append(f.dirty[side], id)
	}
	return p
}

// Shape gives a proxy its figure, or tells that the figure has changed. Nil overlaps nothing.
func (f *Field) Shape(side Side, id Proxy, figure *Figure) {
	f.markDirty(side, id).setFigure(figure)
	f.updateBounds(side, id, f.paddingTicks(side))
}

// Label gives a volume the label by which it admits actors. With 0 it admits all.
func (f *Field) Label(volume Proxy, label uint32) { f.markDirty(Volume, volume).label = label }

// SetMode sets whether a proxy is sensed. For an actor, it also has the volumes asked again whether they admit it.
func (f *Field) SetMode(side Side, id Proxy, mode Mode) {
	if side == Actor {
		f.proxies[Actor][id].label = 0
	} else if f.proxies[Volume][id].mode == mode {
		return
	}
	f.markDirty(side, id).mode = mode
}

// Move sweeps a proxy to a pose, from where the last Step or Place left it.
func (f *Field) Move(side Side, id Proxy, to Pose) {
	p := f.current(side, id)
	if p.safe.surrounds(to.At) && (to.Angle == p.to.Angle || p.round && finite(to.Angle)) {
		p.to = to
		return
	}
	f.markDirty(side, id).moveTo(to)
	f.updateBounds(side, id, f.paddingTicks(side))
}

// Place puts a proxy at a pose without crossing what lies between.
func (f *Field) Place(side Side, id Proxy, at Pose, teleported bool) {
	p := f.markDirty(side, id)
	p.moveTo(at)
	p.from, p.jumped = at, teleported
	f.updateBounds(side, id, f.paddingTicks(side))
}

// Motion returns from where to where the next Step sweeps a proxy, and whether it was teleported to the start.
func (f *Field) Motion(side Side, id Proxy) (from, to Pose, teleported bool) {
	p := f.current(side, id)
	return p.from, p.to, p.jumped
}

// Figure returns a proxy's figure.
func (f *Field) Figure(side Side, id Proxy) *Figure { return f.proxies[side][id].figure }

// ClearInside forgets who is inside what.
func (f *Field) ClearInside() {
	for i := range f.pairs {
		if pair := &f.pairs[i]; pair.inside {
			pair.inside = false
			f.markDirty(Actor, pair.ends[Actor])
		}
	}
}

// SetInside records that an actor is inside a volume, as after a restore. The next Step reports an exit if it is
// not there.
func (f *Field) SetInside(actor, volume Proxy) {
	n := f.markDirty(Actor, actor).first
	for n != 0 && f.pairs[n].ends[Volume] != volume {
		n = f.pairs[n].next[Actor]
	}
	if n == 0 {
		n = f.pair([2]Proxy{actor, volume})
	}
	f.pairs[n].inside = true
}
