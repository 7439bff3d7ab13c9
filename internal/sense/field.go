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

// Crossing tells that an actor has entered a volume, has left it, or has done both within one tick.
type Crossing struct {
	Actor, Volume flow.EntityID
	Enter, Exit   bool
	Teleported    bool // whether a jump caused it, or its first half
}

// Field follows which actors are inside which volumes. The zero Field is ready to use.
type Field struct {
	broadphase
	dirty [2][]Proxy
}

// Add makes a proxy, which has no figure yet.
func (f *Field) Add(side Side, owner flow.EntityID, at Pose) Proxy { return f.add(side, owner, at) }

// Remove forgets a proxy, and reports nothing.
func (f *Field) Remove(side Side, id Proxy) { f.remove(side, id) }

// touch has the next Step look at a proxy again.
func (f *Field) touch(side Side, id Proxy) *proxy {
	p := &f.proxies[side][id]
	if !p.dirty {
		p.dirty = true
		f.dirty[side] = append(f.dirty[side], id)
	}
	return p
}

// Shape gives a proxy its figure, or tells that the figure has changed. Nil overlaps nothing.
func (f *Field) Shape(side Side, id Proxy, figure *Figure) {
	f.touch(side, id).figure = figure
	f.fit(side, id)
}

// SetMode sets whether a proxy is sensed, and has the volumes asked again whether they admit it.
func (f *Field) SetMode(side Side, id Proxy, mode Mode) { f.touch(side, id).mode = mode }

// Move sweeps a proxy to a pose, from where the last Step or Place left it.
func (f *Field) Move(side Side, id Proxy, to Pose) {
	f.touch(side, id).moveTo(to)
	f.fit(side, id)
}

// Place puts a proxy at a pose without crossing what lies between.
func (f *Field) Place(side Side, id Proxy, at Pose, teleported bool) {
	p := f.touch(side, id)
	p.moveTo(at)
	p.from, p.jumped = at, teleported
	f.fit(side, id)
}

// Origin returns where the next Step sweeps a proxy from, and whether it was teleported there.
func (f *Field) Origin(side Side, id Proxy) (from Pose, teleported bool) {
	p := &f.proxies[side][id]
	return p.from, p.jumped
}

// Figure returns a proxy's figure.
func (f *Field) Figure(side Side, id Proxy) *Figure { return f.proxies[side][id].figure }

// Vacate forgets who is inside what.
func (f *Field) Vacate() {
	for i := range f.pairs {
		if pair := &f.pairs[i]; pair.inside {
			pair.inside = false
			f.touch(Actor, pair.ends[Actor])
		}
	}
}

// Assume takes it that an actor has entered a volume. The next Step reports an exit if it is not there.
func (f *Field) Assume(actor, volume Proxy) {
	n := f.touch(Actor, actor).first
	for n != 0 && f.pairs[n].ends[Volume] != volume {
		n = f.pairs[n].next[Actor]
	}
	if n == 0 {
		n = f.pair([2]Proxy{actor, volume})
	}
	f.pairs[n].inside = true
}

// Step appends the crossings since the last Step, in no order. An actor counts only for the volumes that admit it.
func (f *Field) Step(crossings []Crossing, admits func(actor flow.EntityID, volume Proxy) bool) []Crossing {
	for side, dirty := range f.dirty {
		for _, id := range dirty {
			for n := f.proxies[side][id].first; n != 0; n = f.pairs[n].next[side] {
				pair := &f.pairs[n]
				actor, volume := &f.proxies[Actor][pair.ends[Actor]], &f.proxies[Volume][pair.ends[Volume]]
				if !pair.inside && !actor.bounds.meets(&volume.bounds) || Side(side) == Volume && actor.dirty {
					continue
				}
				if c := cross(pair, actor, volume, admits); c.Enter || c.Exit {
					crossings = append(crossings, c)
				}
			}
		}
	}
	for side, dirty := range f.dirty {
		for _, id := range dirty {
			p := &f.proxies[side][id]
			p.dirty, p.jumped, p.from = false, false, p.to
		}
		f.dirty[side] = dirty[:0]
	}
	return crossings
}

func cross(pair *pair, actor, volume *proxy, admits func(flow.EntityID, Proxy) bool) Crossing {
	c := Crossing{Actor: actor.owner, Volume: volume.owner}
	was, mode := pair.inside, max(actor.mode, volume.mode)
	if mode == Held {
		return c
	}
	if mode == Off || !actor.placed || !volume.placed || !admits(actor.owner, pair.ends[Volume]) {
		c.Exit, pair.inside = was, false
		return c
	}
	pair.inside = overlap(actor.figure, actor.frame(), volume.figure, volume.frame())
	if was || pair.inside {
		c.Enter, c.Exit = !was, !pair.inside
	} else if (actor.from != actor.to || volume.from != volume.to) &&
		sweep(actor.figure, &actor.motion, volume.figure, &volume.motion) {
		c.Enter, c.Exit = true, true
	}
	if (c.Enter || c.Exit) && (actor.jumped || volume.jumped) {
		c.Teleported = was != overlap(actor.figure, actor.from.frame(), volume.figure, volume.from.frame())
	}
	return c
}
