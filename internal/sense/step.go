package sense

import "github.com/stagecraft/stagecraft/flow"

// Crossing tells that an actor has entered a volume, has left it, or has done both within one tick.
type Crossing struct {
	Actor, Volume flow.EntityID
	Enter, Exit   bool
	Teleported    bool // whether a jump caused it, or its first half
}

// Admits tells whether an actor counts for a volume.
type Admits func(actor flow.EntityID, volume Proxy) bool

// Step appends the crossings since the last Step, in no order.
func (f *Field) Step(crossings []Crossing, admits Admits) []Crossing {
	if len(f.dirty[Actor])+len(f.dirty[Volume]) == 0 {
		f.step++
		return crossings
	}
	for _, id := range f.dirty[Volume] {
		volume := f.current(Volume, id)
		for n := volume.first; n != 0; n = f.pairs[n].next[Volume] {
			pair := &f.pairs[n]
			if actor := f.current(Actor, pair.ends[Actor]); !actor.dirty && (pair.inside || actor.bounds.meets(&volume.bounds)) {
				crossings, actor.leeway = cross(crossings, pair, actor, volume, 0, admits)
			}
		}
	}
	for _, id := range f.dirty[Actor] {
		crossings = f.stepActor(crossings, f.current(Actor, id), admits)
	}
	for side, dirty := range f.dirty {
		for _, id := range dirty {
			p := &f.proxies[side][id]
			p.dirty, p.jumped = false, false
		}
		f.dirty[side] = dirty[:0]
	}
	f.step++
	return crossings
}

// stepActor tests an actor against its volumes, and works out its leeway, within which it needs no more tests.
func (f *Field) stepActor(crossings []Crossing, actor *proxy, admits Admits) []Crossing {
	var standing box
	leeway := 0.0
	if actor.placed {
		standing = actor.standing()
		actor.room = box{actor.padded.lo.Sub(standing.lo), actor.padded.hi.Sub(standing.hi)}
		leeway = max(actor.room.extent(), 0)
	}
	for n := actor.first; n != 0; n = f.pairs[n].next[Actor] {
		pair := &f.pairs[n]
		if bounds := &f.proxies[Volume][pair.ends[Volume]].bounds; pair.inside || actor.bounds.meets(bounds) {
			crossings, leeway = cross(crossings, pair, actor, f.current(Volume, pair.ends[Volume]), leeway, admits)
		} else {
			leeway = min(leeway, standing.apart(bounds))
		}
	}
	actor.anchor, actor.leeway = actor.to.At, max(leeway-bite, 0)
	actor.bounds = standing.grown(leeway).within(&actor.padded)
	return crossings
}

// cross tests one pair, and returns what it leaves of the actor's leeway.
func cross(crossings []Crossing, pair *pair, actor, volume *proxy, leeway float64, admits Admits) ([]Crossing, float64) {
	c := Crossing{Actor: actor.owner, Volume: volume.owner}
	was, mode := pair.inside, max(actor.mode, volume.mode)
	switch {
	case mode == Held:
	case mode == Off || !actor.placed || !volume.placed || !admits(actor.owner, pair.ends[Volume]):
		c.Exit, pair.inside = was, false
	default:
		pair.inside, leeway = overlap(actor.figure, actor.frame(), volume.figure, volume.frame(), leeway)
		if was || pair.inside {
			c.Enter, c.Exit = !was, !pair.inside
		} else if mayHaveCrossed(actor, volume, leeway) && sweep(actor.figure, &actor.motion, volume.figure, &volume.motion) {
			c.Enter, c.Exit = true, true
		}
		if (c.Enter || c.Exit) && (actor.jumped || volume.jumped) {
			landed, _ := overlap(actor.figure, actor.from.frame(), volume.figure, volume.from.frame(), 0)
			c.Teleported = was != landed
		}
	}
	if c.Enter || c.Exit {
		crossings = append(crossings, c)
	}
	return crossings, leeway
}

// mayHaveCrossed tells whether two proxies that have ended at least so far apart may have met on the way.
func mayHaveCrossed(actor, volume *proxy, apart float64) bool {
	return actor.from.Angle != actor.to.Angle || volume.from.Angle != volume.to.Angle ||
		actor.shift().Sub(volume.shift()).LengthSq() > apart*apart
}
