package sense

import (
	"slices"

	"github.com/stagecraft/stagecraft/flow"
)

// Crossing tells that an actor has entered a volume, has left it, or has done both within one tick.
type Crossing struct {
	Actor, Volume flow.EntityID
	Enter, Exit   bool
	Teleported    bool // whether a teleport caused it or, if both are set, the entry
}

// Admits tells whether an actor counts for the volumes that have a label other than 0.
type Admits func(actor flow.EntityID, label uint32) bool

// Step appends the crossings since the last Step, in no order.
func (f *Field) Step(crossings []Crossing, admits Admits) []Crossing {
	f.volumesMoving = 4*len(f.dirty[Volume]) > len(f.proxies[Volume])
	if len(f.dirty[Actor])+len(f.dirty[Volume]) > 0 {
		f.crossings, f.admits = crossings, admits
		f.stepDirty()
		crossings = f.crossings
	}
	f.step++
	return crossings
}

func (f *Field) stepDirty() {
	const batch = 64
	for volumes := range slices.Chunk(f.dirty[Volume], batch) {
		f.stepVolumes(volumes)
	}
	for actors := range slices.Chunk(f.dirty[Actor], batch) {
		// Reading the volumes in a loop of their own lets their cache misses overlap.
		for _, n := range f.nearPairs(f.pairsOf(Actor, actors)) {
			f.current(Volume, f.pairs[n].ends[Volume])
		}
		for _, id := range actors {
			f.stepActor(f.current(Actor, id))
		}
	}
	for side, dirty := range f.dirty {
		for _, id := range dirty {
			p := &f.proxies[side][id]
			p.dirty, p.jumped = false, false
		}
		f.dirty[side] = dirty[:0]
	}
}

// stepVolumes tests volumes against those of their actors that are not to be tested anyway.
func (f *Field) stepVolumes(volumes []Proxy) {
	pairs := f.pairsOf(Volume, volumes)
	for _, n := range pairs {
		f.pairs[n].bounds = f.proxies[Volume][f.pairs[n].ends[Volume]].bounds
	}
	for _, n := range f.nearPairs(pairs) {
		pair := &f.pairs[n]
		if f.proxies[Actor][pair.ends[Actor]].dirty {
			continue
		}
		// The volume may well move again, so it is not worth working out the actor's safe moves.
		actor := f.current(Actor, pair.ends[Actor])
		actor.safe = box{}
		if swept := actor.swept(); pair.inside || swept.meets(&pair.bounds) {
			f.testPair(pair, actor, f.current(Volume, pair.ends[Volume]), nil)
		}
	}
}

// nearPairs returns the pairs that may need a test: the actor is inside the volume, or their bounds meet.
func (f *Field) nearPairs(pairs []int32) []int32 {
	kept := f.found[:0]
	for _, n := range pairs {
		if pair := &f.pairs[n]; pair.inside || f.proxies[Actor][pair.ends[Actor]].bounds.meets(&pair.bounds) {
			kept = append(kept, n)
		}
	}
	f.found = kept
	return kept
}

// stepActor tests an actor against its volumes, and works out where it needs no more tests.
func (f *Field) stepActor(actor *proxy) {
	var standing box
	var moves safeMoves
	if actor.placed {
		standing = actor.standing()
		moves = safeMoves{box{actor.padded.lo.Sub(standing.lo), actor.padded.hi.Sub(standing.hi)}, actor.shift()}
	}
	for n := actor.first; n != 0; n = f.pairs[n].next[Actor] {
		if pair := &f.pairs[n]; pair.inside || actor.bounds.meets(&pair.bounds) {
			f.testPair(pair, actor, &f.proxies[Volume][pair.ends[Volume]], &moves)
		} else {
			moves.avoid(&standing, &pair.bounds)
		}
	}
	actor.safe = box{actor.to.At.Add(moves.lo), actor.to.At.Add(moves.hi)}
	actor.bounds = box{standing.lo.Add(moves.lo), standing.hi.Add(moves.hi)}.union(standing)
}

// admitted tells whether an actor counts for a volume. It remembers one yes, since most volumes ask the same.
func (f *Field) admitted(actor, volume *proxy) bool {
	if volume.label != 0 && volume.label != actor.label {
		if !f.admits(actor.owner, volume.label) {
			return false
		}
		actor.label = volume.label
	}
	return true
}

// testPair tests one pair, and records a Crossing if the actor has entered or left the volume. If moves is not nil,
// it takes from it the moves of the actor that may change the result.
func (f *Field) testPair(pair *pair, actor, volume *proxy, moves *safeMoves) {
	c := Crossing{Actor: actor.owner, Volume: volume.owner}
	was, mode := pair.inside, max(actor.mode, volume.mode)
	switch {
	case mode == Held:
	case mode == Off || !actor.placed || !volume.placed || !f.admitted(actor, volume):
		c.Exit, pair.inside = was, false
	default:
		// How far apart they must have ended to be sure that they have not met on the way.
		travel := actor.shift().Sub(volume.shift()).Length() + actor.turnDistance() + volume.turnDistance()
		var apart float64
		pair.inside, apart = overlap(actor.figure, actor.frame(), volume.figure, volume.frame(), travel, moves)
		if was || pair.inside {
			c.Enter, c.Exit = !was, !pair.inside
		} else if travel > apart && sweep(actor.figure, &actor.motion, volume.figure, &volume.motion) {
			c.Enter, c.Exit = true, true
		}
		if (c.Enter || c.Exit) && (actor.jumped || volume.jumped) {
			landed, _ := overlap(actor.figure, actor.from.frame(), volume.figure, volume.from.frame(), 0, nil)
			c.Teleported = was != landed
		}
	}
	if c.Enter || c.Exit {
		f.crossings = append(f.crossings, c)
	}
}
